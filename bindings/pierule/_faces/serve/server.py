"""Listens, and says where."""

import ipaddress
import os
import socket
import sys

import uvicorn

from pierule._base import checks
from pierule._core import InputError
from pierule._faces.serve.app import application
from pierule._faces.serve.trained import Trained
from pierule._play.game import load


def serve(host: str, port: int, model: str | None = None, game: str | None = None) -> None:
    own = None if game is None else load(game)
    trained = None if model is None else Trained(model, own)
    with _listener(host, checks.whole("port", port, 0, 65535)) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        if not address.is_loopback:
            print("pierule: anyone who can reach this address can use the page", file=sys.stderr)
        config = uvicorn.Config(
            application(host, shared=not address.is_loopback, trained=trained, own=own),
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            ws="none",
        )
        name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        print(f"Open http://{name}:{port}/ in a browser. Ctrl-C stops the server.", flush=True)
        uvicorn.Server(config).run([listener])


def _listener(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise InputError(f"--host {checks.shown(host)} is no address or known name") from None
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; --port 0 takes any free port"
        ) from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

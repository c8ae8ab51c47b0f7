"""What is checked of every request, before anything reads it."""

import ipaddress
import re
import socket
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MOST_BYTES = 128 * 1024

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refusal(status: int, cause: str) -> Response:
    return JSONResponse({"detail": cause.encode(errors="replace").decode()}, status)


class Guard:
    """Middleware. A `shared` server is one that other machines can reach."""

    def __init__(self, host: str, *, shared: bool) -> None:
        self._shared = shared
        self._names = {"localhost", host.lower()}
        if shared:
            self._names.add(socket.gethostname().lower())

    async def __call__(
        self, request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = self._refusal(request) or await answer(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(403, "the Host header does not name this server")
        own = f"http://{host}"
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if headers.get("origin", own).lower() != own or (foreign and request.method != "GET"):
            return refusal(403, "requests from other origins are refused")
        if "transfer-encoding" in headers:
            return refusal(411, "a request must give its Content-Length")
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            return refusal(413, f"the request is too large (over {MOST_BYTES:,} bytes)")
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot take on an address."""
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = parts["six"] or parts["name"]
        try:
            return ipaddress.ip_address(name).is_loopback or self._shared
        except ValueError:
            return name in self._names

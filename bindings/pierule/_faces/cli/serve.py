"""Serve a local page on which to change a game, play it, and ask whether it is fair."""

import argparse

from pierule._faces.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        nargs="?",
        help="the game to open on: a spec, variant file or .py file",
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free port (default: %(default)s)"
    )
    common.add(parser, "--model")


def run(arguments: argparse.Namespace) -> None:
    from pierule._faces.serve.server import serve

    serve(arguments.host, arguments.port, arguments.model, arguments.game)

"""Measure move generation, playouts and searches a second, and give a signature of behaviour."""

import argparse

import pierule
from pierule._faces.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "games",
        metavar="GAME",
        nargs="*",
        help="specs, variant files or .py files (default: all games)",
    )
    parser.add_argument(
        "--budget", type=float, metavar="SECONDS", help="CPU time for each figure (default: 0.08)"
    )
    common.add(parser, "--json")


def run(arguments: argparse.Namespace) -> None:
    result = pierule.bench(*arguments.games, **common.given(arguments, "budget"))
    if arguments.json:
        common.print_json(result.to_dict())
    else:
        print(result)

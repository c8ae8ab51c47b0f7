"""Replay the games of a record, show how they end, and convert them."""

import argparse
from pathlib import Path

import pierule
from pierule import _records
from pierule._faces.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a .game, SGF, PGN or PSQ file, or typed moves"
    )
    parser.add_argument("--game", metavar="GAME", help="the game, if the record does not name it")
    parser.add_argument("--cells", help="plain (the default), or doubled columns of hexagons")
    parser.add_argument("--out", metavar="FILE", help="write the games as .game, .sgf or .pgn")
    parser.add_argument(
        "--skip-bad",
        action="store_true",
        help="leave out the games that cannot be read, with a warning",
    )
    common.add(parser, "--json")


def run(arguments: argparse.Namespace) -> None:
    if (
        arguments.skip_bad
        and arguments.out
        and Path(arguments.out).resolve() == Path(arguments.file).resolve()
    ):
        raise pierule.InputError("--skip-bad would lose games of FILE; give --out another name")
    records = pierule.read_records(
        arguments.file,
        errors="skip" if arguments.skip_bad else "raise",
        **common.given(arguments, "game", "cells"),
    )
    if not records:
        raise pierule.InputError("no game could be read")
    if arguments.out is not None:
        _records.write_records(records, arguments.out)
    if arguments.json:
        data = [record.to_dict() for record in records]
        common.print_json(data if len(data) > 1 else data[0])
    else:
        board = [] if len(records) > 1 else [records[0].state]
        common.print_text("\n".join(map(str, [*records, *board])), wrap=False)

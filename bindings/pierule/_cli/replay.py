"""Replay a game's record, and show how it ends."""

import argparse

import pierule
from pierule._cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .game record")
    parser.add_argument("--game", metavar="GAME", help="the game, if the record does not name it")
    common.add(parser, "--json")


def run(arguments: argparse.Namespace) -> None:
    record = pierule.read_record(arguments.file, arguments.game)
    if arguments.json:
        return common.print_json(record.to_dict())
    return common.print_text(f"{record.state}\n\n{record}", wrap=False)

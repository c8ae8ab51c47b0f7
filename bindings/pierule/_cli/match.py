"""Play two bots against each other."""

import argparse

import pierule
from pierule._cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game", "--games", "--seed", "--threads", "--json")
    parser.add_argument("bots", metavar="BOT", nargs=2, help="a spec, such as 'mcts(sims=1000)'")


def run(arguments: argparse.Namespace) -> None:
    flags = common.given(arguments, "games", "seed", "threads")
    result = pierule.match(arguments.game, *arguments.bots, **flags)
    if arguments.json:
        common.print_json(result.to_dict())
    else:
        print(result)

"""Play two bots against each other."""

import argparse

import pierule
from pierule._cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game", *common.RUNNING)
    parser.add_argument("bots", metavar="BOT", nargs=2, help="a spec, such as 'mcts(sims=1000)'")


def run(arguments: argparse.Namespace) -> None:
    with common.running(arguments) as keywords:
        result = pierule.match(arguments.game, *arguments.bots, **keywords)
    common.deliver(arguments, result, lambda played: common.print_text(str(played)))

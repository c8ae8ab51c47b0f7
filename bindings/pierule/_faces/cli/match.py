"""Play two bots against each other."""

import argparse

import pierule
from pierule._faces.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game", *common.RUNNING)
    parser.add_argument("bots", metavar="BOT", nargs=2, help="a spec, such as 'mcts(sims=1000)'")
    parser.add_argument(
        "--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop once a test decides"
    )
    parser.add_argument("--model", help="the test's Elo: normalized (default) or logistic")
    parser.add_argument("--alpha", type=float, help="the risk of accepting ELO1 wrongly (0.05)")
    parser.add_argument("--beta", type=float, help="the risk of accepting ELO0 wrongly (0.05)")
    common.add(parser, *common.CONTEST)


def run(arguments: argparse.Namespace) -> None:
    flags = common.given(arguments, "sprt", "model", "alpha", "beta") | common.contest(arguments)
    bot, opponent = arguments.bots
    with common.running(arguments, lambda: [arguments.game]) as keywords:
        result = pierule.match(arguments.game, bot, opponent, **flags, **keywords)
    common.deliver(arguments, result, lambda played: common.print_text(str(played)))

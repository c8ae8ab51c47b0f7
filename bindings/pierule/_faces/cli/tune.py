"""Find the value of a numeric option, such as komi, that is nearest to fair, or a bot's best."""

import argparse

import pierule
from pierule._faces.cli import common, compare


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game")
    parser.add_argument("option", metavar="OPTION", help="komi, deadline or another number")
    for end in ("low", "high"):
        words = f"the {end} end of the range (default: to suit the option)"
        parser.add_argument(end, metavar=end.upper(), type=float, nargs="?", help=words)
    parser.add_argument("--step", type=float, help="between values (default: 0.5 for komi, or 1)")
    parser.add_argument("--opponent", metavar="BOT", help="tune OPTION of --bot against this one")
    compare.add_study_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    flags = common.given(arguments, "low", "high", "step", "bot", "margin", "deals")
    flags |= common.given(arguments, "effort", "budget", "opponent")
    with common.running(arguments) as keywords:
        result = pierule.tune(arguments.game, arguments.option, **flags, **keywords)
    common.deliver(arguments, result, compare.show)

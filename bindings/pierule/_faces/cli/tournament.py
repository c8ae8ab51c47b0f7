"""Rate several bots, from the arguments or a tournament file."""

import argparse

import pierule
from pierule._faces.cli import common
from pierule._play.game import GameLike


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game, or a tournament file in TOML")
    parser.add_argument("bots", metavar="BOT", nargs="*", help="a spec, such as 'mcts(sims=1000)'")
    parser.add_argument(
        "--gauntlet",
        action=argparse.BooleanOptionalAction,
        help="play only the first bot against each of the others",
    )
    common.add(parser, *common.CONTEST, *common.RUNNING)


def _games(arguments: argparse.Namespace) -> list[GameLike]:
    from pierule._studies.tournament import file

    if file.is_one(arguments.game, has_bots=bool(arguments.bots)):
        return list(file.read(arguments.game, ["bots"] if arguments.bots else [])["game"])
    return [arguments.game]


def run(arguments: argparse.Namespace) -> None:
    own = common.given(arguments, "gauntlet") | common.contest(arguments)
    with common.running(arguments, lambda: _games(arguments)) as keywords:
        result = pierule.tournament(arguments.game, arguments.bots or None, **own, **keywords)
    common.deliver(arguments, result, lambda played: common.print_text(str(played), wrap=False))

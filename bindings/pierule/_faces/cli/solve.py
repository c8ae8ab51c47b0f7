"""Prove who wins with best play."""

import argparse

import pierule
from pierule._faces.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game", "--threads", "--json")
    parser.add_argument("moves", metavar="MOVE", nargs="*", default=[], help="moves to play first")
    parser.add_argument(
        "--each-move", "--each_move", action="store_true", help="give the value of every move"
    )
    parser.add_argument("--budget", type=float, metavar="SECONDS", help="(default: no limit)")
    parser.add_argument("--nodes", type=int, metavar="N", help="(default: no limit)")
    parser.add_argument("--memory", type=float, metavar="MB", help="(default: 1000)")
    parser.add_argument("--model", metavar="FILE", help="a trained model, to order the moves")


def run(arguments: argparse.Namespace) -> None:
    state = pierule.State(pierule.load(arguments.game), arguments.moves)
    given = common.given(arguments, "each_move", "budget", "nodes", "memory", "threads", "model")
    solution = pierule.solve(state, **given)
    if arguments.json:
        common.print_json(solution.to_dict())
    else:
        common.print_text(str(solution))

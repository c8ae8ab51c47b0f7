"""Compare the balance of several variants, or of a grid of options."""

import argparse

import pierule
from pierule._base import checks
from pierule._faces.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "variants", metavar="GAME", nargs="+", help="a spec, variant file or .py file"
    )
    parser.add_argument(
        "--grid",
        action="append",
        default=[],
        metavar="OPTION=A,B",
        help="try each of these values; repeat the flag for other options",
    )
    parser.add_argument("--with-swap", action="store_true", help="try each variant with swap too")
    parser.add_argument(
        "--prove", action=argparse.BooleanOptionalAction, help="try the solver and the arguments"
    )
    add_study_flags(parser)


def add_study_flags(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "--effort", *common.RUNNING)
    parser.add_argument("--budget", type=float, help="climb for this many seconds at most")
    parser.add_argument("--bot", help="one bot to play both sides (default: train models)")
    parser.add_argument("--margin", type=float, help="how far from 0.5 is fair (default: 0.05)")
    parser.add_argument(
        "--deals", action=argparse.BooleanOptionalAction, help="average a dealt game over its deals"
    )


def run(arguments: argparse.Namespace) -> None:
    flags = common.given(arguments, "bot", "margin", "deals", "with_swap")
    flags |= common.given(arguments, "effort", "budget", "prove")
    grid = _grid(arguments.grid)
    with common.running(arguments) as keywords:
        result = pierule.compare(arguments.variants, grid=grid, **flags, **keywords)
    common.deliver(arguments, result, show)


def show(result: object) -> None:
    common.print_text(str(result), wrap=False)


def _grid(flags: list[str]) -> dict[str, list[str]]:
    grid: dict[str, list[str]] = {}
    for flag in flags:
        name, _, listed = (part.strip() for part in flag.partition("="))
        values = [value.strip() for value in listed.split(",") if value.strip()]
        if not name or not values:
            raise pierule.InputError(f"--grid is written as size=5,7, not {checks.shown(flag)}")
        grid.setdefault(name, []).extend(values)
    return grid

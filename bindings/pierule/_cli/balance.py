"""Measure whether a game is fair, and whether swap mends it."""

import argparse

import pierule
from pierule._cli import common
from pierule._scene import Scene, scene_of

_LISTED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game", "--games", "--seed", "--threads", "--json")
    parser.add_argument("--bot", help="the bot that plays both sides")
    parser.add_argument("--margin", type=float, help="how far from 0.5 is fair (default: 0.05)")


def run(arguments: argparse.Namespace) -> None:
    game = pierule.load(arguments.game)
    flags = common.given(arguments, "bot", "games", "margin", "seed", "threads")
    study = pierule.balance(game, **flags)
    if arguments.json:
        common.print_json(study.to_dict())
        return
    print(f"{game}, played by {pierule.bot(study.bot)}, seed {study.seed}\n")
    if len(study.openings):
        _print_openings(study, scene_of(game.start()._position))
    common.console().print(study.summary.replace("\n", "\n\n"))


def _print_openings(study: pierule.Balance, scene: Scene) -> None:
    rows = study.openings.to_dict("records")
    scores = {
        name: row["score"] for row in rows for name in [row["opening"], *row["symmetric"].split()]
    }
    if set(scores) <= {cell.name for cell in scene.cells}:
        print("Colour 0's score after each opening, in percent:\n")
        print(_board(scene, {name: f"{100 * score:.0f}" for name, score in scores.items()}))
    print("The fairest openings, by colour 0's score after them:\n")
    fairest = sorted(rows, key=lambda row: abs(row["score"] - 0.5))[:_LISTED]
    common.print_table(
        ["opening", "score", "95% interval", "games"],
        [
            (r["opening"], f"{r['score']:.1%}", f"{r['low']:.1%} to {r['high']:.1%}", r["games"])
            for r in fairest
        ],
    )
    print()


def _board(scene: Scene, labels: dict[str, str]) -> str:
    """The labels where their cells lie, with the names of the columns and rows."""
    skew = 2 if scene.hexagons else 0
    lines: dict[int, str] = {}
    heads: dict[int, str] = {}
    for cell in sorted(scene.cells, key=lambda cell: cell.at[::-1]):
        column, row = map(int, cell.at)
        heads[column] = cell.name.rstrip("0123456789")
        line = lines.get(row, f"{' ' * skew * row}{cell.name[len(heads[column]) :]:>2}")
        lines[row] = line.ljust(2 + skew * row + 4 * column) + labels.get(cell.name, ".").rjust(4)
    head = " " * (2 - skew) + "".join(heads.get(c, "").rjust(4) for c in range(max(heads) + 1))
    return "\n".join([head, *lines.values(), ""])

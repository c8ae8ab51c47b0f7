"""Train a model for a game by self-play, for the bot `best` to play with."""

from __future__ import annotations

import argparse
import io
import itertools
import os
import sys
from pathlib import Path

import pierule
from pierule._base import checks, export
from pierule._core import InputError
from pierule._faces.cli import common
from pierule._play import rules_file

_PLOT_FORMATS = ("png", "svg", "pdf")


def configure(parser: argparse.ArgumentParser) -> None:
    common.add(parser, "game")
    parser.add_argument("moves", metavar="MOVE", nargs="*", default=[], help="moves to play first")
    parser.add_argument(
        "--out", metavar="FILE", help="the model's file (default: a new one, named after the game)"
    )
    parser.add_argument(
        "--effort", type=float, help="a count; 1, the default, is about a minute of CPU time"
    )
    parser.add_argument("--budget", type=float, metavar="SECONDS", help="train for this long")
    parser.add_argument("--start", metavar="FILE", help="go on from this model")
    parser.add_argument("--network", help="convolutional or sparse (default: to suit the game)")
    common.add(parser, "--seed", "--threads", "--json")
    parser.add_argument(
        "--plot", metavar="FILE", help="draw strength against training time, as .png, .svg or .pdf"
    )


def run(arguments: argparse.Namespace) -> None:
    state = pierule.State(pierule.load(arguments.game), arguments.moves)
    out = _free_file(state.game.name) if arguments.out is None else arguments.out
    _check_files(arguments, out)
    flags = common.given(arguments, "effort", "budget", "start", "network", "seed", "threads")
    model = pierule.train(state, **flags)
    if arguments.out is None:
        out = _free_file(state.game.name)  # Another run may have taken the name meanwhile.
    model.save(out)
    saved = f"Saved {checks.text('a path', out)}."
    if arguments.json:
        common.print_json(model.to_dict())
        print(common.printable(saved), file=sys.stderr)
    else:
        common.print_text(f"{model}\n{saved}", wrap=False)
    if arguments.plot is not None:
        _draw(model, arguments.plot)
    if model.gain is None:
        raise KeyboardInterrupt  # `train` caught it, to keep the model.


def _free_file(game: str) -> str:
    names = (f"{game}{f'-{n}' if n > 1 else ''}.model" for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _check_files(arguments: argparse.Namespace, out: str) -> None:
    """Only the model that training starts from may be replaced by what it makes."""
    export.check_writable(out)
    rules = rules_file.split(arguments.game)
    if _same(out, rules[0]) if rules else _same(out, arguments.game) and _format_of(out) == "toml":
        raise InputError(f"{out} holds the game; name another file for the model")
    if (plot := arguments.plot) is not None:
        if _format_of(plot) not in _PLOT_FORMATS:
            raise InputError(f"--plot writes .png, .svg or .pdf, not {plot!r}")
        if any(_same(plot, model) for model in (out, arguments.start or out)):
            raise InputError(f"{plot} cannot hold both a model and the plot")
        export.check_writable(plot)


def _same(first: str, second: str) -> bool:
    return len({os.path.realpath(checks.path("a file", one)) for one in (first, second)}) == 1


def _format_of(path: str) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def _draw(model: pierule.Model, path: str) -> None:
    from matplotlib.figure import Figure

    figure, picture = Figure(figsize=(7, 3), layout="constrained"), io.BytesIO()
    model.plot(figure.subplots())
    figure.savefig(picture, format=_format_of(path), dpi=150)
    export.write_bytes(picture.getvalue(), path)

"""Flags and output that the verbs share."""

from __future__ import annotations

import argparse
import contextlib
import json
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pierule import _records
from pierule._core import InputError
from pierule._play.bots.bot import Bot, bot, check_models
from pierule._play.game import Game, GameLike, load
from pierule._running.cluster import distributed

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # A terminal would obey them.


def count(text: str) -> int:
    """Reads 1000, 1_000 and 1e3 alike."""
    try:
        return int(text)
    except ValueError:
        if not float(text).is_integer():
            raise
        return int(float(text))


_FLAGS: dict[str, dict[str, Any]] = {
    "game": {
        "metavar": "GAME",
        "help": "a spec, such as 'hex(size=7)', a variant file, or rules in a .py file",
    },
    "--games": {"type": count, "metavar": "N", "help": "the number of games"},
    "--effort": {
        "type": float,
        "help": "how far to climb: 1, the default, is about two minutes on two cores",
    },
    "--seed": {"type": count, "metavar": "S", "help": "the random seed (default: drawn)"},
    "--threads": {"type": count, "metavar": "N", "help": "threads to use (default: all cores)"},
    "--out": {
        "metavar": "FILE",
        "help": "keep every game and model in this SQLite file, and resume from it",
    },
    "--scheduler": {"metavar": "ADDRESS", "help": "play on the Dask cluster at this address"},
    "--export": {
        "metavar": "FILE",
        "help": "write the result's table as .csv or .json, or the games "
        "of a match or tournament as .game, .sgf or .pgn",
    },
    "--openings": {"help": "none (the default), random, balanced, or the file of a book"},
    "--opening-moves": {
        "type": count,
        "metavar": "N",
        "help": "the length of a random or balanced opening (default: 2)",
    },
    "--clock": {
        "metavar": "S+I",
        "help": "each bot's seconds for a game and its increment for a move, such as 10+0.1",
    },
    "--move-time": {
        "type": float,
        "metavar": "S",
        "help": "seconds for a move, after which a bot that is not built in forfeits",
    },
    "--model": {"metavar": "FILE", "help": "play with this model, which `pierule train` made"},
    "--json": {"action": "store_true", "help": "print the result as one JSON object"},
}


def add(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(name, **_FLAGS[name])


def given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    """The flags that were given, as keywords, so that each default stands once: in the function."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def bot_for(game: Game, spec: str | None, model: str | None, **budget: object) -> Bot:
    """What `--bot` and `--model` name. By default it is `mcts`, or with a model `best`."""
    options: dict[str, object] = {} if model is None else {"model": model}
    if spec is None:
        spec, options = "mcts" if model is None else "best", options | budget
    player = bot(spec, **options)
    check_models([player], [game])
    return player


RUNNING = ("--games", "--seed", "--threads", "--out", "--scheduler", "--export", "--json")
"""The flags of every verb that plays many games."""

CONTEST = ("--openings", "--opening-moves", "--clock", "--move-time")
"""The flags that matches and tournaments share."""


def contest(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for the `CONTEST` flags."""
    return given(arguments, *(flag.removeprefix("--").replace("-", "_") for flag in CONTEST))


@contextlib.contextmanager
def running(
    arguments: argparse.Namespace, recorded: Callable[[], Iterable[GameLike]] | None = None
) -> Iterator[dict[str, Any]]:
    """The keywords for the `RUNNING` flags, with a client for as long as it is needed.

    A verb whose result has `to_records` gives `recorded`, which lists the games to be played, so
    that a format which cannot hold them is refused before they are.
    """
    if arguments.export is not None and _exporter(arguments.export) == "to_records":
        if recorded is None:
            raise InputError("only match and tournament export their games; use .csv or .json")
        for game in recorded():
            _records.check_format(arguments.export, load(game))
    keywords = given(arguments, "games", "seed", "threads", "out")
    if arguments.scheduler is None:
        yield keywords
        return
    try:
        client = distributed().Client(arguments.scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a scheduler at {arguments.scheduler}: {error}") from None
    # Dask would log a traceback for a lost scheduler, which the run reports in one line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with client:
        yield {**keywords, "client": client}


def _exporter(path: str) -> str:
    suffix = path.lower().rpartition(".")[2]
    if f".{suffix}" in _records.SUFFIXES:
        return "to_records"
    if suffix not in ("csv", "json"):
        raise InputError(
            f"--export writes .csv or .json, or games as .game, .sgf or .pgn, not {path!r}"
        )
    return f"to_{suffix}"


def deliver(arguments: argparse.Namespace, result: Any, show: Callable[[Any], None]) -> None:
    """Prints a result as the flags ask, and then exports it."""
    if arguments.json:
        print_json(result.to_dict())
    else:
        show(result)
    if arguments.export is not None:
        exporter = _exporter(arguments.export)
        timed = exporter != "to_records" and hasattr(type(result), "compute")
        getattr(result, exporter)(arguments.export, **({"seconds": True} if timed else {}))


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def console() -> Console:
    """Standard output, on which users' text is never read as markup."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    return _CONTROLS.sub("?", text)


def print_text(text: str, *, wrap: bool = True) -> None:
    console().print(printable(text), soft_wrap=not (wrap and sys.stdout.isatty()))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Column, Table

    heads = [Column(name, overflow="fold") for name in columns]
    table = Table(*heads, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table)

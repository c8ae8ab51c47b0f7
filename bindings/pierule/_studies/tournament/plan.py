"""What a tournament is to play: its arguments, checked."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pierule._base import checks
from pierule._core import InputError
from pierule._play.bots import model_option
from pierule._play.bots.bot import Bot, BotLike, Chooser, bot, chooser, spec_of
from pierule._play.clock import TimeControl, time_control
from pierule._play.game import Game, load
from pierule._studies.tournament import book

_LONGEST_NAME = 40
_MOST_ENTRIES = 500  # Of bots, and of games.
_MOST_PAIRINGS = 1_000_000


@dataclass(frozen=True)
class Plan:
    game: list[Game]
    bots: dict[str, Chooser]
    games: int = 100
    gauntlet: bool = False
    openings: str | os.PathLike[str] = "none"
    opening_moves: int | None = None
    move_time: float | None = None
    seed: int | None = None
    threads: int | None = None
    out: str | os.PathLike[str] | None = None
    clock: TimeControl | None = None

    def __post_init__(self) -> None:
        bots, games = len(self.bots), len(self.game)
        count = games * (bots - 1 if self.gauntlet else math.comb(bots, 2))
        if count > _MOST_PAIRINGS:
            raise InputError(
                f"{bots} bots in {games} games make {count:,} pairings, and a tournament has at "
                f"most {_MOST_PAIRINGS:,}; name fewer, or play a gauntlet"
            )


def pairings(games: int, bots: int, gauntlet: bool) -> dict[str, tuple[int, int, int]]:
    """The game and the two bots of each series, by its name in a results file.

    The first bot meets all others first, so that the bots of a stopped run are always linked.
    """
    return {
        f"game {game}: {bot} v {opponent}": (game, bot, opponent)
        for game in range(games)
        for bot, opponent in itertools.combinations(range(bots), 2)
        if bot == 0 or not gauntlet
    }


def few(what: str, given: Iterable[Any]) -> list[Any]:
    entries = list(itertools.islice(given, _MOST_ENTRIES + 1))
    if len(entries) > _MOST_ENTRIES:
        raise InputError(f"a tournament has at most {_MOST_ENTRIES} {what}")
    return entries


def _games(given: Any) -> list[Game]:
    listed = few("games", given) if isinstance(given, list | tuple) else [given]
    games = [load(game) for game in listed]
    if not games:
        raise InputError("a tournament needs a game")
    by_spec: dict[str, list[Game]] = {}
    for game in games:
        if game in (alike := by_spec.setdefault(game.spec, [])):
            raise InputError(f"{game} is given twice")
        alike.append(game)
    return games


def _entrant(given: BotLike, folder: Path | None) -> Chooser:
    if folder and isinstance(given, str) and (named := model_option.named_in(given)) and named.file:
        return bot(given, model=model_option.spelled(named.file, folder) + named.tag)
    return chooser(given)


def _bots(given: Any, folder: Path | None = None) -> dict[str, Chooser]:
    """The files of their models are relative to the folder."""
    if isinstance(given, Mapping):
        named = few("bots", given.items())
        bots = {checks.text("a bot's name", name): _entrant(one, folder) for name, one in named}
    elif isinstance(given, Iterable) and not isinstance(given, str | set | frozenset):
        bots = {}
        for one in few("bots", given):
            player = _entrant(one, folder)
            bots[_free_name(one, bots)] = player
    else:
        raise InputError(f"bots must be a list, or names with bots, not {checks.shown(given)}")
    if len(bots) < 2:
        raise InputError(f"a tournament needs at least two bots, not {len(bots)}")
    if not all(name.strip() for name in bots):
        raise InputError("a bot's name is empty")
    return bots


def _free_name(given: BotLike, taken: Mapping[str, object]) -> str:
    """A spec is named as it was typed."""
    name = str(given) if isinstance(given, str | Bot) else spec_of(given)
    name = " ".join(checks.text("a name", name).split())
    if len(name) > _LONGEST_NAME:
        half = _LONGEST_NAME // 2
        name = f"{name[: half - 3]}...{name[-half:]}"
    names = itertools.chain([name], (f"{name} #{number}" for number in itertools.count(2)))
    return next(free for free in names if free not in taken)


CHECKS: dict[str, Any] = {
    "game": _games,
    "bots": _bots,
    "games": checks.games,
    "gauntlet": lambda given: checks.flag("gauntlet", given),
    "openings": book.checked_source,
    "opening_moves": book.checked_moves,
    "move_time": lambda given: checks.number("move_time", given, 0, 10**6),
    "clock": time_control,
    "seed": checks.seed,
    "threads": checks.threads,
    "out": lambda given: checks.path("a results file", given),
}
"""For each field of a plan, what gives its clean value."""

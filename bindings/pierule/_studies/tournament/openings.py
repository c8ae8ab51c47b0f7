"""The openings of a tournament. Opening i never depends on how many are asked for."""

from __future__ import annotations

import hashlib
import itertools
import os
from pathlib import Path

from pierule import _core
from pierule._base import checks
from pierule._play.bots.bot import bot
from pierule._play.game import Game
from pierule._play.state import State
from pierule._records import books

KINDS = ("none", "random", "balanced")

_MOST = 10_000  # Later pairs go round them again.
_PATIENCE = 300  # Draws in a row without a new opening, after which there are taken to be no more.
_SCREEN = "mcts(sims=1000)"
_MARGIN = 0.1


def keyed(*key: object) -> int:
    """A seed of its own for each key."""
    return int.from_bytes(hashlib.blake2b(repr(key).encode(), digest_size=8).digest())


def kind_of(openings: object) -> str | None:
    """One of `KINDS`, or None for a file."""
    word = openings.strip().lower() if isinstance(openings, str) else None
    return word if word in KINDS else None


def drawn(game: Game, moves: int, count: int, seed: int, *, balanced: bool) -> list[list[str]]:
    """`count` different openings, or as many as can be found."""
    mover, screen = bot("random"), bot(_SCREEN)
    found: list[list[str]] = []
    seen: set[tuple[str, ...]] = set()
    last_found = 0
    for draw in itertools.count():
        if len(found) == min(count, _MOST) or draw - last_found > _PATIENCE:
            break
        state, made = game.start(), 0
        # Throws of the dice are not counted, and an opening ends where a player is to move.
        for ply in itertools.count():
            if state.over or (made == moves and state.to_move >= 0):
                break
            made += state.to_move >= 0
            state.play(mover.choose(state, keyed(seed, "opening", draw, ply)))
        if state.over or (line := tuple(state.history)) in seen:
            continue
        seen.add(line)
        if balanced:
            score = screen.analyse(state, keyed(seed, "screen", draw)).moves["score"].iloc[0]
            if abs(score - 0.5) > _MARGIN:
                continue
        found.append(state.history)
        last_found = draw
    if not found:
        wanted = "is balanced" if balanced else "leaves the game open"
        raise _core.InputError(
            f"{game}: found no opening of {moves} moves that {wanted}; change opening_moves"
        )
    return found


def states(given: str | os.PathLike[str], game: Game) -> list[State]:
    """A book's openings. One that is a position is a state of the game with other options."""
    path = checks.path("a file of openings", given)
    try:
        return books.read(path, game)
    except _core.InputError as error:
        raise _core.InputError(f"openings {error}{_hint(path)}") from None


def _hint(path: Path) -> str:
    if path.suffix or os.path.exists(path):  # noqa: PTH110, as Path.exists can raise.
        return ""
    return f"; {_core.suggest(checks.text('a path', path.name), KINDS)}"

"""The conformance suite, for users' own games."""

from __future__ import annotations

import random
from dataclasses import dataclass

from pierule._base import checks
from pierule._base.result import Experiment
from pierule._play.digest import digest
from pierule._play.game import Game, GameLike, is_classic, load
from pierule._play.hosted import BrokenRulesError, Host


@dataclass(frozen=True, kw_only=True, repr=False)
class Check(Experiment):
    """What `check` found. It is true if nothing is wrong."""

    games: int
    ok: bool
    faults: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if self.ok:
            return f"No fault in {self.games:,} random games of {self.game}."
        return "\n".join([f"Faults of {self.game}:", *(f"- {fault}" for fault in self.faults)])


def check(game: GameLike, games: int = 10, *, seed: int | None = None) -> Check:
    """Plays random games, and says what the rules do that searchers cannot rely on.

    An exception in the game's own code is not caught, so that its traceback is seen.
    """
    loaded, seed = load(game), checks.seed(seed)
    games = checks.whole("games", games, 1, 10**6)
    try:
        # Once a position has been changed, nothing else that the suite sees can be trusted.
        faults = _side_effects(loaded, games, seed) if is_classic(loaded) else []
        faults = faults or loaded._native.faults(games, seed)
        faults = faults or _disagreements(loaded, games, seed)
    except BrokenRulesError as error:
        faults = [str(error)]
    return Check(game=loaded.spec, seed=seed, games=games, ok=not faults, faults=tuple(faults))


def _side_effects(game: Game, games: int, seed: int) -> list[str]:
    host, draw, name = Host(game), random.Random(seed), type(game).__name__
    capped = 0
    for _ in range(games):
        position, _, _, moves, _ = host.start()
        if digest(position) != digest(host.start()[0]):
            return [f"{name}.setup gives another position each time; let chance deal instead"]
        for _ in range(host.limit or 1000):
            if not moves:
                break
            before, move = digest(position), draw.choice(moves)
            following, _, _, moves, _ = host.after(position, move)
            if digest(position) != before:
                return [f"{name}.after changes the position that it is given; return a new one"]
            if digest(host.after(position, move)[0]) != digest(following):
                return [
                    f"{name}.after gives different positions for the same move "
                    f"{host.name(move)!r}; luck belongs in moves of chance"
                ]
            position = following
        capped += bool(moves)
    if capped == games and not hasattr(game, "max_moves"):
        return [
            f"no random game ends within {host.limit:,} moves; check {name}.result, "
            "or set `max_moves` if that is to be expected"
        ]
    return []


def _disagreements(game: Game, games: int, seed: int) -> list[str]:
    """Machine code has no large numbers, and reads a variable that was never set as 0."""
    if (plain := game._uncompiled()) is None:
        return []
    draw = random.Random(seed)
    for _ in range(games):
        ours, theirs = game.start(), plain.start()
        while (ours.legal_moves(), str(ours)) == (theirs.legal_moves(), str(theirs)):
            if ours.over:
                break
            theirs.play(move := draw.choice(ours.legal_moves()))
            ours.play(move)
        else:
            where = f"after the moves {' '.join(ours.history)}" if ours.history else "at the start"
            return [f"the rules play differently when compiled and as plain Python, {where}"]
    return []

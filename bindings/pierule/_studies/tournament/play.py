"""Plays a tournament."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from pierule._base.progress import Progress
from pierule._core import InputError
from pierule._play.bots.bot import BotLike, check_models, spec_of
from pierule._play.clock import ControlLike
from pierule._play.game import GameLike
from pierule._play.seats import timed
from pierule._play.series import Series
from pierule._running.runner import Out, Runner
from pierule._studies.tournament import book as _book
from pierule._studies.tournament import file
from pierule._studies.tournament import openings as _openings
from pierule._studies.tournament.plan import CHECKS, Plan, pairings
from pierule._studies.tournament.result import Tournament, result_of


def tournament(
    game: GameLike | Sequence[GameLike],
    bots: Sequence[BotLike] | Mapping[str, BotLike] | None = None,
    games: int | None = None,
    *,
    gauntlet: bool | None = None,
    openings: str | os.PathLike[str] | None = None,
    opening_moves: int | None = None,
    move_time: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    client: Any = None,
    out: Out = None,
    clock: ControlLike | None = None,
) -> Tournament:
    """Plays every bot against every other, or with `gauntlet` the first against the rest.

    `game` is a game, a list of games, or a tournament file, which the other arguments override.
    Each pairing plays `games` (100) in each game, in pairs with the seats reversed. `openings` is
    "none" (the default), "random" or "balanced", each of `opening_moves` (2), or a file of records,
    positions or lines of moves. A bot that is not built in forfeits a game if a move takes over
    `move_time` seconds, and any bot if it oversteps `clock`, a time control such as "10+0.1".
    `out` is a file that keeps every finished game, and from which the same call resumes.
    `client` is a Dask client to play on.
    """
    arguments = {
        "bots": bots,
        "games": games,
        "gauntlet": gauntlet,
        "openings": openings,
        "opening_moves": opening_moves,
        "move_time": move_time,
        "seed": seed,
        "threads": threads,
        "out": out,
        "clock": clock,
    }
    given = {key: CHECKS[key](value) for key, value in arguments.items() if value is not None}
    if file.is_one(game, has_bots=bots is not None):
        plan = Plan(**file.read(game, given), **given)
    elif bots is None:
        raise InputError("a tournament needs a game and at least two bots, or a tournament file")
    else:
        plan = Plan(CHECKS["game"](game), **given)
    if opening_moves is not None:
        _book.check_drawn(plan.openings)
    return _play(plan, client)


def _play(plan: Plan, client: Any) -> Tournament:
    book = _book.Book(plan.openings, plan.opening_moves, plan.game)
    bots = [timed(player, plan.clock) for player in plan.bots.values()]
    check_models(bots, plan.game)
    settings = {
        "clock": plan.clock and str(plan.clock),
        "game": [game.spec for game in plan.game],
        "game names": [str(game) for game in plan.game],
        "bots": [spec_of(player) for player in bots],
        "names": list(plan.bots),
        "gauntlet": plan.gauntlet,
        **book.settings(),
        "move_time": plan.move_time,
    }
    schedule = pairings(len(plan.game), len(bots), plan.gauntlet)
    with (
        Runner(
            "tournament",
            plan.game,
            settings,
            seed=plan.seed,
            threads=plan.threads,
            client=client,
            out=plan.out,
        ) as runner,
        Progress("tournament", plan.games * len(schedule)) as progress,
    ):
        firsts = enumerate(pairings(len(plan.game), 2, gauntlet=True))
        openings = [book.openings(game, plan.games, runner, name) for game, name in firsts]

        def series(name: str) -> Series:
            game, bot, opponent = schedule[name]
            plain = Series(
                plan.game[game].start(),
                (bots[bot], bots[opponent]),
                _openings.keyed(runner.seed, name),
                paired=True,
                keep_moves=True,
                move_time=plan.move_time,
                clock=plan.clock,
            )
            return openings[game].begin(plain)

        runner.check(schedule, series)
        played = {name: runner.play(name, series(name), plan.games, progress) for name in schedule}
        resolved = {name: runner.resolved(series(name)) for name in schedule}
    return result_of(runner.settings, played, resolved)

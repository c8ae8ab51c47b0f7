"""Matches between two bots."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pierule._base import checks
from pierule._base import elo as _elo
from pierule._base.progress import Progress
from pierule._base.result import _plain
from pierule._core import InputError
from pierule._play.bots.bot import BotLike, check_models, chooser, shortened, spec_of
from pierule._play.clock import ControlLike, time_control
from pierule._play.game import GameLike, state_of
from pierule._play.seats import timed
from pierule._play.series import Played, Series
from pierule._play.state import RESULTS, State
from pierule._records.played import Encounter, write
from pierule._running.runner import Out, Runner
from pierule._running.settings import IN_PYTHON
from pierule._studies import sprt as _sprt
from pierule._studies.compute import Contest, Spent, spent
from pierule._studies.estimate import Estimate, summarise
from pierule._studies.tournament import book as _book

if TYPE_CHECKING:
    import pandas as pd

# Openings are drawn before a test begins, and each balanced one costs searches.
_BALANCED_GAMES_OF_A_TEST = 1000


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(Estimate, Contest):
    """The first-named bot's results. The interval is over pairs of games."""

    opponent: str
    """The other bot, with every option."""
    repeats: int
    """How many games were the same as an earlier one, move for move."""
    forfeits: int
    """Games that either bot forfeited. They are among the wins and losses too."""
    elo: float
    """The score in logistic Elo. No finite figure fits a clean sweep: there it assumes one more
    game, drawn, and `elo_low` or `elo_high` is infinite."""
    elo_error: float
    """Half the way from `elo_low` to `elo_high`; if one is infinite, from `elo` to the other."""
    sprt: _sprt.Sprt | None
    """The sequential test, if one was asked for. The intervals do not allow for its stopping."""
    resolved: tuple[str, str] | None = field(default=None, compare=False)
    """Both bots, with their options as they were resolved for the game. Format 1 lacks them."""
    openings: str = "none"
    opening_moves: int | None = None
    _played: Played = field(compare=False)
    _is_code: bool = field(default=False, compare=False)

    @property
    def elo_low(self) -> float:
        """`low` in logistic Elo. It may be infinite."""
        return _elo.lead(self.low)

    @property
    def elo_high(self) -> float:
        """`high` in logistic Elo. It may be infinite."""
        return _elo.lead(self.high)

    def to_dict(self) -> dict[str, Any]:
        """The public attributes as plain data, as `--json` prints them. Infinity is None."""
        ends = {"elo_low": _plain(self.elo_low), "elo_high": _plain(self.elo_high)}
        return super().to_dict() | ends

    def _specs(self) -> tuple[str, str]:
        return self.bot, self.opponent

    def _spent(self) -> Iterator[Spent]:
        for seat, name in enumerate(self._specs()):
            yield spent(name, [(self._played, seat)])

    def _forfeited(self) -> str:
        """A clause on the games that were not decided on the board."""
        scores = _scores(self._played)[[*map(bool, self._played.forfeit)]]
        counts = {"wins": np.sum(scores == 1), "losses": np.sum(scores == 0)}
        shares = " and ".join(f"{count:,} of its {name}" for name, count in counts.items() if count)
        return shares and f", with {shares} by forfeit"

    def __str__(self) -> str:
        book = "" if self.openings == "none" else _book.words(self.openings, self.opening_moves)
        clock = f"Clock {self.clock}. " if self.clock else ""
        nodes, seconds = zip(*(one.words() for one in self._spent()), strict=True)
        counted = ", forfeits included" if self.forfeits else ""
        lines = [
            f"{shortened(self.bot)} scores {Estimate.__str__(self)} "
            f"against {shortened(self.opponent)}{self._forfeited()}.",
            f"Wins {self.wins:,}, losses {self.losses:,}, draws {self.draws:,}, "
            f"stopped by the move limit {self.capped:,}. {book}{clock}Seed {self.seed}.",
            f"Logistic Elo{counted}: {_elo.words(self.score, self.low, self.high)}.",
        ]
        if self.sprt is not None:
            lines.append(f"{str(self.sprt).removesuffix('.')}{counted}.")
        lines.append(
            f"In a mean game: nodes {' against '.join(nodes)}, "
            f"CPU seconds {' against '.join(seconds)}."
        )
        if self.forfeits:
            reason = next(filter(None, self._played.forfeit))
            lines.append(f"Warning: {self.forfeits:,} games were forfeited; the first: {reason}")
        if 2 * self.repeats > self.games:
            lines.append(f"Warning: {self.repeats:,} games repeat an earlier one, move for move.")
        return "\n".join(lines)

    def to_frame(self, *, seconds: bool = False) -> pd.DataFrame:
        """A row for each game, in order.

        `player`, `colour` (at the end of the game) and `score` are the first-named bot's, and
        `result` is by colour. `forfeit` says why the loser forfeited, if it did. `moves` are
        joined by spaces. `ending` names the goal that was reached, or how else the game ended.
        `nodes` are the first-named bot's, and the opponent's follow. `seconds=True` adds their CPU
        time likewise, which no seed repeats. With a book of positions, `start` is the game
        that the moves were made in.
        """
        import pandas as pd

        played = self._played
        player = np.arange(self.games) % 2
        columns = {
            "pair": np.arange(self.games) // 2,
            "bot": self.bot,
            "opponent": self.opponent,
            "player": player,
            "colour": player ^ played.swapped,
            "score": played.scores(player),
            "result": np.array(RESULTS)[played.outcome],
            "capped": played.capped,
            "swapped": played.swapped,
            "length": played.length.astype(int),
            "forfeit": played.forfeit,
            "moves": played.moves,
            **played.accounts(seconds=seconds),
        }
        return pd.DataFrame(columns).rename_axis("game")

    def to_records(self, path: str | os.PathLike[str]) -> None:
        """Writes every game, with its bots and result, to one .game, .sgf or .pgn file."""
        bots = self.bot, self.opponent
        games = Encounter(self.game, bots, self._played, self.start, self._is_code, self.clock)
        write(f"match, seed {self.seed}", [games], path)


def match(
    game: GameLike | State,
    bot: BotLike,
    opponent: BotLike,
    games: int | None = None,
    *,
    sprt: tuple[float, float] | None = None,
    model: str = "normalized",
    alpha: float = 0.05,
    beta: float = 0.05,
    move_time: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    client: Any = None,
    out: Out = None,
    clock: ControlLike | None = None,
    openings: str | os.PathLike[str] | None = None,
    opening_moves: int | None = None,
) -> Match:
    """Plays two bots against each other, in pairs of games with the seats reversed.

    The games of a pair share the throws of the dice. `out` is a file that keeps every finished
    game, and from which the same call resumes. `client` is a Dask client to play on.

    There are 100 games by default. With `sprt=(elo0, elo1)` the match ends as soon as the test
    decides, and `games` is the most, by default a million. A bot that is not built in forfeits a
    game in which it takes over `move_time` seconds for a move.

    `clock` is a time control such as "10+0.1": each bot's seconds for a game, and what it gains
    with each move. A bot that oversteps forfeits. `openings` and `opening_moves` are as in a
    tournament, and the games of a pair share an opening.
    """
    if sprt is None and (model, alpha, beta) != ("normalized", 0.05, 0.05):
        raise InputError("model, alpha and beta belong to a test: give sprt too")
    test = None if sprt is None else _sprt.planned(sprt, model, alpha, beta)
    games = (10**6 if test else 100) if games is None else checks.games(games)
    if move_time is not None:
        move_time = checks.number("move_time", move_time, 0, 10**6)
    start = state_of(game)
    control = None if clock is None else time_control(clock)
    bots = timed(chooser(bot), control), timed(chooser(opponent), control)
    check_models(bots, [start.game])
    book = _book_for(start, openings, opening_moves)
    settings = {
        "clock": control and str(control),
        "game": start.game.spec,
        "start": start.history,
        "bots": [*map(spec_of, bots)],
        "sprt": test and [[test.elo0, test.elo1], test.model, test.alpha, test.beta],
        "move_time": move_time,
        **({} if book.kind == "none" else book.settings()),
    }
    with (
        Runner(
            "match", [start.game], settings, seed=seed, threads=threads, client=client, out=out
        ) as runner,
        Progress("match", None if test else games) as progress,
    ):
        series = Series(
            start,
            bots,
            runner.seed,
            paired=True,
            keep_moves=True,
            move_time=move_time,
            clock=control,
        )
        most = _BALANCED_GAMES_OF_A_TEST if test and book.kind == "balanced" else games
        series = book.openings(0, min(games, most), runner, "match").begin(series)
        rule = None if test is None else _sprt.SprtRule(test)
        played = runner.play("match", series, games, progress, rule)
    return result_of(runner.settings, {"match": played}, {"match": runner.resolved(series)})


def _book_for(start: State, openings: object, moves: object) -> _book.Book:
    source = "none" if openings is None else _book.checked_source(openings)
    if moves is not None:
        _book.check_drawn(source)
    if start.history and source != "none":
        raise InputError(
            "openings begin at a game's start, so give a game, not a state after moves"
        )
    return _book.Book(source, None if moves is None else _book.checked_moves(moves), [start.game])


def _scores(played: Played) -> NDArray[np.float64]:
    """The bot's, which changes seats after each game."""
    return played.scores(np.arange(len(played)) % 2)


def result_of(
    settings: Mapping[str, Any],
    series: Mapping[str, Played],
    resolved: Mapping[str, tuple[str, str]],
) -> Match:
    played = series["match"]
    scores = _scores(played)
    counts = np.bincount(_sprt.pair_points(scores), minlength=5)
    numbers, test = summarise(scores, played.capped, paired=True), settings["sprt"]
    lead = _elo.finite_lead(numbers["score"], len(scores))
    return Match(
        **numbers,
        forfeits=sum(map(bool, played.forfeit)),
        elo=lead,
        elo_error=_elo.error(lead, numbers["low"], numbers["high"]),
        sprt=test and _sprt.concluded(_sprt.planned(*test), counts),
        game=settings["game"],
        start=tuple(settings["start"]),
        seed=settings["seed"],
        version=settings["version"],
        bot=settings["bots"][0],
        opponent=settings["bots"][1],
        repeats=played.repeats(),
        resolved=resolved.get("match"),
        clock=settings.get("clock"),
        openings=settings.get("openings", "none"),
        opening_moves=settings.get("opening_moves"),
        _played=played,
        _is_code=IN_PYTHON in settings,
    )

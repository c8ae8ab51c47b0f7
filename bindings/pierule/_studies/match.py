"""Matches between two bots."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pierule._base import checks
from pierule._base import elo as _elo
from pierule._base.progress import Progress
from pierule._base.result import Experiment, _plain
from pierule._core import InputError
from pierule._play.bots.bot import BotLike, check_models, chooser, shortened, spec_of
from pierule._play.game import GameLike, state_of
from pierule._play.series import Played, Series
from pierule._play.state import RESULTS, State
from pierule._records.played import Encounter, write
from pierule._running.runner import Out, Runner
from pierule._running.settings import IN_PYTHON
from pierule._studies import sprt as _sprt
from pierule._studies.estimate import Estimate, summarise

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(Estimate, Experiment):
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

    def _forfeited(self) -> str:
        """A clause on the games that were not decided on the board."""
        scores = _scores(self._played)[[*map(bool, self._played.forfeit)]]
        counts = {"wins": np.sum(scores == 1), "losses": np.sum(scores == 0)}
        shares = " and ".join(f"{count:,} of its {name}" for name, count in counts.items() if count)
        return shares and f", with {shares} by forfeit"

    def __str__(self) -> str:
        counted = ", forfeits included" if self.forfeits else ""
        lines = [
            f"{shortened(self.bot)} scores {Estimate.__str__(self)} "
            f"against {shortened(self.opponent)}{self._forfeited()}.",
            f"Wins {self.wins:,}, losses {self.losses:,}, draws {self.draws:,}, "
            f"stopped by the move limit {self.capped:,}. Seed {self.seed}.",
            f"Logistic Elo{counted}: {_elo.words(self.score, self.low, self.high)}.",
        ]
        if self.sprt is not None:
            lines.append(f"{str(self.sprt).removesuffix('.')}{counted}.")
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
        time likewise, which no seed repeats.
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
        games = Encounter(
            self.game, (self.bot, self.opponent), self._played, self.start, self._is_code
        )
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
) -> Match:
    """Plays two bots against each other, in pairs of games with the seats reversed.

    The games of a pair share the throws of the dice. `out` is a file that keeps every finished
    game, and from which the same call resumes. `client` is a Dask client to play on.

    There are 100 games by default. With `sprt=(elo0, elo1)` the match ends as soon as the test
    decides, and `games` is the most, by default a million. A bot that is not built in forfeits a
    game in which it takes over `move_time` seconds for a move.
    """
    if sprt is None and (model, alpha, beta) != ("normalized", 0.05, 0.05):
        raise InputError("model, alpha and beta belong to a test: give sprt too")
    test = None if sprt is None else _sprt.planned(sprt, model, alpha, beta)
    games = (10**6 if test else 100) if games is None else checks.games(games)
    if move_time is not None:
        move_time = checks.number("move_time", move_time, 0, 10**6)
    start = state_of(game)
    bots = chooser(bot), chooser(opponent)
    check_models(bots, [start.game])
    settings = {
        "game": start.game.spec,
        "start": start.history,
        "bots": [*map(spec_of, bots)],
        "sprt": test and [[test.elo0, test.elo1], test.model, test.alpha, test.beta],
        "move_time": move_time,
    }
    with (
        Runner(
            "match", [start.game], settings, seed=seed, threads=threads, client=client, out=out
        ) as runner,
        Progress("match", None if test else games) as progress,
    ):
        series = Series(start, bots, runner.seed, paired=True, keep_moves=True, move_time=move_time)
        rule = None if test is None else _sprt.SprtRule(test)
        played = runner.play("match", series, games, progress, rule)
    return result_of(runner.settings, {"match": played}, {"match": runner.resolved(series)})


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
        _played=played,
        _is_code=IN_PYTHON in settings,
    )

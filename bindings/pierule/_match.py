"""Matches between two bots."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from pierule import _checks
from pierule._bot import BotLike, chooser, spec_of
from pierule._estimate import Estimate, summarise
from pierule._game import GameLike, state_of
from pierule._progress import Progress
from pierule._result import Experiment
from pierule._running.runner import Out, Runner
from pierule._series import Played, Series
from pierule._state import RESULTS, State

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(Estimate, Experiment):
    """The first-named bot's results. The interval is over pairs of games."""

    opponent: str
    """The other bot, with every option."""
    repeats: int
    """How many games were the same as an earlier one, move for move."""
    _played: Played = field(compare=False)

    def __str__(self) -> str:
        lines = [
            f"{self.bot} scores {Estimate.__str__(self)} against {self.opponent}.",
            f"Wins {self.wins:,}, losses {self.losses:,}, draws {self.draws:,}, "
            f"stopped by the move limit {self.capped:,}. Seed {self.seed}.",
        ]
        if 2 * self.repeats > self.games:
            lines.append(f"Warning: {self.repeats:,} games repeat an earlier one, move for move.")
        return "\n".join(lines)

    def to_frame(self) -> pd.DataFrame:
        """A row for each game, in order.

        `player`, `colour` (at the end of the game) and `score` are the first-named bot's, and
        `result` is by colour. `moves` are joined by spaces.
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
            "moves": played.moves,
        }
        return pd.DataFrame(columns).rename_axis("game")


def match(
    game: GameLike | State,
    bot: BotLike,
    opponent: BotLike,
    games: int = 100,
    *,
    seed: int | None = None,
    threads: int | None = None,
    client: Any = None,
    out: Out = None,
) -> Match:
    """Plays two bots against each other, in pairs of games with the seats reversed.

    The games of a pair share the throws of the dice. `out` is a file that keeps every finished
    game, and from which the same call resumes. `client` is a Dask client to play on.
    """
    start, games = state_of(game), _checks.games(games)
    bots = chooser(bot), chooser(opponent)
    settings = {"game": start.game.spec, "start": start.history, "bots": [*map(spec_of, bots)]}
    with (
        Runner(
            "match", [start.game], settings, seed=seed, threads=threads, client=client, out=out
        ) as runner,
        Progress("match", games) as progress,
    ):
        series = Series(start, bots, runner.seed, paired=True, keep_moves=True)
        played = runner.play("match", series, games, progress)
    return result_of(runner.settings, {"match": played})


def result_of(settings: Mapping[str, Any], series: Mapping[str, Played]) -> Match:
    played = series["match"]
    return Match(
        **summarise(played.scores(np.arange(len(played)) % 2), played.capped, paired=True),
        game=settings["game"],
        start=tuple(settings["start"]),
        seed=settings["seed"],
        version=settings["version"],
        bot=settings["bots"][0],
        opponent=settings["bots"][1],
        repeats=played.repeats(),
        _played=played,
    )

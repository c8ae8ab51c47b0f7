"""What a tournament found."""

from __future__ import annotations

import html
import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pierule import _core
from pierule._base import checks
from pierule._base import elo as _elo
from pierule._base.result import axes
from pierule._play.series import Played
from pierule._play.state import RESULTS
from pierule._records.played import Encounter, write
from pierule._running.settings import IN_PYTHON
from pierule._studies.compute import Contest, Spent, spent
from pierule._studies.estimate import BLUE, summarise
from pierule._studies.tournament import book
from pierule._studies.tournament.plan import pairings
from pierule._studies.tournament.ratings import Meeting, Ratings, chains, rate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COUNTS = ["games", "wins", "losses", "draws", "capped", "forfeits"]
_SPENT = ["nodes a game", "CPU seconds a game"]
_UNBOUNDED = (
    "* No finite rating fits: this bot, or its group, won or lost every game against others. "
    "Its rank, and a bound that is shown, assume one more game, drawn."
)


class _Pairing(NamedTuple):
    game: str
    bot: str
    opponent: str
    played: Played
    is_code: bool = False

    def scores(self) -> Any:
        return self.played.scores(np.arange(len(self.played)) % 2)

    def rows(self) -> Iterator[dict[str, Any]]:
        """Its totals, as each of the two bots sees them."""
        scores, played = self.scores(), self.played
        forfeited = np.fromiter(map(bool, played.forfeit), bool, len(played))
        sides = (self.bot, self.opponent, scores), (self.opponent, self.bot, 1 - scores)
        for bot, opponent, own in sides:
            yield {
                "game": self.game,
                "bot": bot,
                "opponent": opponent,
                **summarise(own, played.capped, paired=True),
                "forfeits": int(np.sum(forfeited & (own == 0))),
            }

    def frame(self, *, seconds: bool) -> pd.DataFrame:
        played = self.played
        pair, player = np.divmod(np.arange(len(played)), 2)
        columns = {
            "game": self.game,
            "bot": self.bot,
            "opponent": self.opponent,
            "pair": pair,
            "player": player,
            "colour": player ^ played.swapped,
            "score": self.scores(),
            "result": np.array(RESULTS, object)[played.outcome],
            "capped": played.capped,
            "swapped": played.swapped,
            "forfeit": played.forfeit,
            "length": played.length.astype(int),
            "moves": played.moves,
            **played.accounts(seconds=seconds),
        }
        return pd.DataFrame(columns)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Tournament(Contest):
    """Ratings over all games played. If there were several, `game` joins their specs with "; "."""

    bots: dict[str, str]
    """Each bot's spec with every option, by its name."""
    games: int
    """How many were played in all."""
    gauntlet: bool
    openings: str
    opening_moves: int | None
    ratings: pd.DataFrame
    """A row for each `bot`, best first: logistic `elo` with its 95% interval `low` to `high`,
    whether it is `unbounded` (then all three assume one more game, drawn), `score`, `games`,
    `wins`, `losses`, `draws`, `capped`, and the `forfeits` among the losses."""
    crosstable: pd.DataFrame
    """The row's score against the column; NaN where they did not meet."""
    pairings: pd.DataFrame
    """A row for each `game`, `bot` and `opponent`, with the score, its interval and the counts."""
    repeats: int
    """How many games were the same as an earlier one of their pairing, move for move."""
    warnings: tuple[str, ...]
    resolved: dict[str, dict[str, str]] | None = None
    """By game and name, each bot with its options as they were resolved. Format 1 lacks them."""
    _series: list[_Pairing]
    _names: list[str]
    _ratings: Ratings

    def difference(self, bot: str, opponent: str) -> tuple[float, float, float]:
        """How many Elo points `bot` is above `opponent`, and the ends of the 95% interval.

        An end is infinite where clean sweeps leave the gap without a bound.
        """
        weights = np.zeros(len(self._names))
        for name, sign in ((bot, 1), (opponent, -1)):
            if name not in self._names:
                hint = _core.suggest(checks.text("a bot's name", name), self._names)
                raise _core.InputError(f"no bot is rated as {checks.shown(name)}; {hint}")
            weights[self._names.index(name)] += sign
        gap, reach = float(weights @ self._ratings.elo), self._ratings.reach(weights)
        leads, (one, other) = self._chains(), map(list(self.crosstable).index, (bot, opponent))
        low = gap - reach if leads[one, other] else -math.inf
        return gap, low, gap + reach if leads[other, one] else math.inf

    def _specs(self) -> list[str]:
        return list(self.bots.values())

    def _spent(self) -> Iterator[Spent]:
        seats: dict[str, list[tuple[Played, int]]] = {name: [] for name in self.ratings["bot"]}
        for one in self._series:
            seats[one.bot].append((one.played, 0))
            seats[one.opponent].append((one.played, 1))
        return (spent(name, own) for name, own in seats.items())

    def _chains(self) -> NDArray[np.bool_]:
        return chains(self.crosstable.to_numpy(float))

    def _spans(self) -> list[str]:
        """Each rating's interval, open on a side where nothing ties it to the bots at 0."""
        leads, free = self._chains(), self.ratings["unbounded"].to_numpy(bool)
        zero = free if free.all() else ~free
        lows = np.where(leads[:, zero].all(axis=1), self.ratings["low"], -math.inf)
        highs = np.where(leads[zero].all(axis=0), self.ratings["high"], math.inf)
        return [*map(_elo.span, lows, highs)]

    def to_dict(self) -> dict[str, Any]:
        """The public attributes as plain data, as `--json` prints them."""
        data = super().to_dict()
        data["crosstable"] = dict(zip(self.crosstable.index, data["crosstable"], strict=True))
        return data

    def to_frame(self, *, seconds: bool = False) -> pd.DataFrame:
        """A row for each game, pairing by pairing.

        `player`, `colour` (at the end of the game) and `score` are `bot`'s, and `result` is by
        colour. `moves` are joined by spaces, and begin with the opening. `ending`, `nodes`,
        `seconds` and `start` are as in a match.
        """
        frame = pd.concat([one.frame(seconds=seconds) for one in self._series], ignore_index=True)
        return frame.fillna({"start": frame["game"]})  # A book may have positions for some games.

    def to_records(self, path: str | os.PathLike[str]) -> None:
        """Writes every game, with its bots and result, to one .game, .sgf or .pgn file."""
        games = (
            Encounter(
                one.game, (one.bot, one.opponent), one.played, is_code=one.is_code, clock=self.clock
            )
            for one in self._series
        )
        write(f"tournament, seed {self.seed}", games, path)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The ratings with their intervals. An unbounded one is hollow, and starred."""
        table = self.ratings
        ax = axes(ax, height=1 + 0.3 * len(table))
        ax.axvline(0, color="grey", linewidth=0.8)
        ax.hlines(table.index, table["low"], table["high"], color=BLUE)
        faces = ["white" if marked else BLUE for marked in table["unbounded"]]
        ax.scatter(table["elo"], table.index, s=25, c=faces, edgecolors=BLUE, zorder=3)
        ax.set_yticks(table.index, table["bot"] + self._stars(), parse_math=False)
        note = " (* no finite figure: one more draw is assumed)" if table["unbounded"].any() else ""
        ax.set(ylim=(len(table) - 0.4, -0.6), xlabel=f"logistic Elo, 95% interval{note}")
        return ax

    def __str__(self) -> str:
        tables = [table.to_string() for table in self._tables()]
        return "\n\n".join([self._heading(), *tables, *self._notes()])

    def _repr_html_(self) -> str:
        heading, *notes = (f"<p>{html.escape(t)}</p>" for t in (self._heading(), *self._notes()))
        return "".join([heading, *(table.to_html() for table in self._tables()), *notes])

    def _stars(self) -> pd.Series[str]:
        return self.ratings["unbounded"].map({True: " *", False: ""})

    def _heading(self) -> str:
        games = ", ".join(dict.fromkeys(one.game for one in self._series))
        clock = f"Clock {self.clock}. " if self.clock else ""
        return (
            f"{'Gauntlet' if self.gauntlet else 'Round robin'} of {self.games:,} games at {games}. "
            f"{book.words(self.openings, self.opening_moves)}{clock}Seed {self.seed}."
        )

    def _tables(self) -> tuple[pd.DataFrame, ...]:
        table = self.ratings
        elo = table["elo"].map("{:+z.0f}".format).mask(table["unbounded"], "none *")
        shown = {"logistic Elo": elo, "95% interval": pd.Series(self._spans())}
        shown["score"] = table["score"].map("{:.1%}".format)
        shown |= {key: table[key].map("{:,}".format) for key in _COUNTS}
        ranks = range(1, len(table) + 1)
        labels = [f"{rank} {name}" for rank, name in zip(ranks, table["bot"], strict=True)]
        cross = self.crosstable.map("{:.1%}".format, na_action="ignore").fillna("-")
        return (
            pd.DataFrame(shown).set_axis(labels),
            cross.set_axis(labels).set_axis(list(ranks), axis="columns"),
            pd.DataFrame([one.words() for one in self._spent()], labels, _SPENT),
        )

    def _notes(self) -> list[str]:
        star = [_UNBOUNDED] if self.ratings["unbounded"].any() else []
        return [*star, *(f"Warning: {warning}" for warning in self.warnings)]


def result_of(
    settings: Mapping[str, Any],
    series: Mapping[str, Played],
    resolved: Mapping[str, tuple[str, str]],
) -> Tournament:
    """A run that was stopped has series that are missing or short."""
    games, names = settings["game names"], settings["names"]
    schedule = pairings(len(games), len(names), settings["gauntlet"])
    met = [
        _Pairing(
            games[game],
            names[bot],
            names[opponent],
            series[name],
            game in settings.get(IN_PYTHON, ()),
        )
        for name, (game, bot, opponent) in schedule.items()
        if name in series
    ]
    specs: dict[str, dict[str, str]] = {}
    for name, (game, *seats) in schedule.items():
        for seat, spec in zip(seats, resolved.get(name, ()), strict=False):
            specs.setdefault(games[game], {})[names[seat]] = spec
    rows = pd.DataFrame([row for one in met for row in one.rows()])
    rated = list(dict.fromkeys(rows["bot"]))
    meetings = [Meeting(rated.index(m.bot), rated.index(m.opponent), m.scores()) for m in met]
    fit = rate(len(rated), meetings)
    table = _ranked(rated, fit, rows)
    cross = _totals(rows, ["bot", "opponent"])["score"].unstack()
    sizes = [len(one.played) for one in met] + [0] * (len(schedule) - len(met))
    repeats = sum(one.played.repeats() for one in met)
    return Tournament(
        game="; ".join(settings["game"]),
        seed=settings["seed"],
        version=settings["version"],
        bots=dict(zip(names, settings["bots"], strict=True)),
        games=sum(sizes),
        gauntlet=settings["gauntlet"],
        openings=settings["openings"],
        opening_moves=settings["opening_moves"],
        ratings=table,
        crosstable=cross.reindex(index=table["bot"], columns=list(table["bot"])),
        pairings=rows,
        repeats=repeats,
        warnings=tuple(_warnings(met, rows, sizes, repeats, [n for n in names if n not in rated])),
        resolved=specs or None,
        clock=settings.get("clock"),
        _series=met,
        _names=rated,
        _ratings=fit,
    )


def _totals(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    sums = rows.groupby(keys)[_COUNTS].sum()
    sums.insert(0, "score", (sums["wins"] + (sums["draws"] + sums["capped"]) / 2) / sums["games"])
    return sums


def _ranked(names: list[str], fit: Ratings, rows: pd.DataFrame) -> pd.DataFrame:
    reach = np.array([fit.reach(weights) for weights in np.eye(len(names))])
    columns = {"bot": names, "elo": fit.elo, "low": fit.elo - reach, "high": fit.elo + reach}
    table = pd.DataFrame({**columns, "unbounded": fit.unbounded})
    table = table.join(_totals(rows, ["bot"]), on="bot")
    return table.sort_values("elo", ascending=False, kind="stable", ignore_index=True)


def _warnings(
    met: list[_Pairing], rows: pd.DataFrame, sizes: list[int], repeats: int, idle: list[str]
) -> Iterator[str]:
    if min(sizes) < max(sizes):
        yield f"the run is unfinished: pairings have from {min(sizes):,} to {max(sizes):,} games."
    if idle:
        yield f"not rated, for want of games: {', '.join(idle)}."
    if any(4 * one.played.repeats() > len(one.played) for one in met):
        yield (
            f"{repeats:,} games repeat an earlier one, move for move, so the intervals may be too "
            "short. Use more openings, or longer ones."
        )
    if reasons := [reason for one in met for reason in one.played.forfeit if reason]:
        counts = _totals(rows, ["bot"])["forfeits"]
        who = ", ".join(f"{count:,} by {name}" for name, count in counts.items() if count)
        yield (
            f"{len(reasons):,} games were forfeited ({who}), and the scores and ratings count "
            f"them as losses. The first: {reasons[0]}"
        )

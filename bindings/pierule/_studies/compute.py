"""What the bots of a match or tournament spent, and exports that show it."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pierule._base import export
from pierule._base.result import Experiment, _plain
from pierule._play.series import Played

if TYPE_CHECKING:
    import pandas as pd

_TIMED = re.compile(r"[( ](?:cmd=|time=(?!none))")  # In the spec of a program or a timed bot.


@dataclass(frozen=True)
class Spent:
    """One bot's sums over all its games. Each is NaN unless it is known of every game."""

    bot: str
    games: int
    nodes: float
    seconds: float

    def row(self) -> dict[str, Any]:
        means = {"nodes_per_game": self.nodes, "seconds_per_game": self.seconds}
        return vars(self) | {name: total / self.games for name, total in means.items()}

    def words(self) -> tuple[str, str]:
        """The nodes and the CPU seconds of a mean game."""
        nodes, seconds = self.nodes / self.games, self.seconds / self.games
        return (
            "unknown" if math.isnan(nodes) else f"{nodes:,.0f}",
            "unknown" if math.isnan(seconds) else f"{seconds:,.3f}",
        )


def spent(bot: str, seats: Iterable[tuple[Played, int]]) -> Spent:
    """`seats` are the bot's series, each with its place among the two bots."""
    games, nodes, seconds = 0, 0.0, 0.0
    for played, seat in seats:
        games += len(played)
        nodes += math.nan if np.any(played.nodes[:, seat] < 0) else played.nodes[:, seat].sum()
        seconds += played.seconds[:, seat].sum()
    return Spent(bot, games, nodes if math.isnan(nodes) else int(nodes), float(seconds))


@dataclass(frozen=True, kw_only=True, repr=False)
class Contest(Experiment):
    """Games between bots. No seed repeats CPU time, so `to_dict()` and equality leave it out."""

    clock: str | None = None
    """The time control, such as "10+0.1"."""

    def _specs(self) -> Iterable[str]:
        raise NotImplementedError

    def _spent(self) -> Iterator[Spent]:
        raise NotImplementedError

    def to_frame(self, *, seconds: bool = False) -> pd.DataFrame:
        raise NotImplementedError

    @property
    def compute(self) -> pd.DataFrame:
        """A row for each `bot`: its `games`, `nodes` and CPU `seconds`, and `nodes_per_game` and
        `seconds_per_game`. What is not known of every game is NaN."""
        import pandas as pd

        return pd.DataFrame([one.row() for one in self._spent()])

    def to_csv(self, path: str | os.PathLike[str], *, seconds: bool | None = None) -> None:
        """Writes `to_frame(seconds=seconds)`. Text stays text in a spreadsheet.

        By default the seconds are left out only where one seed then gives the same file: with no
        clock, no program and no bot that has a `time`.
        """
        export.write_csv(self.to_frame(seconds=self._shows(seconds)), path)

    def to_json(self, path: str | os.PathLike[str], *, seconds: bool | None = None) -> None:
        """Writes `to_dict()` as "summary", "compute", and "rows". `seconds` is as in `to_csv`."""
        shown = self._shows(seconds)
        frame, compute = self.to_frame(seconds=shown), self.compute
        if not shown:
            compute = compute.drop(columns=["seconds", "seconds_per_game"])
        export.write_json(self.to_dict(), frame, path, compute=_plain(compute))

    def _shows(self, seconds: bool | None) -> bool:
        if seconds is not None:
            return seconds
        return self.clock is not None or any(map(_TIMED.search, self._specs()))

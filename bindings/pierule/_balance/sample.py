"""The games behind one estimate, and what they allow us to say."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pierule import stats
from pierule._estimate import Estimate, summarise
from pierule._series import Played


@dataclass(frozen=True)
class Sample:
    played: Played
    player: int = 0  # Whose score is wanted.

    @property
    def scores(self) -> NDArray[np.float64]:
        return self.played.scores(self.player)

    def estimate(self, bot: str) -> Estimate:
        return Estimate(**summarise(self.scores, self.played.capped), bot=bot)

    def reach(self, confidence: float = 0.95) -> tuple[float, float]:
        """The interval, widened to hold whoever had won the capped games."""
        capped = self.played.capped
        low, _ = stats.interval(np.where(capped, 0, self.scores), confidence=confidence)
        _, high = stats.interval(np.where(capped, 1, self.scores), confidence=confidence)
        return low, high

    @property
    def repetitive(self) -> bool:
        return 2 * self.played.repeats() > len(self.played)

    def verdict(self, margin: float) -> str:
        """One of "fair", "first", "second" and "undecided"."""
        if self.repetitive:
            return "undecided"
        if _inside(self.reach(), margin):
            return "fair"
        low, high = stats.interval(self.scores)
        if low <= 0.5 <= high or _inside((low, high), margin):
            return "undecided"
        return "first" if low > 0.5 else "second"


def _inside(interval: tuple[float, float], margin: float) -> bool:
    return interval[0] >= 0.5 - margin and interval[1] <= 0.5 + margin

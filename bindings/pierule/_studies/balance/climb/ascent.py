"""The order of a climb: its levels, their shares of the work, and their shares of the error."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pierule._base.progress import announce
from pierule._running.settings import LEVELS
from pierule._studies.balance.climb import playing
from pierule._studies.balance.climb.level import Level, Subject
from pierule._studies.balance.climb.purse import MODELS, Purse, rungs
from pierule._studies.balance.climb.school import Networks, School
from pierule._studies.balance.sampler import Sampler

# Shares of work, beside the training that all models of a level have had.
GAMES, SEARCH, SWAP = 0.36, 0.07, 0.18
_CASUAL = 0.25  # Beside that of the first level.
_WHOLE = 1.9  # Of a whole climb, beside that of its last level.
_ERROR, _EARLY_ERROR = 0.05, 0.01  # In all, and for those levels that may stop a climb early.
_SMALLEST_STEP = 1.3


@dataclass(frozen=True)
class Step:
    name: str
    training: float  # Seconds for each model so far.
    added: float  # Those that this level adds.
    confidence: float
    may_stop: bool
    last: bool

    @property
    def work(self) -> float:
        return MODELS * self.training


class Ascent:
    def __init__(self, sampler: Sampler, purse: Purse, *, deals: bool, games: int | None) -> None:
        self.sampler, self.purse, self.games = sampler, purse, games
        self.school = School(sampler, deals=deals)
        self._begun = _numbers(sampler.runner.recalled(LEVELS))
        self._rungs = rungs(purse.seconds / _WHOLE / MODELS, self._begun)
        self._speed = 0.8 * sampler.runner.cores  # Reckoned seconds in one on the clock.

    @property
    def casual_work(self) -> float:
        return _CASUAL * MODELS * self._rungs[0]

    def affordable(self, seconds: float, share: float = 1) -> float:
        """No more than fit into a share of the time that is left."""
        return min(seconds, share * self.purse.goal.time_left() * self._speed)

    def steps(self, *, first_may_stop: bool = False) -> Iterator[Step]:
        """To settle takes two levels, so the first cannot stop a climb by itself."""
        first_stop, last, before = int(not first_may_stop), len(self._rungs) - 1, 0.0
        early, title = max(last - first_stop, 0), self.sampler.progress.title
        for number, planned in enumerate(self._rungs):
            training = planned
            if number >= len(self._begun):
                fitting = (self.affordable(1e99) / MODELS + before) / (1 + GAMES + SEARCH + SWAP)
                if (training := min(planned, fitting)) < min(planned, _SMALLEST_STEP * before):
                    return
                self._begun.append(training)
                self.sampler.runner.remember(LEVELS, self._begun)
            error = _ERROR - _EARLY_ERROR * bool(early)
            if number < last:
                error = _EARLY_ERROR / early if number >= first_stop else _ERROR
            self.sampler.progress.title = f"{title}: level {number + 1} of {last + 1}"
            announce("stage", self.sampler.progress.title)
            began, added = time.monotonic(), training - before
            yield Step(
                f"strong {number + 1}",
                training,
                added,
                1 - error,
                number >= first_stop,
                number == last,
            )
            spent, before = MODELS * (added + (GAMES + SEARCH) * training), training
            self._speed = min(spent / (time.monotonic() - began), self.sampler.runner.cores)
            if self.purse.goal.late():
                return

    def casual(self, subjects: Sequence[Subject]) -> list[Level]:
        seconds = self.casual_work / len(subjects)
        return [playing.casual(self.sampler, one, seconds, self.purse.goal) for one in subjects]

    def strong(
        self, step: Step, subjects: Sequence[Subject], below: Sequence[Level]
    ) -> list[Level]:
        trained = self.school.train([one.start for one in subjects], step.added, self.purse.goal)
        share = (GAMES if any(trained) else GAMES + step.added / step.training) / len(subjects)
        return [
            self.played(step, subject, networks, lower, share)
            for subject, networks, lower in zip(subjects, trained, below, strict=True)
        ]

    def played(
        self, step: Step, subject: Subject, networks: Networks, below: Level, share: float
    ) -> Level:
        seconds, goal = share * step.work, self.purse.goal
        found = playing.strong(
            self.sampler, subject, step.name, networks, below, seconds, self.games, goal
        )
        training = step.training if found.team.networks else 0
        return replace(found, training=training, confidence=step.confidence)


def _numbers(stored: object) -> list[float]:
    """What a damaged file holds in their place counts for nothing."""
    listed = stored if isinstance(stored, list) else []
    sound = all(isinstance(one, float) and one > 0 for one in listed)
    return listed if sound and listed == sorted(set(listed)) else []

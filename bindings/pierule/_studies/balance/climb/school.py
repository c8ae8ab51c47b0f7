"""Where a study's models are trained. Near variants share theirs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from pierule import _core, rl
from pierule._play.bots.network import Network, Trainer, smaller_boards
from pierule._play.digest import digest
from pierule._play.game import load
from pierule._play.state import State
from pierule._studies.balance.climb.purse import MODELS
from pierule._studies.balance.sampler import Sampler, is_dealt
from pierule._studies.balance.stopping import Goal
from pierule._studies.training.model import model_of, notes_of

Networks = tuple[Network, ...]

_MOST_IN_FAMILY = 16  # A training plays so many games at once.
_FIRST_DEAL = 10**6  # Models learn other deals than those that they are to play.
_MOST_REVISITED = 2  # Smaller boards.


@dataclass(frozen=True)
class _Training:
    """It travels to a worker."""

    starts: Sequence[State]
    parent: Network | None
    effort: float
    seconds: float | None
    seed: int

    def __call__(self, threads: int, tell: Callable[[float], None]) -> Network:
        asked, *beside = self.starts
        before = None if self.parent is None else model_of(self.parent)
        smaller = None
        if before is not None and self.effort > before.effort:
            smaller = _unmastered(asked, before.effort * _core.seconds_of_effort)
        trainer = Trainer(
            asked,
            self.parent,
            effort=self.effort,
            seconds=self.seconds,
            seed=self.seed,
            threads=threads,
            smaller=smaller,
            beside=beside,
        )
        trainer.train_until(1, tell)
        notes = notes_of(
            game=asked.game.spec,
            start=tuple(asked.history),
            effort=trainer.effort + (before.effort if before else 0),
            positions=trainer.positions + (before.positions if before else 0),
            gain=None,
            curve=[],
        )
        return trainer.network(notes=notes)


def _unmastered(start: State, seconds: float) -> int:
    """How many of the next smaller boards still teach a model that has trained so long.

    25 cells take about a second, and twice the cells ten times as long.
    """
    boards = islice(smaller_boards(start), _MOST_REVISITED)
    return sum((places / 25) ** 3.4 > seconds for places in boards)


def _untrained(start: State) -> Network:
    return Trainer(start, None, effort=1, seconds=None, seed=0, threads=1, smaller=0).network()


def can_train(start: State) -> bool:
    try:
        _untrained(start)
    except _core.SpecError:
        return False
    return True


def near(one: State, other: State) -> bool:
    """Whether a network can learn both at once: it fits both, and sees each difference."""
    if type(one.game) is not type(other.game) or one.game.name != other.game.name:
        return False
    ours, seen = one.game.options, rl.observe(one, version=1)
    try:
        _untrained(one).check_fit(other.game)
        varied = [
            State(load(one.game, **{name: value}), one.history)
            for name, value in other.game.options.items()
            if value != ours.get(name)
        ]
    except _core.InputError:
        return False
    return not any(np.array_equal(rl.observe(start, version=1), seen) for start in varied)


class School:
    def __init__(self, sampler: Sampler, *, deals: bool) -> None:
        self._sampler, self._deals = sampler, deals
        self._taught: list[tuple[State, Networks]] = []

    def train(
        self, starts: Sequence[State], seconds: float, goal: Goal, parents: Networks = ()
    ) -> list[Networks]:
        """The networks for each start, or none where it cannot be trained.

        Each of the models trains for `seconds` in all. It goes on from the latest of a near
        variant, or else from its parent.
        """
        families: list[list[State]] = []
        for start in filter(can_train, starts):
            roomy = (one for one in families if len(one) < _MOST_IN_FAMILY)
            if (family := next((one for one in roomy if near(one[0], start)), None)) is None:
                families.append([start])
            elif start not in family:
                family.append(start)
        taught = [
            self._teach(family, seconds / len(families), goal, parents) for family in families
        ]
        found = [*zip(families, taught, strict=True)]
        return [next((own for one, own in found if start in one), ()) for start in starts]

    def _teach(
        self, family: list[State], seconds: float, goal: Goal, parents: Networks
    ) -> Networks:
        asked, sampler = family[0], self._sampler
        earlier = (networks for start, networks in reversed(self._taught) if near(start, asked))
        parents = next(earlier, parents)
        if self._deals and any(map(is_dealt, family)):
            family = self._dealt(family)
        time_left = None if goal.deadline is None else goal.time_left() / MODELS
        wanted = {}
        for number, parent in enumerate(parents or [None] * MODELS):
            what = [[str(one.game), one.history] for one in family], parent and parent.hash, seconds
            name = f"model {number} {digest(what) % 2**48:012x}"
            effort = seconds / _core.seconds_of_effort
            wanted[name] = _Training(family, parent, effort, time_left, sampler.seed(name))

        title = sampler.progress.title

        def tell(share: float) -> None:
            sampler.progress.title = f"{title}, training {share:.0%}"
            sampler.progress.advance(0)

        networks = tuple(sampler.runner.train(asked.game, wanted, tell))
        sampler.progress.title = title
        self._taught.append((asked, networks))
        return networks

    def _dealt(self, family: list[State]) -> list[State]:
        first, each = (
            _FIRST_DEAL + _MOST_IN_FAMILY * len(self._taught),
            _MOST_IN_FAMILY // len(family),
        )
        return [
            *chain.from_iterable(
                [load(one.game, deal=first + i).start() for i in range(each)]
                if is_dealt(one)
                else [one]
                for one in family
            )
        ]

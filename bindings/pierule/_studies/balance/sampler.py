"""Plays the sets of games that a study asks for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pierule import _core
from pierule._base.progress import Progress
from pierule._play.bots.bot import Chooser, spec_of
from pierule._play.bots.model_option import by_hash
from pierule._play.digest import digest
from pierule._play.game import is_classic, load
from pierule._play.handle import handle_of
from pierule._play.openings import random_openings
from pierule._play.series import Played, Series
from pierule._play.state import State
from pierule._running.runner import Runner
from pierule._studies.balance.sample import GAMES_A_DEAL, Sample
from pierule._studies.balance.stopping import Goal, GoalRule, until
from pierule._studies.balance.team import Team

_FIXED = Goal()
_REPETITIONS = 5
_DECIDED = 0.95  # Once both sides give one of them this score, a game may end early.


def is_dealt(start: State) -> bool:
    """Whether a game can be dealt, and the user chose neither a deal nor a set-up."""
    if start.history or start.game.options.get("deal", 0) is not None:
        return False
    try:
        load(start.game, deal=0)
    except _core.SpecError:
        return False
    return True


@dataclass(frozen=True)
class Sampler:
    """Each label has a random stream of its own, so sets with different labels are independent."""

    runner: Runner
    progress: Progress

    def seed(self, label: str) -> int:
        return _core.derive_seed(self.runner.seed, digest(label) % 2**64)

    def play(
        self,
        label: str,
        start: State,
        bots: tuple[Chooser, Chooser],
        games: int,
        *,
        openings: Sequence[Sequence[str]] = (),
        paired: bool = False,
        goal: Goal = _FIXED,
        keep_moves: bool = False,
    ) -> Played:
        series = Series(start, bots, self.seed(label), paired, openings, keep_moves)
        rule = GoalRule(goal) if goal.sequential else None
        return self.runner.play(_name(label, series), series, games, self.progress, rule)

    def sample(
        self,
        label: str,
        start: State,
        bot: Chooser,
        games: int,
        *,
        dealt: bool = False,
        openings: Sequence[Sequence[str]] = (),
        goal: Goal = _FIXED,
    ) -> Sample:
        """Player 0's results in self-play; if `dealt`, over the deals from 0 on."""
        if isinstance(bot, Team):
            return self.crossed(
                label, start, bot, range(games), dealt=dealt, openings=openings, goal=goal
            )
        if not dealt:
            played = self.play(label, start, (bot, bot), games, openings=openings, goal=goal)
            return Sample(played, sequential=goal.sequential)

        def deals() -> Iterator[tuple[str, Series, int]]:
            for deal, first in enumerate(range(0, games, GAMES_A_DEAL)):
                own = f"{label}, deal {deal}"
                series = Series(load(start.game, deal=deal).start(), (bot, bot), self.seed(own))
                yield _name(own, series), series, min(GAMES_A_DEAL, games - first)

        played = self.runner.play_each(deals(), self.progress, GoalRule(goal, dealt=True))
        return Sample(played, sequential=goal.sequential, dealt=True)

    def crossed(
        self,
        label: str,
        start: State,
        team: Team,
        games: range,
        *,
        dealt: bool = False,
        openings: Sequence[Sequence[str]] = (),
        goal: Goal = _FIXED,
    ) -> Sample:
        """Player 0's results among a team. Of the goal, only a deadline counts.

        Each pair in turn plays a short series: a game from each of the openings, or else two.
        """
        size = len(openings) if len(openings) > 1 else GAMES_A_DEAL
        numbers = range(games.start // size, -(-games.stop // size))
        decided = _DECIDED if team.ends_early else None
        pairs = [team.pairs[number % len(team.pairs)] for number in numbers]

        def wanted() -> Iterator[tuple[str, Series, int]]:
            for number, (first, second) in zip(numbers, pairs, strict=True):
                own, bots = f"{label} {number}", (team.bots[first], team.bots[second])
                begin = load(start.game, deal=number).start() if dealt else start
                series = Series(begin, bots, self.seed(own), openings=openings, decided=decided)
                yield _name(own, series), _without_circles(series), size

        played = self.runner.play_each(wanted(), self.progress, until(goal), keep_moves=True)
        seats = np.repeat(pairs, size, axis=0)[: len(played)] if team.networks else None
        return Sample(played, dealt=dealt, seats=seats)

    def duel(
        self, label: str, start: State, teams: tuple[Team, Team], games: int, goal: Goal = _FIXED
    ) -> Sample:
        """The first team's results, over pairs of games from random openings."""
        ours, theirs = teams
        openings = random_openings(start, -(-games // 2), self.seed(label))
        pairs = [ours.pairs[number % len(ours.pairs)] for number in range(len(openings))]

        def wanted() -> Iterator[tuple[str, Series, int]]:
            for number, (first, second) in enumerate(pairs):
                own = f"{label} {number}"
                bots = ours.bots[first], theirs.bots[second % len(theirs.bots)]
                series = Series(start, bots, self.seed(own), True, [openings[number]])
                yield _name(own, series), _without_circles(series), 2

        played = self.runner.play_each(wanted(), self.progress, until(goal))
        seats = np.repeat(pairs, 2, axis=0)[: len(played)] if ours.networks else None
        if seats is not None and not theirs.networks:
            seats = seats[:, [0, 0]]
        return replace(Sample.of_pairs(played), seats=seats)


def _without_circles(series: Series) -> Series:
    """Strong bots can shuffle to and fro for most of a study's time. With dice they get out."""
    game = series.start.game
    return (
        series
        if handle_of(game).dice or is_classic(game)
        else replace(series, repetitions=_REPETITIONS)
    )


def _name(label: str, series: Series) -> str:
    """In a results file. A longer study may come to play other openings under the same label."""
    start, bots = series.start, [by_hash(spec_of(player)) for player in series.bots]
    content = [str(start.game), start.history, bots, series.paired, series.openings]
    content += [series.decided] if series.decided else []
    return f"{label} {digest(content) % 2**48:012x}"

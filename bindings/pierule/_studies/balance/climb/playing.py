"""Playing a level: how long its searches are, how many games it has, and when they end."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from pierule._play.handle import handle_of
from pierule._play.series import AGREEMENT, Played
from pierule._play.state import State
from pierule._studies.balance.character import choices
from pierule._studies.balance.climb.level import Level, Pace, Subject
from pierule._studies.balance.climb.school import Networks
from pierule._studies.balance.sample import Sample
from pierule._studies.balance.sampler import Sampler
from pierule._studies.balance.stopping import Goal
from pierule._studies.balance.team import Team

_ROUND = 24  # Games, in which all models play as often, and as often in each seat.
_CASUAL_SIMS, _CASUAL_GAMES = 100, (200, 1000)
FEWEST_SIMS, _MOST_SIMS = 8, 50_000
_FEW_GAMES, _MOST_GAMES, _MOST_WITH_DICE = 72, 960, 4800
_USUAL_SECONDS = 25  # For a level's games.
_PILOTS = 3
_MOST_WRONG = 0.1  # If more early endings than this would be wrong, games are played out.


def rounds(games: float, most: int = _MOST_GAMES) -> int:
    """Whole ones, and one at least."""
    return min(max(int(games / _ROUND), 1) * _ROUND, most)


def affording(team: Team, start: State, seconds: float, least: int, most: int) -> Team:
    """With as many simulations as take `seconds`."""
    single = replace(team, sims=1)
    return replace(
        team, sims=min(max(single.scaled(seconds / single.cost(start)).sims, least), most)
    )


def casual(sampler: Sampler, subject: Subject, seconds: float, goal: Goal) -> Level:
    """The untrained bot at a small budget."""
    start, label, (fewest, most) = subject.start, f"{subject.label} casual", _CASUAL_GAMES
    pilot = sampler.crossed(f"{label} pilot", start, Team(FEWEST_SIMS), range(4), goal=goal).played
    length = float(pilot.length.mean())
    team = affording(Team(1), start, seconds / fewest / length, FEWEST_SIMS, _CASUAL_SIMS)
    games = rounds(seconds / length / team.cost(start), most)
    sample = sampler.crossed(label, start, team, range(games), dealt=subject.dealt, goal=goal)
    widths = [width for moves in pilot.moves for width in choices(start, moves.split())]
    pace = _pace(sample.played, start, team, float(np.mean(widths or [1])))
    return Level("casual", team, replace(sample, player=subject.player), pace)


def strong(
    sampler: Sampler,
    subject: Subject,
    name: str,
    networks: Networks,
    below: Level,
    seconds: float,
    games: int | None,
    goal: Goal,
) -> Level:
    """The models play each other for about `seconds`, unless the untrained bot is shown better."""
    start, label = subject.start, f"{subject.label} {name}"
    team, count = _first_guess(Team(1, networks), start, seconds, below, games)
    outplayed = False
    if networks:
        plain = affording(Team(1), start, team.cost(start), FEWEST_SIMS, _MOST_SIMS)
        duel = sampler.duel(f"{label} gain", start, (team, plain), min(_ROUND, count), goal)
        if outplayed := replace(duel, seats=None).interval()[1] < 0.5:
            team = plain

    def play(team: Team, games: range) -> Sample:
        return sampler.crossed(label, start, team, games, dealt=subject.dealt, goal=goal)

    # A longer search often costs less than it may, since it proves the endings.
    tenth = range(2 * math.ceil(count / 20))
    for pilots_left in reversed(range(_PILOTS)):
        first = play(team, tenth)
        pace = _pace(first.played, start, team, below.pace.branching)
        room = min(seconds / count / pace.seconds, _MOST_SIMS / team.sims)
        if room < 1.5 or not pilots_left or goal.late():
            break
        team = team.scaled(min(room, 16))
    if not games and team.sims < _MOST_SIMS / 1.5:
        count = rounds(count * min(1.25 * room, 1), count)

    # The first tenth is played again, to see how often an early ending would be wrong.
    cut = play(replace(team, ends_early=True), tenth).played
    endings = zip(cut.ending, cut.winner, first.played.winner, strict=False)
    errors = [bool(said != won) for ending, said, won in endings if ending == AGREEMENT]
    team = replace(team, ends_early=sum(errors) <= _MOST_WRONG * len(errors))
    rest = [] if count <= len(tenth) or goal.late() else [play(team, range(len(tenth), count))]
    sample = replace(Sample.joined([first, *rest])[:count], player=subject.player)
    return Level(
        name, team, sample, pace, checked=len(errors), wrong=sum(errors), outplayed=outplayed
    )


def _first_guess(
    team: Team, start: State, seconds: float, below: Level, games: int | None
) -> tuple[Team, int]:
    """The games, and a search that is likely to be too short.

    Where there are few moves to choose from, a long search finds the truth. Where there are many it
    gains less than more games do, and with dice nothing but more games narrows the interval.
    """
    moves, branching, _ = below.pace
    work = seconds / moves / team.cost(start)
    least = FEWEST_SIMS
    if bool(team.networks) == bool(below.team.networks):
        least = min(math.ceil(below.team.sims * (1 if team.networks else 1.5)), _MOST_SIMS)
    if handle_of(start.game).dice:
        least = FEWEST_SIMS
        count = games or rounds(work / (2 * least), _MOST_WITH_DICE)
    else:
        useful = max(12 * (branching - 8), _FEW_GAMES) * math.sqrt(max(seconds / _USUAL_SECONDS, 1))
        count = games or rounds(min(3.5 * math.sqrt(work), work / least, useful))
    return affording(team, start, seconds / moves / count / 4, least, _MOST_SIMS), count


def _pace(played: Played, start: State, team: Team, branching: float) -> Pace:
    length, nodes = float(played.length.mean()), float(played.nodes.sum(axis=1).mean())
    return Pace(length, branching, (nodes + length) * team.cost_of_node(start))

"""Clocks: what a bot is told of them, and how long it should think."""

from typing import NamedTuple

from pierule._play.state import State


class Clock(NamedTuple):
    """The clocks as a bot sees them before its move, in seconds."""

    own: float
    other: float
    increment: float  # Each side gains this after each of its turns.
    initial: float  # What each side began with.


def allotted(clock: Clock, state: State) -> float:
    """The seconds to spend on this move."""
    moves = min(max(len(state.legal_moves()) / 2, 20), 60)
    return max(min(clock.own / moves + 0.8 * clock.increment, clock.own / 4), 0.0)

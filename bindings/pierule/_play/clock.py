"""Clocks: the time control, what a bot is told of it, and how long it should think."""

import numbers
import re
from typing import NamedTuple

from pierule import _core
from pierule._base import checks
from pierule._play.state import State

_SECONDS = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_WRITTEN = re.compile(rf"(?:([0-9]+):)?({_SECONDS})(?: *\+ *({_SECONDS}))?")
_LEAST, _MOST = 0.001, 10**6

ControlLike = str | float | tuple[float, float]


class Clock(NamedTuple):
    """The clocks as a bot sees them before its move, in seconds."""

    own: float
    other: float
    increment: float  # Each side gains this after each of its moves.
    initial: float  # What each side began with.


def allotted(clock: Clock, state: State) -> float:
    """The seconds to spend on this move."""
    return _core.allotted(clock, state._position)


class TimeControl(NamedTuple):
    """In seconds."""

    initial: float
    increment: float

    def __str__(self) -> str:
        """As in PGN."""
        parts = self if self.increment else self[:1]
        return "+".join(f"{part:f}".rstrip("0").removesuffix(".") for part in parts)


def time_control(given: object) -> TimeControl:
    """From text such as "10+0.1" or "1:30+2", a number of seconds, or those and the increment."""
    initial, increment = _parts(given)
    if not (_LEAST <= initial <= _MOST and 0 <= increment <= _MOST):
        raise _core.InputError(
            f"clock={checks.shown(given)} is out of range (the time is from {_LEAST} to {_MOST:,} "
            f"seconds, and the increment from 0 to {_MOST:,})"
        )
    return TimeControl(round(float(initial), 6), abs(round(float(increment), 6)))


def _parts(given: object) -> tuple[float, float]:
    if isinstance(given, str) and (written := _WRITTEN.fullmatch(given.strip())):
        minutes, seconds, increment = map(float, written.groups("0"))
        return 60 * minutes + seconds, increment
    parts = given if isinstance(given, tuple | list) else (given, 0)
    if len(parts) == 2 and all(
        isinstance(part, numbers.Real) and not isinstance(part, bool) for part in parts
    ):
        return parts[0], parts[1]
    raise _core.InputError(
        "clock must be the seconds for a whole game and the increment for each move, as in "
        f"'10+0.1', not {checks.shown(given)}"
    )

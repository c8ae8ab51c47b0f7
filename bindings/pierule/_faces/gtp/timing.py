"""The engine's clocks: what the controller has said of them, less what was spent since."""

from dataclasses import dataclass
from typing import NamedTuple

from pierule._play.clock import Clock, allotted
from pierule._play.state import State

_SHARE = 0.8  # Of a move's part of a period. The rest is for the way to the controller.
_LEAST, _MOST = 0.001, 1e6  # What a bot's `time` can be.


class Control(NamedTuple):
    """In seconds. Overtime gives a `period` for every so many `stones`."""

    main: float
    period: float = 0
    stones: int = 0
    increment: float = 0
    japanese: bool = False  # Then `time_left` counts periods, each of which is for one stone.


@dataclass
class _Left:
    seconds: float
    stones: int = 0  # To be played within those seconds; 0 in main time.


class Timing:
    def __init__(self, control: Control | None = None) -> None:
        self._control = control or Control(0)
        self._limited = control is not None
        self._left: dict[int, _Left] = {}
        self.restart()

    def restart(self) -> None:
        self._left = {colour: _Left(self._control.main) for colour in (0, 1) if self._limited}
        for left in self._left.values():
            self._enter_overtime(left)

    def hear(self, colour: int, seconds: float, stones: int) -> None:
        left = self._left[colour] = _Left(
            seconds, min(stones, 1) if self._control.japanese else stones
        )
        self._enter_overtime(left)

    def allotted(self, colour: int, state: State) -> float | None:
        """The seconds for a move, if the colour has a clock."""
        left, control = self._left.get(colour), self._control
        if left is None:
            return None
        if left.stones:
            seconds = _SHARE * left.seconds / left.stones
        else:
            other = self._left.get(1 - colour, left).seconds
            clock = Clock(left.seconds, other, control.increment, control.main or left.seconds)
            seconds = allotted(clock, state) + _SHARE * control.period / max(control.stones, 1)
        return min(max(seconds, _LEAST), _MOST)

    def spend(self, colour: int, seconds: float) -> None:
        """For controllers that give the settings, and never say what is left."""
        if (left := self._left.get(colour)) is None:
            return
        left.seconds += self._control.increment - seconds
        self._enter_overtime(left)
        if left.stones == 1:
            left.seconds, left.stones = self._control.period, self._control.stones
        elif left.stones:
            left.stones -= 1
        left.seconds = max(left.seconds, 0)

    def _enter_overtime(self, left: _Left) -> None:
        if left.seconds <= 0 and not left.stones and self._control.stones:
            left.seconds, left.stones = left.seconds + self._control.period, self._control.stones

"""Seats other people's bots in the arena, and decides when they forfeit."""

import signal
import traceback
from collections.abc import Callable
from pathlib import Path

from pierule import _core
from pierule._base import checks
from pierule._base.deadline import OutOfTime, within
from pierule._play import hosted
from pierule._play.bots import judge
from pierule._play.clock import Clock
from pierule._play.state import RESIGN, State

Choose = Callable[[State, int], str]

_LONGEST_QUOTE = 120
_PACKAGE = Path(__file__).parents[2]


class ForfeitError(_core.InputError):
    """A bot has failed. In a series it loses the game, and the message is the reason."""


def quoted(text: str) -> str:
    """A bot's own words, as one short and printable line."""
    line = " ".join(text.split())
    line = line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}..."
    return "".join(mark if mark.isprintable() else "?" for mark in line)


def out_of_time(seconds: float) -> ForfeitError:
    return ForfeitError(f"out of time: no move in {seconds:g} s")


def overstepped(left: float) -> ForfeitError:
    return ForfeitError(f"out of time: no move in the {round(left, 3):g} s on its clock")


def refereed(choose: Choose, move_time: float | None, clock: Clock | None = None) -> Choose:
    """A Python bot's `choose`, with its own failures turned into `ForfeitError`."""
    limit = move_time
    if clock is not None and (limit is None or clock.own < limit):
        limit = max(clock.own, 1e-6)  # A timer of 0 never rings.

    def guarded(state: State, seed: int) -> str:
        try:
            if limit is None:
                return choose(state, seed)
            return within(limit, lambda: choose(state, seed))
        except OutOfTime:
            if limit is None:
                raise
            raise out_of_time(limit) if limit == move_time else overstepped(limit) from None
        except (Exception, SystemExit) as error:
            if _is_the_users(error):
                raise
            raise ForfeitError(_described(error)) from error

    return guarded


def _is_the_users(error: BaseException) -> bool:
    """Whether it came from a game or evaluator in Python, or from a signal's handler."""
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    codes = [getattr(handler, "__code__", None) for handler in handlers]
    return any(
        frame.f_globals.get("__name__") in (hosted.__name__, judge.__name__)
        or frame.f_code in codes
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def _described(error: BaseException) -> str:
    """The exception, and the last place outside this package that it passed."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    outside = [f for f in summary.stack if not Path(f.filename).is_relative_to(_PACKAGE)]
    last = (outside or summary.stack)[-1]
    what = quoted(f"{type(error).__name__}: {summary}".removesuffix(": "))
    return f"raised {what} ({quoted(Path(last.filename).name)}:{last.lineno})"


class Guest:
    """What bindings/guests.hpp calls. It follows the game."""

    def __init__(self, choose: Choose, start: State) -> None:
        self._choose = choose
        self._start = start
        self._state = start.copy()
        self.nodes = 0  # Of the latest choice, if the bot tells.
        self.clock: Clock | None = None  # For the coming choice.

    def reset(self) -> None:
        self._state = self._start.copy()

    def observe(self, move: str) -> None:
        self._state.play(move)

    def hear_clock(self, *fields: float) -> None:
        self.clock = Clock(*fields)

    def choose(self, seed: int) -> tuple[str | None, str]:
        """A legal move; or else None and the reason for the forfeit, which a resignation lacks."""
        try:
            move: object = self._choose(self._state.copy(), seed)
        except ForfeitError as error:
            return None, str(error)
        try:
            name = checks.text("a move", move, _core.IllegalMoveError)
            self._state._position.after(name)
        except _core.IllegalMoveError as error:
            if _is_the_users(error):
                raise
            resigns = isinstance(move, str) and move == RESIGN
            return None, "" if resigns else f"illegal move {quoted(checks.shown(move))}"
        return name, ""

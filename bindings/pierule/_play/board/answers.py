"""Holds what the rules return to its kind, and turns it into a number for C++.

jit/answers.py compiles the same functions by the type of their argument.
"""

import numbers
from collections.abc import Callable
from typing import Any

from pierule._base import checks
from pierule._play.board.words import DRAW, MUST_PASS, PASS, UNDECIDED, Entry


def winner(given: object) -> int:
    if given is None:
        return UNDECIDED
    if isinstance(given, bool) or not isinstance(given, numbers.Integral):
        raise TypeError(f"give the winning colour, DRAW or None, not {checks.shown(given)}")
    if given not in (0, 1, DRAW):
        raise ValueError(f"the winner is colour 0, colour 1 or DRAW, not {given}")
    return int(given)


def way_out(given: object) -> int:
    if given is None:
        raise TypeError("give the winning colour, DRAW or PASS, not None")
    return MUST_PASS if given == PASS else winner(given)


def millionths(given: float | None) -> int:
    if given is None or not -1 <= given <= 1:
        raise ValueError(f"a guess at colour 0's result lies from -1 to 1, not {given}")
    return int(given * 1e6)


def truth(given: object) -> int:
    return int(bool(given))


OF_ENTRY: dict[Entry, Callable[[Any], int]] = {
    Entry.RESULT: winner,
    Entry.STUCK: way_out,
    Entry.EVALUATE: millionths,
    Entry.ALLOWS: truth,
}

"""The arguments of commands."""

import math

from pierule._core import InputError
from pierule._faces.gtp.timing import Control
from pierule._play.bots.gtp.protocol import COLOURS

_MOST = 2**31 - 1


def colour(word: str) -> int:
    if word.lower() not in COLOURS:
        raise InputError("syntax error")
    return COLOURS[word.lower()]


def number(word: str) -> float:
    try:
        found = float(word)
    except ValueError:
        found = math.nan
    if not math.isfinite(found):
        raise InputError("syntax error")
    return found


def seconds(word: str) -> float:
    """A controller may tell of a clock that has run out."""
    return min(max(number(word), 0.0), _MOST)


def count(word: str) -> int:
    found = number(word)
    if not (found.is_integer() and 0 <= found <= _MOST):
        raise InputError("syntax error")
    return int(found)


def time_control(system: str, *words: str) -> Control | None:
    """From the arguments of `kgs-time_settings`. None is for no limit."""
    match system.lower(), words:
        case "none", ():
            return None
        case "absolute", (main,):
            control = Control(seconds(main))
        case "fischer", (main, increment):
            control = Control(seconds(main), increment=seconds(increment))
        case "byoyomi", (main, period, periods):
            overtime = seconds(period) if count(periods) else 0
            control = Control(seconds(main), overtime, int(overtime > 0), japanese=True)
        case "canadian", (main, period, stones):
            control = Control(seconds(main), seconds(period), count(stones))
            if control.period and not control.stones:  # The specification's way to say none.
                return None
            control = control if control.period else Control(control.main)
        case _:
            raise InputError("syntax error")
    return control if control.main or control.period or control.increment else None

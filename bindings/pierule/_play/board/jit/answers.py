"""The functions of `pierule._play.board.answers`, chosen by the type of what the rules return.

Where no form fits, the rules do not compile, and plain Python then names the mistake.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import overload

from pierule._play.board import answers
from pierule._play.board.jit.lowering import OPTIONS
from pierule._play.board.jit.memory import MOVE
from pierule._play.board.words import DRAW, FAILED, MUST_PASS, UNDECIDED

_Form = Callable[[Any], int] | None


def _held(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Optional) else kind


def _winner(given: Any) -> _Form:
    if given == types.none:
        return lambda given: UNDECIDED
    if isinstance(given, types.Integer):
        return lambda given: given if given == 0 or given == 1 or given == DRAW else FAILED
    if isinstance(_held(given), types.Integer):
        return lambda given: UNDECIDED if given is None else answers.winner(given + 0)
    return None


def _way_out(given: Any) -> _Form:
    if given == MOVE:
        return lambda given: MUST_PASS if given.kind == -1 else FAILED
    return lambda given: FAILED if given is None else answers.winner(given)


def _millionths(given: Any) -> _Form:
    if given == types.none:
        return lambda given: FAILED
    return lambda given: int(given * 1e6) if -1 <= given <= 1 else FAILED


def _truth(given: Any) -> _Form:
    return (lambda given: 0) if given == types.none else (lambda given: 1 if given else 0)


def register() -> None:
    for form in (_winner, _way_out, _millionths, _truth):
        function = getattr(answers, form.__name__[1:])
        overload(function, strict=False, jit_options={**OPTIONS, "forceinline": True})(form)

"""Decides whether rules run as machine code, and says why if they do not."""

import importlib.util
import warnings
from collections.abc import Mapping
from typing import Any

from pierule._play.board.words import Entry

_SLOWLY = "runs as plain Python, some hundred times slower and on one core"
_warned: dict[Any, Any] = {}


def address(rules: object, methods: Mapping[Entry, object]) -> int:
    """Of a C function of a `Call` and an `Entry`, which lasts as long as the process; or 0."""
    title = type(rules).__name__
    if importlib.util.find_spec("numba") is None:
        _warn(f"{title} {_SLOWLY}; pip install 'pierule[jit]' compiles it")
        return 0
    from pierule._play.board.jit import linking, program

    try:
        return linking.linked(rules, methods)
    except program.UncompilableError as error:
        where = f"\n  at {error.place}" if error.place else ""
        _warn(f"{title} {_SLOWLY}, as it cannot be compiled: {error}{where}")
        return 0


def _warn(words: str) -> None:
    """Once, and without a line of pierule's own to distract from the user's."""
    warnings.warn_explicit(words, UserWarning, "pierule", 0, __name__, _warned)

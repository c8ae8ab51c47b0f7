"""Decides whether rules run as machine code, and says why if they do not."""

import importlib.util
import warnings
from collections.abc import Mapping

from pierule._play.board.words import Entry

_SLOWLY = "runs as plain Python, some hundred times slower and on one core"


def address(rules: object, methods: Mapping[Entry, object]) -> int:
    """Of a C function of a `Call` and an `Entry`, which lasts as long as the process; or 0."""
    title = type(rules).__name__
    if importlib.util.find_spec("numba") is None:
        warnings.warn(f"{title} {_SLOWLY}; pip install 'pierule[jit]' compiles it", stacklevel=1)
        return 0
    from pierule._play.board.jit import linking, program

    try:
        return linking.linked(rules, methods)
    except program.UncompilableError as error:
        where = f"\n  at {error.place}" if error.place else ""
        warnings.warn(f"{title} {_SLOWLY}, as it cannot be compiled: {error}{where}", stacklevel=1)
        return 0

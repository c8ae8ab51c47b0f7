"""The rewritten functions that are compiled together, and the values that they name."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from pierule._play.board.faults import Place
from pierule._play.board.jit import lowering


class UncompilableError(Exception):
    def __init__(self, cause: str, place: Place | None) -> None:
        super().__init__(cause)
        self.place = place


class Function(NamedTuple):
    tree: ast.FunctionDef
    file: str
    defaults: tuple[Any, ...] = ()


class Program:
    def __init__(self) -> None:
        self.functions: list[Function] = []
        self._values: dict[Hashable, tuple[str, object]] = {}

    def constant(self, value: object) -> ast.expr:
        """Raises TypeError for a value that might change."""
        value = frozen(value)
        if value is None or type(value) in (bool, int, float, str):
            return ast.Constant(value)  # type: ignore[arg-type]
        key, label = _key(value), getattr(value, "__name__", "constant")
        name, _ = self._values.setdefault(key, (f"{label}__{len(self._values)}", value))
        return ast.Name(name, ast.Load())

    @property
    def key(self) -> Hashable:
        """Programs with equal keys are the same machine code."""
        return *((ast.dump(one.tree), _key(one.defaults)) for one in self.functions), *self._values

    def built(self, known: dict[str, Any], *, inline: bool = False) -> dict[str, Any]:
        """Everything by its name. Numba compiles each function when it first meets a call."""
        names = {**known, "__name__": __name__, **dict(self._values.values())}
        for tree, file, defaults in self.functions:
            module = ast.fix_missing_locations(ast.Module([tree], []))
            exec(compile(module, file, "exec", dont_inherit=True), names)
            function: FunctionType = names[tree.name]
            function.__defaults__ = defaults or None
            names[tree.name] = lowering.compiled(function, inline=inline)
        return names


def frozen(value: object) -> object:
    """Numba takes tuples for constants, but no other containers."""
    if isinstance(value, int) and not isinstance(value, bool):
        return int(value)
    if type(value) in (tuple, list, set, frozenset, range, dict):
        return tuple(map(frozen, value))  # type: ignore[call-overload]
    return value


def _key(value: object) -> Hashable:
    if isinstance(value, tuple):
        return type(value), *map(_key, value)
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    hash(value)
    return type(value), value

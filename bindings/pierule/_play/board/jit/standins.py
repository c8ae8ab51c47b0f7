"""What everyday Python has and Numba lacks, in the terms that it knows."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import overload

from pierule._play.board.jit import lowering

_Constant = Callable[[object], ast.expr]


def for_call(function: object, call: ast.Call, constant: _Constant) -> ast.Call | None:
    """The stand-in and its arguments, which are still to be rewritten."""
    match call.args, call.keywords:
        case [values], [] if function is reversed:
            return ast.Call(constant(_reversed), [values], [])
        case [one, other], [] if function is itertools.product:
            return ast.Call(constant(_product), [one, other], [])
        case [values, ast.Constant(2)], [] if function is itertools.combinations:
            return ast.Call(constant(_pairs), [values], [])
        case [values], [ast.keyword("key", key)] if function is min or function is max:
            each = f"keyed{call.lineno}_{call.col_offset}__"
            rank: ast.expr = ast.Call(key, [ast.Name(each, ast.Load())], [])
            if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
                each, rank = key.args.args[0].arg, key.body
            loop = ast.comprehension(ast.Name(each, ast.Store()), values, [], 0)
            pairs = ast.ListComp(ast.Tuple([ast.Name(each, ast.Load()), rank], ast.Load()), [loop])
            return ast.Call(constant(_best), [pairs, ast.Constant(function is max)], [])
    return None


def entry_of(table: tuple[Any, ...], index: ast.expr, constant: _Constant) -> ast.expr:
    """Numba indexes a tuple by a variable only if all its items have one type."""
    if all(type(row) is tuple for row in table) and len(set(map(len, table))) > 1:
        ends = (*itertools.accumulate(map(len, table)),)
        parts = (*itertools.chain(*table),), (0, *ends[:-1]), ends
        return ast.Call(constant(_row), [*map(constant, parts), index], [])
    if set(map(type, table)) == {int, float}:
        table = (*map(float, table),)
    return ast.Subscript(constant(table), index, ast.Load())


def as_list(value: Any) -> Any:
    """Turns a tuple of like items into a list, as tuples of two lengths have no type in common."""


@overload(as_list, strict=False, jit_options=lowering.OPTIONS)  # type: ignore[untyped-decorator]
def _as_list(value: Any) -> Any:
    return (lambda value: list(value)) if type(value) is types.UniTuple else (lambda value: value)


@lowering.compiled
def place_in(keys: tuple[object, ...], wanted: object) -> int:
    for place, key in enumerate(keys):
        if key == wanted:
            return place
    raise KeyError


@lowering.compiled
def place_or_end(keys: tuple[object, ...], wanted: object) -> int:
    return int(place_in(keys, wanted)) if wanted in keys else len(keys)


@lowering.compiled
def _row(items: tuple[Any, ...], starts: tuple[int, ...], ends: tuple[int, ...], row: int) -> Any:
    return [items[place] for place in range(starts[row], ends[row])]


@lowering.compiled
def _reversed(values: Any) -> Any:
    return list(values)[::-1]


@lowering.compiled
def _product(ones: Any, others: Any) -> Any:
    kept = list(others)
    return [(one, other) for one in ones for other in kept]


@lowering.compiled
def _pairs(values: Any) -> Any:
    kept = list(values)
    return [(kept[i], kept[j]) for i in range(len(kept)) for j in range(i + 1, len(kept))]


@lowering.compiled
def _best(pairs: list[tuple[Any, Any]], highest: bool) -> Any:
    best = pairs[0]
    for pair in pairs:
        if pair[1] > best[1] if highest else pair[1] < best[1]:
            best = pair
    return best[0]

"""Generator expressions as plain loops. Numba has none, and a list would cost an allocation."""

from __future__ import annotations

import ast
import copy
from typing import Any

from pierule._play.board.jit.rewriting import bound_in, name

# For each function of a generator: what comes before its loop, in it, and after it.
_LOOPS: dict[Any, tuple[str, str, str]] = {
    any: ("", "if value__: return True", "return False"),
    all: ("", "if not value__: return False", "return True"),
    sum: ("total__ = 0", "total__ += value__", "return total__"),
    next: ("", "return value__", "raise RuntimeError"),
}


def as_function(function: object, call: ast.Call) -> ast.FunctionDef | None:
    """A call such as `any(... for ...)` as a function's body. Its parameters are left to fill."""
    if not any(function is one for one in _LOOPS) or not call.args or call.keywords:
        return None
    values, *default = call.args
    stateful = function is next and isinstance(values, ast.Name)
    if not stateful and not isinstance(values, ast.GeneratorExp | ast.ListComp | ast.Starred):
        loop = ast.comprehension(ast.Name("item__", ast.Store()), values, [], 0)
        values = ast.copy_location(ast.GeneratorExp(name("item__"), [loop]), values)
        ast.fix_missing_locations(values)
    if not isinstance(values, ast.GeneratorExp | ast.ListComp) or len(default) > (function is next):
        return None
    before, each, after = (_parsed(text, call) for text in _LOOPS[function])
    loops = _loops(values, ast.Name("value__", ast.Store()), each)
    tree = _parsed(f"def {function.__name__}(): pass", call)[0]  # type: ignore[attr-defined]
    assert isinstance(tree, ast.FunctionDef)
    tree.body = [*before, loops, *([ast.Return(*default)] if default else after)]
    return ast.fix_missing_locations(tree)


def with_default_listed(function: object, call: ast.Call) -> ast.Call:
    """Numba's `min` and `max` take no `default`."""
    match call:
        case ast.Call(_, [ast.GeneratorExp() as values], [ast.keyword("default", default)]):
            if function is min or function is max:
                call.args = [ast.BoolOp(ast.Or(), [values, ast.List([default], ast.Load())])]
                call.keywords = []
    return call


def fused(loop: ast.For) -> ast.stmt | None:
    """A loop over a generator expression as that generator's own loops, if they mean the same."""
    if not isinstance(loop.iter, ast.GeneratorExp) or loop.orelse:
        return None
    breaks = any(isinstance(node, ast.Break) for node in ast.walk(loop))
    if breaks and len(loop.iter.generators) > 1:
        return None
    return _loops(loop.iter, loop.target, loop.body)


def yielding(value: ast.expr) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(ast.Expr(ast.Yield(value)), value))


def yielding_each(values: ast.expr) -> ast.stmt:
    each = f"each{values.lineno}_{values.col_offset}__"
    target, body = ast.Name(each, ast.Store()), [yielding(ast.copy_location(name(each), values))]
    if isinstance(values, ast.GeneratorExp | ast.ListComp):
        return _loops(values, target, body)
    return ast.fix_missing_locations(ast.copy_location(ast.For(target, values, body, []), values))


def _loops(values: ast.GeneratorExp | ast.ListComp, target: ast.expr, body: list[Any]) -> ast.stmt:
    """The generator's variables are renamed, as they were its own."""
    values = copy.deepcopy(values)
    own = set().union(*(bound_in(one.target) for one in values.generators))
    outside = set(ast.walk(values.generators[0].iter))
    for node in ast.walk(values):
        if isinstance(node, ast.Name) and node.id in own and node not in outside:
            node.id += f"_{values.lineno}_{values.col_offset}"
    body = [ast.copy_location(ast.Assign([target], values.elt), values.elt), *body]
    for one in reversed(values.generators):
        for test in reversed(one.ifs):
            body = [ast.copy_location(ast.If(test, body, []), test)]
        body = [ast.copy_location(ast.For(one.target, one.iter, body, []), one.iter)]
    loop: ast.stmt = body[0]
    return ast.fix_missing_locations(loop)


def _parsed(text: str, place: ast.AST) -> list[ast.stmt]:
    module = ast.parse(text)
    for node in ast.walk(module):
        ast.copy_location(node, place)
    return module.body

"""Rewrites a function over a `Board` into what Numba compiles well.

Names from outside become constants, the board's members become functions, and messages are
dropped: compiled rules only say that they failed, and plain Python is then asked why.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

from pierule._play.board import grid, sources
from pierule._play.board.board import Board
from pierule._play.board.cells import Cells
from pierule._play.board.faults import Place
from pierule._play.board.jit import standins
from pierule._play.board.jit.program import Function, Program, UncompilableError, frozen
from pierule._play.board.memory import Memory

# The members of a board, and whether each is a property.
MEMBERS = {
    name: isinstance(one, property)
    for name, one in (vars(Memory) | vars(Board)).items()
    if isinstance(one, FunctionType | property)
    and name not in ("__init__", "__bytes__", "_beside", "_stepped", "named")
}
UNKNOWN: Any = object()  # The value of an expression that is no constant.


def member(name: str) -> str:
    return f"Board_{name}"


def name(text: str) -> ast.Name:
    return ast.Name(text, ast.Load())


def bound_in(tree: ast.AST) -> set[str]:
    """The names that get a value anywhere in it."""
    nodes = list(ast.walk(tree))
    return (
        {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
        | {node.arg for node in nodes if isinstance(node, ast.arg)}
        | {node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)}
    )


class Rewriter(ast.NodeTransformer):
    def __init__(
        self, program: Program, function: FunctionType, tree: ast.FunctionDef | None = None
    ) -> None:
        """`tree` is a part of the function, if not the whole is meant."""
        self._program, self._function = program, function
        code = function.__code__
        self._file = code.co_filename
        self._defaults = () if tree else tuple(map(frozen, function.__defaults__ or ()))
        if (tree := tree or sources.tree_of(code)) is None:
            cause = f"the source of {code.co_name} is not at hand; put the rules in a file"
            raise UncompilableError(cause, None)
        self._tree, self._locals = tree, bound_in(tree) | set(map(member, MEMBERS))
        self._lists = _empty_lists(tree)
        self._outside = vars(builtins) | function.__globals__
        for free, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):
                self._outside[free] = cell.cell_contents

    def add(self, title: str) -> None:
        tree = self._tree
        if tree.args.vararg or tree.args.kwarg or tree.args.kwonlyargs:
            raise self._refusal("its parameters must be plain ones, without * or **", tree)
        tree.name, tree.decorator_list, tree.returns, tree.args.defaults = title, [], None, []
        self.generic_visit(tree)
        self._program.functions.append(Function(tree, self._file, self._defaults))

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and (value := self._value(node)) is not UNKNOWN:
            return ast.copy_location(self._constant(value, node), node)
        found = super().visit(node)
        for one in found if isinstance(found, list) else [found]:
            if isinstance(one, ast.expr | ast.stmt) and not hasattr(one, "lineno"):
                ast.copy_location(one, node)
        return found

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        assignment = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.visit(ast.copy_location(assignment, node))

    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return ast.Raise(self._program.constant(RuntimeError))

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        return ast.Assert(self.visit(node.test))

    def visit_Try(self, node: ast.Try) -> None:
        raise self._refusal("compiled rules cannot catch exceptions", node)

    def visit_Global(self, node: ast.Global) -> None:
        raise self._refusal("a position is all that may change; declare a Counter", node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if type(node.ctx) is not ast.Load:
            raise self._refusal("a position is all that may change; declare a Counter", node)
        if MEMBERS.get(node.attr):
            return ast.Call(name(member(node.attr)), [self.visit(node.value)], [])
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        table = self._value(node.value)
        constant = functools.partial(self._constant, node=node)
        if isinstance(table, dict) and type(node.ctx) is ast.Load:
            return self._looked_up(standins.place_in, table, node.slice, [])
        if not isinstance(table, tuple | list | dict):
            return self.generic_visit(node)
        if type(node.ctx) is not ast.Load:
            raise self._refusal("a position is all that may change; declare a Counter", node)
        if isinstance(node.slice, ast.Slice) or self._value(node.slice) is not UNKNOWN:
            return self.generic_visit(node)
        return standins.entry_of((*map(frozen, table),), self.visit(node.slice), constant)

    def _looked_up(
        self, finder: object, table: dict[Any, Any], key: ast.expr, default: list[object]
    ) -> ast.expr:
        constant = functools.partial(self._constant, node=key)
        place = ast.Call(constant(finder), [constant(table), self.visit(key)], [])
        return standins.entry_of((*map(frozen, [*table.values(), *default]),), place, constant)

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        listed = ast.copy_location(ast.ListComp(node.elt, node.generators), node)
        return ast.Call(self._constant(set, node), [self.visit(listed)], [])

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        """From `+=` Numba does not learn what an empty list is to hold."""
        match node:
            case ast.AugAssign(ast.Name(text), ast.Add(), more) if text in self._lists:
                extend = ast.Attribute(name(text), "extend", ast.Load())
                return ast.Expr(ast.Call(extend, [self.visit(more)], []))
        return self.generic_visit(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        node.iter = _unlisted(node.iter)
        return self.generic_visit(node)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter = _unlisted(node.iter)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if isinstance(node.ops[0], ast.Is | ast.IsNot) and not any(
            self._value(one) is None or isinstance(self._value(one), bool)
            for one in (node.left, *node.comparators)
        ):
            raise self._refusal("`is` may not see that two values are equal; use == or !=", node)
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            node.comparators[-1] = _unlisted(node.comparators[-1])
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        method = node.func
        if not isinstance(method, ast.Attribute) or self._value(method) is not UNKNOWN:
            return self.generic_visit(node)
        if method.attr == "get" and isinstance(table := self._value(method.value), dict):
            default = [self._value(one) for one in node.args[1:]]
            if len(default) != 1 or default[0] is UNKNOWN or default[0] is None:
                raise self._refusal("a dict's `get` needs a constant default, not None", node)
            return self._looked_up(standins.place_or_end, table, node.args[0], default)
        if method.attr == "named" and node.args and isinstance(self._value(node.args[0]), str):
            with contextlib.suppress(ValueError):
                node.args[:] = map(ast.Constant, grid.place_of(self._value(node.args[0])))
                method.attr = "at"
        if MEMBERS.get(method.attr) is False:
            node.func, node.args = name(member(method.attr)), [method.value, *node.args]
        return self.generic_visit(node)

    def _value(self, node: ast.expr) -> Any:
        """What the expression is whenever the rules run, or `UNKNOWN`."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(text, ast.Load()) if text not in self._locals:
                if text not in self._outside:
                    raise self._refusal(f"the name {text!r} is not defined", node)
                return self._outside[text]
            case ast.Attribute(holder, text, ast.Load()):
                if isinstance(held := self._value(holder), ModuleType | type):
                    return getattr(held, text, UNKNOWN)
            case ast.Call(ast.Attribute(holder, "items" | "keys" | "values" as text), []):
                if isinstance(held := self._value(holder), dict):
                    return list(getattr(held, text)())
            case ast.Call(function, [], []) if self._value(function) is Cells:
                return Cells()
            case ast.Tuple(parts, ast.Load()):
                values = tuple(self._value(one) for one in parts)
                return UNKNOWN if any(value is UNKNOWN for value in values) else values
            case ast.Compare(left, _, others):
                return self._compared(node, [self._value(one) for one in (left, *others)])
        return UNKNOWN

    def _compared(self, node: ast.Compare, values: Sequence[object]) -> Any:
        """Words are slow to compile, and the value of a choice is known."""
        if not isinstance(values[0], str) or any(value is UNKNOWN for value in values):
            return UNKNOWN
        names = {f"v{i}": value for i, value in enumerate(values)}
        first, *others = names
        test = ast.Compare(name(first), node.ops, [name(other) for other in others])
        return eval(ast.unparse(test), names)

    def _constant(self, value: object, node: ast.AST) -> ast.expr:
        try:
            return self._program.constant(value)
        except TypeError:
            raise self._refusal(f"a {type(value).__name__} is no constant", node) from None

    def _place(self, node: ast.AST) -> Place:
        return Place(self._file, getattr(node, "lineno", self._tree.lineno))

    def _refusal(self, cause: str, node: ast.AST) -> UncompilableError:
        return UncompilableError(cause, self._place(node))


def _empty_lists(tree: ast.AST) -> set[str]:
    """The names to which `[]` is assigned."""
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(text)], ast.List([])):
                found.add(text)
            case ast.AnnAssign(ast.Name(text), _, ast.List([])):
                found.add(text)
    return found


def _unlisted(node: ast.expr) -> ast.expr:
    """A tuple needs no memory."""
    if isinstance(node, ast.List) and node.elts:
        return ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)
    return node

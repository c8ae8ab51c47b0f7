"""Rewrites a designer's functions: `self`, counters, moves that are yielded, and endless loops.

Each takes the address of the `Call` as a hidden first parameter, in the place of any `self`.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

from pierule._play.board import answers, faults
from pierule._play.board.declarations import Action, Counter, Option, declared, slots_of
from pierule._play.board.jit import generators, memory, standins
from pierule._play.board.jit.program import Program, UncompilableError
from pierule._play.board.jit.rewriting import UNKNOWN, Rewriter, bound_in, member, name
from pierule._play.board.words import NOWHERE, Entry

_CALL = "call__"
_LIBRARIES = ("numpy", "random", "math", "heapq", "operator")  # Numba has its own of these.

# What becomes of a function's value: None leaves it, and an entry makes it that entry's answer.
_Use = Entry | None


class Rules:
    def __init__(self, program: Program, rules: Any, *, listed: bool) -> None:
        """If `listed`, tuples become lists where ones of different lengths may meet."""
        self.program, self.instance, self.listed = program, rules, listed
        self.actions = declared(type(rules), Action)
        self.counters, self.slots = declared(type(rules), Counter), slots_of(type(rules))
        self.options = {
            option: place
            for place, option in enumerate(declared(type(rules), Option))
            if not isinstance(getattr(rules, option), str)
        }
        self._names: dict[tuple[object, _Use], str] = {}
        self.under_way: set[str] = set()

    def entry(self, entry: Entry, method: object) -> str:
        if not self.is_own(method):
            raise UncompilableError(f"{entry.name.lower()} is no plain function", None)
        return self.function(method, None if entry == Entry.PLAY else entry)

    def is_own(self, value: object) -> bool:
        if isinstance(value, MethodType):
            return value.__self__ is self.instance and isinstance(value.__func__, FunctionType)
        value = getattr(value, "py_func", value)
        library = str(getattr(value, "__module__", "")).partition(".")[0] in _LIBRARIES
        return isinstance(value, FunctionType) and not library

    def function(self, value: Any, use: _Use) -> str:
        """The name of its compiled form."""
        is_method = isinstance(value, MethodType)
        function = value.__func__ if is_method else getattr(value, "py_func", value)
        if (function, use) not in self._names:
            title = self.new_name((function, use), function.__name__.strip("<>"))
            self.under_way.add(title)
            _Rewriter(self, function, use, is_method).add(title)
            self.under_way.remove(title)
        return self._names[function, use]

    def new_name(self, key: tuple[object, _Use], label: str) -> str:
        return self._names.setdefault(key, f"{label}_f__{len(self._names)}")


class _Rewriter(Rewriter):
    def __init__(
        self,
        rules: Rules,
        function: FunctionType,
        use: _Use,
        is_method: bool,
        tree: ast.FunctionDef | None = None,
    ) -> None:
        super().__init__(rules.program, function, tree)
        self._rules, self._use = rules, use
        arguments = self._tree.args
        arguments.args, arguments.posonlyargs = arguments.posonlyargs + arguments.args, []
        self._self = arguments.args.pop(0).arg if is_method and arguments.args else None
        arguments.args.insert(0, ast.arg(_CALL))
        self._locals.add(_CALL)
        if use is not None:
            self._tree.body.append(ast.copy_location(ast.Return(), self._tree.body[-1]))

    # `self` and the counters

    def _is_self(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id == self._self

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Attribute(holder, text, ast.Load()) if self._is_self(holder):
                if text in self._rules.options:
                    return UNKNOWN
                return self._attribute(self._rules.instance, node)
            case ast.Attribute(ast.Call(ast.Name("super"), []), _, ast.Load()) if self._self:
                return self._attribute(
                    super(self._outside["__class__"], self._rules.instance), node
                )
        return super()._value(node)

    def _attribute(self, holder: object, node: ast.Attribute) -> object:
        try:
            value = getattr(holder, node.attr)
        except Exception as error:
            raise self._refusal(faults.worded(error), node) from None
        if isinstance(value, Counter):
            raise self._refusal(f"a counter is on the board, as board.{node.attr}", node)
        return value

    def visit_Name(self, node: ast.Name) -> ast.Name:
        if self._is_self(node):
            raise self._refusal(f"hand on what is needed of {node.id}, not the whole", node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if self._is_self(node.value) and node.attr in self._rules.options:
            value = self._call(memory.option, name(_CALL), self._rules.options[node.attr])
            return self._call(type(getattr(self._rules.instance, node.attr)), value)
        if self._is_counter(node, each=False):
            return self._counter(node, ast.Constant(0), node.ctx)
        if self._is_counter(node, each=True):
            if type(node.ctx) is not ast.Load:
                raise self._refusal("each colour has this counter, so say whose", node)
            both = [self._counter(copy.deepcopy(node), ast.Constant(i), node.ctx) for i in (0, 1)]
            return ast.Tuple(both, ast.Load())
        return super().visit_Attribute(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.value, ast.Attribute) and self._is_counter(node.value, each=True):
            return self._counter(node.value, self.visit(node.slice), node.ctx)
        return super().visit_Subscript(node)

    def _is_counter(self, node: ast.Attribute, *, each: bool) -> bool:
        counter = self._rules.counters.get(node.attr)
        return counter is not None and counter.each == each and not self._is_self(node.value)

    def _counter(self, node: ast.Attribute, colour: ast.expr, use: ast.expr_context) -> ast.expr:
        place, _, marks_cell = self._rules.slots[node.attr]
        slot = self._call(memory.slot, place, colour, marks_cell)
        return ast.Subscript(self.visit(node.value), slot, use)

    # Calls

    def visit_Call(self, node: ast.Call, use: _Use = None) -> Any:
        function = self._value(node.func)
        match node.func:
            case ast.Attribute(holder, text) if (
                self._is_self(holder) and text in self._rules.actions
            ):
                return self._move(node, int(function), self._rules.actions[text].cells)
        if self._rules.is_own(function):
            title = self._rules.function(function, use)
            call: ast.expr = name(_CALL)
            if title in self._rules.under_way:
                call = self._call(memory.deeper, call, faults.number_of(self._place(node)))
            arguments = [call, *map(self.visit, node.args)]
            return ast.Call(name(title), arguments, [*map(self.visit, node.keywords)])
        if tree := generators.as_function(function, node):
            return self._lifted(tree, node)
        if found := standins.for_call(function, node, self._program.constant):
            ast.fix_missing_locations(ast.copy_location(found, node))
            self._locals |= bound_in(found)
            found.args = [*map(self.visit, found.args)]
            return found
        return super().visit_Call(generators.with_default_listed(function, node))

    def _move(self, node: ast.Call, kind: int, cells: int) -> ast.expr:
        if len(node.args) != cells or node.keywords:
            raise self._refusal(f"this action takes {cells} of the board's cells", node)
        blanks = [NOWHERE] * (2 - cells)
        return self._call(memory.move, kind, *blanks, *map(self.visit, node.args))

    def _lifted(self, tree: ast.FunctionDef, node: ast.Call) -> ast.expr:
        """A call of the tree, as a function of the variables that it reads."""
        read = {one.id for one in ast.walk(tree) if isinstance(one, ast.Name)}
        given = sorted((read & self._locals) - bound_in(tree) - {self._self})
        tree.args.args = [ast.arg(one) for one in [self._self or "self__", *given]]
        title = self._rules.new_name((tree, None), tree.name)
        _Rewriter(self._rules, self._function, None, True, tree).add(title)
        return ast.Call(name(title), [name(one) for one in (_CALL, *given)], [])

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        return self.generic_visit(ast.ListComp(node.elt, node.generators))

    def _call(self, function: Callable[..., Any], *arguments: ast.expr | int) -> ast.expr:
        given = [one if isinstance(one, ast.expr) else ast.Constant(one) for one in arguments]
        return ast.Call(self._program.constant(function), given, [])

    # Tuples of several lengths

    def visit_IfExp(self, node: ast.IfExp) -> ast.IfExp:
        return ast.IfExp(self.visit(node.test), *map(self._as_list, (node.body, node.orelse)))

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        named = isinstance(node.targets[0], ast.Name)
        if (
            named
            and isinstance(node.value, ast.Attribute)
            and self._is_counter(node.value, each=True)
        ):
            raise self._refusal("each colour has this counter, so say whose", node)
        value = self._as_list(node.value) if named else self.visit(node.value)
        return ast.Assign([*map(self.visit, node.targets)], value)

    def _as_list(self, node: ast.expr) -> Any:
        may_be_tuple = isinstance(node, ast.Tuple | ast.Subscript | ast.Name | ast.Attribute)
        if self._rules.listed and may_be_tuple:
            return self._call(standins.as_list, self.visit(node))
        return self.visit(node)

    # Loops

    def visit_For(self, node: ast.For) -> Any:
        if loops := generators.fused(node):
            self._locals |= bound_in(loops)
            return self.visit(loops)
        super().visit_For(node)
        node.body.insert(0, ast.Expr(self._tick(node)))
        return node

    def visit_While(self, node: ast.While) -> ast.While:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(self._tick(node)))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        super().visit_comprehension(node)
        node.ifs.insert(0, self._tick(node.target))
        return node

    def _tick(self, node: ast.AST) -> ast.expr:
        return self._call(memory.tick, faults.number_of(self._place(node)))

    # What a function gives

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        use, self._use, node.returns = self._use, None, None
        self.generic_visit(node)
        self._use = use
        return node

    def visit_Return(self, node: ast.Return) -> Any:
        value = node.value or ast.Constant(None)
        if self._use == Entry.MOVES:
            return [*self._listing(value), ast.Return()]
        return ast.Return(self._answer(value))

    def visit_Expr(self, node: ast.Expr) -> Any:
        match node.value:
            case ast.Yield(ast.expr() as move) if self._use == Entry.MOVES:
                return ast.Expr(
                    ast.Call(name(member("_offer")), [name(_CALL), self.visit(move)], [])
                )
            case ast.YieldFrom(moves) if self._use == Entry.MOVES:
                return self._listing(moves) or ast.Pass()
            case ast.YieldFrom(values):
                return self._yielding(values)
        return self.generic_visit(node)

    def _answer(self, node: ast.expr) -> Any:
        """Branches are answered apart, since PASS and a colour have no type in common."""
        if self._use is None:
            return self._as_list(node)
        if isinstance(node, ast.IfExp):
            return ast.IfExp(self.visit(node.test), *map(self._answer, (node.body, node.orelse)))
        if isinstance(node, ast.Call) and self._rules.is_own(self._value(node.func)):
            return self.visit_Call(node, self._use)
        return self._call(answers.OF_ENTRY[self._use], self.visit(node))

    def _listing(self, moves: ast.expr) -> list[Any]:
        match moves:
            case ast.Constant(None):
                return []
            case ast.List(parts) | ast.Tuple(parts) if ast.Starred not in map(type, parts):
                return [self.visit(generators.yielding(part)) for part in parts]
            case ast.BinOp(one, ast.Add(), other):
                return self._listing(one) + self._listing(other)
            case ast.IfExp(test, one, other):
                return [
                    ast.If(
                        self.visit(test), [*self._listing(one), ast.Pass()], self._listing(other)
                    )
                ]
            case ast.Call(function) if self._rules.is_own(self._value(function)):
                return [ast.Expr(self.visit_Call(moves, Entry.MOVES))]
        return [self._yielding(moves)]

    def _yielding(self, values: ast.expr) -> Any:
        loop = generators.yielding_each(values)
        self._locals |= bound_in(loop)
        return self.visit(loop)

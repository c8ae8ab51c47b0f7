"""Joins a game's methods into the one C function that games/scripted calls."""

from __future__ import annotations

import ast
import functools
import operator
import threading
import warnings
from collections.abc import Hashable, Mapping
from typing import Any

import numba
from numba import types
from numba.extending import overload

from pierule._play.board import words
from pierule._play.board.board import Board
from pierule._play.board.jit import answers, explaining, lowering, memory
from pierule._play.board.jit.program import Function, Program, UncompilableError
from pierule._play.board.jit.rewriting import MEMBERS, Rewriter, member
from pierule._play.board.jit.rules import Rules
from pierule._play.board.words import Entry

_lock = threading.RLock()
_done: dict[Hashable, Any] = {}


def linked(rules: object, methods: Mapping[Entry, object]) -> int:
    """Options are read as the rules run, so all sizes and variants share one compilation."""
    with _lock:
        program = _program(rules, methods, listed=False)
        if (key := program.key) not in _done:
            found = _compiled(program)
            if isinstance(found, Exception) and explaining.is_about_lengths(found):
                found = _compiled(program := _program(rules, methods, listed=True))
            failed = isinstance(found, Exception)
            _done[key] = explaining.explained(found, program) if failed else found
        if isinstance(found := _done[key], UncompilableError):
            raise UncompilableError(str(found), found.place)
        return int(found.address)


def _program(rules: object, methods: Mapping[Entry, object], *, listed: bool) -> Program:
    program = Program()
    compiler = Rules(program, rules, listed=listed)
    lines = ["def run(board, entry):", "  try:"]
    for entry, method in methods.items():
        given = "board" if entry in words.WITHOUT_MOVE else f"board, {member('_move')}(board)"
        call = f"{compiler.entry(entry, method)}(board, {given})"
        answer = f"{call}; return 0" if entry in (Entry.MOVES, Entry.PLAY) else f"return {call}"
        lines.append(f"    if entry == {entry:d}: {answer}")
    lines += ["  except Exception: pass", f"  return {words.FAILED}"]
    (tree,) = ast.parse("\n".join(lines)).body
    assert isinstance(tree, ast.FunctionDef)
    program.functions.append(Function(tree, __file__))
    return program


def _compiled(program: Program) -> Any:
    """The C function, or else the error."""
    try:
        run = program.built(_library())["run"].py_func
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", numba.NumbaWarning)
            return numba.cfunc(types.int32(memory.BOARD, types.int32), boundscheck=True)(run)
    except Exception as error:  # Numba has errors of many classes.
        return error


@functools.cache
def _library() -> dict[str, Any]:
    """The methods of `Board`, from the source that plain Python runs."""
    program = Program()
    for name in MEMBERS.keys() & vars(Board).keys():
        method = vars(Board)[name]
        function = getattr(method, "fget", method)
        Rewriter(program, function).add(member(name))
    primitives = {member(one.__name__): one for one in memory.PRIMITIVES}
    names = program.built(primitives, inline=True)
    get, put, read, write = (
        names[member(name)] for name in ("__getitem__", "__setitem__", "_read", "_write")
    )

    def getitem(board: Any, key: Any) -> Any:
        return (read if key == memory.SLOT else get).py_func if board == memory.BOARD else None

    def setitem(board: Any, key: Any, value: Any) -> Any:
        return (write if key == memory.SLOT else put).py_func if board == memory.BOARD else None

    options = {**lowering.OPTIONS, "forceinline": True}
    overload(operator.getitem, strict=False, jit_options=options)(getitem)
    overload(operator.setitem, strict=False, jit_options=options)(setitem)
    answers.register()
    return {member(name): names[member(name)] for name in MEMBERS}

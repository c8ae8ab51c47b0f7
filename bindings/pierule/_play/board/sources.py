"""The source of the rules' functions, which the compiler rewrites."""

from __future__ import annotations

import ast
import copy
import functools
import linecache
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from pierule._play.board.faults import Place


def note(rules: type) -> None:
    """Reads a new class's files at once, since they may be edited before it is compiled."""
    for file in _files(rules):
        linecache.checkcache(file)
        linecache.getlines(file)


def of(rules: type) -> dict[str, list[str]]:
    """For a process that has the class, but neither its file nor its notebook."""
    return {file: linecache.getlines(file) for base in rules.__mro__ for file in _files(base)}


def restored(texts: dict[str, list[str]], make: Callable[..., object], *arguments: Any) -> object:
    for file, lines in texts.items():
        if lines and not linecache.getlines(file):
            linecache.cache[file] = (sum(map(len, lines)), None, lines, file)
    return make(*arguments)


def _files(rules: type) -> Iterator[str]:
    codes = (one.__code__ for one in vars(rules).values() if isinstance(one, FunctionType))
    return (file for file in {code.co_filename for code in codes} if Place(file, 0).is_users)


def tree_of(code: CodeType) -> ast.FunctionDef | None:
    """A copy of its own, with the lines of the file. None if the source is lost."""
    try:
        nodes = _functions("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    found = nodes.get((code.co_name, code.co_firstlineno), [])
    if len(found) != 1:
        return None
    node = copy.deepcopy(found[0])
    if isinstance(node, ast.FunctionDef):
        return node
    function = ast.FunctionDef("function", node.args, [ast.Return(node.body)], [])
    return ast.fix_missing_locations(ast.copy_location(function, node))


@functools.lru_cache(maxsize=16)
def _functions(text: str) -> dict[tuple[str, int], list[ast.FunctionDef | ast.Lambda]]:
    found: dict[tuple[str, int], list[ast.FunctionDef | ast.Lambda]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            found.setdefault((node.name, first), []).append(node)
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found

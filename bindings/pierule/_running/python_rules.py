"""A digest of rules written in Python: their code, and all the code and data that it reaches.

It is the same in every process of one version of Python. Libraries count by their names alone, and
what the rules themselves write to in play, such as a cache or a counter, does not count.
"""

from __future__ import annotations

import contextlib
import copyreg
import enum
import functools
import importlib.util
import inspect
import random
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from pierule._play.digest import digest
from pierule._play.game import Game
from pierule._play.handle import own_state
from pierule._play.variant import Variant
from pierule._running import bytecode
from pierule._running.scratch import HOOKS, Scratch, variable

_PLAIN = frozenset({type(None), bool, int, float, complex, str, bytes, range})
_FLEETING = (Iterator, random.Random, np.random.Generator, np.random.RandomState)
_INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
_STANDARD = (sysconfig.get_path("stdlib"), "frozen")
# Attributes of a game that the digest leaves out. Its spec already shows the overrides.
_NO_RULES = ("_title", "_description", "_overrides")
_PYTHONS_OWN = ("__", "_abc_impl", "_value2member_map_")

_Parts = list[tuple[object, object]]
"""What a value holds, each under a label. Their order does not count."""


def rules_digest(game: Game) -> str:
    whole = _Graph(game, Scratch())
    scratch = Scratch(whole.functions)
    return f"{(_Graph(game, scratch) if scratch else whole).digest():032x}"


class _Graph:
    """Every value that can be reached from a game. They may refer to each other in circles."""

    def __init__(self, game: Game, scratch: Scratch) -> None:
        self.functions: list[tuple[object, FunctionType]] = []  # Each with a name that it goes by.
        self._scratch = scratch
        self._own: set[str] = set()  # The rules' packages, which count even if they are installed.
        self._nodes: list[tuple[str, list[tuple[object, int]]]] = []
        # The loop adds to this list, which keeps each value alive so that its id stays its own.
        values: list[object] = [game]
        numbers = {id(game): 0}
        for value in values:
            kind, parts = self._opened(value)
            edges = []
            for label, part in parts:
                if id(part) not in numbers:
                    numbers[id(part)] = len(values)
                    values.append(part)
                if isinstance(part, FunctionType) and self._is_users(part):
                    self.functions.append((label, part))
                edges.append((label, numbers[id(part)]))
            self._nodes.append((kind, edges))

    def digest(self) -> int:
        """Mixes each value's hash with those of its parts, until that tells no more values apart.

        So neither the order of a set counts, nor whether equal values are one object.
        """
        hashes, kinds = [digest(kind) for kind, _ in self._nodes], 0
        while len(set(hashes)) > kinds:
            kinds = len(set(hashes))
            hashes = [
                digest([own, *sorted(f"{label} {hashes[part]}" for label, part in edges)])
                if edges
                else own
                for own, (_, edges) in zip(hashes, self._nodes, strict=True)
            ]
        return digest([hashes[0], *sorted(set(hashes))])

    def _opened(self, value: Any) -> tuple[str, _Parts]:
        """What a value is in itself, and what it holds."""
        kind = type(value)
        if kind in _PLAIN or (kind in (tuple, list) and _PLAIN.issuperset(map(type, value))):
            return hex(value) if kind is int else ascii(value), []
        if kind in (tuple, list):
            return kind.__name__, [*enumerate(value)]
        if kind in (set, frozenset):
            return "set", [("", item) for item in value]
        if kind in (dict, MappingProxyType):
            return "dict", [("", item) for item in value.items()]
        if kind is CodeType:
            return "code", [*enumerate(bytecode.listing(value))]
        if isinstance(value, Game):
            return self._game(value)
        if isinstance(value, ModuleType):
            users = self._is_users(value)
            return ("module", self._members(value)) if users else (value.__name__, [])
        if isinstance(value, type | FunctionType) and not self._is_users(value):
            return value.__qualname__, _wrapped(value)
        if isinstance(value, type):
            return "class", [("bases", value.__bases__), *self._members(value)]
        if isinstance(value, FunctionType):
            return "function", [*self._function(value)]
        if isinstance(value, property):
            return "property", [("__wrapped__", value.fget)]
        if isinstance(value, functools.cached_property):
            return "property", [("__wrapped__", value.func)]
        if not self._is_users(kind) and (isinstance(value, _FLEETING) or _wrapped(value)):
            return kind.__qualname__, _wrapped(value)
        return "object", [("class", kind), *self._pickled(value)]

    def _game(self, game: Game) -> tuple[str, _Parts]:
        if type(game) is Game:
            return str(game), []
        parts: _Parts
        if type(game) is Variant:
            parts = [*zip(HOOKS, (game._legal, game._result), strict=True)]
            for _, hook in parts:
                self._own.add(_package_of(getattr(hook, "func", hook)))
            return "variant", [("base", game._base), *parts]
        self._own.add(_package_of(type(game)))
        return "game", [("class", type(game)), *self._attributes(game, own_state(game))]

    def _function(self, function: FunctionType) -> Iterator[tuple[object, object]]:
        code = function.__code__
        yield "code", code
        defaults = function.__defaults__ or ()
        given = zip(code.co_varnames[: code.co_argcount][::-1], defaults[::-1], strict=False)
        yield from self._kept(function, {**dict(given), **(function.__kwdefaults__ or {})})
        yield from self._members(function)
        for path in bytecode.reads(code):
            yield from self._read(function, *path)
        for module, names, dots in bytecode.imports(code):
            with contextlib.suppress(ImportError):
                if dots or self._is_users_package(module.partition(".")[0]):
                    yield module, __import__(module, function.__globals__, {}, names, dots)

    def _read(self, function: FunctionType, name: str, *attributes: str) -> _Parts:
        """Of a module or an object of settings, only the attribute that is read counts."""
        holder, value = variable(function, name)
        for attribute in attributes:
            held = getattr(value, "__dict__", {})
            library = isinstance(value, ModuleType) and not self._is_users(value)
            if library or isinstance(value, type | Game) or attribute not in held:
                break
            if self._scratch.has(holder, name, value):
                break
            holder, name, value = value, attribute, held[attribute]
        return self._kept(holder, {name: value})

    def _pickled(self, value: Any) -> _Parts:
        """What pickle would keep of it. Of a lock or an open file, that is nothing."""
        if isinstance(value, enum.Enum):  # Some releases of Python pickle only a member's name.
            return [("arguments", (value.value,)), ("items", []), ("state", None)]
        reducer = copyreg.dispatch_table.get(type(value))
        try:
            reduced: Any = reducer(value) if reducer else value.__reduce_ex__(2)
        except Exception:  # A class may refuse with any error.
            return self._attributes(value, getattr(value, "__dict__", {}))
        if isinstance(reduced, str):
            return [("name", reduced)]
        _, arguments, state, items, pairs = [*reduced, None, None, None][:5]
        parts: _Parts = [("arguments", arguments), ("items", [*(items or ())])]
        parts += [("pair", pair) for pair in pairs or ()]
        if isinstance(state, dict):
            return parts + self._attributes(value, state)
        return [*parts, ("state", state)]

    def _attributes(self, value: object, held: Mapping[Any, object]) -> _Parts:
        def counts(name: str) -> bool:
            maker = inspect.getattr_static(type(value), name, None)
            computed = isinstance(maker, functools.cached_property)
            return not (computed or (isinstance(value, Game) and name in _NO_RULES))

        return self._kept(
            value, {str(name): part for name, part in held.items() if counts(str(name))}
        )

    def _members(self, holder: object) -> _Parts:
        """Without Python's own records, such as a file's name or a docstring."""
        return [
            (name, part)
            for name, part in self._kept(holder, vars(holder))
            if isinstance(part, FunctionType) or not str(name).startswith(_PYTHONS_OWN)
        ]

    def _kept(self, holder: object, held: Mapping[str, object]) -> _Parts:
        return [pair for pair in held.items() if not self._scratch.has(holder, *pair)]

    def _is_users(self, value: object) -> bool:
        return self._is_users_package(_package_of(value))

    def _is_users_package(self, name: str) -> bool:
        if name == "pierule" or name in sys.builtin_module_names:
            return False
        if (file := _file_of(name)) is None:
            return True
        if file.startswith(_INSTALLED):
            return name in self._own
        return not file.startswith(_STANDARD)


def _wrapped(value: object) -> _Parts:
    """The function inside a decorator such as `cache` or `staticmethod`."""
    inner = getattr(value, "__wrapped__", None) if not inspect.ismethod(value) else None
    return [("__wrapped__", inner)] if inspect.isroutine(inner) else []


def _package_of(value: object) -> str:
    if isinstance(value, FunctionType):
        name = value.__globals__.get("__name__")  # `functools.wraps` overwrites `__module__`.
    else:
        name = getattr(value, "__name__" if isinstance(value, ModuleType) else "__module__", "")
    return str(name).partition(".")[0]


def _file_of(package: str) -> str | None:
    if package == "__main__":
        return None
    if (module := sys.modules.get(package)) is not None:
        file = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
    else:
        file = getattr(package and importlib.util.find_spec(package), "origin", None)
    return file or None

"""Files of rules in Python. They are code, so only a path that the user gave may come here."""

from __future__ import annotations

import contextlib
import importlib.util
import inspect
import linecache
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from pierule import _core
from pierule._base import checks, text_file
from pierule._play.digest import digest

_MOST_BYTES = 1024**2
_NAMED = re.compile(r"(.*?\.py)\s*(\(.*\)|\([^/)]*)?", re.IGNORECASE | re.DOTALL)
_G = TypeVar("_G")


class Source(NamedTuple):
    path: str  # Absolute.
    text: str


_games: dict[Source, Any] = {}
_running: set[Source] = set()
_paths: set[str] = set()
_lock = threading.RLock()


def split(text: str) -> tuple[str, str] | None:
    """The path and the options in brackets, if the text names a file of rules."""
    found = _NAMED.fullmatch(text.strip()) if len(text) < 2**14 else None
    return (found[1], found[2] or "") if found else None


def refuse(text: str) -> None:
    """For a game's name that came from a file or a request."""
    if found := split(text):
        raise _core.SpecError(
            f"{checks.shown(os.path.basename(found[0]))} is Python code, which runs only if you "  # noqa: PTH119
            "give its path yourself, on the command line or in Python"
        )


def read(path: str) -> Source:
    file = checks.path("a file of rules", path)
    try:
        data = text_file.read_bytes(file, _MOST_BYTES)
        text = importlib.util.decode_source(data)
    except _core.InputError as error:
        raise _core.SpecError(f"{checks.text('a path', path)}: {error}") from None
    except (SyntaxError, UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        cause = "Python cannot read this text; save the file as UTF-8"
        raise _core.SpecError(f"{checks.text('a path', path)}: {cause}")
    return Source(os.path.realpath(file), text)


def game_in(source: Source, kind: type[_G]) -> _G:
    """Each text is run once. Callers copy the game before they give it out."""
    with _lock:
        # Tracebacks and the compiler read this. Without a time, it is never read again from disk.
        lines = [f"{line}\n" for line in source.text.removesuffix("\n").split("\n")]
        linecache.cache[source.path] = (len(source.text), None, lines, source.path)
        _paths.add(source.path)
        if source in _running:
            raise _refusal(source, "the file loads itself")
        if source not in _games:
            _running.add(source)
            try:
                _games[source] = _run(source, kind)
            finally:
                _running.remove(source)
        game: _G = _games[source]
        return game


def blame(error: BaseException) -> str | None:
    """The error with the user's own line, if it passed through a file of rules."""
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    own = [place for place in places if place[0] in _paths]
    words = str(error)
    if isinstance(error, SyntaxError) and error.filename in _paths:
        own, words = [(error.filename, error.lineno or 1)], error.msg
    if not own:
        return None
    if not isinstance(error, _core.InputError):
        words = f"{type(error).__name__}: {words}".removesuffix(": ")
    path, line = own[-1]
    if isinstance(error, _core.InputError) and Path(path).name in words:
        return words
    code = linecache.getline(path, line).strip()[:200]
    return checks.text("an error", f"{path}, line {line}: {words}\n    {code}".rstrip())


def _run(source: Source, kind: type[_G]) -> _G:
    module = ModuleType(f"_pierule_rules_{digest(tuple(map(ascii, source))):032x}")
    module.__file__ = source.path
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    try:
        with _siblings(Path(source.path).parent):
            exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))
            return _chosen(source, module, kind)
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        if words := blame(error):
            raise _core.SpecError(words) from error
        if isinstance(error, _core.InputError):
            raise
        raise _refusal(source, f"{type(error).__name__}: {error}") from error


@contextlib.contextmanager
def _siblings(folder: Path) -> Iterator[None]:
    """They are forgotten afterwards, as another folder may have others of the same names."""
    before, known = set(sys.modules), str(folder) in map(os.path.realpath, sys.path)
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):
            sys.path.remove(str(folder))
        for name in () if known else set(sys.modules) - before:
            top = folder / name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if file == top.with_suffix(".py") or top in file.parents:
                del sys.modules[name]


def _chosen(source: Source, module: ModuleType, kind: type[_G]) -> _G:
    if "game" in vars(module):
        found = module.game
        if not (isinstance(found, kind) or _is_class(found, kind)):
            raise _refusal(source, f"`game` must be a game, not {checks.shown(found)}")
    else:
        classes = [value for value in vars(module).values() if _is_class(value, kind)]
        own = [one for one in dict.fromkeys(classes) if one.__module__ == module.__name__]
        last = [one for one in own if not any(one in other.__mro__[1:] for other in own)]
        if not last:
            raise _refusal(source, "it defines no game; write a game's class, or set `game = ...`")
        if len(last) > 1:
            names = ", ".join(one.__name__ for one in last)
            choice = f"choose one with the line `game = {last[-1].__name__}()`"
            raise _refusal(source, f"it defines several games ({names}); {choice}")
        found = last[0]
    if isinstance(found, type):
        try:
            inspect.signature(found).bind()
        except TypeError as error:
            line = f"give it a default, or add the line `game = {found.__name__}(...)`"
            raise _refusal(source, f"{found.__name__} is {error}; {line}") from None
        found = found()
    game: _G = found
    return game


def _is_class(value: object, kind: type) -> bool:
    return isinstance(value, type) and issubclass(value, kind)


def _refusal(source: Source, cause: str) -> _core.SpecError:
    return _core.SpecError(checks.text("an error", f"{source.path}: {cause}"))

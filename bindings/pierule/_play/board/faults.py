"""A mistake in the rules, in words: where it is, and the moves that led to it."""

from __future__ import annotations

import difflib
import linecache
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pierule._play.hosted import BrokenRulesError

_PACKAGE = str(Path(__file__).parents[2])
_MOST_MOVES = 1000


class Place(NamedTuple):
    file: str
    line: int

    @property
    def is_users(self) -> bool:
        return not self.file.startswith(_PACKAGE)

    def __str__(self) -> str:
        text = linecache.getline(self.file, self.line).strip()
        return f"{self.file}, line {self.line}" + (f":\n    {text}" if text else "")


_numbered: list[Place] = []


def number_of(place: Place) -> int:
    """By which compiled rules say where they were stopped. It is never 0."""
    if place not in _numbered:
        _numbered.append(place)
    return _numbered.index(place) + 1


def numbered(number: int) -> Place:
    return _numbered[number - 1]


def place_of(error: BaseException, method: object) -> Place | None:
    """The user's last line before the error; or else where the method that was asked begins."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [Place(frame.f_code.co_filename, line) for frame, line in frames]
    if code := getattr(method, "__code__", None):
        own = [place for place in places if place.file == code.co_filename]
        places = [Place(code.co_filename, code.co_firstlineno), *(own or places)]
    return next((place for place in reversed(places) if place.is_users), None)


def broken(
    title: str, cause: str, place: Place | None, moves: Sequence[str] | None
) -> BrokenRulesError:
    lines = [f"{title}: {cause}"]
    if place:
        lines.append(f"  at {place}")
    if moves:
        skipped = "... " if len(moves) > _MOST_MOVES else ""
        lines.append(f"  after the moves: {skipped}{' '.join(moves[-_MOST_MOVES:])}")
    elif moves is not None:
        lines.append("  in the first position")
    return BrokenRulesError("\n".join(lines))


def worded(error: BaseException) -> str:
    if isinstance(error, AttributeError) and error.name:
        known = [name for name in dir(error.obj) if name[0] != "_"]
        if error.name not in known and (near := difflib.get_close_matches(error.name, known, 1)):
            return f"AttributeError: {error}; did you mean {near[0]!r}?"
    return traceback.format_exception_only(error)[0].strip()

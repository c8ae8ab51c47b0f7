"""The board of uncompiled rules: it has the game's counters, and words for what is no cell."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from numbers import Integral
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._play.board.board import Board
from pierule._play.board.declarations import Counter, declared, slots_of
from pierule._play.board.words import Move, Slot


class _Plain(Board):
    __slots__ = ()

    def __getitem__(self, cell: int) -> int:
        if type(cell) is not int and not isinstance(cell, Integral):
            raise TypeError(
                f"{checks.shown(cell)} is no cell; those are numbers, as board.at(column, row) "
                'and board.named("c3") give'
            )
        return Board.__getitem__(self, cell)

    def __setitem__(self, cell: int, content: int) -> None:
        if type(content) is not int and not isinstance(content, Integral):
            shown = checks.shown(content)
            raise TypeError(f"a cell holds a colour, NEUTRAL, EMPTY or a piece, not {shown}")
        Board.__setitem__(self, cell, content)


class _ByColour:
    def __init__(self, board: Board, slot: Slot) -> None:
        self._board, self._slot = board, slot

    def __getitem__(self, colour: int) -> int:
        return self._board._read(self._slot._replace(colour=colour))

    def __setitem__(self, colour: int, value: int) -> None:
        self._board._write(self._slot._replace(colour=colour), value)

    def __iter__(self) -> Iterator[int]:
        return iter((self[0], self[1]))

    def __iadd__(self, other: object) -> None:
        raise TypeError("each colour has this counter, so say whose, as in [board.mover]")

    __isub__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __iadd__  # type: ignore[assignment]
    __hash__ = None  # type: ignore[assignment]


def board_class(rules: type) -> type[Board]:
    members: dict[str, Any] = {"__slots__": ()}
    for name, slot in slots_of(rules).items():
        if hasattr(Board, name) or hasattr(Move, name) or hasattr(list, name):
            raise _core.SpecError(f"{rules.__name__}: a counter cannot be named {name!r}")
        if declared(rules, Counter)[name].each:
            members[name] = property(functools.partial(_ByColour, slot=slot))
        else:
            members[name] = _counter(slot)
    return type("Board", (_Plain,), members)


def _counter(slot: Slot) -> property:
    return property(lambda board: board._read(slot), lambda board, value: board._write(slot, value))

"""The primitives beneath `Board`, for uncompiled rules. jit/memory.py is their compiled twin."""

from __future__ import annotations

import functools
from array import array

from pierule import _core
from pierule._play.board import grid, words
from pierule._play.board.cells import Cells


class Memory:
    """Over the bytes of a `Sheet` of games/scripted/call.hpp."""

    __slots__ = ("_cells", "_moves", "_numbers", "_table", "_tables")

    def __init__(self, sheet: bytes, table: list[int], tables: grid.Tables) -> None:
        self._numbers = array("i", sheet[: 4 * words.NUMBERS])
        self._cells = array("b", sheet[4 * words.NUMBERS :])
        self._table, self._tables = table, tables
        self._moves: list[int] = []

    def __bytes__(self) -> bytes:
        return self._numbers.tobytes() + self._cells.tobytes()

    def _content(self, cell: int) -> int:
        return self._cells[cell]

    def _fill(self, cell: int, content: int) -> None:
        self._cells[cell] = content

    def _number(self, place: int) -> int:
        return self._numbers[place]

    def _note(self, place: int, value: int) -> None:
        self._numbers[place] = value

    def _entry(self, place: int) -> int:
        return self._table[place]

    def _set(self, place: int) -> Cells:
        return self._tables.sets[place]

    def _list(self, number: int) -> bool:
        """Says whether there was room."""
        self._moves.append(number)
        return len(self._moves) <= _core.call_layout["most_moves"]

    def _matching(self, mask: int, wanted: int) -> Cells:
        """The cells whose content, masked, is the wanted one."""
        held = self._cells.tobytes()[: self._table[grid.SPAN]]
        return Cells(int(held.translate(_digits(mask, wanted))[::-1], 2))

    def _spread(self, operation: int, cells: Cells, within: Cells) -> Cells:
        if operation == words.AROUND:
            return Cells(self._beside(cells._bits))
        if operation != words.FLOOD:
            return Cells(self._stepped(cells._bits, operation))
        reached = fresh = cells._bits & within._bits
        while fresh := self._beside(fresh) & within._bits & ~reached:
            reached |= fresh
        return Cells(reached)

    def _beside(self, bits: int) -> int:
        found = 0
        for way in self._tables.sets[grid.DIRECTIONS]:
            found |= self._stepped(bits, way)
        return found

    def _stepped(self, bits: int, way: int) -> int:
        across, down = words.STEPS[way]
        offset, bits = across + down * self._table[grid.WIDTH], bits & self._tables.movable[way]
        return bits << offset if offset > 0 else bits >> -offset


@functools.cache
def _digits(mask: int, wanted: int) -> bytes:
    return bytes(b"01"[byte & mask == wanted & 255] for byte in range(256))

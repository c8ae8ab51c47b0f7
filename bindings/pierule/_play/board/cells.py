"""Sets of cells, as uncompiled rules have them. jit/cells.py is their compiled twin."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from dataclasses import dataclass

from pierule._play.board.words import MOST_CELLS


@dataclass(frozen=True, slots=True, init=False)
class Cells:
    """A set of cells, which never changes. It has `&`, `|`, `-`, `^`, `<=`, `in` and `len`, is
    true unless empty, and yields its cells in rising order. `Cells()` has none."""

    _bits: int

    def __init__(self, _bits: int = 0) -> None:
        if type(_bits) is not int:
            raise TypeError(
                "Cells() is the empty set; join others, as board.only(cell) | board.rim"
            )
        object.__setattr__(self, "_bits", _bits)

    def __and__(self, other: Cells) -> Cells:
        return Cells(self._bits & other._bits) if isinstance(other, Cells) else NotImplemented

    def __or__(self, other: Cells) -> Cells:
        return Cells(self._bits | other._bits) if isinstance(other, Cells) else NotImplemented

    def __xor__(self, other: Cells) -> Cells:
        return Cells(self._bits ^ other._bits) if isinstance(other, Cells) else NotImplemented

    def __sub__(self, other: Cells) -> Cells:
        return Cells(self._bits & ~other._bits) if isinstance(other, Cells) else NotImplemented

    def __le__(self, other: Cells) -> bool:
        return not self._bits & ~other._bits if isinstance(other, Cells) else NotImplemented

    def __contains__(self, cell: int) -> bool:
        return cell >= 0 and bool(self._bits >> operator.index(cell) & 1)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        bits = self._bits
        while bits:
            yield (bits & -bits).bit_length() - 1
            bits &= bits - 1

    def __bytes__(self) -> bytes:
        return self._bits.to_bytes(MOST_CELLS // 8, "little")

    def __repr__(self) -> str:
        return f"Cells({list(self)})"

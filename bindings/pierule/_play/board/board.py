"""The board as rules see it. Every method here is written once, and runs plain or compiled.

They rest on the few primitives of `Memory`, and keep to what Numba can compile.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pierule._play.board import grid, words
from pierule._play.board.cells import Cells
from pierule._play.board.memory import Memory
from pierule._play.board.words import EMPTY, NEUTRAL, NOWHERE, OFF, Move, Slot


class Board(Memory):
    """A position. `board[cell]` is a colour, `NEUTRAL` or `EMPTY`, and `OFF` for `NOWHERE`."""

    __slots__ = ()

    def __getitem__(self, cell: int) -> int:
        if 0 <= cell < self._entry(grid.SPAN):
            return self._content(cell)
        if cell != NOWHERE:
            raise IndexError(f"cell {cell} is out of range; `step` gives NOWHERE beyond the edge")
        return OFF

    def __setitem__(self, cell: int, content: int) -> None:
        if content != EMPTY and not (0 <= content < self._entry(grid.PIECES) and content & 3 < 3):
            raise ValueError(f"a cell holds a colour, NEUTRAL, EMPTY or a piece, not {content}")
        self._fill(self._checked(cell), content)
        self._note(words.WRITTEN, 1)

    if TYPE_CHECKING:  # A game's counters are attributes of its boards.

        def __getattr__(self, counter: str) -> Any: ...
        def __setattr__(self, counter: str, value: int) -> None: ...

    # The turn

    @property
    def mover(self) -> int:
        """The colour whose turn it is: 0 or 1. In `result`, the one that just moved."""
        return self._number(words.MOVER)

    @property
    def enemy(self) -> int:
        return 1 - self._number(words.MOVER)

    @property
    def made(self) -> int:
        """How many moves of this turn came before the present one."""
        return self._number(words.MADE)

    @property
    def passes(self) -> int:
        """How many turns in a row were passed, up to two."""
        return self._number(words.PASSES)

    @property
    def throw(self) -> int:
        """What the dice show."""
        if self._number(words.FACE) == NOWHERE:
            raise ValueError("the dice have not been thrown in this turn")
        return self._number(words.FACE)

    def go_on(self) -> None:
        """In `play`: the mover moves again, if there is a move."""
        self._note(words.GOES_ON, 1)

    def roll(self) -> None:
        """In `play`: the dice are thrown, and then the mover moves again."""
        if self._number(words.ROLLS) < 0:
            raise ValueError("the game has no dice; declare them, as `dice = Dice(range(1, 7))`")
        self._note(words.GOES_ON, 1)
        self._note(words.ROLLS, 1)

    # Pieces

    def owner(self, cell: int) -> int:
        """As `board[cell]`, whatever the kind of piece."""
        content = self[cell]
        return content if content < 0 else content & 3

    def kind(self, cell: int) -> int:
        """The `Piece` on a cell, whoever owns it; or `EMPTY` or `OFF`."""
        content = self[cell]
        return content if content < 0 else content >> 2

    def put(self, cell: int, owner: int, kind: int = 0) -> None:
        self[cell] = self._owned(owner) + 4 * kind

    def shift(self, source: int, target: int) -> None:
        """Moves what is on `source` to `target`, in place of what was there."""
        content = self[source]
        self[source] = EMPTY
        self[target] = content

    def fill(self, cells: Cells, content: int) -> None:
        for cell in cells:
            self[cell] = content

    @property
    def empty(self) -> Cells:
        return self._matching(-1, EMPTY)

    def stones(self, owner: int) -> Cells:
        """The cells with a piece of a colour, or of `NEUTRAL`."""
        return self._matching(3, self._owned(owner))

    def pieces(self, owner: int, kind: int) -> Cells:
        return self._matching(-1, self._owned(owner) + 4 * kind)

    # The grid

    @property
    def width(self) -> int:
        return self._entry(grid.WIDTH)

    @property
    def height(self) -> int:
        return self._entry(grid.HEIGHT)

    @property
    def cells(self) -> Cells:
        return self._set(grid.ALL)

    @property
    def rim(self) -> Cells:
        return self._set(grid.RIM)

    @property
    def corners(self) -> Cells:
        return self._set(grid.CORNERS)

    @property
    def directions(self) -> Cells:
        """Those in which cells touch, to loop over."""
        return self._set(grid.DIRECTIONS)

    def edge(self, direction: int) -> Cells:
        """The side that lies in a direction, with its corners. Empty if the grid has none there."""
        return self._set(grid.EDGES + self._way(direction))

    def at(self, column: int, row: int) -> int:
        """The cell in a column and a row, both from 0; or `NOWHERE`."""
        if not (0 <= column < self.width and 0 <= row < self.height):
            return NOWHERE
        cell = row * self.width + column
        return NOWHERE if self._content(cell) == OFF else cell

    def named(self, name: str) -> int:
        """The cell of a name such as "c3"; or `NOWHERE`."""
        return self.at(*grid.place_of(name))

    def column(self, cell: int) -> int:
        return self._entry(grid.ROWS + grid.ROW_LENGTH * self._checked(cell) + grid.COLUMN)

    def row(self, cell: int) -> int:
        return self._entry(grid.ROWS + grid.ROW_LENGTH * self._checked(cell) + grid.ROW)

    def step(self, cell: int, direction: int) -> int:
        """The next cell, or `NOWHERE`; from which every step leads `NOWHERE` again."""
        if cell == NOWHERE:
            return NOWHERE
        return self._entry(grid.ROWS + grid.ROW_LENGTH * self._checked(cell) + self._way(direction))

    def ray(self, cell: int, direction: int) -> range:
        """The cells beyond this one, nearest first, up to the edge or a hole."""
        first = self.step(self._checked(cell), direction)
        reach = self._entry(grid.ROWS + grid.ROW_LENGTH * cell + grid.REACH + direction)
        return range(first, first + reach * (first - cell), first - cell)

    def between(self, one: int, other: int) -> range:
        """The cells strictly between two that lie on one line, from `one` onwards."""
        across, down = self.column(other) - self.column(one), self.row(other) - self.row(one)
        steps = max(abs(across), abs(down))
        if steps == 0 or (across != 0 and down != 0 and abs(across) != abs(down)):
            raise ValueError(f"cells {one} and {other} are not two cells of one line")
        stride = (other - one) // steps
        return range(one + stride, other, stride)

    def only(self, cell: int) -> Cells:
        """The set of this one cell."""
        return self._own_set(cell, 0)

    def neighbours(self, cell: int) -> Cells:
        return self._own_set(cell, 1)

    def diagonals(self, cell: int) -> Cells:
        """The squares that meet this one at a corner only."""
        return self._own_set(cell, 2)

    def around(self, cells: Cells) -> Cells:
        """The cells that touch any of these."""
        return self._spread(words.AROUND, cells, cells)

    def shifted(self, cells: Cells, direction: int) -> Cells:
        """Each of these cells one step on, unless that leaves the board."""
        return self._spread(self._way(direction), cells, cells)

    def flood(self, cells: Cells, within: Cells) -> Cells:
        """The cells of `within` that can be reached from `cells` without leaving it."""
        return self._spread(words.FLOOD, cells, within)

    # Shapes

    def group(self, cell: int) -> Cells:
        """The pieces of one owner that are connected to this cell; or the empty region there."""
        if cell == NOWHERE:
            return Cells()
        owner = self.owner(self._checked(cell))
        return self.flood(self.only(cell), self.empty if owner == EMPTY else self.stones(owner))

    def groups(self, owner: int) -> list[Cells]:
        left = self.stones(owner)
        found = []
        for cell in left:
            if cell in left:
                found.append(self.flood(self.only(cell), left))
                left = left - found[-1]
        return found

    def liberties(self, cell: int) -> Cells:
        """The empty cells that touch this cell's group."""
        return self.around(self.group(cell)) & self.empty

    def connects(self, colour: int, one: int, other: int) -> bool:
        """Whether a colour's pieces join the edges in two directions."""
        return bool(self.flood(self.edge(one), self.stones(colour)) & self.edge(other))

    def run(self, cell: int, direction: int) -> int:
        """How many cells in a row beyond this one have its owner."""
        owner, length = self.owner(cell), 0
        for other in self.ray(cell, direction):
            if self.owner(other) != owner:
                break
            length += 1
        return length

    def line(self, cell: int) -> int:
        """The length of the longest straight row of one owner through this cell, diagonals too."""
        if cell == NOWHERE:
            return 0
        longest = 0
        for way in range(4):
            longest = max(longest, 1 + self.run(cell, way) + self.run(cell, way + 4))
        return longest

    # For pierule's own use

    def _checked(self, cell: int) -> int:
        if self[cell] == OFF:
            raise IndexError(f"{'NOWHERE' if cell == NOWHERE else cell} is no cell of the board")
        return cell

    def _own_set(self, cell: int, which: int) -> Cells:
        if cell == NOWHERE:
            return Cells()
        return self._set(grid.OWN_SETS + 3 * self._checked(cell) + which)

    def _way(self, direction: int) -> int:
        if not 0 <= direction < 8:
            raise IndexError(f"{direction} is no direction; those are NORTH, EAST and so on")
        return direction

    def _owned(self, owner: int) -> int:
        if not 0 <= owner <= NEUTRAL:
            raise ValueError(f"an owner is colour 0, colour 1 or NEUTRAL, not {owner}")
        return owner

    def _read(self, slot: Slot) -> int:
        if not 0 <= slot.colour <= 1:
            raise IndexError(f"the colours are 0 and 1, not {slot.colour}")
        return self._number(slot.place + slot.colour)

    def _write(self, slot: Slot, value: int) -> None:
        self._read(slot)
        if slot.marks_cell and value != NOWHERE:
            self._checked(value)
        if not -(10**9) <= value <= 10**9:
            raise OverflowError(f"a counter holds up to a billion, not {value}")
        self._note(slot.place + slot.colour, value)
        self._note(words.WRITTEN, 1)

    def _move(self) -> Move:
        return Move(
            self._number(words.KIND), self._number(words.SOURCE), self._number(words.TARGET)
        )

    def _offer(self, move: Move) -> None:
        """Lists a move that an `Action` made, by its number."""
        if not -1 <= move.kind < grid.MOST_ACTIONS:
            raise ValueError(f"no action made {move}")
        # An entry is a first number, times four, plus the count of cells; or 3 for a pair.
        entry = self._entry(grid.FIRST_MOVES + 1 + move.kind)
        number, form = entry >> 2, entry & 3
        if form > 1:
            source, target = self._checked(move.source), self._checked(move.target)
            if form == 3 and source > target:
                source, target = target, source
            number += source * self._entry(grid.SPAN) + target
        elif form == 1:
            number += self._checked(move.target)
        if not self._list(number):
            raise OverflowError("a position has over 4,096 moves; split a move into several")

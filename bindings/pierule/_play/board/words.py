"""The constants that rules speak of, and the numbers shared with games/scripted/call.hpp."""

from enum import IntEnum
from typing import NamedTuple

# What a cell holds. A piece is its owner plus four times its kind.
EMPTY = -1
OFF = -5
NEUTRAL = 2

NOWHERE = -1000
DRAW = 100

EAST, SOUTH, SOUTHWEST, SOUTHEAST, WEST, NORTH, NORTHEAST, NORTHWEST = range(8)
STEPS = ((1, 0), (0, 1), (-1, 1), (1, 1), (-1, 0), (0, -1), (1, -1), (-1, -1))
ORTHOGONAL = (EAST, SOUTH, WEST, NORTH)
DIAGONAL = (SOUTHWEST, SOUTHEAST, NORTHEAST, NORTHWEST)
HEXAGONAL = (EAST, SOUTH, SOUTHWEST, WEST, NORTH, NORTHEAST)
KING = (*ORTHOGONAL, *DIAGONAL)


class Move(NamedTuple):
    """`kind` is the `Action` that made it. A move with one cell has it as its `target`."""

    kind: int
    source: int
    target: int


PASS = Move(-1, NOWHERE, NOWHERE)

MOST_CELLS = 512

# Places among a position's numbers.
MOVER, MADE, PASSES, FACE, KIND, SOURCE, TARGET, GOES_ON, ROLLS, WRITTEN, COUNTERS = range(11)
NUMBERS = 32

# What the rules answer, other than a colour or `DRAW`.
FAILED, UNDECIDED, MUST_PASS = -(2**31), 101, 102

# What `_spread` does, other than shift in a direction.
AROUND, FLOOD = 8, 9


class Entry(IntEnum):
    """The methods that C++ calls."""

    MOVES = 0
    PLAY = 1
    RESULT = 2
    STUCK = 3
    EVALUATE = 4
    ALLOWS = 5


WITHOUT_MOVE = (Entry.MOVES, Entry.STUCK, Entry.EVALUATE)


class Slot(NamedTuple):
    """Where a counter is kept. `colour` is 0 for one that is not by colour."""

    place: int
    colour: int
    marks_cell: bool

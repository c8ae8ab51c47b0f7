"""The shapes of boards, and the tables in which rules look up their geometry."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from pierule import _core
from pierule._base import checks
from pierule._play.board import words
from pierule._play.board.cells import Cells
from pierule._play.board.words import MOST_CELLS, NOWHERE, STEPS

# Places in the table of numbers. Each cell has a row: its steps, how far its rays reach, its
# column and its row.
WIDTH, HEIGHT, SPAN, PIECES, FIRST_MOVES = range(5)
MOST_ACTIONS = 16
ROWS = FIRST_MOVES + MOST_ACTIONS + 1
REACH, COLUMN, ROW, ROW_LENGTH = 8, 16, 17, 18

# Places in the table of sets. Each cell has three: itself, its neighbours and its diagonals.
ALL, RIM, CORNERS, DIRECTIONS, EDGES = range(5)
OWN_SETS = EDGES + 8

_MOST_COLUMNS = 26


class Grid(NamedTuple):
    """A board's shape. Cells are numbered row by row from `a1`, which is drawn at the top left."""

    hexagons: bool
    width: int
    height: int
    missing: tuple[int, ...] = ()
    diagonal: bool = False

    def without(self, names: str) -> Grid:
        """The same grid with holes, as in `squares(7).without("a1 g7")`."""
        holes = {self.cell(*place_of(name)): name for name in names.replace(",", " ").split()}
        if NOWHERE in holes:
            raise _core.SpecError(f"{holes[NOWHERE]!r} is not a cell of this grid")
        return self._replace(missing=tuple(sorted({*self.missing, *holes})))

    def cell(self, column: int, row: int) -> int:
        cell = row * self.width + column
        inside = 0 <= column < self.width and 0 <= row < self.height
        return cell if inside and cell not in self.missing else NOWHERE


def squares(width: int, height: int | None = None, *, diagonal: bool = False) -> Grid:
    """A rectangle of squares. They touch along their sides, and with `diagonal` at corners too."""
    return _grid(False, width, height)._replace(diagonal=bool(diagonal))


def rhombus(width: int, height: int | None = None) -> Grid:
    """A parallelogram of hexagons, as in Hex."""
    return _grid(True, width, height)


def triangle(side: int) -> Grid:
    """A triangle of hexagons, as in Y."""
    return _band(side, 0, side - 1)


def hexagon(side: int) -> Grid:
    """A hexagon of hexagons, as in Havannah."""
    return _band(2 * side - 1, side - 1, 3 * side - 3)


def _grid(hexagons: bool, width: int, height: int | None) -> Grid:
    width = checks.whole("a grid's width", width, 1, _MOST_COLUMNS)
    height = width if height is None else checks.whole("a grid's height", height, 1, MOST_CELLS)
    if width * height > MOST_CELLS:
        raise _core.SpecError(f"a grid has at most {MOST_CELLS} places, not {width} by {height}")
    return Grid(hexagons, width, height)


def _band(side: int, least: int, most: int) -> Grid:
    whole = rhombus(side)
    outside = (cell for cell in range(side * side) if not least <= sum(divmod(cell, side)) <= most)
    return whole._replace(missing=tuple(outside))


def place_of(name: str) -> tuple[int, int]:
    """The column and the row of a cell's name, from 0."""
    if not (parts := re.fullmatch(r"([a-z])(\d+)", name.lower())):
        raise ValueError(f"{name!r} is not the name of a cell, as 'c3' is")
    return ord(parts[1]) - ord("a"), int(parts[2]) - 1


class Tables(NamedTuple):
    rows: list[int]
    sets: list[Cells]
    movable: list[int]
    """For each direction, the bits of the cells that have a next one."""


@functools.lru_cache(maxsize=32)
def tables_of(grid: Grid) -> Tables:
    ways = words.HEXAGONAL if grid.hexagons else words.KING
    touching = ways if grid.hexagons or grid.diagonal else words.ORTHOGONAL
    places = {
        cell: (column, row)
        for row in range(grid.height)
        for column in range(grid.width)
        if (cell := grid.cell(column, row)) != NOWHERE
    }
    if not places:
        raise _core.SpecError("the grid has no cell")
    cells = {place: cell for cell, place in places.items()}
    steps = {
        cell: [
            cells.get((column + across, row + down), NOWHERE) if way in ways else NOWHERE
            for way, (across, down) in enumerate(STEPS)
        ]
        for cell, (column, row) in places.items()
    }

    def reach(cell: int, way: int) -> int:
        return 0 if steps[cell][way] == NOWHERE else 1 + reach(steps[cell][way], way)

    rows: list[int] = []
    own_sets: list[Cells] = []
    for cell in range(grid.width * grid.height):
        near = steps.get(cell, [NOWHERE] * 8)
        rows += near + [reach(cell, way) if cell in steps else 0 for way in range(8)]
        rows += divmod(cell, grid.width)[::-1]
        diagonals = () if grid.hexagons else words.DIAGONAL
        own_sets += [_set([cell]), *(_set(near[w] for w in one) for one in (touching, diagonals))]

    edges = [_edge(grid, places, way) for way in range(8)]
    rim = _set(cell for cell in places if any(cell in edge for edge in edges))
    corners = _set(cell for cell in rim if sum(cell in edge for edge in edges) > 1)
    movable = [_set(cell for cell in places if steps[cell][w] != NOWHERE)._bits for w in range(8)]
    return Tables(rows, [_set(places), rim, corners, _set(touching), *edges, *own_sets], movable)


def _edge(grid: Grid, places: dict[int, tuple[int, int]], way: int) -> Cells:
    """The cells that lie furthest in a direction, if the grid has a side there."""
    slanted = (words.NORTHWEST, words.SOUTHEAST) if grid.hexagons else ()
    if way not in (*words.ORTHOGONAL, *slanted):
        return Cells(0)
    across, down = STEPS[way]
    depths = {cell: across * column + down * row for cell, (column, row) in places.items()}
    deepest = max(depths.values())
    edge = _set(cell for cell, depth in depths.items() if depth == deepest)
    return edge if len(edge) > 1 or not grid.hexagons else Cells(0)


def _set(cells: Iterable[int]) -> Cells:
    return Cells(sum(1 << cell for cell in cells if cell != NOWHERE))

"""What `showboard` and `final_score` say of a state."""

from pierule._gtp.dialect import Dialect
from pierule._scene import scene_of
from pierule._state import State

_STONES = {0: "X", 1: "O", None: "#"}


def diagram(state: State, dialect: Dialect) -> str:
    """The cells in rows: each shows its piece, or else its name."""
    scene = scene_of(state._position)
    marks = {cell.at: dialect.spelled(cell.name) for cell in scene.cells}
    marks |= {piece.at: _STONES[piece.colour] + piece.label for piece in scene.pieces}
    width = max(map(len, marks.values()), default=0) // 2 * 2 + 2
    skew = 0.5 if scene.hexagons else 0
    places = sorted((row, column + skew * row, mark) for (column, row), mark in marks.items())
    left = min((column for _, column, _ in places), default=0)
    rows: dict[float, str] = {}
    for row, column, mark in places:
        rows[row] = rows.get(row, "").ljust(round((column - left) * width)) + mark.center(width)
    return "\n".join(line.rstrip() for line in [*rows.values(), *scene.notes])


def area_lead(state: State) -> int:
    """Black's area less White's on a board of squares, with every stone alive and no komi."""
    scene = scene_of(state._position)
    stones = {piece.at: piece.colour for piece in scene.pieces}
    empty = {cell.at for cell in scene.cells} - stones.keys()

    def reach(colour: int) -> int:
        reached = [point for point, owner in stones.items() if owner == colour]
        free = set(empty)
        for x, y in reached:
            beside = free & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            free -= beside
            reached.extend(beside)
        return len(reached)

    return reach(0) - reach(1)

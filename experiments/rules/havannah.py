"""Havannah was invented by Christian Freeling in 1979. This plays as the built-in game does."""

from collections.abc import Iterator

from pierule.board import *

SIDES = (NORTH, EAST, SOUTHEAST, SOUTH, WEST, NORTHWEST)


class Havannah(BoardGame):
    """The players take turns to drop a stone. A group wins if it joins two corners, or three sides
    without their corners, or if it forms a ring round any cell. A full board is a draw."""

    size = Option(8, 2, 11, help="the length of a side")
    drop = Action("{}")

    def grid(self) -> Grid:
        return hexagon(self.size)

    def moves(self, board: Board) -> Iterator[Move]:
        for cell in board.empty:
            yield self.drop(cell)

    def play(self, board: Board, move: Move) -> None:
        board[move.target] = board.mover

    def result(self, board: Board, move: Move) -> int | None:
        group = board.group(move.target)
        sides = sum(bool(group & board.edge(side) - board.corners) for side in SIDES)
        if sides >= 3 or len(group & board.corners) >= 2 or has_ring(board, group):
            return board.mover
        return None

    def stuck(self, board: Board) -> int:
        return DRAW


def has_ring(board: Board, group: Cells) -> bool:
    """Whether the group shuts a cell off from the rim, or surrounds one of its own stones."""
    if len(group) < 6:
        return False
    rest = board.cells - group
    return board.flood(board.rim, rest) != rest or bool(group - board.around(rest) - board.rim)

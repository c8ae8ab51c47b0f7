"""Cram was first described by Geoffrey Mott-Smith, as Plugg, and named by Martin Gardner."""

from collections.abc import Iterator

from pierule.board import *


class Cram(BoardGame):
    """The players take turns to lay a domino on two empty squares, across or down. Whoever cannot
    lay one loses."""

    width = Option(6, 1, 16, help="the number of columns")
    height = Option(6, 1, 16, help="the number of rows")
    domino = Action("{}+{}")

    def grid(self) -> Grid:
        return squares(self.width, self.height)

    def moves(self, board: Board) -> Iterator[Move]:
        for cell in board.empty:
            for direction in (EAST, SOUTH):
                other = board.step(cell, direction)
                if board[other] == EMPTY:
                    yield self.domino(cell, other)

    def play(self, board: Board, move: Move) -> None:
        board[move.source] = board[move.target] = NEUTRAL

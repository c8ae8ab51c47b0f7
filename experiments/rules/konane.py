"""Kōnane is a traditional game of Hawaii."""

from collections.abc import Iterator

from pierule.board import *


class Konane(BoardGame):
    """The board starts full, chequered. Colour 0 lifts one of its stones from a corner or the
    centre, and colour 1 one beside it. Then each move jumps over an enemy stone to the empty square
    behind, and removes it. The stone may jump on in the same direction. Whoever cannot jump loses.
    """

    size = Option(8, 4, 18, step=2, help="the length of a side")
    lift = Action("x{}")
    jump = Action("{}-{}")

    def grid(self) -> Grid:
        return squares(self.size)

    def setup(self, board: Board) -> None:
        for cell in board.cells:
            board[cell] = (board.column(cell) + board.row(cell)) % 2

    def moves(self, board: Board) -> Iterator[Move]:
        if not board.empty:
            for i in (0, self.size // 2 - 1, self.size // 2, self.size - 1):
                yield self.lift(board.at(i, i))
        elif len(board.empty) == 1:
            for cell in board.around(board.empty):
                yield self.lift(cell)
        else:
            for cell in board.stones(board.mover):
                for direction in ORTHOGONAL:
                    over = board.step(cell, direction)
                    while board[over] == board.enemy:
                        landing = board.step(over, direction)
                        if board[landing] != EMPTY:
                            break
                        yield self.jump(cell, landing)
                        over = board.step(landing, direction)

    def play(self, board: Board, move: Move) -> None:
        if move.kind == self.jump:
            for cell in board.between(move.source, move.target):
                board[cell] = EMPTY
            board.shift(move.source, move.target)
        else:
            board[move.target] = EMPTY

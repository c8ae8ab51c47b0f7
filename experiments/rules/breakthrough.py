"""Breakthrough was invented by Dan Troyka in 2000. This plays as the built-in game does."""

from collections.abc import Iterator

from pierule.board import *

AHEAD = (SOUTH, NORTH)
ASLANT = ((SOUTHWEST, SOUTHEAST), (NORTHWEST, NORTHEAST))


class Breakthrough(BoardGame):
    """Each colour starts on two rows. A piece steps one row forward to an empty square, or
    diagonally onto an enemy, which it captures. Reaching the far row wins."""

    size = Option(8, 4, 22, help="the length of a side")
    advance = Action("{}-{}")

    def grid(self) -> Grid:
        return squares(self.size)

    def setup(self, board: Board) -> None:
        for colour in (0, 1):
            back = board.edge(AHEAD[1 - colour])
            board.fill(back | board.shifted(back, AHEAD[colour]), colour)

    def moves(self, board: Board) -> Iterator[Move]:
        for cell in board.stones(board.mover):
            ahead = board.step(cell, AHEAD[board.mover])
            if board[ahead] == EMPTY:
                yield self.advance(cell, ahead)
            for direction in ASLANT[board.mover]:
                target = board.step(cell, direction)
                if board[target] in (EMPTY, board.enemy):
                    yield self.advance(cell, target)

    def play(self, board: Board, move: Move) -> None:
        board.shift(move.source, move.target)

    def result(self, board: Board, move: Move) -> int | None:
        return board.mover if move.target in board.edge(AHEAD[board.mover]) else None

"""Slither was invented by Corey Clark in 2010."""

from collections.abc import Iterator

from pierule.board import *

SIDES = ((NORTH, SOUTH), (WEST, EAST))


class Slither(BoardGame):
    """A turn may slide one of your stones a king's step, and then drops a new one. Afterwards,
    stones of yours that meet at a corner must both touch a third. Whoever has no such turn passes.
    Colour 0 wins by joining top and bottom, and colour 1 left and right."""

    size = Option(9, 3, 19, help="the length of a side")
    drop, slide = Action("{}"), Action("{}-{}")

    def grid(self) -> Grid:
        return squares(self.size)

    def home(self, board: Board, colour: int) -> Cells:
        return board.edge(SIDES[colour][0]) | board.edge(SIDES[colour][1])

    def moves(self, board: Board) -> Iterator[Move]:
        own, empty = board.stones(board.mover), board.empty
        yield from (self.drop(cell) for cell in empty if not gaps(board, own | board.only(cell)))
        for cell in own if board.made == 0 else Cells():
            for target in (board.step(cell, direction) for direction in KING):
                if board[target] == EMPTY:
                    both = board.only(cell) | board.only(target)
                    after, free = own ^ both, empty ^ both
                    drops = (gaps(board, after) or free) & free
                    if any(not gaps(board, after | board.only(drop)) for drop in drops):
                        yield self.slide(cell, target)

    def play(self, board: Board, move: Move) -> None:
        board[move.target] = board.mover
        if move.kind == self.slide:
            board[move.source] = EMPTY
            board.go_on()

    def result(self, board: Board, move: Move) -> int | None:
        joined = board.connects(board.mover, SIDES[board.mover][0], SIDES[board.mover][1])
        return board.mover if joined and move.kind == self.drop else None

    def stuck(self, board: Board) -> Move:
        return PASS


def gaps(board: Board, own: Cells) -> Cells:
    """The cells on which a stone would join two that meet only at a corner."""
    found = Cells()
    for upright, level in ((NORTH, EAST), (NORTH, WEST), (SOUTH, EAST), (SOUTH, WEST)):
        beside = board.shifted(own, upright)
        found |= beside & board.shifted(own, level) - board.shifted(beside, level) - own
    return found

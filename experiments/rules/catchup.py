"""Catchup was invented by Nick Bentley in 2010."""

from collections.abc import Iterator

from pierule.board import *


class Catchup(BoardGame):
    """Your score is the size of your largest group, and at least 1. The first turn drops one stone,
    and each later turn one or two. After a turn that raised your score to your opponent's or
    beyond, your opponent may drop three. On the full board the largest group wins; if those are
    equal, the next largest, and so on."""

    size = Option(5, 2, 11, help="the length of a side")
    drop = Action("{}")
    score = Counter(1, each=True)
    allowance = Counter(2, each=True)

    def grid(self) -> Grid:
        return hexagon(self.size)

    def setup(self, board: Board) -> None:
        board.allowance[0] = 1

    def moves(self, board: Board) -> Iterator[Move]:
        for cell in board.empty:
            yield self.drop(cell)
        if board.made > 0:
            yield PASS

    def play(self, board: Board, move: Move) -> None:
        board[move.target] = board.mover
        if board.made == 0:
            board.allowance[board.enemy] = 2
        size = len(board.group(move.target))
        if size > board.score[board.mover]:
            board.score[board.mover] = size
            if size >= board.score[board.enemy]:
                board.allowance[board.enemy] = 3
        if board.made + 1 < board.allowance[board.mover]:
            board.go_on()

    def result(self, board: Board, move: Move) -> int | None:
        if board.empty:
            return None
        # Equal groups cancel out. The number of cells is odd, so some group is left.
        for size in range(max(board.score[0], board.score[1]), 0, -1):
            lead = self.count(board, 0, size) - self.count(board, 1, size)
            if lead != 0:
                return 0 if lead > 0 else 1
        return None

    def count(self, board: Board, colour: int, size: int) -> int:
        return sum(len(group) == size for group in board.groups(colour))

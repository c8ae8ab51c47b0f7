"""What bindings/scripted.cpp reads and calls: one game's rules, plain or compiled."""

from __future__ import annotations

import inspect
from array import array
from collections.abc import Iterable
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._play.board import answers, compiling, faults, plain, words
from pierule._play.board import grid as _grid
from pierule._play.board.board import Board
from pierule._play.board.declarations import Action, Counter, Option, Piece, declared
from pierule._play.board.words import Entry, Move


class Host:
    """`rules` is a twin of the game without its native side, which would own this in a circle."""

    def __init__(self, rules: Any, grid: _grid.Grid, entries: Iterable[Entry], jit: bool) -> None:
        self._rules, self._title = rules, type(rules).__name__
        self._methods = {
            entry: method for entry in entries if (method := getattr(rules, entry.name.lower()))
        }
        self.entries = list(self._methods)
        self.grid, self._tables = grid, _grid.tables_of(grid)
        self.sets = [bytes(cells) for cells in self._tables.sets]
        self.first_moves, forms = _numbering(type(rules), grid.width * grid.height)
        kinds = max(len(declared(type(rules), Piece)), 1)
        self.table = [grid.width, grid.height, grid.width * grid.height, 4 * kinds, *forms]
        self.table += self._tables.rows

        values = (rules._values[name] for name in declared(type(rules), Option))
        self.options = [0 if isinstance(value, str) else value for value in values]
        counters = declared(type(rules), Counter)
        self.counters = [(name, one.each, one.marks_cell) for name, one in counters.items()]
        self.rules_in_words = " ".join((inspect.getdoc(type(rules)) or "").split())
        self._board_class = plain.board_class(type(rules))
        self.start = bytes(self.board(self._blank(counters.values())))

        self.address = compiling.address(rules, self._methods) if jit else 0

    def board(self, sheet: bytes) -> Board:
        return self._board_class(sheet, self.table, self._tables)

    def smaller(self) -> _core.Game | None:
        native: _core.Game | None = self._rules._smaller(len(self._tables.sets[_grid.ALL]))
        return native

    def run(self, entry: int, sheet: bytes) -> tuple[int, bytes, list[int]]:
        board = self.board(sheet)
        try:
            answer = self._ask(Entry(entry), board)
        except Exception:  # `complain` will meet it again, and then knows the moves.
            answer = words.FAILED
        return answer, bytes(board), board._moves

    def complain(self, entry: int | None, sheet: bytes, stopped_at: int, moves: list[str]) -> None:
        """Compiled rules only say that they failed. Run plainly, they say where and why."""
        if entry is None:
            cause = "a game goes on for a million moves; give it an end, or set `max_moves`"
            raise faults.broken(self._title, cause, None, None)
        led_there = None if entry == Entry.EVALUATE else moves
        if stopped_at:
            cause = "a loop or a recursion does not end"
            raise faults.broken(self._title, cause, faults.numbered(stopped_at), led_there)
        try:
            self._ask(Entry(entry), self.board(sheet))
        except Exception as error:
            place = faults.place_of(error, self._methods[Entry(entry)])
            raise faults.broken(self._title, faults.worded(error), place, led_there) from error
        cause = "it failed, but not when it was run again in plain Python"
        place = faults.place_of(Exception(), self._methods[Entry(entry)])
        raise faults.broken(self._title, cause, place, led_there)

    def _ask(self, entry: Entry, board: Board) -> int:
        method = self._methods[entry]
        if entry == Entry.MOVES:
            _list(method(board), board)
            return 0
        given = method(board) if entry in words.WITHOUT_MOVE else method(board, board._move())
        return 0 if entry == Entry.PLAY else answers.OF_ENTRY[entry](given)

    def _blank(self, counters: Iterable[Counter]) -> bytes:
        numbers = [0] * words.COUNTERS
        numbers[words.FACE], numbers[words.ROLLS] = words.NOWHERE, -1
        for counter in counters:
            numbers += [counter.start] * (1 + counter.each)
        numbers += [0] * (words.NUMBERS - len(numbers))
        cells = self._tables.sets[_grid.ALL]
        contents = (words.EMPTY if cell in cells else words.OFF for cell in range(words.MOST_CELLS))
        return array("i", numbers).tobytes() + array("b", contents).tobytes()


def _list(moves: Any, board: Board) -> None:
    if isinstance(moves, Move):
        raise TypeError("yield the move, or return a list of moves")
    for move in moves or ():
        try:
            if callable(move):
                raise TypeError("an Action is no move until it is called, as in self.drop(cell)")
            if not isinstance(move, Move):
                raise TypeError(f"{checks.shown(move)} is no move; an Action makes those")
            board._offer(move)
        except (TypeError, IndexError, OverflowError) as error:
            if inspect.isgenerator(moves):
                moves.throw(error)  # So that the traceback has the line of the `yield`.
            raise


def _numbering(rules: type, span: int) -> tuple[list[int], list[int]]:
    """Each action's first move; and the entries that `Board._offer` reads, `pass` first."""
    firsts, entries, number = [], [], 0
    for action in declared(rules, Action).values():
        firsts.append(number)
        entries.append(4 * number + action.cells + action.unordered)
        number += span**action.cells
    passing = [4 * number]
    return firsts, passing + entries + passing * (_grid.MOST_ACTIONS - len(entries))

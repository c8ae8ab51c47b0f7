"""The engine's board, on which any colour may play at any time, and the way back for `undo`.

pierule's colours take turns, and its games end. So where a controller leaves the order of play,
the stones become the `setup` of a game that begins there.
"""

import contextlib
import re
from collections.abc import Callable, Mapping
from string import ascii_lowercase
from types import MappingProxyType
from typing import NamedTuple

from pierule._core import IllegalMoveError, InputError, SpecError
from pierule._play.bots.gtp.stones import can_be_set_up, set_up
from pierule._play.dialects import dialect_of, sides
from pierule._play.dialects.hex import Hex
from pierule._play.game import Game, load
from pierule._play.state import State

Stones = Mapping[str, int]


class _Frame(NamedTuple):
    changes: Mapping[str, object]  # To the options of the table's game.
    moves: tuple[str, ...] = ()
    late: Stones = MappingProxyType({})  # Stones that were placed after the game was won.


class Table:
    """A method that raises changes nothing."""

    def __init__(self, game: Game, stones: Stones | None = None) -> None:
        self.game = game
        self.dialect = dialect_of(game)
        self._frames = [_Frame({} if stones is None else set_up(stones))]
        self.state = self._replayed(self._frames[0])

    @property
    def stones(self) -> dict[str, int]:
        return {**self.state.board, **self._frames[-1].late}

    def vary(self, **options: object) -> None:
        """Changes the rules, and keeps the moves."""
        game, frame = load(self.game, **options), self._frames[-1]
        self.state = State(load(game, **frame.changes), frame.moves)
        self.game = game

    def undo(self) -> None:
        if len(self._frames) == 1:
            raise InputError("cannot undo")
        self.state = self._replayed(self._frames[-2])
        self._frames.pop()

    def stay(self) -> None:
        """A move that changes nothing, but can be undone."""
        self._frames.append(self._frames[-1])

    def play(self, colour: int, move: str) -> None:
        frame, state = self._frames[-1], self.state
        if state.over and self.dialect.passes and move == "pass":
            self.stay()
        elif state.over and not self.dialect.passes and can_be_set_up(self.game):
            if move in self.stones or move not in {cell.name for cell in state._scene().cells}:
                raise IllegalMoveError("the cell is not empty")
            self._frames.append(frame._replace(late={**frame.late, move: colour}))
        elif move == "swap" and isinstance(self.dialect, Hex):
            # HexGui offers the swap without a word to the engine.
            self._add({**frame.changes, "swap": True}, [*frame.moves, move])
        elif (turn := self._turn(colour)) is not None:
            changes, state = turn
            state.play(move)
            changes = {**changes, "swap": True} if move == "swap" else changes
            self._frames.append(_Frame(changes, tuple(state.history)))
            self.state = state
        else:
            self._play_first_for_white(move)

    def view(self, colour: int) -> tuple[State, Callable[[str], str]]:
        """A state in which a bot can choose for a colour, and what its moves are on this board."""
        if (turn := self._turn(colour)) is not None:
            return turn[1], str
        # Colour 0 always begins, so White's stones are shown to the bot as Black's.
        mirrors = self.game.options["connect"] == "top-bottom"
        seen = transposed if mirrors else str
        changes = set_up({seen(cell): 0 for cell in self.state.board})
        changes |= turned(self.game) if mirrors else {}
        if "komi" in self.game.options:
            changes["komi"] = -float(self.game.options["komi"] or 0)
        return load(self.game, **changes).start(), seen

    def _turn(self, colour: int) -> tuple[Mapping[str, object], State] | None:
        """The position with that colour to move. None for White, if Black has no stone."""
        changes, state = self._frames[-1].changes, self.state.copy()
        if not state.over and state.to_move in (colour, -1):
            return changes, state
        if not can_be_set_up(self.game):
            if not self.dialect.passes:
                raise IllegalMoveError("out of turn")
            state.play("pass")
            return changes, state
        stones = state.board
        if colour == 0:
            return set_up(stones), self._replayed(_Frame(set_up(stones)))
        # One of Black's stones is held back, to be the first move.
        for last in (cell for cell in stones if stones[cell] == 0):
            changes = set_up({cell: stones[cell] for cell in stones if cell != last})
            with contextlib.suppress(SpecError, IllegalMoveError):
                return changes, self._replayed(_Frame(changes, (last,)))
        if 0 in stones.values():
            raise IllegalMoveError("out of turn")
        return None

    def _play_first_for_white(self, move: str) -> None:
        stones, (trial, seen) = self.state.board, self.view(1)
        trial.play(seen(move))
        if trial.over:  # No game can begin from there.
            self._add(set_up(stones) | {"pass": True}, ["pass", move])
        else:
            self._add(set_up({seen(cell): 1 for cell in trial.board}), [])

    def _add(self, changes: Mapping[str, object], moves: list[str]) -> None:
        frame = _Frame(changes, tuple(moves))
        self.state = self._replayed(frame)
        self._frames.append(frame)

    def _replayed(self, frame: _Frame) -> State:
        return State(load(self.game, **frame.changes), frame.moves)


def turned(game: Game) -> dict[str, object]:
    """The options that exchange the board's width and height."""
    width, height = sides(game)
    return {} if width == height else {"width": height, "height": width}


def transposed(move: str) -> str:
    """The cell with its column and row exchanged."""
    if not re.fullmatch("[a-z](1?[1-9]|[12]0|2[1-6])", move):
        return move
    return f"{ascii_lowercase[int(move[1:]) - 1]}{ascii_lowercase.index(move[0]) + 1}"

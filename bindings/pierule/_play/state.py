"""A position of a game, with the moves that led to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from pierule import _core, _picture
from pierule._base import checks
from pierule._picture.scene import Cell, Line, Piece, Scene

if TYPE_CHECKING:
    from pierule._play.game import Game


class Outcome(IntEnum):
    """As in core/types.hpp."""

    OPEN = 0
    ZERO_WINS = 1
    ONE_WINS = 2
    DRAW = 3
    CAPPED = 4


RESULTS = ("*", "1-0", "0-1", "1/2-1/2", "1/2-1/2")  # By outcome.
RESIGN = "resign"
_UNMADE = checks.unmade("`Game.start` makes one")


class Step(NamedTuple):
    """A move that was played, with who made it and in which turn."""

    move: str
    colour: int
    player: int
    turn: int


class State:
    """A game in progress. `Game.start` makes one."""

    _game: Game = _UNMADE
    _positions: list[_core.Position] = _UNMADE
    _moves: list[str] = _UNMADE

    def __init__(self, game: Game, moves: Iterable[str] = ()) -> None:
        if not hasattr(type(game), "_native"):
            raise _core.InputError(f"a state needs a loaded game, not {checks.shown(game)}")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise _core.InputError(f"moves must be a list of moves, not {checks.shown(moves)}")
        self._game = game
        self._positions = [game._native.start()]
        self._moves = []
        for move in moves:
            self.play(move)

    @property
    def _position(self) -> _core.Position:
        return self._positions[-1]

    @property
    def _may_swap(self) -> bool:
        """Whether colour 1 can still swap, now or at its first move."""
        return bool(self._position.may_swap)

    def _steps(self, first: int = 0) -> list[Step]:
        """The moves so far, from number `first` on."""
        pairs = zip(self._moves[first:], self._positions[first:], strict=False)
        return [Step(move, before.to_move, before.player, before.turn) for move, before in pairs]

    def _scene(self, *, previous: bool = False) -> Scene:
        """With `previous`, the scene before the last move, if there was one."""
        position = self._positions[-2 if previous and self._moves else -1]
        hexagons, cells, pieces, lines, notes = position.scene()
        return Scene(
            hexagons,
            [Cell(*cell) for cell in cells],
            [Piece(*piece) for piece in pieces],
            [Line(*line) for line in lines],
            notes,
        )

    @property
    def game(self) -> Game:
        return self._game

    @property
    def history(self) -> list[str]:
        """The moves so far."""
        return list(self._moves)

    @property
    def to_move(self) -> int:
        """The colour to move: 0, 1, or -1 for chance."""
        return self._position.to_move

    @property
    def player(self) -> int:
        """The player who holds the colour to move, or -1 for chance."""
        return self._position.player

    @property
    def turn(self) -> int:
        """The number of the turn, counted from 1 through both colours."""
        return self._position.turn

    @property
    def swapped(self) -> bool:
        return bool(self._position.swapped)

    @property
    def over(self) -> bool:
        return self._position.outcome != Outcome.OPEN

    @property
    def capped(self) -> bool:
        """Whether the move limit stopped the game."""
        return self._position.outcome == Outcome.CAPPED

    @property
    def result(self) -> str:
        """By colour: "1-0", "0-1", "1/2-1/2", or "*" while the game goes on."""
        return RESULTS[self._position.outcome]

    @property
    def winner(self) -> int | None:
        """The player who won, if one did."""
        winner = self._position.winner
        return None if winner < 0 else winner

    @property
    def board(self) -> dict[str, int]:
        """The colour on each cell that holds a piece of either colour."""
        scene = self._scene()
        names = {cell.at: cell.name for cell in scene.cells}
        pieces = (piece for piece in scene.pieces if piece.at in names)
        return {names[piece.at]: piece.colour for piece in pieces if piece.colour is not None}

    @property
    def key(self) -> int:
        """A 128-bit number, equal for states of one game that play alike by colour, however they
        arose. It leaves out who holds the colours, the move limit, and any earlier positions that
        superko or repetition would look at. It may differ between releases."""
        low, high = self._position.key()
        return high << 64 | low

    def legal_moves(self) -> list[str]:
        return self._position.moves()

    def chances(self) -> dict[str, float]:
        """The probability of each throw; empty unless chance is to move."""
        return self._position.chances()

    def play(self, move: str) -> None:
        """Plays a legal move, or raises `IllegalMoveError` and changes nothing."""
        name = checks.text("a move", move, _core.IllegalMoveError)
        self._positions.append(self._position.after(name))
        self._moves.append(name)

    def undo(self) -> None:
        """Takes back the last move."""
        if not self._moves:
            raise _core.InputError("there is no move to undo")
        self._positions.pop()
        self._moves.pop()

    def svg(self, *, heat: Mapping[str, float] | None = None) -> str:
        """A picture of the position. `heat` shades cells, by name, with values from 0 to 1."""
        return _picture.svg(self, heat=heat)

    def _repr_svg_(self) -> str:
        return self.svg()

    def copy(self) -> State:
        twin = State.__new__(State)
        twin._game = self._game
        twin._positions = list(self._positions)
        twin._moves = list(self._moves)
        return twin

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._game, self._moves)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return (self._game, self._moves) == (other._game, other._moves)

    def __str__(self) -> str:
        """The board for a terminal, with the game's notes, and whose move it is or the result."""
        return _picture.text(self)

    def __repr__(self) -> str:
        return f"<State of {self._game} after {' '.join(self._moves) or 'no moves'}>"

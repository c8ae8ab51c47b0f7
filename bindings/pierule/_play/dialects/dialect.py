"""What a dialect decides, and what holds for a game that has none."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from pierule._core import InputError
from pierule._play.game import Game, load
from pierule._play.state import RESIGN, State


class Command(NamedTuple):
    text: str
    optional: bool = False  # Whether a program may refuse it.


class Dialect:
    """GTP with pierule's own names for moves."""

    passes: ClassVar[bool] = False
    """Whether others take passes for granted: for a colour that is skipped, and after the end."""
    untold: ClassVar[str | None] = None
    """A move that a program is never told of. It is given the position afresh instead."""

    def __init__(self, game: Game) -> None:
        self._spellings = self._own_spellings(game)
        self._moves = {word.lower(): move for move, word in self._spellings.items()}
        self._moves[RESIGN] = RESIGN

    def _own_spellings(self, game: Game) -> dict[str, str]:
        return {}

    def spelled(self, move: str) -> str:
        return self._spellings.get(move.lower(), move)

    def move(self, word: str) -> str | None:
        """The move that a word names. None for a cell, such as Go's I5, that only pierule has."""
        return self._moves.get(word.lower(), word)

    def set_up(self, state: State) -> Iterator[Command]:
        """What gives a program an empty board and the rules."""
        yield Command("clear_board")

    def lead(self, state: State) -> int | None:
        """Black's points less White's, without komi, where points are counted."""
        return None


class BoardDialect(Dialect):
    """Of a game on a board with two sides, which SGF can hold too."""

    untold = "swap"  # Programs disagree on what it does to the board.

    name: ClassVar[str]
    sgf_number: ClassVar[str]
    """The value of GM."""
    sgf_options: ClassVar[tuple[str, ...]]
    """What a file can hold beyond the board and the move limit."""
    sgf_defaults: ClassVar[Mapping[str, object]]
    """The options of a file that states none."""
    sgf_moves: ClassVar[Mapping[str, str]] = {}
    """The values of B and W that are no points, and the moves that they stand for."""
    mirrors: ClassVar[bool] = False
    """Whether a game that White begins is the mirror image of one that Black begins."""
    resigns_by_move: ClassVar[bool] = False
    """Whether a file has a move for a resignation, besides the result."""
    people_count: ClassVar[bool] = False
    """Whether a stated result may overrule the board's, as dead stones are taken off first."""

    @classmethod
    def named_by(cls, rules: str) -> str:
        """The game that a file means by the name of its rules."""
        return cls.name

    @staticmethod
    def sgf_spelled(move: str) -> str:
        return move

    def move(self, word: str) -> str | None:
        lower = word.lower()
        return self._moves.get(lower, None if lower in self._spellings else lower)

    def set_up(self, state: State) -> Iterator[Command]:
        width, height = sides(state.game)
        yield Command(f"boardsize {width}" if width == height else f"boardsize {width} {height}")
        yield from super().set_up(state)

    @staticmethod
    def _allow_swap(state: State) -> Command:
        return Command(f"param_game allow_swap {int(state._may_swap)}", optional=True)


def sides(game: Game) -> tuple[int, int]:
    """The board's width and height."""
    options = game.options
    width, height = (int(options[side] or options["size"] or 0) for side in ("width", "height"))
    return width, height


def resized(game: Game, width: int, height: int, **options: object) -> Game:
    """The game on a board of these sides, and with any other options that depend on it."""
    if not {"size", "width", "height"} <= game.options.keys():
        raise InputError(f"{game.name} has no board of {width} by {height}")
    if (width, height) != sides(game):
        square = {"size": width, "width": None, "height": None}
        options |= square if width == height else {"width": width, "height": height}
    return load(game, **options)


def cell_name(column: int, row: int) -> str:
    """Counted from 0. It is empty for a place that no board has."""
    is_on = 0 <= column < len(ascii_lowercase) and row >= 0
    return f"{ascii_lowercase[column]}{row + 1}" if is_on else ""

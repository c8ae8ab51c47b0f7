"""The stones and moves of SGF, where any colour may play at any time, as alternate turns."""

from __future__ import annotations

import re
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from pierule import _core
from pierule._play.dialects import SGF_DIALECTS, BoardDialect, cell_name, resized, sides
from pierule._play.game import Game
from pierule._play.state import State
from pierule._records import typed
from pierule._records.sgf_tags import COLOURS
from pierule._records.sgf_text import Node
from pierule._records.transcript import with_room

_Point = tuple[int, int]

_SWAPS = ("swap-sides", "swap-pieces", "swap")
_CONCESSIONS = {"resign": "resignation", "forfeit": "forfeit"}


class Move(NamedTuple):
    colour: int  # Black is 0.
    text: str
    number: int  # In the file, or 0 for a pass that it leaves out.

    def __str__(self) -> str:
        return f"move {self.number}, {COLOURS[self.colour]}[{self.text[:20]}]"


def dialect_of(game: Game) -> type[BoardDialect]:
    return SGF_DIALECTS[game.name]


@dataclass
class Line:
    """The main line of a file, in the file's own colours and coordinates."""

    dialect: type[BoardDialect]
    stones: dict[_Point, int]
    moves: list[Move]
    concession: tuple[int, str] | None  # The colour that gave up, and the `Termination`.
    exchanged: bool = False
    """Whether White is colour 0, at the start or, once it is replayed, at the end."""

    @classmethod
    def of(cls, nodes: list[Node], info: dict[str, str], dialect: type[BoardDialect]) -> Line:
        pairs = ((k, v) for node in nodes for k in node if k in ("B", "W") for v in node[k])
        moves = [Move(COLOURS.index(k), v.lower(), n) for n, (k, v) in enumerate(pairs, 1)]
        ending = _CONCESSIONS.get(moves[-1].text) if moves else None
        played = [move for move in moves if move.text not in _CONCESSIONS]
        line = cls(dialect, _setup(nodes), played, (moves[-1].colour, ending) if ending else None)
        first = int(info.get("PL", "B").upper() in ("W", "2"))
        if dialect.passes:
            line._fill_in_passes(line._take_handicap(info.get("HA", "")) or first)
        else:
            line._take_position()
            line.exchanged = bool(line.moves[0].colour if line.moves else first)
        return line

    def _name(self, move: Move) -> str:
        if move.text in _SWAPS:
            return "swap"
        at = _point(move.text)
        return self.dialect.sgf_moves.get(move.text) or (self._cell(at) if at else move.text)

    def _cell(self, at: _Point) -> str:
        return cell_name(*(at[::-1] if self.exchanged and self.dialect.mirrors else at))

    def _take_handicap(self, stated: str) -> bool:
        """A free handicap that is written as Black's first moves becomes the set-up."""
        count = int(stated) if re.fullmatch("[0-9]{1,3}", stated) else 0
        own = [move for move in self.moves[:count] if move.colour == 0]
        points = {_point(move.text): 0 for move in own if self._name(move) != "pass"}
        if self.stones or count < 2 or len(points) < count or None in points:
            return False
        self.stones = {at: 0 for at in points if at}
        del self.moves[:count]
        return True

    def _fill_in_passes(self, first: int) -> None:
        filled = [Move(0, "pass", 0)] if first and not self.moves else []
        for move in self.moves:
            if move.colour != len(filled) % 2:
                filled.append(Move(1 - move.colour, "pass", 0))
            filled.append(move)
        self.moves = filled

    def _take_position(self) -> None:
        """The moves before the last that is out of turn are only a way to enter a position."""
        moves = [move for move in self.moves if self._name(move) != "pass"]
        twice = [
            index
            for index in range(1, len(moves))
            if moves[index].colour == moves[index - 1].colour
            and self._name(moves[index - 1]) != "swap"
        ]
        count = max(twice, default=0)
        for index, move in enumerate(moves[:count]):
            if _swaps_pieces(moves, index):
                self.stones = {(r, c): 1 - colour for (c, r), colour in self.stones.items()}
            elif move.text not in _SWAPS:
                if (at := _point(move.text)) is None or at in self.stones:
                    raise _core.IllegalMoveError(f"{move}: this is no empty point")
                self.stones[at] = move.colour
        self.moves = moves[count:]

    def fitted(self, game: Game, size: str | None) -> Game:
        """The game with the file's size and stones, and the options that its moves need."""
        width, height = sides(game)
        if size is not None:
            if not (stated := re.fullmatch(r"([0-9]{1,4})(?: ?[:x] ?([0-9]{1,4}))?", size)):
                raise _core.InputError(f"SZ[{size[:20]}] is not a size, such as 9 or 9:7")
            width, height = int(stated[1]), int(stated[2] or stated[1])
        if self.exchanged and self.dialect.mirrors:
            width, height = height, width
        options: dict[str, object] = {}
        cells = {self._cell(at): colour ^ self.exchanged for at, colour in self.stones.items()}
        if cells and cells != game.start().board:
            lists = ((n, [cell for cell in cells if cells[cell] == n]) for n in (0, 1))
            options["setup"] = "; ".join(f"{n}: {' '.join(own)}" for n, own in lists if own)
        names = [self._name(move) for move in self.moves]
        if "swap" in self.dialect.sgf_options and "swap" in names:
            options["swap"] = True
        while names[-1:] == ["pass"]:
            names.pop()
        pairs = [n for n in range(1, len(names)) if names[n - 1] == names[n] == "pass"]
        if pairs and pairs[-1] >= int(game.options["resume"] or 0):
            options["resume"] = pairs[-1] + 2  # The turn after the last two passes.
        return with_room(resized(game, width, height, **options), len(names))

    def replayed(self, game: Game) -> State:
        state = game.start()
        for index, move in enumerate(self.moves):
            if (name := self._name(move)) == "pass" and state.over:
                continue
            if move.colour ^ self.exchanged != state.to_move and not state.over:
                raise _core.IllegalMoveError(f"{move}: it is the other colour's turn\n{state}")
            try:
                state.play(typed.resolve(state, name))
            except _core.IllegalMoveError as error:
                raise _core.IllegalMoveError(f"{move}: {error}\n{state}") from None
            if _swaps_pieces(self.moves, index):
                if len(set(sides(game))) > 1:
                    cause = "pieces are swapped only on a board of equal sides"
                    raise _core.InputError(f"{move}: {cause}")
                self.exchanged = not self.exchanged
        return state


def _swaps_pieces(moves: list[Move], index: int) -> bool:
    """After swap-pieces the swapper's colour has moved. Benzene moves no piece, and goes on."""
    stays = index + 1 < len(moves) and moves[index + 1].colour == moves[index].colour
    return moves[index].text in ("swap-pieces", "swap") and not stays


def _setup(nodes: list[Node]) -> dict[_Point, int]:
    stones: dict[_Point, int] = {}
    begun = False
    for node in nodes:
        for ident, colour in (("AE", None), ("AB", 0), ("AW", 1)):
            for value in filter(None, node.get(ident, ())):
                if begun:
                    raise _core.InputError(f"{ident} changes the board after the first move")
                for at in _rectangle(ident, value):
                    stones.pop(at, None)
                    if colour is not None:
                        stones[at] = colour
        begun = begun or "B" in node or "W" in node
    return stones


def _rectangle(ident: str, value: str) -> list[_Point]:
    first, _, last = value.lower().partition(":")
    start, end = _point(first), _point(last or first)
    if start is None or end is None:
        raise _core.InputError(f"{ident}[{value[:20]}] is not a point of the board")
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    return [(c, r) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def _point(text: str) -> _Point | None:
    """Go writes a row as a letter, and Hex as a number, though some servers use letters too."""
    if not re.fullmatch(r"[a-z](?:[a-z]|1[0-9]|2[0-6]|[1-9])", text):
        return None
    row = int(text[1:]) - 1 if text[1].isdigit() else ascii_lowercase.index(text[1])
    return ascii_lowercase.index(text[0]), row

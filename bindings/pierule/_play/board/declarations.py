"""What a board game declares in its class: options, kinds of move, pieces, counters and dice."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pierule import _core
from pierule._base import checks, options
from pierule._play.board import words
from pierule._play.board.words import NOWHERE, Move
from pierule._play.handle import handle_of

_WIDEST = 1_000_000
_MOST_FACES = 24


class Declaration:
    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


_Kind = TypeVar("_Kind", bound=Declaration)


def declared(rules: type, kind: type[_Kind]) -> dict[str, _Kind]:
    """In the order of their first declaration, those of base classes first."""
    members = {name: one for base in rules.__mro__[::-1] for name, one in vars(base).items()}
    return {name: one for name, one in members.items() if isinstance(one, kind)}


class Option(Declaration):
    """A whole number, a number, a flag or a word, as its default is. Rules read it as `self.name`.

    A number lies from `least` to `most`, a whole one in steps of `step`. A word is `among` some.
    """

    def __init__(
        self,
        default: float | str,
        least: float = -_WIDEST,
        most: float = _WIDEST,
        *,
        step: int = 1,
        among: Iterable[str] = (),
        help: str = "",
    ) -> None:
        self.default, self.least, self.most, self.help = default, least, most, help
        self.step = checks.whole("an option's step", step, 1, _WIDEST)
        self.among = list(among)
        if isinstance(default, str):
            if default not in self.among:
                raise _core.SpecError(f"the default {default!r} is not `among` the option's words")
        elif not all(isinstance(one, int | float) for one in (default, least, most)):
            raise _core.SpecError("an option takes a default, a least and a most; name its `help`")
        elif not least <= default <= most:
            raise _core.SpecError(f"the default {default} does not lie from {least} to {most}")

    def __get__(self, game: Any, owner: type | None = None) -> Any:
        if game is None:
            return self
        if "_values" not in vars(game):
            handle_of(game)
        return game._values[self.name]

    def __set__(self, game: object, value: object) -> None:
        raise AttributeError(f"a game never changes; use load(game, {self.name}=...)")

    def read(self, reader: _core.OptionReader) -> options.Value:
        name, default, about = self.name.lower(), self.default, self.help or self.name
        if isinstance(default, bool):
            return reader.flag(name, default, about)
        if isinstance(default, str):
            among = {word.lower(): word for word in self.among}
            return among[reader.choice(name, default.lower(), list(among), about)]
        if isinstance(default, float):
            return reader.number(name, default, self.least, self.most, about)
        value = reader.integer(name, default, math.ceil(self.least), math.floor(self.most), about)
        if (value - default) % self.step:
            reader.refuse(f"{name} goes in steps of {self.step} from {default}, so not to {value}")
        return value


class Numbered(Declaration):
    """`self.name` is its number among its like."""

    def number_in(self, rules: type) -> int:
        return list(declared(rules, type(self))).index(self.name)


class Action(Numbered):
    """A kind of move, by the pattern of its name: "{}", "{}-{}", "{}x{}", "K{}", "stop".

    Each `{}` is a cell, and there are at most two. Those of "{}+{}" are a pair without an order.
    `self.name(source, target)` makes such a move, and `move.kind == self.name` recognises one.
    """

    def __init__(self, pattern: str = "{}") -> None:
        self.pattern = checks.text("an action's pattern", pattern, _core.SpecError)
        self.words = pattern.split("{}")
        self.cells = len(self.words) - 1
        self.unordered = self.words[1:-1] == ["+"]
        plain = all(mark.isprintable() and mark not in " ,{}[]()\"';#" for mark in self.sample)
        if self.cells > 2 or not plain or pattern in ("", "swap", "pass", "resign"):
            raise _core.SpecError(
                f"an action cannot be named {pattern!r}: give up to two {{}} for its cells, with "
                "no spaces, commas, quotes or brackets; to pass, yield PASS"
            )
        if any(word[:1].isdigit() for word in self.words[1:]) or self.sample.startswith("roll"):
            raise _core.SpecError(f"moves named {pattern!r} could be taken for others")

    @property
    def sample(self) -> str:
        return "a1".join(self.words)

    def __get__(self, game: Any, owner: type) -> Any:
        return self if game is None else _MAKERS[self.cells](self.number_in(owner))


class _Plain(int):
    def __call__(self) -> Move:
        return Move(self, NOWHERE, NOWHERE)


class _ToCell(int):
    def __call__(self, target: int) -> Move:
        return Move(self, NOWHERE, operator.index(target))


class _BetweenCells(int):
    def __call__(self, source: int, target: int) -> Move:
        return Move(self, operator.index(source), operator.index(target))


_MAKERS = (_Plain, _ToCell, _BetweenCells)


class Piece(Numbered):
    """A kind of piece, drawn with its `label`. A bare colour puts down the first kind."""

    def __init__(self, label: str = "") -> None:
        self.label = checks.text("a piece's label", label, _core.SpecError)

    def __get__(self, game: object, owner: type) -> Any:
        return self if game is None else self.number_in(owner)


class Counter(Declaration):
    """A whole number in the position: `board.name`, or with `each`, `board.name[colour]`."""

    marks_cell = False

    def __init__(self, start: int = 0, *, each: bool = False) -> None:
        self.start = checks.whole("a counter's start", start, -(10**9), 10**9)
        self.each = bool(each)


class Marker(Counter):
    """A counter that holds a cell or, as at first, `NOWHERE`. It turns with the board."""

    marks_cell = True

    def __init__(self, *, each: bool = False) -> None:
        super().__init__(NOWHERE, each=each)


def slots_of(rules: type) -> dict[str, words.Slot]:
    slots, place = {}, words.COUNTERS
    for name, counter in declared(rules, Counter).items():
        slots[name] = words.Slot(place, 0, counter.marks_cell)
        place += 1 + counter.each
    if place > words.COUNTERS + 16:
        raise _core.SpecError("a game has at most 16 counters, and those by colour count twice")
    return slots


class Dice(Declaration):
    """The faces, as `range(1, 7)`; or their weights, as `{0: 1, 1: 4, 2: 6, 3: 4, 4: 1}`.

    They are thrown as each turn begins, unless `each_turn` is false, and by `board.roll()`.
    """

    def __init__(
        self, faces: Iterable[int] | Mapping[int, float], *, each_turn: bool = True
    ) -> None:
        if not isinstance(faces, Iterable):
            raise _core.SpecError("list the faces of the dice, as in Dice(range(1, 7))")
        pairs = faces.items() if isinstance(faces, Mapping) else ((face, 1) for face in faces)
        weights: dict[int, float] = {}
        for face, weight in pairs:
            face = checks.whole("a face of the dice", face, -999, 999)
            weights[face] = weights.get(face, 0) + checks.number("a face's weight", weight, 0, 1e12)
        if not 0 < len(weights) <= _MOST_FACES:
            raise _core.SpecError(f"dice have 1 to {_MOST_FACES} different faces")
        self.odds = {face: weight / sum(weights.values()) for face, weight in weights.items()}
        self.each_turn = bool(each_turn)

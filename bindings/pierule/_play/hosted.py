"""Seats a game that is written in Python behind the native interface, and holds it to its word."""

from __future__ import annotations

import weakref
import zlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from pierule import _core
from pierule._base import checks, options
from pierule._play.digest import digest
from pierule._play.state import RESULTS, Outcome, State

CONVENTIONS = ("swap", "misere", "max_moves")
_REQUIRED = ("setup", "to_move", "moves", "after", "result")

_Report = tuple[object, int, int, list[int], list[float]]


class BrokenRulesError(_core.InputError):
    """The game's methods gave something that they may not."""


class Host:
    """What bindings/hosted.cpp calls. It numbers the moves as they turn up."""

    move_space = 2**18
    max_branching = 4096

    def __init__(self, game: Any) -> None:
        # The game owns its native side, which owns this: a cycle that Python could not collect.
        self._game: Any = weakref.proxy(game)
        self._title = type(game).__name__
        self._numbers: dict[Hashable, int] = {}
        self._moves: dict[int, Hashable] = {}
        limit = getattr(game, "max_moves", 1000)
        self.limit = 0 if limit is None else checks.whole("max_moves", limit, 1, 10**9)
        self.dice = getattr(game, "chances", None) is not None
        self.evaluated = getattr(game, "evaluate", None) is not None
        self.base, self.new_goal = game._heritage()

    def start(self) -> _Report:
        return self._report(self._game.setup(), "setup")

    def after(self, position: object, number: int) -> _Report:
        return self._report(self._game.after(position, self._moves[number]), "after")

    def key(self, position: object) -> tuple[int, int]:
        return divmod(digest(position), 2**64)

    def name(self, number: int) -> str:
        return _name_of(self._moves[number]) if number in self._moves else f"move{number}"

    def evaluate(self, position: object) -> float:
        value = self._game.evaluate(position)
        if not hasattr(value, "__float__") or not -1 <= value <= 1:
            raise self._broken("evaluate", value, position, "a number from -1 to 1")
        return 0.999 * float(value)  # A guess stays short of a proof.

    def show(self, position: object) -> list[str] | _core.Position:
        shown = getattr(self._game, "show", repr)(position)
        if isinstance(shown, State):
            if shown.game._native.hosted:
                # Endless recursion is caught here by Python. In C++ it would overflow the stack.
                try:
                    shown._position.scene()
                except RecursionError:
                    raise BrokenRulesError(
                        f"{self._title}.show gives a state whose picture needs itself"
                    ) from None
            return shown._position
        return checks.text("what `show` gives", shown).splitlines() or [""]

    def _report(self, position: object, source: str) -> _Report:
        if position is None:
            raise BrokenRulesError(f"{self._title}.{source} gave None; it must return a position")
        result = self._game.result(position)
        if result is not None and (not isinstance(result, str) or result not in RESULTS):
            raise self._broken("result", result, position, '"1-0", "0-1", "1/2-1/2" or None')
        outcome = Outcome.OPEN if result is None else RESULTS.index(result)
        colour = self._game.to_move(position)
        if colour not in (0, 1, -1):
            raise self._broken("to_move", colour, position, "0, 1, or -1 for chance")
        if outcome != Outcome.OPEN:
            return position, int(colour), outcome, [], []
        if colour != -1:
            moves = self._numbered("moves", self._game.moves(position), position)
            return position, int(colour), outcome, moves, []
        odds = self._odds(position)
        return position, -1, outcome, self._numbered("chances", odds, position), [*odds.values()]

    def _odds(self, position: object) -> Mapping[Hashable, float]:
        if not self.dice:
            raise BrokenRulesError(f"chance is to move, but {self._title} has no method `chances`")
        odds = self._game.chances(position)
        if not (
            isinstance(odds, Mapping)
            and all(hasattr(share, "__float__") and share > 0 for share in odds.values())
            and abs(sum(odds.values()) - 1) < 1e-9
        ):
            raise self._broken("chances", odds, position, "{move: probability}, with a sum of 1")
        return odds

    def _numbered(self, source: str, given: object, position: object) -> list[int]:
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise self._broken(source, given, position, "a list of moves")
        # A set's order may differ from run to run, and a seed must give the same game.
        if isinstance(given, set | frozenset):
            given = sorted(given, key=_name_of)
        moves = list(islice(given, self.max_branching + 1))  # A generator may never end.
        if not 0 < len(moves) <= self.max_branching:
            wanted = f"1 to {self.max_branching} moves until `result` ends the game"
            raise self._broken(source, moves, position, wanted)
        try:
            numbers = [self._numbers[move] for move in moves]
        except (KeyError, TypeError):
            numbers = [self._number(move, source, position) for move in moves]
        if len(set(numbers)) < len(numbers):
            raise self._broken(source, moves, position, "each move once")
        return numbers

    def _number(self, move: Any, source: str, position: object) -> int:
        """A move's number follows from its name, and not from when it first turned up."""
        try:
            return self._numbers[move]
        except TypeError:
            raise self._broken(source, move, position, "text, numbers or tuples") from None
        except KeyError:
            name = _name_of(move)
        if name in ("", "swap") or any(mark.isspace() or mark in ",{}" for mark in name):
            wanted = "names without spaces, commas or braces, and not 'swap'"
            raise self._broken(source, name, position, wanted)
        if len(self._moves) >= self.move_space // 2:
            raise BrokenRulesError(f"{self._title} has over {len(self._moves):,} different moves")
        number = zlib.crc32(name.encode()) % self.move_space
        while self._moves.setdefault(number, move) != move:
            if self.name(number) == name:
                raise self._broken(source, move, position, f"no second move named {name!r}")
            number = (number + 1) % self.move_space
        self._numbers[move] = number
        return number

    def _broken(self, method: str, gave: object, position: object, wanted: str) -> Exception:
        return BrokenRulesError(
            f"{self._title}.{method} gave {checks.shown(gave)} in the position "
            f"{checks.shown(position)}; it must give {wanted}"
        )


def _name_of(move: object) -> str:
    if isinstance(move, tuple):
        return "-".join(map(_name_of, move))
    return checks.text("a move", str(move))


def check_class(game: Any) -> None:
    title = type(game).__name__
    if any("start" in vars(kind) for kind in type(game).__mro__ if "_native" not in vars(kind)):
        raise _core.SpecError(f"{title} must not define `start`; `setup` gives the first position")
    if missing := [name for name in _REQUIRED if not callable(getattr(game, name, None))]:
        raise _core.SpecError(f"{title} lacks these methods of a game: {', '.join(missing)}")


def native_of(game: Any, overrides: Sequence[tuple[str, str]]) -> _core.Game:
    """The game's spec is its name, and those of its public attributes that are plain values."""
    check_class(game)
    settings = {
        name: value
        for name, value in vars(game).items()
        if isinstance(value, bool | int | float | str | None) and not name.startswith("_")
    }
    name = settings.pop("name", getattr(type(game), "name", None))
    if not isinstance(name, str):
        name = type(game).__name__.lower()
    own = [(key, options.spelled(value)) for key, value in settings.items()]
    own += [(key, options.spelled(value)) for key, value in game._hook_options.items()]
    rules = {key: options.spelled(getattr(game, key, False)) for key in ("swap", "misere")}
    attributes = [(key, value) for key, value in own if key not in CONVENTIONS]
    return _core.host_game(Host(game), name, attributes, [*(rules | dict(overrides)).items()])

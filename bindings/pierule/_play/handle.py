"""The native side of a game, which is kept apart from `Game`, the class that users extend."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from pierule import _core
from pierule._base.options import Option, described

_KEY = "_pierule_handle"  # An attribute of the game, so named that no user's class has it.
ORIGIN = "_pierule_origin"  # Another, on a game from a file of rules.


class Argument(NamedTuple):
    """What a theorem says of best play from a game's start: `colour` cannot lose, or `wins`."""

    name: str
    colour: int
    wins: bool


@dataclass(frozen=True)
class Handle:
    """Other rooms ask it about the rules, and leave `native` alone."""

    native: _core.Game

    @property
    def in_python(self) -> bool:
        """Whether playing runs Python code, which is slow and stays on one thread.

        Whether the rules are the user's own is another question, which `is_code` answers.
        """
        return self.native.hosted

    @property
    def dice(self) -> bool:
        return self.native.dice

    @property
    def goals(self) -> list[str]:
        """The names of the ways to win."""
        return self.native.goals()

    @property
    def rules_in_words(self) -> str:
        """Empty unless the rules describe themselves."""
        return self.native.explain()

    @property
    def argument(self) -> Argument | None:
        found = self.native.argument()
        return None if found is None else Argument(*found)

    @property
    def options(self) -> list[Option]:
        return described(self.native.options)


def handle_of(game: Any) -> Handle:
    """A game in Python gets its handle on first use, as its class need not call `__init__`."""
    if _KEY not in vars(game):
        vars(game).setdefault(_KEY, Handle(game._native_with(game._overrides)))
    handle: Handle = vars(game)[_KEY]
    return handle


def attach(game: object, native: _core.Game) -> None:
    vars(game)[_KEY] = Handle(native)


def has_handle(game: object) -> bool:
    return _KEY in vars(game)


def own_state(game: object) -> dict[str, Any]:
    """What a copy or a pickle keeps of a game in Python."""
    return {name: value for name, value in vars(game).items() if name not in (_KEY, ORIGIN)}

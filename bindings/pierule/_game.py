"""Games: the catalogue, and loading one by its spec."""

from __future__ import annotations

from typing import Any

from pierule import _checks, _core, _options
from pierule._state import State


class Game:
    """A game with its options. It never changes, so threads may share it. `load` makes one."""

    _native: _core.Game

    @property
    def name(self) -> str:
        return self._native.options.name

    @property
    def spec(self) -> str:
        """The canonical spec with every option. `str(game)` leaves out the defaults."""
        return self._native.options.full_spec

    @property
    def options(self) -> dict[str, _options.Value]:
        return _options.values(self._native.options)

    def start(self) -> State:
        return State(self)

    def _with(self, options: dict[str, object]) -> Game:
        return load(str(self), **options)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.spec,)

    def __eq__(self, other: object) -> bool:
        return self.spec == other.spec if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.spec)

    def __repr__(self) -> str:
        return self._native.options.short_spec


GameLike = Game | str


def games() -> list[str]:
    """The names of all games."""
    return _core.game_names()


def load(game: GameLike, /, **options: object) -> Game:
    """Loads a game by its spec, such as "hex(size=7)". Keywords override the spec's options."""
    if isinstance(game, Game):
        return game._with(options) if options else game
    loaded = Game()
    spec = _checks.text("a game", game, _core.SpecError)
    loaded._native = _core.load_game(spec, _options.overrides(options))
    return loaded


def state_of(game: GameLike | State) -> State:
    """A copy of a state, or the start of a game."""
    return game.copy() if isinstance(game, State) else load(game).start()

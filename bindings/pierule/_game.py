"""Games: the catalogue, and loading one by its spec or from a variant file."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from pierule import _checks, _core, _options, _variant_file
from pierule._state import State
from pierule._variant_file import KIT

_Overrides = list[tuple[str, str]]


class Game:
    """A game with its options. It never changes, so threads may share it. `load` makes one."""

    _native: _core.Game
    _title: str
    _description: str

    @property
    def name(self) -> str:
        return self._native.options.name

    @property
    def title(self) -> str:
        """A variant's own name, or else the catalogue's title. It is no part of the spec."""
        return self._title or _core.describe_game(self.name)[0]

    @property
    def spec(self) -> str:
        """The canonical spec with every option. `str(game)` leaves out the defaults."""
        return self._native.options.full_spec

    @property
    def options(self) -> dict[str, _options.Value]:
        return _options.values(self._native.options)

    def start(self) -> State:
        return State(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_spec, (self.spec, [], self._title, self._description)

    def __eq__(self, other: object) -> bool:
        return self.spec == other.spec if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.spec)

    def __repr__(self) -> str:
        return self._native.options.short_spec


GameLike = Game | str | os.PathLike[str]


def games() -> list[str]:
    """The names of all games."""
    return _core.game_names()


def load(game: GameLike, /, **options: object) -> Game:
    """Loads a spec, such as "hex(size=7)", or a variant file. Keywords override its options."""
    if isinstance(game, Game) and not options:
        return game
    return _load(game, _options.overrides(options))


def variant(base: GameLike | None = None, /, *, name: str | None = None, **options: Any) -> Game:
    """A base game with other options or, without a base, the stone game of these parts.

    `name` becomes the game's title. Write the option `pass` as `pass_`.
    """
    if base is None:
        base = options.pop("base", None)
    elif "base" in options:
        raise _core.SpecError("'base' is given twice")
    game = _load(KIT if base is None else base, _options.overrides(options))
    if name is not None:
        game._title = _checks.text("name", name, _core.SpecError)
    return game


def state_of(game: GameLike | State) -> State:
    """A copy of a state, or the start of a game."""
    return game.copy() if isinstance(game, State) else load(game).start()


def _load(game: GameLike, overrides: _Overrides) -> Game:
    if isinstance(game, Game):
        return _from_spec(str(game), overrides, game._title, game._description)
    if isinstance(game, os.PathLike) or (isinstance(game, str) and _variant_file.is_path(game)):
        return _from_file(os.fsdecode(game), overrides)
    return _from_spec(_checks.text("a game", game, _core.SpecError), overrides)


def _from_file(path: str, overrides: _Overrides) -> Game:
    source = _checks.text("a path", path)
    try:
        file = _variant_file.read(Path(os.path.expanduser(path)))  # noqa: PTH111
        if file.base.lower().endswith(".toml"):
            raise _core.InputError("base must be a game's name or spec, not another file")
        if overrides:
            source += " with " + ", ".join(f"{name}={value}" for name, value in overrides)
        return _from_spec(file.base, file.options + overrides, file.name, file.description)
    except _core.InputError as error:
        raise _core.SpecError(f"{source}: {_variant_file.with_own_keys(str(error))}") from None


def _from_spec(spec: str, overrides: _Overrides, title: str = "", description: str = "") -> Game:
    game = Game()
    game._title, game._description = title, description
    game._native = _core.load_game(spec, overrides)
    return game

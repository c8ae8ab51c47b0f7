"""Games: the catalogue, and loading one by its spec or from a file."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._base import options as _options
from pierule._play import attributes, hosted, plugin, rules_file, variant_file
from pierule._play.handle import ORIGIN, attach, handle_of, has_handle, own_state
from pierule._play.origin import Origin, origin_of, spec_text
from pierule._play.state import State

_Overrides = list[tuple[str, str]]


class Game:
    """A game with its options. It never changes, so threads may share it. `load` makes one.

    A subclass is a game written in Python. A position is any value that is never changed, and
    the subclass defines

    - `setup()`: the first position;
    - `to_move(position)`: the colour to move, 0 or 1, or -1 for chance;
    - `moves(position)`: the legal moves, as text, numbers or tuples of those;
    - `after(position, move)`: the new position;
    - `result(position)`: "1-0", "0-1", "1/2-1/2", or None while the game goes on.

    It may define `chances(position)`, a probability for each of chance's moves;
    `evaluate(position)`, a guess at colour 0's result between -1 and 1; `show(position)`, the
    position as text; and `max_moves`, which is 1000 unless it is set.
    """

    _title = ""
    _description = ""
    _overrides: Sequence[tuple[str, str]] = ()
    _hook_options: Mapping[str, _options.Value] = MappingProxyType({})

    @property
    def _native(self) -> _core.Game:
        return handle_of(self).native

    @cached_property
    def name(self) -> str:
        return self._native.options.name

    @property
    def title(self) -> str:
        """A variant's own name, or else the catalogue's title. It is no part of the spec."""
        if self._title or is_code(self):
            return self._title or type(self).__name__
        return _core.describe_game(self.name)[0]

    @title.setter
    def title(self, title: str) -> None:
        self._title = title

    @property
    def spec(self) -> str:
        """The canonical spec with every option. `str(game)` leaves out the defaults."""
        return self._native.options.full_spec

    @property
    def options(self) -> dict[str, _options.Value]:
        return _options.values(self._native.options)

    def start(self) -> State:
        return State(self)

    def _heritage(self) -> tuple[_core.Game | None, bool]:
        """The game whose states are this one's positions, and whether this one adds a goal."""
        return None, False

    def _check_class(self) -> None:
        hosted.check_class(self)

    def _native_with(self, overrides: Sequence[tuple[str, str]]) -> _core.Game:
        """The native side of a game in Python."""
        return hosted.native_of(self, overrides)

    def _varied(self, overrides: _Overrides) -> Game:
        if type(self) is Game:
            return from_spec(str(self), overrides, self._title, self._description)
        names = {name.lower(): name for name in attributes.plain(self)} if is_classic(self) else {}
        own = {names[key]: text for key, text in overrides if key in names}
        twin: Game = attributes.varied(self, own) if own else copy.copy(self)
        overrides = [pair for pair in overrides if pair[0] not in names]
        overrides = list({**dict(self._overrides), **dict(overrides)}.items())
        vars(twin)["_overrides"] = overrides
        attach(twin, twin._native_with(overrides))
        return twin

    def _uncompiled(self) -> Game | None:
        """The same rules as plain Python, if these are compiled from it."""
        return None

    def _open_options(self) -> list[_options.Option]:
        """What `load` can be given. A spec leaves out some of those of rules in Python."""
        listed = {one.name: one for one in handle_of(self).options}
        for name, value in attributes.plain(self).items() if is_classic(self) else ():
            text = _options.spelled(value)
            option = _options.Option(name.lower(), text, text, "any", "set by the class")
            listed.setdefault(option.name, option)
        return [*listed.values()]

    def __copy__(self) -> Game:
        """A copy may be changed before its first use, so it does not count as its file's game."""
        if type(self) is Game:
            return from_spec(self.spec, [], self._title, self._description)
        twin = object.__new__(type(self))
        vars(twin).update(own_state(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        if (origin := origin_of(self)) is not None:
            return from_origin, (origin, self._title)
        if type(self) is Game:
            return plugin.reduced(from_spec, self.spec, [], self._title, self._description)
        return object.__new__, (type(self),), own_state(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return type(self) is type(other) and self.spec == other.spec

    def __hash__(self) -> int:
        return hash(self.spec)

    def __repr__(self) -> str:
        return self._native.options.short_spec


GameLike = Game | str | os.PathLike[str]


def is_code(game: Game) -> bool:
    """Whether the rules are the user's, so that no spec loads them, whatever their name."""
    return type(game) is not Game


def is_classic(game: Game) -> bool:
    """Whether its positions are Python's values, which `hosted` seats."""
    return is_code(game) and type(game)._native_with is Game._native_with


def as_argument(game: Game) -> str | None:
    """What names the game on a command line, if anything does."""
    if (origin := origin_of(game)) is not None:
        return spec_text(origin.typed, origin.overrides)
    return None if is_code(game) else str(game)


def games() -> list[str]:
    """The names of all games."""
    return _core.game_names()


def load(game: GameLike, /, **options: object) -> Game:
    """Loads a spec, such as "hex(size=7)", a variant file, or a `.py` file, which it runs.

    Keywords override the game's options.
    """
    if isinstance(game, Game) and not options:
        if not has_handle(game):
            game._check_class()
        return game
    return load_with(game, _options.overrides(options))


def state_of(game: GameLike | State) -> State:
    """A copy of a state, or the start of a game."""
    return game.copy() if isinstance(game, State) else load(game).start()


def load_with(game: GameLike, overrides: _Overrides) -> Game:
    if isinstance(game, Game):
        varied, origin = game._varied(overrides), origin_of(game)
        return varied if origin is None else _marked(varied, origin.then(overrides))
    if isinstance(game, type) and issubclass(game, Game):
        raise _core.SpecError(f"{game.__name__} is a class; give an instance, as {game.__name__}()")
    if isinstance(game, str | os.PathLike) and (named := rules_file.split(os.fsdecode(game))):
        path, brackets = named
        own = _core.parse_spec(checks.text("a game", "game" + brackets))[1] if brackets else []
        origin = Origin(rules_file.read(path), path)
        return from_origin(origin.then([*dict([*own, *overrides]).items()]))
    return load_data(game, overrides)


def from_origin(origin: Origin, title: str = "") -> Game:
    game = rules_file.game_in(origin.source, Game)
    for overrides in origin.steps or ([],):
        game = game._varied(overrides)
    if title:
        vars(game)["_title"] = title
    return _marked(game, origin)


def _marked(game: Game, origin: Origin) -> Game:
    if is_code(game):
        vars(game)[ORIGIN] = origin
    return game


def load_data(game: str | os.PathLike[str], overrides: _Overrides) -> Game:
    """A spec or a variant file. It runs no code, so the name may come from anyone."""
    if isinstance(game, str | os.PathLike):
        rules_file.refuse(os.fsdecode(game))
    if isinstance(game, os.PathLike) or (isinstance(game, str) and variant_file.is_path(game)):
        return _from_file(os.fsdecode(game), overrides)
    return from_spec(checks.text("a game", game, _core.SpecError), overrides)


def _from_file(path: str, overrides: _Overrides) -> Game:
    source = checks.text("a path", path)
    try:
        file = variant_file.read(Path(os.path.expanduser(path)))  # noqa: PTH111
        if file.base.lower().endswith(".toml"):
            raise _core.InputError("base must be a game's name or spec, not another file")
        if overrides:
            source += " with " + ", ".join(f"{name}={value}" for name, value in overrides)
        return from_spec(file.base, file.options + overrides, file.name, file.description)
    except _core.InputError as error:
        raise _core.SpecError(f"{source}: {variant_file.with_own_keys(str(error))}") from None


def from_spec(spec: str, overrides: _Overrides, title: str = "", description: str = "") -> Game:
    rules_file.refuse(spec)
    game = Game()
    game._title, game._description = title, description
    attach(game, _core.load_game(spec, overrides))
    return game


def shortened(spec: str) -> str:
    """A recorded game without its defaults, for people to read."""
    try:
        return str(from_spec(spec, []))
    except _core.InputError:
        return spec

"""The two classes that designers extend: a whole game on a board, and one more rule for a game."""

from __future__ import annotations

import contextlib
import os
import re
import weakref
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar

from pierule import _core
from pierule._base import checks
from pierule._base import options as _options
from pierule._play.board import faults, sources
from pierule._play.board.board import Board
from pierule._play.board.cells import Cells
from pierule._play.board.declarations import Action, Dice, Numbered, Option, Piece, declared
from pierule._play.board.grid import MOST_ACTIONS, Grid
from pierule._play.board.host import Host
from pierule._play.board.words import Entry
from pierule._play.game import Game, GameLike, load, load_with
from pierule._play.handle import attach, handle_of, own_state
from pierule._play.hosted import CONVENTIONS

_Overrides = Sequence[tuple[str, str]]
_Make = Callable[[_core.Options, list[int] | None], _core.Game]

_MOST_PIECES = 12
_SIDES = ("size", "width", "height")
_FEWEST_CELLS = 25  # On a smaller board a network learns little that carries over.
_PROBE = {"compiled": 600_000, "plain": 25_000}  # The effort of the search for symmetries.
_GLANCES = 20  # In one such search.
_symmetries: weakref.WeakKeyDictionary[type, dict[str, list[int]]] = weakref.WeakKeyDictionary()


class _Scripted(Game):
    jit: ClassVar[bool] = True
    """Set it to false, or PIERULE_JIT to 0, to run the rules as plain Python."""
    symmetric: ClassVar[bool] = True
    """Set it to false if a rule that is seldom met breaks the symmetry of the board."""

    result: Any = None
    _values: dict[str, _options.Value]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        sources.note(cls)

    def __init__(self, **options: object) -> None:
        self._overrides = _options.overrides(options)

    @property
    def title(self) -> str:
        return self._title or type(self).__name__

    @title.setter
    def title(self, title: str) -> None:
        self._title = title

    @property
    def compiled(self) -> bool:
        """Whether the rules run as machine code, on all cores."""
        return not self._native.hosted

    def _varied(self, overrides: list[tuple[str, str]]) -> Game:
        twin = self._twin()
        twin._overrides = list({**dict(self._overrides), **dict(overrides)}.items())
        attach(twin, twin._native_with(twin._overrides))
        return twin

    def _uncompiled(self) -> Game | None:
        twin = self._twin()
        vars(twin).update(jit=False, symmetric=False)
        return twin if self.compiled else None

    def __reduce__(self) -> tuple[Any, ...]:
        make, arguments, *state = super().__reduce__()
        return sources.restored, (sources.of(type(self)), make, *arguments), *state

    def _twin(self) -> _Scripted:
        twin = object.__new__(type(self))
        vars(twin).update(own_state(self))
        return twin

    def _reader(self, overrides: _Overrides) -> _core.OptionReader:
        """With the class's own options read."""
        name = getattr(type(self), "name", None)
        if not isinstance(name, str):
            name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", "-", type(self).__name__.strip("_")).lower()
        reader = _core.OptionReader(name, list(overrides))
        own = declared(type(self), Option)
        if taken := {*CONVENTIONS, "turns", *dir(Game)}.intersection(own):
            reader.refuse(f"every game has {min(taken)!r} already, so it cannot be an Option")
        self._values = {name: option.read(reader) for name, option in own.items()}
        return reader

    def _host(self, grid: Grid, entries: list[Entry]) -> Host:
        rules = self._twin()
        # Looked up once, they are plain attributes.
        vars(rules).update({name: getattr(self, name) for name in declared(type(self), Numbered)})
        return Host(rules, grid, entries, self.jit and os.environ.get("PIERULE_JIT") != "0")

    def _with_symmetries(self, make: _Make, reader: _core.Options, plain: _core.Options) -> Any:
        """`plain` has the same options, but for those that every game has."""
        if not self.symmetric:
            return make(reader, [0])
        trial = make(plain, None)
        settings = {name: value for name, value in own_state(self).items() if name[0] != "_"}
        key = f"{trial.options.full_spec} {trial.hosted} {settings}"
        known = _symmetries.setdefault(type(self), {})
        if key not in known:
            effort = _PROBE["plain" if trial.hosted else "compiled"]
            # `tune` tries dozens of komis. What holds for one but 0 needs only a glance for others.
            kin = re.sub(r"(?<=[( ]komi=)(?!0[,)])[^,)]+", "any", key, count=1)
            if kin in known and known[kin] == _core.lawful_symmetries(trial, effort // _GLANCES):
                known[key] = known[kin]
            else:
                known[key] = known[kin] = _core.lawful_symmetries(trial, effort)
        return make(reader, known[key])

    def _smaller(self, cells: int) -> _core.Game | None:
        steps = {name: one.step for name, one in declared(type(self), Option).items()}
        smaller = {
            name: value - max(steps.get(name, 1), 1 if value <= 7 else 2)
            for name in _SIDES
            if isinstance(value := self._side(name), int)
        }
        with contextlib.suppress(_core.InputError):
            found = load(self, **smaller)
            start = found.start()
            if _FEWEST_CELLS <= len(start._scene().cells) < cells and not start.over:
                return found._native
        return None

    def _side(self, name: str) -> _options.Value:
        return self._values.get(name)

    @contextlib.contextmanager
    def _asking(self, name: str) -> Iterator[Any]:
        """A method that runs once, as plain Python."""
        method = getattr(self, name)
        try:
            yield method
        except Exception as error:
            place = faults.place_of(error, method)
            cause = str(error) if isinstance(error, _core.InputError) else faults.worded(error)
            raise faults.broken(type(self).__name__, cause, place, None) from error


class BoardGame(_Scripted):
    """A game on a board. A subclass declares its `Action`s and any `Option`, `Piece`, `Counter`,
    `Marker` and `Dice`, says its rules in its docstring, and defines

    - `grid()`: `squares`, `rhombus`, `triangle` or `hexagon`;
    - `moves(board)`: yields the legal moves;
    - `play(board, move)`: changes the board.

    It may define `setup(board)`; `result(board, move)`, the winning colour, `DRAW` or None after
    each move; `stuck(board)`, the same or `PASS` for a mover without a move, who otherwise loses;
    `evaluate(board)`, a guess at colour 0's result; and `home(board, colour)`, cells to mark.
    """

    evaluate: Any = None

    def setup(self, board: Board) -> None:
        """Puts down the first pieces."""

    def stuck(self, board: Board) -> object:
        return board.enemy

    def home(self, board: Board, colour: int) -> Cells:
        return Cells(0)

    def _check_class(self) -> None:
        title, actions = type(self).__name__, declared(type(self), Action).values()
        wanted = ("grid", "moves", "play")
        if missing := [name for name in wanted if not callable(getattr(self, name, None))]:
            raise _core.SpecError(f"{title} lacks these methods of a game: {', '.join(missing)}")
        if not 0 < len(actions) <= MOST_ACTIONS:
            raise _core.SpecError(
                f'{title} needs 1 to {MOST_ACTIONS} kinds of move, as `drop = Action("{{}}")`'
            )
        if len({action.sample for action in actions}) < len(actions):
            raise _core.SpecError(f"{title} has two actions whose moves would have the same names")
        if len(declared(type(self), Piece)) > _MOST_PIECES or len(declared(type(self), Dice)) > 1:
            raise _core.SpecError(f"{title} may have {_MOST_PIECES} kinds of piece, and one `Dice`")
        _check_names(self)

    def _native_with(self, overrides: _Overrides) -> _core.Game:
        self._check_class()
        given = {
            name: _options.spelled(getattr(self, name))
            for name in ("swap", "misere", "turns")
            if hasattr(self, name)
        } | dict(overrides)
        reader = self._reader([*given.items()])
        plain = self._reader([pair for pair in given.items() if pair[0] not in CONVENTIONS])
        with self._asking("grid") as method:
            if not isinstance(grid := method(), Grid):
                raise TypeError(f"give a grid, such as squares(8), not {checks.shown(grid)}")
        host = self._host(grid, [entry for entry in Entry if entry != Entry.ALLOWS])
        with self._asking("setup") as method:
            method(board := host.board(host.start))
            host.start = bytes(board)
        equipment = self._equipment(host)

        def make(options: _core.Options, symmetries: list[int] | None) -> _core.Game:
            return _core.board_game(host, equipment, options, symmetries)

        native: _core.Game = self._with_symmetries(make, reader, plain)
        return native

    def _equipment(self, host: Host) -> SimpleNamespace:
        """As bindings/scripted.cpp reads it."""
        board = host.board(host.start)
        with self._asking("home") as method:
            homes = tuple(bytes(board.cells & method(board, colour)) for colour in (0, 1))
        actions = zip(declared(type(self), Action).items(), host.first_moves, strict=True)
        pieces = [(name, piece.label) for name, piece in declared(type(self), Piece).items()]
        dice = next(iter(declared(type(self), Dice).values()), None)
        limit = getattr(self, "max_moves", max(1000, 10 * len(board.cells)))
        return SimpleNamespace(
            actions=[(name, one.words, one.unordered, first) for (name, one), first in actions],
            pieces=pieces or [("stones", "")],
            faces=list(dice.odds) if dice else [],
            odds=list(dice.odds.values()) if dice else [],
            throws_each_turn=dice is not None and dice.each_turn,
            homes=homes,
            limit=0 if limit is None else checks.whole("max_moves", limit, 1, 10**6),
        )


class Amendment(_Scripted):
    """One more rule for a stone game, its `base`. A subclass may declare any `Option`, `Counter`
    and `Marker`, says the rule in its docstring, and defines some of

    - `allows(board, move)`: whether a move of the base game is legal. A pass always is, and a
      mover who is left without a move loses;
    - `result(board, move)`: after each move, the winning colour, `DRAW`, or None to leave it to
      the base game;
    - `play(board, move)`: after each move, sets the counters.

    The base game's options are the amendment's too.
    """

    base: ClassVar[GameLike]
    allows: Any = None
    play: Any = None

    def _check_class(self) -> None:
        title = type(self).__name__
        if not hasattr(self, "base"):
            raise _core.SpecError(f'{title} must name its stone game, as `base = "gomoku"`')
        if self.allows is None and self.result is None:
            raise _core.SpecError(f"{title} must define `allows` or `result`")
        if any(declared(type(self), kind) for kind in (Action, Piece, Dice)):
            raise _core.SpecError(f"{title} has the moves and pieces of its base; use a BoardGame")
        _check_names(self)

    def _base_with(self, overrides: _Overrides) -> Game:
        own = [name.lower() for name in declared(type(self), Option)]
        return load_with(self.base, [pair for pair in overrides if pair[0] not in own])

    def _native_with(self, overrides: _Overrides) -> _core.Game:
        self._check_class()
        usual, whole = load(self.base), self._base_with(overrides)
        base = load(whole, swap=False, misere=False, max_moves=None)
        if type(base) is not Game or (shape := _core.stones_grid(base._native)) is None:
            raise _core.SpecError(
                f"{type(self).__name__}: {usual} is no game of the stone kit; give another game "
                "its rule by `variant(game, legal=..., result=...)`"
            )
        defaults = {option.name: option.value for option in handle_of(usual).options}
        inherited = {one.name: one for one in handle_of(whole).options}
        given = dict(overrides) | {name: inherited.pop(name).value for name in CONVENTIONS}

        def read(pairs: _Overrides) -> _core.Options:
            reader = self._reader(pairs)
            for name, one in inherited.items():
                if name not in map(str.lower, self._values):
                    reader.text(name, defaults.get(name, one.default), one.range, one.help)
                    reader.respell(name, one.value)
            return reader

        reader = read([*given.items()])
        plain = read([pair for pair in given.items() if pair[0] not in CONVENTIONS])
        host = self._host(Grid(*shape), [Entry.PLAY, Entry.RESULT, Entry.ALLOWS])

        def make(options: _core.Options, symmetries: list[int] | None) -> _core.Game:
            return _core.amended_game(host, base._native, options, symmetries)

        native: _core.Game = self._with_symmetries(make, reader, plain)
        return native

    def _side(self, name: str) -> _options.Value:
        return self._base_with(self._overrides).options.get(name)


def _check_names(game: _Scripted) -> None:
    for base in type(game).__mro__[: type(game).__mro__.index(_Scripted)]:
        if taken := {"start", "spec", "options"}.intersection(vars(base)):
            raise _core.SpecError(f"{base.__name__} must not define {min(taken)!r}: games have it")

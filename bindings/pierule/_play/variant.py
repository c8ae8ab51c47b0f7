"""Variants made in Python: other options, and rules of the user's own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._base import options as _options
from pierule._play import attributes, hook_options
from pierule._play.game import Game, GameLike, load, load_with
from pierule._play.handle import handle_of
from pierule._play.hosted import CONVENTIONS
from pierule._play.state import State
from pierule._play.variant_file import KIT

Legal = Callable[[State, str], object]
Judge = Callable[[State], str | None]


class Variant(Game):
    """A game with a restriction or a goal in Python. Its positions are states of the base game.

    The functions may read the history, so positions are the same only if their moves are.
    """

    _keywords: tuple[Mapping[str, Any], Mapping[str, Any]] = ({}, {})  # For `legal` and `result`.

    def __init__(self, base: Game, legal: Legal | None, result: Judge | None) -> None:
        # Swap, misère and the limit apply to the whole, so they are taken off the base.
        self._base = load(base, swap=False, misere=False, max_moves=None)
        self._legal, self._result = legal, result
        self._title, self._description = base.title, base._description
        self.name = "variant"
        self.base = str(load(base, swap=False, misere=False))
        self.legal, self.goal = _named("legal", legal), _named("result", result)
        self.swap, self.misere, self.max_moves = (base.options[name] for name in CONVENTIONS)
        self.chances = State.chances if base._native.dice else None
        self.evaluate = _evaluate if base._native.evaluated else None

    def setup(self) -> State:
        return self._base.start()

    def to_move(self, state: State) -> int:
        return state.to_move

    def moves(self, state: State) -> list[str]:
        return [move for move in state.legal_moves() if self._allows(state, move)]

    def after(self, state: State, move: str) -> State:
        following = state.copy()
        following.play(move)
        return following

    def result(self, state: State) -> str | None:
        own = self._result(state.copy(), **self._keywords[1]) if self._result else None
        if own is not None and own != "*":
            return own
        if state.over or state.to_move == -1 or self._legal is None:
            return state.result
        if any(self._allows(state, move) for move in state.legal_moves()):
            return None
        return ("0-1", "1-0")[state.to_move]

    def show(self, state: State) -> State:
        return state

    def _allows(self, state: State, move: str) -> bool:
        return self._legal is None or bool(self._legal(state.copy(), move, **self._keywords[0]))

    def _heritage(self) -> tuple[_core.Game | None, bool]:
        return self._base._native, self._result is not None

    def _varied(self, overrides: list[tuple[str, str]]) -> Game:
        kept = _options.overrides({name: self.options[name] for name in CONVENTIONS})
        defaults = self._defaults()
        others = [pair for pair in overrides if pair[0] not in defaults]
        varied = Variant(load_with(self._base, kept + others), self._legal, self._result)
        varied._title = self._title
        values = {**self._hook_options} | {
            key: attributes.parsed(self.name, key, text, defaults[key])
            for key, text in overrides
            if key in defaults
        }
        if own := {
            key: values[key] for key in defaults if values.get(key, defaults[key]) != defaults[key]
        }:
            legal, result = (
                {name: own[name.lower()] for name in names if name.lower() in own}
                for names in _parameters(self._legal, self._result)
            )
            varied._hook_options, varied._keywords = own, (legal, result)
        return varied

    def _defaults(self) -> dict[str, _options.Value]:
        """Of the hooks' options. One that the base game has too is the base game's."""
        legal, result = _parameters(self._legal, self._result)
        taken = {one.name for one in self._base._open_options()}
        found = {name.lower(): value for name, value in (legal | result).items()}
        return {name: value for name, value in found.items() if name not in taken}

    def _open_options(self) -> list[_options.Option]:
        listed = [one for one in self._base._open_options() if one.name not in CONVENTIONS]
        for name, default in self._defaults().items():
            texts = map(_options.spelled, (self._hook_options.get(name, default), default))
            listed.append(_options.Option(name, next(texts), next(texts), "any", "of a hook"))
        return listed + [one for one in handle_of(self).options if one.name in CONVENTIONS]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        return (self.spec, self._legal, self._result) == (other.spec, other._legal, other._result)

    __hash__ = Game.__hash__


def _parameters(legal: Legal | None, result: Judge | None) -> list[dict[str, _options.Value]]:
    return [hook_options.defaults(legal, 2), hook_options.defaults(result, 1)]


def _evaluate(state: State) -> float:
    return state._position.evaluate()


def _named(name: str, function: object) -> str | None:
    if function is None:
        return None
    if not callable(function):
        raise _core.SpecError(f"{name} must be a function, not {checks.shown(function)}")
    return str(getattr(function, "__qualname__", type(function).__qualname__))


def variant(
    base: GameLike | None = None,
    /,
    *,
    name: str | None = None,
    legal: Legal | None = None,
    result: Judge | None = None,
    **options: Any,
) -> Game:
    """A base game with other options or, without a base, the stone game of these parts.

    `name` becomes the game's title. Write the option `pass` as `pass_`.

    `legal(state, move)` bars the moves for which it is false; a player whom it leaves without a
    move loses. `result(state)` is asked after every move, and ends the game with "1-0", "0-1" or
    "1/2-1/2", or gives None to leave the matter to the base game. Both see the base game's state.
    Their further parameters, if these have plain defaults, are options of the variant.
    """
    if base is None:
        base = options.pop("base", None)
    elif "base" in options:
        raise _core.SpecError("'base' is given twice")
    base, overrides = KIT if base is None else base, _options.overrides(options)
    names = {name.lower() for found in _parameters(legal, result) for name in found}
    try:
        game, later = load_with(base, overrides), []
    except _core.SpecError:
        if not (later := [pair for pair in overrides if pair[0] in names]):
            raise
        game = load_with(base, [pair for pair in overrides if pair not in later])
    if legal is not None or result is not None:
        game = Variant(game, legal, result)
        game = load_with(game, later) if later else game
    if name is not None:
        vars(game)["_title"] = checks.text("name", name, _core.SpecError)
    return game

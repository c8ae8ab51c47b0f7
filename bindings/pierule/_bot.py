"""Bots: the built-in ones by their specs, and users' own as guests."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from pierule import _checks, _core, _options
from pierule._analysis import Analysis, table_of
from pierule._judge import Evaluator, Judge, name_of
from pierule._state import State


class Chooser(Protocol):
    def choose(self, state: State, seed: int, /) -> str: ...


class Bot:
    """A built-in bot. `bot` makes one."""

    def __init__(self, recipe: _core.Recipe, function: Evaluator | None = None) -> None:
        self._recipe = recipe
        self._function = function
        self._options = (
            recipe.options if function is None else recipe.options_with_evaluator(name_of(function))
        )
        self._idle: list[_core.Bot] = []  # Threads that share the bot each borrow a searcher.

    @property
    def spec(self) -> str:
        """The canonical spec with every option. `str(bot)` leaves out the defaults."""
        return self._options.full_spec

    @property
    def options(self) -> dict[str, _options.Value]:
        return _options.values(self._options)

    def choose(self, state: State, seed: int | None = None) -> str:
        """The name of the bot's move, or of a throw drawn with its odds if chance is to move.

        The same state and seed give the same move, unless the bot has a time budget or several
        threads.
        """
        with self._searcher(state) as searcher:
            return searcher.choose(state._position, _checks.seed(seed))

    def analyse(self, state: State, seed: int | None = None) -> Analysis:
        """Searches a state with the bot's budget, and gives what it found out about each move."""
        seed = _checks.seed(seed)
        with self._searcher(state) as searcher:
            searcher.reset()
            began = time.perf_counter()
            rows, line, nodes, depth = searcher.analyse(state._position, seed)
            seconds = time.perf_counter() - began
        return Analysis(
            game=state.game.spec,
            start=tuple(state.history),
            seed=seed,
            bot=self.spec,
            move=rows[0][0],
            moves=table_of(rows),
            pv=line,
            nodes=nodes,
            seconds=seconds,
            speed=nodes / seconds if nodes else 0.0,
            depth=depth,
        )

    @contextmanager
    def _searcher(self, state: State) -> Iterator[_core.Bot]:
        """Lends a searcher, which is not used again if its search fails."""
        if not isinstance(state, State):
            raise _core.InputError(f"a bot chooses in a state, not in {_checks.shown(state)}")
        if self._function is not None:
            yield self._recipe.make_with_judge(Judge(self._function, state))
            return
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = self._recipe.make()
        if self.options.get("time") is None:
            searcher.reset()
        yield searcher
        self._idle.append(searcher)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._recipe.options.full_spec, self._function)

    def __repr__(self) -> str:
        return self._options.short_spec


BotLike = Chooser | str


def bot(spec: Bot | str, /, **options: object) -> Bot:
    """Makes a bot from its spec, such as "mcts(sims=1000)". Keywords override its options.

    The `evaluator` of `alphabeta` may be a function, which takes a state and gives its value to
    colour 0, from -1 to 1.
    """
    function = None
    if isinstance(spec, Bot):
        function, spec = spec._function, spec._recipe.options.short_spec
    if "evaluator" in options:
        given = options["evaluator"]
        function = given if callable(given) else None
    if function is not None:
        options.pop("evaluator", None)
    text = _checks.text("a bot", spec, _core.SpecError)
    recipe = _core.load_bot(text, _options.overrides(options))
    if function is not None and recipe.options.name != "alphabeta":
        raise _core.SpecError(
            f"{recipe.options.name}: only alphabeta takes a function as its evaluator"
        )
    return Bot(recipe, function)


def _restore(spec: str, function: Evaluator | None) -> Bot:
    return Bot(_core.load_bot(spec, []), function)


def chooser(given: BotLike) -> Chooser:
    if isinstance(given, str):
        return bot(given)
    if isinstance(given, type) or not callable(getattr(given, "choose", None)):
        raise _core.SpecError(
            f"a bot is a spec or an object with choose(state, seed), not {_checks.shown(given)}"
        )
    return given


def spec_of(player: Chooser) -> str:
    """What a result records of a bot."""
    if isinstance(player, Bot):
        return player.spec
    return str(getattr(player, "name", type(player).__qualname__))


def seated(player: Chooser, start: State) -> _core.Recipe | Guest:
    """What the arena takes for a bot. One that runs any Python is a guest."""
    if isinstance(player, Bot) and player._function is None:
        return player._recipe
    return Guest(player, start)


class Guest:
    """Seats a user's bot in the arena, and follows the game for it."""

    def __init__(self, player: Chooser, start: State) -> None:
        self._player = player
        self._start = start
        self._state = start.copy()

    def reset(self) -> None:
        self._state = self._start.copy()

    def observe(self, move: str) -> None:
        self._state.play(move)

    def choose(self, seed: int) -> str:
        move = self._player.choose(self._state.copy(), seed)
        return _checks.text("a bot's move", move, _core.IllegalMoveError)

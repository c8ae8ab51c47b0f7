"""Bots: the built-in ones by their specs, and users' own as guests."""

from __future__ import annotations

from typing import Any, Protocol

from pierule import _checks, _core, _options
from pierule._state import State


class Chooser(Protocol):
    def choose(self, state: State, seed: int, /) -> str: ...


class Bot:
    """A built-in bot. `bot` makes one."""

    def __init__(self, recipe: _core.Recipe) -> None:
        self._recipe = recipe
        self._idle: list[_core.Bot] = []  # Threads that share the bot each borrow a searcher.

    @property
    def spec(self) -> str:
        """The canonical spec with every option. `str(bot)` leaves out the defaults."""
        return self._recipe.options.full_spec

    @property
    def options(self) -> dict[str, _options.Value]:
        return _options.values(self._recipe.options)

    def choose(self, state: State, seed: int | None = None) -> str:
        """The name of the bot's move, or of a throw drawn with its odds if chance is to move.

        The same state and seed give the same move, unless the bot has a time budget or several
        threads.
        """
        if not isinstance(state, State):
            raise _core.InputError(f"a bot chooses in a state, not in {_checks.shown(state)}")
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = self._recipe.make()
        if self.options.get("time") is None:
            searcher.reset()
        move = searcher.choose(state._position, _checks.seed(seed))
        self._idle.append(searcher)
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return bot, (self.spec,)

    def __repr__(self) -> str:
        return self._recipe.options.short_spec


BotLike = Chooser | str


def bot(spec: Bot | str, /, **options: object) -> Bot:
    """Makes a bot from its spec, such as "mcts(sims=1000)". Keywords override its options."""
    text = str(spec) if isinstance(spec, Bot) else _checks.text("a bot", spec, _core.SpecError)
    return Bot(_core.load_bot(text, _options.overrides(options)))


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

"""What the arena is handed for each kind of bot."""

from __future__ import annotations

import contextlib

from pierule import _core
from pierule._play.bots.analysis import Decision
from pierule._play.bots.bot import Bot, Chooser, ProgramBot, bot
from pierule._play.bots.guest import Guest, refereed
from pierule._play.clock import TimeControl
from pierule._play.state import State

_SEARCHERS = ("best", "uct", "mcts", "alphabeta")
_BUDGETS = ("sims", "depth", "nodes", "effort", "time")
_BY_THE_CLOCK = "clock"

Taken = _core.Recipe | _core.Bot | Guest


def is_program(player: Chooser) -> bool:
    return isinstance(player, ProgramBot)


def calls_python(player: Chooser) -> bool:
    """Whether the user's own code chooses or judges its moves."""
    return not (is_program(player) or (type(player) is Bot and player._function is None))


def timed(player: Chooser, control: TimeControl | None) -> Chooser:
    """The bot as it plays under a clock, which takes the place of a budget that nobody gave."""
    if type(player) is not Bot or player._options.name not in _SEARCHERS:
        return player
    options = player.options
    if control is None:
        if options.get("time") == _BY_THE_CLOCK:
            raise _core.InputError(f"{player} needs a clock, such as clock='10+0.1'")
    elif not any(player._recipe.given(name) and options[name] is not None for name in _BUDGETS):
        with contextlib.suppress(_core.SpecError):  # A plugin may have a `best` of its own.
            return bot(player, time=_BY_THE_CLOCK)
    return player


class Seat:
    """A bot's place for one game after another."""

    def taken(self, start: State) -> Taken:
        """For games from this start."""
        raise NotImplementedError

    def accounts(self) -> tuple[int, float] | None:
        """The nodes and CPU seconds since `taken`, if the arena's own count is not the bot's."""
        return None

    def disputes(self) -> bool:
        """Whether the bot's last move left stones on the board that it holds to be dead."""
        return False

    def close(self) -> None:
        pass


def seat_for(player: Chooser, start: State, move_time: float | None) -> Seat:
    if isinstance(player, ProgramBot):
        return _ProgramSeat(player, move_time)
    if not isinstance(player, Bot):
        return _PythonSeat(player, move_time)
    player._warn_of_idle_options(start)
    if player._function is not None and player._options.name == "alphabeta":
        return _JudgedSeat(player)
    return _NativeSeat(player)


class _NativeSeat(Seat):
    def __init__(self, player: Bot) -> None:
        self._player = player

    def taken(self, start: State) -> Taken:
        player = self._player
        return player._recipe if player._function is None else player._made(start)


class _JudgedSeat(Seat):
    """An evaluator in Python needs the history, which only a guest has."""

    def __init__(self, player: Bot) -> None:
        self._player = player

    def taken(self, start: State) -> Taken:
        def choose(state: State, seed: int) -> str:
            searcher = self._player._made(state)
            if guest.clock is not None:
                searcher.hear_clock(guest.clock)
            decision = Decision(*searcher.decide(state._position, seed))
            guest.nodes = decision.nodes
            return decision.move

        guest = Guest(choose, start)
        return guest


class _PythonSeat(Seat):
    def __init__(self, player: Chooser, move_time: float | None) -> None:
        self._player, self._move_time = player, move_time

    def taken(self, start: State) -> Taken:
        def told(state: State, seed: int) -> str:
            if guest.clock is not None and hasattr(self._player, "hear_clock"):
                self._player.hear_clock(guest.clock)
            return self._player.choose(state, seed)

        def choose(state: State, seed: int) -> str:
            return refereed(told, self._move_time, guest.clock)(state, seed)

        guest = Guest(choose, start)
        return guest


class _ProgramSeat(Seat):
    """It has a process of its own, as a twin has, and takes one game at a time."""

    def __init__(self, player: ProgramBot, move_time: float | None) -> None:
        self._controller = player._controller(move_time)
        self._asked = False

    def taken(self, start: State) -> Taken:
        def choose(state: State, seed: int) -> str:
            self._asked = True
            return self._controller.choose(state, guest.clock)

        self._asked = False
        self._controller.begin(start)
        guest = Guest(choose, start)
        return guest

    def accounts(self) -> tuple[int, float]:
        if not self._asked:
            return 0, 0.0
        nodes = self._controller.nodes
        return -1 if nodes is None else nodes, self._controller.seconds

    def disputes(self) -> bool:
        return self._controller.disputed

    def close(self) -> None:
        self._controller.close()

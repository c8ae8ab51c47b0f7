"""Plays a program's side of games: when it starts, how long it may take, and when it ends."""

import contextlib
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from pierule._play.bots.guest import ForfeitError, out_of_time, overstepped, quoted
from pierule._play.bots.program.options import Reader
from pierule._play.bots.program.process import Process
from pierule._play.clock import Clock, allotted
from pierule._play.game import Game
from pierule._play.state import RESIGN, State

_USUAL_SECONDS = 1.0
_SHARE = 0.8  # Of `move_time`, which leaves room for the pipes and for a late answer.


class Controller:
    """A subclass speaks one protocol. The program starts again after any failure."""

    farewell: ClassVar[bytes]

    def __init__(
        self, words: Sequence[str], options: Mapping[str, str], move_time: float | None
    ) -> None:
        self.nodes: int | None = None  # In this game, if the program tells.
        self.disputed = False  # Whether its last move left on the board what it holds to be dead.
        self._words = words
        self._timeout = float(options["timeout"])
        self._time = float(options["time"]) if "time" in options else None
        self._move_time = move_time
        self._clock: Clock | None = None
        self._asked_at = 0.0
        self._running: Process | None = None
        self._seconds = 0.0  # Of CPU time in this game, less that of the running process.
        self._told: list[str] | None = None  # The moves on the program's board, if that is known.
        self._game: Game | None = None
        self._false_start: ForfeitError | None = None

    @staticmethod
    def declare(reader: Reader) -> None:
        """Reads the options that only this protocol has."""

    @staticmethod
    def check(game: Game) -> None:
        """Raises `SpecError` if the protocol cannot express the game."""

    def begin(self, start: State) -> None:
        """Gets the program ready for a game, before any clock runs. A failure costs that game."""
        self.nodes, self.disputed, self._false_start, self._clock = None, False, None, None
        try:
            with self._ended_on_failure():
                self._enter(start)
        except ForfeitError as error:
            self._false_start = error
        self._seconds = -self._running.cpu_seconds() if self._running else 0.0

    def choose(self, state: State, clock: Clock | None = None) -> str:
        """A legal move or "resign", unless it raises `ForfeitError`."""
        failure, self._false_start = self._false_start, None
        if failure is not None:
            raise failure
        self._clock, self._asked_at = clock, time.monotonic()
        with self._ended_on_failure():
            if self._running is None or state.game != self._game:
                self._enter(state)
            return self._choose(state)

    @property
    def seconds(self) -> float:
        """The program's CPU time since `begin`; NaN if it is not known."""
        return self._seconds + (self._running.cpu_seconds() if self._running else 0.0)

    def close(self, *, politely: bool = True) -> None:
        self._seconds = self.seconds
        process, self._running, self._told = self._running, None, None
        if process is not None:
            process.close(self.farewell if politely else b"")

    def _greet(self) -> None:
        """Says what a new process must hear first."""

    def _set_up(self, state: State) -> None:
        """Makes the program ready for the moves of this state's game, from the first."""
        raise NotImplementedError

    def _choose(self, state: State) -> str:
        raise NotImplementedError

    def _enter(self, state: State) -> None:
        self.check(state.game)
        self._game = state.game
        if self._running is None:
            self._running = Process(self._words)
            self._greet()
        self._set_up(state)
        self._told = []

    @property
    def _process(self) -> Process:
        assert self._running is not None
        return self._running

    @contextlib.contextmanager
    def _ended_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close(politely=False)
            raise

    @contextlib.contextmanager
    def _waiting(self, command: str, *, thinking: bool = False) -> Iterator[float]:
        """Gives the deadline for an answer, and turns missing it into a forfeit."""
        now = time.monotonic()
        limits: list[tuple[float, ForfeitError]] = []
        if not thinking:
            hung = f"hung: no answer to '{quoted(command)}' in {self._timeout:g} s"
            limits.append((now + self._timeout, ForfeitError(hung)))
        elif self._move_time is not None:
            limits.append((now + self._move_time, out_of_time(self._move_time)))
        elif self._clock is None:
            seconds = self._timeout + (self._time or 0)
            limits.append((now + seconds, out_of_time(seconds)))
        if self._clock is not None:
            limits.append((self._asked_at + self._clock.own, overstepped(self._clock.own)))
        deadline, failure = min(limits, key=lambda limit: limit[0])
        try:
            yield deadline
        except TimeoutError:
            raise failure from None

    def _thinking_time(self, state: State) -> float:
        """The seconds to tell a program that needs a number for each move."""
        wanted = self._time or (_USUAL_SECONDS if self._clock is None else math.inf)
        if self._clock is not None:
            wanted = min(wanted, allotted(self._clock, state))
        return min(wanted, _SHARE * (self._move_time or math.inf))


def legal(state: State, move: str | None, word: str) -> str:
    """The move that a program's word stood for, if it may be played."""
    if move is None or (move != RESIGN and move not in state.legal_moves()):
        raise illegal(word)
    return move


def illegal(word: str) -> ForfeitError:
    return ForfeitError(f"illegal move '{quoted(word)}'")


def refused(command: str, cause: str) -> ForfeitError:
    return ForfeitError(f"refused '{quoted(command)}': {quoted(cause)}")

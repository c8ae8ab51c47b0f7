"""Plays a UCI program's side of games of chess. python-chess speaks the protocol."""

from __future__ import annotations

import re
from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from pierule._base import checks
from pierule._core import SpecError, check_signals
from pierule._play.bots.guest import ForfeitError, quoted
from pierule._play.bots.program.controller import Controller, illegal, legal
from pierule._play.bots.program.options import Reader
from pierule._play.bots.program.process import Process
from pierule._play.dialects.chess import board_of
from pierule._play.game import Game, is_code
from pierule._play.state import State

if TYPE_CHECKING:
    import chess.engine

_T = TypeVar("_T")

_MOST_NODES = 2**31 - 1
_POLL_SECONDS = 0.05
_SETTING = re.compile(r",(?=[^,=]*=)")  # Any other comma belongs to a value.
_NODES = re.compile(r"info\s(?!string)(?:.*\s)?nodes\s+([0-9]{1,15})\b")


def settings(text: str) -> dict[str, str]:
    """The program's own options, from "Hash=64, Skill Level=3"."""
    found = {}
    for setting in _SETTING.split(text):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and setting.isprintable()):
            raise SpecError(
                f'uci: options are written as "Hash=64, Skill Level=3", not {checks.shown(text)}'
            )
        found[name] = value
    return found


class Uci(Controller):
    farewell = b"quit\n"

    _engine: chess.engine.UciProtocol
    _round: object  # A new one makes python-chess say `ucinewgame`.
    _answer = ""

    def __init__(
        self, words: Sequence[str], options: Mapping[str, str], move_time: float | None
    ) -> None:
        super().__init__(words, options, move_time)
        self._limits = {name: int(options[name]) for name in ("depth", "nodes") if name in options}
        self._settings = settings(options["options"]) if "options" in options else {}

    @staticmethod
    def declare(reader: Reader) -> None:
        reader.time()
        reader.count("depth", 1000, "plies to search for each move")
        reader.count("nodes", _MOST_NODES, "nodes to search for each move")
        own = reader.text("options", 'as "Hash=64, Skill Level=3"', "the program's own options")
        if own is not None:
            settings(own)

    @staticmethod
    def check(game: Game) -> None:
        try:
            import chess  # noqa: F401
        except ImportError:
            raise SpecError("uci needs python-chess: pip install 'pierule[uci]'") from None
        if is_code(game) or game.name != "chess" or game.options["misere"]:
            raise SpecError(f"uci: a UCI program plays chess, not {game}")

    def _greet(self) -> None:
        import chess.engine

        async def introduce() -> None:
            self._engine = chess.engine.UciProtocol()
            self._engine.connection_made(_Pipe(self._process))  # type: ignore[arg-type]
            await self._engine.initialize()

        self._converse("uci", ("id", "option", "uciok"), introduce)
        try:
            self._converse("setoption", (), lambda: self._engine.configure(self._settings))
        except _ProtocolError as error:
            raise SpecError(f"uci: options: {error.__cause__}") from None

    def _set_up(self, state: State) -> None:
        self._round = object()
        self._converse("isready", ("readyok",), self._engine.ping)

    def _choose(self, state: State) -> str:

        board = board_of(state.game)
        for move in state.history:
            if move != "swap":
                board.push_uci(move.replace("-", ""))
        limit = self._limit(state)
        try:
            best = self._converse(
                "go",
                ("readyok", "bestmove"),
                lambda: self._engine.play(board, limit, game=self._round),
            ).move
        except _ProtocolError:
            best = None
        if not best:
            raise illegal("".join(self._answer.split()[1:2]))
        return legal(state, f"{best.uci()[:2]}-{best.uci()[2:]}", best.uci())

    def _limit(self, state: State) -> chess.engine.Limit:
        import chess.engine

        limit = chess.engine.Limit(depth=self._limits.get("depth"), nodes=self._limits.get("nodes"))
        clock = self._clock
        if clock is not None:
            left = (clock.own, clock.other) if state.to_move == 0 else (clock.other, clock.own)
            limit.white_clock, limit.black_clock = left
            limit.white_inc = limit.black_inc = clock.increment
        manages_itself = self._limits or (clock is not None and self._move_time is None)
        if self._time is not None or not manages_itself:
            limit.time = self._thinking_time(state)
        return limit

    def _converse(
        self, command: str, answers: Sequence[str], call: Callable[[], Coroutine[Any, Any, _T]]
    ) -> _T:
        """Runs a call of python-chess, on a thread since this one may have an event loop."""
        import asyncio
        from concurrent import futures

        import chess.engine

        async def fed(deadline: float) -> _T:
            task = asyncio.create_task(call())
            await asyncio.sleep(0)  # It sends its command.
            searched = None
            while (waiting := self._engine.command) is not None and not waiting.result.done():
                line = self._process.line(deadline)
                if nodes := _NODES.match(line):
                    searched = int(nodes[1])
                elif line.split()[0] in answers:
                    self._answer = line
                    self._engine.pipe_data_received(1, f"{line}\n".encode())
            if searched is not None:
                self.nodes = (self.nodes or 0) + searched
            return await task

        waiting = self._waiting(command, thinking=command == "go")
        with waiting as deadline, futures.ThreadPoolExecutor(1) as thread:
            future = thread.submit(asyncio.run, fed(deadline))
            try:
                while not futures.wait([future], _POLL_SECONDS).done:
                    check_signals()
            except BaseException:
                self._process.kill()  # Which ends the thread's wait.
                raise
            try:
                return future.result()
            except chess.engine.EngineError as error:
                raise _ProtocolError(f"broke the protocol: {quoted(str(error))}") from error


class _ProtocolError(ForfeitError):
    """python-chess has refused something."""


class _Pipe:
    """As much of asyncio's transport as python-chess needs to write to a `Process`."""

    def __init__(self, process: Process) -> None:
        self.write = process.write

    def get_pipe_transport(self, number: int) -> _Pipe:
        return self

    def get_pid(self) -> None:
        """It is only shown in the log."""

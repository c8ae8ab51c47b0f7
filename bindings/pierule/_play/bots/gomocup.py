"""Plays a program's side of games of Gomoku, by the protocol of Gomocup and Piskvork."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from pierule._core import SpecError
from pierule._play.bots.program.controller import Controller, legal, refused
from pierule._play.bots.program.options import Reader
from pierule._play.dialects import cell_name, sides
from pierule._play.game import Game, is_code, load
from pierule._play.state import State

# The options in which a game may differ from `gomoku`.
_FREE = ("size", "width", "height", "setup", "start", "exact", "swap", "max_moves")
_REMARKS = ("MESSAGE", "DEBUG", "INFO")
_FAILURES = ("ERROR", "UNKNOWN")
_POINT = re.compile(r"([0-9]{1,2})\s*,\s*([0-9]{1,2})")
_UNLIMITED = 2**31 - 1


def _point(cell: str) -> str:
    return f"{ascii_lowercase.index(cell[0])},{int(cell[1:]) - 1}"


def _cell(point: str) -> str | None:
    found = _POINT.fullmatch(point)
    return (found and cell_name(int(found[1]), int(found[2]))) or None


def _milliseconds(seconds: float) -> int:
    """0 would mean no limit."""
    return max(int(1000 * seconds), 1)


class Gomocup(Controller):
    farewell = b"END\r\n"

    _sides: tuple[int, int] | None  # Of the program's board, once it has one.

    def __init__(
        self, words: Sequence[str], options: Mapping[str, str], move_time: float | None
    ) -> None:
        super().__init__(words, options, move_time)
        self._memory = int(options.get("memory", 0)) << 20

    @staticmethod
    def declare(reader: Reader) -> None:
        reader.time()
        reader.count("memory", 1 << 20, "megabytes that the program may use")

    @staticmethod
    def check(game: Game) -> None:
        options = {} if is_code(game) else game.options
        usual = load("gomoku").options
        if any(options.get(name, "") != usual[name] for name in usual if name not in _FREE):
            raise SpecError(f"gomocup: such a program plays gomoku or standard-gomoku, not {game}")

    def _greet(self) -> None:
        self._sides = None

    def _set_up(self, state: State) -> None:
        width, height = sides(state.game)
        if self._sides is None:
            command = f"START {width}" if width == height else f"RECTSTART {width},{height}"
            if (cause := self._refusal(command)) is not None:
                raise refused(command, cause)
            self._sides = width, height
        elif self._sides != (width, height) or self._refusal("RESTART") is not None:
            self.close()
            self._enter(state)
            return
        rule = int(bool(state.game.options["exact"]))
        self._send(f"INFO rule {rule}", f"INFO max_memory {self._memory}", "INFO game_type 1")

    def _choose(self, state: State) -> str:
        command, *rest = self._position(state)
        clock = self._clock
        self._send(
            f"INFO timeout_match {_milliseconds(clock.initial) if clock else 0}",
            f"INFO timeout_turn {_milliseconds(self._thinking_time(state))}",
            f"INFO time_left {_milliseconds(clock.own) if clock else _UNLIMITED}",
            command,
            *rest,
        )
        with self._waiting(command, thinking=True) as deadline:
            while True:
                first, text, line = self._heard(deadline)
                if first == "SUGGEST":
                    self._send(f"PLAY {_point(legal(state, _cell(text), text))}")
                elif first in _FAILURES:
                    raise refused(command, text or first)
                elif first not in _REMARKS:
                    break
        move = legal(state, _cell(line), line)
        self._told = [*state.history, move]
        return move

    def _position(self, state: State) -> list[str]:
        """The lines that ask for a move. A program knows its stones only as its own."""
        history, start = state.history, state.game.start().board
        if self._told and self._told == history[:-1] and history[-1] != "swap":
            return [f"TURN {_point(history[-1])}"]
        if self._told != []:
            self._enter(state)
        stones = start | {one.move: one.colour for one in state._steps() if one.move != "swap"}
        lines = [f"{_point(at)},{1 if own == state.to_move else 2}" for at, own in stones.items()]
        return ["BOARD", *lines, "DONE"] if lines else ["BEGIN"]

    def _refusal(self, command: str) -> str | None:
        """Why the program does not say OK. A banner is skipped."""
        self._send(command)
        with self._waiting(command) as deadline:
            while True:
                first, text, _ = self._heard(deadline)
                if first == "OK":
                    return None
                if first in _FAILURES:
                    return text or first

    def _heard(self, deadline: float) -> tuple[str, str, str]:
        """The first word of a line, the rest, and the whole."""
        line = self._process.line(deadline)
        first, *rest = line.split(maxsplit=1)
        return first.upper(), "".join(rest), line

    def _send(self, *lines: str) -> None:
        self._process.write("".join(f"{line}\r\n" for line in lines).encode())

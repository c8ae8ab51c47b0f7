"""Plays a GTP program's side of games."""

import math
import warnings

from pierule._play.bots.gtp import stones
from pierule._play.bots.gtp.protocol import Response, parse_response
from pierule._play.bots.guest import ForfeitError
from pierule._play.bots.program.controller import Controller, legal, refused
from pierule._play.bots.program.process import LONGEST_ANSWER, Process
from pierule._play.clock import Clock
from pierule._play.dialects import BoardDialect, Dialect, dialect_of
from pierule._play.state import RESIGN, State

_CLEAN_UP = "kgs-genmove_cleanup"
_FISCHER = "kata-time_settings"


def ask(process: Process, command: str, deadline: float) -> Response:
    process.write(f"{command}\n".encode())
    output = b""
    while (response := parse_response(output.decode(errors="replace"))) is None:
        output += process.read(deadline)
        if len(output) > LONGEST_ANSWER:
            raise ForfeitError(f"wrote over a megabyte, and no answer to {command!r}")
    return response


class Gtp(Controller):
    farewell = b"quit\n"

    _dialect: Dialect
    _known: dict[str, bool]
    _knows_clock: bool
    _cleaning: bool
    _captures_left: int  # The moves that may still be made for a program that cannot clean up.

    def _greet(self) -> None:
        self._known = {}

    def _set_up(self, state: State) -> None:
        self._dialect = dialect_of(state.game)
        self._cleaning = False
        self._captures_left = len(state.game.start().legal_moves())
        self._clear(state)

    def _clear(self, state: State) -> None:
        for command in self._dialect.set_up(state):
            self._ask(command.text, optional=command.optional)
        self._told, self._knows_clock = [], False
        if isinstance(self._dialect, BoardDialect) or stones.can_be_set_up(state.game):
            for cell, colour in state.game.start().board.items():
                if not self._ask(self._play(colour, cell), optional=True).success:
                    warnings.warn(
                        f"{self._words[0]} refuses the stones that {state.game} begins with, so "
                        "it is taken to have them already",
                        stacklevel=2,
                    )
                    break

    def _choose(self, state: State) -> str:
        if self._told and self._told != state.history[: len(self._told)]:  # Another game.
            self._set_up(state)
        move = self._generated(state, _CLEAN_UP if self._cleaning else "genmove")
        self.disputed = False
        if move == "pass" and self._dialect.lead(state) is not None:
            return self._instead_of_passing(state)
        return move

    def _generated(self, state: State, command: str) -> str:
        self._catch_up(state)
        if self._clock is not None:
            self._tell(self._clock, state.to_move)
        word = self._ask(f"{command} {_letter(state.to_move)}", thinking=True).text
        move = legal(state, self._dialect.move(word), word)
        self._told = None if move in (self._dialect.untold, RESIGN) else [*state.history, move]
        return move

    def _instead_of_passing(self, state: State) -> str:
        """Every stone counts as alive, so those that the program holds dead must be captured."""
        if 1 - state.to_move not in state.board.values():
            return "pass"
        if not self._cleaning and self._knows(_CLEAN_UP):
            self._cleaning = True
            self._take_back(state)
            if (move := self._generated(state, _CLEAN_UP)) != "pass":
                return move
        dead = self._dead_stones(state)
        if dead and self._captures_left and (capture := stones.attack(state, dead)):
            self._captures_left -= 1
            self._take_back(state)
            return capture
        self.disputed = bool(dead)
        return "pass"

    def _dead_stones(self, state: State) -> set[str]:
        """Those of the other colour."""
        if not self._knows("final_status_list"):
            return set()
        listed = self._ask("final_status_list dead", optional=True)
        named = {self._dialect.move(word) for word in listed.text.split() if listed.success}
        return {at for at, colour in state.board.items() if at in named and colour != state.to_move}

    def _take_back(self, state: State) -> None:
        undone = self._knows("undo") and self._ask("undo", optional=True).success
        self._told = state.history if undone else None

    def _catch_up(self, state: State) -> None:
        hidden, told = self._dialect.untold, self._told
        if told is None or hidden in state.history[len(told) :]:
            self._clear(state)
            told = []
        for step in state._steps(len(told)):
            if step.move != hidden:
                self._ask(self._play(step.colour, step.move))

    def _tell(self, clock: Clock, colour: int) -> None:
        """GTP 2 has whole seconds and no increment, which so shows only in the time left."""
        exact = self._knows(_FISCHER)
        if not self._knows_clock:
            fischer = f"{_FISCHER} fischer {clock.initial:.3f} {clock.increment:.3f}"
            absolute = f"time_settings {math.ceil(clock.initial)} 0 0"
            self._ask(fischer if exact else absolute, optional=True)
            self._knows_clock = True
        for side, left in ((1 - colour, clock.other), (colour, clock.own)):
            seconds = f"{left:.3f}" if exact else math.floor(left)
            self._ask(f"time_left {_letter(side)} {seconds} 0", optional=True)

    def _play(self, colour: int, move: str) -> str:
        return f"play {_letter(colour)} {self._dialect.spelled(move)}"

    def _knows(self, name: str) -> bool:
        if name not in self._known:
            answer = self._ask(f"known_command {name}", optional=True)
            self._known[name] = answer == Response(True, "true")
        return self._known[name]

    def _ask(self, command: str, *, thinking: bool = False, optional: bool = False) -> Response:
        with self._waiting(command, thinking=thinking) as deadline:
            response = ask(self._process, command, deadline)
        if not response.success and not optional:
            raise refused(command, response.text)
        return response


def _letter(colour: int) -> str:
    """A throw of the dice goes as Black's."""
    return "w" if colour == 1 else "b"

"""The targets of python_targets.py for what controllers send, and for what programs answer."""

import contextlib
import functools
import logging
import re
import warnings
from pathlib import Path
from unittest import mock

import pierule
from pierule._base import text_file
from pierule._faces.gtp import engine
from pierule._play.bots.gtp import life, protocol
from pierule._play.bots.guest import ForfeitError
from pierule._play.bots.program import controller, options, process
from pierule._play.bots.protocols import PROTOCOLS, program_options
from pierule._play.clock import Clock

life._GAMES = 2  # More would reach no more code, and take seconds on a large board.
logging.getLogger("chess.engine").disabled = True

SERVED = ["go(size=7)", "hex(size=3)", "hex(width=2, height=4, swap=true)", "gomoku(size=5)"]
SEATED = [
    ("gtp", 'go(size=3, setup="0: b2; 1: a1")'),
    ("gtp", "hex(size=3, swap=true)"),
    ("uci", "chess"),
    ("gomocup", "gomoku(size=5)"),
]
loaded = functools.cache(pierule.load)


def commands(data):
    """The first byte picks a game. What follows a form feed is the one file that there is."""
    text, _, file = data[1:].partition(b"\f")

    def read_bytes(path, most_bytes):
        if path != Path("a.sgf"):
            raise pierule.InputError("there is no such file")
        return file

    server = engine.Engine(loaded(SERVED[sum(data[:1]) % len(SERVED)]), pierule.bot("random"), 1)
    with mock.patch.object(text_file, "read_bytes", read_bytes):
        for line in text.decode(errors="replace").split("\n"):
            before = server.respond("showboard")
            if not (response := server.respond(line)):
                continue
            assert response.index("\n\n") == len(response) - 2
            if not protocol.parse_response(response).success:
                assert server.respond("showboard") == before
            elif protocol.parse_command(line).name == "play" and "resign" not in line.lower():
                assert server.respond("undo").startswith("=")
                assert server.respond("showboard") == before
                assert server.respond(line) == response


class Recital(process.Process):
    """Says what it was given, a piece at a time, and then nothing. No program runs."""

    def __init__(self, pieces):
        self._pieces, self._unread = pieces, b""

    def read(self, deadline):
        if not self._pieces:
            raise TimeoutError
        return self._pieces.pop()

    def write(self, data):
        assert data.endswith(b"\n")

    def cpu_seconds(self):
        return 0.0

    def close(self, farewell=b""):
        pass

    kill = close


def answers(data):
    """The first byte picks a protocol and a clock. A program can only move or forfeit."""
    pick = sum(data[:1])
    name, spec = SEATED[pick % len(SEATED)]
    clock = Clock(60, 60, 1, 60) if pick // len(SEATED) % 2 else None
    pieces = re.split(rb"(?<=\n\n)", data[1:])[::-1]
    player = PROTOCOLS[name](["program"], options.stated(program_options(name, {})), None)
    state = loaded(spec).start()
    with (
        mock.patch.object(controller, "Process", return_value=Recital(pieces)),
        warnings.catch_warnings(action="ignore"),
        contextlib.closing(player),
    ):
        try:
            player.begin(state)
            while not state.over and (move := player.choose(state, clock)) != "resign":
                state.play(move)
                if not state.over:
                    state.play(state.legal_moves()[0])
        except ForfeitError as error:
            reason = str(error)
        except pierule.InputError as error:
            raise AssertionError("an answer must not stop the run") from error
        else:
            return
    assert reason.isprintable()


TARGETS = {"commands": commands, "answers": answers}

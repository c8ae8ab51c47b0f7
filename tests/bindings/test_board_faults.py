"""A mistake in the rules of a board game names its line and the moves, and crashes nothing."""

import importlib.util
import signal
import subprocess
import sys

import pytest

import pierule

RULES = """
from pierule.board import *

class Slip(BoardGame):
    jit = {jit}
    mistake = Option(0)
    drop, pair = Action("{{}}"), Action("{{}}-{{}}")

    def grid(self):
        return squares(9)

    def moves(self, board):
        for cell in board.empty:
            yield self.drop(cell)
        if self.mistake == 1 and board[0] == 0:
            for cell in board.cells:
                for other in board.cells:
                    yield self.pair(cell, other)

    def play(self, board, move):
        board[move.target] = board.mover
        if move.target != 1:
            return
        if self.mistake == 2:
            board[move.target + 100] = 0
        if self.mistake == 3:
            board[0] = (0, 1)[move.target + 1]
        if self.mistake == 4:
            raise ValueError(f"not on {{move.target}}")
        if self.mistake == 5:
            board[0] = 1 // (move.target - 1)
        while self.mistake == 6:
            board[0] = 1
        if self.mistake == 7:
            board[0] = self.down(1)
        {extra}

    def down(self, depth):
        return 0 if depth == 0 else 1 - self.down(depth + 1)

    def result(self, board, move):
        return 7 if self.mistake == 8 and move.target == 1 else None
"""


def rules(folder, jit=True, extra=""):
    (file := folder / "slip.py").write_text(RULES.format(jit=jit, extra=extra))
    return file


def line_of(file, text):
    (number,) = (i for i, line in enumerate(file.read_text().splitlines(), 1) if text in line)
    return f"slip.py, line {number}:"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return {jit: rules(tmp_path_factory.mktemp("rules"), jit) for jit in (True, False)}


@pytest.mark.parametrize("jit", [True, False])
@pytest.mark.parametrize(
    ("mistake", "cause", "line"),
    [
        (1, "over 4,096 moves", "yield self.pair"),
        (2, "cell 101 is out of range", "+ 100"),
        (3, "tuple index out of range", "(0, 1)["),
        (4, "ValueError: not on 1", "raise"),
        (5, "ZeroDivisionError", "1 //"),
        (7, "ecursion", "1 - self.down"),
        (8, "DRAW, not 7", "def result"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_moves(files, jit, mistake, cause, line):
    game = pierule.load(files[jit], mistake=mistake)
    assert game.compiled == jit
    with pytest.raises(pierule.InputError, match=cause) as caught:
        pierule.State(game, ["c3", "d4", "a1", "b1"])
    assert line_of(files[jit], line) in str(caught.value)
    assert "after the moves: c3 d4 a1" in str(caught.value)


@pytest.mark.parametrize("mistake", [2, 6, 7])
def test_a_mistake_on_any_thread_reaches_the_caller(files, mistake):
    game = pierule.load(files[True], mistake=mistake)
    with pytest.raises(pierule.InputError, match=r"(?s)slip\.py, line.*after the moves: .*b1"):
        pierule.match(game, "mcts(sims=50)", "random", 8, seed=1, threads=2)


def test_an_endless_loop_in_compiled_rules_is_stopped(files):
    with pytest.raises(pierule.InputError, match="does not end") as caught:
        pierule.State(pierule.load(files[True], mistake=6), ["b1"])
    assert line_of(files[True], "while") in str(caught.value)


def test_ctrl_c_ends_an_endless_loop_in_plain_rules(tmp_path):
    file = rules(tmp_path, False, "print(flush=True)\n        while True: pass")
    program = f"import pierule; pierule.playouts({str(file)!r}, 10)"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in process.communicate(timeout=60)[1]


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("import json; json.dumps(1)", "import"),
        ("self.calls = 1", "declare a Counter"),
        ("parts = [0, 'a']; parts.append(None)", "cannot be compiled"),
    ],
)
def test_rules_that_cannot_be_compiled_run_slowly_with_a_warning(tmp_path, extra, cause):
    file = rules(tmp_path, True, extra)
    with pytest.warns(UserWarning, match="runs as plain Python") as caught:
        game = pierule.load(file)
    words = str(caught[0].message)
    assert cause in words
    assert line_of(file, extra) in words
    assert len(words.splitlines()) == 3
    assert not game.compiled
    assert pierule.State(game, ["b1"]).board == {"b1": 0}


def test_without_numba_the_rules_still_run(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert importlib.util.find_spec("numba") is None
    with pytest.warns(UserWarning, match=r"pierule\[jit\]"):
        assert pierule.perft(rules(tmp_path), 1) == 81


def test_check_finds_rules_that_mean_something_else_when_compiled(tmp_path):
    file = rules(tmp_path, True, "board[1] = int((move.target + 2) * 2**62 > 0)")
    (fault,) = pierule.check(file, seed=1).faults
    assert "differently when compiled" in fault


def test_importing_pierule_does_not_import_numba():
    program = "import sys, pierule.board; sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0

"""Programs play several games at once, one process each, and none is left."""

import os
import shlex
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

import pierule

HEX = "hex(size=3)"
# It notes its process and its commands, and plays the first free cell.
MOCK = """
import os, sys, time
folder = sys.argv[1]
log = open(f"{{folder}}/{{os.getpid()}}", "w", buffering=1)
for line in sys.stdin:
    log.write(line)
    command, *words = line.split()
    answer = ""
    if command in ("boardsize", "clear_board"):
        free = [column + row for row in "123" for column in "abc"]
    elif command == "play":
        free.remove(words[1].lower())
    elif command == "genmove":
        {think}
        answer = free.pop(0)
    print("=", answer, end="\\n\\n", flush=True)
"""


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "logs").mkdir()
    return folder


@pytest.fixture
def program(tmp_path, logs):
    def make(think="pass"):
        (file := tmp_path / "mock.py").write_text(MOCK.format(think=think))
        words = sys.executable, "-S", str(file), str(logs)
        return pierule.bot("gtp", cmd=shlex.join(words), timeout=600)

    return make


def left_running(logs):
    return [log.name for log in logs.iterdir() if Path("/proc", log.name).exists()]


def test_each_thread_has_one_process_and_the_games_are_the_same(program, logs):
    def frame(player, threads):
        return pierule.match(HEX, player, "uct(sims=9)", 9, seed=1, threads=threads).to_frame()

    # No move is made until three processes run.
    together = frame(program("while len(os.listdir(folder)) < 3: time.sleep(0.01)"), 3)
    assert len([*logs.iterdir()]) == 3
    assert left_running(logs) == []
    assert set(together["forfeit"]) == {""}
    assert together.equals(frame(program(), 1))


def test_a_program_that_plays_itself_has_two_processes(program, logs):
    player = program()
    assert pierule.match(HEX, player, player, 4, threads=1).forfeits == 0
    assert len([*logs.iterdir()]) == 2


def test_a_bot_in_python_stays_on_the_calling_thread(program):
    threads = set()

    class Own:
        def choose(self, state, seed):
            threads.add(threading.current_thread())
            return state.legal_moves()[-1]

    pierule.match(HEX, program(), Own(), 4, threads=4)
    assert threads == {threading.current_thread()}


def test_ctrl_c_ends_every_game_and_process(program, logs):
    def interrupt():
        while sum("genmove" in log.read_text() for log in logs.iterdir()) < 2:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        pierule.match(HEX, program("time.sleep(600)"), "random", 100, threads=2)
    assert len([*logs.iterdir()]) == 2
    assert left_running(logs) == []


def test_a_test_that_decides_ends_them_too(program, logs):
    played = pierule.match(HEX, "alphabeta", program(), sprt=(0, 200), openings="random", threads=2)
    assert played.sprt.decision is not None
    assert left_running(logs) == []


def test_a_program_is_told_the_clock_and_forfeits_when_it_runs_out(program, logs):
    pierule.match(HEX, program(), "random", 1, clock="9000+1")
    assert "time_left b 9000 0\n" in next(logs.iterdir()).read_text()
    played = pierule.match(HEX, program("time.sleep(600)"), "random", 1, clock=0.05)
    assert list(played.to_frame()["forfeit"]) == ["out of time: no move in the 0.05 s on its clock"]
    assert left_running(logs) == []


def test_a_programs_cpu_time_is_its_own_and_its_nodes_are_not_made_up(program, tmp_path):
    burn = "end = time.process_time() + 0.05\n        while time.process_time() < end: pass"
    pierule.match(HEX, program(burn), "uct(sims=9)", 2, threads=1, out=tmp_path / "a.db")
    stored = pierule.read_results(tmp_path / "a.db")
    frame = stored.to_frame(seconds=True)
    moves = (frame["length"] + 1 - frame["player"]) // 2
    assert (frame["seconds"] > 0.05 * moves - 0.03).all()
    assert frame["nodes"].isna().all()
    assert list(stored.compute["nodes"].isna()) == [True, False]

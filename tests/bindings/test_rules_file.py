"""Rules in a .py file: where it is run, and where it never is."""

import json
import linecache
import pickle
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

import pierule
from pierule._faces.cli import main
from pierule._faces.gtp.engine import Engine
from pierule._faces.serve import trained

HEAP = '''\
"""A file of rules."""
from __future__ import annotations

from dataclasses import dataclass

import pierule


@dataclass(frozen=True)
class Position:
    stones: int
    colour: int


class Heap(pierule.Game):
    """Take one or two stones."""

    def __init__(self, size=5):
        self.size = size

    def setup(self):
        return Position(self.size, 0)

    def to_move(self, position):
        return position.colour

    def moves(self, position):
        return ["one", "two"][: position.stones]

    def after(self, position, move):
        return Position(position.stones - 1 - (move == "two"), 1 - position.colour)

    def result(self, position):
        return None if position.stones else ("0-1", "1-0")[position.colour]


if __name__ == "__main__":
    raise SystemExit("run as a script")
'''
HOOKED = """\
import pierule
game = pierule.variant("hex(size=3)", legal=lambda state, move, barred="a1": move != barred)
"""
QUICK = ["--bot", "random", "--games", "4", "--seed", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("heap.py").write_text(HEAP)
    Path("hooked.py").write_text(HOOKED)


def test_a_file_is_a_game_with_options():
    assert str(pierule.load("heap.py")) == str(pierule.load(Path("heap.py"))) == "heap(size=5)"
    assert str(pierule.load("heap.py(size=6, swap=true)", size=7)) == "heap(size=7, swap=true)"
    assert "b2" not in pierule.load("hooked.py(size=4, barred=b2)").start().legal_moves()
    Path("Heap (1).PY").write_bytes(b"\xef\xbb\xbf" + HEAP.replace("\n", "\r\n").encode())
    assert pierule.solve("Heap (1).PY(size=3)").value == -1


def test_a_text_runs_once_and_an_edit_anew():
    first = pierule.load("heap.py")
    pierule.variant("heap.py", name="Mine")
    assert (pierule.load("./heap.py"), pierule.load("heap.py").title) == (first, "Heap")
    Path("heap.py").write_text(edited := HEAP.replace("size=5", "size=8"))
    second = pierule.load("heap.py")
    assert (type(second) is type(first), second.size) == (False, 8)
    Path("heap.py").unlink()
    linecache.checkcache()
    assert "".join(linecache.getlines(second.setup.__code__.co_filename)) == edited


def test_the_most_derived_class_is_taken_and_siblings_are_its_own():
    for size in (3, 4):
        Path(f"{size}").mkdir()
        Path(f"{size}/parent.py").write_text(HEAP.replace("size=5", f"size={size}"))
        Path(f"{size}/a.py").write_text("from parent import *\nclass A(Heap): 0\nclass B(A): 0\n")
        assert str(pierule.load(f"{size}/a.py")) == f"b(size={size})"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("from pierule import Game", "defines no game"),
        ("game = 3", "`game` must be a game, not 3"),
        (HEAP + "class Other(pierule.Game): pass", "several games (Heap, Other)"),
        (HEAP.replace("size=5", "size"), "Heap is missing a required argument: 'size'"),
        ("x = 1\ndef f(:", "bad.py, line 2: SyntaxError"),
        ("def f():\n    1 / 0\nf()", "bad.py, line 2: ZeroDivisionError"),
        ("raise SystemExit(0)", "bad.py, line 1: SystemExit"),
        ("import pierule\npierule.load('bad.py')", "loads itself"),
        (HEAP.replace("position.stones - 1", "stones"), "bad.py, line 31: NameError"),
        ("x = '\0'", "save the file as UTF-8"),
        ("#" * 2**21, "too large"),
    ],
    ids=range(11),
)
def test_a_mistake_is_told_in_a_line_or_two(text, words, capsys):
    Path("bad.py").write_text(text)
    assert main(["perft", "bad.py", "2"]) == 2
    said = capsys.readouterr().err
    assert words in said
    assert said.count("\n") <= 2


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("games heap.py", "Take one or two stones."),
        ("games hooked.py", "barred"),
        ("solve heap.py", "first player wins"),
        ("match heap.py random random --games 2", "random scores"),
        ("tournament heap.py(size=4) random mcts(sims=2,memory=1) --games 2", "mcts"),
        (f"compare heap.py --grid size=3,4 --no-prove {' '.join(QUICK)}", "size=4"),
        (f"tune heap.py size 1 2 {' '.join(QUICK)}", "size="),
    ],
)
def test_the_verbs_take_a_file(command, words, capsys):
    assert main(command.split()) == 0
    assert words in capsys.readouterr().out


def test_a_model_does_not_replace_the_rules(capsys):
    assert main(["train", "heap.py(size=3)", "--out", "heap.py"]) == 2
    assert "heap.py holds the game" in capsys.readouterr().err


def test_a_study_names_the_file_and_notices_an_edit():
    keywords = {"bot": "random", "games": 4, "prove": False, "seed": 1, "out": "a.db"}
    study = pierule.balance(pierule.load("heap.py(size=4)", swap=True), **keywords)
    assert shlex.split(study.command)[2] == "heap.py(size=4, swap=true)"
    Path("moved.py").write_text(f"# A remark.\n{HEAP}")
    assert pierule.balance("moved.py(size=4, swap=true)", **keywords).summary == study.summary
    Path("heap.py").write_text(HEAP.replace('== "two"', '!= "one"'))
    with pytest.raises(pierule.InputError, match="code or its data was edited"):
        pierule.balance("heap.py(size=4, swap=true)", **keywords)


BOARD = """\
from pierule.board import *
GOAL = [3]
class Row(BoardGame):
    jit = symmetric = False
    drop, left = Action("{}"), Counter(5)
    def grid(self): return squares(3)
    def moves(self, board): return [self.drop(cell) for cell in board.empty]
    def play(self, board, move): board[move.target] = board.mover
    def result(self, board, move): return board.mover if board.line(move.target) in GOAL else None
"""


@pytest.mark.parametrize(
    "edit", [("[3]", "[2]"), ("squares", "rhombus"), ("(5)", "(6)"), ('"{}"', '"x{}"')]
)
def test_an_edit_of_a_board_game_is_noticed(edit):
    def played(text):
        Path("row.py").write_text(text)
        return pierule.match("row.py", "random", "random", 2, seed=1, out="a.db").score

    assert played(BOARD) == played(f"# A remark.\n{BOARD}")
    with pytest.raises(pierule.InputError, match="edited"):
        played(BOARD.replace(*edit))


def test_a_pickle_carries_the_text():
    games = [pierule.load(pierule.load(f, size=4), swap=True) for f in ("heap.py", "hooked.py")]
    games.append(pierule.variant("heap.py", name="Mine"))
    packed = pickle.dumps(games)
    assert pickle.loads(packed) == games
    for file in Path().glob("*.py"):
        file.unlink()
    code = (
        f"import pickle, sys; sys.path[:] = {sys.path}; import pierule\n"
        "print([(g.spec, g.title, pierule.perft(g, 2)) for g in pickle.load(sys.stdin.buffer)])"
    )
    said = subprocess.check_output([sys.executable, "-c", code], input=packed)
    assert said.decode().strip() == str([(g.spec, g.title, pierule.perft(g, 2)) for g in games])


def test_a_game_named_like_a_built_in_one_is_not_taken_for_it():
    Path("mine.py").write_text(HEAP.replace("class Heap", "class Hex"))
    played = pierule.match("mine.py", "random", "random", 2, seed=1, out="a.db")
    rated = pierule.tournament(["hex(size=2)", "mine.py"], ["random", "random"], games=2, seed=1)
    for result in (played, pierule.read_results("a.db")):
        result.to_records("a.game")
        assert len(pierule.read_records("a.game", "mine.py")) == 2
        with pytest.raises(pierule.InputError, match="written in Python"):
            pierule.read_records("a.game")
        with pytest.raises(pierule.InputError, match=r"only \.game"):
            result.to_records("a.sgf")
    rated.to_records("b.game")
    assert Path("b.game").read_text().count('[Rules "Python"]') == 2


@pytest.fixture
def trap():
    """Its code leaves a file behind."""
    for name in ("trap.py", "TRAP.PY"):
        Path(name).write_text(f"open('ran', 'w').close()\n{HEAP}")
    Path("link.py").symlink_to("trap.py")
    Path("link.toml").symlink_to("trap.py")
    Path("link").symlink_to("trap.py")
    yield
    assert not Path("ran").exists()


NAMES = ["trap.py", "TRAP.PY", " ./trap.py (size=3) ", "link.py"]


@pytest.mark.usefixtures("trap")
@pytest.mark.parametrize("name", [*NAMES, "trap.py/", "trap.py/.", "link.toml", "link"])
@pytest.mark.parametrize(
    ("verb", "file", "text"),
    [
        ("replay", "a.game", '[Game "{}"]\n1. one'),
        ("replay", "a.pgn", '[Game "{}"]\n1. e4'),
        ("games", "a.toml", 'base = "{}"'),
        ("tournament", "a.toml", 'game = "{}"\nbots = ["random", "random"]'),
        ("tournament", "a.toml", 'game = ["hex", "{}"]\nbots = ["random", "random"]'),
    ],
)
def test_no_file_runs_the_rules_that_it_names(verb, file, text, name):
    Path(file).write_text(text.format(name))
    use = {"replay": pierule.read_records, "games": pierule.load, "tournament": pierule.tournament}
    with pytest.raises(pierule.InputError, match="is Python code" if name in NAMES else None):
        use[verb](file)


@pytest.mark.usefixtures("trap")
def test_a_results_file_runs_nothing():
    keywords = {"bot": "random", "games": 4, "prove": False, "seed": 1, "out": "a.db"}
    spec = pierule.balance("hex(size=2)", **keywords).game
    pierule.match("hex(size=2)", "random", "random", 2, seed=1, out="b.db")
    for file in ("a.db", "b.db"):
        with sqlite3.connect(file) as old:
            script = "\n".join(old.iterdump()).replace(json.dumps(spec), '"trap.py"')
            (version,) = old.execute("PRAGMA user_version").fetchone()
            (kind,) = old.execute("PRAGMA application_id").fetchone()
        with sqlite3.connect(f"new-{file}") as new:
            new.executescript(
                f"{script} PRAGMA user_version={version}; PRAGMA application_id={kind}"
            )
        old.close()
        new.close()
    assert pierule.read_results("new-a.db").study.game == "trap.py"
    pierule.read_results("new-b.db").to_records("b.game")
    assert '[Game "trap.py"]' in Path("b.game").read_text()
    with pytest.raises(pierule.InputError, match="is Python code"):
        pierule.read_records("b.game")
    with pytest.raises(pierule.InputError, match=r"holds a run with game 'trap\.py'"):
        pierule.balance("hex(size=2)", **keywords | {"out": "new-a.db"})


@pytest.mark.usefixtures("trap")
def test_a_model_runs_nothing(monkeypatch):
    model = pierule.read_model(Path(__file__).parents[1] / "promises/format-1/hex.model")
    object.__setattr__(model, "game", "trap.py")
    monkeypatch.setattr(trained, "read_model", lambda path: model)
    with pytest.raises(pierule.InputError, match="is Python code"):
        trained.Trained("a.model")


@pytest.mark.usefixtures("trap")
def test_gtp_runs_nothing():
    engine = Engine(pierule.load("heap.py"), pierule.bot("random"), 1)
    assert engine.respond("play b one").startswith("=")
    for command in ("loadsgf", "boardsize", "komi", "play w", "set_game"):
        assert engine.respond(f"{command} trap.py").startswith("?")

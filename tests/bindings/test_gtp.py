import os
import pickle
import random
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import pierule
from pierule._faces.gtp.engine import Engine
from pierule._play.bots.gtp.controller import ask
from pierule._play.bots.program.process import Process, command_line
from pierule._play.dialects import dialect_of
from pierule._play.series import Played, Series

MOCK = """
import os, subprocess, sys, time
print("A banner", flush=True)
for line in sys.stdin:
    answer = "= "
    if line.startswith({on!r}):
        {act}
    print(answer, end="\\r\\n\\r\\n", flush=True)
"""


@pytest.fixture(autouse=True)
def _children_import_this_package(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(pierule.__file__).parents[1]))


def program(*words, **options):
    return pierule.bot("gtp", cmd=shlex.join([sys.executable, *map(str, words)]), **options)


@pytest.fixture
def mock(tmp_path):
    def make(act, on="genmove", **options):
        (tmp_path / "mock.py").write_text(MOCK.format(act=act, on=on))
        return program("-S", tmp_path / "mock.py", tmp_path / "note", **options)

    return make


def play(game, bot, other=None, **keywords):
    parts = []
    bots = bot, other or pierule.bot("random")
    series = Series(pierule.load(game).start(), bots, 1, paired=True, keep_moves=True, **keywords)
    series.stream(range(2), 1, lambda part: not parts.append(part))
    return Played.joined(parts)


def engine(game):
    respond = Engine(pierule.load(game), pierule.bot("random"), 1).respond
    return lambda *lines: [respond(line).strip() for line in lines]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        ("sys.exit('no network')", "crashed with exit status 1: no network"),
        ("os.kill(os.getpid(), 9)", "crashed with signal 9"),
        ("answer = '= I5'", "illegal move 'I5'"),
        ("answer = '= A10'", "illegal move 'A10'"),
        ("answer = '? tired'", "refused 'genmove b': tired"),
        ("print('x' * 2**21)", "wrote over a megabyte, and no answer to 'genmove b'"),
        ("sys.stderr.write('x' * 2**22); answer = '= Resign'", ""),
    ],
)
def test_a_failing_program_loses(mock, act, reason):
    played = play("go", mock(act))
    assert played.forfeit == [reason, reason.replace("genmove b", "genmove w")]
    assert list(played.winner) == [1, 0]


def test_a_hang_ends(mock):
    played = play("go", mock("time.sleep(99)"), move_time=0.05)
    assert played.forfeit == ["out of time: no move in 0.05 s"] * 2
    played = play("go", mock("time.sleep(99)", on="boardsize", timeout=0.1))
    assert played.forfeit == ["hung: no answer to 'boardsize 9' in 0.1 s"] * 2


def test_a_program_restarts_after_a_crash(mock):
    once = "os.path.exists(sys.argv[1]) or (os.mkdir(sys.argv[1]), sys.exit(1)); answer = '= pass'"
    played = play("go(size=3)", mock(once))
    assert played.forfeit == ["crashed with exit status 1", ""]
    assert played.moves[1].endswith("pass pass")


@pytest.mark.parametrize("end", [None, signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left(mock, tmp_path, end):
    """The program and its child hold a pipe open, which closes when the last of them is gone."""
    os.mkfifo(tmp_path / "note")
    child = "subprocess.Popen(['sleep', '99'], stdout=pipe)"
    last = "answer = '= resign'" if end is None else "time.sleep(99)"
    bot = mock(f"pipe = open(sys.argv[1], 'wb', 0); {child}; pipe.write(b'!'); {last}")
    script = f"import pierule as p; p.bot({bot.spec!r}).choose(p.load('go').start())"
    with (
        os.fdopen(os.open(tmp_path / "note", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as pipe,
        subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as parent,
    ):
        eventually(lambda: pipe.read(1))
        if end is not None:
            parent.send_signal(end)
        eventually(lambda: pipe.read(1) == b"")


def test_the_spec(mock):
    bot = mock("answer = '= resign'", timeout=5)
    assert pickle.loads(pickle.dumps(bot)).spec == pierule.bot(str(bot)).spec == bot.spec
    assert pierule.bot(bot, timeout=7).options == {**bot.options, "timeout": 7}
    for spec, words in [
        ("gtp", "must name a program"),
        ('gtp(cmd="no-such-engine --gtp")', "'no-such-engine' is not found"),
        ('gtp(cmd="sh \'")', "no closing quotation"),
        ("gtp(cmd=sh, timeout=0)", "timeout"),
    ]:
        with pytest.raises(pierule.SpecError, match=words):
            pierule.match("go", spec, "random")
    with pytest.raises(pierule.InputError, match="only chooses moves"):
        bot.analyse(pierule.load("go").start())


@pytest.mark.parametrize(
    ("game", "served", "openings"),
    [
        ("go(size=5, komi=0.5)", "go", []),
        ("hex(size=4, swap=true)", "hex", [["b2", "swap"]]),
        ("hex(size=3, swap=true)", "hex", [["b2"]]),
        ("sesqui(size=4)", "sesqui(size=4)", []),
        ("ur(pieces=1)", "ur(pieces=1)", []),
    ],
)
def test_pierule_plays_itself(game, served, openings):
    bot = program("-m", "pierule", "gtp", served, "--bot", "mcts(sims=300)", "--seed", 1)
    played = play(game, bot, bot, openings=openings)
    assert played.forfeit == ["", ""]
    assert all(pierule.State(pierule.load(game), moves.split()).over for moves in played.moves)
    assert list(played.swapped) == [bool(openings)] * 2


def test_gnugo_agrees_on_the_result():
    cmd = "gnugo --mode gtp --level 0 --seed 1 --chinese-rules --capture-all-dead --never-resign"
    game = pierule.load("go(size=9)")
    played = play(game, pierule.bot("gtp", cmd=cmd), pierule.bot("mcts(sims=100)"))
    assert played.forfeit == ["", ""]
    for moves, outcome in zip(played.moves, played.outcome, strict=True):
        assert moves.endswith("pass pass")
        words = map(dialect_of(game).spelled, moves.split())
        plays = [f"play {'bw'[number % 2]} {word}" for number, word in enumerate(words)]
        lines = ["boardsize 9", "komi 7.5", *plays, "final_score"]
        with closing(Process(command_line("gtp", cmd))) as gnugo:
            responses = [ask(gnugo, line, time.monotonic() + 60) for line in lines]
        assert all(response.success for response in responses)
        assert engine(game)(*lines)[-1] == f"= {responses[-1].text}"
        assert responses[-1].text[0] == " BW"[outcome]


def test_coordinates():
    go, hexagons = dialect_of(pierule.load("go")), dialect_of(pierule.load("hex"))
    assert [go.spelled(move) for move in ("a1", "h2", "i9", "pass")] == ["A9", "H8", "J1", "pass"]
    assert [go.move(word) for word in ("j1", "PASS", "I1")] == ["i9", "pass", None]
    assert [hexagons.spelled(move) for move in ("i1", "swap")] == ["i1", "swap-sides"]
    assert {hexagons.move(word) for word in ("swap", "swap-sides", "swap-pieces")} == {"swap"}


def test_the_engine_keeps_to_the_protocol():
    tell = engine("go")
    for line, response in [
        (" # a comment", ""),
        ("7\tproto\x01col_version # why not\r\n", "=7 2"),
        ("8 dance", "?8 unknown command"),
        ("known_command undo", "= true"),
        ("known_command dance", "= false"),
        ("boardsize 99", "? unacceptable size"),
        ("boardsize three", "? syntax error"),
        ("boardsize 2", "="),
        ("undo", "? cannot undo"),
        ("play WHITE a1", "="),
        ("play b A1", "? illegal move"),
        ("play red B2", "? syntax error"),
        ("komi 0.25", "="),
        ("final_score", "= W+4.25"),
        ("showboard", "= \n   a  b\n2  .  .\n1  O  .\nkomi 0.5"),
        ("undo", "="),
        ("undo", "? cannot undo"),
    ]:
        assert tell(line) == [response], line
    assert engine("hex(size=2)")(
        "play w a3",
        "final_score",
        "play b a1",
        "play w b1",
        "play b a2",
        "final_score",
        "genmove w",
    ) == ["? illegal move", "? cannot score", "=", "=", "=", "= B+", "= resign"]


@pytest.mark.parametrize("game", ["go(size=3)", "hex(size=3, swap=true)", "ur", "chess"])
def test_every_line_gets_one_response(game):
    respond, draw = Engine(pierule.load(game), pierule.bot("random"), 1).respond, random.Random(1)
    names = respond("list_commands").split()[1:]
    words = "b w b w a1 B2 pass swap resign 0 1 3 19 -1 2.5 1e308 nan allow_swap \0 \ud800 ²"
    for _ in range(2000):
        line = " ".join([draw.choice(names), *draw.choices(words.split(), k=draw.randrange(3))])
        assert re.fullmatch(r"[=?] .*(\n.+)*\n\n", respond(line)), line


def test_the_command_takes_any_bytes_and_stops_at_quit():
    words = [sys.executable, "-m", "pierule", "gtp", "hex"]
    done = subprocess.run(words, input=b"\xff\xfe\n\n1 name\r\nquit\nname\n", capture_output=True)
    assert done.stdout == b"? unknown command\n\n=1 pierule\n\n= \n\n"
    assert (done.returncode, done.stderr) == (0, b"")

"""What programs are told, and how they fail: GTP's stones and clocks, UCI and Gomocup."""

import asyncio
import os
import pickle
import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import chess.pgn
import pytest

import pierule
from pierule._play.clock import Clock

# Each logs what it hears. It answers as the table says, unless it runs `act` instead.
MOCK = """
import os, subprocess, sys, time
log = open(sys.argv[1], "a", 1)
print("A banner", flush=True)
for line in sys.stdin:
    log.write(line.strip() + "\\n")
    answer = next((v for k, v in {table!r}.items() if line.startswith(k)), None)
    if line.startswith({on!r}):
        {act}
    if answer is not None:
        print(answer, end={end!r}, flush=True)
"""
OPTIONS = "option name Skill Level type spin default 20 min 0 max 20\nuciok"
TABLES = {
    "gtp": {"genmove": "= pass", "": "= "},
    "uci": {
        "ucinewgame": None,
        "uci": OPTIONS,
        "isready": "readyok",
        "go": "info nodes 5\ninfo depth 2 nodes 7\ninfo string nodes 99\nbestmove e2e4",
    },
    "gomocup": {
        **dict.fromkeys(("START", "RECTSTART", "RESTART"), "ok"),
        **dict.fromkeys(("BEGIN", "DONE"), "MESSAGE hm\r\rDEBUG 1,1\r3,1"),
        "TURN": "SUGGEST 4,0",
        "PLAY": "4, 0",
    },
}
THINKS = {"gtp": "genmove", "uci": "go", "gomocup": ("BEGIN", "DONE", "TURN")}
GAMES = {"uci": "chess", "gomocup": "gomoku"}


@pytest.fixture
def mock(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(pierule.__file__).parents[1]))

    def make(protocol, act="pass", on=None, table=(), **options):
        text = MOCK.format(
            table={**dict(table), **TABLES[protocol], **dict(table)},
            on=on or THINKS[protocol],
            act=act,
            end={"gtp": "\n\n", "uci": "\n", "gomocup": "\r"}[protocol],
        )
        (tmp_path / "mock.py").write_text(text)
        words = [sys.executable, "-S", tmp_path / "mock.py", tmp_path / "log", tmp_path / "pipe"]
        return pierule.bot(protocol, cmd=shlex.join(map(str, words)), **options)

    make.heard = lambda: (tmp_path / "log").read_text().splitlines()
    return make


class Passer:
    def choose(self, state, seed):
        return "pass"


def after(game, moves=""):
    return pierule.State(pierule.load(game), moves.split())


def games(game, bot, other="random", **keywords):
    return pierule.match(game, bot, other, games=2, seed=1, threads=1, **keywords).to_frame()


def test_setup_stones_are_sent(mock):
    mock("gtp").choose(after('go(size=5, setup="0: a1 c3; 1: e5")', "b2"))
    heard = [line for line in mock.heard() if line.startswith(("play", "genmove"))]
    assert sorted(heard[:3]) == ["play b A5", "play b C3", "play w E1"]
    assert heard[3:] == ["play b B4", "genmove w"]


@pytest.mark.parametrize("name", ["go", "hex", "gomoku"])
@pytest.mark.usefixtures("mock")
def test_a_match_with_setup_stones(name):
    words = [sys.executable, "-m", "pierule", "gtp", f"{name}(size=5)", "--bot", "mcts(sims=30)"]
    game = f'{name}(size=5, setup="0: a1 c3 b2; 1: e5 d2", max_moves=20)'
    assert list(games(game, pierule.bot("gtp", cmd=shlex.join(words))).forfeit) == ["", ""]


def test_a_program_that_has_its_own_setup_stones_plays_on(mock):
    bot = mock("gtp", table={"play b A5": "? illegal move"})
    with pytest.warns(UserWarning, match="taken to have them already"):
        assert bot.choose(after("go(size=5, setup=a1)")) == "pass"


DEAD = {"known_command final_status_list": "= true", "final_status_list": "= A3\nC1"}


def test_a_program_that_passes_is_asked_to_clean_up(mock):
    bot = mock("gtp", table={"known_command": "= true", "kgs-genmove_cleanup": "= B3"})
    assert bot.choose(after('go(size=3, setup="1: a1")')) == "b1"
    heard = [line for line in mock.heard() if not line.startswith("known")]
    assert heard[-4:] == ["genmove b", "undo", "kgs-genmove_cleanup b", "quit"]


@pytest.mark.filterwarnings("ignore:a program holds")  # As White, it can capture nothing.
def test_dead_stones_are_captured_for_a_program_that_cannot_clean_up(mock):
    game = 'go(size=3, komi=7.5, setup="0: b2 c3; 1: a1")'
    first = games(game, mock("gtp", table=DEAD), Passer()).iloc[0]
    assert (first.score, first.forfeit) == (1, "")
    assert first.ending != "dispute"
    assert {"play b A2", "play b B3"} <= set(mock.heard())


def test_a_dispute_is_recorded(mock, tmp_path):
    game = 'go(size=3, setup="1: a1 b1 b2 a2 c2 b3")'  # It has two eyes.
    with pytest.warns(UserWarning, match="holds stones to be dead"):
        result = pierule.match(game, mock("gtp", table=DEAD), Passer(), games=2, seed=1)
    assert [one == "dispute" for one in result.to_frame().ending] == [True, False]
    result.to_records(tmp_path / "games.sgf")
    assert "dead" in pierule.read_records(tmp_path / "games.sgf")[0].tags["Comment"]


def test_plain_gnugo_is_given_the_game_that_it_won():
    """Left to itself it passes at once, and loses by area."""
    black = " ".join(f"{column}{row}" for column in "ce" for row in range(1, 8))
    game = f'go(size=7, setup="0: {black}; 1: a2 d4 g6", komi=40.5)'
    first = games(game, 'gtp(cmd="gnugo --mode gtp")', Passer()).iloc[0]
    assert (first.score, first.forfeit) == (1, "")


@pytest.mark.parametrize(
    ("protocol", "game", "table", "lines"),
    [
        ("gtp", "go", {}, ["time_settings 60 0 0", "time_left b 41 0", "time_left w 30 0"]),
        (
            "gtp",
            "go",
            {"known_command kata": "= true"},
            ["kata-time_settings fischer 60.000 0.500", "time_left b 41.500 0"],
        ),
        ("uci", "chess", {}, ["go wtime 41500 btime 30000 winc 500 binc 500"]),
        ("gomocup", "gomoku", {}, ["INFO timeout_match 60000", "INFO time_left 41500"]),
    ],
)
def test_a_program_is_told_the_clock(mock, protocol, game, table, lines):
    bot = mock(protocol, table=table)
    bot.hear_clock(Clock(own=41.5, other=30, increment=0.5, initial=60))
    bot.choose(after(game))
    assert set(lines) <= set(mock.heard())


@pytest.mark.parametrize("protocol", GAMES)
@pytest.mark.parametrize(
    ("act", "keywords", "reason"),
    [
        ("sys.exit('no network')", {}, "crashed with exit status 1: no network"),
        ("print('x' * 2**21)", {}, "wrote a line of over a megabyte"),
        ("time.sleep(99)", {"clock": 0.05}, "out of time: no move in the 0.05 s on its clock"),
        ("while True: print('info' * 9 if 'go' in line else 'DEBUG')", {"clock": 0.05}, "out of t"),
    ],
)
def test_a_failing_program_loses(mock, protocol, act, keywords, reason):
    class Quick:
        def choose(self, state, seed):
            return state.legal_moves()[0]

    first = games(GAMES[protocol], mock(protocol, act), Quick(), **keywords).iloc[0]
    assert first.score == 0
    assert first.forfeit.startswith(reason)


@pytest.mark.parametrize(
    ("protocol", "on", "answer", "reason"),
    [
        ("uci", "go", "bestmove e2e5", "illegal move 'e2e5'"),
        ("uci", "go", "bestmove (none)", r"illegal move '\(none\)'"),
        ("uci", "go", "bestmove 0000", "illegal move '0000'"),
        ("uci", "uci", "option name x type y", "broke the protocol"),
        ("gomocup", "BEGIN", "15,0", "illegal move '15,0'"),
        ("gomocup", "BEGIN", "h8", "illegal move 'h8'"),
        ("gomocup", "BEGIN", "ERROR tired", "refused 'BEGIN': tired"),
        ("gomocup", "START", "ERROR only 20", "refused 'START 15': only 20"),
    ],
)
def test_a_wrong_answer(mock, protocol, on, answer, reason):
    with pytest.raises(pierule.InputError, match=reason):
        mock(protocol, table={on: answer}).choose(after(GAMES[protocol]))


@pytest.mark.parametrize(("protocol", "first"), [("uci", "uci"), ("gomocup", "START 15")])
def test_a_silent_program_loses(mock, protocol, first):
    played = games(GAMES[protocol], mock(protocol, table={first: None}, timeout=0.1))
    assert list(played.forfeit) == [f"hung: no answer to '{first}' in 0.1 s"] * 2


@pytest.mark.parametrize("protocol", GAMES)
@pytest.mark.parametrize("end", [None, signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left(mock, tmp_path, protocol, end):
    """The program and its child hold a pipe open, which closes when the last of them is gone."""
    os.mkfifo(tmp_path / "pipe")
    child = "subprocess.Popen(['sleep', '99'], stdout=pipe)"
    last = "pass" if end is None else "time.sleep(99)"
    bot = mock(protocol, f"pipe = open(sys.argv[2], 'wb', 0); {child}; pipe.write(b'!'); {last}")
    script = f"import pierule as p; p.bot({bot.spec!r}).choose(p.load({GAMES[protocol]!r}).start())"
    with (
        os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as pipe,
        subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as parent,
    ):
        deadline = time.monotonic() + 30
        for awaited in (b"!", b""):
            while pipe.read(1) != awaited:
                assert time.monotonic() < deadline
                time.sleep(0.01)
            if end is not None:
                parent.send_signal(end)


def test_what_a_uci_program_hears(mock):
    bot = mock("uci", nodes=1000, depth=3, time=0.25, options={"Skill Level": 3})
    with closing(bot.twin()) as twin:
        assert twin.choose(after("chess(swap=true)", "g1-f3 swap g8-f6")) == "e2-e4"
        assert twin.choose(after("chess(fen=4k3/8/8/8/8/8/4P3/4K3_w_-_-_0_1)")) == "e2-e4"
    assert [line for line in mock.heard() if line != "isready"] == [
        "uci",
        "setoption name Skill Level value 3",
        "ucinewgame",
        "position startpos moves g1f3 g8f6",
        "go depth 3 nodes 1000 movetime 250",
        "ucinewgame",
        "position fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1",
        "go depth 3 nodes 1000 movetime 250",
        "quit",
    ]


def test_uci_counts_nodes_and_works_inside_an_event_loop(mock):
    async def as_in_a_notebook():
        return mock("uci").choose(after("chess"))

    assert asyncio.run(as_in_a_notebook()) == "e2-e4"
    assert "go movetime 1000" in mock.heard()
    assert games("chess(max_moves=2)", mock("uci")).nodes[0] == 7


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("8/k1P5/2K5/8/8/8/8/1R6_w_-_-_0_1", "c7-c8n"),
        ("4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1", "e1-g1"),
        ("4k2r/8/8/8/8/8/8/4K2R_b_kK_-_0_1", "e8-g8"),
    ],
)
def test_uci_promotes_and_castles(mock, fen, move):
    bot = mock("uci", table={"go": f"bestmove {move.replace('-', '')}"})
    assert bot.choose(after(f"chess(fen={fen})")) == move


def test_stockfish(tmp_path):
    result = pierule.match("chess", 'uci(cmd="stockfish", nodes=1000)', "random", games=2, seed=1)
    played = result.to_frame()
    assert (list(played.score), list(played.forfeit)) == ([1, 1], ["", ""])
    assert played.nodes.min() > 1000
    result.to_records(tmp_path / "games.pgn")
    with (tmp_path / "games.pgn").open() as file:
        assert chess.pgn.read_game(file).end().board().is_checkmate()


def test_what_a_gomocup_program_hears(mock):
    with closing(mock("gomocup", time=0.5, memory=1).twin()) as twin:
        assert twin.choose(after("standard-gomoku")) == "d2"
        assert twin.choose(after("standard-gomoku", "d2 h9")) == "e1"
        twin.choose(after("standard-gomoku(setup=o15)", "a2"))
        twin.choose(after("gomoku(width=7, height=5, swap=true)", "a2 swap"))
    heard = mock.heard()
    assert {"INFO rule 1", "INFO timeout_turn 500", "INFO max_memory 1048576"} <= set(heard)
    assert "|".join(line for line in heard if not line.startswith("INFO")) == (
        "START 15|BEGIN|TURN 7,8|PLAY 4,0|RESTART|BOARD|14,14,2|0,1,2|DONE|END|"
        "RECTSTART 7,5|BOARD|0,1,2|DONE|END"
    )


def test_a_gomocup_program_that_cannot_restart_is_started_again(mock):
    played = games("gomoku(max_moves=2)", mock("gomocup", table={"RESTART": "UNKNOWN"}))
    assert list(played.forfeit) == ["", ""]
    assert mock.heard().count("START 15") == 2


@pytest.mark.parametrize(
    ("game", "spec", "words"),
    [
        ("chess", "uci", "must name a program"),
        ("chess", "uci(cmd=no-such-engine)", "'no-such-engine' is not found"),
        ("chess", "uci(cmd=sh, node=1)", "unknown option 'node'; did you mean 'nodes'"),
        ("chess", "uci(cmd=sh, nodes=0)", "nodes=0 is out of range"),
        ("chess", "uci(cmd=sh, time=soon)", "time"),
        ("chess", "uci(cmd=sh, options=Hash)", "options are written as"),
        ("chess", 'uci(cmd=stockfish, options="Hush=1")', "does not support option Hush"),
        ("go", "uci(cmd=sh)", "plays chess, not go"),
        ("chess(misere=true)", "uci(cmd=sh)", "plays chess, not"),
        ("gomoku(line=6)", "gomocup(cmd=sh)", "plays gomoku or standard-gomoku, not"),
        ("chess", "gomocup(cmd=sh)", "plays gomoku or standard-gomoku, not"),
    ],
)
def test_mistakes_stop_the_run(game, spec, words):
    with pytest.raises(pierule.SpecError, match=words):
        pierule.match(game, spec, "random", games=2)


def test_the_specs():
    bot = pierule.bot('UCI(nodes=1000, cmd="sh", options="Hash=1, Path=a,b")')
    assert str(bot).startswith("uci(cmd=sh, nodes=1000, options=")
    assert pickle.loads(pickle.dumps(bot)).spec == bot.twin().spec == bot.spec
    assert pierule.bot(bot, nodes=None).options == {**bot.options, "nodes": None}
    with pytest.raises(pierule.SpecError):
        pierule.bot(bot, options={"Hash": "1\nquit"})

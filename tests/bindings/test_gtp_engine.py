"""`pierule gtp`, with what controllers really send."""

import random
import time
from contextlib import closing

import pytest

import pierule
from pierule._faces.gtp import words
from pierule._faces.gtp.engine import Engine
from pierule._faces.gtp.timing import Timing
from pierule._play.bots.bot import within
from pierule._play.bots.gtp.controller import ask
from pierule._play.bots.network import Trainer
from pierule._play.bots.program.process import Process, command_line


class Session:
    def __init__(self, game, bot="random"):
        self.engine = Engine(pierule.load(game), pierule.bot(bot), 1)

    def answer(self, line):
        return self.engine.respond(line).strip()

    def __call__(self, *lines):
        """All must succeed. Gives the text of the last response."""
        for line in lines:
            response = self.answer(line)
            assert response.startswith("="), (line, response)
        return response[1:].strip()

    @property
    def stones(self):
        """In GTP's names."""
        table = self.engine._table
        return {table.dialect.spelled(at).lower(): "bw"[own] for at, own in table.stones.items()}

    def draw(self, picture):
        rows = picture.split()
        self(f"boardsize {len(rows)}")
        for y, row in enumerate(rows):
            for letter, mark in zip("ABCDEFGHJ", row, strict=False):
                if mark != ".":
                    self(f"play {'b' if mark == 'X' else 'w'} {letter}{len(rows) - y}")


def test_hexgui_after_a_swap():
    gtp = Session("hex(swap=true)", "mcts(sims=20)")
    gtp("name", "version", "hexgui-analyze_commands", "boardsize 5 5", "play black c2")
    move = gtp("clear_board", "play white b3", "genmove black")
    assert gtp.stones == {"b3": "w", move: "b"}
    assert gtp("genmove white") in gtp.stones
    gtp("undo", "undo")
    assert gtp.stones == {"b3": "w"}


def test_hexgui_swaps_unannounced_plays_on_and_takes_back_a_resignation():
    gtp = Session("hex(size=2)")
    gtp("play black a1", "play white swap-pieces", "play white b1", "play black a2")
    assert gtp("play white b2", "play white resign", "final_score") == "B+"
    assert gtp.stones == {"a1": "b", "b1": "w", "a2": "b", "b2": "w"}
    assert gtp("showboard").count("O") == 2
    assert gtp.answer("play black b2") == "? illegal move"
    gtp("param_game allow_swap 0", *["undo"] * 5)
    assert gtp.stones == {"a1": "b"}


@pytest.mark.parametrize(("colour", "winning"), [("w", {"c2", "c1"}), ("b", {"b3", "a3"})])
def test_one_colour_alone_plays_towards_its_own_edges(colour, winning):
    gtp = Session("hex(size=3)", "alphabeta(depth=1)")
    gtp(f"play {colour} {'a2' if colour == 'w' else 'b1'}", f"play {colour} b2")
    assert gtp(f"genmove {colour}") in winning
    assert gtp("final_score") == f"{colour.upper()}+"


@pytest.mark.parametrize("game", ["hex(width=3, height=5)", "y(size=4)", "nogo(size=5)", "go"])
def test_any_colour_at_any_time_and_all_the_way_back(game):
    gtp, draw, boards = Session(game), random.Random(1), []
    for colour in ["w", "w", *draw.choices("bw", k=6)]:
        boards.append(gtp("showboard"))
        move = gtp(f"genmove {colour}").lower()
        assert move in ("pass", "resign") or gtp.stones[move] == colour
    for board in reversed(boards):
        assert gtp("undo", "showboard") == board
    assert gtp.answer("undo") == "? cannot undo"


@pytest.mark.parametrize("move", ["pass", "a0", "a99", "d1", "?1", "swap"])
def test_white_cannot_begin_with_what_is_no_move(move):
    assert Session("hex(width=3, height=5)").answer(f"play w {move}") == "? illegal move"


def test_a_game_that_is_more_than_its_stones_keeps_its_turns():
    assert Session("chess").answer("play w e7-e5") == "? illegal move"
    assert Session("pente").answer("play w a1") == "? illegal move"


@pytest.mark.parametrize(
    "before", [["play w pass"], ["play b pass", "play w pass"], ["play w pass"] * 3]
)
def test_go_goes_on_after_passes(before):
    gtp = Session("go", "mcts(sims=20)")
    move = gtp("boardsize 9", "clear_board", "komi 6.5", *before, "play b e5", "genmove w")
    assert gtp.stones == {"e5": "b", move.lower(): "w"}
    gtp(*["undo"] * (len(before) + 2))
    assert (gtp.stones, gtp.answer("undo")) == ({}, "? cannot undo")


def test_captures_suicide_and_ko_hold_out_of_turn():
    gtp = Session("go")
    gtp.draw(".XO.. X..O. .XO.. ..... .....")
    assert gtp.answer("play w A5") == "? illegal move"
    gtp("play w B4", "play w E1", "play b C4")
    assert "b4" not in gtp.stones
    assert gtp.answer("play w B4") == "? illegal move"
    gtp("play w pass", "play b pass", "play w B4")
    assert "c4" not in gtp.stones


def test_white_cannot_end_the_game_with_a_pass_that_black_never_made():
    gtp = Session("go(size=5)")
    gtp("play b C3", "play w A1", "play w pass")
    assert not gtp.engine._table.state.over


def test_fixed_handicap_is_gnugos():
    gtp = Session("go")
    with closing(Process(command_line("gtp", "gnugo --mode gtp"))) as gnugo:
        for size in (5, 7, 8, 9, 12, 13, 19):
            for count in range(1, 11):
                lines = f"boardsize {size}", "clear_board", f"fixed_handicap {count}"
                theirs = [ask(gnugo, line, time.monotonic() + 60) for line in lines][-1]
                ours = [gtp.answer(line) for line in lines][-1]
                if not theirs.success:
                    assert ours == "? invalid number of stones", lines
                elif size != 12:  # There GNU Go leaves the third line, and the specification not.
                    assert sorted(ours.split()[1:]) == sorted(theirs.text.split()), lines


def test_handicap():
    gtp = Session("go", "mcts(sims=20)")
    assert gtp("fixed_handicap 2") == "C3 G7"
    for line in ("fixed_handicap 2", "place_free_handicap 2", "set_free_handicap A1 A2"):
        assert gtp.answer(line) == "? board not empty"
    assert gtp("genmove w").lower() in gtp.stones
    assert gtp("undo", "komi 0.5", "final_score") == "B+80.5"
    assert (gtp.stones, gtp.answer("undo")) == ({"c3": "b", "g7": "b"}, "? cannot undo")
    assert gtp("clear_board", "set_free_handicap C3 G7") == ""
    assert gtp.stones == {"c3": "b", "g7": "b"}
    for count in (3, 13, 80):
        placed = gtp("clear_board", f"place_free_handicap {count}").lower().split()
        assert (len(placed), gtp.stones) == (count, dict.fromkeys(placed, "b"))
    gtp("boardsize 2")
    for vertices in ("A1", "A1 A1", "A1 pass", "A1 C1", "A1 A2 B1 B2"):
        assert gtp.answer(f"set_free_handicap {vertices}") == "? bad vertex list"
    for count in (1, 4):
        assert gtp.answer(f"place_free_handicap {count}") == "? invalid number of stones"
    gtp("gogui-setup b A1 w B2")
    assert gtp.stones == {"a1": "b", "b2": "w"}


def test_dead_stones():
    gtp = Session("go")
    gtp.draw("..XO... .OXO... ..XO.X. XXXO.X. ..XO... ..XOOOO ..XO...")
    dead = {frozenset(line.split()) for line in gtp("final_status_list dead").splitlines()}
    assert dead == {frozenset({"B6"}), frozenset({"F5", "F4"})}
    assert len(gtp("final_status_list alive").split()) == 19
    assert gtp("final_status_list seki") == ""
    assert gtp("komi 0.5", "final_score") == "W+7.5"
    assert gtp.answer("final_status_list sick") == "? syntax error"


def test_seki():
    gtp = Session("go")
    gtp.draw(".OOO.XO XXXXXXO OOOOOOO ....... OOOOOOO ....... .......")
    assert gtp("final_status_list dead") == ""
    assert sorted(gtp("final_status_list seki").splitlines(), key=len)[0] == "B7 C7 D7"


def test_cleaning_up_captures_before_it_passes():
    class Passer:
        def choose(self, state, seed):
            return "pass"

    gtp = Session("go")
    gtp.engine._bot = Passer()
    gtp.draw("..XO... .OXO... ..XO... XXXO... ..XO... ..XOOOO ..XO...")
    assert gtp("play b pass", "play w pass", "genmove b") == "pass"
    moves = [gtp("kgs-genmove_cleanup b") for _ in range(4)]
    assert (sorted(moves[:3]), moves[3]) == (["A6", "B5", "B7"], "pass")


def test_loadsgf(tmp_path):
    file = tmp_path / "game.sgf"
    file.write_text("(;GM[1]SZ[7]KM[0.5]AB[cc][ee]RE[W+R];W[ce];B[];W[dd];B[aa])")
    gtp = Session("go")
    assert gtp(f"loadsgf {file}") == ""
    assert gtp.stones == {"c5": "b", "e3": "b", "c3": "w", "d4": "w", "a7": "b"}
    gtp(*["undo"] * 4)
    assert (gtp.stones, gtp.answer("undo")) == ({"c5": "b", "e3": "b"}, "? cannot undo")
    assert gtp("final_score") == "B+48.5"
    for number, count in [(1, 2), (2, 3), (3, 3), (4, 4), (99, 5)]:
        gtp(f"loadsgf {file} {number}")
        assert len(gtp.stones) == count
    (tmp_path / "hex.sgf").write_text("(;GM[11]SZ[5];B[a1])")
    for other in (tmp_path / "none.sgf", tmp_path, tmp_path / "hex.sgf", __file__):
        assert gtp.answer(f"loadsgf {other}").startswith("? cannot load file\n")
    assert len(gtp.stones) == 5
    for encoding in ("shift_jis", "utf-16"):
        file.write_text("(;GM[1]CA[Shift_JIS]SZ[7]PB[能];B[aa];W[bb])", encoding=encoding)
        gtp(f"loadsgf {file} 2")
        assert gtp.stones == {"a7": "b"}
    gtp("clear_board")
    assert gtp.stones == {}


@pytest.mark.parametrize(
    ("moves", "stones"),
    [
        (";B[c2];W[a4]", {"c2": "b", "a4": "w"}),
        (";W[c2];B[a4]", {"c2": "w", "a4": "b"}),
        (";W[b2];B[c3];W[d2];W[a4]", {"b2": "w", "c3": "b", "d2": "w", "a4": "w"}),
        (";B[c2];W[swap-sides];W[a4]", {"c2": "b", "a4": "w"}),
        (";B[c2];W[swap-pieces];B[a4]", {"b3": "w", "a4": "b"}),
    ],
)
def test_loadsgf_keeps_the_files_colours_in_hex(tmp_path, moves, stones):
    (tmp_path / "game.sgf").write_text(f"(;GM[11]SZ[5]{moves})")
    gtp = Session("hex")
    gtp(f"loadsgf {tmp_path / 'game.sgf'}")
    assert gtp.stones == stones


def test_loadsgf_can_be_undone_through_a_handicap_that_was_entered_as_moves(tmp_path):
    (tmp_path / "game.sgf").write_text("(;GM[1]SZ[9];B[cc];B[gg];B[cg];W[gc];W[ee])")
    gtp = Session("go")
    gtp(f"loadsgf {tmp_path / 'game.sgf'}")
    for cell in ("e5", "g7", "c3", "g3", "c7"):
        before = gtp.stones
        gtp("undo")
        assert before.keys() - gtp.stones.keys() == {cell}


def test_the_clock_ends_a_search_that_would_take_hours():
    gtp = Session("go", "mcts(sims=1000000000, memory=16)")
    gtp("time_settings 60 5 1", "time_left b 55 0")
    assert 4 < gtp.engine._timing.allotted(0, pierule.load("go").start()) < 10
    assert gtp("time_left b 0.05 1", "genmove b").lower() in {*gtp.stones, "pass"}
    assert gtp("kgs-time_settings absolute 0.1", "genmove w").lower() in {*gtp.stones, "pass"}
    assert within(pierule.bot("mcts(time=0.5)"), 3).options["time"] == 0.5
    budgets = [within(pierule.bot(spec), 3).options["sims"] for spec in ("uct", "uct(sims=1000)")]
    assert budgets == [None, 1000]


@pytest.mark.parametrize(
    ("settings", "left", "seconds"),
    [
        ("none", None, None),
        ("canadian 0 1 0", None, None),
        ("canadian 0 50 10", None, 4),
        ("canadian 60 50 10", (20, 2), 8),
        ("canadian 60 50 10", (0, 0), 4),
        ("byoyomi 0 10 3", None, 8),
        ("byoyomi 60 10 3", (10, 3), 8),
        ("none", (10, 1), 8),
    ],
)
def test_overtime(settings, left, seconds):
    timing = Timing(words.time_control(*settings.split()))
    if left:
        timing.hear(0, *left)
    assert timing.allotted(0, pierule.load("go").start()) == seconds


@pytest.mark.parametrize(("settings", "total"), [("absolute 60", 60), ("canadian 0 60 100", 60)])
def test_the_engine_keeps_its_own_clock(settings, total):
    timing, start = Timing(words.time_control(*settings.split())), pierule.load("go").start()
    spent = []
    for _ in range(100):
        spent.append(timing.allotted(0, start))
        timing.spend(0, spent[-1])
    assert total / 2 < sum(spent) < total
    timing.restart()
    assert timing.allotted(0, start) == spent[0]


@pytest.mark.parametrize("game", ["hex(size=4)", "go(size=4)"])
def test_a_model_plays_out_of_turn_too(game):
    start = pierule.load(game).start()
    trainer = Trainer(start, None, effort=1, seconds=None, seed=1, threads=1, kind="sparse")
    network = trainer.network(notes="{}")
    gtp = Session(game, f"best(sims=4, memory=1, model={network.name})")
    for colour in "wwbbww":
        move = gtp(f"genmove {colour}").lower()
        assert move in ("pass", "resign") or gtp.stones[move] == colour

from pathlib import Path

import pytest

import pierule
from pierule._records import books

pytestmark = pytest.mark.filterwarnings("error")

INPUTS = Path(__file__).parent / "inputs"
CHESS = ["c2-c4 g8-f6", "d2-d4 c7-c6"]
FEN = "4k3/7p/8/8/8/8/P7/4K3 w - -"


@pytest.fixture
def read(tmp_path):
    def states(text, spec, name="book.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return books.read(tmp_path / name, pierule.load(spec))

    return states


def played(spec, lines):
    return [pierule.State(pierule.load(spec), line.split()) for line in lines]


@pytest.mark.parametrize(
    ("name", "spec", "lines"),
    [
        ("book.pgn", "chess", CHESS),
        ("book-uci.txt", "chess(max_moves=40)", CHESS),
        ("book-go.sgf", "go", ["e5 g4"]),
        ("book-gomocup.txt", "gomoku", ["h8 i9 f9", "k6 j6 h12"]),
        ("go-komi-325.sgf", "go(size=19, misere=true)", ["c3 q17"]),
        ("game.psq", "standard-gomoku", ["h8 i9 h9 g7"]),
        ("trmph.txt", "hex(size=5)", ["c2 a4 c3 b2 c4"]),
        ("lg-swap.hsgf", "hex(size=5, swap=true)", ["d1 swap b3 e2"]),
        ("lg-swap.hsgf", "hex(size=5)", ["d1 b3 e2"]),
    ],
)
def test_a_book_of_moves(name, spec, lines):
    game = pierule.load(spec)
    assert books.read(INPUTS / name, game) == played(spec, lines)


def test_a_book_of_positions():
    game = pierule.load("chess(max_moves=9)")
    found = books.read(INPUTS / "book.epd", game)
    assert [one.board for one in found] == [one.board for one in played("chess", CHESS)]
    assert {(len(one.history), one.game.options["max_moves"]) for one in found} == {(0, 9)}
    handicap = books.read(INPUTS / "go-free-handicap.sgf", pierule.load("go"))
    assert handicap == played('go(setup="0: c3 g7 c7")', ["pass g3 e5"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "c2c4g8f6\nd2d4c7c6"),
        ("a.txt", "% One\n1. c2c4 g8f6\nd2d4,c7c6 # Two"),
        ("a.txt", "1.c4 {English} Nf6 *\n\n1. d4 1... c6"),
        ("a.txt", "position startpos moves c2c4 g8f6\nstartpos moves d2d4 c7c6"),
        ("a.csv", '"c2c4";"g8f6"\n;\nd2d4;c7c6'),
        ("a.pgn", "1. c4\nNf6\n1. d4 c6"),
        ("a.pgn", "c2-c4 g8-f6\nd2-d4 c7-c6"),
        ("a.game", '[Game "chess"]\nc2-c4 g8-f6\n[Game "chess"]\nd2-d4 c7-c6'),
    ],
)
def test_moves_are_typed_in_many_ways(read, name, text):
    assert read(text, "chess", name) == played("chess", CHESS)


def test_cells_without_spaces_and_turns_on_several_lines(read):
    assert read("a1a11b10\n1. h8 i9\n2. f9", "gomoku") == played(
        "gomoku", ["a1 a11 b10", "h8 i9 f9"]
    )
    assert read("-10,9, 0,0", "gomoku(size=20)") == played("gomoku(size=20)", ["a20 k11"])
    promotion = "chess(fen=8/k3P3/8/8/8/8/8/K7 w - -)"
    assert read("e7e8qa7a6", promotion) == played(promotion, ["e7-e8q a7-a6"])


@pytest.mark.parametrize(
    ("text", "counters", "moves"),
    [
        (f'{FEN} bm a4; id "x #1";', "0 1", ""),
        (f"{FEN} hmvc 7; fmvn 9;", "7 1", ""),
        (f"{FEN} 3 0 ;D1 7", "3 1", ""),
        (f"position fen {FEN} 0 1 moves a2a4", "0 1", "a2-a4"),
        (f'[FEN "{FEN}"]\n1. a4 *', "0 1", "a2-a4"),
        (f'[Game "chess(fen={FEN})"]\na2-a4', "0 1", "a2-a4"),
    ],
)
def test_positions_are_written_in_many_ways(read, text, counters, moves):
    assert read(text, "chess") == played(f"chess(fen={FEN} {counters})", [moves])


def test_what_cannot_open_a_game_is_cut_or_left_out_with_a_warning(read):
    with pytest.warns(UserWarning, match="game 1: it plays to the end, so only 9 moves"):
        assert not books.read(INPUTS / "pgn-threefold.pgn", pierule.load("chess"))[0].over
    with pytest.warns(UserWarning, match="only 3 moves"):
        assert books.read(INPUTS / "go-margin.sgf", pierule.load("go"))[0].history[-1] == "c3"
    with pytest.warns(UserWarning, match="line 1: the game is over"):
        assert len(read(f"k7/8/8/8/8/8/8/K7 w - -\n{FEN}", "chess")) == 1
    with pytest.warns(UserWarning, match="line 1: it is taken for a title"):
        assert read("My openings\na1", "hex") == played("hex", ["a1"])


@pytest.mark.parametrize(
    ("text", "spec", "cause"),
    [
        ("(;SZ[19];B[aa])", "go", r"game 1, in go: it is a game of go\(size=19"),
        ("(;GM[11];B[a1])", "go", "is hex, not go"),
        ('[Game "y"]\na1', "hex", "it is a game of y"),
        ('[White "A"]\n1. e4 e5\n\n[White "A"]\n1. e5', "chess", "game 2, in chess: line 5"),
        ("e2e4\ne2e4e7e4", "chess", "line 2, in chess: illegal move 'e7e4'"),
        ("0,0, 1", "gomoku", "come in pairs"),
        ("0,0, -8,0", "gomoku", "-8,0 is off the board"),
        (FEN, "go", "position of chess"),
        ("4k3/8/8/8/8/8/8/8 w - -", "chess", "White has no king"),
        ("# Nothing.", "go", "holds no opening"),
    ],
)
def test_a_bad_book_names_the_cause(read, text, spec, cause):
    with pytest.raises(pierule.InputError, match=f"book.txt: .*{cause}"):
        read(text, spec)


def test_a_link_in_a_comment_is_no_opening(tmp_path):
    link = "https://trmph.com/hex/board#5,"
    (tmp_path / "book.txt").write_text(f"# {link}a1b2\n{link}c3d4\n")
    found = books.read(tmp_path / "book.txt", pierule.load("hex(size=5)"))
    assert [one.history for one in found] == [["c3", "d4"]]

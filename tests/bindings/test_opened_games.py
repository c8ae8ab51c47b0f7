"""Matches and tournaments from books, whose openings may be positions."""

import pickle
import sqlite3
from contextlib import closing

import chess.pgn
import pytest

import pierule
from pierule._faces.cli import main
from pierule._play.series import Series

HEX, CHESS, BOT = "hex(size=4)", "chess(max_moves=8)", "alphabeta(depth=2)"
FENS = [
    chess.STARTING_FEN,
    "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1",
    "6k1/5ppp/8/8/8/8/8/R4K2 w - - 0 1",
]


@pytest.fixture
def book(tmp_path):
    (file := tmp_path / "book.epd").write_text("".join(f"{fen[:-4]}\n" for fen in FENS))
    return file


def openings_of(result, length):
    return [moves.split()[:length] for moves in result.to_frame()["moves"]]


def test_a_match_plays_each_line_of_a_book_with_both_seats(tmp_path, capsys):
    (file := tmp_path / "lines.txt").write_text("a1 b2\nc3 d4\n")
    played = pierule.match(HEX, "random", "random", 6, openings=file)
    assert openings_of(played, 2) == [["a1", "b2"]] * 2 + [["c3", "d4"]] * 2 + [["a1", "b2"]] * 2
    assert "start" not in played.to_frame()
    assert main(["match", HEX, "random", "random", "--openings", str(file)]) == 0
    assert "Openings: a file of 2 " in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["random", "balanced"])
def test_a_match_draws_openings_and_resumes_with_them(kind, tmp_path):
    def play(games, **keywords):
        given = {"openings": kind, "opening_moves": 3, "seed": 1} | keywords
        return pierule.match("hex(size=6)", "random", "random", games, **given)

    play(2, out=tmp_path / "a.db")
    longer = play(4, out=tmp_path / "a.db")
    assert longer.to_frame().equals(play(4).to_frame())
    first, second, third, fourth = openings_of(longer, 3)
    assert first == second != third == fourth
    with pytest.raises(pierule.InputError, match="holds a run with openings"):
        play(4, out=tmp_path / "a.db", openings=None, opening_moves=None)


def test_a_match_refuses_what_makes_no_sense():
    with pytest.raises(pierule.InputError, match="opening_moves needs"):
        pierule.match(HEX, "random", "random", opening_moves=2)
    with pytest.raises(pierule.InputError, match="not a state after moves"):
        pierule.match(pierule.State(pierule.load(HEX), ["a1"]), BOT, BOT, openings="random")


def test_pairs_begin_from_positions_on_any_number_of_threads(book):
    played, again = (
        pierule.match(CHESS, BOT, BOT, 8, openings=book, seed=1, threads=threads)
        for threads in (1, 3)
    )
    frame = played.to_frame()
    assert frame.equals(again.to_frame())
    assert list(frame["moves"][2:]) == ["a1-a8"] * 2 + ["a8-a1"] * 2 + ["a1-a8"] * 2
    assert list(frame["score"][2:6]) == [1, 0, 0, 1]
    assert played.repeats == 3 + (frame["moves"][0] == frame["moves"][1])
    for row in frame.itertuples():
        assert pierule.State(pierule.load(row.start), row.moves.split()).result == row.result
    assert pickle.loads(pickle.dumps(played)).to_frame().equals(frame)


def test_a_bot_in_python_is_shown_the_position(book):
    seen = []

    class Own:
        def choose(self, state, seed):
            seen.append(state.game.options["fen"])
            return state.legal_moves()[0]

    pierule.match(CHESS, Own(), Own(), 8, openings=book)
    assert list(dict.fromkeys(seen)) == [
        pierule.load("chess", fen=fen).options["fen"] for fen in FENS
    ]


@pytest.mark.parametrize(
    "run",
    [
        lambda games, **given: pierule.match(CHESS, BOT, "random", games, seed=1, **given),
        lambda games, **given: pierule.tournament(CHESS, [BOT, "random"], games, seed=1, **given),
    ],
)
def test_a_file_keeps_the_positions_and_exports_them_without_the_book(run, book, tmp_path):
    out, whole = tmp_path / "a.db", run(8, openings=book)
    for games in (2, 5, 8):
        run(games, openings=book, out=out)
    book.write_text(book.read_text().replace("R4K2", "R5K1"))
    with pytest.raises(pierule.InputError, match="holds a run with openings"):
        run(8, openings=book, out=out)
    book.unlink()

    stored = pierule.read_results(out)
    assert stored.to_frame().equals(whole.to_frame())
    assert stored.to_dict() == whole.to_dict()
    stored.to_records(tmp_path / "a.pgn")
    with (tmp_path / "a.pgn").open() as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert [game.board().fen() for game in games] == [fen for fen in FENS for _ in range(2)]
    assert not any(game.errors for game in games)

    with closing(sqlite3.connect(out)) as base, base:
        base.execute("DELETE FROM starts WHERE number = 3")
    with pytest.raises(pierule.InputError, match="damaged: positions"):
        pierule.read_results(out)


def test_a_clusters_task_carries_only_its_own_openings():
    positions = [pierule.load(CHESS, fen=fen) for fen in FENS]
    bots = pierule.bot("random"), pierule.bot("random")
    series = Series(positions[0].start(), bots, 1, True, [[]] * 4, True, positions=positions)
    games = range(11, 13)
    small = pickle.loads(pickle.dumps(series.only_for(games)))
    assert positions[3] not in small.positions
    assert small.played(games).starts == [positions[1].spec, positions[2].spec]
    assert small.played(games).moves == series.played(games).moves

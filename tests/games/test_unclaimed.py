"""Games that go on: chess past a draw that nobody claims, and Go after two passes."""

import random

import chess
import pytest

import pierule

UNREACHABLE = [
    "k7/8/8/8/8/1n6/2n5/K7 w - - 0 1",
    "k7/8/8/8/8/8/3Q4/r2K3r w - - 0 1",
    "k2r4/8/8/8/b7/4n3/2R1B3/3K3r w - - 0 1",
    "k6R/8/8/8/3pP3/8/8/K7 b - e3 0 1",
    "8/8/8/8/3pP3/k6R/8/K7 b - e3 0 1",
]


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


@pytest.mark.parametrize(
    ("fen", "count"), [("8/8/8/8/8/1k6/R7/4K3 b - -", 61), ("7k/8/8/8/8/8/2N5/K7 w - -", 24)]
)
def test_perft_counts_on_past_a_draw(fen, count):
    claimed = pierule.load("chess", fen=fen, draws="claimed")
    assert pierule.perft(claimed, 2) == count
    assert pierule.perft(claimed, 4) == perft(chess.Board(fen), 4)
    assert pierule.perft(pierule.load("chess", fen=fen), 2) < count


@pytest.mark.parametrize("draws", ["automatic", "claimed"])
@pytest.mark.parametrize("fen", UNREACHABLE)
def test_checks_that_no_game_reaches_are_answered_as_python_chess_does(fen, draws):
    game = pierule.load("chess", fen=fen, draws=draws)
    moves = {move.replace("-", "") for move in game.start().legal_moves()}
    board = chess.Board(fen)
    assert moves == {move.uci() for move in board.pseudo_legal_moves if is_safe(board, move)}
    assert pierule.perft(game, 1) == len(moves)


def is_safe(board, move):
    after = board.copy()
    after.push(move)
    return not after.was_into_check()


@pytest.mark.parametrize("counters", ["", " 0", " 0 0", " 0 1"])
def test_a_fen_may_lack_its_counters(counters):
    fen = chess.STARTING_FEN.removesuffix(" 0 1") + counters
    assert str(pierule.load("chess", fen=fen)) == "chess"


def test_only_mate_stalemate_and_the_limit_end_chess_with_claimed_draws():
    rng, lulls = random.Random(1), []
    for _ in range(3):
        state, board = pierule.load("chess(draws=claimed)").start(), chess.Board()
        while not state.over:
            move = rng.choice(state.legal_moves())
            state.play(move)
            board.push_uci(move.replace("-", ""))
        assert len(state.history) == 1000 if state.capped else not any(board.legal_moves)
        lulls.append(board.halfmove_clock)
    assert max(lulls) > 255


def test_go_resumes_until_a_turn():
    state = pierule.State(pierule.load("go(resume=5)"), ["e5", "c3", "pass", "pass", "pass"])
    assert not state.over
    state.play("pass")
    assert state.result == "0-1"
    with pytest.raises(pierule.InputError, match="needs pass=true"):
        pierule.load("moku-go(resume=5)")


def test_a_pass_that_does_not_count_still_lifts_the_ko():
    game = pierule.load("go", size=5, resume=9, setup="0: b1 a2 b3; 1: c1 b2 d2 c3")
    state = pierule.State(game, ["c2"])
    assert "b2" not in state.legal_moves()
    assert "b2" in pierule.State(game, ["c2", "pass", "pass"]).legal_moves()


@pytest.mark.parametrize("spec", ["chess(draws=claimed, max_moves=60)", "go(size=4, resume=9)"])
def test_they_conform(spec):
    assert pierule.check(spec, games=4, seed=1).faults == ()

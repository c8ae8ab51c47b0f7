"""Chess against python-chess, an independent implementation."""

import random
from collections import Counter

import chess

import pierule

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    chess.STARTING_FEN,
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
]


def ending(board, moves):
    """The rule that ends the game here, if any, and the result."""
    if not moves and board.is_check():
        return "mate", "0-1" if board.turn == chess.WHITE else "1-0"
    draws = {
        "stalemate": not moves,
        "clock": board.halfmove_clock >= 100,
        "material": board.occupied.bit_count() <= 3 and board.is_insufficient_material(),
        "repetition": board.halfmove_clock >= 8 and board.is_repetition(3),
    }
    return next(((rule, "1/2-1/2") for rule, holds in draws.items() if holds), None)


def name(move):
    text = move.uci()
    return f"{text[:2]}-{text[2:]}"


def test_a_thousand_random_games_agree_with_python_chess():
    rng = random.Random(1)
    endings = Counter()
    for number in range(1000):
        fen = STARTS[number % len(STARTS)]
        board = chess.Board(fen)
        state = pierule.load("chess", fen=fen).start()
        while True:
            moves = {name(move): move for move in board.legal_moves}
            if end := ending(board, moves):
                break
            names = sorted(moves)
            assert sorted(state.legal_moves()) == names, board.fen()
            chosen = rng.choice(names)
            state.play(chosen)
            board.push(moves[chosen])
        rule, result = end
        assert (state.over, state.result) == (True, result), board.fen()
        assert pierule.load("chess", fen=board.fen()).start().over == (rule != "repetition")
        endings[rule] += 1
    assert set(endings) == {"mate", "stalemate", "clock", "material", "repetition"}

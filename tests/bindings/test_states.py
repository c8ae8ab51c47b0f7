import pickle

import pytest

import pierule


def played(game, moves):
    state = pierule.load(game).start()
    for move in moves.split():
        state.play(move)
    return state


def test_keywords_override_a_spec_and_a_loaded_game():
    game = pierule.load("hex(size=7, swap=false)", swap=True)
    assert str(game) == "hex(size=7, swap=true)"
    assert game.options["size"] == 7
    assert game.options["max_moves"] is None
    assert pierule.load(game, size=5) == pierule.load("HEX(swap=True, size=5)")
    assert pierule.load(game.spec) == game == pickle.loads(pickle.dumps(game))


def test_swap_exchanges_players_and_not_colours():
    state = played("hex(size=2, swap=true)", "b1")
    assert (state.to_move, state.player) == (1, 1)
    state.play("swap")
    assert (state.to_move, state.player) == (1, 0)
    state.play("a1")
    state.play("a2")
    assert (state.result, state.winner, state.legal_moves()) == ("1-0", 1, [])


def test_a_capped_game_is_told_from_a_draw():
    capped = played("hex(max_moves=2)", "a1 a2")
    drawn = played("gomoku(size=3, line=3)", "a1 b1 c1 b2 a2 c2 b3 a3 c3")
    assert (capped.result, capped.over, capped.capped) == ("1/2-1/2", True, True)
    assert (drawn.result, drawn.over, drawn.capped) == ("1/2-1/2", True, False)
    assert capped.winner is drawn.winner is None


def test_chance_has_odds():
    state = pierule.load("ur").start()
    assert (state.to_move, state.player) == (-1, -1)
    assert state.chances() == {f"roll{n}": k / 16 for n, k in enumerate([1, 4, 6, 4, 1])}
    state.play("roll2")
    assert state.chances() == {}


@pytest.mark.parametrize("move", ["a1", "z99", "", "swap", 3, None, "\ud800"])
def test_an_illegal_move_changes_nothing(move):
    state = played("hex(size=3)", "a1")
    with pytest.raises(pierule.IllegalMoveError):
        state.play(move)
    assert state == played("hex(size=3)", "a1")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pierule.load("gomuko"), "did you mean 'gomoku'"),
        (lambda: pierule.load("hex", sise=5), "did you mean 'size'"),
        (lambda: pierule.load("hex", size=20), "size=20 is out of range"),
        (lambda: pierule.load(7), "must be text"),
        (lambda: pierule.bot("mtcs"), "did you mean 'mcts'"),
        (lambda: pierule.bot("mcts(sim=5)"), "did you mean 'sims'"),
        (lambda: pierule.load("hex").start().undo(), "no move to undo"),
        (lambda: pierule.perft("hex", -1), "depth=-1 is out of range"),
        (lambda: pierule.playouts("hex", 0), "games=0 is out of range"),
        (lambda: pierule.playouts("hex", 2.5), "whole number"),
        (lambda: pierule.playouts("hex", 5, seed=-1), "seed=-1"),
        (lambda: pierule.playouts("hex", 5, threads=0), "threads=0"),
        (lambda: pierule.match("hex", "random", 5), "choose"),
        (lambda: pierule.balance("hex", margin=5), "margin=5"),
        (lambda: pierule.bot("random").choose(played("hex(max_moves=1)", "a1")), "is over"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_key_tells_positions_apart_however_they_arose():
    game = pierule.load("hex(size=3)")
    lines = ("a1 b1 c1", "c1 b1 a1", "a1 c1 b1")
    one, same, other = (pierule.State(game, line.split()).key for line in lines)
    assert {one: "seen"}[same] == "seen"
    assert one != other

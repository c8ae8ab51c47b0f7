"""Evaluators written in Python, and analyses."""

import json
import pickle
import threading
import time

import pytest

import pierule


def centre(state):
    return {0: 0.5, 1: -0.5}.get(state.board.get("b2"), 0)


def test_a_function_guides_the_search_and_sees_whole_games():
    root = pierule.State(pierule.load("hex(size=3)"), ["a1"])
    seen = []

    def spy(state):
        seen.append(state.history)
        assert state.board == pierule.State(state.game, state.history).board
        value = centre(state)
        state.undo()  # The state is the function's own.
        return value

    assert pierule.bot("alphabeta(depth=2)", evaluator=spy).choose(root, seed=1) == "b2"
    assert {len(history) for history in seen} == {2, 3}
    assert {history[0] for history in seen} == {"a1"}
    assert root.history == ["a1"]


def test_a_function_runs_on_the_calling_thread():
    threads = set()

    def spy(state):
        threads.add(threading.get_ident())
        return 0

    bot = pierule.bot("alphabeta(depth=2, threads=2)", evaluator=spy)
    assert "evaluator=python:spy" in pierule.match("hex(size=3)", bot, "random", 4, threads=2).bot
    assert "evaluator=python:spy" in pierule.balance("hex(size=3)", bot, 4, threads=2).bot
    assert threads == {threading.get_ident()}


def test_a_function_s_faults_reach_the_user():
    with pytest.raises(ZeroDivisionError):
        pierule.match("hex", pierule.bot("alphabeta", evaluator=lambda _: 1 / 0), "random", 2)
    for value in (None, "1", 1.5, float("nan")):
        bot = pierule.bot("alphabeta", evaluator=lambda _, value=value: value)
        with pytest.raises(pierule.InputError, match="from -1 to 1"):
            bot.choose(pierule.load("hex").start())
    with pytest.raises(pierule.SpecError, match="only alphabeta"):
        pierule.bot("uct", evaluator=centre)


def test_a_bot_keeps_its_function():
    bot = pierule.bot("alphabeta(depth=1)", evaluator=abs)
    assert pickle.loads(pickle.dumps(bot)).spec == bot.spec
    assert str(pierule.bot(bot, depth=2)) == "alphabeta(depth=2, evaluator=python:abs)"
    assert pierule.bot(bot, evaluator="game").options["evaluator"] == "game"


def test_the_clock_cuts_a_slow_function_short():
    bot = pierule.bot("alphabeta(effort=0.05)", evaluator=lambda _: time.sleep(0.02) or 0)
    assert bot.analyse(pierule.load("hex").start()).nodes <= 4


def test_alphabeta_proves_the_openings_of_hex_3():
    found = pierule.bot("alphabeta(depth=9)").analyse(pierule.load("hex(size=3)").start(), seed=1)
    moves = found.moves.set_index("move")
    assert set(moves.index[moves.score == 1]) == {"a2", "a3", "b2", "c1", "c2"}
    assert set(moves.score) == {0, 1}
    assert moves.proven.all()
    assert pierule.State(pierule.load("hex(size=3)"), found.pv).result == "1-0"
    assert "100.0%" in str(found)


@pytest.mark.parametrize("spec", ["random", "uct", "mcts", "alphabeta", "alphabeta(nodes=3)"])
def test_every_bot_analyses(spec):
    state = pierule.State(pierule.load("gomoku(size=4, line=3)"), ["a1"])
    found = pierule.bot(spec).analyse(state, seed=1)
    assert list(found.moves.columns) == ["move", "visits", "score", "proven"]
    assert sorted(found.moves.move) == sorted(state.legal_moves())
    assert found.move == found.pv[0] == found.moves.move[0]
    assert found.move in str(found)
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["start"] == ["a1"]


def test_an_analysis_needs_a_player_to_move():
    with pytest.raises(pierule.InputError, match="chance is to move"):
        pierule.bot("alphabeta").analyse(pierule.load("ur").start())
    over = pierule.State(pierule.load("hex(size=2)"), ["a1", "b1", "a2"])
    with pytest.raises(pierule.InputError, match="over"):
        pierule.bot("mcts").analyse(over)

"""Misuse of the Python API gets an error that names the cause."""

import pickle
import resource
from pathlib import Path

import numpy as np
import pytest

import pierule as p

GAME = "hex(size=2)"
LOOP = []
LOOP.append(LOOP)


class Mirror(p.Game):
    def setup(self):
        return 0

    def to_move(self, position):
        return position % 2

    def moves(self, position):
        return [1]

    def after(self, position, move):
        return position + p.perft(GAME, 0)

    def result(self, position):
        return "1-0" if position == 3 else None

    def show(self, position):
        return self.start()


def start():
    return p.load(GAME).start()


def doctored(thing, old, new):
    return pickle.loads(pickle.dumps(thing).replace(old, new))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: p.perft(p.State.__new__(p.State), 1), "never initialised"),
        (lambda: p.Bot.__new__(p.Bot).choose(start()), "never initialised"),
        (lambda: p.Game.__new__(p.Game).start(), "lacks these methods"),
        (lambda: p.State("hex"), "loaded game"),
        (lambda: p.State(p.load(GAME), 3), "list of moves"),
        (lambda: p.Bot("mcts"), "pierule.bot"),
        (lambda: p.load(GAME, size=10**5000), "huge number"),
        (lambda: p.load(GAME, setup=LOOP), "an option cannot be"),
        (lambda: p.perft(GAME, 10**6), "depth"),
        (lambda: p.playouts(GAME, threads=10**6), "threads"),
        (lambda: p.solve(GAME, memory=9e8), "more than the machine"),
        (lambda: p.solve(GAME, budget=float("nan")), "budget"),
        (lambda: p.solve(GAME, each_move=np.zeros(2)), "each_move"),
        (lambda: p.balance(GAME, sequential="no"), "sequential"),
        (lambda: p.compare([GAME, "y"], with_swap="no"), "with_swap"),
        (lambda: p.tune(GAME, "size", 2, 3, deals="no"), "deals"),
        (lambda: p.balance(GAME, report="\ud800.html"), "no file can have"),
        (lambda: p.write_record(start(), "\ud800.sgf"), "no file can have"),
        (lambda: start().play("a1\0"), "a1"),
        (lambda: start().svg(heat={"a1": 10**5000}), "heat of a1"),
        (lambda: start().svg(heat={"a1": float("nan")}), "heat of a1"),
        (lambda: p.rl.Batch(GAME, 2).step([0, [1]]), "whole numbers"),
        (lambda: p.stats.sequence([object()]), "scores"),
        (lambda: p.stats.interval([0, 1], [1, 1, 1]), "weights"),
        (lambda: str(Mirror().start()), "needs itself"),
        (lambda: doctored(p.State(p.load(GAME), ["b2"]), b"b2", b"z9"), "z9"),
        (lambda: doctored(p.bot("mcts"), b"mcts", b"mctz"), "mctz"),
    ],
)
def test_the_error_names_the_cause(call, cause):
    with pytest.raises(p.InputError, match=cause):
        call()


@pytest.mark.parametrize("name", ["mcts", "alphabeta"])
def test_memory_that_the_system_refuses(name):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + 2**32, limits[1]))
    try:
        with pytest.raises(p.InputError, match="too little memory"):
            p.bot(name, memory=16000).choose(start())
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def test_rules_and_evaluators_may_call_the_library():
    assert p.playouts(Mirror(), 3).first_wins == 3

    root = start()

    def meddle(state):
        if not root.history:
            root.play("a1")
            assert searcher.choose(root) in root.legal_moves()
        return 0

    searcher = p.bot("alphabeta(depth=2)", evaluator=meddle)
    assert searcher.choose(root) in start().legal_moves()
    assert root.history == ["a1"]


def test_a_bot_that_keeps_its_tree_may_change_games():
    for searcher in (p.bot("mcts(time=0.003)"), p.bot("alphabeta(time=0.003)")):
        for spec in ("hex(size=3)", "chess", "hex(size=4)", "go(size=4)", "y(size=3)"):
            state = p.load(spec).start()
            assert searcher.choose(state) in state.legal_moves()

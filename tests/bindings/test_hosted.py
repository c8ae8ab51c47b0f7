"""Games written in Python."""

import gc
import itertools
import pickle
import threading
import weakref
from collections import deque
from dataclasses import dataclass

import numpy as np
import pytest

import pierule
from pierule._play.digest import digest

BOTS = ["random", "uct(sims=50)", "mcts(sims=50)", "alphabeta(depth=3, threads=2)"]
TICKS = itertools.count()


class Nim(pierule.Game):
    """Take one to three stones; the last one wins. A multiple of four is lost."""

    def __init__(self, stones=9):
        self.stones = stones

    def setup(self):
        return self.stones, 0

    def to_move(self, position):
        return position[1]

    def moves(self, position):
        return range(1, min(position[0], 3) + 1)

    def after(self, position, move):
        return position[0] - move, 1 - position[1]

    def result(self, position):
        return ("0-1", "1-0")[position[1]] if position[0] == 0 else None


class Toss(pierule.Game):
    """Colour 0 calls a coin that falls heads three times in four."""

    def setup(self):
        return ()

    def to_move(self, position):
        return -len(position) if len(position) < 2 else 0

    def moves(self, position):
        return {"heads", "tails"}

    def chances(self, position):
        return {"heads": 0.75, "tails": 0.25}

    def after(self, position, move):
        return (*position, move)

    def result(self, position):
        return ("1-0" if position[0] == position[1] else "0-1") if len(position) == 2 else None


def broken(**methods):
    return type("Broken", (Nim,), methods)()


def no_corner(state, move):
    return move != "a1"


def test_a_python_game_plays_like_any_other():
    game = pierule.load(Nim(5), swap=True)
    assert str(game) == "nim(stones=5, swap=true)"
    state = game.start()
    state.play("1")
    assert state.legal_moves() == ["1", "2", "3", "swap"]
    for move in ("swap", "3", "1"):
        state.play(move)
    assert (state.result, state.winner, state.turn) == ("1-0", 1, 4)
    assert pickle.loads(pickle.dumps(state)) == state
    assert pierule.perft(Nim(), 3, threads=2) == 27
    assert pierule.playouts(pierule.load(Nim(1), misere=True), 10).second_wins == 10
    assert pierule.playouts(pierule.load(Nim(), max_moves=2), 10).capped == 10
    assert pierule.load(Nim(), stones=3) == Nim(3)


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_plays_it_on_the_calling_thread_and_reproducibly(bot):
    threads = set()
    game = broken(to_move=lambda self, position: threads.add(threading.get_ident()) or position[1])
    frames = [
        pierule.match(g, bot, "random", 6, seed=1, threads=2).to_frame() for g in (game, Nim())
    ]
    assert frames[0].equals(frames[1])
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize("bot", ["uct(sims=2000)", "mcts(sims=2000)", "alphabeta(depth=9)"])
def test_searchers_find_the_best_move(bot):
    searcher = pierule.bot(bot)
    assert searcher.choose(Nim(7).start(), seed=1) == "3"
    assert searcher.choose(Toss().start(), seed=1) == "heads"
    assert searcher.choose(pierule.load("hex(size=2)").start(), seed=1) in ("b1", "a2")


def test_a_study_says_first_how_long_it_will_take(capsys):
    study = pierule.balance(Nim(5), "alphabeta(depth=6)", games=20, seed=1)
    assert (study.first_player.wins, study.with_swap.wins) == (20, 0)
    assert "Expect about" in capsys.readouterr().err


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("bot", BOTS)
def test_an_exception_reaches_the_user_with_its_traceback(bot, error):
    def faulty(self, position, move):
        if position[0] < 5:
            raise error
        return Nim.after(self, position, move)

    with pytest.raises(error) as caught:
        pierule.match(broken(after=faulty), bot, bot, games=4, threads=2)
    assert caught.traceback[-1].name == "faulty"


def test_a_game_is_freed():
    game = Nim()
    pierule.match(game, "mcts(sims=10)", "random", games=2)
    watcher = weakref.ref(game)
    del game
    gc.collect()
    assert watcher() is None


@pytest.mark.parametrize("game", [Nim(), Toss(), "hex(size=3)"], ids=str)
def test_check_passes_sound_games(game):
    assert pierule.check(game, seed=1)


def mutate(self, position, move):
    position[:] = Nim.after(self, position, move)
    return position


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"result": lambda self, position: None}, "moves until `result` ends the game"),
        (
            {"result": lambda self, position: 1},
            'result gave 1 in the position (9, 0); it must give "1-0"',
        ),
        ({"to_move": lambda self, position: 2}, "0, 1, or -1 for chance"),
        ({"to_move": lambda self, position: -1}, "has no method `chances`"),
        ({"moves": lambda self, position: [1, 1]}, "each move once"),
        ({"moves": lambda self, position: ["a b"]}, "without spaces"),
        ({"moves": lambda self, position: [1, "1"]}, "no second move named '1'"),
        ({"moves": lambda self, position: [[1]]}, "text, numbers or tuples"),
        ({"after": lambda self, position, move: None}, "after gave None"),
        ({"after": lambda self, position, move: position}, "no random game ends"),
        ({"setup": lambda self: [9, 0], "after": mutate}, "changes the position"),
        ({"evaluate": lambda self, position: 7}, "a number from -1 to 1"),
        (
            {"after": lambda self, position, move: (position[0], 0, next(TICKS))},
            "different positions for the same move",
        ),
    ],
)
def test_check_says_what_is_wrong(methods, words):
    report = pierule.check(broken(**methods), games=2, seed=1)
    assert not report
    assert words in str(report)


def test_a_wrong_class_is_refused():
    with pytest.raises(pierule.SpecError, match=r"give an instance, as Nim\(\)"):
        pierule.load(Nim)
    with pytest.raises(pierule.SpecError, match="lacks these methods of a game: after"):
        pierule.load(broken(after=None))
    with pytest.raises(pierule.SpecError, match="must not define `start`"):
        pierule.perft(broken(start=Nim.setup), 1)


def test_positions_are_hashed_by_what_they_hold():
    @dataclass(slots=True)
    class Board:
        cells: object

    def values():
        inner = [-1, -2, "1", 1, (1, 2), ((1,), 2), {1, 2}, {1: 2}, np.eye(2), deque([1]), deque()]
        return inner + [Board(value) for value in inner]

    assert [digest(value) for value in values()] == [digest(value) for value in values()]
    assert len({digest(value) for value in values()}) == len(values())
    assert digest({"a": 1, "b": 2}) == digest({"b": 2, "a": 1})


def test_a_variant_adds_a_restriction():
    game = pierule.variant("hex(size=3, swap=true)", legal=no_corner)
    assert pierule.perft(game, 2) == 8 * 8
    assert pierule.perft(pierule.load(game, size=4, swap=False), 2) == 15 * 14
    assert pickle.loads(pickle.dumps(game)) == game != pierule.variant(game, legal=no_corner)
    assert pierule.check(game, games=2, seed=1)
    assert pierule.variant("hex", legal=lambda state, move: False).start().result == "0-1"


def test_a_variant_adds_a_goal():
    def centre(state):
        return {0: "1-0", 1: "0-1"}.get(state.board.get("b2"))

    game = pierule.variant("hex", size=3, result=centre, name="King of the hill")
    assert game.title == "King of the hill"
    assert pierule.bot("mcts(sims=100)").choose(game.start(), seed=1) == "b2"
    assert pierule.State(game, ["a1", "b2"]).result == "0-1"
    assert pierule.State(game, ["a1", "c1", "a2", "c2", "a3"]).result == "1-0"
    assert pierule.State(pierule.load(game, misere=True), ["b2"]).result == "0-1"


def test_a_variant_keeps_the_dice():
    game = pierule.variant("ur(pieces=1)", legal=lambda state, move: True)
    assert game.start().chances() == pierule.load("ur").start().chances()
    assert pierule.match(game, "alphabeta(depth=1)", "random", games=2, seed=1).capped == 0

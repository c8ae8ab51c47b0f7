"""Games of `pierule.board`: the examples' rules, and that such a game is like any other."""

import pickle
import random
from pathlib import Path

import pytest
from pettingzoo.test import api_test

import pierule
from pierule._faces.cli import main
from pierule.board import (
    DRAW,
    EAST,
    EMPTY,
    NOWHERE,
    PASS,
    Action,
    Amendment,
    BoardGame,
    Counter,
    Dice,
    Marker,
    Option,
    Piece,
    squares,
)
from pierule.rl import pierule_v1

RULES = Path(__file__).parents[2] / "experiments" / "rules"


def example(name, **options):
    return pierule.load(RULES / f"{name}.py", **options)


def plain(game, **options):
    return type(type(game).__name__, (type(game),), {"jit": False})(**options)


def after(game, moves):
    return pierule.State(game, moves.split())


def symmetries(game):
    return len(pierule.rl.layout(game).symmetries)


@pytest.mark.parametrize("file", sorted(RULES.glob("*.py")), ids=lambda file: file.stem)
def test_an_example_is_short_compiles_and_plays_as_plain_python_does(file):
    assert len(file.read_text().splitlines()) < 60
    game = pierule.load(file, **({} if file.stem == "cram" else {"size": 4}))
    assert game.compiled
    assert pierule.check(game, 4, seed=1).faults == ()


@pytest.mark.parametrize(
    ("name", "size"), [("breakthrough", 8), ("breakthrough", 12), ("havannah", 4), ("havannah", 8)]
)
def test_the_classics_agree_with_the_built_in_games(name, size):
    draw = random.Random(1)
    games = example(name, size=size), pierule.load(name, size=size)
    for _ in range(200 if size == 4 else 20):
        ours, theirs = (game.start() for game in games)
        while not theirs.over:
            assert sorted(ours.legal_moves()) == sorted(theirs.legal_moves())
            ours.play(move := draw.choice(theirs.legal_moves()))
            theirs.play(move)
        assert (ours.result, ours.board) == (theirs.result, theirs.board)


def test_the_same_seed_gives_the_same_games_compiled_plain_and_on_any_threads():
    game = example("catchup", size=3)
    frames = [
        pierule.match(one, "mcts(sims=10)", "random", 4, seed=1, threads=threads).to_frame()
        for one, threads in ((game, 1), (game, 2), (plain(game, size=3), 1))
    ]
    assert frames[0].equals(frames[1])
    assert frames[0].equals(frames[2])


def test_cram_has_its_known_values():
    def value(width, height):
        return pierule.solve(example("cram", width=width, height=height)).value

    assert [value(4, 4), value(4, 3), value(3, 3), value(5, 1), value(7, 1)] == [-1, 1, -1, -1, 1]
    assert after(example("cram"), "a1+b1").history == ["a1+b1"]


def test_konane_lifts_two_stones_and_jumps_in_one_direction():
    game = example("konane")
    assert sorted(game.start().legal_moves()) == ["xa1", "xd4", "xe5", "xh8"]
    assert [pierule.perft(game, depth) for depth in range(1, 6)] == [4, 12, 28, 172, 892]


def test_catchup_gives_a_third_stone_to_whoever_falls_behind():
    game = example("catchup")
    assert after(game, "e5").to_move == 1
    assert after(game, "e5 e1 i1").to_move == 0
    assert after(game, "e5 e1 i1 a5 a9").to_move == 1
    assert after(game, "e5 e1 f1 a5 a9").to_move == 0
    assert after(game, "e5 e1 f1 a5 a9 i5").to_move == 1
    assert after(game, "e5 e1 pass").to_move == 0
    assert "pass" not in after(game, "e5").legal_moves()


def test_slither_forbids_a_bare_diagonal_only_at_the_end_of_a_turn():
    state = after(example("slither", size=5), "a1 e5 c1 e4")
    assert "b2" not in state.legal_moves()
    state.play("c1-b2")
    assert sorted(state.legal_moves()) == ["a2", "b1"]


def test_symmetries_are_found_by_testing():
    class Lopsided(type(example("cram"))):
        def result(self, board, move):
            return board.mover if move.source == board.named("b1") else None

    assert symmetries(example("cram")) == 16
    assert symmetries(example("cram", width=5)) == 8
    assert symmetries(example("breakthrough")) == 4
    assert symmetries(Lopsided(width=4, height=4)) == 2


def test_other_komis_get_only_a_glance_for_symmetries(monkeypatch):
    class Tally(type(example("cram"))):
        komi = Option(0.0, -9, 9)

        def stuck(self, board):
            return 1 if self.komi > 0 else board.enemy

    efforts, search = [], pierule._core.lawful_symmetries

    def noted(game, effort):
        if "width=3" in game.options.full_spec:  # Not its smaller board.
            efforts.append(effort)
        return search(game, effort)

    monkeypatch.setattr(pierule._core, "lawful_symmetries", noted)
    found = [symmetries(Tally(width=3, height=3, komi=komi)) for komi in (0, -1, -2, 0.5)]
    assert found == [16, 16, 16, 8]
    assert [effort == max(efforts) for effort in efforts] == [True, True, False, False, True]


def test_swap_misere_and_turns_come_for_free():
    assert "swap" in after(example("havannah", size=3, swap=True), "c3").legal_moves()
    assert after(example("cram", width=2, height=1), "a1+b1").result == "1-0"
    assert after(example("cram", width=2, height=1, misere=True), "a1+b1").result == "0-1"
    game = example("havannah", size=3, turns="12*")
    assert [after(game, moves).to_move for moves in ("c3", "c3 c2", "c3 c2 c1")] == [1, 1, 0]


def test_the_rules_never_see_the_pass_that_spares_a_dagger():
    class Strict(type(example("havannah"))):
        def result(self, board, move):
            assert move != PASS

    assert after(Strict(size=3, turns="dagger"), "c3 c2 pass").to_move == 0


def test_options_are_checked_and_pickled():
    game = example("konane", size=6)
    assert pickle.loads(pickle.dumps(game)) == game
    assert str(game) == "konane(size=6)"
    with pytest.raises(pierule.SpecError, match="steps of 2"):
        example("konane", size=7)
    with pytest.raises(pierule.SpecError, match="size"):
        example("konane", sise=6)


def test_a_model_learns_it():
    game = example("havannah", size=3)
    model = pierule.train(game, effort=0.01, seed=1)
    assert pierule.match(game, pierule.bot("mcts(sims=8)", model=model), "random", 40).score > 0.7


def test_a_study_climbs_from_smaller_boards():
    study = pierule.balance(example("havannah", size=5), effort=0.02, seed=1, prove=False)
    assert len(study.models) == 6


def test_a_study_is_stored_and_resumed(tmp_path):
    def study():
        game = example("konane", size=4)
        return pierule.balance(game, "mcts(sims=20)", 40, seed=1, out=tmp_path / "run.db")

    assert study().summary == study().summary


def test_it_is_an_environment():
    api_test(pierule_v1.env(example("konane", size=4)), num_cycles=30)
    assert pierule.rl.observe(example("konane").start(), version=1).shape[1:] == (8, 8)


def test_the_command_line_compares_its_options(capsys):
    cram = str(RULES / "cram.py")
    assert main(["compare", cram, "--grid", "width=2,3", "--bot", "random", "--games", "20"]) == 0
    assert "width=3" in capsys.readouterr().out


class Race(BoardGame):
    """Each runner moves as far as the die shows, or rests for a point. A three throws again."""

    length = Option(6, 3, 20)
    lead = Option(0.0, -5, 5)
    goal = Option("far", among=("far", "points"))
    run, rest = Action("{}-{}"), Action("rest")
    runner, flag = Piece(), Piece("F")
    die = Dice({1: 2, 2: 1, 3: 1})
    points = Counter(each=True)
    last = Marker()

    def grid(self):
        return squares(self.length, 2)

    def setup(self, board):
        for colour in (0, 1):
            board[board.at(0, colour)] = colour
            board.put(board.at(self.length - 1, colour), colour, self.flag)

    def moves(self, board):
        (cell,) = list(board.pieces(board.mover, self.runner))
        target = board.at(board.column(cell) + board.throw, board.mover)
        return [self.rest()] + ([] if target == NOWHERE else [self.run(cell, target)])

    def play(self, board, move):
        if move.kind == self.rest:
            board.points[board.mover] += 1
            return
        board.shift(move.source, move.target)
        board.last = move.target
        if board.throw == 3:
            board.roll()

    def result(self, board, move):
        if move.target not in board.edge(EAST):
            return DRAW if board.points[board.mover] == 4 else None
        if self.goal == "far":
            return board.mover
        return 0 if board.points[0] + self.lead > board.points[1] else 1

    def evaluate(self, board):
        return (board.points[0] - board.points[1]) / 5


def test_dice_counters_and_pieces():
    game = Race()
    assert game.compiled
    assert game.start().chances() == {"roll1": 0.5, "roll2": 0.25, "roll3": 0.25}
    assert after(game, "roll3 a1-d1 roll1").to_move == 0
    assert after(game, "roll2 a1-c1 roll1").to_move == 1
    assert "points: 1 for colour 0, 0 for colour 1" in str(after(game, "roll1 rest"))
    assert pierule.check(game, seed=1).faults == ()
    assert 0 < pierule.solve(Race(length=3)).win_probability < 1


def test_choices_and_fractions_are_options_too():
    moves = "roll2 a1-c1"
    assert after(Race(length=3), moves).result == "1-0"
    assert after(Race(length=3, goal="points"), moves).result == "0-1"
    assert after(Race(length=3, goal="points", lead=0.5), moves).result == "1-0"


class Aloof(Amendment):
    """A stone may not touch its colour's last one, and two corners win."""

    base = "gomoku(size=5, line=4)"
    wanted = Option(2, 1, 4)
    last = Marker(each=True)

    def allows(self, board, move):
        last = board.last[board.mover]
        return last == NOWHERE or move.target not in board.neighbours(last)

    def play(self, board, move):
        board.last[board.mover] = move.target

    def result(self, board, move):
        if len(board.stones(board.mover) & board.corners) >= self.wanted:
            return board.mover
        return None


def test_an_amendment_bars_moves_and_adds_a_goal():
    game = Aloof()
    assert game.compiled
    legal = after(game, "c3 a1").legal_moves()
    assert ("c2" in legal, "b2" in legal, len(legal)) == (False, True, 19)
    assert after(game, "a1 c3 e5").result == "1-0"
    assert not after(Aloof(wanted=3), "a1 c3 e5").over
    assert after(game, "b1 a5 c2 c5 d3 a3 e4").result == "1-0"
    assert len(pierule.load(game, size=7).start().legal_moves()) == 49
    assert pierule.check(game, seed=1).faults == ()


WEIGHTS = {0: 2, 1: 3}


def reach(board, cell, depth):
    if depth == 0 or board[cell] != EMPTY:
        return 0
    return 1 + reach(board, board.step(cell, EAST), depth - 1)


class Idioms(BoardGame):
    drop = Action()
    banned = (3, 4)

    def grid(self):
        return squares(4).without("d4")

    def free(self, board):
        for cell in board.empty:
            if cell not in self.banned:
                yield cell

    def moves(self, board):
        def lonely(cell):
            return all(board[other] == EMPTY for other in board.neighbours(cell))

        yield from [self.drop(cell) for cell in self.free(board) if reach(board, cell, 3) > 1]
        yield from (self.drop(cell) for cell in board.empty if lonely(cell))

    def play(self, board, move):
        board[move.target] = board.mover

    def result(self, board, move):
        largest: int = max((len(group) for group in board.groups(board.mover)), default=0)
        first = next((cell for cell in board.stones(board.enemy)), NOWHERE)
        if largest >= WEIGHTS[board.mover] + 1 or (first == 0 and board.line(move.target) == 3):
            return board.mover if move != PASS and board.liberties(move.target) else board.enemy
        return None

    def stuck(self, board):
        return PASS if board.mover == 0 else DRAW


class Heir(Idioms):
    def moves(self, board):
        return [move for move in super().moves(board) if move.target != 5]


@pytest.mark.parametrize("rules", [Idioms, Heir])
def test_everyday_python_compiles(rules):
    assert rules().compiled
    assert ("b2" in rules().start().legal_moves()) == (rules is Idioms)
    assert pierule.check(rules(), 30, seed=1).faults == ()

import json
import pickle
import subprocess
import sys

import pytest

import pierule
from pierule._faces.cli import main

MATE_IN_TWO = "chess(fen=kbK5/pp6/1P6/8/8/8/8/R7_w_-_-_0_1)"


class Ring(pierule.Game):
    """A token steps one or two places round a ring. Whoever moves it to place 0 wins."""

    def __init__(self, places, may_wait=False):
        self.places, self.may_wait = places, may_wait

    def setup(self):
        return 1, 0

    def to_move(self, position):
        return position[1]

    def moves(self, position):
        return [0, 1, 2] if self.may_wait else [1, 2]

    def after(self, position, move):
        return (position[0] + move) % self.places, 1 - position[1]

    def result(self, position):
        return ("0-1", "1-0")[position[1]] if position[0] == 0 else None


def winning(game):
    moves = pierule.solve(game, each_move=True).moves
    assert None not in moves.values()
    return {move for move, value in moves.items() if value == 1}


@pytest.mark.parametrize(
    "rows", [".W/W.", "..W/WWW/W..", "...W/..W./.W../W...", "....W/.WWWW/.WWW./WWWW./W...."]
)
def test_the_winning_openings_of_hex(rows):
    rows = rows.split("/")
    assert winning(f"hex(size={len(rows)})") == {
        f"{'abcde'[column]}{number}"
        for number, row in enumerate(rows, 1)
        for column, mark in enumerate(row)
        if mark == "W"
    }


@pytest.mark.parametrize(("size", "count"), [(2, 3), (3, 3), (4, 7), (5, 3), (6, 3)])
def test_the_winning_openings_of_y(size, count):
    assert len(winning(f"y(size={size})")) == count


@pytest.mark.parametrize(
    ("game", "value"),
    [
        ("gomoku(size=3, line=3)", 0),
        ("gomoku(size=4, line=4)", 0),
        ("hex(size=11, swap=true)", -1),
        *[(f"alak(length={n})", value) for n, value in enumerate([1, -1, 1, -1, 1, 0], 1)],
        *[(f"cherry(length={n})", value) for n, value in enumerate([1, -1, 1, -1, 1, 1], 1)],
        (MATE_IN_TWO, 1),
        ("hex(size=3, max_moves=4)", 0),
        ("hex(size=3, max_moves=5)", 1),
    ],
)
def test_known_values(game, value):
    assert pierule.solve(game).value == value


def test_the_winning_openings_of_push_wood():
    assert winning("push-wood(length=9, stones=3)") == {"b1-e1", "c1-e1"}


@pytest.mark.parametrize(("game", "wins"), [("ur(pieces=1)", 0.530050), ("mehen", 0.539730)])
def test_races(game, wins):
    solution = pierule.solve(game, each_move=True)
    assert solution.win_probability == pytest.approx(wins, abs=1e-6)
    assert solution.value == pytest.approx(2 * wins - 1, abs=2e-6)
    assert solution.low <= solution.value <= solution.high < solution.low + 1e-6
    odds = pierule.load(game).start().chances()
    mean = sum(odds[throw] * value for throw, value in solution.moves.items())
    assert mean == pytest.approx(solution.value, abs=1e-6)
    assert f"{wins:.6f}" in str(solution)


def test_values_are_for_the_player_to_move_across_swap():
    game = pierule.load("hex(size=3, swap=true)")
    strong = pierule.solve(pierule.State(game, ["b2"]), each_move=True)
    assert (strong.player, strong.value, strong.moves["swap"], strong.moves["a1"]) == (1, 1, 1, -1)
    assert pierule.solve(pierule.State(game, ["a1"]), each_move=True).moves["swap"] == -1
    swapped = pierule.solve(pierule.State(game, ["b2", "swap"]))
    assert (swapped.player, swapped.value) == (0, -1)


def test_a_game_written_in_python():
    assert winning(Ring(8)) == {"1"}
    assert pierule.solve(Ring(7)).value == -1
    assert pierule.solve(Ring(7, may_wait=True)).value == 0


def test_the_default_limit_is_ignored_and_any_other_is_a_rule():
    long = Ring(1700)  # Best play takes over 1,100 moves.
    assert long.options["max_moves"] == 1000
    assert pierule.solve(long).value == 1
    assert pierule.solve(pierule.load(Ring(8), max_moves=4)).value == 0
    assert pierule.solve(pierule.load(Ring(8), max_moves=5)).value == 1


@pytest.mark.parametrize("game", ["hex", "gomoku", "lines-of-action", "chess", "go", "ur"])
def test_out_of_time_is_unknown(game):
    solution = pierule.solve(game, each_move=True, budget=0.05)
    assert solution.value is None
    proven = {move: value for move, value in solution.moves.items() if value is not None}
    assert proven in ({}, {"pass": -1})  # In Go, a second pass wins by komi.
    assert "unknown" in str(solution)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_memory_budget_holds():
    script = """
import pathlib, pierule
def peak():
    return 1024 * int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
pierule.solve("alak(length=6)")
before = peak()
assert pierule.solve("ur", memory=8).value is None
assert pierule.solve("alak(length=26)", memory=8, budget=0.5).value is None
print(peak() - before)
"""
    used = int(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    assert 4e6 < used <= 8e6


@pytest.mark.parametrize(
    "arguments", [{"budget": 0}, {"budget": "1"}, {"memory": 0.5}, {"each_move": "no"}]
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(pierule.InputError, match=next(iter(arguments))):
        pierule.solve("hex(size=2)", **arguments)


def test_a_solution_is_plain_data():
    solution = pierule.solve("hex(size=2)", each_move=True)
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert solution.to_frame().set_index("move")["value"].to_dict() == solution.moves
    assert list(solution.plot().lines[0].get_xdata()) == [1, *solution.moves.values()]


def test_the_command(capsys):
    assert main(["solve", "gomoku(size=3, line=3)", "b2", "--each-move"]) == 0
    assert "draw: a1 c1 a3 c3\nloss: b1 a2 c2 b3" in capsys.readouterr().out
    assert main(["solve", "gomoku", "--budget", "0.01", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["value"] is None
    assert main(["solve", "hex(size=2)", "z9"]) == 2
    assert "z9" in capsys.readouterr().err


def test_the_solver_says_which_budget_ran_out():
    late, full = pierule.solve("chess", budget=0.01), pierule.solve("ur", memory=1)
    assert (late.ran_out, full.ran_out) == ("time", "memory")
    assert "unknown: the solver's time ran out" in str(late)
    assert "unknown: the solver's memory ran out" in str(full)
    assert pierule.solve("hex(size=3)", each_move=True).ran_out is None


@pytest.mark.parametrize(
    ("game", "method"),
    [
        ("y(size=8)", "connection search"),
        ("gomoku(size=4, line=4)", "threat search"),
        ("clobber(width=4, height=3)", "proof-number search"),
        ("push-wood(length=9, stones=2)", "retrograde analysis"),
        ("ur(pieces=1)", "value iteration"),
        (Ring(300, may_wait=True), "retrograde analysis"),
    ],
)
@pytest.mark.parametrize("each_move", [False, True])
def test_a_budget_of_nodes_binds_and_repeats(game, method, each_move):
    def solved(nodes):
        found = pierule.solve(game, each_move=each_move, nodes=nodes, threads=None if nodes else 1)
        return {**found.to_dict(), "seconds": 0}

    slack = 410 if method == "value iteration" else 100  # Two sweeps, or the last moves listed.
    whole = solved(None)
    assert (whole["method"], whole["ran_out"]) == (method, None)
    assert solved(whole["nodes"]) == whole
    for nodes in (1, whole["nodes"] // 5, whole["nodes"] // 2):
        part = solved(nodes)
        assert part == solved(nodes)
        assert part["ran_out"] == "nodes"
        assert nodes < part["nodes"] < nodes + slack
        assert part["low"] <= whole["value"] <= part["high"]


def test_nodes_are_checked_and_reach_the_command(capsys):
    for bad in (0, -1, 1.5, "many", True, 2**64):
        with pytest.raises(pierule.InputError, match="nodes"):
            pierule.solve("hex", nodes=bad)
    main(["solve", "go", "--nodes", "1000"])
    assert "unknown: the solver's budget of nodes ran out" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "value"),
    [
        ("connect-four(size=4)", 0),
        ("connect-four(width=5, height=4)", 0),
        ("othello(size=4)", -1),
        ("nogo(size=3)", 1),
        ("nogo(size=4)", -1),
    ],
)
def test_small_classics_have_their_published_values(game, value):
    assert pierule.solve(game).value == value


def test_a_model_orders_the_moves_and_changes_no_value():
    game = pierule.load("havannah(size=3)")
    model = pierule.train(game, effort=0.02, seed=1)
    plain, guided = (pierule.solve(game, threads=1, model=one) for one in (None, model))
    assert guided.value == plain.value == 1
    assert guided.nodes < plain.nodes
    with pytest.raises(pierule.SpecError, match="model"):
        pierule.solve("connect-four(size=4)", model=model)

"""Time controls. A clock here is either far too long to run out, or certain to."""

import time

import chess.pgn
import numpy as np
import pytest

import pierule
from pierule._faces.cli import main
from pierule._play.clock import Clock, allotted, time_control

HEX, AMPLE = "hex(size=3)", "100000+1000"


class Listener:
    def __init__(self):
        self.heard = []

    def hear_clock(self, clock):
        self.heard.append(clock)

    def choose(self, state, seed):
        return state.legal_moves()[0]


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("10+0.1", "10+0.1"),
        (" 10.0 + .10 ", "10+0.1"),
        ("1:30+2", "90+2"),
        ("60+0", "60"),
        (100, "100"),
        ((0.5, 1e-5), "0.5+0.00001"),
    ],
)
def test_a_control_has_one_spelling(given, written):
    assert str(time_control(given)) == written
    assert time_control(written) == time_control(given)


@pytest.mark.parametrize(
    "given",
    ["", "+1", "10+", "40/60", "-1", "0+1", "nan", "9" * 400, True, (1, -1), (1, 2, 3), 10**400],
    ids=lambda given: repr(given)[:10],
)
def test_a_bad_control_is_refused_before_a_file_is_made(given, tmp_path):
    with pytest.raises(pierule.InputError, match=r"clock.*(10\+0.1|out of range)"):
        pierule.match(HEX, "random", "random", clock=given, out=tmp_path / "a.db")
    assert not [*tmp_path.iterdir()]


def test_a_move_gets_more_from_a_fuller_clock():
    state = pierule.load("chess").start()
    shares = [allotted(Clock(own, 5, 0.1, 10), state) for own in (0.1, 1, 10, 100)]
    assert shares == sorted(set(shares))
    assert 0 < shares[0] < 0.1


def test_a_bot_in_python_hears_the_clock_before_each_move():
    listener = Listener()
    played = pierule.match(HEX, listener, "random", 1, clock=AMPLE, seed=1)
    assert len(listener.heard) == (played.to_frame()["length"][0] + 1) // 2
    assert listener.heard[0] == Clock(own=100_000, other=100_000, increment=1000, initial=100_000)
    assert 100_000 < listener.heard[1].own < 101_000
    pierule.match(HEX, unclocked := Listener(), "random", 1)
    assert unclocked.heard == []


@pytest.mark.parametrize(
    ("methods", "clock", "reason"),
    [
        ({"choose": lambda *_: time.sleep(600)}, 0.05, "out of time: no move in the 0.05 s on its"),
        ({"hear_clock": lambda *_: time.sleep(600)}, 0.05, "out of time: no move in the 0.05 s"),
        ({"hear_clock": lambda *_: 1 / 0}, AMPLE, "raised ZeroDivisionError"),
    ],
)
def test_a_bot_in_python_forfeits(methods, clock, reason):
    failing = type("Failing", (Listener,), methods)()
    played = pierule.match(HEX, failing, "random", 1, clock=clock, move_time=500)
    assert (played.losses, played.forfeits) == (1, 1)
    assert played.to_frame()["forfeit"][0].startswith(reason)


def test_a_built_in_bot_forfeits_too():
    slow = pierule.bot("alphabeta", evaluator=lambda state: time.sleep(0.02) or 0.0)
    frame = pierule.match("hex(size=5)", slow, slow, 1, clock=0.019).to_frame()
    assert frame["forfeit"][0].startswith("out of time: took ")


@pytest.mark.parametrize(
    "spec", ["mcts(sims=1000)", "uct(sims=30)", "best(sims=40)", "alphabeta(depth=2)"]
)
def test_a_given_budget_caps_a_bot_and_its_games_stay_the_same(spec):
    frames = [
        pierule.match("hex(size=4)", spec, "random", 2, clock=clock, seed=1).to_frame()
        for clock in (None, AMPLE)
    ]
    assert frames[0].equals(frames[1])


@pytest.mark.parametrize("name", ["mcts", "best"])
def test_a_default_budget_does_not(name):
    """The search ends with its proof, which takes more than the default's simulations."""
    played = pierule.match("hex(size=3, misere=true)", name, "random", 1, clock=AMPLE, seed=1)
    frame = played.to_frame()
    assert played.bot == pierule.bot(name, time="clock").spec
    assert frame["nodes"][0] > 1000 * frame["length"][0] / 2


def even(observations, masks):
    return masks / masks.sum(axis=1, keepdims=True), np.zeros(len(masks))


@pytest.mark.parametrize(
    "player",
    [
        "uct",
        "alphabeta",
        pierule.bot("alphabeta", evaluator=lambda state: 0.0),
        pierule.bot("mcts", evaluator=even),
    ],
    ids=str,
)
def test_the_clock_reaches_every_kind_of_searcher(player):
    """One that did not hear it would refuse to search."""
    played = pierule.match("hex(size=7)", player, Listener(), 1, clock=0.2)
    assert "time=clock" in played.bot
    assert played.games == 1


def test_a_bot_that_needs_a_clock_says_so():
    with pytest.raises(pierule.InputError, match="needs a clock"):
        pierule.tournament(HEX, ["mcts(time=clock)", "random"])
    with pytest.raises(pierule.SpecError, match="only under a clock"):
        pierule.bot("best(time=clock)").choose(pierule.load(HEX).start())


def test_a_file_keeps_the_control(tmp_path):
    def play(games, clock, bot="uct(sims=5)", out=tmp_path / "a.db"):
        return pierule.match(HEX, bot, "random", games, clock=clock, seed=1, out=out)

    play(2, AMPLE)
    assert play(4, (100_000, 1000)) == play(4, AMPLE, out=None)
    stored = pierule.read_results(tmp_path / "a.db")
    assert stored.clock == AMPLE
    assert f"Clock {AMPLE}." in str(stored)
    for other in (None, "100000"):
        with pytest.raises(pierule.InputError, match=r"holds a run with clock '100000\+1000', not"):
            play(4, other)

    play(1, AMPLE, "alphabeta", tmp_path / "b.db")
    with pytest.raises(pierule.InputError, match="time=clock"):
        play(1, AMPLE, "alphabeta(effort=1)", tmp_path / "b.db")


def test_commands_and_tournament_files_take_a_clock_and_records_name_it(tmp_path):
    game, record = "chess(max_moves=6)", tmp_path / "a.pgn"
    file = tmp_path / "cup.toml"
    file.write_text(f'game = "{game}"\nbots = ["random", "random"]\nclock = "{AMPLE}"')
    for words, control in [
        (["match", game, "random", "random", "--clock", "9000+0.5"], "9000+0.5"),
        (["tournament", str(file)], AMPLE),
        (["tournament", str(file), "--clock", "100:00"], "6000"),
    ]:
        assert main([*words, "--games", "2", "--export", str(record)]) == 0
        with record.open() as written:
            assert chess.pgn.read_game(written).headers["TimeControl"] == control


@pytest.mark.parametrize(("game", "suffix"), [("chess", "pgn"), (HEX, "sgf"), (HEX, "game")])
def test_a_record_tells_of_a_loss_on_time(game, suffix, tmp_path):
    late = type("Late", (), {"choose": lambda *_: time.sleep(600)})()
    pierule.match(game, late, "random", 1, clock="0.05+1").to_records(tmp_path / f"a.{suffix}")
    record = pierule.read_record(tmp_path / f"a.{suffix}")
    assert (record.result, record.tags["Termination"]) == ("0-1", "time forfeit")
    assert record.tags["TimeControl"] == "0.05+1"

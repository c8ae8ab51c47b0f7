"""Studies that train their own bots."""

import json
import pickle
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import pairwise

import pytest

import pierule
from pierule._faces.cli import main
from pierule._play.bots import network

HEX = "hex(size=4)"
QUICK = {"effort": 0.005, "seed": 1}


facts = pierule.Balance.to_dict


def count(file, table):
    with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as base:
        return base.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.fixture(scope="module")
def study():
    return pierule.balance(HEX, effort=0.03, prove=False, seed=1)


@pytest.fixture
def trainings(monkeypatch):
    """The starts of each training."""
    seen, train = [], network.Trainer.train_until
    make = network.Trainer.__init__

    def made(self, asked, *arguments, **keywords):
        make(self, asked, *arguments, **keywords)
        self.starts = [asked, *keywords.get("beside", ())]

    monkeypatch.setattr(network.Trainer, "__init__", made)
    monkeypatch.setattr(
        network.Trainer, "train_until", lambda self, *a: seen.append(self.starts) or train(self, *a)
    )
    return seen


def test_strong_play_finds_the_winner_and_the_openings(study):
    assert (study.outlook, study.basis, study.verdict) == ("first", "play", "first")
    assert study.proof is None
    assert study.first_player.score >= 0.95
    casual, *_, top = study.levels.itertuples()
    assert (casual.models, top.models) == (0, 6)
    assert casual.score < top.score == study.first_player.score
    winning = study.search_map.query("value > 0.5")
    assert {*winning["opening"], *winning["symmetric"]} == {"a4", "b3", "c2", "d1"}


def test_the_bot_loads_and_the_models_differ(study):
    assert pierule.bot(study.bot).spec == study.bot == study.first_player.bot
    assert len({model.hash for model in study.models}) == len({m.seed for m in study.models}) == 6
    strongest = study.model_scores[study.model_scores["level"] == study.levels["level"].iloc[-1]]
    assert list(strongest["model"]) == [model.hash for model in study.models]
    assert strongest["games"].sum() == 2 * study.games
    player = pierule.bot(study.bot, model=pickle.loads(pickle.dumps(study)).models[0])
    assert player.choose(pierule.load(HEX).start(), 1) in ("a4", "b3", "c2", "d1")


def test_decided_games_end_early_and_some_are_checked(study):
    top = study.levels.iloc[-1]
    assert top.early > top.games / 2
    assert top.checked >= top.early / 10
    assert f"{top.early} of the games ended early" in study.summary


def test_an_opening_that_fresh_games_refuted_is_not_offered(study):
    strong = study.offers.set_index("level").loc["strong"]
    assert (strong.opening, strong.offered) == (study.opening, False)
    assert strong.score == 1 - study.with_swap.score > 0.75
    assert "Among strong players, no fair opening was found" in study.summary
    assert "offer" not in study.summary.splitlines()[0]


def test_the_seed_decides_all_on_any_threads():
    one, two = (pierule.balance("y(size=5)", **QUICK, threads=count) for count in (1, 4))
    assert facts(one) == facts(two)
    assert facts(one) != facts(pierule.balance("y(size=5)", effort=0.005, seed=2))


@pytest.mark.parametrize(
    ("game", "outlook", "basis"),
    [
        ("hex(size=3)", "first", "proof"),
        ("hex(size=2, turns=12*)", "second", "proof"),
        ("hex(size=3, blocked=[b2])", "even", "proof"),
        ("hex(size=7)", "first", "argument"),
        ("hex(width=6, height=7)", "second", "argument"),
        ("ur(pieces=1)", "even", "proof"),
    ],
)
def test_best_play_leads_the_answer_and_play_is_still_measured(game, outlook, basis):
    found = pierule.balance(game, effort=0.002, seed=1)
    assert (found.outlook, found.basis) == (outlook, basis)
    assert found.summary.startswith("With best play")
    assert list(found.levels["level"]) == ["casual", "strong 1", "strong 2"]
    assert found.with_swap.games


def test_a_named_bot_that_points_the_wrong_way_is_told_so():
    found = pierule.balance("push-wood", "mcts(sims=300)", 40, seed=1)
    assert found.first_player.score < 0.5
    assert (found.outlook, found.basis, found.levels) == ("first", "proof", None)
    assert "the bot misses best play" in found.summary.splitlines()[0]
    assert "best play" not in pierule.balance(HEX, "mcts(sims=30)", 60, seed=1).summary
    assert pierule.balance("tri-hex(size=4)", "random", 9, prove=False).basis == "play"


def test_a_size_or_a_bot_turns_the_climb_off_and_an_effort_turns_it_on(trainings):
    assert pierule.balance("hex(size=2)", games=10).levels is None
    with pytest.warns(UserWarning, match="effort does nothing"):
        assert pierule.balance("hex(size=2)", "random", effort=1).levels is None
    assert not trainings
    assert list(pierule.balance(HEX, games=30, **QUICK).levels["games"])[1:] == [30, 30]


def test_a_game_in_python_climbs_without_models():
    game = pierule.variant("hex(size=3)", legal=lambda state, move: move != "a1")
    found = pierule.balance(game, effort=0.01, seed=1)
    assert found.models == ()
    assert all(less < more for less, more in pairwise(found.levels["budget"]))
    assert "cannot be trained" in found.summary
    assert "pierule.balance(game, margin=" in found.to_html()


def test_a_dealt_game_learns_other_deals_than_it_plays(trainings):
    found = pierule.balance("fish", effort=0.003, seed=1)
    assert 2 * found.deals == found.games
    learnt = {start.game.options["deal"] for starts in trainings for start in starts}
    assert len(learnt) > 16
    assert min(learnt) > found.deals


def test_dice_get_many_games_and_short_searches():
    top = pierule.balance("ur(pieces=1)", effort=0.01, prove=False, seed=1).levels.iloc[-1]
    assert top.games > 300
    assert top.low < 0.53 < top.high


def test_after_a_swap_the_players_keep_their_names():
    state = pierule.State(pierule.load("hex(size=3, swap=true)"), ["b2", "swap"])
    for prove in (True, False):
        found = pierule.balance(state, prove=prove, **QUICK)
        assert (found.outlook, found.with_swap) == ("second", None)


def test_a_budget_ends_a_climb_that_its_effort_would_not():
    found = pierule.balance("hex", effort=1000, budget=1, seed=1)
    assert found.levels["training"].max() < 10
    assert not found.settled
    assert "--effort 4000" in found.summary


def test_a_settled_climb_stops_before_its_effort_is_spent(monkeypatch):
    monkeypatch.setattr("pierule._studies.balance.climb.purse._SHORTEST", 0.02)
    found = pierule.balance("hex(size=2)", effort=0.3, games=120, seed=1)
    assert found.settled
    assert "--effort" not in found.summary
    assert list(found.levels["level"]) == ["casual", "strong 1", "strong 2"]
    assert found.levels["training"].max() < 0.5
    assert found.levels["confidence"].iloc[-1] > 0.99


def test_a_larger_effort_goes_on_from_the_file(tmp_path, trainings):
    out = tmp_path / "study.db"
    first = pierule.balance("y(size=6)", **QUICK, out=out)
    assert len(trainings) == count(out, "models") == 12
    assert facts(pierule.balance("y(size=6)", **QUICK, out=out)) == facts(first)
    assert len(trainings) == 12
    more = pierule.balance("y(size=6)", effort=0.015, out=out)
    assert len(trainings) == 18
    kept = ["level", "training", "wins", "games"]
    assert more.levels[kept][:3].equals(first.levels[kept])
    hashes = [model.hash for model in more.models]
    del first, more
    assert [model.hash for model in pierule.read_results(out).models] == hashes


def test_a_study_killed_three_times_equals_one_that_was_not(tmp_path):
    out = tmp_path / "study.db"
    words = ["balance", "hex(size=5)", "--effort", "0.02", "--seed", "1", "--out", out]
    for table, rows in ("models", 1), ("games", 200), ("models", 8):
        with subprocess.Popen([sys.executable, "-m", "pierule", *words]) as run:
            while run.poll() is None and not holds(out, table, rows):
                time.sleep(0.005)
            run.kill()
        assert run.returncode == -signal.SIGKILL
    resumed = pierule.balance("hex(size=5)", effort=0.02, seed=1, out=out)
    assert facts(resumed) == facts(pierule.balance("hex(size=5)", effort=0.02, seed=1))


def holds(file, table, rows):
    try:
        return count(file, table) >= rows
    except sqlite3.OperationalError:
        return False


def test_a_file_of_one_bot_resumes_as_such_unless_an_effort_is_given(tmp_path):
    out = tmp_path / "study.db"
    pierule.balance("hex(size=2)", games=10, seed=1, out=out)
    assert pierule.balance("hex(size=2)", budget=0.2, out=out).levels is None
    assert pierule.balance("hex(size=2)", **QUICK, out=out).levels is not None
    pierule.balance("hex(size=2)", **QUICK, out=(other := tmp_path / "climb.db"))
    with pytest.raises(pierule.InputError, match="holds a run with bot 'climbing'"):
        pierule.balance("hex(size=2)", "random", out=other)


def test_a_full_climb_learns_its_remedies(trainings):
    found = pierule.balance(HEX, full=True, effort=0.02, seed=1)
    assert list(found.remedies["remedy"]) == ["no rule", "swap", "12*"]
    assert trainings[-1][0].game.options["turns"] == "12*"
    assert list(found.ladder) == list(pierule.balance(HEX, "random", 4, full=True).ladder)
    assert list(found.ladder["score"]) == list(found.levels["score"])
    assert len(found.skill_depth) == len(found.levels) - 1
    assert "ended by agreement" not in set(found.character["measure"])
    assert {"drama", "lead changes", "real decisions"} <= set(found.quality["measure"])
    page = found.to_html()
    assert page.index("With best play") < page.index("by strength") < page.index("a good game?")


def test_the_plot_has_each_models_own_point(study):
    (points,) = (one for one in study.plot().lines if one.get_label() == "each model's games")
    assert list(points.get_ydata()) == list(study.model_scores["score"])


def test_the_command_gives_the_answer_first_and_repeats(capsys):
    assert main(["balance", "hex(size=3)", "--effort", "0.002", "--seed", "1"]) == 0
    assert capsys.readouterr().out.split("\n\n")[1].startswith("With best play the first player")
    assert main(["balance", "hex(size=3)", "--effort", "0.002", "--no-prove", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["basis"] == "play"
    assert "--effort 0.002 --margin 0.05 --no-prove --seed" in found["command"]


def test_near_variants_share_their_models(trainings):
    variants = {
        "a": "go(size=3, komi=0.5)",
        "b": "go(size=3, komi=12.5)",
        "line": "gomoku(size=3, line=3)",
        "three": "hex(size=3)",
    }
    found = pierule.compare(variants, effort=0.02, seed=1, with_swap=True)
    assert sorted(map(len, trainings)) == [1] * 24 + [2] * 12
    rows = found.table.set_index("variant")
    assert list(rows["outlook"][list(variants)]) == ["first", "second", "even", "first"]
    assert rows["draws"]["line + swap"] == rows["games"]["line + swap"]
    assert list(found.levels["variant"].unique()) == list(variants)


def test_tuning_trains_once_for_each_level_and_finds_the_komi(trainings):
    found = pierule.tune("go(size=3)", "komi", 0, 12, effort=0.04, seed=1)
    assert 8 <= found.value <= 9.5  # The first player takes all nine points.
    assert len(trainings) == 6 * (len(found.levels) - 1)
    assert found.levels["value"].iloc[-1] == found.value

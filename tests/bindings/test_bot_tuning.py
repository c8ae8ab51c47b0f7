"""`tune` with an opponent."""

import pytest

import pierule
from pierule._faces.cli import main

GAME = "hex(size=4)"


def test_it_finds_that_more_simulations_win_and_confirms_it_on_fresh_games(tmp_path):
    def tuned():
        given = {"bot": "uct", "opponent": "uct(sims=60)", "games": 60, "out": tmp_path / "run.db"}
        return pierule.tune(GAME, "sims", 2, 500, seed=1, **given)

    found = tuned()
    assert found.value in (251, 500)
    assert pierule.bot(found.bot).options["sims"] == found.value
    assert (found.score.games, len(found.table)) == (60, 9)
    assert found.score.low > 0.5
    assert found.table.games.max() > 4 * found.table.games.min()
    stored = pierule.read_results(tmp_path / "run.db")
    assert stored.games == found.table.games.sum() + 60
    assert stored.summary == found.summary == tuned().summary


def test_the_command_tries_fractions_in_steps(capsys):
    bots = ["--bot", "uct(sims=20)", "--opponent", "random", "--games", "10"]
    assert main(["tune", GAME, "c", "0.5", "1.5", "--step", "0.5", *bots]) == 0
    assert "Of 3 values from 0.5 to 1.5" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("cc", 0, 1), "no option 'cc'"),
        (("select", 0, 1), "not a number"),
        (("c",), "lowest and the highest"),
        (("c", 2, 1), "nothing to choose"),
        (("sims", 0, 9), "sims"),
    ],
)
def test_a_bad_range_is_refused(given, cause):
    with pytest.raises(pierule.InputError, match=cause):
        pierule.tune(GAME, *given, opponent="random")

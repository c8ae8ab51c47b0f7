import json

import numpy as np
import pytest

import pierule
from pierule import _likelihood, stats
from pierule._cli import main


# The figures of the fastchess test suite.
@pytest.mark.parametrize(
    ("counts", "model", "elo0", "elo1", "llr"),
    [
        ([365, 16618, 36229, 16974, 390], "normalized", 0, 2, 2.25),
        ([0, 0, 0, 0, 5550], "normalized", 0, 5, 111.82),
        ([223, 9863, 21279, 10037, 246], "logistic", 0.5, 2.5, -3.07),
        ([36027, 68692, 36433], "normalized", 0, 2, 0.92),
    ],
)
def test_the_ratio_has_its_known_values(counts, model, elo0, elo1, llr):
    assert stats.sprt_llr(counts, elo0, elo1, model=model) == pytest.approx(llr, rel=0.01)


def test_elo_has_its_known_values_and_is_always_finite():
    assert stats.elo([34, 54, 63, 64, 75]) == pytest.approx((55.58, 27.65, 57.94), abs=0.01)
    for counts in ([0, 0, 9], [0, 0, 0], [0, 0, 7, 0, 0], [5, 0, 0, 0, 0]):
        assert np.isfinite([*stats.elo(counts), stats.sprt_llr(counts, -5, 900)]).all()


@pytest.mark.parametrize("model", _likelihood.MODELS)
@pytest.mark.parametrize("truth", [0, 1])
def test_the_error_rates_are_within_their_bounds(model, truth):
    draw, runs = np.random.default_rng(1), 1000
    odds = np.array([0.1, 0.2, 0.4, 0.2, 0.1]) + truth * np.array([-0.05, -0.05, 0, 0.05, 0.05])
    lead = stats.elo(10**6 * np.array([0.05, 0.15, 0.4, 0.25, 0.15]))
    elo1 = lead.normalized if model == "normalized" else lead.elo
    counts, errors = np.zeros((runs, 5)), 0
    while len(counts):
        counts += draw.multinomial(1, odds, size=len(counts))
        ratios = _likelihood.ratios(counts, 0, elo1, model) * (1 - 2 * truth)
        errors += np.sum(ratios >= np.log(19))
        counts = counts[np.abs(ratios) < np.log(19)]
    assert 0.02 < errors / runs < 0.05 + 2 * np.sqrt(0.05 * 0.95 / runs)


def test_a_match_stops_at_the_first_pair_that_decides(tmp_path):
    given = "hex(size=4)", "uct(sims=20)", "random"
    played = pierule.match(*given, sprt=(0, 20), seed=1, threads=1)
    assert (played.sprt.decision, played.games % 2) == ("H1", 0)
    assert played.sprt.llr >= played.sprt.upper
    path = tmp_path / "a.db"
    short = pierule.match(*given, played.games - 1, sprt=(0, 20), seed=1, out=path)
    assert (short.sprt.decision, short.games) == (None, played.games - 1)
    for _ in range(2):
        assert pierule.match(*given, sprt=(0, 20), threads=4, out=path) == played
    assert pierule.read_results(path) == played


def test_the_command_takes_a_test(capsys):
    words = ["match", "hex(size=4)", "random", "uct(sims=20)", "--seed", "1", "--json"]
    assert main([*words, "--sprt", "-5", "20", "--model", "logistic"]) == 0
    assert json.loads(capsys.readouterr().out)["sprt"]["decision"] == "H0"


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"sprt": 5}, "must be \\(elo0, elo1\\)"),
        ({"sprt": (5, 5)}, "elo0 must be less than elo1"),
        ({"sprt": (0, float("nan"))}, "elo1=nan is out of range"),
        ({"sprt": (0, 5), "model": "normalised"}, "did you mean 'normalized'"),
        ({"sprt": (0, 5), "alpha": 0}, "alpha=0 is out of range"),
        ({"alpha": 0.01}, "give sprt too"),
        ({"model": "logistic"}, "give sprt too"),
    ],
)
def test_a_bad_test_is_refused(keywords, words):
    with pytest.raises(pierule.InputError, match=words):
        pierule.match("hex", "random", "random", **keywords)


@pytest.mark.parametrize("counts", [[1, 2], [1, -1, 1], "abc", None])
def test_bad_counts_are_refused(counts):
    with pytest.raises(pierule.InputError, match="three or five numbers"):
        stats.elo(counts)

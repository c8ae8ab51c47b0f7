"""The statistics of a climb, on simulated games."""

import numpy as np
import pytest

import pierule
from pierule._play.series import Played
from pierule._studies.balance.best_play import BestPlay, best_play
from pierule._studies.balance.climb.level import Level, Pace, unchanged
from pierule._studies.balance.climb.purse import MODELS, rungs
from pierule._studies.balance.jackknife import over_models
from pierule._studies.balance.openings import mostly_noise
from pierule._studies.balance.outlook import contradicts, outlook
from pierule._studies.balance.sample import Sample
from pierule._studies.balance.team import Team

PAIRS = [(one, other) for one in range(MODELS) for other in range(MODELS) if one != other]


def sample(won, *, crossed=True):
    """All the games are the same one, move for move."""
    count, winner = len(won), np.where(won, 0, 1).astype(np.int8)
    columns = winner + 1, winner, np.zeros(count, bool), np.ones(count), np.zeros(count)
    seats = np.resize(PAIRS, (count, 2)) if crossed else None
    return Sample(Played.unmeasured(*columns, [], [""] * count), seats=seats)


def test_the_jackknife_leaves_out_each_model():
    seats = np.array([(0, 1), (1, 2), (2, 0)])
    # The means that remain are 0, 0 and 1, whose error is 2/3; Student's factor is 4.303.
    ends = over_models(np.array([1.0, 0, 0]), seats)
    assert ends == pytest.approx((1 / 3 - 2.868, 1 / 3 + 2.868), abs=1e-3)
    assert over_models(np.array([1.0, 0]), seats[:2]) == (-np.inf, np.inf)


def test_intervals_over_models_hold_where_those_over_games_do_not():
    random, held = np.random.default_rng(1), {True: 0, False: 0}
    seats = np.resize(PAIRS, (480, 2))
    for _ in range(400):
        as_first, as_second = random.normal(0, 0.6, (2, MODELS))
        lead = as_first[seats[:, 0]] - as_second[seats[:, 1]]
        won = random.random(480) < 1 / (1 + np.exp(-lead))
        for crossed in held:
            low, high = sample(won, crossed=crossed).interval()
            held[crossed] += low <= 0.5 <= high
    assert held[True] >= 0.93 * 400
    assert held[False] < 0.6 * 400


def test_models_that_agree_may_repeat_themselves_but_one_bot_may_not():
    assert sample([True] * 60).verdict(0.05) == "first"
    assert sample([True] * 60).interval()[0] < 1
    assert sample([True] * 60, crossed=False).verdict(0.05) == "undecided"


def test_no_significant_change_is_not_yet_evidence_of_none():
    def level(won):
        return Level("", Team(1), sample(won), Pace(1, 1, 1))

    assert not unchanged(level([True] * 12), level([True] * 12), 0.1)
    assert unchanged(level([True] * 120), level([True] * 120), 0.1)
    assert not unchanged(level([True] * 120), level([False] * 120), 0.1)
    assert not unchanged(level([False] * 120), level([True] * 120), 0.1)


def test_levels_that_were_begun_stay():
    assert rungs(32, []) == rungs(32, [2.0]) == rungs(32, [2.0, 8.0, 32.0]) == [2, 8, 32]
    assert rungs(160, [2.0, 8.0]) == [2, 8, 40, 160]
    assert rungs(10, [2.0, 8.0, 32.0]) == [2, 8]
    assert rungs(1, []) == [0.25, 1]


@pytest.mark.parametrize(
    ("best", "verdict", "found", "against"),
    [
        (BestPlay(), "fair", ("even", "play"), False),
        (BestPlay(), "undecided", ("unknown", "play"), False),
        (BestPlay(ruled_out="second"), "first", ("first", "play"), False),
        (BestPlay(ruled_out="second"), "second", ("unknown", "play"), True),
        (BestPlay("first", "proof"), "second", ("first", "proof"), True),
        (BestPlay("first", "argument"), "undecided", ("first", "argument"), False),
        (BestPlay("even", "proof"), "first", ("even", "proof"), True),
        (BestPlay("even", "proof", edge="first"), "first", ("even", "proof"), False),
        (BestPlay("even", "proof", edge="first"), "second", ("even", "proof"), True),
    ],
)
def test_the_highest_level_leads(best, verdict, found, against):
    assert tuple(outlook(best, verdict).values()) == found
    assert contradicts(best, verdict) == against


@pytest.mark.parametrize(("margin", "found"), [(0.05, ("even", "first")), (0.03, ("first", None))])
def test_a_lead_by_dice_within_the_margin_is_an_edge(margin, found):
    best = best_play(pierule.load("mehen").start(), 5, margin)  # The first player scores 54%.
    assert (best.outlook, best.edge) == found


def test_a_map_is_noise_if_its_cells_differ_by_little_more_than_their_errors():
    random, errors = np.random.default_rng(1), np.full(100, 0.15)
    noise = random.normal(0, errors)
    assert mostly_noise(0.5 + noise, errors)
    assert not mostly_noise(np.linspace(0, 1, 100) + noise, errors)
    assert not mostly_noise(np.ones(100), errors / 100)

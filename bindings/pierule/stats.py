"""The statistics behind pierule's estimates."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pierule import _checks, _likelihood, _sequence
from pierule._core import InputError, suggest

__all__ = ["Elo", "elo", "interval", "sequence", "sprt_llr"]


def interval(
    scores: ArrayLike, weights: ArrayLike = 1.0, *, confidence: float = 0.95
) -> tuple[float, float]:
    """The interval for the mean of a fixed number of scores, each from 0 to 1.

    Two wins and two losses are added before the mean and its standard error are taken, after
    Agresti and Coull; without them the interval is too short near 0 and 1. Where games are paired,
    give each pair's mean as one score, and a game without its partner a weight of 1/2.
    """
    level = _checks.number("confidence", confidence, 0, 1)
    given = _scores(scores)
    values = np.append(given, [0, 0, 1, 1])
    shares = _numbers("weights", weights)
    if shares.shape not in ((), (1,), given.shape) or not np.all((shares >= 0) & (shares < np.inf)):
        raise InputError("weights must be one number from 0 up, or one for each score")
    shares = np.append(np.broadcast_to(shares, given.shape), [1] * 4)
    mean = np.average(values, weights=shares)
    error = np.sqrt(np.sum((shares * (values - mean)) ** 2)) / shares.sum()
    reach = NormalDist().inv_cdf((1 + level) / 2) * error
    return float(max(mean - reach, 0)), float(min(mean + reach, 1))


def sequence(
    scores: ArrayLike, *, confidence: float = 0.95
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A confidence sequence for the mean: the lows and the highs after each of the scores.

    The intervals hold all at once, so one may stop wherever one likes. The boundary is Robbins'
    normal mixture, with the variance estimated as in `interval`.
    """
    given = _scores(scores)
    count = np.arange(1, len(given) + 1)
    return _sequence.bounds(
        count, given.cumsum(), (given**2).cumsum(), _checks.number("confidence", confidence, 0, 1)
    )


def _numbers(name: str, given: ArrayLike) -> NDArray[np.float64]:
    try:
        return np.asarray(given, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be numbers, not {_checks.shown(given)}") from None


def _scores(scores: ArrayLike) -> NDArray[np.float64]:
    given = np.ravel(_numbers("scores", scores))
    if not np.all((given >= 0) & (given <= 1)):
        raise InputError("scores must lie between 0 and 1")
    return given


class Elo(NamedTuple):
    elo: float
    error: float
    """Half the width of the 95% interval."""
    normalized: float


def elo(counts: ArrayLike) -> Elo:
    """The lead that some results show. It is finite even if every game was won.

    `counts` are the losses, draws and wins; or five numbers, the pairs of games that scored 0, 1/2,
    1, 3/2 and 2.
    """
    seen = _likelihood.regularised(_counts(counts))
    scores = np.linspace(0, 1, len(seen))
    mean = float(np.average(scores, weights=seen))
    variance = float(np.average((scores - mean) ** 2, weights=seen))
    reach = NormalDist().inv_cdf(0.975) * math.sqrt(variance / seen.sum())
    per_game = math.sqrt(variance * (len(seen) - 1) / 2)
    return Elo(
        _logistic_elo(mean),
        (_logistic_elo(mean + reach) - _logistic_elo(mean - reach)) / 2,
        (mean - 0.5) / per_game * _likelihood.NORMALIZED_ELO,
    )


def sprt_llr(counts: ArrayLike, elo0: float, elo1: float, model: str = "normalized") -> float:
    """The generalised SPRT's log-likelihood ratio for a lead of `elo1` against one of `elo0`.

    `counts` are as for `elo`. `model` says which Elo is meant: "normalized" or "logistic".
    """
    if _checks.text("model", model) not in _likelihood.MODELS:
        hint = suggest(_checks.text("model", model), _likelihood.MODELS)
        raise InputError(f"model cannot be {model!r}; {hint}")
    elo0, elo1 = (
        _checks.number("elo0", elo0, -1000, 1000),
        _checks.number("elo1", elo1, -1000, 1000),
    )
    if elo0 >= elo1:
        raise InputError(f"elo0 must be less than elo1, but they are {elo0:g} and {elo1:g}")
    return float(_likelihood.ratios(_counts(counts)[None], elo0, elo1, model)[0])


def _counts(given: ArrayLike) -> NDArray[np.float64]:
    try:
        counts = _numbers("counts", given)
    except InputError:
        counts = np.empty(0)
    if counts.shape not in ((3,), (5,)) or not np.all((counts >= 0) & np.isfinite(counts)):
        raise InputError(f"counts must be three or five numbers from 0 up: {_checks.shown(given)}")
    return counts


def _logistic_elo(score: float) -> float:
    score = min(max(score, 1e-9), 1 - 1e-9)
    return 400 * math.log10(score / (1 - score))

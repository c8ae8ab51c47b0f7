"""The log-likelihood ratio of Van den Bergh's generalised SPRT, for many sets of counts at once.

A hypothesis fixes one figure of the distribution of scores, and no more. Its likelihood is that of
the likeliest distribution with that figure.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MODELS = ("normalized", "logistic")
NORMALIZED_ELO = 800 / math.log(10)  # For a lead of one standard deviation a game.


def regularised(counts: Floats) -> Floats:
    """No score may be impossible."""
    return np.where(counts == 0, 1e-3, counts)


def ratios(counts: Floats, elo0: float, elo1: float, model: str) -> Floats:
    """One for each row of `counts`: three for single games, or five for pairs."""
    counts = regularised(counts)
    seen = counts / counts.sum(axis=1, keepdims=True)
    fit = _with_lead if model == "normalized" else _with_mean
    return np.asarray((counts * np.log(fit(seen, elo1) / fit(seen, elo0))).sum(axis=1))


def _with_mean(seen: Floats, elo: float) -> Floats:
    gaps = np.linspace(0, 1, seen.shape[1]) - 1 / (1 + 10 ** (-elo / 400))
    return _centred(seen, np.broadcast_to(gaps, seen.shape))


def _with_lead(seen: Floats, elo: float) -> Floats:
    """The mean must lie so many deviations above 1/2. That is linearised, again and again."""
    scores = np.linspace(0, 1, seen.shape[1])
    lead = elo / NORMALIZED_ELO * math.sqrt((len(scores) - 1) / 2)
    fitted = np.full_like(seen, 1 / len(scores))
    for _ in range(30):
        mean = (fitted * scores).sum(axis=1, keepdims=True)
        variance = (fitted * (scores - mean) ** 2).sum(axis=1, keepdims=True)
        gaps = scores - 0.5 - lead * (variance + (scores - mean) ** 2) / (2 * np.sqrt(variance))
        fitted, last = _centred(seen, gaps), fitted
        if np.abs(fitted - last).max() < 1e-9:
            break
    return fitted


def _centred(seen: Floats, gaps: Floats) -> Floats:
    """The likeliest distribution under which `gaps` have a mean of 0, by a Lagrange multiplier."""
    low = -1 / np.maximum(gaps.max(axis=1, keepdims=True), 1e-6)
    high = -1 / np.minimum(gaps.min(axis=1, keepdims=True), -1e-6)
    for _ in range(48):
        middle = (low + high) / 2
        fitted = seen / (1 + middle * gaps)
        too_low = (fitted * gaps).sum(axis=1, keepdims=True) > 0
        low, high = np.where(too_low, middle, low), np.where(too_low, high, middle)
    return np.asarray(fitted / fitted.sum(axis=1, keepdims=True))

"""The statistics behind pierule's estimates."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from pierule import _checks
from pierule._core import InputError

__all__ = ["interval"]


def interval(
    scores: ArrayLike, weights: ArrayLike = 1.0, *, confidence: float = 0.95
) -> tuple[float, float]:
    """The interval for the mean of a fixed number of scores, each from 0 to 1.

    Two wins and two losses are added before the mean and its standard error are taken, after
    Agresti and Coull; without them the interval is too short near 0 and 1. Where games are paired,
    give each pair's mean as one score, and a game without its partner a weight of 1/2.
    """
    level = _checks.number("confidence", confidence, 0, 1)
    given = np.ravel(np.asarray(scores, dtype=float))
    if not np.all((given >= 0) & (given <= 1)):
        raise InputError("scores must lie between 0 and 1")
    values = np.append(given, [0, 0, 1, 1])
    shares = np.append(np.broadcast_to(np.asarray(weights, dtype=float), given.shape), [1] * 4)
    mean = np.average(values, weights=shares)
    error = np.sqrt(np.sum((shares * (values - mean)) ** 2)) / shares.sum()
    reach = NormalDist().inv_cdf((1 + level) / 2) * error
    return float(max(mean - reach, 0)), float(min(mean + reach, 1))

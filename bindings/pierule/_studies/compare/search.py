"""The values of a numeric option, and the search among them for the fairest."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pierule._base import checks
from pierule._core import InputError, SpecError
from pierule._play.game import Game, load
from pierule._studies.balance.climb.level import Level
from pierule._studies.balance.options import extent, obstacle, value_of
from pierule._studies.balance.sample import Sample
from pierule._studies.compare.rows import least_lead, seen_lead

MOST_VALUES = 2000
_ANY = 10**9  # Of an attribute or a hook's parameter, which declare no range.
_SCAN = 7  # Values spread over the range at first.
_SPARE = 5  # Further values, beyond those that a bisection free of noise would need.
_FIRST_SHARE = 1 / 8  # Each value that is tried gets this share of an estimate's games.
_RACE = ((4, 1 / 3), (2, 1))  # How many values go on, and to what share of an estimate's games.
_FEWEST_GAMES = 20
LOOKS = 1 + len(_RACE)


class Found(NamedTuple):
    """Values are given by their indices."""

    best: int
    tried: Mapping[int, Sample]
    fresh: Sample
    bot: str
    levels: Sequence[tuple[int, Level]] = ()  # Of a climb: the best at each, with its games.
    note: str = ""


def candidates(
    game: Game, option: str, low: float | None, high: float | None, step: float | None
) -> dict[float, Game]:
    """The game at each value of the range that its other options allow."""
    if why := obstacle(game, option):
        raise InputError(
            f"only the class {why[0]} can vary its {option}, so it cannot be tuned; "
            f"{why[1]}, or make an instance for each value, and give them to compare"
        )
    accepted = _accepted(game, option)
    if low is None or high is None:
        usual = _usual_range(game, option, *accepted)
        first, last = usual[0] if low is None else low, usual[1] if high is None else high
    else:
        first, last = low, high
    first, last = checks.number("low", first, -1e18), checks.number("high", last, -1e18)
    step = (0.5 if option == "komi" else 1) if step is None else checks.number("step", step, 0)
    if first > last:
        raise InputError(f"the range of {option} is empty: {first:g} is above {last:g}")
    if (steps := (last - first) / step) >= MOST_VALUES:
        raise InputError(f"the range has over {MOST_VALUES:,} values; narrow it, or give a step")
    whole = first.is_integer() and float(step).is_integer()
    if not whole and option != "komi" and not isinstance(value_of(game, option), float):
        raise InputError(f"{option} takes whole numbers, so the range and the step must be whole")
    for end in (low, high):
        if end is not None and not accepted[0] <= end <= accepted[1]:
            raise InputError(f"{option}={end:g} is out of range ({accepted[0]} to {accepted[1]})")

    found, refusal = {}, InputError(f"the game is over at once at every {option} of the range")
    for number in range(int(steps + 1e-9) + 1):
        value = round(first + number * step, None if whole else 9)
        try:
            if not (varied := load(game, **{option: value})).start().over:
                found[value] = varied
        except SpecError as error:
            refusal = error
    if not found:
        raise refusal
    return found


def _accepted(game: Game, option: str) -> tuple[int, int]:
    if all(one.name != option for one in game._open_options()):
        game = load(game, **{option: 1})  # Its refusal says why the game lacks the option.
    ranges = {one.name: one.range for one in game._open_options()}
    if ranges.get(option) == "any" and type(value_of(game, option)) in (int, float):
        return -_ANY, _ANY
    if not (ends := re.match(r"(-?\d+) to (-?\d+)", ranges.get(option, ""))):
        raise InputError(f"{option} is not a number, so it cannot be tuned; compare its values")
    return int(ends[1]), int(ends[2])


def _usual_range(game: Game, option: str, least: int, most: int) -> tuple[int, int]:
    now, low, high = value_of(game, option), least, most
    if option in ("komi", "deadline"):
        cells = extent(game)
        low, high = (-cells, cells) if option == "komi" else (1, (cells + 1) // 2)
        return max(low, least), min(high, most)
    if isinstance(now, int):
        low, high = max(now // 2, least), min(max(2 * now, now + 4), most)
    if high - low >= MOST_VALUES:
        raise InputError(f"{option} has no usual range; give its low and high ends")
    return low, high


def most_tried(count: int) -> int:
    return min(count, _SCAN + _SPARE + max(0, math.ceil(math.log2(count / (_SCAN - 1)))))


def search(
    count: int, games: int, play: Callable[[int, int], Sample]
) -> tuple[int, dict[int, Sample]]:
    """The fairest of `count` values, by its index, and the games of all that were tried.

    `play(index, games)` gives a value's first games. After a scan, the most promising gap between
    two tried values is halved, again and again. No part of the range is given up for good, so an
    unlucky sample costs a few steps, and the score need not move one way.
    """

    def sample(index: int, share: float) -> Sample:
        return play(index, min(games, max(_FEWEST_GAMES, math.ceil(games * share))))

    def promise(*indices: int) -> tuple[float, float]:
        """The lead that is seen, and the least that is plausible, at or between these values."""
        scores = [float(tried[index].scores.mean()) for index in indices]
        ends = [end for index in indices for end in tried[index].reach()]
        return least_lead(min(scores), max(scores)), least_lead(min(ends), max(ends))

    def lead(index: int) -> float:
        return seen_lead(tried[index])

    spread = sorted({round(i * (count - 1) / (_SCAN - 1)) for i in range(_SCAN)})
    tried = {index: sample(index, _FIRST_SHARE) for index in spread}
    while len(tried) < most_tried(count):
        gaps = [gap for gap in pairwise(sorted(tried)) if gap[1] - gap[0] > 1]
        left, right = min(gaps, key=lambda gap: (promise(*gap), gap[0] - gap[1]))
        tried[(left + right) // 2] = sample((left + right) // 2, _FIRST_SHARE)
    for kept, share in _RACE:
        runners = sorted(tried, key=lead)[:kept]
        tried |= {index: sample(index, share) for index in runners}
    return min(runners, key=lead), dict(sorted(tried.items()))

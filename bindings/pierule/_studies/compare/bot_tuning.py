"""Tuning a bot's numeric option against a fixed opponent."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from pierule import _core
from pierule._base import checks
from pierule._base.progress import Progress
from pierule._base.result import Experiment
from pierule._play.bots import bot as _bot
from pierule._play.digest import digest
from pierule._play.game import GameLike, state_of
from pierule._play.series import Played, Series
from pierule._running.runner import Runner
from pierule._studies.estimate import Estimate, plot_estimates, summarise

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_USUAL_GAMES = 200
_USUAL_VALUES = 9
_MOST_VALUES = 200
_WORK = 5  # The search plays about so many times the fresh games.


@dataclass(frozen=True, kw_only=True, repr=False)
class BotTuning(Experiment):
    """The value of a bot's option that scored best against an opponent. `bot` has that value."""

    bot: str
    opponent: str
    option: str
    value: float
    score: Estimate
    """The bot's at `value`, from fresh games that had no part in the choice."""
    table: pd.DataFrame = field(compare=False)
    """The search's games, by `value`. Those that lasted were partly lucky, so they look better
    than they are."""
    summary: str

    def to_frame(self) -> pd.DataFrame:
        return self.table.copy()

    def __str__(self) -> str:
        rows = (
            f"{self.option}={row.value:<8.6g}{row.score:>7.1%} in {row.games:,} games"
            for row in self.table.itertuples()
        )
        return "\n".join([self.summary, "", f"The search, seed {self.seed}:", "", *rows])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The score at each value that was tried, and the fresh estimate at the chosen one."""
        tried = {f"{self.option}={row.value:.6g}": row for row in self.table.itertuples()}
        return plot_estimates({**tried, f"{self.value:.6g}, on fresh games": self.score}, ax)


def tune_bot(
    game: GameLike,
    option: str,
    span: tuple[float | None, float | None, float | None],
    bot: _bot.BotLike,
    opponent: _bot.BotLike,
    games: int | None,
    **running: Any,
) -> BotTuning:
    """By successive halving. In each round all values play with the same seeds."""
    import pandas as pd

    if not isinstance(bot, _bot.Bot | str):
        raise _core.InputError("only a bot with a spec has options to tune")
    start, other = state_of(game), _bot.chooser(opponent)
    games = _USUAL_GAMES if games is None else checks.games(games)
    given = _bot.bot(bot)
    bots = {value: _bot.bot(given, **{option: value}) for value in _values(given, option, *span)}
    _bot.check_models([given, other], [start.game])
    names = {"bot": given.spec, "opponent": _bot.spec_of(other), "option": option}
    settings = {"game": start.game.spec, "start": start.history, **names}
    with (
        Runner("tune", [start.game], settings, **running) as runner,
        Progress("tune", None) as progress,
    ):

        def play(stage: str, value: float, count: int) -> Played:
            seed = _core.derive_seed(runner.seed, digest(stage) % 2**64)
            series = Series(start, (bots[value], other), seed, paired=True)
            return runner.play(f"{stage} {option}={value:.15g}", series, count, progress)

        tried: dict[float, list[Played]] = {value: [] for value in bots}
        left, rounds = list(bots), math.ceil(math.log2(len(bots)))
        for number in range(1, rounds + 1):
            pairs = math.ceil(_WORK * games / rounds / len(left) / 2)
            for value in left:
                tried[value].append(play(f"round {number}", value, 2 * pairs))
            left.sort(key=lambda value: -_numbers(tried[value])["score"])
            del left[(len(left) + 1) // 2 :]
        (best,) = left
        fresh = Estimate(**_numbers([play("fresh", best, games)]), bot=bots[best].spec)
        study = BotTuning(
            game=start.game.spec,
            start=tuple(start.history),
            seed=runner.seed,
            **names | {"bot": fresh.bot},
            value=best,
            score=fresh,
            table=pd.DataFrame({"value": value, **_numbers(tried[value])} for value in bots),
            summary=_summary(option, best, list(bots), fresh, names["opponent"]),
        )
        runner.keep_study(study)
    return study


def _numbers(parts: list[Played]) -> dict[str, Any]:
    played = Played.joined(parts)
    return summarise(played.scores(np.arange(len(played)) % 2), played.capped, paired=True)


def _values(
    bot: _bot.Bot, option: str, low: float | None, high: float | None, step: float | None
) -> list[float]:
    if option not in (options := bot.options):
        raise _core.SpecError(
            f"{bot} has no option {option!r}; {_core.suggest(option, [*options])}"
        )
    if isinstance(options[option], str | bool):
        raise _core.InputError(f"{option} is not a number, so it cannot be tuned")
    if low is None or high is None:
        raise _core.InputError(f"give the lowest and the highest {option} to try")
    low, high = checks.number("low", low, -1e18), checks.number("high", high, -1e18)
    if step is not None:
        if (steps := (high - low) / checks.number("step", step, 0)) >= _MOST_VALUES:
            raise _core.InputError(f"the range has over {_MOST_VALUES} values; take a longer step")
        values = [round(low + number * step, 9) for number in range(int(steps + 1e-9) + 1)]
    else:
        spread = np.geomspace if low > 0 and high >= 10 * low else np.linspace
        inner = spread(low, high, _USUAL_VALUES)[1:-1]
        values = [low, *(float(f"{value:.3g}") for value in inner), high]
    if not _takes_fractions(bot, option, low, high):
        values = [round(value) for value in values]
    if low > high or len(set(values)) < 2:
        raise _core.InputError(f"{option} from {low:g} to {high:g} leaves nothing to choose")
    return sorted(set(values))


def _takes_fractions(bot: _bot.Bot, option: str, low: float, high: float) -> bool:
    try:
        _bot.bot(bot, **{option: low + (high - low) / math.pi})
    except _core.SpecError:
        return False
    return True


def _summary(option: str, best: float, values: list[float], fresh: Estimate, other: str) -> str:
    lines = [
        f"Of {len(values)} values from {values[0]:.15g} to {values[-1]:.15g}, the best was "
        f"{option}={best:.15g}. On fresh games it scores {fresh} against {_bot.shortened(other)}."
    ]
    if best in (values[0], values[-1]):
        lines.append("That is an end of the range, so a better value may lie beyond it.")
    if not 0.1 <= fresh.score <= 0.9:
        lines.append("So uneven a match says little of the values; choose a closer opponent.")
    return "\n".join(lines)

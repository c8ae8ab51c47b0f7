"""Tuning a numeric option for balance."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pierule._base import checks
from pierule._base.progress import Progress
from pierule._core import InputError
from pierule._play.bots.bot import BotLike, check_models, spec_of
from pierule._play.game import Game, GameLike, load
from pierule._running.runner import Out, Runner
from pierule._studies.balance import wording
from pierule._studies.balance.climb.ascent import Ascent
from pierule._studies.balance.climb.purse import Effort, bot_in
from pierule._studies.balance.sample import Sample
from pierule._studies.balance.sampler import Sampler, is_dealt
from pierule._studies.compare.bot_tuning import tune_bot
from pierule._studies.compare.climbing import tuned
from pierule._studies.compare.direction import against_the_option
from pierule._studies.compare.result import Tuning
from pierule._studies.compare.rows import Row, Sizes, row_of, shared_confidence
from pierule._studies.compare.search import LOOKS, Found, candidates, most_tried, search

_WORK = 6  # A whole search plays about as many games as this many estimates.


def tune(
    game: GameLike,
    option: str,
    low: float | None = None,
    high: float | None = None,
    *,
    step: float | None = None,
    bot: BotLike | None = None,
    games: int | None = None,
    effort: float | None = None,
    budget: float | None = None,
    margin: float = 0.05,
    deals: bool = True,
    seed: int | None = None,
    threads: int | None = None,
    client: Any = None,
    out: Out = None,
    opponent: BotLike | None = None,
) -> Any:
    """Finds the value of `option`, from `low` to `high`, at which the game is nearest to fair.

    `step` is 0.5 for `komi` and otherwise 1, and the range defaults to what suits the option. Swap
    is off throughout, and the chosen value is reported on fresh games.

    It climbs as `balance` does, within `effort` or `budget`, and near values share their models. Or
    else `bot` plays `games` fresh games, and about five times as many in the search.

    With an `opponent`, the option is that of `bot`, and the best value is the one that scores most
    against the opponent. The result is then a `BotTuning`, and otherwise a `Tuning`.
    """
    if opponent is not None:
        if effort is not None or budget is not None:
            raise InputError("a bot is tuned by `games`; effort and budget belong to a climb")
        name, player = checks.text("an option", option).strip().lower(), bot or "mcts"
        running = {"seed": seed, "threads": threads, "client": client, "out": out}
        return tune_bot(game, name, (low, high, step), player, opponent, games, **running)
    clock, deals = Effort.checked(effort, budget), checks.flag("deals", deals)
    given, option = load(game), checks.text("an option", option).strip().lower()
    margin = checks.number("margin", margin, 0, 0.5)
    plain, games = load(given, swap=False), None if games is None else checks.games(games)
    variants = candidates(plain, option, low, high, step)
    starts, sizes = [variant.start() for variant in variants.values()], None
    if not clock.climbs(bot, out, sized=games is not None):
        clock.warn_of_budget()
        sizes = Sizes.choose([starts[0], starts[len(starts) // 2], starts[-1]], bot, games, _WORK)
        check_models([sizes.bot], variants.values())
    player = bot_in(out) if sizes is None else spec_of(sizes.bot)
    settings = {"game": plain.spec, "option": option, "bot": player}
    with (
        Runner(
            "tune", [plain], settings, seed=seed, threads=threads, client=client, out=out
        ) as runner,
        Progress("tune", None) as progress,
    ):
        sampler = Sampler(runner, progress)
        if sizes is None:
            ascent = Ascent(sampler, clock.purse(runner.cores, [plain]), deals=deals, games=games)
            found = tuned(ascent, starts, deals=deals)
        else:
            found = _by_one_bot(sampler, option, variants, sizes, deals=deals)
        study = _tuning(found, given, option, variants, margin, runner.seed)
        runner.keep_study(study)
    for doubt in study.warnings:
        warnings.warn(doubt, stacklevel=2)
    return study


def _by_one_bot(
    sampler: Sampler, option: str, variants: Mapping[float, Game], sizes: Sizes, *, deals: bool
) -> Found:
    values = [*variants]

    def play(index: int, count: int, stage: str = "search") -> Sample:
        label, start = f"{stage} {option}={values[index]:.15g}", variants[values[index]].start()
        return sampler.sample(label, start, sizes.bot, count, dealt=deals and is_dealt(start))

    best, tried = search(len(values), sizes.games, play)
    # The winner of the search was partly lucky, so its score comes from fresh games.
    return Found(best, tried, play(best, sizes.games, "fresh"), spec_of(sizes.bot))


def _tuning(
    found: Found, given: Game, option: str, variants: Mapping[float, Game], margin: float, seed: int
) -> Tuning:
    import pandas as pd

    values, fresh, tried = [*variants], found.fresh, found.tried
    confidence = shared_confidence(LOOKS * most_tried(len(values)))
    rows = {index: row_of(sample, found.bot, margin, confidence) for index, sample in tried.items()}
    estimate, verdict = fresh.estimate(found.bot), fresh.verdict(margin)
    none_fair = verdict != "fair" and all(row.least > margin for row in rows.values())
    span = f"{option} from {values[min(tried)]:.15g} to {values[max(tried)]:.15g}"
    doubts = against_the_option(given, option, {values[i]: one for i, one in tried.items()})
    lines = [
        *(f"Warning: {doubt}" for doubt in doubts),
        *([_no_fair_value(span, rows, margin)] if none_fair else []),
        f"The nearest to fair at this strength is {option}={values[found.best]:.15g}.",
        wording.first_player(fresh, estimate, margin) + " These are fresh games.",
    ]
    if not none_fair and verdict != "fair":
        lines.append(f"No {span} is shown to be fair.")
    if given.options["swap"]:
        lines.append("Swap was off.")
    levels = [{"value": values[index], **level.row(margin)} for index, level in found.levels]
    if levels:
        path = ", ".join(f"{row['value']:.15g}" for row in levels)
        lines += [f"From casual play upwards, the levels chose {path}.", found.note]
    table = pd.DataFrame(
        {"value": values[index], **row.estimate.to_dict(), "verdict": row.verdict}
        for index, row in rows.items()
    )
    return Tuning(
        game=variants[values[found.best]].spec,
        seed=seed,
        bot=found.bot,
        games=len(fresh.played),
        margin=margin,
        table=table.drop(columns="bot"),
        levels=pd.DataFrame(levels) if levels else None,
        summary="\n".join(lines),
        option=option,
        low=values[0],
        high=values[-1],
        value=values[found.best],
        first_player=estimate,
        verdict=verdict,
        none_fair=none_fair,
        warnings=tuple(doubts),
    )


def _no_fair_value(span: str, rows: Mapping[int, Row], margin: float) -> str:
    claim = f"No {span} is fair within {100 * margin:g} points"
    if all(right - left == 1 for left, right in pairwise(rows)):
        return f"{claim}."
    return f"{claim}, unless it lies between two of the {len(rows)} values that were tried."

"""Running a balance study."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from typing import Any

from pierule import _core
from pierule._base import checks, export
from pierule._base.progress import Progress
from pierule._play.bots import model_option
from pierule._play.bots.bot import Bot, BotLike, Chooser, spec_of
from pierule._play.game import GameLike, as_argument, state_of
from pierule._play.state import State
from pierule._running.runner import Out, Runner
from pierule._studies.balance.climb.purse import SECONDS_OF_EFFORT, Effort, bot_in
from pierule._studies.balance.climb.study import climb
from pierule._studies.balance.one_bot import OneBot
from pierule._studies.balance.question import Question
from pierule._studies.balance.result import Balance
from pierule._studies.balance.sampler import Sampler

_MARGIN = 0.05
_FULL_COST = 3  # A full study costs this many plain ones.
_MORE = 4  # What is left open calls for so many times the effort.


def balance(
    game: GameLike | State,
    bot: BotLike | None = None,
    games: int | None = None,
    *,
    effort: float | None = None,
    prove: bool = True,
    margin: float = _MARGIN,
    precision: float | None = None,
    budget: float | None = None,
    sequential: bool = False,
    deals: bool = True,
    full: bool = False,
    report: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    client: Any = None,
    out: Out = None,
) -> Balance:
    """Finds who is ahead in a game, and whether swap mends it. Fair is within `margin` of 1/2.

    The study climbs: it tries a proof unless `prove` is false, measures casual play, and trains
    models that play each other, until the answer is settled or the `effort` is spent. 1, the
    default, is about two minutes on two cores. `budget` caps the study in seconds.

    If `bot` is named it plays both sides, and nothing is trained. So it is, with a bot to suit the
    game, given no `effort` but `games`, `precision` or `sequential`. `games` is then the size of
    each of the two estimates, and the most if play stops early: once the interval is within
    ± `precision`, or with `sequential` once there is a verdict.

    A game that can be dealt is averaged over deals, unless it names its set-up or `deals` is false.
    `full` adds skill depth, remedies, flaws and the measures of a good game, and takes about three
    times as long. `report` names an HTML file for all of it, and implies `full`.
    """
    clock = Effort.checked(effort, budget)
    question = Question(
        given := state_of(game),
        margin=checks.number("margin", margin, 0, 0.5),
        deals=checks.flag("deals", deals),
        prove=checks.flag("prove", prove),
        full=checks.flag("full", full) or report is not None,
        games=None if games is None else checks.games(games),
        precision=None if precision is None else checks.number("precision", precision, 0, 0.5),
        sequential=checks.flag("sequential", sequential),
    )
    if given.over:
        raise _core.InputError("there is no balance to measure: the game is over")
    if report is not None:
        _check_report(report, out)
    flags = _flags(question, bot, clock)
    if question.full and clock.budget is not None:
        clock = replace(clock, budget=clock.budget / _FULL_COST)
    sized = bool(question.games or question.precision or question.sequential)
    fixed = None if clock.climbs(bot, out, sized=sized) else OneBot.planned(question, clock, bot)

    player = None if fixed is None else fixed.player
    settings = {"game": given.game.spec, "start": given.history}
    settings["bot"] = bot_in(out) if player is None else spec_of(player)
    with (
        Runner(
            "balance", [given.game], settings, seed=seed, threads=threads, client=client, out=out
        ) as runner,
        Progress("balance", None if fixed is None or question.full else fixed.total) as progress,
    ):
        sampler, flags["seed"] = Sampler(runner, progress), runner.seed
        if fixed is None:
            purse = clock.purse(runner.cores, [given.game])
            more = float(f"{_MORE * (clock.effort or purse.seconds / SECONDS_OF_EFFORT):.2g}")
            own = {
                "effort": more,
                "budget": None,
                "full": None,
                "margin": None if margin == _MARGIN else margin,
            }
            sequel = _command(given, None, flags | own)
            found = climb(question, sampler, purse, sequel or f"effort={more:g}")
        else:
            found = fixed.run(sampler)
        study = Balance(
            game=given.game.spec,
            title=given.game.title,
            start=tuple(given.history),
            seed=runner.seed,
            margin=question.margin,
            command=_command(given, player, flags),
            _start=question.studied,
            **found,
        )
        runner.keep_study(study)
    if report is not None:
        study.to_html(report)
    return study


def _check_report(report: str | os.PathLike[str], out: Out) -> None:
    export.check_writable(report)
    if out is not None and os.path.realpath(checks.path("out", out)) == os.path.realpath(report):
        raise _core.InputError(f"{report} cannot hold both the report and the games")


def _flags(question: Question, bot: BotLike | None, clock: Effort) -> dict[str, Any]:
    return {
        "bot": bot,
        "games": question.games,
        "effort": clock.effort if bot is None else None,
        "margin": question.margin,
        "precision": question.precision,
        "budget": clock.budget,
        "sequential": question.sequential or None,
        "no-deals": not question.deals or None,
        "no-prove": not question.prove or None,
        "full": question.full or None,
    }


def _command(start: State, player: Chooser | None, flags: dict[str, Any]) -> str | None:
    if (game := as_argument(start.game)) is None or not isinstance(player, Bot | None):
        return None
    spec = "" if player is None else player.spec
    if "python:" in spec or ((model := model_option.named_in(spec)) and not model.file):
        return None
    words = ["pierule", "balance", game]
    for name, value in (flags | {"start": " ".join(start.history) or None}).items():
        if value is not None:
            shown = f"{value:g}" if name == "effort" else str(value)
            words += [f"--{name}"] if value is True else [f"--{name}", shown]
    return shlex.join(words)

"""A balance study that climbs: a proof, casual play, and then ever stronger models."""

from __future__ import annotations

from typing import Any

from pierule._base.progress import announce
from pierule._studies.balance.best_play import BestPlay
from pierule._studies.balance.climb import answer, offers
from pierule._studies.balance.climb.ascent import GAMES, SEARCH, SWAP, Ascent
from pierule._studies.balance.climb.full import TeamTrials
from pierule._studies.balance.climb.level import Level, Subject, unchanged
from pierule._studies.balance.climb.purse import Purse
from pierule._studies.balance.full import study_fully
from pierule._studies.balance.openings import OpeningMap
from pierule._studies.balance.outlook import contradicts, outlook
from pierule._studies.balance.question import SAMPLES, Question
from pierule._studies.balance.sampler import Sampler
from pierule._studies.balance.search_map import SearchMap, maps_of
from pierule._studies.balance.swap import Swap

PROOF_SHARE = 0.05


def climb(question: Question, sampler: Sampler, purse: Purse, sequel: str) -> dict[str, Any]:
    """The fields of a `Balance`. `sequel` is how to go on with more effort."""
    import pandas as pd

    given, margin = question.given, question.margin
    subject = Subject("first", question.plain, question.dealt, int(given.swapped))
    ascent = Ascent(sampler, purse, deals=question.deals, games=question.games)
    found = offers.openings_of(ascent, question)
    best = question.best_play(ascent.affordable(PROOF_SHARE * purse.seconds, 0.1), found)
    announce("best", best.words)
    levels = ascent.casual([subject])
    _announce(levels, margin)
    casual = offers.swap_at(
        ascent, given, subject, levels[0], found, None, ascent.casual_work, margin
    )
    values, settled, work = _ascend(ascent, question, subject, found, best, levels)
    top = levels[-1]
    swap = offers.swap_at(ascent, given, subject, top, found, values, SWAP * work, margin)

    offered = offers.offer_rows({"casual": casual, "strong": swap}, best, found, margin)
    samples = tuple(top.sample.played.moves[: 1 if question.dealt else SAMPLES])
    findings, more = _fully(question, ascent, levels, swap, best, samples, work)
    words = [
        answer.answer(question, best, levels, swap, None if settled else sequel),
        answer.offers(offered, swap),
        answer.method(levels),
    ]
    return {
        "bot": top.team.name,
        "games": len(top.sample.played),
        "first_player": top.estimate,
        "verdict": top.verdict(margin),
        **outlook(best, top.verdict(margin)),
        "settled": settled,
        "levels": pd.DataFrame(level.row(margin) for level in levels),
        "model_scores": pd.DataFrame(
            [row for level in levels for row in level.model_rows()],
            columns=["level", "model", "score", "games"],
        ),
        "offers": pd.DataFrame(
            offered, columns=["level", "opening", "offered", "score", "low", "high", "games"]
        ),
        "games_needed": None,
        "sequential": True,
        "deals": len(top.sample.units) if question.dealt else 0,
        **maps_of(swap, values.knowing(best.openings)),
        "samples": samples,
        "summary": "\n".join([*words, *more]),
        "proof": best.proof,
        "_networks": top.team.networks,
        **findings,
    }


def _announce(levels: list[Level], margin: float) -> None:
    announce("levels", [level.row(margin) for level in levels])


def _ascend(
    ascent: Ascent,
    question: Question,
    subject: Subject,
    found: OpeningMap,
    best: BestPlay,
    levels: list[Level],
) -> tuple[SearchMap, bool, float]:
    """Adds to the levels. Gives the last one's map, whether it is settled, and its work."""
    maps: list[SearchMap] = []
    tolerance = 2 * question.margin  # The width of what is fair.
    for step in ascent.steps(first_may_stop=bool(question.precision or question.sequential)):
        levels += ascent.strong(step, [subject], levels[-1:])
        _announce(levels, question.margin)
        maps.append(offers.searched(ascent, subject, found, levels[-1], SEARCH * step.work))
        verdict, estimate = levels[-1].verdict(question.margin), levels[-1].estimate
        settled = (
            len(maps) > 1
            and verdict != "undecided"
            and not contradicts(best, verdict)
            and unchanged(levels[-2], levels[-1], tolerance)
        )
        enough = (
            (settled and offers.maps_agree(maps[-2], maps[-1], tolerance))
            or (question.sequential and verdict != "undecided")
            or estimate.high - estimate.low <= 2 * (question.precision or 0)
        )
        if enough:
            break
    return maps[-1], settled, step.work


def _fully(
    question: Question,
    ascent: Ascent,
    levels: list[Level],
    swap: Swap,
    best: BestPlay,
    samples: tuple[str, ...],
    work: float,
) -> tuple[dict[str, Any], list[str]]:
    if not question.full:
        return {}, []
    top, deadline = levels[-1], ascent.purse.goal.deadline
    trials = TeamTrials(
        sampler=ascent.sampler,
        start=question.studied,
        bot=top.team.bots[0],
        first=top.sample,
        margin=question.margin,
        plain_games=int(len(top.sample.played) / GAMES),
        plain_seconds=None
        if deadline is None
        else ascent.purse.seconds / ascent.sampler.runner.cores,
        due=deadline or 0,
        school=ascent.school,
        levels=levels,
    )
    return study_fully(question, trials, swap, best, samples, 1e6 * work, trials.strength)

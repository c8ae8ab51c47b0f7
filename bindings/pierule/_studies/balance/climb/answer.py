"""A climb in words, with the answer first."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from typing import Any

from pierule._play.game import as_argument
from pierule._studies.balance.best_play import BestPlay
from pierule._studies.balance.climb.level import Level
from pierule._studies.balance.options import value_of
from pierule._studies.balance.outlook import contradicts, outlook
from pierule._studies.balance.question import Question
from pierule._studies.balance.swap import Swap
from pierule._studies.balance.wording import cautions, refuted
from pierule._studies.estimate import percent

_AMONG = {
    "casual": "among casual players",
    "strong": "among strong players",
    "best": "with best play",
}


def _figure(score: float, low: float, high: float) -> str:
    return f"{percent(score, 0)} ({low:.0%} to {high:.0%})"


def answer(
    question: Question, best: BestPlay, levels: Sequence[Level], swap: Swap, sequel: str | None
) -> str:
    """Who is ahead, by how much, and what to do. `sequel` would go on, if anything is open."""
    casual, top, margin = levels[0], levels[-1], question.margin
    verdict = top.verdict(margin)

    def scored(level: Level, who: str) -> str:
        found, missed = level.estimate, contradicts(best, level.verdict(margin))
        words = f"{_figure(found.score, found.low, found.high)} among {who}"
        return f"{words}, who miss best play," if missed else words

    settled = "is settled" if sequel is None else "is not settled yet"
    scores = f"{scored(top, 'strong players')} and {scored(casual, 'casual ones').rstrip(',')}"
    advice = _advice(question, best, top, swap)
    more = "" if sequel is None else f"; to settle what is open, run with more effort: `{sequel}`"
    lead = _lead(best, verdict, margin)
    return f"{lead} The first player scores {scores}; strong play {settled}. {advice}{more}."


def _lead(best: BestPlay, verdict: str, margin: float) -> str:
    if best.basis is not None:
        return best.words
    play = {
        "fair": f"is fair within {100 * margin:g} points",
        "undecided": "does not show who is ahead",
    }.get(verdict, f"favours the {verdict} player")
    known = best.words[:-1] or "Best play is not known"
    return f"{known}, {'but' if verdict == best.ruled_out else 'and'} strong play {play}."


def _advice(question: Question, best: BestPlay, top: Level, swap: Swap) -> str:
    game, margin, found = question.given.game, question.margin, top.estimate
    verdict = top.verdict(margin)
    ahead = outlook(best, verdict)["outlook"]
    if verdict == "fair":
        if 2 * found.draws > found.games:
            return "It needs no remedy for balance, but most games are drawn"
        return "At this strength it needs no remedy"
    if best.edge:
        return "The lead that the rules give is within the margin, so it needs no remedy"
    if ahead == "even":
        return "The rules favour nobody, so what lead there is comes from mistakes"
    if ahead == "unknown":
        return "Change no rule on this evidence"
    if value_of(game, "komi") is not None and not question.given.history:
        named = as_argument(game)
        command = "tune" if named is None else shlex.join(["pierule", "tune", named, "komi"])
        return f"Mend it with komi, which `{command}` finds"
    others = "" if question.full else ", which a full study tries"
    if swap.estimate is None or ahead == "second":
        why = (
            "It is too late to swap"
            if swap.estimate is None
            else "Swap cannot help the first player"
        )
        return f"{why}, so it needs other turns or another set-up{others}"
    if refuted(swap.estimate, margin):
        return f"Swap hands strong players' lead to the second, so consider other turns{others}"
    offer = f", and offer {swap.opening}" if swap.opening else ""
    return f"{'Add' if swap.verdict == 'mends' else 'Try'} the swap rule{offer}"


def offers(rows: Sequence[dict[str, Any]], swap: Swap) -> str:
    if not rows:
        return swap.words
    sentences = []
    for row in rows:
        among, opening = _AMONG[row["level"]], row["opening"]
        has = (
            _figure(row["score"], row["low"], row["high"])
            if row["games"]
            else percent(row["score"], 0)
        )
        if row["offered"]:
            sentences.append(
                f"{among}, offer {opening}, after which the second player scores {has}"
            )
        elif opening:
            sentences.append(
                f"{among}, no fair opening was found: fresh games refuted even {opening}, the "
                f"closest, after which the second player scores {has}"
            )
        else:
            sentences.append(f"{among}, the second player scores {has}")
    first, *others = sentences
    return " ".join([f"With swap, {first}.", *(f"{one[0].upper()}{one[1:]}." for one in others)])


def method(levels: Sequence[Level]) -> str:
    """Who the strong players were, and what their games leave in doubt."""
    top = levels[-1]
    team, games = top.team, len(top.sample.played)
    search = f"{team.sims:,} simulations a move, in {games:,} games"
    if team.networks:
        seconds = f"{float(f'{top.training:.2g}'):g}"
        said = [
            f"The strong players were {len(team.networks)} models, each trained for about "
            f"{seconds} CPU seconds, which played each other with {search}. The interval is over "
            "models."
        ]
    else:
        why = (
            "The trained models lost to it"
            if top.outplayed
            else "This game cannot be trained, as it has no typed features"
        )
        said = [
            f"The strong player was the untrained `best`, with {search}.",
            f"{why}, so the figures may be that one bot's.",
        ]
    if top.early:
        said.append(
            f"{top.early:,} of the games ended early, once both sides agreed on the winner; of "
            f"{top.checked:,} such games that were played out, {top.wrong:,} ended otherwise."
        )
    return " ".join([*said, *cautions(top.sample, top.estimate)])

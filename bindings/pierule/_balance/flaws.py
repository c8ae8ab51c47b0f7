"""Warnings of what spoils a game, however fair it is."""

from __future__ import annotations

from pierule._balance.mirror import WEAK_BOT, mirrors
from pierule._balance.sample import Sample
from pierule._balance.trials import Trials
from pierule._bot import Chooser, bot
from pierule._state import Outcome

_SEARCH_SHARE, _CHECK_SHARE = 0.06, 0.05
_HOLDS_ITS_OWN = 0.4  # The least that the whole interval must exceed.
_SEARCH_GAMES, _CHECK_GAMES = 12, 100  # At most, as the mirror is Python.
_DRAWISH, _ENDLESS = 0.5, 0.05


def dull_endings(sample: Sample) -> list[str]:
    games, warnings = len(sample.played), []
    draws = int((sample.played.outcome == Outcome.DRAW).sum())
    if draws > _DRAWISH * games:
        warnings.append(f"The game is drawish: {draws:,} of {games:,} games were drawn.")
    if (capped := int(sample.played.capped.sum())) > _ENDLESS * games:
        warnings.append(f"Games do not end: the move limit stopped {capped:,} of {games:,}.")
    return warnings


def mirroring(trials: Trials) -> list[str]:
    """Picks a symmetry and a seat on a few games, and judges them on fresh ones.

    The mirror must also do better than its weak bot alone, or the seat would explain the score.
    """

    def seated(label: str, player: Chooser, seat: int, share: float, most: int) -> Sample:
        bots = (trials.bot, player) if seat else (player, trials.bot)
        games, goal = min(trials.games(share), most), trials.goal(share)
        played = trials.sampler.play(label, trials.start, bots, games, goal=goal)
        return Sample(played, seat, sequential=goal.sequential)

    candidates, warnings = mirrors(trials.start), []
    for seat in (0, 1) if candidates else ():
        share = _SEARCH_SHARE / (2 * len(candidates))
        scores = [
            seated("mirror search", mirror, seat, share, _SEARCH_GAMES).scores.mean()
            for mirror in candidates
        ]
        if max(scores) < _HOLDS_ITS_OWN:
            continue
        best = candidates[scores.index(max(scores))]
        copying = seated("mirror", best, seat, _CHECK_SHARE, _CHECK_GAMES)
        low, high = copying.interval()
        if low <= _HOLDS_ITS_OWN:
            continue
        alone = seated("mirror control", bot(WEAK_BOT), seat, _CHECK_SHARE, _CHECK_GAMES)
        if low > alone.interval()[1]:
            warnings.append(
                f"Mirroring holds its own: by copying moves under {best.symmetry}, the "
                f"{('first', 'second')[seat]} player scores {copying.scores.mean():.0%} "
                f"({low:.0%} to {high:.0%}, {len(copying.played):,} games) against the study's bot."
            )
    return warnings

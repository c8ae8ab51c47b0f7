"""Who is ahead with best play, by a proof or an argument."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pierule._play.handle import Argument, handle_of
from pierule._play.solve import Solution, nodes_within
from pierule._play.state import State
from pierule._studies.balance.openings import Opening, after
from pierule._studies.balance.proofs import attempt
from pierule._studies.estimate import percent

_SIDES = ("first", "second")
_SHARE_BESIDE_ARGUMENT = 0.1  # The solver's, where the winner is known already.


@dataclass(frozen=True)
class BestPlay:
    outlook: str = "unknown"
    """By player: "first", "second", "even" or "unknown"."""
    basis: str | None = None
    """Where the outlook is known: "proof" or "argument"."""
    ruled_out: str | None = None
    """Where it is unknown: "first" or "second", if that side is shown not to win."""
    edge: str | None = None
    """Where dice make it even: "first" or "second", if that side leads by less than the margin."""
    words: str = ""
    """One sentence; empty if nothing is known."""
    proof: Solution | None = None
    """Only if the value was proven. Its seconds are reckoned, so that a study repeats."""
    shortage: str = ""
    """Why the solver gave no value."""
    openings: dict[str, float] = field(default_factory=dict)
    """Colour 0's score after each opening that was proven, by its name."""


def best_play(
    start: State, seconds: float, margin: float, openings: Sequence[Opening] = ()
) -> BestPlay:
    """What can be shown in `seconds` of reckoned CPU time. Swap is off, or has been played."""
    argument = None if start.history else handle_of(start.game).argument
    nodes = nodes_within(start, seconds)
    share = _SHARE_BESIDE_ARGUMENT if argument and argument.wins else 1
    solution = attempt(start, int(share * nodes))
    if solution.value is None:
        return replace(_unproven(solution, argument), shortage=solution._shortage())
    score = _score(solution.value, solution.player)
    outlook, words = _proven(score, margin, dice=solution._dice)
    edge = _SIDES[score < 0.5] if outlook == "even" and score != 0.5 else None
    if start.to_move == 0 and solution.value == -1:
        scores = {opening.name: 0.0 for opening in openings}
    else:
        scores = _opening_scores(start, openings, nodes - solution.nodes)
    words = f"With best play {words}: that is proven."
    solution = replace(solution, seconds=solution.nodes / nodes_within(start, 1))
    return BestPlay(outlook, "proof", edge=edge, words=words, proof=solution, openings=scores)


def _score(value: float, side: int) -> float:
    """Side 0's, from a value for `side`."""
    return (1 - value if side else 1 + value) / 2


def _proven(score: float, margin: float, *, dice: bool) -> tuple[str, str]:
    """The outlook and its words, from the first player's score."""
    ahead = _SIDES[score < 0.5]
    if dice:
        outlook = "even" if abs(score - 0.5) <= margin else ahead
        return outlook, f"the first player scores {percent(score, 1)} on average"
    return ("even", "the game is a draw") if score == 0.5 else (ahead, f"the {ahead} player wins")


def _unproven(solution: Solution, argument: Argument | None) -> BestPlay:
    """From the argument and the solver's bounds. At a game's start, colours are players."""
    if argument and argument.wins:
        winner = _SIDES[argument.colour]
        words = f"With best play the {winner} player wins, by {argument.name}."
        return BestPlay(winner, "argument", words=words)

    unbeaten = None
    if not solution._dice and (solution.low >= 0 or solution.high <= 0):
        unbeaten = solution.player ^ (solution.high <= 0)
    if argument and unbeaten == 1 - argument.colour:
        words = f"With best play the game is a draw, by {argument.name} and a proof."
        return BestPlay("even", "argument", words=words)

    why = ": that is proven"
    if argument:
        unbeaten, why = argument.colour, f", by {argument.name}"
    if unbeaten is None:
        return BestPlay()
    words = f"With best play the {_SIDES[unbeaten]} player cannot lose{why}."
    return BestPlay(ruled_out=_SIDES[1 - unbeaten], words=words)


def _opening_scores(start: State, openings: Sequence[Opening], nodes: int) -> dict[str, float]:
    """The openings share the nodes evenly, and then the hard ones share what the easy ones left."""
    scores: dict[str, float] = {}
    tried: dict[str, int] = {}
    for _ in range(2):
        waiting = [opening for opening in openings if opening.name not in scores]
        for place, opening in enumerate(waiting):
            share = nodes // (len(waiting) - place)
            if share <= tried.get(opening.name, 0):
                continue
            tried[opening.name] = share
            solution = attempt(after(start, opening.lines[0]), share)
            nodes -= solution.nodes
            if solution.value is not None:
                scores[opening.name] = _score(solution.value, solution.player ^ start.swapped)
    return scores

"""The parts of a full study, and their findings in words."""

from __future__ import annotations

from typing import Any

from pierule._balance import flaws, ladder, proofs
from pierule._balance.character import character
from pierule._balance.remedies import remedies
from pierule._balance.swap import Swap
from pierule._balance.trials import Trials
from pierule._solve import Solution

_Rows = list[dict[str, Any]]

_PROOF_SHARE, _QUICK_WIN_SHARE = 0.08, 0.02
_SOLVER_SECONDS = 0.25, 3.0  # The least and the most, without a budget.


def study_fully(trials: Trials, swap: Swap, work: float) -> tuple[dict[str, Any], list[str]]:
    """The fields of a `Balance`, and paragraphs for its summary, the proof's first.

    `work` is the plain study's, in microseconds.
    """
    import pandas as pd

    start, proof, warnings = trials.start, None, flaws.dull_endings(trials.first)
    if not trials.first.dealt:  # A proof would hold for one deal only.
        seconds = min(max(_PROOF_SHARE * work / 1e6, _SOLVER_SECONDS[0]), _SOLVER_SECONDS[1])
        proof = proofs.proof_of(start, trials.seconds(_PROOF_SHARE, seconds))
        warnings += proofs.quick_win(start, trials.seconds(_QUICK_WIN_SHARE, seconds / 2))
    traits, cures = character(trials), remedies(trials, swap)
    warnings += flaws.mirroring(trials)
    rungs = ladder.rungs_of(trials.bot)
    steps = ladder.skill_depth(trials, rungs)
    climbed, moving = ladder.climb(trials, rungs)
    warnings += moving

    tables = {"ladder": climbed, "skill_depth": steps, "remedies": cures, "character": traits}
    fields: dict[str, Any] = {name: pd.DataFrame(rows) for name, rows in tables.items()}
    words = [_proof(proof), _remedies(cures), _strength(climbed, steps), _character(traits)]
    words += [f"Warning: {warning}" for warning in warnings] or ["No flaw was found."]
    return fields | {"proof": proof, "flaws": tuple(warnings)}, words


def _proof(proof: Solution | None) -> str:
    return "" if proof is None else f"{proof._verdict()[:-1]}: that is proven, with swap off."


def _score(row: dict[str, Any]) -> str:
    return f"{row['score']:.0%} ({row['low']:.0%} to {row['high']:.0%})"


def _remedies(rows: _Rows) -> str:
    scores = ", ".join(f"{_score(row)} with {row['remedy']}" for row in rows)
    return f"Side by side, the first player scores {scores}."


def _strength(rungs: _Rows, steps: _Rows) -> str:
    weak, strong, last = rungs[0], rungs[-1], steps[-1]
    return (
        f"The first player scores {_score(weak)} with {weak['bot']} and {_score(strong)} with "
        f"{strong['bot']}, which scores {_score(last)} against half its budget."
    )


def _character(rows: _Rows) -> str:
    measures = "; ".join(f"{row['measure']} {_measured(row)}" for row in rows)
    return f"Character: {measures}."


def _measured(row: dict[str, Any]) -> str:
    style = ".0%" if row["measure"].startswith("ended") else ".1f"
    return f"{row['value']:{style}} ({row['low']:{style}} to {row['high']:{style}})"

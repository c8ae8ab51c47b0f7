"""What the solver can tell of a game in a moment."""

from __future__ import annotations

import time

from pierule._game import load
from pierule._solve import Solution, solve
from pierule._state import State

_MEGABYTES = 200
_FEW_MOVES = 7


def proof_of(start: State, seconds: float) -> Solution | None:
    solution = solve(start, budget=seconds, memory=_MEGABYTES)
    return None if solution.value is None else solution


def quick_win(start: State, seconds: float) -> list[str]:
    """A warning if a player can force a win in a few moves: if one still wins under that limit."""
    deadline, own_limit = time.monotonic() + seconds, start.game.options["max_moves"]
    for moves in range(1, _FEW_MOVES + 1):
        limit, left = len(start.history) + moves, deadline - time.monotonic()
        if left <= 0 or (isinstance(own_limit, int) and limit > own_limit):
            break
        proof = proof_of(State(load(start.game, max_moves=limit), start.history), left)
        if proof is None:
            break
        if proof.value in (1, -1):
            winner = ("first", "second")[proof.player ^ (proof.value == -1)]
            within = "1 move" if moves == 1 else f"{moves} moves, counting both players'"
            return [f"The {winner} player can force a win within {within}."]
    return []

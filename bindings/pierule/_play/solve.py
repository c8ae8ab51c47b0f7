"""Proofs: what a game or a state is worth with best play."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pierule import _core
from pierule._base import checks
from pierule._base.result import Result, axes
from pierule._play.bots import model_option
from pierule._play.game import GameLike, state_of
from pierule._play.state import State

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_USUAL_MEGABYTES = 1000
_MOST_NODES = 2**63 - 1
_WORDS: dict[float | None, str] = {1: "win", 0: "draw", -1: "loss", None: "unknown"}
_SHORTAGES: dict[str | None, str] = {
    "time": "the solver's time ran out",
    "nodes": "the solver's budget of nodes ran out",
    "memory": "the solver's memory ran out",
    "depth": "the lines of play are longer than the solver can follow",
    "precision": "rounding keeps the solver's bounds apart",
    None: "a budget ran out",  # An older pickle does not say which.
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(Result):
    """What was proven. Values are for `player`: 1 is a win, 0 a draw and -1 a loss."""

    game: str
    """The game's spec, with every option."""
    start: tuple[str, ...]
    """The moves that lead to the state."""
    player: int
    """The player to move, or player 0 if chance is to move."""
    value: float | None
    """With dice, the expectation to 1e-6. None if a budget ran out."""
    low: float
    high: float
    """Proven bounds on the value, which hold even if it is unknown."""
    win_probability: float | None
    """The greatest probability of a win that the player can make sure of."""
    moves: dict[str, float | None]
    """The value of each legal move, if `each_move` was asked for."""
    method: str
    nodes: int
    seconds: float
    ran_out: str | None = None
    """Why something is unknown: "time", "nodes", "memory", "depth" or "precision"; else None."""
    version: str = field(default=_core.version)
    _dice: bool

    def __str__(self) -> str:
        effort = f"By {self.method}: {self.nodes:,} nodes in {self.seconds:.2f} s."
        lines = [self._verdict(), *self._move_lines()]
        if self.ran_out and self.value is not None:
            lines.append(f"The rest is unknown: {self._shortage()}.")
        return "\n".join([*lines, effort])

    def _shortage(self) -> str:
        return _SHORTAGES[self.ran_out]

    def _verdict(self) -> str:
        who = f"the {('first', 'second')[self.player]} player"
        if self.value is None:
            unknown = f"The value is unknown: {self._shortage()}."
            if (self.low, self.high) == (-1, 1):
                return unknown
            return f"{unknown} For {who} it is between {self.low:g} and {self.high:g}."
        if self._dice:
            wins = self.win_probability
            odds = "" if wins is None else f", and wins with probability {wins:.6f}"
            return f"With best play {who} expects {self.value:+.6f}{odds}."
        if self.value == 0:
            return "With best play the game is a draw."
        return f"With best play {who} {'wins' if self.value > 0 else 'loses'}."

    def _move_lines(self) -> list[str]:
        groups: dict[str, list[str]] = {}
        for move, value in sorted(self.moves.items(), key=lambda item: _rank(item[1])):
            label = f"{value:+.6f}" if self._dice and value is not None else _WORDS[value]
            groups.setdefault(label, []).append(move)
        return [f"{label}: {' '.join(moves)}" for label, moves in groups.items()]

    def to_frame(self) -> pd.DataFrame:
        """A row for each move."""
        import pandas as pd

        return pd.DataFrame(self.moves.items(), columns=["move", "value"]).astype({"value": float})

    def plot(self, ax: Axes | None = None) -> Axes:
        """The value of the state, and of each move. What is unknown has no mark."""
        rows = [("best play", self.value), *self.moves.items()]
        ax = axes(ax, height=1 + 0.2 * len(rows))
        ax.plot(
            [float("nan") if value is None else value for _, value in rows], range(len(rows)), "o"
        )
        ax.set_yticks(range(len(rows)), [name for name, _ in rows], parse_math=False)
        ax.set(xlim=(-1.1, 1.1), ylim=(len(rows) - 0.5, -0.5))
        ax.set_xlabel(f"value for player {self.player}")
        ax.grid(alpha=0.3)
        return ax


def _rank(value: float | None) -> float:
    return 2 if value is None else -value


def solve(
    game: GameLike | State,
    *,
    each_move: bool = False,
    budget: float | None = None,
    memory: float = _USUAL_MEGABYTES,
    nodes: int | None = None,
    threads: int | None = None,
    model: object = None,
) -> Solution:
    """Proves the value of a game or a state, within `budget` seconds and `memory` megabytes.

    `nodes` limits the positions searched: unlike a limit of time, that repeats exactly, and so it
    takes one thread. A trained `model`, or the path of its file, orders the moves.

    Endless play is a draw. The game's default move limit is ignored, and any other `max_moves` is
    a rule like the rest. Without a budget, a game that is too large runs until Ctrl-C.
    """
    start = state_of(game)
    each_move = checks.flag("each_move", each_move)
    seconds = None if budget is None else checks.number("budget", budget, 0)
    size = checks.megabytes(memory, _USUAL_MEGABYTES)
    most = None if nodes is None else checks.whole("nodes", nodes, 1, _MOST_NODES)
    guide = "" if model is None else model_option.spelled(model)
    found = _core.solve(
        start._position, each_move, seconds, size, most, checks.threads(threads), guide
    )
    dice = start.game._native.dice

    def plain(value: float | None) -> float | None:
        return value if dice or value is None else round(value)

    found |= {name: plain(found[name]) for name in ("value", "low", "high")}
    found["moves"] = {move: plain(value) for move, value in found["moves"].items()}
    return Solution(game=start.game.spec, start=tuple(start.history), _dice=dice, **found)


def nodes_within(start: State, seconds: float) -> int:
    """The nodes that take about so much CPU time. They are reckoned, so that a proof repeats."""
    return int(min(max(1e6 * seconds / _core.node_cost(start._position), 1), _MOST_NODES))

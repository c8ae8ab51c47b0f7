"""The games that pierule and OpenSpiel share, and the translation of their moves."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

import pyspiel

import pierule


class MismatchError(RuntimeError):
    """The two programs disagree about a position."""


@dataclass(frozen=True)
class Twin:
    """One game, as each program names it."""

    spec: str
    peer_spec: str
    rename: Callable[[str], str] = str
    """From OpenSpiel's name for a move to pierule's."""
    peer_ends: Callable[[pierule.State], bool] = lambda state: False
    """Whether a rule that only OpenSpiel has ends the game here."""


def _cell(name: str) -> str:
    row, column = map(int, name.split(","))
    return f"{ascii_lowercase[column]}{row + 1}"


def _repeats_or_is_stuck(state: pierule.State) -> bool:
    if state.legal_moves() == ["pass"]:
        return True
    earlier = state.copy()
    for _ in state.history:
        earlier.undo()
        if earlier.board == state.board:
            return True
    return False


TWINS = {
    "hex": Twin("hex(size=9)", "hex(board_size=9)"),
    "y": Twin("y(size=11)", "y(board_size=11)"),
    "gomoku": Twin("gomoku(size=15)", "gomoku(size=15)", _cell),
    "lines-of-action": Twin(
        "lines-of-action(max_moves=1000)",
        "lines_of_action(max_game_length=1000)",
        lambda name: name.replace("x", "-"),
        _repeats_or_is_stuck,
    ),
}


class Lockstep:
    """A game played in both programs at once. They must agree on every move list and result."""

    def __init__(self, twin: Twin) -> None:
        self._twin = twin
        self.state = pierule.load(twin.spec).start()
        self.peer = pyspiel.load_game(twin.peer_spec).new_initial_state()
        self._compare()

    @property
    def over(self) -> bool:
        return bool(self.peer.is_terminal())

    @property
    def ended_by_peer(self) -> bool:
        """Whether a rule that only OpenSpiel has ended the game. Its result then stands."""
        return self.over and not self.state.over

    def score(self, colour: int) -> float:
        return (float(self.peer.returns()[colour]) + 1) / 2

    def name(self, action: int) -> str:
        """pierule's name for one of OpenSpiel's legal actions."""
        return self._twin.rename(self.peer.action_to_string(action))

    def play(self, move: str) -> None:
        self.state.play(move)
        self.peer.apply_action(self._actions[move])
        self._compare()

    def _compare(self) -> None:
        self._actions = {self.name(action): action for action in self.peer.legal_actions()}
        if self.ended_by_peer:
            agree = self._twin.peer_ends(self.state)
        elif self.over:
            agree = self.score(0) == {"1-0": 1, "0-1": 0}.get(self.state.result, 0.5)
        else:
            same_moves = set(self._actions) == set(self.state.legal_moves())
            agree = same_moves and self.peer.current_player() == self.state.to_move
        if not agree:
            moves = " ".join(self.state.history)
            raise MismatchError(f"{self._twin.spec} differs from OpenSpiel's after: {moves}")

"""A trained network, as bots and the trainer hold it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._play.game import Game
from pierule._play.state import State

KINDS = ("convolutional", "sparse")
_ALL_BOARDS = 100


class Network:
    """While it is held, a spec can name it as `name`, in any process that it is sent to."""

    def __init__(self, native: _core.Model) -> None:
        self._native = native
        self.hash, self.seed, self.lost = native.hash, native.seed, native.lost
        self.kind = KINDS[native.sparse]
        self.game, self.notes = (
            text.decode(errors="replace") for text in (native.game, native.notes)
        )

    @property
    def name(self) -> str:
        return f"#{self.hash}"

    def check_fit(self, game: Game) -> None:
        """Raises `SpecError`, with the difference, unless it reads just the game's features."""
        recipe = _core.load_bot("best", [("model", self.name), ("memory", "1")])
        recipe.make().describe(recipe.options, game._native)

    def to_bytes(self) -> bytes:
        return self._native.to_bytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return from_bytes, (self.to_bytes(),)


def from_bytes(data: bytes) -> Network:
    return Network(_core.parse_model(data))


def named(name: str) -> Network:
    """By a file's path, or as a spec names it."""
    return Network(_core.find_model(name))


class Trainer:
    """Self-play and learning, which go on only while `train_until` runs.

    It begins on up to `smaller` smaller boards: by default all of them, or none with a `start`.
    The near variants `beside` share the time with `asked`.
    """

    def __init__(
        self,
        asked: State,
        start: Network | None,
        *,
        effort: float | None,
        seconds: float | None,
        seed: int,
        threads: int,
        kind: str | None = None,
        smaller: int | None = None,
        beside: Sequence[State] = (),
    ) -> None:
        native = None if start is None else start._native
        if kind is not None and kind not in KINDS:
            raise _core.InputError(f"network is {' or '.join(KINDS)}, not {checks.shown(kind)}")
        sparse = None if kind is None else kind == "sparse"
        if smaller is None:
            smaller = _ALL_BOARDS if start is None else 0
        starts = [state._position for state in (asked, *beside)]
        self._native = _core.Training(
            starts, smaller, native, effort, seconds, seed, threads, sparse
        )

    def train_until(self, share: float, tell: Callable[[float], None]) -> None:
        """`tell` hears the share that is done, several times a second."""
        self._native.train_until(share, tell)

    @property
    def effort(self) -> float:
        return self._native.effort

    @property
    def positions(self) -> int:
        return self._native.positions

    def network(self, *, lost: bool = False, notes: str = "") -> Network:
        return Network(self._native.model(lost, notes))


def smaller_boards(start: State) -> Iterator[int]:
    """The rows times the columns of each board on which a training may begin, largest first."""
    native = start.game._native
    while smaller := _core.smaller_board(native):
        (rows, columns), *_ = _core.layout(native := smaller)
        yield rows * columns

"""Series of games between two bots: what Python asks of the arena, and what it gets back."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pierule import _core
from pierule._base import checks
from pierule._play.abreast import play_abreast
from pierule._play.bots.bot import Chooser
from pierule._play.clock import TimeControl
from pierule._play.digest import digest
from pierule._play.game import Game
from pierule._play.seats import Seat, calls_python, is_program, seat_for
from pierule._play.state import Outcome, State

AGREEMENT, REPETITION = "agreement", "repetition"  # The endings of games that were cut short.
DISPUTE = "dispute"
DISPUTED = "a program holds stones to be dead that were counted as alive"
_CONCEDED = ("resignation", "forfeit")
_UNWON: dict[int, str] = {Outcome.DRAW: "draw", Outcome.CAPPED: "move limit"}


@dataclass(frozen=True, eq=False)
class Played:
    """Consecutive games of a series, as columns."""

    outcome: NDArray[np.int8]  # By colour.
    winner: NDArray[np.int8]  # A player, or -1.
    swapped: NDArray[np.bool_]
    length: NDArray[np.uint32]
    fingerprint: NDArray[np.uint64]  # Equal for games with the same moves.
    moves: list[str]  # Each game's, joined by spaces. Empty if they were not kept.
    forfeit: list[str]  # For each game, why its loser forfeited it; or else "".
    ending: list[str]  # A goal, "draw", "move limit", "resignation", "forfeit" or one above.
    nodes: NDArray[np.int64]  # A column for each bot of the series; -1 if it is not known.
    seconds: NDArray[np.float64]  # Of CPU time, likewise; or NaN.
    # With a book of positions, the spec of the game that each began as. Otherwise empty.
    starts: list[str] = field(default_factory=list)

    @staticmethod
    def unmeasured(*columns: Any) -> Played:
        """From the columns up to `forfeit`, which are all that the first release kept.

        The ending of a win is then "", the nodes are -1 and the seconds NaN.
        """
        outcome, *_, forfeit = columns
        pairs = zip(outcome.tolist(), forfeit, strict=True)
        ending = ["forfeit" if reason else _UNWON.get(one, "") for one, reason in pairs]
        shape = len(outcome), 2
        whole: list[Any] = [*columns, ending, np.full(shape, -1, np.int64), np.full(shape, np.nan)]
        return Played(*whole)

    @staticmethod
    def joined(parts: Sequence[Played]) -> Played:
        columns: list[Any] = []
        for name, empty in vars(_NO_GAMES).items():
            own = [getattr(part, name) for part in parts]
            listed = isinstance(empty, list)
            columns.append([*chain(*own)] if listed else np.concatenate([empty, *own]))
        return Played(*columns)

    def __setstate__(self, state: dict[str, Any]) -> None:
        whole = Played(**state) if "ending" in state else Played.unmeasured(*state.values())
        vars(self).update(vars(whole))

    def __len__(self) -> int:
        return len(self.outcome)

    def __getitem__(self, games: slice) -> Played:
        return Played(*(getattr(self, column.name)[games] for column in fields(self)))

    @property
    def capped(self) -> NDArray[np.bool_]:
        return np.asarray(self.outcome == Outcome.CAPPED)

    def scores(self, player: int | NDArray[np.int64] = 0) -> NDArray[np.float64]:
        """What a player, who may differ from game to game, scored in each."""
        return np.where(self.winner < 0, 0.5, (self.winner == player).astype(float))

    def repeats(self) -> int:
        """How many games are the same as an earlier one, move for move."""
        return len(self) - len(np.unique(self.fingerprint))

    def accounts(self, *, seconds: bool) -> dict[str, Any]:
        """The last columns of every table of games. What is not known is "" or NaN.

        The seconds must be asked for, since one seed has to give equal tables.
        """
        own, other = (np.where(n < 0, np.nan, n) if np.any(n < 0) else n for n in self.nodes.T)
        columns = {"ending": self.ending, "nodes": own, "opponent_nodes": other}
        if checks.flag("seconds", seconds):
            columns |= {"seconds": self.seconds[:, 0], "opponent_seconds": self.seconds[:, 1]}
        return columns | ({"start": self.starts} if self.starts else {})


_NO_GAMES = Played.unmeasured(
    *(np.empty(0, kind) for kind in (np.int8, np.int8, np.bool_, np.uint32, np.uint64)), [], []
)


def _played(*columns: Any) -> Played:
    """The games share the names of their endings, as there may be millions of them."""
    played = Played(*columns)
    return replace(played, ending=[*map(sys.intern, played.ending)])


Sink = Callable[[Played], bool]


def _gathered(stream: Callable[[Sink], None]) -> Played:
    parts: list[Played] = []

    def keep(part: Played) -> bool:
        parts.append(part)
        return True

    stream(keep)
    return Played.joined(parts)


@dataclass(frozen=True)
class Series:
    """An endless series of games, each of which depends on its number alone.

    A round is one game or, if `paired`, two with the seats reversed; bot 0 starts as player 0.
    Round r begins with opening r modulo their number.
    """

    start: State
    bots: tuple[Chooser, Chooser]
    seed: int
    paired: bool = False
    openings: Sequence[Sequence[str]] = ()
    keep_moves: bool = False
    move_time: float | None = None  # Seconds for a move, after which a guest forfeits.
    decided: float | None = None  # A game ends once both bots give one player such a score.
    repetitions: int = 0  # Or as capped, once a position has come back so many times.
    clock: TimeControl | None = None
    positions: Sequence[Game] = ()  # If any, the game that each opening is played in.

    @property
    def calls_python(self) -> bool:
        """Whether the game or a bot runs Python code, which keeps it on the calling thread."""
        return self.start.game._native.hosted or any(map(calls_python, self.bots))

    def start_of(self, number: int) -> State:
        """Where a game begins, before its opening."""
        return self.positions[self._opening_of(number)].start() if self.positions else self.start

    def only_for(self, games: range) -> Series:
        """The same for these games, without the bulk of the other games' openings."""
        if len(self.openings) <= len(games):
            return self
        needed, usual = set(map(self._opening_of, games)), self.start.game
        return replace(
            self,
            openings=[one if place in needed else () for place, one in enumerate(self.openings)],
            positions=[
                one if place in needed else usual for place, one in enumerate(self.positions)
            ],
        )

    def played(self, games: range) -> Played:
        """These games, played on one thread."""
        return _gathered(lambda keep: self.stream(games, 1, keep)) if games else Played.joined([])

    def stream(self, games: range, threads: int, sink: Sink) -> None:
        """Hands the games to `sink` in order, a few at a time, for as long as it says True."""
        if not (self.positions or any(map(is_program, self.bots))):
            with self._seats() as seats:
                self._play(seats, self.start, self.openings, games, threads, sink)
        elif self.calls_python:
            with self._table() as play:
                all(sink(play(number)) for number in games)
        else:
            play_abreast(games, threads, self._table, lambda parts: sink(Played.joined(parts)))

    def _opening_of(self, number: int) -> int:
        return (number // 2 if self.paired else number) % len(self.openings)

    @contextmanager
    def _seats(self) -> Iterator[list[Seat]]:
        with ExitStack() as held:
            seats = (seat_for(bot, self.start, self.move_time) for bot in self.bots)
            yield [held.enter_context(closing(seat)) for seat in seats]

    @contextmanager
    def _table(self) -> Iterator[Callable[[int], Played]]:
        """For one game after another, each with its own start and its own accounts."""
        with self._seats() as seats:
            yield lambda number: self._play_one(seats, number)

    def _play_one(self, seats: list[Seat], number: int) -> Played:
        start, games = self.start_of(number), range(number, number + 1)
        opening = [self.openings[self._opening_of(number)]] if self.openings else []
        played = _gathered(lambda keep: self._play(seats, start, opening, games, 1, keep))
        for place, seat in enumerate(seats):
            if (accounts := seat.accounts()) is not None:
                played.nodes[0, place], played.seconds[0, place] = accounts
        if played.ending[0] not in _CONCEDED and any(seat.disputes() for seat in seats):
            played.ending[0] = DISPUTE
            warnings.warn(f"{DISPUTED}; such games have the ending {DISPUTE!r}", stacklevel=1)
        if not self.positions:
            return played
        spec = sys.intern(start.game.spec)
        mark = np.uint64(digest(spec) % 2**64)  # The same moves from elsewhere are another game.
        return replace(played, fingerprint=played.fingerprint ^ mark, starts=[spec])

    def _play(
        self,
        seats: list[Seat],
        start: State,
        openings: Sequence[Sequence[str]],
        games: range,
        threads: int,
        sink: Sink,
    ) -> None:
        _core.play(
            start=start._position,
            bots=[seat.taken(start) for seat in seats],
            seed=self.seed,
            paired=self.paired,
            openings=openings,
            keep_moves=self.keep_moves,
            decided=self.decided,
            repetitions=self.repetitions,
            clock=self.clock,
            first=games.start,
            count=len(games),
            threads=threads,
            sink=lambda *columns: sink(_played(*columns)),
        )


class Job(NamedTuple):
    """Games that are still to be played."""

    series: Series
    games: range

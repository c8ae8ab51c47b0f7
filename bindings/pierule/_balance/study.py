"""Running a balance study."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pierule import _checks, _core
from pierule._balance import wording
from pierule._balance.openings import OpeningMap
from pierule._balance.result import Balance
from pierule._balance.sample import Sample
from pierule._bot import BotLike, Chooser, chooser, spec_of
from pierule._estimate import Estimate
from pierule._forecast import announce_duration
from pierule._game import GameLike, load, state_of
from pierule._progress import Progress
from pierule._running.runner import Runner
from pierule._series import Played, Series
from pierule._state import State

MAP_FACTOR = 5  # The opening map's games, as a multiple of an estimate's.

# Each set of games has a random stream of its own. The rounds of the map come last.
_FIRST_PLAYER, _WITH_SWAP, _SAMPLING, _MAP = range(4)


class _Swap(NamedTuple):
    estimate: Estimate | None = None
    verdict: str | None = None
    opening: str | None = None
    words: str = "Colour 1 has moved, so it is too late to swap."


@dataclass(frozen=True)
class _Study:
    bot: Chooser
    games: int
    margin: float
    runner: Runner
    progress: Progress

    def play(
        self, stream: int, start: State, games: int, openings: Sequence[Sequence[str]] = ()
    ) -> Played:
        seed = _core.derive_seed(self.runner.seed, stream)
        series = Series(start, (self.bot, self.bot), seed, openings=openings)
        return self.runner.play(f"stream {stream}", series, games, self.progress)

    def offer_opening(self, start: State, found: OpeningMap) -> _Swap:
        best = found.race(
            MAP_FACTOR * self.games,
            lambda number, lines, games: self.play(_MAP + number, start, games, lines),
        )
        # The winner of the race was partly lucky, so its score comes from fresh games.
        sample = Sample(self.play(_WITH_SWAP, start, self.games, best.lines[:1]))
        estimate = best.folded(sample.estimate(spec_of(self.bot)))
        verdict = "undecided"
        if sample.verdict(self.margin) == "fair":
            verdict = "mends"
        elif not sample.repetitive and found.excludes_all(self.margin):
            verdict = "fails"
        words = wording.with_swap(sample, estimate, verdict, best.name, sampled=found.sampled)
        return _Swap(estimate, verdict, best.name, words)

    def let_bots_swap(self, start: State) -> _Swap:
        sample = Sample(self.play(_WITH_SWAP, start, self.games))
        estimate = sample.estimate(spec_of(self.bot))
        # That the bots do not make it fair does not show that nobody could.
        verdict = "mends" if sample.verdict(self.margin) == "fair" else "undecided"
        words = wording.with_swap(sample, estimate, verdict, None, sampled=False)
        return _Swap(estimate, verdict, None, words)


def balance(
    game: GameLike | State,
    bot: BotLike = "mcts(sims=1000)",
    games: int = 1000,
    *,
    margin: float = 0.05,
    seed: int | None = None,
    threads: int | None = None,
) -> Balance:
    """Measures whether a game is fair when `bot` plays both sides, and whether swap mends it.

    `games` is the size of each of the two estimates, and the map of openings gets up to five
    times as many. A fair score lies within `margin` of 1/2.
    """
    given, player = state_of(game), chooser(bot)
    games, margin = _checks.games(games), _checks.number("margin", margin, 0, 0.5)
    runner = Runner("balance", [given.game], {}, seed=seed, threads=threads)
    seed = runner.seed
    if given.over:
        raise _core.InputError("there is no balance to measure: the game is over")
    moves = [move for move in given.history if move != "swap"]
    plain = State(load(given.game, swap=False), moves)
    swapping = State(load(given.game, swap=True), given.history)

    may_swap = swapping._position.may_swap
    found = OpeningMap([])
    if may_swap:
        found = OpeningMap.find(plain, MAP_FACTOR * games, _core.derive_seed(seed, _SAMPLING))

    total = games * (1 + may_swap + MAP_FACTOR * bool(found.openings))
    if plain.game._native.hosted:
        announce_duration(plain, player, total)
    with Progress("balance", total) as progress:
        study = _Study(player, games, margin, runner, progress)
        sample = Sample(study.play(_FIRST_PLAYER, plain, games), int(given.swapped))
        swap = _Swap()
        if may_swap:
            swap = (
                study.let_bots_swap(swapping) if found.dice else study.offer_opening(plain, found)
            )

    first_player = sample.estimate(spec_of(player))
    return Balance(
        game=given.game.spec,
        start=tuple(given.history),
        seed=seed,
        bot=spec_of(player),
        games=games,
        margin=margin,
        first_player=first_player,
        verdict=sample.verdict(margin),
        with_swap=swap.estimate,
        swap_verdict=swap.verdict,
        opening=swap.opening,
        openings=found.to_frame(),
        summary=f"{wording.first_player(sample, first_player, margin)}\n{swap.words}",
    )

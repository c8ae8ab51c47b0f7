"""Plays pierule's default bot against OpenSpiel's MCTS, at equal time a move on one thread.

    pip install -e '.[peers]'
    python bench/peers/strength.py --time 0.1 --games 100

Both bots stop by the clock, so the CPU time that each really used is printed too.
"""

import argparse
import random
import time
from dataclasses import dataclass, field
from statistics import fmean

import pyspiel
from twins import TWINS, Lockstep, Twin

import pierule


class PeerBot:
    """OpenSpiel's C++ bot, as its MCTS example sets it up, but limited by time."""

    def __init__(self, game: pyspiel.Game, seconds: float, seed: int) -> None:
        self._bot = pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
            uct_c=2,
            max_simulations=2**31 - 1,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=seconds,
        )

    def search(self, state: pyspiel.State) -> tuple[int, int]:
        """The best action, and the number of simulations behind it."""
        root = self._bot.mcts_search(state)
        while root.explore_count < 2:  # The first simulation tries no move.
            root = self._bot.mcts_search(state)
        return root.best_child().action, root.explore_count


@dataclass
class Tally:
    scores: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    peer_seconds: list[float] = field(default_factory=list)
    peer_simulations: list[int] = field(default_factory=list)
    ended_by_peer: int = 0

    def __str__(self) -> str:
        pairs = [fmean(self.scores[i : i + 2]) for i in range(0, len(self.scores), 2)]
        low, high = pierule.stats.interval(pairs)
        wins, draws, losses = (self.scores.count(score) for score in (1, 0.5, 0))
        lines = [
            f"pierule scores {fmean(self.scores):.1%} ({low:.1%} to {high:.1%}): "
            f"wins {wins}, draws {draws}, losses {losses}",
            f"CPU time a move: pierule {1000 * fmean(self.seconds):.1f} ms, "
            f"OpenSpiel {1000 * fmean(self.peer_seconds):.1f} ms "
            f"for {fmean(self.peer_simulations):,.0f} simulations",
        ]
        if self.ended_by_peer:
            lines.append(f"Games ended by a rule that only OpenSpiel has: {self.ended_by_peer}")
        return "\n".join(f"  {line}" for line in lines)


def play(twin: Twin, colour: int, seconds: float, seeds: random.Random, tally: Tally) -> None:
    """Adds one game, in which pierule has `colour`."""
    game = Lockstep(twin)
    bot = pierule.bot("mcts", time=seconds, threads=1)
    peer = PeerBot(game.peer.get_game(), seconds, seeds.getrandbits(31))
    while not game.over:
        start = time.process_time()
        if game.state.to_move == colour:
            move = bot.choose(game.state, seeds.getrandbits(31))
            tally.seconds.append(time.process_time() - start)
        else:
            action, simulations = peer.search(game.peer)
            tally.peer_seconds.append(time.process_time() - start)
            tally.peer_simulations.append(simulations)
            move = game.name(action)
        game.play(move)
    tally.scores.append(game.score(colour))
    tally.ended_by_peer += game.ended_by_peer


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=TWINS, default=list(TWINS))
    parser.add_argument("--time", type=float, default=0.1, help="seconds a move")
    parser.add_argument("--games", type=int, default=100, help="of each game; an even number")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.games < 2 or arguments.games % 2:
        parser.error("--games must be a positive even number, so that the colours balance")
    if not 0.001 <= arguments.time <= 3600:
        parser.error("--time must be from 0.001 to 3600")

    for name in arguments.only:
        seeds = random.Random(arguments.seed)
        tally = Tally()
        for number in range(arguments.games):
            play(TWINS[name], number % 2, arguments.time, seeds, tally)
        print(TWINS[name].spec, tally, sep="\n", flush=True)


if __name__ == "__main__":
    main()

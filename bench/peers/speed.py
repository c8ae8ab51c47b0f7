"""Measures pierule beside OpenSpiel and Stockfish, on one thread and in CPU time: `make peers`.

The two sides take turns, and each figure is the median of the rounds. The exit status is 1 if a
ratio is below its floor.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median

import pyspiel

import pierule

PERFT_DEPTH = 6
PERFT_LEAVES = 119_060_324

Meter = Callable[[], float]
"""Takes one measurement of a rate."""


@dataclass(frozen=True)
class Contest:
    """A game as each program names it, and the least multiples of OpenSpiel's rates."""

    title: str
    spec: str
    peer_spec: str
    playout_floor: int
    uct_floor: int | None


CONTESTS = {
    "hex": Contest("Hex 11", "hex(size=11)", "hex(board_size=11)", 500, 100),
    "y": Contest("Y 13", "y(size=13)", "y(board_size=13)", 200, 50),
    "gomoku": Contest("Gomoku 15", "gomoku(size=15)", "gomoku(size=15)", 80, 40),
    "go": Contest("Go 9", "go(size=9)", "go(board_size=9)", 12, 10),
    "lines-of-action": Contest("Lines of Action", "lines-of-action", "lines_of_action", 40, 30),
    "chess": Contest("Chess", "chess", "chess", 80, None),
    "connect-four": Contest("Connect Four", "connect-four", "connect_four", 30, None),
    "havannah": Contest("Havannah 8", "havannah", "havannah(board_size=8)", 30, None),
    "othello": Contest("Othello", "othello", "othello", 30, None),
    "breakthrough": Contest("Breakthrough", "breakthrough", "breakthrough", 30, None),
    "clobber": Contest("Clobber", "clobber", "clobber(rows=5,columns=6)", 30, None),
    "amazons": Contest("Amazons", "amazons", "amazons(board_size=10)", 30, None),
}


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def meter(work: Callable[[int], object], seconds: float, unit: int = 1) -> Meter:
    """`work(n)` does n times `unit` things. Trials, which also warm it up, fit n to the time."""
    size = 1
    while (spent := cpu_seconds(partial(work, size))) < seconds / 8:
        size *= 4
    size = max(1, round(size * seconds / spent))
    return lambda: size * unit / cpu_seconds(partial(work, size))


def peer_search(game: pyspiel.Game, simulations: int, rollouts: int, seed: int) -> None:
    """One call into OpenSpiel's C++. Its first simulation plays the rollouts from the root."""
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=rollouts, seed=seed),
        uct_c=2,
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=False,
        seed=seed,
        verbose=False,
    )
    if bot.mcts_search(game.new_initial_state()).explore_count != simulations:
        raise RuntimeError(f"OpenSpiel's search of {game} stopped early")


def playout_meters(contest: Contest, seconds: float) -> tuple[Meter, Meter]:
    game, peer = pierule.load(contest.spec), pyspiel.load_game(contest.peer_spec)
    return (
        meter(lambda n: pierule.playouts(game, n, seed=1, threads=1), seconds),
        meter(lambda n: peer_search(peer, 1, n, 1), seconds),
    )


def uct_meters(contest: Contest, seconds: float, simulations: int) -> tuple[Meter, Meter]:
    """Both sides grow fresh trees. The peer's are a tenth of the size, which is in its favour."""
    start, peer = pierule.load(contest.spec).start(), pyspiel.load_game(contest.peer_spec)
    bot = pierule.bot("uct", sims=simulations, threads=1)
    fewer = max(simulations // 10, 1)

    def ours(searches: int) -> None:
        for seed in range(searches):
            bot.choose(start, seed)

    def theirs(searches: int) -> None:
        for seed in range(searches):
            peer_search(peer, fewer, 1, seed)

    return meter(ours, seconds, simulations), meter(theirs, seconds, fewer)


def our_perft() -> float:
    began = time.process_time()
    if pierule.perft("chess", PERFT_DEPTH) != PERFT_LEAVES:
        raise RuntimeError("pierule's perft is wrong")
    return PERFT_LEAVES / (time.process_time() - began)


def stockfish_perft(program: str) -> float:
    """A run to depth 1 gives the cost of starting up, which is taken off."""

    def run(depth: int, leaves: int) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.check_output([program], input=f"go perft {depth}\nquit\n", text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if f"Nodes searched: {leaves}\n" not in output:
            raise RuntimeError(f"Stockfish did not count {leaves} leaves:\n{output}")
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return PERFT_LEAVES / (run(PERFT_DEPTH, PERFT_LEAVES) - run(1, 20))


def compare(title: str, meters: tuple[Meter, Meter], floor: float, rounds: int) -> bool:
    """Prints a row, and says whether it reaches its floor."""
    pairs = [[measure() for measure in meters] for _ in range(rounds)]
    ours, theirs = (median(pair[side] for pair in pairs) for side in (0, 1))
    held = ours >= floor * theirs
    ratio = f"{ours / theirs:,.{2 if floor < 10 else 1}f}{'' if held else ' (below)'}"
    print(f"| {title} | {ours:,.0f} | {theirs:,.0f} | {ratio} | {floor} |", flush=True)
    return held


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=CONTESTS, default=list(CONTESTS))
    parser.add_argument("--seconds", type=float, default=0.15, help="for each measurement")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--simulations", type=int, default=50_000, help="in a search of ours")
    arguments = parser.parse_args()
    seconds, rounds = arguments.seconds, arguments.rounds
    if not 0 < seconds < 3600 or rounds < 1 or arguments.simulations < 1:
        parser.error("--seconds (under 3600), --rounds and --simulations must be positive")
    stockfish = shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if stockfish is None and "chess" in arguments.only:
        parser.error("stockfish is not installed; `make peers` installs it")

    print("| A second | pierule | Peer | Ratio | Floor |\n|---|--:|--:|--:|--:|")
    held = []
    for contest in (CONTESTS[name] for name in arguments.only):
        meters = playout_meters(contest, seconds)
        held.append(compare(f"{contest.title} playouts", meters, contest.playout_floor, rounds))
        if contest.uct_floor is not None:
            meters = uct_meters(contest, seconds, arguments.simulations)
            title = f"{contest.title} `uct` simulations"
            held.append(compare(title, meters, contest.uct_floor, rounds))
    if stockfish is not None and "chess" in arguments.only:
        meters = our_perft, partial(stockfish_perft, stockfish)
        held.append(compare(f"Chess perft {PERFT_DEPTH} leaves (Stockfish)", meters, 2.5, rounds))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

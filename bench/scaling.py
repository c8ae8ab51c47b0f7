"""How time and memory grow with cores and with work. Run it on Linux, with two idle cores."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import pierule

Work = Callable[[], object]

IMPORT = """
import time
began = time.perf_counter()
import pierule
print(time.perf_counter() - began)
"""

# getrusage would report the peak of the parent process, if that is higher.
MEMORY = """
import re, sys, pierule
result = pierule.match("hex(size=5)", "uct(sims=10)", "random", int(sys.argv[1]), seed=1)
print(1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
print(result.to_frame().memory_usage(deep=True).sum())
"""


def match(games: int, threads: int) -> Work:
    bot = "mcts(sims=1000)"
    return partial(pierule.match, "hex(size=7)", bot, bot, games, seed=1, threads=threads)


def search(simulations: int, threads: int) -> Work:
    bot = pierule.bot("mcts", sims=simulations, threads=threads)
    return partial(bot.choose, pierule.load("hex(size=11)").start(), 1)


def ratio(slow: Work, fast: Work, clock: Callable[[], float], rounds: int) -> str:
    """The first work's time over the second's. They take turns, after a round to warm up."""

    def seconds(work: Work) -> float:
        began = clock()
        work()
        return clock() - began

    ratios = [seconds(slow) / seconds(fast) for _ in range(rounds + 1)][1:]
    return f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"


def in_new_process(program: str, *arguments: object) -> list[float]:
    output = subprocess.check_output([sys.executable, "-c", program, *map(str, arguments)])
    return [float(word) for word in output.split()]


def memory(few: int, many: int) -> str:
    small, large = in_new_process(MEMORY, few), in_new_process(MEMORY, many)
    peak, frame = ((b - a) / (many - few) for a, b in zip(small, large, strict=True))
    return f"{peak:.0f} bytes; its row in `to_frame()` takes {frame:.0f}"


def rows(rounds: int) -> Iterator[tuple[str, str, str]]:
    wall = partial(ratio, clock=time.perf_counter, rounds=rounds)
    cpu = partial(ratio, clock=time.process_time, rounds=rounds)
    yield "Speed of 40 games, two cores against one", wall(match(40, 1), match(40, 2)), "1.9"
    yield (
        "Speed of a search of 300,000 simulations, two cores against one",
        wall(search(300_000, 1), search(300_000, 2)),
        "1.7",
    )
    yield "Time of 40 games against 4", cpu(match(40, 1), match(4, 1)), "about 10"
    yield (
        "Time of 300,000 simulations against 30,000",
        cpu(search(300_000, 1), search(30_000, 1)),
        "about 10",
    )
    yield "A match's peak memory for each further game", memory(10_000, 100_000), "its result"
    seconds = median(in_new_process(IMPORT)[0] for _ in range(rounds))
    yield "`import pierule`", f"{1000 * seconds:.0f} ms", "under 200 ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="a figure is their median")
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds must be positive")
    print("| Measure | Result | Aim |\n|---|---|---|")
    for row in rows(rounds):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

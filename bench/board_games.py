"""How fast the games of experiments/rules compile and play. It needs two idle cores."""

import time
from functools import partial
from pathlib import Path

from scaling import in_new_process, ratio

import pierule

RULES = Path(__file__).parents[1] / "experiments" / "rules"
ROUNDS = 3

LOAD = """
import sys, time, pierule
began = time.perf_counter()
pierule.load(sys.argv[1])
print(time.perf_counter() - began)
"""


def row(file: Path) -> str:
    (seconds,) = in_new_process(LOAD, file)
    game = pierule.load(file)
    plain = type("Plain", (type(game),), {"jit": False, "symmetric": False})()
    (fast,), (slow,) = (pierule.bench(one, budget=0.3).games for one in (game, plain))
    games = 1024 * (1 + int(fast.playouts) // 1024)  # Threads share them out in lots of 512.
    one, two = (partial(pierule.playouts, game, games, seed=1, threads=n) for n in (1, 2))
    cores = ratio(one, two, time.perf_counter, ROUNDS)
    rates = f"{fast.random_moves:,.0f} | {slow.random_moves:,.0f}"
    return f"| `{file.name}` | {seconds:.1f} s | {rates} | {cores} |"


if __name__ == "__main__":
    print("| Rules | First load | Random moves a second | Uncompiled | Two cores against one |")
    print("|---|--:|--:|--:|---|")
    for rules in sorted(RULES.glob("*.py")):
        print(row(rules), flush=True)

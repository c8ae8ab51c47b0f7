"""The resident memory of a long stored tournament on one thread, each minute. Run it on Linux."""

import argparse
import itertools
import multiprocessing
import re
import tempfile
import time
from pathlib import Path

import pierule

GAMES = ["hex(size=7)", "go(size=5)", "hexxagon", "lines-of-action", "ur"]
BOTS = ["mcts(sims=200)", "uct(sims=200)", "alphabeta(depth=2)", "alphabeta(depth=3)"]
STEP = 100


def play(path: Path) -> None:
    """Extends the tournament again and again, so that every pairing plays on any machine."""
    for games in itertools.count(STEP, STEP):
        pierule.tournament(GAMES, BOTS, games, seed=1, threads=1, out=path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", type=int, nargs="?", default=20)
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        # In a process of its own, so that counting the games does not add to its memory.
        player = multiprocessing.Process(target=play, args=(path,), daemon=True)
        player.start()
        began = time.monotonic()
        print("minute      games  resident MB  peak MB", flush=True)
        for minute in range(1, minutes + 1):
            player.join(began + 60 * minute - time.monotonic())
            if not player.is_alive():
                raise SystemExit(f"the tournament ended with status {player.exitcode}")
            status = Path(f"/proc/{player.pid}/status").read_text()
            sizes = {
                name: int(kb) * 1024 / 1e6 for name, kb in re.findall(r"Vm(\w+):\s*(\d+)", status)
            }
            games = pierule.read_results(path).games
            print(f"{minute:6} {games:10,} {sizes['RSS']:12.1f} {sizes['HWM']:8.1f}", flush=True)
        player.terminate()
        player.join()


if __name__ == "__main__":
    main()

"""How fast a tournament's games are stored, and then loaded and rated. Run it on Linux."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOTS = 5

PLAY = f"""
games = int(sys.argv[2]) // {BOTS * (BOTS - 1) // 2}
pierule.tournament("hex(size=11)", ["random"] * {BOTS}, games, seed=1, out=sys.argv[1])
"""
LOAD = """
assert pierule.read_results(sys.argv[1]).games == int(sys.argv[2])
"""
USAGE = """
print(time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def measure(title: str, code: str, path: Path, games: int) -> None:
    """In a process of its own, so that imports count and the peak of memory is its own."""
    script = f"import re, sys, time, pierule{code}{USAGE}"
    began = time.perf_counter()
    cpu, peak = subprocess.check_output([sys.executable, "-c", script, path, str(games)]).split()
    print(
        f"{title} {games:,} games: {time.perf_counter() - began:.1f} s, {float(cpu):.1f} s of CPU, "
        f"{int(peak) * 1024 / 1e6:.0f} MB of memory, a file of {path.stat().st_size / 1e6:.0f} MB",
        flush=True,
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        measure("play and store", PLAY, path, 100_000)
        measure("extend to", PLAY, path, 1_000_000)
        measure("load and rate", LOAD, path, 1_000_000)


if __name__ == "__main__":
    main()

"""`format_2.py FOLDER NAME` wrote each results file in format-2, and the facts that it holds."""

import json
import sys
from pathlib import Path

import pierule

BOOK = "tests/bindings/inputs/book.epd"
RUNS = {
    "match": lambda out: pierule.match(
        "y-moku(size=5, swap=true)", "mcts(sims=20)", "uct(sims=10)", 6, seed=1, out=out
    ),
    "balance": lambda out: pierule.balance(
        "hex(size=3)", "mcts(sims=8)", 4, full=True, seed=1, out=out
    ),
    "clocked": lambda out: pierule.tournament(
        "chess(max_moves=12)", ["best", "random"], 4, openings=BOOK, clock="1+0.01", seed=1, out=out
    ),
}


def facts(result, stored):
    games = stored.to_frame(seconds=True).to_dict("list")
    found = {"result": result.to_dict(), "resolved": stored.resolved, "games": games}
    return json.loads(json.dumps(found, allow_nan=False))


if __name__ == "__main__":
    for name in sys.argv[2:]:
        out = Path(sys.argv[1], f"{name}.db")
        found = facts(RUNS[name](out), pierule.read_results(out))
        out.with_suffix(".json").write_text(json.dumps(found) + "\n", encoding="utf-8")

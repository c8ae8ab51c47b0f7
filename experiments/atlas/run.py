"""Studies every game, and writes the atlas. Run it again after a stop, and it goes on."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from study import study

import pierule

HERE = Path(__file__).parent
MARK = "<!-- The tables below are written by run.py. -->"


def percent(figure: dict[str, float] | None) -> str:
    if figure is None:
        return ""
    return (
        f"{100 * figure['score']:.0f} ({100 * figure['low']:.0f}\u2013{100 * figure['high']:.0f})"
    )


def proof(row: dict[str, Any]) -> str:
    if row["proof"] is None:
        return ""
    words = {1: "first wins", 0: "draw", -1: "second wins"}
    return words.get(row["proof"], f"first scores {50 + 50 * row['proof']:.2f}")


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [head, ["---"] * len(head), *rows])


def page(rows: list[dict[str, Any]]) -> str:
    balance, character = [], []
    for row in rows:
        name, ladder = f"[{row['game']}](../../docs/games/{row['game']}.md)", row["first_player"]
        sims = ", ".join(str(rung["sims"]) for rung in ladder)
        opening = "bots decide" if row["opening"] is None else f"`{row['opening']}`"
        swap = [percent(row["with_swap"]), opening]
        games = f"{ladder[-1]['games']:,}"
        balance.append([name, sims, *map(percent, ladder), row["verdict"], *swap, games])
        length = f"{row['length']['mean']:.0f} ± {row['length']['error']:.1f}"
        shares = [percent(row[key]) for key in ("draws", "capped")]
        character.append([name, *shares, length, percent(row["skill_depth"]), proof(row)])
    first = ["Game", "Simulations", "Weakest", "Middle", "Strongest", "Verdict"]
    second = ["Game", "Draws", "Capped", "Moves", "Skill depth", "Proof"]
    return (
        f"## The first player's score\n\n{table([*first, 'With swap', 'Offer', 'Games'], balance)}"
        f"\n## Character\n\n{table(second, character)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", help="default: all")
    parser.add_argument("--games", type=int, help="for each estimate (default: to suit the game)")
    parser.add_argument("--work", type=Path, default=HERE / "work", help="keeps the games")
    parser.add_argument("--into", type=Path, default=HERE, help="gets README.md and atlas.json")
    given = parser.parse_args()

    given.work.mkdir(parents=True, exist_ok=True)
    rows = []
    for name in given.names or pierule.games():
        done = given.work / f"{name}-{given.games}.json"
        if not done.exists():
            print(name, file=sys.stderr)
            draft = done.with_suffix(".part")
            draft.write_text(json.dumps(study(name, given.work, given.games)))
            draft.replace(done)
        rows.append(json.loads(done.read_text()))

    introduction = (HERE / "README.md").read_text(encoding="utf-8").partition(MARK)[0]
    (given.into / "README.md").write_text(f"{introduction}{MARK}\n\n{page(rows)}", encoding="utf-8")
    (given.into / "atlas.json").write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")


if __name__ == "__main__":
    main()

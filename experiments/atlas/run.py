"""Studies the games that the atlas lacks, and writes it. After a stop it goes on where it was."""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from study import Row, study
from tables import page

import pierule
from pierule._base.export import replacing

HERE = Path(__file__).parent
MARK = "<!-- The tables below are written by run.py. -->"


def read(folder: Path) -> dict[str, Row]:
    file = folder / "atlas.json"
    rows = json.loads(file.read_text(encoding="utf-8")) if file.exists() else []
    return {row["game"]: row for row in rows}


def write(folder: Path, found: dict[str, Row]) -> None:
    rows = [found[name] for name in sorted(found)]
    introduction = (HERE / "README.md").read_text(encoding="utf-8").partition(MARK)[0]
    texts = {
        "atlas.json": "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n",
        "README.md": f"{introduction}{MARK}\n\n{page(rows)}",
    }
    for name, text in texts.items():
        with replacing(folder / name) as file:
            file.write(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", help="default: all")
    parser.add_argument("--effort", type=float, default=0.5, help="the least that each is to have")
    parser.add_argument("--full", action="store_true", help="try the remedies too")
    parser.add_argument("--cores", type=int, help="each studies a game (default: all)")
    parser.add_argument("--work", type=Path, default=HERE / "work", help="keeps games and models")
    parser.add_argument("--into", type=Path, default=HERE, help="has README.md and atlas.json")
    given = parser.parse_args()

    given.work.mkdir(parents=True, exist_ok=True)
    found = read(given.into)
    with ProcessPoolExecutor(given.cores) as pool:
        studies = []
        for name in given.names or pierule.games():
            old = found.get(name, {"effort": 0})
            effort, full = max(old["effort"], given.effort), given.full or "remedies" in old
            if (effort, full) != (old["effort"], "remedies" in old):
                studies.append(pool.submit(study, name, effort, given.work, full=full))
        for done in as_completed(studies):
            row = done.result()
            print(f"{row['game']}: {row['outlook']}", file=sys.stderr)
            found = read(given.into) | {row["game"]: row}
            write(given.into, found)
    write(given.into, found)


if __name__ == "__main__":
    main()

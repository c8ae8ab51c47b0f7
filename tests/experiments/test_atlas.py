import json
import os
import subprocess
import sys
from pathlib import Path

import pierule

ROOT = Path(__file__).parents[2]
ATLAS = ROOT / "experiments" / "atlas"
PUBLISHED = json.loads((ATLAS / "atlas.json").read_text())


def test_the_atlas_is_written_and_resumes(tmp_path):
    def studied(*words):
        command = [sys.executable, ATLAS / "run.py", *words, "--effort", "0.002"]
        command += ["--work", tmp_path / "work", "--into", tmp_path]
        environment = os.environ | {"PYTHONPATH": str(ROOT / "bindings")}
        run = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
        return [line.partition(":")[0] for line in run.stderr.splitlines()]

    assert studied("fish") == ["fish"]
    assert studied("fish", "clobber") == ["clobber"]
    assert studied("clobber", "--full") == ["clobber"]
    tables = (tmp_path / "README.md").read_text(encoding="utf-8").partition("run.py. -->")[2]
    assert (tables.count("| fish |"), tables.count("| clobber |")) == (2, 3)


def test_the_published_atlas_has_every_game():
    assert [row["game"] for row in PUBLISHED] == pierule.games()
    assert min(row["effort"] for row in PUBLISHED) >= 0.5


def test_the_published_atlas_contradicts_nothing_that_is_known():
    known = dict.fromkeys(("hex", "y", "gomoku", "connect-four", "push-wood"), "first")
    known |= {"orouborus": "second", "alak": "even", "othello": "even", "ur": "even"}
    outlooks = {row["game"]: row["outlook"] for row in PUBLISHED}
    assert [name for name in known if outlooks[name] not in (known[name], "unknown")] == []

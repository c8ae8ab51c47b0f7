import json
import os
import subprocess
import sys
from pathlib import Path

import pierule

ROOT = Path(__file__).parents[2]
ATLAS = ROOT / "experiments" / "atlas"


def test_the_atlas_is_written_and_resumes(tmp_path):
    command = [sys.executable, ATLAS / "run.py", "alak", "fish", "--games", "4"]
    command += ["--work", tmp_path / "work", "--into", tmp_path]
    settings = {"env": os.environ | {"PYTHONPATH": str(ROOT / "bindings")}, "check": True}
    subprocess.run(command, **settings)
    page = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert page.count("| [fish]") == 2
    (tmp_path / "work" / "fish-4.json").unlink()
    assert subprocess.run(command, capture_output=True, **settings).stderr.split() == [b"fish"]
    assert (tmp_path / "README.md").read_text(encoding="utf-8") == page


def test_the_published_atlas_has_every_game():
    assert [
        row["game"] for row in json.loads((ATLAS / "atlas.json").read_text())
    ] == pierule.games()

import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def command():
    """The keywords that start `pierule serve` with some flags."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    words = [sys.executable, "-m", "pierule", "serve"]
    return lambda *flags: {"args": [*words, *flags], "env": environment, "text": True}


@contextlib.contextmanager
def serving(command, *flags):
    with subprocess.Popen(**command("--port", "0", *flags), stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def address(command):
    with serving(command) as found:
        yield found


@pytest.fixture(scope="session")
def address_with_model(command):
    model = Path(__file__).parents[1] / "promises" / "format-1" / "hex.model"
    with serving(command, "--model", model) as found:
        yield found


RULES = """\
import pierule
def legal(state, move, barred="a1"):
    "One cell is barred."
    return move != barred[0] + barred[1:]
game = pierule.variant("hex(size=5)", name="Barred Hex", legal=legal)
"""


@pytest.fixture(scope="session")
def address_with_rules(command, tmp_path_factory):
    (file := tmp_path_factory.mktemp("rules") / "rules.py").write_text(RULES)
    with serving(command, f"{file}(size=3)") as found:
        yield found

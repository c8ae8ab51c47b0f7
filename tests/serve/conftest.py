import os
import re
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def command():
    """The keywords that start `pierule serve` with some flags."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    words = [sys.executable, "-m", "pierule", "serve"]
    return lambda *flags: {"args": [*words, *flags], "env": environment, "text": True}


@pytest.fixture(scope="session")
def address(command):
    with subprocess.Popen(**command("--port", "0"), stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()

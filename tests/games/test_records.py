"""Published games replay to their final diagrams."""

import re
from pathlib import Path

import pytest

import pierule

RECORDS = sorted((Path(__file__).parent / "records").glob("*.game"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_published_game_replays(path):
    text = path.read_text()
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
    state = pierule.load(tags["Game"]).start()
    for move in re.sub(r"\[.*\]|\{[^}]*\}|\d+\.|,", " ", text).split():
        state.play(move)
    assert state.result == (tags["Result"] if tags["Termination"] == "rules" else "*")

"""The published games replay. Reading a record also checks its result and its final diagram."""

from pathlib import Path

import pytest

import pierule

RECORDS = sorted((Path(__file__).parents[2] / "experiments" / "records").glob("*.game"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_published_game_replays(path):
    record = pierule.read_record(path)
    assert record.state.game.name == path.stem
    assert record.result == record.tags["Result"]
    assert record.moves
    assert record.tags["Source"]

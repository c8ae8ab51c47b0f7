"""Stored data keeps opening. The files were written by the first release, and must never change."""

import shutil
from pathlib import Path

import pytest

import pierule


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "copy")


@pytest.mark.parametrize(
    ("name", "games", "points", "ending"),
    [
        ("match.db", 6, 4.0, "a1 b2 a2 c3 a3"),
        (
            "tournament.db",
            4,
            1.0,
            "roll1 g2-h2 roll1 f2-g2 roll2 h2-g3 roll1 g3-off",
        ),
        ("balance.db", 24, 8.0, "b1 a1 b2 a3 c1 a2"),
    ],
)
def test_results_open_whole(folder, name, games, points, ending):
    frame = pierule.read_results(folder / name).to_frame()
    assert (len(frame), frame["score"].sum()) == (games, points)
    assert frame["moves"].iloc[-1].endswith(ending)


def test_a_variant_file_and_a_record_open(folder):
    game = pierule.load(folder / "variant.toml", swap=True)
    assert game.title == "Holed Hex"
    assert game == pierule.load('hex(size=4, turns=12*, blocked=[b2], setup="1: d4", swap=true)')
    record = pierule.read_record(folder / "record.game")
    assert (record.state.game, record.result, len(record.moves)) == (game, "1-0", 9)


def test_a_tournament_file_runs(folder):
    assert len(pierule.tournament(folder / "tournament.toml").to_frame()) == 4

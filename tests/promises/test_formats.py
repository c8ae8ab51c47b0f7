"""Stored data keeps opening. Format 1 is the first release's. No pinned file may ever change."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import pierule

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(HERE / "format-1", tmp_path / "copy")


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


def known(now, then):
    """What `now` has of the things that `then` names, since a later release may add more."""
    if isinstance(then, dict):
        return {key: known(now[key], item) for key, item in then.items()}
    if isinstance(then, list):
        return [known(*pair) for pair in zip(now, then, strict=True)]
    return pytest.approx(now, rel=1e-9) if isinstance(now, float) else now


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["match", "balance", "clocked"])
def test_results_of_format_2_open_whole(tmp_path, name):
    pinned = HERE / "format-2" / f"{name}.db"
    facts = runpy.run_path(str(HERE / "format_2.py"))["facts"]
    stored = pierule.read_results(shutil.copy(pinned, tmp_path))
    then = json.loads(pinned.with_suffix(".json").read_text(encoding="utf-8"))
    assert known(facts(getattr(stored, "study", stored), stored), then) == then


def test_a_model_of_format_1_opens_and_plays_the_same(folder):
    model = pierule.read_model(folder / "hex.model")
    assert (model.hash, model.network, model.seed) == ("3e9272cbd0a7b105", "convolutional", 1)
    assert (model.gain.score, model.gain.games, len(model.to_frame())) == (0.75, 200, 4)
    state = pierule.State(pierule.load("hex(size=5)"), ["a2"])
    assert pierule.bot("best(sims=50)", model=model).choose(state, 1) == "c3"
    values = pierule.bot("alphabeta(depth=1)", model=model).analyse(state, 1).moves.head(3)
    assert list(values.move) == ["c3", "b4", "b3"]
    assert list(values.score) == pytest.approx([0.856, 0.656, 0.640], abs=0.001)

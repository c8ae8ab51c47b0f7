"""What matches and tournaments say of each bot's nodes and CPU time."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import pierule
from pierule._faces.cli import main

HEX, BOTS = "hex(size=5)", ["uct(sims=10)", "uct(sims=300)", "random"]


def test_a_tournament_sums_each_bots_games_in_either_place():
    result = pierule.tournament(HEX, BOTS, 4, seed=1)
    frame, compute = result.to_frame(seconds=True), result.compute
    assert list(compute["bot"]) == list(result.ratings["bot"])
    for row in compute.itertuples():
        first, second = frame[frame["bot"] == row.bot], frame[frame["opponent"] == row.bot]
        assert row.nodes == first["nodes"].sum() + second["opponent_nodes"].sum()
        seconds = first["seconds"].sum() + second["opponent_seconds"].sum()
        assert (row.seconds, row.seconds_per_game) == pytest.approx((seconds, seconds / 8))
        assert (row.games, row.nodes_per_game) == (8, row.nodes / 8)
        assert f"{row.nodes_per_game:,.0f}" in str(result).partition("CPU seconds a game")[2]


@pytest.mark.parametrize(
    "run",
    [lambda: pierule.match(HEX, *BOTS[:2], 4), lambda: pierule.tournament(HEX, BOTS[:2], 4)],
)
def test_exports_have_the_seconds_after_the_other_columns(run, tmp_path):
    result = run()
    result.to_csv(tmp_path / "a.csv", seconds=True)
    result.to_json(tmp_path / "a.json", seconds=True)
    data = json.loads((tmp_path / "a.json").read_text())
    assert data["summary"] == json.loads(json.dumps(result.to_dict()))
    assert data["compute"] == result.compute.to_dict("records")
    seconds = list(result.to_frame(seconds=True)["seconds"])
    assert min(seconds) > 0
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        for rows in (data["rows"], [*csv.DictReader(file)]):
            assert list(rows[0])[-4:] == ["nodes", "opponent_nodes", "seconds", "opponent_seconds"]
            assert [float(row["seconds"]) for row in rows] == pytest.approx(seconds, abs=1e-9)


@pytest.mark.parametrize(
    ("bot", "clock", "shown"),
    [(BOTS[0], None, False), (BOTS[0], 10_000, True), ("uct(time=0.001)", None, True)],
)
def test_exports_have_them_unasked_where_time_matters(bot, clock, shown, tmp_path):
    pierule.match(HEX, bot, "random", 2, clock=clock).to_json(tmp_path / "a.json")
    data = json.loads((tmp_path / "a.json").read_text())
    for row in (data["rows"][0], data["compute"][0]):
        assert ("nodes" in row, "seconds" in row) == (True, shown)


@pytest.mark.parametrize("verb", ["match", "tournament"])
def test_the_commands_always_export_them(verb, tmp_path):
    assert main([verb, HEX, *BOTS[:2], "--games", "2", "--export", str(tmp_path / "a.csv")]) == 0
    assert "seconds,opponent_seconds" in (tmp_path / "a.csv").read_text(encoding="utf-8-sig")


def test_what_a_file_does_not_know_is_not_made_up(tmp_path):
    old = Path(__file__).parents[1] / "promises" / "format-1" / "match.db"
    result = pierule.read_results(shutil.copy(old, tmp_path))
    assert "nodes unknown against unknown, CPU seconds unknown against unknown" in str(result)
    result.to_json(tmp_path / "a.json", seconds=True)
    first = json.loads((tmp_path / "a.json").read_text())["compute"][0]
    assert (first["games"], first["nodes"], first["seconds_per_game"]) == (6, None, None)

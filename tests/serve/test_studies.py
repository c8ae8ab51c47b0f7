"""The workbench's routes: controls, variant files and the queue of studies."""

import multiprocessing
import time

import pytest
from fastapi.testclient import TestClient

import pierule
from pierule._faces.serve.app import application
from pierule._faces.serve.studies import MOST_OPEN


@pytest.fixture
def client():
    with TestClient(application("127.0.0.1"), base_url="http://127.0.0.1") as opened:
        yield opened
    assert multiprocessing.active_children() == []


def post(client, route, **body):
    answer = client.post(f"/api/{route}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def when(client, spec, kind, holds):
    while not holds(study := post(client, "studies/latest", spec=spec)[kind]):
        assert study["status"] in ("waiting", "running"), study
        time.sleep(0.1)
    return study


@pytest.mark.parametrize("name", pierule.games())
def test_every_game_has_controls_that_show_its_values(client, name):
    options = post(client, "game", spec=name)["options"]
    assert [one["name"] for one in options] == list(pierule.load(name).options)
    assert all(one["value"] in one["values"] for one in options if one["values"])


def test_controls_are_grouped_by_the_parts_and_know_what_does_not_fit(client):
    options = {one["name"]: one for one in post(client, "game", spec="go")["options"]}
    groups = [options[name]["group"] for name in ("size", "pass", "drop", "ko", "komi", "swap")]
    assert groups == ["Board", "Turns", "Moves", "Captures and effects", "Goals", "Any game"]
    assert not options["link"]["fits"]
    assert list(options["tile"]["refused"]) == ["triangle", "corner"]


def test_an_option_goes_with_the_part_that_it_belonged_to(client):
    changed = post(client, "game", spec="hex(line=4, exact=true)", options={"line": "none"})
    assert changed["spec"] == "hex"


def test_a_variant_is_written_as_a_file_that_loads(client, tmp_path):
    spec, title = 'gomoku(size=7, turns=12*, setup="0: a1; 1: b2")', 'A "fine"\\ game ✓'
    text = post(client, "variant", spec=spec, title=title)["text"]
    (file := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    assert (pierule.load(file), pierule.load(file).title) == (pierule.load(spec), title)


def test_studies_are_queued_capped_and_cancelled(client):
    def start(size):
        return client.post(
            "/api/studies/start", json={"kind": "fairness", "spec": f"hex(size={size})"}
        )

    asked = [start(9 + number).json() for number in range(MOST_OPEN)]
    assert [study["ahead"] for study in asked] == list(range(MOST_OPEN))
    assert start(9).json()["id"] == asked[0]["id"]
    assert start(8).status_code == 429

    sharpening = when(client, "hex(size=9, swap=true)", "fairness", lambda study: "best" in study)
    assert "strategy stealing" in sharpening["best"]
    assert post(client, f"studies/{asked[0]['id']}/cancel")["status"] == "cancelled"
    when(client, "hex(size=10)", "fairness", lambda study: study["status"] == "running")
    assert client.get(f"/api/studies/{asked[0]['id']}/report").status_code == 404


def test_the_remedies_stand_side_by_side(client):
    post(client, "studies/start", kind="remedies", spec="hex(size=3)", effort=0.005)
    study = when(client, "hex(size=3)", "remedies", lambda study: study["status"] == "done")
    assert [row["variant"] for row in study["rows"]] == ["no rule", "swap", "12*"]
    assert study["rows"][2]["options"]["turns"] == "12*"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"effort": 100}, 422),
        ({"kind": "train"}, 422),
        ({"spec": "rules.py"}, 400),
        ({"out": "x"}, 422),
    ],
)
def test_a_bad_question_is_refused(client, body, status):
    answer = client.post("/api/studies/start", json={"kind": "fairness", "spec": "hex", **body})
    assert answer.status_code == status

import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import pierule
from pierule._faces.serve import views
from pierule._faces.serve.app import MOST_SEARCHES
from pierule._faces.serve.guard import MOST_BYTES
from pierule._faces.serve.requests import MOST_MOVES, Search
from pierule._play.state import State


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


def test_the_page_has_a_policy(client):
    page = client.get("/")
    assert page.status_code == 200
    assert "default-src 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Host": "localhost.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.post("/api/game", json={"spec": "hex"}, headers=headers).status_code == status


def test_a_request_cannot_name_a_file(client, tmp_path):
    path = tmp_path / "variant.toml"
    path.write_text('base = "hex"')
    assert pierule.load(path).name == "hex"
    for route, body in [
        ("game", {"spec": str(path)}),
        ("game", {"variant": f"base = '{path}'"}),
        ("position", {"spec": str(path)}),
        ("read", {"text": "a1", "spec": str(path)}),
        ("read", {"text": f'[Game "{path}"] a1'}),
    ]:
        assert client.post(f"/api/{route}", json=body).status_code == 400
    assert client.get("/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"bot": "gtp(cmd=true)"}, 422, "bot"),
        ({"bot": "uci(cmd=true)"}, 422, "bot"),
        ({"bot": "gomocup(cmd=true)"}, 422, "bot"),
        ({"bot": "mcts(sims=2000000000)"}, 422, "bot"),
        ({"bot": "best(model=hex.model)"}, 422, "bot"),
        ({"bot": "trained", "model": "hex.model"}, 422, "model"),
        ({"bot": "trained"}, 400, "--model"),
        ({"seconds": 11}, 422, "seconds"),
        ({"threads": 8}, 422, "threads"),
        ({"moves": ["a1"] * (MOST_MOVES + 1)}, 422, "5000"),
        ({"moves": ["a1", "a1"]}, 400, "a1"),
        ({"spec": "hex(size=99)"}, 400, "size"),
        ({"spec": "x" * MOST_BYTES}, 413, "too large"),
    ],
)
def test_a_bad_request_is_told_the_cause(client, body, status, cause):
    answer = client.post("/api/move", json={"spec": "hex", **body})
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", rb'{"spec": "\ud800"}'])
def test_a_malformed_body_is_refused(client, body):
    answer = client.post("/api/game", content=body, headers={"Content-Type": "application/json"})
    assert answer.is_client_error


def test_an_uploaded_sgf_is_read_in_its_own_character_set(client):
    text = "(;GM[1]CA[Shift_JIS]PB[能];B[aa])"
    assert client.post("/api/decode", content=text.encode("shift_jis")).json() == {"text": text}


def test_a_body_must_state_its_length(client):
    assert client.post("/api/decode", content=iter([b"a1"])).status_code == 411


@pytest.mark.parametrize("bot", ["best", "mcts", "alphabeta", "uct"])
def test_a_search_is_capped(bot):
    options = Search(spec="hex", bot=bot, seconds=2).searcher().options
    assert (options["time"], options["threads"], options["memory"]) == (2, 1, 64)


def test_searches_are_few_at_a_time(client):
    def search(_):
        return client.post("/api/move", json={"spec": "hex", "seconds": 1.5}).status_code

    with ThreadPoolExecutor(MOST_SEARCHES + 2) as pool:
        assert set(pool.map(search, range(MOST_SEARCHES + 2))) == {200, 429}


def test_the_heat_map_is_colour_0_s_whoever_moves(client):
    body = {"spec": "hex(size=2)", "moves": ["a1", "b1", "b2"], "bot": "alphabeta"}
    found = client.post("/api/analysis", json=body).json()
    assert [(row["move"], row["score"]) for row in found["rows"]] == [("a2", 1)]
    state = State(pierule.load(body["spec"]), body["moves"])
    assert found["svg"] == state.svg(heat={"a2": 0})


def test_a_busy_port_is_named(address, command):
    port = address.rpartition(":")[2]
    done = subprocess.run(**command("--port", port), capture_output=True, timeout=60)
    assert done.returncode == 2
    assert f"port {port}: address already in use" in done.stderr


@pytest.mark.parametrize("name", pierule.games())
def test_every_move_on_the_board_has_its_clicks(name):
    state, dice = pierule.load(name).start(), random.Random(1)
    while not state.over and len(state.history) < 60:
        if len(state.history) % 7 == 1 and state.to_move >= 0:
            view = views.of_state(state)
            assert [move["name"] for move in view["moves"]] == state.legal_moves()
            for move in view["moves"]:
                assert move["ways"] or move["name"] in ("pass", "swap")
        state.play(dice.choice(state.legal_moves()))


def test_the_trained_bot_refuses_a_game_that_its_model_does_not_fit(address_with_model):
    with httpx.Client(base_url=address_with_model, trust_env=False, timeout=60) as client:
        for spec, status in (("hex(size=5)", 200), ("gomoku", 400)):
            body = {"spec": spec, "bot": "trained", "seconds": 0.01}
            answer = client.post("/api/analysis", json=body)
            assert answer.status_code == status
    assert "the model is for other features" in answer.json()["detail"]

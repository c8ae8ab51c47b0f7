"""`pierule serve GAME`."""

import json
import urllib.error
import urllib.request
from pathlib import Path

import pytest

import pierule
from pierule._faces.serve.own import Games
from pierule._faces.serve.trained import Trained


def ask(address, route, **body):
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{address}/api/{route}", json.dumps(body).encode(), headers)
    try:
        with urllib.request.urlopen(request) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as error:
        with error:
            return json.load(error)["detail"]


def test_requests_name_the_game_by_its_spec(address_with_rules):
    game = ask(address_with_rules, "game", spec="variant(size=4)", options={"barred": "b2"})
    assert game["spec"] == "variant(size=4, barred=b2)"
    assert len(ask(address_with_rules, "position", spec=game["spec"])["moves"]) == 15
    text = ask(address_with_rules, "write", spec="variant", moves=["b1"])["text"]
    assert ask(address_with_rules, "read", text=text)["game"]["spec"] == "variant"
    assert ask(address_with_rules, "game", spec="hex(size=2)")["spec"] == "hex(size=2)"


def test_a_mistake_in_the_rules_names_its_line(address_with_rules):
    said = ask(address_with_rules, "position", spec='variant(barred="")')
    assert "rules.py, line 4: IndexError" in said


def test_no_request_runs_a_file(address_with_rules, tmp_path):
    (trap := tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    for name in (str(trap), f"{trap}(size=3)"):
        for route, body in [
            ("game", {"spec": name}),
            ("game", {"variant": f'base = "{name}"'}),
            ("read", {"text": f'[Game "{name}"]\n1. a1'}),
            ("read", {"text": "a1", "spec": name}),
            *((route, {"spec": name}) for route in ("position", "move", "analysis", "write")),
        ]:
            assert "is Python code" in ask(address_with_rules, route, **body)
    assert "base" in ask(address_with_rules, "game", spec="variant", options={"base": str(trap)})
    assert not (tmp_path / "ran").exists()


def test_a_variant_file_keeps_its_title_and_may_have_a_model(tmp_path):
    (file := tmp_path / "a.toml").write_text('name = "Small"\nbase = "hex"\nsize = 4')
    games = Games(own := pierule.load(file))
    assert next(iter(games.listed().items())) == ("hex(size=4)", "Small")
    assert games.named("hex(size=4)", []).title == "Small"
    model = str(Path(__file__).parents[1] / "promises" / "format-1" / "hex.model")
    assert Trained(model, own).game is own
    with pytest.raises(pierule.InputError, match="the model cannot play chess"):
        Trained(model, pierule.load("chess"))

"""Games on a Dask cluster of two worker processes."""

import json
import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest

import pierule
from pierule._base.progress import Progress
from pierule._faces.cli import main


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as connected,
    ):
        yield connected


def frame(game, bot, games, **keywords):
    return pierule.match(game, bot, "random", games, seed=1, **keywords).to_frame()


def test_threads_and_workers_give_the_same_games(client):
    given = "ur(pieces=2)", "mcts(sims=20)", 101
    assert frame(*given, threads=1).equals(frame(*given, threads=2))
    assert frame(*given, threads=1).equals(frame(*given, client=client))


def test_rules_reach_workers_that_lack_their_file(client, tmp_path):
    rules = 'pierule.variant("hex(size=3)", legal=lambda state, move: move != "a1")'
    (file := tmp_path / "rules.py").write_text(f"import pierule\ngame = {rules}")
    game = pierule.load(file, size=2)
    file.unlink()
    assert frame(game, "random", 4, client=client).equals(frame(game, "random", 4))


def test_a_board_game_is_compiled_on_workers_that_lack_its_file(client, tmp_path):
    file = shutil.copy(Path(__file__).parents[2] / "experiments/rules/cram.py", tmp_path)
    game = pierule.load(file, width=4, height=3, swap=True)
    Path(file).unlink()
    given = game, "mcts(sims=10)", 12
    assert frame(*given, client=client).equals(frame(*given))
    assert client.submit(getattr, game, "compiled").result()


def test_a_model_reaches_workers_that_lack_its_file(client, tmp_path):
    game, file = "hex(size=4)", tmp_path / "hex.model"
    pierule.train(game, effort=0.001, seed=1).save(file)
    player = pierule.bot("mcts(sims=8)", model=file)
    file.unlink()
    assert frame(game, player, 10, client=client).equals(frame(game, player, 10))


def test_games_and_bots_in_python_run_on_the_workers(client):
    here = os.getpid()

    class Picky:
        def choose(self, state, seed):
            moves = state.legal_moves()
            return moves[seed % len(moves)]

    def elsewhere(state, move):
        return move != "a1"

    game = pierule.variant("hex(size=3)", legal=elsewhere)
    assert frame(game, Picky(), 12, client=client).equals(frame(game, Picky(), 12))

    def faulty(state):
        return None if os.getpid() == here else 1 / 0

    with pytest.raises(ZeroDivisionError):
        frame(pierule.variant("hex(size=3)", result=faulty), "random", 4, client=client)


def test_the_command_takes_a_scheduler(client, capsys):
    words = ["match", "hex(size=4)", "random", "random", "--seed", "1", "--json"]
    assert main([*words, "--scheduler", client.scheduler.address]) == 0
    assert json.loads(capsys.readouterr().out) == pierule.match(*words[1:4], seed=1).to_dict()
    with pytest.raises(pierule.InputError, match="must be a Dask Client"):
        frame("hex", "random", 2, client="tcp://127.0.0.1:1")


def test_a_climb_trains_on_the_workers(client, monkeypatch):
    given = {"game": "y(size=5)", "effort": 0.003, "prove": False, "seed": 1}
    here = pierule.balance(**given)
    monkeypatch.delattr("pierule._play.bots.network.Trainer.train_until")
    assert pierule.balance(**given, client=client).to_dict() == here.to_dict()


def test_deals_are_batched(client, monkeypatch):
    tasks, submit = [], client.submit
    monkeypatch.setattr(client, "submit", lambda *a, **k: tasks.append(1) or submit(*a, **k))
    given = {"game": "fish", "bot": "random", "games": 400, "seed": 1}
    assert pierule.balance(**given, client=client).to_dict() == pierule.balance(**given).to_dict()
    assert len(tasks) < 200  # There are two estimates, of 200 deals each.


@pytest.mark.parametrize("game", ["hex", pierule.variant("hex", legal=lambda state, move: True)])
def test_ctrl_c_stops_the_tasks(client, monkeypatch, game):
    def busy():
        return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    def advance(self, count):
        if busy():
            raise KeyboardInterrupt

    workers = client.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(Progress, "advance", advance)
        with pytest.raises(KeyboardInterrupt):
            frame(pierule.load(game, size=5), "uct(time=1000, memory=1)", 10, client=client)
    given_up = time.monotonic() + 60
    while busy():
        assert time.monotonic() < given_up
        time.sleep(0.05)
    assert len(frame("hex", "random", 8, client=client)) == 8
    assert client.run(os.getpid) == workers


def test_a_lost_scheduler_is_named_and_no_game_is_lost(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [caplog.handler])
    script = """
import sys, distributed
cluster = distributed.LocalCluster(
    n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
)
print(cluster.scheduler_address, flush=True)
sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    out, done = tmp_path / "a.db", []
    words = ["match", "hex(size=4)", "random", "random", "--seed", "1", "--out", str(out)]
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as scheduler:

        def advance(self, count):
            done.append(count)
            if sum(done) > 20:
                scheduler.kill()

        monkeypatch.setattr(Progress, "advance", advance)
        address = scheduler.stdout.readline().strip()
        assert main([*words, "--games", "1e9", "--scheduler", address]) == 2
    assert "the Dask scheduler was lost" in capsys.readouterr().err
    assert "Traceback" not in caplog.text
    assert pierule.read_results(out).games == sum(done)
    games = sum(done) + 10
    assert frame(*words[1:3], games, out=out).equals(frame(*words[1:3], games))


def test_a_worker_may_be_killed_halfway(client, monkeypatch, tmp_path):
    given = "hex(size=5)", "uct(sims=200)", 3000
    victims, done = [min(client.run(os.getpid).values())], []

    def advance(self, count):
        done.append(count)
        if victims and sum(done) > 100:
            os.kill(victims.pop(), signal.SIGKILL)

    monkeypatch.setattr(Progress, "advance", advance)
    played = frame(*given, client=client, out=tmp_path / "a.db")
    assert not victims
    assert played.equals(frame(*given))


def test_a_clock_and_a_book_of_positions_reach_the_workers(client, tmp_path):
    (book := tmp_path / "a.epd").write_text(
        "".join(f"6k1/5ppp/8/8/8/8/8/{row} w - -\n" for row in ("R3K3", "1R2K3", "2R1K3"))
    )
    given = {"openings": book, "clock": "100000+1000"}
    here = frame("chess(max_moves=6)", "uct(sims=5)", 8, **given)
    assert here["start"].nunique() == 3
    assert here.equals(frame("chess(max_moves=6)", "uct(sims=5)", 8, **given, client=client))

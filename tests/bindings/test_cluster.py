"""Games on a Dask cluster of two worker processes."""

import json
import os
import signal

import distributed
import pytest

import pierule
from pierule._cli import main
from pierule._progress import Progress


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

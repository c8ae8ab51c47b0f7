"""The results file."""

import contextlib
import csv
import fcntl
import json
import random
import resource
import sqlite3
import subprocess
import sys
import time

import pytest

import pierule
from pierule._faces.cli import main
from pierule._running.store import Store

GAME, BOT = "hex(size=5)", "uct(sims=30)"


def play(games=10, *, game=GAME, bot=BOT, **keywords):
    return pierule.match(game, bot, "random", games, **keywords)


def command(path, games):
    words = ["match", GAME, BOT, "random", "--games", games, "--seed", 1, "--out", path]
    return [sys.executable, "-m", "pierule", *map(str, words), "--threads", "1"]


def stored_count(path):
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(path)) as base:
        return base.execute("SELECT count(*) FROM games").fetchone()[0]
    return 0


def edit(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as base, base:
        base.execute(statement)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my results?#%.db"


def test_a_run_is_kept_resumed_and_extended(path):
    first = play(7, out=path)
    assert pierule.read_results(path) == first
    longer = play(20, out=path)
    assert longer.seed == first.seed
    assert longer.to_frame().equals(play(20, seed=first.seed).to_frame())
    assert play(7, out=path) == first
    assert pierule.read_results(path).to_frame().equals(longer.to_frame())


def test_stored_games_are_not_played_again(path):
    class Counted:
        moves = 0

        def choose(self, state, seed):
            Counted.moves += 1
            return state.legal_moves()[0]

    play(bot=Counted(), out=path)
    moves = Counted.moves
    play(bot=Counted(), out=path)
    assert Counted.moves == moves > 0


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"seed": 2}, "seed 1, not 2"),
        ({"game": "hex(size=6)"}, r"game hex\(size=5\), not hex\(size=6\)"),
        ({"game": "y"}, "game 'hex', not 'y'"),
        ({"bot": "uct(sims=31)"}, r"bots uct\(sims=30\), not uct\(sims=31\)"),
    ],
)
def test_other_settings_are_refused_and_the_file_is_left_alone(path, keywords, words):
    play(seed=1, out=path)
    before = path.read_bytes()
    with pytest.raises(pierule.InputError, match=words):
        play(**{"seed": 1, **keywords}, out=path)
    assert path.read_bytes() == before


def test_a_newer_build_resumes(path):
    play(seed=1, out=path)
    edit(path, """UPDATE settings SET value = '"0.0.1"' WHERE name = 'version'""")
    edit(path, f"""UPDATE settings SET value = '"{GAME}"' WHERE name = 'game'""")
    assert play(12, out=path).games == 12


@pytest.mark.parametrize("content", [b"x", b"my notes\n" * 100])
def test_another_file_is_never_overwritten(path, content):
    path.write_bytes(content)
    for use in (lambda: play(out=path), lambda: pierule.read_results(path)):
        with pytest.raises(pierule.InputError, match="not a results file"):
            use()
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("PRAGMA user_version = 99", "format 99 is newer"),
        ("PRAGMA application_id = 0", "not of pierule's results"),
        ("DELETE FROM games WHERE number = 3", "damaged"),
        ("UPDATE games SET outcome = 'x'", "damaged"),
        ("DELETE FROM settings WHERE name = 'bots'", "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(path, statement, words):
    play(out=path)
    edit(path, statement)
    with pytest.raises(pierule.InputError, match=words):
        pierule.read_results(path)


def test_a_wrong_path_is_named(tmp_path):
    for out, words in [(tmp_path, "directory"), (tmp_path / "no" / "a.db", "No such file")]:
        with pytest.raises(pierule.InputError, match=words):
            play(out=out)
    with pytest.raises(pierule.InputError, match="No such file"):
        pierule.read_results(tmp_path / "a.db")
    assert list(tmp_path.iterdir()) == []


def test_a_run_killed_ten_times_holds_the_games_of_one_that_was_not(path):
    draw = random.Random(1)
    for _ in range(10):
        before = stored_count(path)
        with subprocess.Popen(command(path, 10**9)) as run:
            while stored_count(path) == before:
                assert run.poll() is None
                time.sleep(0.01)
            time.sleep(0.25 * draw.random())
            run.kill()
    games = stored_count(path) + 100
    subprocess.run(command(path, games), check=True, capture_output=True)
    assert pierule.read_results(path).to_frame().equals(play(games, seed=1).to_frame())


def test_a_second_writer_is_refused_but_a_reader_is_not(path):
    with subprocess.Popen(command(path, 10**9)) as run:
        try:
            while not stored_count(path):
                assert run.poll() is None
                time.sleep(0.01)
            with pytest.raises(pierule.InputError, match="another run is writing"):
                play(seed=1, out=path)
            assert pierule.read_results(path).games > 0
        finally:
            run.kill()


def test_a_second_run_in_the_same_process_is_refused_also_after_a_read(path):
    play(2, seed=1, out=path)
    (link := path.with_name("link.db")).symlink_to(path)
    with Store(path, write=True):
        assert pierule.read_results(path).games == 2
        with pytest.raises(pierule.InputError, match="another run is writing"):
            play(seed=1, out=link)
    assert play(4, out=link).games == 4


def test_a_read_in_the_same_process_leaves_sqlite_its_locks(path):
    play(2, out=path)
    attempt = "import sqlite3, sys\n"
    attempt += "sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with Store(path, write=True) as store, store._transaction():
        assert pierule.read_results(path).games == 2
        other = subprocess.run([sys.executable, "-c", attempt, path], capture_output=True)
    assert b"database is locked" in other.stderr


def test_the_results_file_itself_is_not_locked(path):
    play(2, out=path)
    with Store(path, write=True), path.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # On NFS, ours would block SQLite's.


def test_a_forked_child_does_not_keep_the_lock_of_a_run_that_died(path):
    script = """
import os, sys, pierule
class Forking:
    def choose(self, state, seed):
        if os.fork() == 0:
            print("forked", flush=True)
            sys.stdin.read()
        os._exit(0)
pierule.match("hex", Forking(), "random", out=sys.argv[1])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as run:
        assert (run.stdout.readline(), run.wait()) == (b"forked\n", 0)
        with Store(path, write=True) as store:
            assert store.settings()["kind"] == "match"


def test_a_full_disk_loses_no_stored_game(path):
    play(50, seed=1, out=path)
    room = path.stat().st_size + 20_000
    run = subprocess.run(
        command(path, 10**6),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, "is the disk full" in run.stderr) == (2, True)
    assert pierule.read_results(path).games >= 50
    assert play(2000, out=path) == play(2000, seed=1)


def test_exports_keep_text_as_text(path, tmp_path):
    class Sly:
        name = "=cmd|'/c calc'!A1"

        def choose(self, state, seed):
            return state.legal_moves()[0]

    played = play(2, game="triangle-quadrex(size=4)", bot=Sly(), out=path)
    played.to_csv(tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["bot"] for row in rows] == ["'" + Sly.name] * 2
    assert rows[0]["moves"].startswith("'@")

    played.to_json(tmp_path / "a.json")
    data = json.loads((tmp_path / "a.json").read_text())
    assert data["summary"]["bot"] == data["rows"][1]["bot"] == Sly.name
    with pytest.raises(pierule.InputError, match="holds stored results"):
        played.to_csv(path)


def test_the_command_exports(tmp_path, capsys):
    words = ["match", GAME, "random", "random", "--games", "4", "--export"]
    assert main([*words, str(tmp_path / "a.CSV")]) == 0
    assert len((tmp_path / "a.CSV").read_text().splitlines()) == 5
    assert main([*words, "a.xlsx"]) == 2
    assert ".csv or .json" in capsys.readouterr().err

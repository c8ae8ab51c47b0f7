"""The results file: every finished game of one run, in SQLite. See docs/results.md."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import stat
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, repeat
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from pierule import _core
from pierule._base import checks
from pierule._play.bots.network import Network, from_bytes
from pierule._play.series import Played

FORMAT = 2
RESOLVED = "resolved"  # In what is known of a series: its bots' options for its game.
_APPLICATION = int.from_bytes(b"pier")
_ROWS_AT_ONCE = 50_000

_FORMAT_1 = (
    f"PRAGMA application_id = {_APPLICATION}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE series (id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, about TEXT NOT NULL)",
    """CREATE TABLE games (
        series INTEGER NOT NULL REFERENCES series, number INTEGER NOT NULL,
        outcome INTEGER NOT NULL, winner INTEGER NOT NULL, swapped INTEGER NOT NULL,
        length INTEGER NOT NULL, fingerprint INTEGER NOT NULL, moves TEXT NOT NULL,
        forfeit TEXT NOT NULL, PRIMARY KEY (series, number))""",
)
# The columns that format 2 added, with their types. They are NULL in the games of an older file.
_ACCOUNTS = {
    "ending": "TEXT",
    "nodes0": "INTEGER",
    "nodes1": "INTEGER",
    "seconds0": "REAL",
    "seconds1": "REAL",
}
_TO_FORMAT_2 = (
    *(f"ALTER TABLE games ADD COLUMN {name} {kind}" for name, kind in _ACCOUNTS.items()),
    "CREATE TABLE study (id INTEGER PRIMARY KEY CHECK (id = 1), result TEXT NOT NULL)",
    "CREATE TABLE models (name TEXT PRIMARY KEY, model BLOB NOT NULL)",
    "PRAGMA user_version = 2",
)
# Only a run from a book of positions has this table.
_STARTS = """CREATE TABLE IF NOT EXISTS starts (
    series INTEGER NOT NULL REFERENCES series, number INTEGER NOT NULL, game TEXT NOT NULL,
    PRIMARY KEY (series, number))"""


class StoreError(_core.InputError):
    """A results file that cannot be used. What it holds is unharmed."""


class Addition(NamedTuple):
    """Games of the series `name`, from number `first` on."""

    name: str
    about: Mapping[str, object]
    first: int
    part: Played


class Store:
    """Each series holds its games from number 0 on, with no gap, whenever the writer dies."""

    def __init__(self, path: str | os.PathLike[str], *, write: bool) -> None:
        self.path = checks.path("a results file", path)
        self._held = contextlib.ExitStack()
        with self._held, self._explained():
            self._open(write)
            self._held = self._held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def refusal(self, cause: str) -> StoreError:
        return StoreError(f"{checks.text('a path', str(self.path))}: {cause}")

    def settings(self) -> dict[str, Any]:
        """Empty if no run has begun."""
        with self._explained():
            if self._blank():
                return {}
            rows = self._base.execute("SELECT name, value FROM settings").fetchall()
            return {name: json.loads(value) for name, value in rows}

    def begin(self, settings: Mapping[str, object]) -> None:
        with self._transaction():
            for statement in (*_FORMAT_1, *_TO_FORMAT_2):
                self._base.execute(statement)
            self._put(settings)

    def _put(self, settings: Mapping[str, object]) -> None:
        rows = [(name, json.dumps(value)) for name, value in settings.items()]
        self._base.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def series(self) -> dict[str, dict[str, Any]]:
        """What is known of each series, by its name, in the order in which they began."""
        with self._explained():
            rows = self._base.execute("SELECT name, about FROM series ORDER BY id").fetchall()
            return {name: json.loads(about) for name, about in rows}

    def append(
        self,
        additions: Iterable[Addition],
        settings: Mapping[str, object],
        models: Iterable[tuple[str, bytes]] = (),
    ) -> None:
        """Stores all of them or none, together with any settings that the file lacked."""
        with self._transaction():
            for statement in _TO_FORMAT_2 if self._is_old() else ():
                self._base.execute(statement)
            self._put(settings)
            for addition in additions:
                self._insert(*addition)
            self._base.executemany("INSERT OR REPLACE INTO models VALUES (?, ?)", models)

    def model_names(self) -> list[str]:
        with self._explained():
            rows = [] if self._is_old() else self._base.execute("SELECT name FROM models")
            return [name for (name,) in rows]

    def model(self, name: str) -> Network | None:
        with self._explained():
            if self._is_old():
                return None
            row = self._base.execute("SELECT model FROM models WHERE name = ?", [name]).fetchone()
            return None if row is None else from_bytes(row[0])

    def study(self) -> Any:
        """The plain data that `keep_study` was last given, or None."""
        with self._explained():
            if self._is_old():
                return None
            row = self._base.execute("SELECT result FROM study").fetchone()
            return row and json.loads(row[0])

    def keep_study(self, result: object) -> None:
        """A file of format 1 that got no new game stays as it is, for the release that wrote it."""
        text = json.dumps(result, allow_nan=False)
        with self._transaction():
            if not self._is_old():
                self._base.execute("INSERT OR REPLACE INTO study VALUES (1, ?)", [text])

    def _is_old(self) -> bool:
        return self._pragma("user_version") < FORMAT

    def _insert(self, name: str, about: Mapping[str, object], first: int, part: Played) -> None:
        self._base.execute(
            """INSERT INTO series (name, about) VALUES (?, ?)
            ON CONFLICT (name) DO UPDATE SET about = excluded.about""",
            (name, json.dumps(about)),
        )
        (series,) = self._base.execute("SELECT id FROM series WHERE name = ?", [name]).fetchone()
        numbers = (part.outcome, part.winner, part.swapped, part.length)
        rows = zip(
            repeat(series),
            count(first),
            *(column.tolist() for column in numbers),
            part.fingerprint.view(np.int64).tolist(),  # SQLite's integers are signed.
            part.moves,
            part.forfeit,
            part.ending,
            *part.nodes.T.tolist(),
            *part.seconds.T.tolist(),
        )
        self._base.executemany(f"INSERT INTO games VALUES ({', '.join('?' * 14)})", rows)
        if part.starts:
            self._base.execute(_STARTS)
            starts = zip(repeat(series), count(first), part.starts)
            self._base.executemany("INSERT INTO starts VALUES (?, ?, ?)", starts)

    def _starts(self, name: str, first: int, size: int) -> list[str]:
        """None at all, or one for each of these games."""
        if not self._base.execute("SELECT 1 FROM sqlite_master WHERE name = 'starts'").fetchone():
            return []
        rows = self._base.execute(
            """SELECT game FROM starts WHERE series = (SELECT id FROM series WHERE name = ?)
            AND number >= ? AND number < ? ORDER BY number""",
            (name, first, first + size),
        ).fetchall()
        if len(rows) not in (0, size):
            raise self.refusal(f"the file is damaged: positions of {name!r} are missing")
        return [sys.intern(game) for (game,) in rows]

    def games(self, name: str, most: int = checks.MOST_GAMES) -> Iterator[Played]:
        """The series' games in order, in parts. A writer has to wait for one part at most."""
        first = 0
        while first < most:
            with self._explained():
                accounts = ["NULL"] * len(_ACCOUNTS) if self._is_old() else _ACCOUNTS
                rows = self._base.execute(
                    f"""SELECT number, outcome, winner, swapped, length, fingerprint, moves,
                    forfeit, {", ".join(accounts)}
                    FROM games WHERE series = (SELECT id FROM series WHERE name = ?) AND number >= ?
                    ORDER BY number LIMIT ?""",
                    (name, first, min(_ROWS_AT_ONCE, most - first)),
                ).fetchall()
                if not rows:
                    return
                if rows[-1][0] != first + len(rows) - 1:
                    raise self.refusal(f"the file is damaged: games of {name!r} are missing")
                part = replace(_played(rows), starts=self._starts(name, first, len(rows)))
            yield part
            first += len(part)

    def _open(self, write: bool) -> None:
        if write and self.path.suffix.lower() in (".csv", ".json") and not self.path.exists():
            raise self.refusal("results are kept in SQLite; name the file .db, and export from it")
        # Only SQLite may open the file: closing any other descriptor of it drops SQLite's locks.
        if write:
            with contextlib.suppress(FileExistsError):
                Path(os.path.realpath(self.path)).touch(exist_ok=False)
        if not stat.S_ISREG(mode := self.path.stat().st_mode):
            raise self.refusal(f"this is {'a directory' if stat.S_ISDIR(mode) else 'not a file'}")
        if not os.access(self.path, os.R_OK | os.W_OK if write else os.R_OK):
            raise self.refusal("cannot open it: Permission denied")
        # A reader too may have to undo half a transaction that a killed writer left.
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        self._base = sqlite3.connect(address, uri=True, isolation_level=None, timeout=30)
        self._held.callback(self._base.close)
        if not self._blank():
            if self._pragma("application_id") != _APPLICATION:
                raise self.refusal("this is a database, but not of pierule's results")
            if (version := self._pragma("user_version")) > FORMAT:
                raise self.refusal(f"its format {version} is newer than {FORMAT}; upgrade pierule")
        if write:
            self._lock()

    def _lock(self) -> None:
        """SQLite lets writers take turns, but two runs would then both play the same games."""
        import filelock

        file = f"{self.path.resolve()}.lock"
        try:
            self._held.enter_context(filelock.FileLock(file, blocking=False))
        except filelock.Timeout:
            raise self.refusal("another run is writing to this file") from None
        except OSError as error:
            raise self.refusal(f"cannot lock {file}: {error.strerror}") from None

    def _pragma(self, name: str) -> int:
        return int(self._base.execute(f"PRAGMA {name}").fetchone()[0])

    def _blank(self) -> bool:
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if self.path.stat().st_size == 1:
            raise self.refusal("this is not a results file")
        return self._pragma("page_count") == 0

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained(), self._base:
            self._base.execute("BEGIN IMMEDIATE")
            yield

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except OSError as error:
            raise self.refusal(f"cannot open it: {error.strerror}") from None
        except (sqlite3.Error, ValueError, TypeError, OverflowError) as error:
            raise self.refusal(_cause(error)) from None


def _cause(error: Exception) -> str:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_NOTADB":
        return "this is not a results file"
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return (
            f"cannot write ({error}); is the disk full or read-only? The games stored so far are "
            "safe, and the same command resumes"
        )
    if code.startswith("SQLITE_BUSY"):
        return "another program has locked this file"
    return f"the file is damaged ({error})"


def _played(rows: list[tuple[Any, ...]]) -> Played:
    """The games of format 1, which have no ending, come before any that were added."""
    old = bisect_left(rows, True, key=lambda row: row[8] is not None)
    return Played.joined([_columns(part) for part in (rows[:old], rows[old:]) if part])


def _columns(rows: list[tuple[Any, ...]]) -> Played:
    _, outcome, winner, swapped, length, fingerprint, moves, forfeit, ending, *costs = zip(
        *rows, strict=True
    )
    if not (set(outcome) <= {1, 2, 3, 4} and set(winner) <= {-1, 0, 1}):
        raise ValueError("a game has an impossible result")
    columns = (
        np.array(outcome, np.int8),
        np.array(winner, np.int8),
        np.array(swapped, np.bool_),
        np.array(length, np.uint32),
        np.array(fingerprint, np.int64).view(np.uint64),
        list(moves),
        list(forfeit),
    )
    if ending[0] is None:
        return Played.unmeasured(*columns)
    names = [*map(sys.intern, ending)]  # Shared, as there may be millions of games.
    nodes, seconds = np.array(costs[:2], np.int64), np.array(costs[2:], np.float64)
    return Played(*columns, names, nodes.T, seconds.T)

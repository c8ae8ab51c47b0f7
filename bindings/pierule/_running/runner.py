"""Plays the series of one run: on threads or a cluster, and with or without a results file."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

from pierule import _checks, _core
from pierule._bot import spec_of
from pierule._game import Game
from pierule._progress import Progress
from pierule._running.cluster import Cluster
from pierule._running.settings import SIGNATURES, difference
from pierule._running.store import Store
from pierule._series import Played, Series
from pierule._signature import signature

Out = str | os.PathLike[str] | None

Rule = Callable[[Played], int | None]
"""A stopping rule. It is shown the games in order, a few at a time and perhaps none, and gives None
to go on, or else how many of those just shown still count."""

_SAVE_SECONDS = 0.2


class Runner:
    """`settings` are plain data: all that decides which games are played, but for their number.

    A results file with other settings is refused. Without a seed, the file's own is taken.
    """

    def __init__(
        self,
        kind: str,
        games: Iterable[Game],
        settings: Mapping[str, object],
        *,
        seed: int | None,
        threads: int | None,
        client: Any = None,
        out: Out = None,
    ) -> None:
        self.seed = _checks.seed(seed)
        self.threads = _checks.threads(threads)
        self.settings = {"kind": kind, **settings, "seed": self.seed, "version": _core.version}
        self._cluster = None if client is None else Cluster(client)
        self._store: Store | None = None
        with contextlib.ExitStack() as self._held:
            if out is not None:
                self.settings[SIGNATURES] = [signature(game) for game in games]
                self._store = self._held.enter_context(Store(out, write=True))
                self._take_up(self._store, seeded=seed is not None)
            self._held = self._held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def _take_up(self, store: Store, *, seeded: bool) -> None:
        stored = store.settings()
        if not stored:
            return store.begin(self.settings)
        if not seeded:
            self.settings["seed"] = self.seed = _checks.seed(stored.get("seed"))
        if words := difference(stored, self.settings):
            raise store.refusal(f"it holds a run with {words}; name another file")
        return None

    def play(
        self, name: str, series: Series, games: int, progress: Progress, rule: Rule | None = None
    ) -> Played:
        """The first `games` of a series, or fewer if the rule stops it.

        Within a run, and any run that resumes it, a name must always stand for the same series.
        """
        tally = _Tally(progress, rule, series.keep_moves)
        if self._store is None:
            self._stream(series, range(games), lambda part: (tally.add(part), tally.open)[1])
            return tally.played()

        for part in self._store.games(name, games):
            if tally.open:
                tally.add(part)
        if tally.open and tally.count < games:
            with _Saver(self._store, name, series, tally.count) as saver:

                def keep(part: Played) -> bool:
                    saver.add(tally.add(part))
                    return tally.open

                self._stream(replace(series, keep_moves=True), range(tally.count, games), keep)
        return tally.played()

    def _stream(self, series: Series, games: range, sink: Callable[[Played], bool]) -> None:
        if self._cluster is None:
            series.stream(games, self.threads, sink)
        else:
            self._cluster.stream(series, games, sink)


class _Tally:
    """Gathers the games of a series until its rule closes it."""

    def __init__(self, progress: Progress, rule: Rule | None, keep_moves: bool) -> None:
        self._progress, self._rule, self._keep_moves = progress, rule, keep_moves
        self._parts: list[Played] = []
        self.count = 0
        self.open = True

    def add(self, part: Played) -> Played:
        """Gives back those of the games that count."""
        if self._rule is not None and (kept := self._rule(part)) is not None:
            part, self.open = part[:kept], False
        if len(part):
            self._parts.append(part if self._keep_moves else replace(part, moves=[]))
        self.count += len(part)
        self._progress.advance(len(part))
        return part

    def played(self) -> Played:
        return Played.joined(self._parts)


class _Saver:
    """Stores games a few times a second, and what is left when the series ends, however it does."""

    def __init__(self, store: Store, name: str, series: Series, first: int) -> None:
        self._store, self._name, self._first = store, name, first
        self._about = {
            "game": series.start.game.spec,
            "start": series.start.history,
            "bots": [spec_of(player) for player in series.bots],
            "paired": series.paired,
        }
        self._unsaved: list[Played] = []
        self._due = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._save()

    def add(self, part: Played) -> None:
        self._unsaved.append(part)
        if time.monotonic() >= self._due:
            self._save()

    def _save(self) -> None:
        part, self._unsaved = Played.joined(self._unsaved), []
        if len(part):
            self._store.append(self._name, self._about, self._first, part)
            self._first += len(part)
            self._due = time.monotonic() + _SAVE_SECONDS

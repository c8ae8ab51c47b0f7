"""Plays the series of one run: on threads or a cluster, and with or without a results file."""

from __future__ import annotations

import contextlib
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

from pierule import _core
from pierule._base import checks
from pierule._base.progress import Progress
from pierule._base.result import Result
from pierule._play.bots.bot import Bot, Chooser, spec_of
from pierule._play.bots.network import Network
from pierule._play.game import Game, is_code
from pierule._play.series import Job, Played, Series
from pierule._running.cluster import Cluster
from pierule._running.packing import packed
from pierule._running.sameness import MARKS, Sameness, recorded
from pierule._running.settings import IN_PYTHON, PYTHON_RULES
from pierule._running.store import RESOLVED, Addition, Store
from pierule._running.threads import Training, stream_each, train_each

Out = str | os.PathLike[str] | None

Rule = Callable[[Played], int | None]
"""A stopping rule. It is shown the games in order, a few at a time and perhaps none, and gives None
to go on, or else how many of those just shown still count."""

_SAVE_SECONDS = 0.2


class Runner:
    """`settings` are plain data: all that decides which games are played, but for their number.

    A results file with other settings or rules is refused. Without a seed, the file's own is taken.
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
        self.seed = checks.seed(seed)
        self.threads = checks.threads(threads)
        self.settings = {"kind": kind, **settings, "seed": self.seed, "version": _core.version}
        if in_python := [place for place, game in enumerate(games) if is_code(game)]:
            self.settings[IN_PYTHON] = in_python
        self._cluster = None if client is None else Cluster(client)
        self._file: _File | None = None
        self._resolved: dict[tuple[str, str], str] = {}
        with contextlib.ExitStack() as self._held:
            if out is not None:
                games = list(games)
                self.settings |= recorded(games)
                self._file = _File(self._held.enter_context(Store(out, write=True)), games)
                self._take_up(self._file, seeded=seed is not None)
            self._held = self._held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def _take_up(self, file: _File, *, seeded: bool) -> None:
        stored = file.store.settings()
        if not stored:
            return file.store.begin(self.settings)
        if not seeded:
            self.settings["seed"] = self.seed = checks.seed(stored.get("seed"))
        file.sameness.check_settings(stored, self.settings)
        if (rules := self.settings.get(PYTHON_RULES)) != stored.get(PYTHON_RULES):
            file.lacking[PYTHON_RULES] = rules
        return None

    def check(self, names: Iterable[str], series: Callable[[str], Series]) -> None:
        """Refuses the file now, if `play` would for any of these series."""
        if self._file is not None:
            for name in filter(self._file.sameness.holds, names):
                self._file.sameness.check(name, series(name))

    def resolved(self, series: Series) -> tuple[str, str]:
        """The two bots, with their options as they are resolved for the game."""

        def one(player: Chooser) -> str:
            game, spec = series.start.game, spec_of(player)
            if isinstance(player, Bot) and (game.spec, spec) not in self._resolved:
                self._resolved[game.spec, spec] = player.resolved(series.start)
            return self._resolved.get((game.spec, spec), spec)

        return one(series.bots[0]), one(series.bots[1])

    def keep_study(self, result: Result) -> None:
        """Stores the result in place of any earlier one, if there is a file."""
        if self._file is not None:
            self._file.store.keep_study(packed(result))

    @property
    def cores(self) -> int:
        return self.threads if self._cluster is None else self._cluster.slots()

    def recalled(self, setting: str) -> Any:
        """What the file holds of a setting that may change between runs, or None."""
        return self._file and self._file.store.settings().get(setting)

    def remember(self, setting: str, value: object) -> None:
        if self._file is not None:
            self._file.store.append([], {setting: value})

    def train(
        self, game: Game, wanted: Mapping[str, Training], tell: Callable[[float], None]
    ) -> list[Network]:
        """The networks of these names: from the file, or else trained side by side.

        `tell` hears the share of the training that is done.
        """
        store = None if self._file is None else self._file.store
        done = {name: one for name in wanted if store and (one := store.model(name))}
        missing = {name: training for name, training in wanted.items() if name not in done}

        def keep(name: str, network: Network) -> None:
            done[name] = network
            if store:
                store.append([], {}, [(name, network.to_bytes())])

        if self._cluster is None:
            train_each(missing, self.threads, keep, tell)
        else:
            self._cluster.train_each(game, missing, keep, tell)
        return [done[name] for name in wanted]

    def stored(self, name: str, most: int) -> Played:
        """The first games that the file holds of a series, unchecked."""
        return Played.joined(list(self._file.store.games(name, most)) if self._file else [])

    def play(
        self, name: str, series: Series, games: int, progress: Progress, rule: Rule | None = None
    ) -> Played:
        """The first `games` of a series, or fewer if the rule stops it.

        Within a run, and any run that resumes it, a name must always stand for the same series.
        """
        tally = _Tally(progress, rule, series.keep_moves)
        if (file := self._file) is None:
            self._stream(series, range(games), lambda part: (tally.add(part), tally.open)[1])
            return tally.played()

        file.sameness.check(name, series)
        for part in file.store.games(name, games):
            if tally.open:
                tally.add(part)
        if tally.open and tally.count < games:
            about = self._about(file, series, marked=True)

            def keep(part: Played) -> bool:
                first = tally.count
                file.add(Addition(name, about, first, tally.add(part)))
                file.save_if_due()
                return tally.open

            with file.saving():
                self._stream(replace(series, keep_moves=True), range(tally.count, games), keep)
        return tally.played()

    def play_each(
        self,
        wanted: Iterable[tuple[str, Series, int]],
        progress: Progress,
        rule: Rule,
        *,
        keep_moves: bool = False,
    ) -> Played:
        """As `play` for one short series after another, but they are played side by side.

        The rule is shown each series whole. They must differ only in their set-ups and models,
        since the first is checked for all.
        """
        tally, file = _Tally(progress, rule, keep_moves), self._file
        begun: deque[Addition] = deque()  # The series under way, with their stored games.

        def jobs() -> Iterator[Job]:
            for number, (name, series, games) in enumerate(wanted):
                if file and number == 0:
                    file.sameness.check(name, series)
                had = self.stored(name, games)
                if len(had) == games and not begun:
                    tally.add(had)
                else:
                    about = self._about(file, series, marked=number == 0) if file else {}
                    begun.append(Addition(name, about, len(had), had))
                    kept = replace(series, keep_moves=keep_moves or bool(file))
                    yield Job(kept, range(len(had), games))
                if not tally.open:
                    return

        def keep(part: Played | None) -> bool:
            if part is None:
                tally.add(Played.joined([]))
            else:
                had_already = begun.popleft()
                if file:
                    file.add(had_already._replace(part=part))
                tally.add(Played.joined([had_already.part, part]))
            if file:
                file.save_if_due()
            return tally.open

        with file.saving() if file else contextlib.nullcontext():
            if self._cluster is None:
                stream_each(jobs(), self.threads, keep)
            else:
                self._cluster.stream_each(jobs(), keep)
        return tally.played()

    def _about(self, file: _File, series: Series, *, marked: bool) -> dict[str, object]:
        about: dict[str, object] = {
            "game": series.start.game.spec,
            "start": series.start.history,
            "bots": [spec_of(player) for player in series.bots],
            "paired": series.paired,
        }
        if marked:
            about |= {MARKS: file.sameness.marks(series), RESOLVED: self.resolved(series)}
        return about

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


class _File:
    """Stores games a few times a second, and what is left when play ends, however it does."""

    def __init__(self, store: Store, games: list[Game]) -> None:
        self.store = store
        self.sameness = Sameness(store, games)
        self.lacking: dict[str, object] = {}  # Settings that are stored with the next games.
        self._unsaved: list[Addition] = []
        self._due = 0.0

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._save()

    def add(self, addition: Addition) -> None:
        if len(addition.part):
            self._unsaved.append(addition)

    def save_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self._save()

    def _save(self) -> None:
        additions, self._unsaved = self._unsaved, []
        if additions:
            self.store.append(additions, self.lacking)
            self.lacking, self._due = {}, time.monotonic() + _SAVE_SECONDS

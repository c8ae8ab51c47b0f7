"""The progress bar of long work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 0.5

listener: ContextVar[Callable[[str, object], None] | None] = ContextVar("listener", default=None)
"""Hears, by topic, what long work has found so far."""


def announce(topic: str, value: object) -> None:
    if hear := listener.get():
        hear(topic, value)


class Progress:
    """Counts finished games. It appears on standard error, if that is a terminal or a notebook,
    once the work has taken a while; and it leaves nothing behind."""

    def __init__(self, title: str, total: int | None) -> None:
        self.title = title
        self.total = total
        self._done = 0
        self._due = time.monotonic() + _QUIET_SECONDS
        self._bar: rich.progress.Progress | None = None

    def advance(self, count: int) -> None:
        self._done += count
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.1
        if self._bar is None and not self._open():
            self._due = float("inf")
        if bar := self._bar:
            task = bar.task_ids[0]
            bar.update(task, description=self.title, completed=self._done, total=self.total)
            bar.refresh()

    def _open(self) -> bool:
        if "ipykernel" not in sys.modules and not (sys.stderr and sys.stderr.isatty()):
            return False
        from rich import console, progress

        # A notebook shows a terminal's carriage returns and colours, and needs no widget for them.
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True, force_terminal=True, force_jupyter=False),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._bar.add_task(self.title, total=self.total)
        self._bar.start()
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.stop()

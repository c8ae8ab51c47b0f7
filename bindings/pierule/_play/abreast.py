"""Games that Python has to begin one by one, played on several threads."""

import contextlib
import queue
import threading
from collections.abc import Callable
from typing import TypeVar

from pierule import _core

_T = TypeVar("_T")
_POLL_SECONDS = 0.05

Table = contextlib.AbstractContextManager[Callable[[int], _T]]
"""Gives what plays the game of a number, and clears up afterwards."""


def play_abreast(
    games: range, threads: int, table: Callable[[], Table[_T]], sink: Callable[[list[_T]], bool]
) -> None:
    """Each thread has a table of its own, and all are cleared however this ends.

    `sink` gets the games in order, on the calling thread, for as long as it says True.
    """
    halt, numbers = _core.Halt(), iter(games)
    ended: queue.SimpleQueue[tuple[int, _T] | BaseException] = queue.SimpleQueue()

    def serve() -> None:
        halt.heed()
        try:
            with table() as play:
                for number in numbers:
                    _core.check_signals()
                    ended.put((number, play(number)))
        except BaseException as error:
            ended.put(error)

    helpers = [threading.Thread(target=serve, daemon=True) for _ in games[:threads]]
    try:
        for helper in helpers:
            helper.start()
        _deliver(games, ended, sink)
    finally:
        halt.request()
        for helper in filter(threading.Thread.is_alive, helpers):
            helper.join()


def _deliver(
    games: range,
    ended: queue.SimpleQueue[tuple[int, _T] | BaseException],
    sink: Callable[[list[_T]], bool],
) -> None:
    early: dict[int, _T] = {}
    due = games.start
    while due < games.stop:
        with contextlib.suppress(queue.Empty):
            if isinstance(news := ended.get(timeout=_POLL_SECONDS), BaseException):
                raise news
            early[news[0]] = news[1]
        ready = []
        while due in early:
            ready.append(early.pop(due))
            due += 1
        if not sink(ready):
            return
        _core.check_signals()

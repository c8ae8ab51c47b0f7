"""Fills a Python model's batches from the searches of many games."""

from __future__ import annotations

import queue
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from pierule._play.bots.model import checked, observation_version

_MOST_GAMES = 256  # At once. Each has a thread, which waits nearly all the time.

_T = TypeVar("_T")
Model = Callable[..., Any]


@dataclass
class _Request:
    lane: int
    observations: Any
    masks: Any
    answers: list[tuple[Any, Any]] = field(default_factory=list)
    done: int = 0
    answered: Future[tuple[Any, Any]] = field(default_factory=Future)


def gathered(
    play: Callable[[int, Model], _T],
    count: int,
    model: Model,
    batch: int,
    advance: Callable[[int], None],
) -> list[_T]:
    """`play` of each number below `count`, with a stand-in for the model.

    The model is called on this thread, once all games wait for it, and so always in the same order.
    """
    lanes, version = min(count, batch, _MOST_GAMES), observation_version(model)
    results: dict[int, _T] = {}
    # Each lane that runs posts one thing: a request, its failure, or None when it is done.
    posts: queue.SimpleQueue[_Request | BaseException | None] = queue.SimpleQueue()
    latest: dict[int, _Request] = {}
    closed = threading.Event()

    def serve(lane: int) -> None:
        def ask(observations: Any, masks: Any) -> tuple[Any, Any]:
            request = latest[lane] = _Request(lane, observations, masks)
            if closed.is_set():
                raise CancelledError
            posts.put(request)
            return request.answered.result()

        vars(ask)["observation_version"] = version
        try:
            for number in range(lane, count, lanes):
                results[number] = play(number, ask)
        except BaseException as error:
            posts.put(error)
        else:
            posts.put(None)

    threads = [threading.Thread(target=serve, args=(lane,), daemon=True) for lane in range(lanes)]
    waiting: deque[_Request] = deque()
    running, told, call = lanes, 0, checked(model)
    try:
        for thread in threads:
            thread.start()
        while running or waiting:
            waiting += sorted(_requests(posts, running), key=lambda request: request.lane)
            running = _answer(waiting, call, batch) if waiting else 0
            advance((finished := len(results)) - told)
            told = finished
    finally:
        closed.set()
        for request in list(latest.values()):
            request.answered.cancel()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
    return [results[number] for number in range(count)]


def _requests(posts: queue.SimpleQueue[Any], count: int) -> list[_Request]:
    found = []
    for _ in range(count):
        if isinstance(post := posts.get(), BaseException):
            raise post
        found.append(post)
    return list(filter(None, found))


def _answer(waiting: deque[_Request], model: Model, batch: int) -> int:
    """Makes one call of the model, and says how many searches go on."""
    shares, room = [], batch
    for request in waiting:
        rows = slice(request.done, min(request.done + room, len(request.masks)))
        shares.append((request, rows))
        if not (room := room - (rows.stop - rows.start)):
            break
    priors, values = model(
        np.concatenate([request.observations[rows] for request, rows in shares]),
        np.concatenate([request.masks[rows] for request, rows in shares]),
    )
    first, released = 0, 0
    for request, rows in shares:
        own = slice(first, first := first + rows.stop - rows.start)
        # A model may write its next answer into the same arrays.
        request.answers.append((priors[own].copy(), values[own].flatten()))
        request.done = rows.stop
        if request.done == len(request.masks):
            own_priors, own_values = map(np.concatenate, zip(*request.answers, strict=True))
            waiting.popleft().answered.set_result((own_priors, own_values))
            released += 1
    return released

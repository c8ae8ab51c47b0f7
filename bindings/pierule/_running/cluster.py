"""Plays a series on the workers of a Dask cluster."""

from __future__ import annotations

import functools
import pickle
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from pierule import _checks, _core
from pierule._series import Played, Series
from pierule._signature import signature

_TASK_SECONDS = 0.5
_LARGEST_TASK = 20_000


def distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise _core.InputError("a cluster needs Dask: pip install 'pierule[dask]'") from None
    return distributed


class Cluster:
    def __init__(self, client: Any) -> None:
        if not isinstance(client, distributed().Client):
            raise _core.InputError(f"client must be a Dask Client, not {_checks.shown(client)}")
        self._client = client

    def stream(self, series: Series, games: range, sink: Callable[[Played], bool]) -> None:
        """As `Series.stream`. If a worker is lost, Dask plays its games again."""
        task = _packed(series), signature(series.start.game)
        waiting: deque[Any] = deque()
        size = 1
        try:
            while games or waiting:
                slots = max(sum(self._client.nthreads().values()), 1)
                while games and len(waiting) < 3 * slots:
                    share = min(size, -(-len(games) // slots))
                    waiting.append(self._client.submit(_play, *task, games[:share], pure=False))
                    games = games[share:]
                part, seconds = _awaited(waiting[0], sink)
                waiting.popleft()
                fitting = int(len(part) * _TASK_SECONDS / max(seconds, 1e-6))
                size = max(1, min(4 * size, fitting, _LARGEST_TASK))
                if not sink(part):
                    return
        finally:
            if waiting and self._client.status == "running":
                self._client.cancel(list(waiting))


def _awaited(future: Any, sink: Callable[[Played], bool]) -> tuple[Played, float]:
    while True:
        try:
            part, seconds = future.result(timeout=0.25)
        except TimeoutError:
            if future.status == "error":
                raise
            sink(Played.joined([]))
        else:
            return part, seconds


def _packed(series: Series) -> bytes:
    """As bytes, so that each task has bots of its own, even beside others in one process."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(series))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise _core.InputError(
            f"the game and bots must pickle to reach a worker: {error}"
        ) from None


@functools.lru_cache(maxsize=4)
def _signature_here(packed: bytes) -> int:
    return signature(pickle.loads(packed).start.game)


def _play(packed: bytes, expected: int, games: range) -> tuple[Played, float]:
    series: Series = pickle.loads(packed)
    if _signature_here(packed) != expected:
        raise _core.InputError(f"a worker's build of pierule ({_core.version}) plays differently")
    parts: list[Played] = []

    def keep(part: Played) -> bool:
        parts.append(part)
        return True

    began = time.perf_counter()
    series.stream(games, 1, keep)
    return Played.joined(parts), time.perf_counter() - began

"""Plays series and trains networks on the workers of a Dask cluster."""

from __future__ import annotations

import contextlib
import functools
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._play.bots.network import Network
from pierule._play.game import Game
from pierule._play.series import Job, Played, Series
from pierule._play.signature import signature
from pierule._running.threads import Training

_TASK_SECONDS = 0.5
_LARGEST_TASK = 20_000  # Games.
_POLL_SECONDS = 0.25
_KEPT = "Games stored with `out` are safe, and the same command resumes"


class ClusterError(_core.InputError):
    """The cluster failed. What a results file holds is unharmed."""


def distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise _core.InputError("a cluster needs Dask: pip install 'pierule[dask]'") from None
    return distributed


class Cluster:
    """If a worker is lost, Dask plays its games again."""

    def __init__(self, client: Any) -> None:
        if not isinstance(client, distributed().Client):
            raise _core.InputError(f"client must be a Dask Client, not {checks.shown(client)}")
        self._client = client

    def stream(self, series: Series, games: range, sink: Callable[[Played], bool]) -> None:
        """As `Series.stream`."""

        def take(size: int, slots: int) -> list[Job]:
            nonlocal games
            share = min(size, -(-len(games) // slots))
            taken, games = games[:share], games[share:]
            return [Job(series.only_for(taken), taken)] if taken else []

        self._play(take, lambda part: sink(Played.joined([]) if part is None else part))

    def stream_each(self, jobs: Iterator[Job], sink: Callable[[Played | None], bool]) -> None:
        """As `threads.stream_each`. A task holds as many jobs as suit their speed."""

        def take(size: int, slots: int) -> list[Job]:
            taken = list(islice(jobs, 1))
            if taken:
                taken += islice(jobs, max(size // max(len(taken[0].games), 1) - 1, 0))
            return taken

        self._play(take, sink)

    def train_each(
        self,
        game: Game,
        trainings: Mapping[str, Training],
        keep: Callable[[str, Network], None],
        tell: Callable[[float], None],
    ) -> None:
        """As `threads.train_each`. Each training is a task, and has one thread."""
        proof, waiting = (_packed(game), signature(game)), {}
        try:
            for name, training in trainings.items():
                waiting[name] = self._submit(functools.partial(training, 1, _unheard), proof)
            for number, (name, future) in enumerate(waiting.items()):
                while (done := self._awaited(future)) is None:
                    tell(number / len(waiting))
                keep(name, done[0])
        finally:
            for future in waiting.values():
                future.release()

    def slots(self) -> int:
        with self._connected():
            return max(int(sum(self._client.nthreads().values())), 1)

    def _submit(self, work: Callable[[], object], proof: tuple[bytes, int]) -> Any:
        packed = _packed(work)
        with self._connected():
            return self._client.submit(_task, packed, *proof, pure=False)

    def _play(
        self, take: Callable[[int, int], list[Job]], sink: Callable[[Played | None], bool]
    ) -> None:
        """`take` gives the next task's jobs, from the games that fit and the cluster's threads."""
        waiting: deque[Any] = deque()
        size, proof = 1, None
        try:
            while True:
                slots = self.slots()
                while len(waiting) < 3 * slots and (jobs := take(size, slots)):
                    game = jobs[0].series.start.game
                    proof = proof or (_packed(game), signature(game))
                    waiting.append(self._submit(functools.partial(_played, jobs), proof))
                if not waiting:
                    return
                while (done := self._awaited(waiting[0])) is None:
                    if not sink(None):
                        return
                waiting.popleft()
                parts, seconds = done
                fitting = int(sum(map(len, parts)) * _TASK_SECONDS / max(seconds, 1e-6))
                size = max(1, min(4 * size, fitting, _LARGEST_TASK))
                if not all(map(sink, parts)):
                    return
        finally:
            for future in waiting:
                future.release()  # Unlike `cancel`, this does not wait for a lost scheduler.

    def _awaited(self, future: Any) -> tuple[Any, float] | None:
        """None if the task is not done yet. What the task itself raised goes to the user."""
        with self._connected():
            try:
                error = future.exception(timeout=_POLL_SECONDS)
                if error is None:
                    result, seconds = future.result(timeout=_POLL_SECONDS)
                    return result, seconds
            except TimeoutError:
                return None
            if future.status != "error":
                raise CancelledError
        if isinstance(error, distributed().KilledWorker):
            raise ClusterError(f"every Dask worker that took one of the games died. {_KEPT}")
        raise error.with_traceback(future.traceback())

    @contextlib.contextmanager
    def _connected(self) -> Iterator[None]:
        """What Dask raises depends on the moment at which the connection broke."""
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise ClusterError(
                f"the Dask scheduler was lost, or it cancelled the games. {_KEPT}"
            ) from error


def _packed(value: object) -> bytes:
    """As bytes, so that each task has bots of its own, even beside others in one process."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(value))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise _core.InputError(
            f"the game and bots must pickle to reach a worker: {error}"
        ) from None


@functools.lru_cache(maxsize=4)
def _signature_here(game: bytes) -> int:
    return signature(pickle.loads(game))


def _played(jobs: list[Job]) -> list[Played]:
    return [job.series.played(job.games) for job in jobs]


def _unheard(share: float) -> None:
    """A worker has no progress bar."""


def _task(packed: bytes, game: bytes, expected: int) -> tuple[object, float]:
    work = pickle.loads(packed)
    with _while_wanted():
        if _signature_here(game) != expected:
            raise _core.InputError(
                f"a worker's build of pierule ({_core.version}) plays differently"
            )
        began = time.perf_counter()
        return work(), time.perf_counter() - began


@contextlib.contextmanager
def _while_wanted() -> Iterator[None]:
    """Ends the searches of a task that was given up. Dask itself would let it run to its end."""
    worker, halt, ended = distributed().get_worker(), _core.Halt(), threading.Event()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not ended.wait(_POLL_SECONDS):
            if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                halt.request()

    threading.Thread(target=watch, daemon=True).start()
    halt.heed()
    try:
        yield
    except SystemExit:  # A halt raises this, which would end the worker too.
        raise ClusterError("the task was stopped") from None
    finally:
        ended.set()
        _core.Halt().heed()  # The thread goes on to other tasks.

"""The studies that the page has asked for. One runs at a time, in a process of its own."""

from __future__ import annotations

import multiprocessing
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from fastapi import HTTPException

from pierule._faces.serve import inquiry
from pierule._play.game import Game
from pierule._studies.training.model import Model

MOST_OPEN = 4
_MOST_KEPT = 24
_LONGEST = 3600  # Seconds.


@dataclass
class Study:
    kind: inquiry.Kind
    game: Game
    spec: str
    effort: float
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    status: str = "waiting"
    """Then "running", and at last "done", "failed" or "cancelled"."""
    news: dict[str, Any] = field(default_factory=dict)
    """What it has found so far, as plain data."""
    report: str | None = None
    model: Model | None = None

    @property
    def open(self) -> bool:
        return self.status in ("waiting", "running")


class Studies:
    def __init__(self) -> None:
        self._all: list[Study] = []
        self._lock = threading.Lock()
        self._runner = ThreadPoolExecutor(1)

    def ask(self, study: Study) -> Study:
        """The same question is not asked twice at once."""
        with self._lock:
            waiting = [one for one in self._all if one.open]
            for one in waiting:
                if (one.kind, one.spec, one.effort) == (study.kind, study.spec, study.effort):
                    return one
            if len(waiting) >= MOST_OPEN:
                raise HTTPException(429, f"{MOST_OPEN} studies are under way; cancel one, or wait")
            if len(self._all) >= _MOST_KEPT:
                self._all.remove(next(one for one in self._all if not one.open))
            self._all.append(study)
            self._runner.submit(self._run, study)
        return study

    def named(self, name: str) -> Study:
        for study in list(self._all):
            if study.id == name:
                return study
        raise HTTPException(404, "the server has no such study; ask again")

    def of(self, spec: str) -> list[Study]:
        """The newest is the first."""
        return [study for study in self._all[::-1] if study.spec == spec]

    def model_for(self, spec: str) -> Model | None:
        return next((study.model for study in self.of(spec) if study.model), None)

    def ahead_of(self, study: Study) -> int:
        earlier = list(self._all)
        return sum(one.open for one in earlier[: earlier.index(study)]) if study.open else 0

    def cancel(self, study: Study) -> None:
        self._end(study, "cancelled")

    def close(self) -> None:
        for study in list(self._all):
            self.cancel(study)
        self._runner.shutdown()

    def _end(self, study: Study, status: str, **news: object) -> None:
        with self._lock:
            if study.open:
                study.news, study.status = study.news | news, status

    def _run(self, study: Study) -> None:
        with self._lock:
            if not study.open:
                return
            study.status = "running"
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        question = (study.kind, study.game, study.effort, theirs)
        process = context.Process(target=inquiry.pursue, args=question, daemon=True)
        try:
            with theirs:
                process.start()
            self._follow(study, ours)
        except Exception as error:
            cause = "its process ended" if isinstance(error, EOFError) else str(error)
            self._end(study, "failed", error=f"the study failed: {cause}")
        finally:
            ours.close()
            if process.pid is not None:
                process.kill()
                process.join()

    def _follow(self, study: Study, pipe: Connection[Any, Any]) -> None:
        due = time.monotonic() + _LONGEST
        while study.open:
            if time.monotonic() > due:
                self._end(study, "failed", error="the study took over an hour; ask a quicker one")
            elif pipe.poll(0.1):
                topic, value = pipe.recv()
                if topic == "error":
                    self._end(study, "failed", error=value)
                elif topic == "answer":
                    study.report, study.model = value.report, value.model
                    self._end(study, "done", **value.news)
                else:
                    study.news = study.news | {topic: value}

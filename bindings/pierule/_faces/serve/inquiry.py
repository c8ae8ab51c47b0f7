"""What a study's process does, and sends back as it goes."""

from __future__ import annotations

import multiprocessing
import os
import re
import signal
import threading
import warnings
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple

from pierule import _core
from pierule._base import progress
from pierule._play import rules_file
from pierule._play.game import Game, load
from pierule._studies.balance.remedies import usual_changes
from pierule._studies.balance.study import balance
from pierule._studies.compare.study import compare
from pierule._studies.training.model import Model

Kind = Literal["fairness", "remedies"]

_SEED = 1  # So that the page and `pierule balance --seed 1` agree.


class Answer(NamedTuple):
    news: dict[str, Any]
    report: str | None = None
    model: Model | None = None


def pursue(kind: Kind, game: Game, effort: float, pipe: Connection[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server hears Ctrl-C, and ends this.
    threading.Thread(target=_end_with_server, daemon=True).start()
    os.nice(5)  # The page's own bot comes first.
    warnings.simplefilter("ignore")  # The summary has them.
    progress.listener.set(lambda topic, value: pipe.send((topic, value)))
    try:
        pipe.send(("answer", (_fairness if kind == "fairness" else _remedies)(game, effort)))
    except Exception as error:
        if not (cause := rules_file.blame(error)) and not isinstance(error, _core.InputError):
            raise
        pipe.send(("error", cause or str(error)))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _fairness(game: Game, effort: float) -> Answer:
    study = balance(game, effort=effort, seed=_SEED)
    found = study.to_dict()
    news = {name: found[name] for name in ("outlook", "basis", "levels", "margin")}
    news["summary"] = re.sub(
        r"run with more effort: `.*?`", "ask for a longer study", study.summary
    )
    return Answer(news, study.to_html(), next(iter(study.models), None))


def _remedies(game: Game, effort: float) -> Answer:
    changes = usual_changes(game)
    variants = {name: load(game, **options) for name, options in changes.items()}
    found = compare(variants, effort=effort, seed=_SEED).to_dict()
    rows = [row | {"options": changes[row["variant"]]} for row in found["table"]]
    return Answer({"summary": found["summary"], "margin": found["margin"], "rows": rows})

"""Loading a results file."""

from __future__ import annotations

import os
import warnings
from typing import Any

from pierule import _core
from pierule._play.series import Played
from pierule._play.solve import Solution
from pierule._running.packing import unpacked
from pierule._running.store import RESOLVED, Store
from pierule._studies import match
from pierule._studies.balance.result import Balance
from pierule._studies.compare.bot_tuning import BotTuning
from pierule._studies.compare.result import Comparison, Tuning
from pierule._studies.estimate import Estimate
from pierule._studies.stored_games import stored_games
from pierule._studies.tournament import result as tournament

# The results of these follow from their games. Those of studies are stored.
_RECKONED = {"match": match.result_of, "tournament": tournament.result_of}
_STUDIES = ("balance", "compare", "tune")
_IN_STUDIES = {
    kind.__name__: kind for kind in (Balance, BotTuning, Comparison, Estimate, Solution, Tuning)
}


def read_results(path: str | os.PathLike[str]) -> Any:
    """The result of the run that wrote a file with `out=`, over the games that the file holds.

    The run may have been stopped, or may still be going on. Of a balance study, comparison or
    tuning it gives the games, and as `study` the result of the last run that finished.
    """
    with Store(path, write=False) as store:
        settings = store.settings()
        abouts = store.series() if settings else {}
        if not abouts:
            raise store.refusal("it holds no finished game yet")
        if (kind := settings.get("kind")) not in (*_RECKONED, *_STUDIES):
            raise store.refusal(f"this release cannot read a run of kind {kind!r}")
        played = {name: Played.joined(list(store.games(name))) for name in abouts}
        study = _study(store)
    try:
        resolved = {name: tuple(one[RESOLVED]) for name, one in abouts.items() if RESOLVED in one}
        if kind in _STUDIES:
            return stored_games(settings, played, resolved, study)
        return _RECKONED[kind](settings, played, resolved)
    except _core.InputError:
        raise
    except (LookupError, TypeError, ValueError) as error:
        raise store.refusal(f"the file is damaged ({error!r})") from None


def _study(store: Store) -> Any:
    """The games are worth having even if this is damaged."""
    try:
        _held = [*map(store.model, store.model_names())]  # So the study finds its own.
        return unpacked(store.study(), _IN_STUDIES)
    except (_core.InputError, LookupError, TypeError, ValueError, AttributeError, RecursionError):
        words = "its study is damaged; run it again with the same file, which keeps its games"
        warnings.warn(f"{store.path}: {words}", stacklevel=3)
        return None

"""Fast game-playing bots and careful balance studies for abstract board games."""

import importlib as _importlib
import typing as _typing

from pierule._analysis import Analysis
from pierule._bench import Bench, bench
from pierule._bot import Bot, bot
from pierule._conformance import Check, check
from pierule._core import IllegalMoveError, InputError, SpecError
from pierule._core import version as __version__
from pierule._counting import Playouts, perft, playouts
from pierule._game import Game, games, load
from pierule._plugin import plugin
from pierule._records import Record, read_record, read_records, write_record
from pierule._solve import Solution, solve
from pierule._state import State
from pierule._variant import variant

# These need NumPy, which takes longer to import than all the rest: they load on first use.
if _typing.TYPE_CHECKING:
    from pierule import rl, stats
    from pierule._balance.result import Balance
    from pierule._balance.study import balance
    from pierule._compare.result import Comparison, Tuning
    from pierule._compare.study import compare
    from pierule._compare.tuning import tune
    from pierule._estimate import Estimate
    from pierule._match import Match, match
    from pierule._running.reading import read_results
    from pierule._sprt import Sprt
    from pierule._tournament.play import tournament
    from pierule._tournament.result import Tournament
else:
    _HOMES = {
        "Balance": "_balance.result",
        "Comparison": "_compare.result",
        "Estimate": "_estimate",
        "Match": "_match",
        "Tournament": "_tournament.result",
        "Tuning": "_compare.result",
        "Sprt": "_sprt",
        "balance": "_balance.study",
        "compare": "_compare.study",
        "match": "_match",
        "read_results": "_running.reading",
        "rl": "rl",
        "stats": "stats",
        "tournament": "_tournament.play",
        "tune": "_compare.tuning",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = _importlib.import_module(f"{__name__}.{_HOMES[name]}")
        return globals().setdefault(name, home if name == _HOMES[name] else getattr(home, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})


__all__ = [
    "Analysis",
    "Balance",
    "Bench",
    "Bot",
    "Check",
    "Comparison",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Match",
    "Playouts",
    "Record",
    "Solution",
    "SpecError",
    "Sprt",
    "State",
    "Tournament",
    "Tuning",
    "__version__",
    "balance",
    "bench",
    "bot",
    "check",
    "compare",
    "games",
    "load",
    "match",
    "perft",
    "playouts",
    "plugin",
    "read_record",
    "read_records",
    "read_results",
    "rl",
    "solve",
    "stats",
    "tournament",
    "tune",
    "variant",
    "write_record",
]

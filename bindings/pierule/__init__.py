"""Fast game-playing bots and careful balance studies for abstract board games."""

import importlib as _importlib
import typing as _typing

from pierule import _old_names
from pierule._core import IllegalMoveError, InputError, SpecError
from pierule._core import version as __version__
from pierule._play.bench import Bench, bench
from pierule._play.bots.analysis import Analysis, Decision
from pierule._play.bots.bot import Bot, bot
from pierule._play.conformance import Check, check
from pierule._play.counting import Playouts, perft, playouts
from pierule._play.game import Game, games, load
from pierule._play.plugin import plugin
from pierule._play.solve import Solution, solve
from pierule._play.state import State
from pierule._play.variant import variant
from pierule._records import Record, read_record, read_records, write_record

_old_names.install()

# These load on first use. Most need NumPy, which takes longer to import than all the rest.
if _typing.TYPE_CHECKING:
    from pierule import board, rl, stats
    from pierule._studies.balance.result import Balance
    from pierule._studies.balance.study import balance
    from pierule._studies.compare.bot_tuning import BotTuning
    from pierule._studies.compare.result import Comparison, Tuning
    from pierule._studies.compare.study import compare
    from pierule._studies.compare.tuning import tune
    from pierule._studies.estimate import Estimate
    from pierule._studies.match import Match, match
    from pierule._studies.reading import read_results
    from pierule._studies.sprt import Sprt
    from pierule._studies.tournament.play import tournament
    from pierule._studies.tournament.result import Tournament
    from pierule._studies.training.model import Model, read_model
    from pierule._studies.training.study import train
else:
    _HOMES = {
        "Balance": "_studies.balance.result",
        "BotTuning": "_studies.compare.bot_tuning",
        "Comparison": "_studies.compare.result",
        "Estimate": "_studies.estimate",
        "Match": "_studies.match",
        "Model": "_studies.training.model",
        "Tournament": "_studies.tournament.result",
        "Tuning": "_studies.compare.result",
        "Sprt": "_studies.sprt",
        "balance": "_studies.balance.study",
        "board": "board",
        "compare": "_studies.compare.study",
        "match": "_studies.match",
        "read_model": "_studies.training.model",
        "read_results": "_studies.reading",
        "rl": "rl",
        "stats": "stats",
        "tournament": "_studies.tournament.play",
        "train": "_studies.training.study",
        "tune": "_studies.compare.tuning",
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
    "BotTuning",
    "Check",
    "Comparison",
    "Decision",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Match",
    "Model",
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
    "board",
    "bot",
    "check",
    "compare",
    "games",
    "load",
    "match",
    "perft",
    "playouts",
    "plugin",
    "read_model",
    "read_record",
    "read_records",
    "read_results",
    "rl",
    "solve",
    "stats",
    "tournament",
    "train",
    "tune",
    "variant",
    "write_record",
]

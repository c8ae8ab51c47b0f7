"""Fast game-playing bots and careful balance studies for abstract board games."""

from pierule import stats
from pierule._analysis import Analysis
from pierule._balance.result import Balance
from pierule._balance.study import balance
from pierule._bot import Bot, bot
from pierule._conformance import Check, check
from pierule._core import IllegalMoveError, InputError, SpecError
from pierule._core import version as __version__
from pierule._counting import Playouts, perft, playouts
from pierule._estimate import Estimate
from pierule._game import Game, games, load
from pierule._match import Match, match
from pierule._record import Record, read_record
from pierule._solve import Solution, solve
from pierule._state import State
from pierule._variant import variant

__all__ = [
    "Analysis",
    "Balance",
    "Bot",
    "Check",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Match",
    "Playouts",
    "Record",
    "Solution",
    "SpecError",
    "State",
    "__version__",
    "balance",
    "bot",
    "check",
    "games",
    "load",
    "match",
    "perft",
    "playouts",
    "read_record",
    "solve",
    "stats",
    "variant",
]

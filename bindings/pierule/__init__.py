"""Fast game-playing bots and careful balance studies for abstract board games."""

from pierule import stats
from pierule._balance.result import Balance
from pierule._balance.study import balance
from pierule._bot import Bot, bot
from pierule._core import IllegalMoveError, InputError, SpecError
from pierule._core import version as __version__
from pierule._counting import Playouts, perft, playouts
from pierule._estimate import Estimate
from pierule._game import Game, games, load, variant
from pierule._match import Match, match
from pierule._state import State

__all__ = [
    "Balance",
    "Bot",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Match",
    "Playouts",
    "SpecError",
    "State",
    "__version__",
    "balance",
    "bot",
    "games",
    "load",
    "match",
    "perft",
    "playouts",
    "stats",
    "variant",
]

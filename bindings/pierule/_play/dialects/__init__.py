"""How other programs speak of a game, in GTP and in SGF. A game that has a dialect has a file."""

from pierule._play.dialects.dialect import BoardDialect, Dialect, cell_name, resized, sides
from pierule._play.dialects.go import Go
from pierule._play.dialects.gomoku import Gomoku, StandardGomoku
from pierule._play.dialects.hex import Hex
from pierule._play.game import Game, is_code

__all__ = [
    "DIALECTS",
    "SGF_DIALECTS",
    "BoardDialect",
    "Dialect",
    "Go",
    "Gomoku",
    "Hex",
    "StandardGomoku",
    "cell_name",
    "dialect_of",
    "resized",
    "sides",
]

DIALECTS: dict[str, type[BoardDialect]] = {one.name: one for one in (Go, Hex)}
SGF_DIALECTS = DIALECTS | {one.name: one for one in (Gomoku, StandardGomoku)}


def dialect_of(game: Game) -> Dialect:
    """A game in Python has none of its own, whatever it calls itself."""
    return (Dialect if is_code(game) else DIALECTS.get(game.name, Dialect))(game)

"""How other programs speak of a game, in GTP and in SGF. A game that has a dialect has a file."""

from pierule._play.dialects.dialect import BoardDialect, Dialect, sides
from pierule._play.dialects.go import Go
from pierule._play.dialects.hex import Hex
from pierule._play.game import Game, is_code

__all__ = ["DIALECTS", "BoardDialect", "Dialect", "dialect_of", "sides"]

DIALECTS: dict[str, type[BoardDialect]] = {one.name: one for one in (Go, Hex)}


def dialect_of(game: Game) -> Dialect:
    """A game in Python has none of its own, whatever it calls itself."""
    return (Dialect if is_code(game) else DIALECTS.get(game.name, Dialect))(game)

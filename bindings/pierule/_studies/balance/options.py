"""The options that a study may vary, wherever they are if part of the game is in Python."""

from pierule._base.options import Value, parsed
from pierule._play import attributes
from pierule._play.game import Game, is_classic
from pierule._play.signature import random_game
from pierule._play.variant import Variant


def value_of(game: Game, option: str) -> Value:
    """None if the game lacks the option."""
    return next((parsed(one.value) for one in game._open_options() if one.name == option), None)


def obstacle(game: Game, option: str) -> tuple[str, str] | None:
    """The class, and the reason, if it is an attribute that cannot be varied."""
    while isinstance(game, Variant):
        game = game._base
    for name in attributes.plain(game) if is_classic(game) else ():
        if name.lower() == option and (why := attributes.obstacle(game, name)):
            return type(game).__name__, why
    return None


def extent(game: Game) -> int:
    """About the most points that there are to win: the cells, or else the moves of a game."""
    return len(game.start()._scene().cells) or len(random_game(game.start()))

"""What is said of a game in words."""

import inspect

from pierule import _core
from pierule._play.game import Game, is_code
from pierule._play.handle import handle_of
from pierule._play.variant import Variant


def about(game: Game) -> tuple[str, str]:
    """The credit and the rules. Those of rules in Python are their docstrings."""
    if not is_code(game):
        return _core.describe_game(game.name)[1:]
    if isinstance(game, Variant):
        credit, rules = about(game._base)
        hooks = [hook.__doc__ for hook in (game._legal, game._result) if inspect.isfunction(hook)]
        texts = [handle_of(game._base).rules_in_words or rules, *hooks]
        return credit, "\n\n".join(inspect.cleandoc(text) for text in texts if text)
    return "", inspect.cleandoc(type(game).__doc__ or "") or handle_of(game).rules_in_words


def rules_of_variant(game: Game, usual: str) -> str:
    if own := handle_of(game).rules_in_words:
        return own
    if not game.options["misere"]:
        return usual
    return f"This is misère, so whoever the usual rules call the winner loses. Those are: {usual}"

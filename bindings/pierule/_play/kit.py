"""What the stone kit says of its options."""

import functools

from pierule import _core
from pierule._play.game import Game
from pierule._play.handle import handle_of

# By the kind of part.
_GROUPS = ("Board", "Turns", "Moves", "Limits on moves", "Captures and effects", "Goals")

_kinds = functools.cache(_core.option_kinds)


def groups_of(game: Game) -> dict[str, str]:
    """A heading for each option, if the game is made of the kit's parts."""
    names, kinds = [option.name for option in handle_of(game).options], _kinds()
    if not {"board", "blocked", "setup"} <= set(names):
        return {}
    kind, groups = 0, {}
    for name in names[names.index("board") :]:
        groups[name] = _GROUPS[kind := kinds.get(name, kind)]
    return groups

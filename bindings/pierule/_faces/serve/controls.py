"""A game's options as the page's controls, and what a change of them does."""

import re
from collections.abc import Iterator
from typing import Any

from pierule import _core
from pierule._base.options import Option
from pierule._faces.serve.own import Games
from pierule._play.game import Game, is_code
from pierule._play.hosted import CONVENTIONS
from pierule._play.kit import groups_of
from pierule._play.origin import spec_text

_MOST_LISTED = 40  # A longer range of whole numbers is typed.
_WHOLE = re.compile(r"(-?\d+) to (-?\d+)(, or none)?")
_WORDS = re.compile(r"[\w*()-]+(, [\w*()-]+)+( and the like)?")


def varied(games: Games, spec: str, changes: list[tuple[str, str]]) -> Game:
    """An option of the spec that the changes leave without a meaning is dropped."""
    try:
        return games.named(spec, changes)
    except _core.SpecError as error:
        found = re.search(r": (\w+) needs |unknown option '(\w+)'", str(error))
        if not (found and changes):
            raise
        name, given = _core.parse_spec(spec)
        stale = found[1] or found[2]
        if stale in dict(changes) or stale not in dict(given):
            raise
    kept = [pair for pair in given if pair[0] != stale]
    return varied(games, spec_text(name, dict(kept)), changes)


def controls(game: Game, games: Games) -> Iterator[dict[str, Any]]:
    """Each listed value comes with the reason why the game would refuse it, if it would."""
    spec, groups = games.spec_of(game), groups_of(game)
    for option in game._open_options():
        values = _listed(option)
        # Rules in Python take too long to load, and a size is refused only by its range.
        tried = () if is_code(game) or _WHOLE.fullmatch(option.range) else values
        refused = {value: why for value in tried if (why := _refusal(games, spec, option, value))}
        group = "Any game" if option.name in CONVENTIONS else groups.get(option.name, "Rules")
        yield option._asdict() | {
            "group": group,
            "values": values,
            "refused": refused,
            "fits": _in_use(option, values) or len(refused) < max(len(values) - 1, 1),
        }


def _in_use(option: Option, values: list[str]) -> bool:
    """The first of a part's choices is the one that does nothing."""
    return option.value != option.default or option.value not in (*values[:1], "false")


def _listed(option: Option) -> list[str]:
    values: list[str] = []
    if ends := _WHOLE.fullmatch(option.range):
        numbers = range(int(ends[1]), int(ends[2]) + 1)
        if len(numbers) <= _MOST_LISTED and option.name != "komi" and "." not in option.default:
            values = ["none"] * bool(ends[3]) + [*map(str, numbers)]
    elif _WORDS.fullmatch(option.range):
        values = option.range.removesuffix(" and the like").split(", ")
    return values + [option.value] * (bool(values) and option.value not in values)


def _refusal(games: Games, spec: str, option: Option, value: str) -> str | None:
    try:
        if value != option.value:
            varied(games, spec, [(option.name, value)])
    except _core.InputError as error:
        return str(error).partition(": ")[2]
    return None

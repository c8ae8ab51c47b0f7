"""Options of games and bots, between Python's values and the text of specs."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from pierule import _checks, _core

Value = bool | int | float | str | None


class Option(NamedTuple):
    name: str
    value: str
    default: str
    range: str
    help: str


def spelled(value: object) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return " ".join(map(spelled, value))
    if isinstance(value, set | frozenset):
        return " ".join(sorted(map(spelled, value)))
    return _checks.text("an option", str(value))


def overrides(options: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(spelled(name), spelled(value)) for name, value in options.items()]


def _parsed(text: str) -> Value:
    words: dict[str, Value] = {"true": True, "false": False, "none": None}
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            if str(number := kind(text)) == text:
                return number
    return words.get(text, text)


def described(options: _core.Options) -> list[Option]:
    return [Option(*row) for row in options.all]


def values(options: _core.Options) -> dict[str, Value]:
    return {option.name: _parsed(option.value) for option in described(options)}

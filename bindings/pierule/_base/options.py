"""Options of games and bots, between Python's values and the text of specs."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from pierule import _core
from pierule._base import checks

Value = bool | int | float | str | None


class Option(NamedTuple):
    name: str
    value: str
    default: str
    range: str
    help: str


def spelled(value: object) -> str:
    try:
        return _spelled(value)
    except (RecursionError, ValueError):
        raise _core.SpecError(f"an option cannot be {checks.shown(value)}") from None


def _spelled(value: object) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return " ".join(map(_spelled, value))
    if isinstance(value, set | frozenset):
        return " ".join(sorted(map(_spelled, value)))
    return checks.text("an option", str(value))


def overrides(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """Keywords as a spec has them. `pass_` stands for `pass`, which Python keeps for itself."""
    pairs: dict[str, str] = {}
    for typed, value in options.items():
        name = spelled(typed).lower()
        name = "pass" if name == "pass_" else name
        if name in pairs:
            raise _core.SpecError(f"{checks.shown(name)} is given twice")
        pairs[name] = _setup(value) if name == "setup" else spelled(value).strip()
    return list(pairs.items())


def _setup(value: object) -> str:
    """Spells stones by colour, `{0: [...], 1: [...]}` or `[[...], [...]]`, as "0: c4; 1: e1"."""
    if isinstance(value, list | tuple) and any(isinstance(v, list | tuple | set) for v in value):
        value = dict(enumerate(value))
    if not isinstance(value, Mapping):
        return spelled(value)
    for colour in value:
        if str(colour) not in ("0", "1"):
            raise _core.SpecError(f"setup: the colours are 0 and 1, not {checks.shown(colour)}")
    return "; ".join(f"{colour}: {spelled(cells)}" for colour, cells in value.items())


def parsed(text: str) -> Value:
    words: dict[str, Value] = {"true": True, "false": False, "none": None}
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            if str(number := kind(text)) == text:
                return number
    return words.get(text, text)


def described(options: _core.Options) -> list[Option]:
    return [Option(*row) for row in options.all]


def values(options: _core.Options) -> dict[str, Value]:
    return {option.name: parsed(option.value) for option in described(options)}

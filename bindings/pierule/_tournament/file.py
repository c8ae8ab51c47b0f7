"""Tournament files, in TOML. See docs/tournaments.md."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pierule import _checks, _core, _text_file, _toml, _variant_file
from pierule._tournament.openings import kind_of
from pierule._tournament.plan import CHECKS

_MOST_BYTES = 1024**2
_NUMBERS = ("games", "opening_moves", "seed", "threads")


def is_one(given: object, *, has_bots: bool) -> bool:
    """Whether the first argument is a tournament file. Beside bots, it may be a variant file."""
    if not (
        isinstance(given, os.PathLike) or (isinstance(given, str) and _variant_file.is_path(given))
    ):
        return False
    try:
        return not has_bots or "bots" in _table(_checks.path("a file", given))
    except _core.InputError:
        return False


def read(given: object, overridden: Collection[str]) -> dict[str, Any]:
    """The fields of a plan that the file gives, checked, but for those that are overridden."""
    path = _checks.path("a tournament file", given)
    try:
        table = _table(path)
        _variant_file.check_format(table.pop("format", _variant_file.FORMAT))
        _check_keys(table)
        wanted = (key for key in table if key not in overridden)
        return {key: _value(key, table[key], path.parent) for key in wanted}
    except _core.InputError as error:
        raise _core.InputError(f"{_checks.text('a path', str(path))}: {error}") from None


def _table(path: Path) -> dict[str, Any]:
    table = _toml.parse(_text_file.read(path, _MOST_BYTES))
    return {key.replace("-", "_"): value for key, value in _toml.folded(table).items()}


def _check_keys(table: dict[str, Any]) -> None:
    if "base" in table or "parts" in table:
        raise _core.InputError("this is a variant file; name the bots that are to play it")
    for key in table:
        if key not in CHECKS:
            hint = _core.suggest(key, ["format", *CHECKS])
            raise _core.InputError(f"unknown key {_checks.shown(key)}; {hint}")
    if isinstance(table.get("games"), list):
        raise _core.InputError(
            "games is how many each pairing plays; list the games as game = [...]"
        )
    if isinstance(table.get("bots"), dict):
        for name in table["bots"]:
            if name.lower() in CHECKS:
                raise _core.InputError(f"{name} stands among the bots; move it above [bots]")
    for key, example in (("game", '"hex(size=7)"'), ("bots", '["random", "mcts"]')):
        if key not in table:
            raise _core.InputError(f"{key} is missing; add a line such as {key} = {example}")


def _value(key: str, value: Any, folder: Path) -> Any:
    def beside(name: object) -> Path:
        if name == "":
            raise _core.InputError("the value is empty")
        return folder / _checks.path("a file", name)

    try:
        if key == "game":
            games = value if isinstance(value, list) else [value]
            names = [_checks.text("a game", game).strip() for game in games]
            value = [beside(name) if _variant_file.is_path(name) else name for name in names]
        elif key == "out" or (key == "openings" and not kind_of(value)):
            value = beside(value)
        elif key in _NUMBERS and isinstance(value, str) and value.strip().isdecimal():
            value = int(value) if len(value) < 30 else value
        elif key == "bots" and isinstance(value, dict):
            value = {name.strip(): spec for name, spec in value.items()}
        return CHECKS[key](value)
    except _core.InputError as error:
        cause = str(error)
        raise _core.InputError(cause if cause.startswith(key) else f"{key}: {cause}") from None

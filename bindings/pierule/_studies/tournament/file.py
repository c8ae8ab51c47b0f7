"""Tournament files, in TOML. See docs/tournaments.md."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pierule import _core
from pierule._base import checks, text_file, toml
from pierule._play import rules_file, variant_file
from pierule._play.game import load_data
from pierule._studies.tournament.openings import kind_of
from pierule._studies.tournament.plan import CHECKS, few

_MOST_BYTES = 1024**2
_NUMBERS = ("games", "opening_moves", "seed", "threads")


def is_one(given: object, *, has_bots: bool) -> bool:
    """Whether the first argument is a tournament file. Beside bots, it may be a variant file."""
    if not (
        isinstance(given, os.PathLike) or (isinstance(given, str) and variant_file.is_path(given))
    ):
        return False
    if rules_file.split(os.fsdecode(given)):
        return False
    try:
        return not has_bots or "bots" in _table(checks.path("a file", given))
    except _core.InputError:
        return False


def read(given: object, overridden: Collection[str]) -> dict[str, Any]:
    """The fields of a plan that the file gives, checked, but for those that are overridden."""
    path = checks.path("a tournament file", given)
    try:
        table = _table(path)
        variant_file.check_format(table.pop("format", variant_file.FORMAT))
        _check_keys(table)
        wanted = (key for key in table if key not in overridden)
        return {key: _value(key, table[key], path.parent) for key in wanted}
    except _core.InputError as error:
        raise _core.InputError(f"{checks.text('a path', str(path))}: {error}") from None


def _table(path: Path) -> dict[str, Any]:
    table = toml.parse(text_file.read(path, _MOST_BYTES))
    return {key.replace("-", "_"): value for key, value in toml.folded(table).items()}


def _check_keys(table: dict[str, Any]) -> None:
    if "base" in table or "parts" in table:
        raise _core.InputError("this is a variant file; name the bots that are to play it")
    for key in table:
        if key not in CHECKS:
            hint = _core.suggest(key, ["format", *CHECKS])
            raise _core.InputError(f"unknown key {checks.shown(key)}; {hint}")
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
        return folder / checks.path("a file", name)

    try:
        if key == "game":
            games = value if isinstance(value, list) else [value]
            names = [checks.text("a game", game).strip() for game in games]
            paths = (beside(name) if variant_file.is_path(name) else name for name in names)
            value = [load_data(path, []) for path in few("games", paths)]
        elif key == "out" or (key == "openings" and not kind_of(value)):
            value = beside(value)
        elif key in _NUMBERS and isinstance(value, str) and value.strip().isdecimal():
            value = int(value) if len(value) < 30 else value
        elif key == "bots" and isinstance(value, dict):
            value = {name.strip(): spec for name, spec in value.items()}
        return CHECKS[key](value, folder) if key == "bots" else CHECKS[key](value)
    except _core.InputError as error:
        cause = str(error)
        raise _core.InputError(cause if cause.startswith(key) else f"{key}: {cause}") from None

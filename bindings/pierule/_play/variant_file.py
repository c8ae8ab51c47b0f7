"""Variant files: a base game or the stone kit's parts, in TOML. See docs/variants.md."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from pierule import _core
from pierule._base import checks, text_file, toml
from pierule._base import options as _options

KIT = "stones"
"""The unlisted game that is a bare board, and so the base of a variant that names none."""

FORMAT = 1
_KEYS = ("format", "name", "description", "base", "game", "options", "parts")
_MOST_BYTES = 64 * 1024


class Variant(NamedTuple):
    base: str
    options: list[tuple[str, str]]
    name: str
    description: str


def is_path(text: str) -> bool:
    """Whether text names a file. A game's name always means the game."""
    if text.lower().endswith(".toml"):
        return True
    name = text.partition("(")[0].strip().lower()
    if name == KIT or name in _core.game_names():
        return False
    return any(mark in name for mark in "./\\") or os.path.exists(text)  # noqa: PTH110


def read(path: Path) -> Variant:
    """Raises `InputError` with the cause, to which the caller adds the file's name."""
    return parse(text_file.read(path, _MOST_BYTES))


def parse(text: str) -> Variant:
    table = toml.folded(toml.parse(text))
    check_format(table.pop("format", FORMAT))
    if not table:
        raise _core.InputError('the file is empty; name a base game, as base = "hex", or the parts')

    for section in ("options", "parts"):
        entries = table.pop(section, {})
        if not isinstance(entries, dict):
            raise _core.InputError(f"{section} must be a table, begun by the line [{section}]")
        for key, value in toml.folded(entries).items():
            if key in table:
                raise _core.InputError(f"{checks.shown(key)} is given twice")
            table[key] = value
    check_format(table.pop("format", FORMAT))

    if "base" in table and "game" in table:
        raise _core.InputError("base and game mean the same; give only one")
    base = _take(table, "game" if "game" in table else "base", KIT)
    name, description = _take(table, "name"), _take(table, "description")
    for key, value in table.items():
        if isinstance(value, dict) and key != "setup":
            hint = _core.suggest(key, ["options", "parts", "setup"])
            raise _core.InputError(f"unknown table {checks.shown(key)}; {hint}")
    return Variant(base.strip(), _options.overrides(table), name, description.strip())


def text_of(variant: Variant) -> str:
    """A file that `parse` reads back."""
    head = {"name": variant.name, "description": variant.description, "base": variant.base}
    pairs = [*((key, value) for key, value in head.items() if value), *variant.options]

    def written(key: str, value: str) -> str:
        bare = key not in head and re.fullmatch(r"true|false|-?(0|[1-9]\d*)(\.\d+)?", value)
        return value if bare else json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    return "".join(f"{key} = {written(key, value)}\n" for key, value in pairs)


def with_own_keys(message: str) -> str:
    """The message of a failed load. An unknown option may be a misspelt key of the file."""
    unknown = re.search(r"unknown option '(.*)'; choose from", message)
    if unknown and (hint := _core.suggest(unknown[1], _KEYS)).startswith("did you mean"):
        return f"unknown key {unknown[1]!r}; {hint}"
    return message


def _take(table: dict[str, Any], key: str, default: str = "") -> str:
    return checks.text(key, table.pop(key, default))


def check_format(value: object) -> None:
    if value != str(FORMAT) and checks.whole("format", value, 1, 2**63) > FORMAT:
        raise _core.InputError(
            f"format = {value} is newer than format {FORMAT}, which pierule {_core.version} "
            "reads; upgrade pierule"
        )

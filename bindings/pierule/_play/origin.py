"""Which file of rules a game came from, and with which options."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from pierule._play.handle import ORIGIN
from pierule._play.rules_file import Source


class Origin(NamedTuple):
    """All that it takes to make the game again, even where the file is not."""

    source: Source
    typed: str  # The path as the user gave it.
    steps: tuple[list[tuple[str, str]], ...] = ()  # The overrides of each `load`.

    def then(self, overrides: list[tuple[str, str]]) -> Origin:
        return self._replace(steps=(*self.steps, overrides)) if overrides else self

    @property
    def overrides(self) -> dict[str, str]:
        return dict(pair for step in self.steps for pair in step)


def origin_of(game: object) -> Origin | None:
    return vars(game).get(ORIGIN)


def spec_text(name: str, options: Mapping[str, str]) -> str:
    def quoted(value: str) -> str:
        plain = re.fullmatch(r"[^\s,()\[\]=\"']+", value)
        return value if plain else '"{}"'.format(re.sub(r'(["\\])', r"\\\1", value))

    listed = ", ".join(f"{key}={quoted(value)}" for key, value in options.items())
    return f"{name}({listed})" if options else name

"""The variants that a comparison is asked for, each with its name."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice, product
from typing import Any

from pierule._base import checks
from pierule._base import options as _options
from pierule._core import InputError
from pierule._play.game import Game, GameLike, as_argument, load

MOST_VARIANTS = 200

Variants = GameLike | Iterable[GameLike] | Mapping[str, GameLike]


def named(
    variants: Variants, grid: Mapping[str, object] | None, options: Mapping[str, object]
) -> dict[str, Game]:
    """Every variant at every point of the grid. An option with several values joins the grid."""
    if not isinstance(grid, Mapping | None):
        raise InputError(f"grid maps options to their values, not {checks.shown(grid)}")
    if twice := set(grid or ()) & set(options):
        raise InputError(f"{twice.pop()} is given twice")
    fixed = {name: value for name, value in options.items() if not _several(value)}
    varied = {**(grid or {}), **{name: options[name] for name in options if name not in fixed}}
    axes = {checks.text("an option", name): _listed(name, one) for name, one in varied.items()}
    bases = _bases(variants, fixed)
    if (count := len(bases) * math.prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise InputError(f"that makes {count:,} variants; the most is {MOST_VARIANTS}")

    found: dict[str, Game] = {}
    for (base, game), *values in product(bases, *axes.values()):
        point = dict(zip(axes, values, strict=True))
        setting = ", ".join(map("=".join, _options.overrides(point)))
        name = (f"{base}: {setting}" if len(bases) > 1 else setting) if point else base
        if name in found:
            raise InputError(f"the variant {name!r} is given twice")
        found[name] = load(game, **point)
    return found


def _several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _listed(name: str, given: Any) -> list[Any]:
    values = list(islice(given, MOST_VARIANTS + 1)) if _several(given) else [given]
    if not values:
        raise InputError(f"there is nothing to compare: {name} is empty")
    if len(values) > MOST_VARIANTS:
        raise InputError(f"{name} makes too many variants; the most is {MOST_VARIANTS}")
    return sorted(values, key=str) if isinstance(given, set | frozenset) else values


def _bases(variants: Variants, fixed: Mapping[str, object]) -> list[tuple[str, Game]]:
    if isinstance(variants, Mapping):
        pairs = _listed("the list of variants", variants.items())
        return [(checks.text("a name", name), load(game, **fixed)) for name, game in pairs]
    games = [load(game, **fixed) for game in _listed("the list of variants", variants)]
    names = [game._title or str(game) for game in games]
    uses = Counter(names)
    return [
        (n if uses[n] == 1 else as_argument(game) or str(game), game)
        for n, game in zip(names, games, strict=True)
    ]

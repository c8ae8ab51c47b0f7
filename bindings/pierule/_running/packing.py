"""A study's result as JSON, and back. Only the kinds of value that are asked for can be made."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from pierule import _core
from pierule._base.result import Result
from pierule._play.bots.network import Network, named
from pierule._play.game import from_spec, is_code
from pierule._play.state import State

Kinds = Mapping[str, type[Result]]
"""The classes of results that may be made, by their names."""


def packed(value: Any) -> Any:
    """What JSON has no word for becomes an object with one key, which names its kind."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list):
        return [*map(packed, value)]
    if isinstance(value, tuple):
        return {"tuple": [*map(packed, value)]}
    if isinstance(value, dict):
        return {"dict": {key: packed(item) for key, item in value.items()}}
    if isinstance(value, State):
        return {"State": _packed_state(value)}
    if isinstance(value, Network):  # The file keeps it in a table of its own.
        return {"Network": value.name}
    if isinstance(value, Result):
        held = {one.name: packed(getattr(value, one.name)) for one in fields(value)}
        return {type(value).__name__: held}
    columns = {name: [str(own.dtype), packed(own.tolist())] for name, own in value.items()}
    return {"DataFrame": {"index": value.index.tolist(), "columns": columns}}


def unpacked(data: Any, kinds: Kinds) -> Any:
    if isinstance(data, list):
        return [unpacked(item, kinds) for item in data]
    if not isinstance(data, dict):
        return data
    ((kind, held),) = data.items()
    match kind:
        case "float":
            return float(held)
        case "tuple":
            return tuple(unpacked(held, kinds))
        case "dict":
            return {key: unpacked(item, kinds) for key, item in held.items()}
        case "State":
            return _state(held)
        case "Network":
            return named(f"#{held.removeprefix('#')}")
        case "DataFrame":
            return _frame(held)
    # A field that a later release added is left out, and one that is missing has its default.
    names = [one.name for one in fields(kinds[kind]) if one.name in held]
    return kinds[kind](**{name: unpacked(held[name], kinds) for name in names})


def _frame(held: dict[str, Any]) -> Any:
    import pandas as pd

    # Before pandas 3, "str" would turn a missing value into text.
    columns = {
        name: pd.Series(unpacked(values, {}), dtype=None if dtype == "str" and values else dtype)
        for name, (dtype, values) in held["columns"].items()
    }
    return pd.DataFrame(columns).set_axis(held["index"] or range(0))


def _packed_state(state: State) -> dict[str, Any] | None:
    """Rules in Python are code, which the file does not hold."""
    game = state.game
    if is_code(game):
        return None
    words = {"title": game._title, "description": game._description}
    return {"game": game.spec, **words, "moves": state.history}


def _state(held: dict[str, Any] | None) -> State | None:
    """None if the rules are not at hand, as when their plugin is not loaded."""
    if held is None:
        return None
    try:
        return State(from_spec(held["game"], [], held["title"], held["description"]), held["moves"])
    except _core.InputError:
        return None

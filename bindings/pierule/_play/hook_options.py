"""The keyword parameters of a variant's hooks, which are options of the variant."""

import inspect
from collections.abc import Callable
from typing import Any

from pierule._base.options import Value
from pierule._play.hosted import CONVENTIONS

_TAKEN = ("base", "legal", "goal", *CONVENTIONS)


def defaults(hook: Callable[..., Any] | None, given: int) -> dict[str, Value]:
    """Of the parameters after the `given` ones, which pierule fills."""
    try:
        parameters = [*inspect.signature(hook).parameters.values()] if hook else []
    except (TypeError, ValueError):
        return {}
    return {
        one.name: one.default
        for place, one in enumerate(parameters)
        if (
            one.kind is one.KEYWORD_ONLY
            or (one.kind is one.POSITIONAL_OR_KEYWORD and place >= given)
        )
        and isinstance(one.default, Value)
        and not one.name.startswith("_")
        and one.name.lower() not in _TAKEN
    }

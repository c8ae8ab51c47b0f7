"""The plain attributes of a game's class as its options, where that leaves the game whole."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import math
import textwrap
from collections.abc import Mapping
from typing import Any

from pierule import _core
from pierule._base import checks, options
from pierule._play.digest import digest
from pierule._play.handle import own_state
from pierule._play.hosted import CONVENTIONS

_KEPT = ("_title", "_description", "_overrides", "name", *CONVENTIONS)
_NAMED = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


def plain(game: object) -> dict[str, options.Value]:
    """Those of the instance, and those that its class sets."""
    held: dict[str, Any] = {}
    for holder in [*reversed(_classes(type(game))), game]:
        held |= vars(holder)
    return {
        name: value
        for name, value in held.items()
        if isinstance(value, options.Value)
        and not (name.startswith("_") or name in (*_KEPT, "chances", "evaluate", "show"))
        and not _is_cached(game, name)
    }


def parsed(owner: str, name: str, text: str, like: object, *, real: bool = False) -> options.Value:
    """The text as a value of the type of `like`. Komi may always be a fraction."""
    if isinstance(like, str):
        return text
    if like is None:
        return options.parsed(text)
    if isinstance(like, bool):
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
        raise _core.SpecError(f"{owner}: {name} must be true or false, not {checks.shown(text)}")
    real = real or name == "komi" or isinstance(like, float)
    with contextlib.suppress(ValueError):
        if isinstance(like, int):
            return int(text)
    with contextlib.suppress(ValueError):
        if (number := float(text)).is_integer() and isinstance(like, int):
            return int(number)
        if real and math.isfinite(number):
            return number
    wanted = "a number" if real else "a whole number"
    raise _core.SpecError(f"{owner}: {name} must be {wanted}, not {checks.shown(text)}")


def obstacle(game: Any, name: str) -> str | None:
    """Why the attribute cannot be varied, if it cannot."""
    kind: type = type(game)
    if name not in _parameters(kind) and not _stands_alone(kind, name):
        return f"make {name} a parameter of `__init__`"
    try:
        again = _made(game, {})
    except Exception:
        return "`__init__` must keep each of its arguments as an attribute of the same name"
    ours, theirs = _compared(game), _compared(again)
    for key in {**ours, **theirs}:
        if key not in ours or key not in theirs or not _alike(ours[key], theirs[key]):
            return f"`__init__` does not give the same {key} again from the game's attributes"
    return None


def varied(game: Any, texts: Mapping[str, str]) -> Any:
    """A new instance. `texts` are by the names of `plain`."""
    title, now, parameters = type(game).__name__, plain(game), _parameters(type(game))
    changes: dict[str, options.Value] = {}
    for name, text in texts.items():
        declared = parameters.get(name)
        if declared and declared.default is None:
            like = None if text == "none" else now[name]
        else:
            like = now[name]
        real = declared is not None and "float" in str(declared.annotation)
        if (value := parsed(title, name, text, like, real=real)) != now[name]:
            if why := obstacle(game, name):
                raise _core.SpecError(f"only the class {title} can vary its {name}: {why}")
            changes[name] = value
    if not changes:
        return game.__copy__()
    try:
        return _made(game, changes)
    except Exception as error:
        given = ", ".join(f"{name}={texts[name]}" for name in changes)
        cause = str(error) or type(error).__name__
        raise _core.SpecError(f"{title} refuses {given}: {cause}") from error


def _made(game: Any, changes: Mapping[str, object]) -> Any:
    kind: type = type(game)
    state = own_state(game)
    parameters, values = _parameters(kind), {**plain(game), **changes}
    held = {name[1:]: value for name, value in state.items() if name[0] == "_"} | state | values
    loose = {
        name: value
        for name, value in values.items()
        if name not in parameters and _stands_alone(kind, name)
    }
    twin: Any = object.__new__(kind)
    # The spec leaves out what the class sets, for as long as it has that value.
    loose = {name: value for name, value in loose.items() if getattr(kind, name, ...) != value}
    vars(twin).update({name: value for name, value in loose.items() if hasattr(kind, name)})
    twin.__init__(**{name: held[name] for name in parameters if name in held})
    vars(twin).update(loose)
    for name in _KEPT:
        if name in state and (name[0] == "_" or name not in vars(twin)):
            vars(twin)[name] = state[name]
    return twin


def _compared(game: Any) -> dict[str, object]:
    """Containers may be caches, so their contents count only if an argument was not kept."""
    state = {name: value for name, value in own_state(game).items() if not _is_cached(game, name)}
    if any({name, f"_{name}"}.isdisjoint(state) for name in _parameters(type(game), every=True)):
        return state
    return {
        name: value if isinstance(value, options.Value) else type(value).__name__
        for name, value in state.items()
        if not name.startswith("_")
    }


def _alike(one: object, other: object) -> bool:
    try:
        return one is other or digest(one) == digest(other)
    except (_core.InputError, RecursionError):
        return False


def _is_cached(game: object, name: str) -> bool:
    return isinstance(getattr(type(game), name, None), functools.cached_property)


def _parameters(kind: Any, *, every: bool = False) -> dict[str, inspect.Parameter]:
    if kind.__init__ is object.__init__:
        return {}
    _, *found = inspect.signature(kind.__init__).parameters.values()
    return {one.name: one for one in found if every or one.kind in _NAMED}


def _classes(kind: type) -> list[type]:
    libraries = ("pierule", "builtins", "abc", "typing")
    return [one for one in kind.__mro__ if one.__module__.partition(".")[0] not in libraries]


@functools.lru_cache(maxsize=256)
def _stands_alone(kind: type, name: str) -> bool:
    """Whether it is set to a constant and read as `self.name`, and nothing is derived from it."""
    try:
        trees = [ast.parse(textwrap.dedent(inspect.getsource(one))) for one in _classes(kind)]
    except (OSError, TypeError, SyntaxError):
        return False
    nodes = [node for tree in trees for node in ast.walk(tree)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    inside = {node for one in functions for line in one.body for node in ast.walk(line)}
    made = {node for one in functions if one.name.endswith("init__") for node in ast.walk(one)}
    uses = [
        node
        for node in nodes
        if (isinstance(node, ast.Attribute) and node.attr == name)
        or (isinstance(node, ast.Name) and node.id == name and node not in inside)
    ]
    constants: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            with contextlib.suppress(ValueError, TypeError):
                ast.literal_eval(node.value)
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                constants.update(ast.walk(targets[0]) if len(targets) == 1 else ())
    reads = [use for use in uses if use not in constants]
    if not reads or not all(ast.unparse(use) == f"self.{name}" for use in reads):
        return False
    if not all(isinstance(use.ctx, ast.Load) for use in reads):
        return False
    if made.isdisjoint(constants.intersection(uses)):
        return hasattr(kind, name)  # It gets its value before `__init__` runs.
    # It gets its value after `__init__`, which must not read it, nor call what might.
    stores = {
        node.value
        for node in made
        if isinstance(node, ast.Attribute) and node.attr not in dir(kind) and node not in reads
    }
    return all(node in stores for node in made if isinstance(node, ast.Name) and node.id == "self")

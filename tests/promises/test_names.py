"""Programs keep working: no line of names.txt may ever go.

To pin what a change adds: python tests/promises/test_names.py > tests/promises/names.txt
"""

import argparse
import dataclasses
import inspect
from pathlib import Path

import pierule
from pierule._faces import cli
from pierule._faces.serve.app import application
from pierule.rl import pierule_v0, pierule_v1

PINNED = Path(__file__).with_name("names.txt")


def parameters(function):
    """A parameter that can be given by position is pinned with it."""
    found = inspect.signature(function).parameters.values()
    for place, one in enumerate(one for one in found if one.name not in ("self", "cls")):
        if not one.name.startswith("_") and one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL):
            yield one.name if one.kind == one.KEYWORD_ONLY else f"{place}:{one.name}"


def members(name, value):
    if inspect.isfunction(value):
        yield name, ["()", *parameters(value)]
    elif inspect.isclass(value) and value.__module__.startswith("pierule"):
        own = [kind for kind in value.__mro__ if kind.__module__.startswith("pierule")]
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        names = {field.name for field in fields}.union(*map(vars, own))
        public = sorted(one for one in names if not one.startswith("_"))
        yield name, ["class", *public]
        for one in public:
            if inspect.isfunction(method := getattr(value, one, None)):
                yield f"{name}.{one}", ["()", *parameters(method)]
    else:
        yield name, ["value"]


def surface():
    for module in (pierule, pierule.board, pierule.stats, pierule.rl, pierule_v0, pierule_v1):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))
    (verbs,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    for verb, parser in verbs.choices.items():
        yield f"verb:{verb}", [flag for action in parser._actions for flag in action.option_strings]
    for name in pierule.games():
        game = pierule.load(name)
        yield (
            f"game:{name}",
            [f"{key}={value}".replace(" ", "_") for key, value in game.options.items()],
        )
    for name in ("random", "uct", "mcts", "alphabeta", "best"):
        yield f"bot:{name}", ["spec", *pierule.bot(name).options]
    for name in ("gtp", "uci", "gomocup"):
        yield f"bot:{name}", ["spec", *pierule.bot(name, cmd="true").options]
    yield "routes", sorted(application("127.0.0.1").openapi()["paths"])


def test_every_pinned_name_is_still_there():
    now = {name: set(parts) for name, parts in surface()}
    pinned = [line.split() for line in PINNED.read_text().splitlines()]
    assert len(pinned) > 100
    assert [
        (name, lost) for name, *parts in pinned if (lost := {*parts} - now.get(name, set()))
    ] == []


if __name__ == "__main__":
    for name, parts in surface():
        print(name, *parts)

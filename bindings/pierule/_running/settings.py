"""How the settings of a run differ from those in its results file."""

import contextlib
import json
from collections.abc import Mapping
from typing import Any

from pierule import _core
from pierule._base import checks
from pierule._play.bots import model_option
from pierule._play.bots.bot import bot
from pierule._play.game import from_spec

SIGNATURES = "signatures"
PYTHON_RULES = "python rules"
IN_PYTHON = "games in python"  # Their places among the run's games.
LEVELS = "levels"  # Those that a climbing study has begun.
# These settings are not compared here: the first two may change, and `sameness` judges the others.
_APART = ("version", LEVELS, SIGNATURES, PYTHON_RULES, IN_PYTHON)


def difference(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> tuple[str, str] | None:
    """The first setting that differs, and how, in words."""
    stored, wanted = _without_files(stored), _without_files(json.loads(json.dumps(wanted)))
    for name in {**wanted, **stored}:
        old, new = stored.get(name), wanted.get(name)
        if name not in _APART and old != new and _respelt(old) != new:
            return name, _in_words(name, _respelt(old), new)
    return None


def _without_files(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A model is known by its hash, and its file may move."""
    plain, bots, names = dict(settings), settings.get("bots"), settings.get("names")
    if isinstance(plain.get("bot"), str):
        plain["bot"] = model_option.by_hash(plain["bot"])
    if isinstance(bots, list) and all(isinstance(spec, str) for spec in bots):
        plain["bots"] = [*map(model_option.by_hash, bots)]
        if isinstance(names, list) and len(names) == len(bots):
            # A tournament may have named such a bot after its spec, file and all.
            pairs = zip(bots, names, strict=True)
            plain["names"] = ["" if model_option.named_in(spec) else name for spec, name in pairs]
    return plain


def _respelt(value: Any) -> Any:
    """Specs as this release spells them, which may know more options."""
    if isinstance(value, list):
        return [_respelt(item) for item in value]
    if isinstance(value, dict):
        return {name: _respelt(item) for name, item in value.items()}
    if isinstance(value, str):
        with contextlib.suppress(_core.InputError):
            return from_spec(value, []).spec
        with contextlib.suppress(_core.InputError):
            if model_option.named_in(value):
                return model_option.respelt(value, short=False)
            return bot(value).spec
    return value


def _in_words(name: str, old: Any, new: Any) -> str:
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        key = next(key for key in old if old[key] != new[key])
        return _in_words(f"{name}: {key}", old[key], new[key])
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return _in_words(name, *next(pair for pair in zip(old, new) if pair[0] != pair[1]))  # noqa: B905
    if isinstance(old, str) and isinstance(new, str):
        (kind, *before), (other, *after) = _pieces(old), _pieces(new)
        if kind != other:
            return f"{name} {kind!r}, not {other!r}"
        if was := [piece for piece in before if piece not in after]:
            now = [piece for piece in after if piece not in before]
            return f"{name} {kind}({', '.join(was)}), not {kind}({', '.join(now)})"
    return f"{name} {checks.shown(old)}, not {checks.shown(new)}"


def _pieces(spec: str) -> list[str]:
    name, _, options = spec.partition("(")
    return [name, *options.removesuffix(")").split(", ")]

"""Numba's report, which runs over dozens of lines, as one cause in a designer's words."""

from __future__ import annotations

import re

from pierule._play.board.faults import Place
from pierule._play.board.jit.program import Program, UncompilableError

_TYPES = {
    r"(Literal\[)?u?int": "a whole number",
    r"float": "a fraction",
    r"(Literal\[)?bool": "True or False",
    r"Literal\[str|unicode": "a text",
    r"none|Optional": "None",
    r"(Uni)?Tuple": "a tuple",
    r"(reflected )?list|LiteralList": "a list",
    r"set": "a set",
    r"Dict": "a dict",
    r"(readonly )?array": "an array",
    r"range": "a range or a ray",
    r"Cells": "a set of cells",
    r"Move": "a move",
    r"Board": "the board",
    r"Slot": "a counter",
}
# By the name of the function that has no form for its arguments.
_CALLS = {
    "winner": "the result is a colour, DRAW or None, not {0}",
    "getitem": "{0} cannot be indexed by {1}",
    "setitem": "in {0}, {2} cannot be stored under {1}",
    "bool": "{0} cannot be tested for truth; ask for its len",
    "eq": "{0} cannot be compared with {1}",
    "ne": "{0} cannot be compared with {1}",
}
_CAUSES = {
    r"Unknown attribute 'named'": "`named` compiles only with one cell's name, in quotes",
    r"Unknown attribute 'kind' of type (?P<type>.*)": "{type} is no move; an Action makes those",
    r"Unknown attribute '(?P<name>\w+)' of type (?P<type>.*)": "{type} has no `{name}`",
    r"Untyped global name '(?P<name>\w+)'": "compiled rules cannot use `{name}`",
    r"Cannot infer the type of variable '(?P<name>\w+)'": "nothing shows what `{name}` will hold",
    r"Cannot unify (?P<type>.*) and (?P<other>.*) for": "one value may be {type} or {other}",
    r"Can't unify return type from the following types: (?P<types>.*)": "it returns {types}",
    r"Cannot capture .* variable '(?P<name>\w+)'": "a function handed on cannot use `{name}`",
    r"Invalid use of (?P<type>Cells|u?int\d+) with param": "{type} cannot be called; drop the ()",
    r'Cannot bind .* due to "TypeError: (?P<name>.*)"': "a call does not fit: {name}",
}


def explained(error: Exception, program: Program) -> UncompilableError:
    """The report runs from the innermost cause outwards."""
    text = re.sub(r"\x1b\[\d*m|(_f)?__\d+\b", "", str(error))
    files = {one.file for one in program.functions if Place(one.file, 0).is_users}
    mentions = re.findall(r'File "(.+?)", line (\d+)|at (\S.*?) \((\d+)\)', text)
    places = (
        Place(file, int(one[1] or one[3]))
        for one in mentions
        for file in files
        if file.endswith((one[0] or one[2]).lstrip("./"))
    )
    return UncompilableError((_cause(text) or type(error).__name__)[:200], next(places, None))


def is_about_lengths(error: Exception) -> bool:
    """Whether a tuple met a list, or a tuple of another length."""
    return bool(re.search(r"Can(no|')t unify .*Tuple", str(error)))


def _cause(text: str) -> str:
    if call := re.search(r">>> (\w+)\((.*)\)", text):
        kinds = _kinds(call[2])
        usual = f"`{call[1].strip('_')}` cannot take {' and '.join(kinds) or 'nothing'}"
        return _CALLS[call[1]].format(*kinds, *"???") if call[1] in _CALLS else usual
    lines = (line.strip() for line in text.splitlines())
    first = next((line for line in lines if line and not line.startswith("Failed in")), "")
    for pattern, cause in _CAUSES.items():
        if found := re.match(pattern, first):
            parts = {
                key: part if key == "name" else " or ".join(_kinds(part))
                for key, part in found.groupdict().items()
            }
            return cause.format(**parts)
    return first.partition(", defined at")[0]


def _kinds(types: str) -> list[str]:
    """Of Numba's types, with commas between them."""
    count = 1
    while count:
        types, count = re.subn(r"\([^()]*\)|<[^<>]*>", "", types)
    return [
        next((words for start, words in _TYPES.items() if re.match(start, one)), one)
        for one in types.split(", ")
        if one
    ]

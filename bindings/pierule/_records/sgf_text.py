"""SGF's syntax and character sets, which sgfmill and the codecs read."""

import contextlib
import re
from collections.abc import Iterator
from types import ModuleType
from typing import NamedTuple

import chardet

from pierule import _core

Node = dict[str, list[str]]

_START = r"^[^\S\n]*+\(\s*+;\s*+[A-Za-z]++\s*+\["
START = re.compile(_START, re.MULTILINE)
_START_IN_BYTES = re.compile(_START.encode(), re.MULTILINE)
_CHARSET = re.compile(rb"CA\[([\w-]{1,30})\]")
_NO_CHARSETS = ("iso-8859-1", "utf-8", "utf8", "punycode", "idna")  # Or too often untrue.
_UNDECLARED = ("cp1252", "gb18030", "euc-kr", "shift_jis", "big5")
_MOSTLY = 10  # Whole characters to each broken one, in a file that is UTF-8 nonetheless.
# A comment would have the bracket escaped, and a variation does not begin with these.
_ROOT = re.compile(rb"\(\s*+;\s*+(?:FF|GM|SZ|CA|AP|GN|EV|PB|PW|DT|US|KM|RU)\s*+\[[^\]\\(]*+\]")
_MOVE = re.compile(rb";\s*+[BW]\[")


class Tree(NamedTuple):
    """The main line of one game, or why it has none."""

    nodes: list[Node]
    fault: str = ""
    cut_short: bool = False  # Whether moves follow its last bracket.


def grammar() -> ModuleType:
    try:
        from sgfmill import sgf_grammar
    except ImportError:
        raise _core.InputError("SGF needs sgfmill: pip install 'pierule[sgf]'") from None
    module: ModuleType = sgf_grammar
    return module


def begins(text: str) -> bool:
    return text.lstrip().startswith("(;")


def recoded(data: bytes) -> bytes:
    """SGF as UTF-8. It may be in any character set, and servers cut names inside a character."""
    if data.isascii() or b"\0" in data:
        return data
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    declared = _CHARSET.search(data)
    if not broken or not (declared or _START_IN_BYTES.search(data.removeprefix(b"\xef\xbb\xbf"))):
        return data
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    only_cut = text.count("\ufffd]") >= broken
    if whole >= (1 if only_cut else _MOSTLY * broken):
        return text.encode()
    if declared and (name := declared[1].decode().lower()) not in _NO_CHARSETS:
        with contextlib.suppress(LookupError, ValueError):
            return data.decode("gb18030" if name == "gb2312" else name, "replace").encode()
    found = (
        "cp1252" if only_cut else chardet.detect(data, include_encodings=_UNDECLARED)["encoding"]
    )
    return data.decode(found, "replace").encode() if found else data


def trees(text: str) -> list[Tree]:
    data = text.replace("\xa0", " ").encode()
    data = re.sub(rb"\A\s*+\((?=\s*+[A-Z]++\[)", b"(;", data)  # Some leave out the first node's ;
    found = list(_until_a_fault(data))
    if not found:
        raise _core.InputError("this is not well-formed SGF: no SGF data found")
    start, last = found[-1]
    if last.fault:
        # Where a broken game ends is not known, so the rest is cut wherever a game seems to begin.
        starts = [root.start() for root in _ROOT.finditer(data, data.index(b"(", start) + 1)]
        for first, end in zip(starts, [*starts[1:], len(data)], strict=False):
            found += _until_a_fault(data[first:end])
    return [tree for _, tree in found]


def _until_a_fault(data: bytes) -> Iterator[tuple[int, Tree]]:
    """Each tree with its place."""
    syntax, opening = grammar(), re.compile(rb"\(\s*+;")
    begun = opening.search(data)
    while begun:
        start, end = begun.start(), syntax.tokenise(data, begun.start())[1]
        try:
            tree = syntax.parse_sgf_game(data[start:end])
        except ValueError as error:
            near = data[max(start, end - 15) : end + 15].decode(errors="replace")
            yield start, Tree([], f"this is not well-formed SGF: {error}, near {near!r}")
            return
        nodes = [
            {k: [syntax.simpletext_value(v).decode().strip() for v in node[k]] for k in node if k}
            for node in syntax.main_sequence_iter(tree)
        ]
        begun = opening.search(data, end)
        stray = _MOVE.search(data, end, begun.start() if begun else len(data))
        yield start, Tree(nodes, cut_short=stray is not None)


def text_of(nodes: list[Node]) -> str:
    syntax = grammar()
    tree = syntax.Coarse_game_tree()
    tree.sequence = [
        {k: [syntax.escape_text(v.encode(errors="replace")) for v in node[k]] for k in node}
        for node in nodes
    ]
    return str(syntax.serialise_game_tree(tree).decode())

"""Hex games as links to trmph.com's board, one to a line. A link is text: nothing is fetched."""

import functools
import re
import urllib.parse

from pierule import _core
from pierule._play.dialects import resized
from pierule._play.game import Game, load
from pierule._records import typed
from pierule._records.transcript import Entry, Transcript, transcript_of

LINK = re.compile(
    r"(?:trmph\.com/(?P<game>\w++)/board/?|^(?=#[0-9]++,[a-z][0-9]))#(?P<rest>[^\s<>\"')\]]*+)",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_REMARK = 1000
_MOVE = re.compile(r"swap|[a-z][0-9]++|[^,].*+")


def read(text: str, given: Game | None) -> list[Entry]:
    return [
        functools.partial(_record, link, given)
        for line in text.split("\n")
        for link in LINK.finditer(line.strip())
    ]


def _record(link: re.Match[str], given: Game | None, _doubts: list[str]) -> Transcript:
    if (name := (link["game"] or "hex").lower()) != "hex":
        raise _core.InputError(f"only trmph's links to Hex are read, not those to {name[:50]}")
    size, _, moves = urllib.parse.unquote(link["rest"]).lower().rstrip(".,;").partition(",")
    if not re.fullmatch("[0-9]{1,4}", size):
        raise _core.InputError("a link to trmph needs the board's size, as in board#11,a1b2")
    words = _MOVE.findall(moves)
    game = resized(given or load("hex"), int(size), int(size))
    state = typed.replayed((load(game, swap=True) if "swap" in words else game).start(), words)
    remark = link.string[link.end() : link.end() + _LONGEST_REMARK].strip(" \t<>\"')]")
    return transcript_of(state, {"Comment": remark} if remark and "#" not in remark else {})

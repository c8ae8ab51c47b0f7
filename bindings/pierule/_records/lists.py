"""Tags and a list of moves: what `.game`, PGN and typed games have in common."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pierule import _core
from pierule._base import checks
from pierule._play.game import is_classic
from pierule._play.state import RESULTS, State
from pierule._records.transcript import DRAW, PLAYERS, WINS
from pierule._records.typed import LONGEST, Notation, bare, key

_KNOWN = ("Game", "Result", "Termination", "Final", "Source", "Event", "Site", "Date", "Round")
_TAGS = {name.lower(): name for name in (*_KNOWN, *PLAYERS, "White", "Black", "FEN", "SetUp")}

# Each branch either consumes what it scans or ends the reading, so the time is linear.
# No group is possessive, since Python before 3.11.5 matches those wrongly.
_SHARED = r"""
    \[\s*+(?P<tag>\w[\w+\#=:-]*+)\s*+
      (?: "(?P<value>(?:[^"\\\n]|\\.|"(?![^\S\n]*+\]))*)" | [“„”](?P<curly>[^\]\n]*)[“”] )\s*+\]
    | \{[^}]*+\} | ^[%\#].*+ | [\s,\u200b]++ | """
_GAME_TOKEN = re.compile(
    _SHARED + r"; | (?P<word>[^\s,;{}\[\]\u200b]++) | (?P<stray>.)", re.VERBOSE | re.MULTILINE
)
_PGN_TOKEN = re.compile(
    _SHARED + r";.*+ | \$\d++ | [()] | (?P<word>[^\s,;{}\[\]()$\u200b]++) | (?P<stray>.)",
    re.VERBOSE | re.MULTILINE,
)
_STRAYS = {"{": "a comment is not closed", "[": 'a tag is not written [Name "value"]'}
_FIRST_TAG = re.compile(r'\[\s*+(?:\w++\s*+["“„”]|(?:Game|Result|FEN)\b(?!\s*+\d++\]))')
_FIRST_TURN = re.compile(r"^[^\S\n]*+1[.:)]", re.MULTILINE)
_PROSE = re.compile(r"\b(?!pass|swap|roll|off\b|out\b)[^\W\d]{3}", re.IGNORECASE)
_NUMBER = re.compile(r"\d++(?:[.…]++|[:)])")
_MARK = re.compile(r"[!?.…+=#]++|[+=]/?[-+=]|-/?\+|e\.p\.")
_RESULTS = {"1/2": DRAW, "0.5-0.5": DRAW, "draw": DRAW} | {result: result for result in RESULTS}
_RESIGNS = ("resign", "resigns", "resigned")
_COLOURS = {"chess": ("white", "black"), "go": ("black", "white"), "hex": ("black", "white")}


class Word(NamedTuple):
    line: int
    text: str

    @property
    def unnumbered(self) -> str:
        number = _NUMBER.match(self.text)
        return self.text[number.end() :] if number else self.text


@dataclass
class Listing:
    """One game of a text, before its moves are played."""

    tags: dict[str, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)


def is_word(move: str) -> bool:
    """Whether a move's name would be read back as one word."""
    token = _GAME_TOKEN.fullmatch(f" {move}", 1)
    return bool(token and token["word"]) and len(move) <= LONGEST and not _NUMBER.fullmatch(move)


def listings(text: str, *, pgn: bool = False) -> list[Listing]:
    """The games of a text. Tags that follow moves begin the next."""
    games = [Listing()]
    for line, token in _tokens(text, pgn):
        if token["word"]:
            games[-1].words.append(Word(line, token["word"]))
            continue
        if games[-1].words:
            games.append(Listing())
        name = _TAGS.get(token["tag"].lower(), token["tag"])
        if name in games[-1].tags:
            raise _core.InputError(f"line {line}: a second {name[:50]} tag in one game")
        value = re.sub(r'\\([\\"])', r"\1", token["value"] or token["curly"] or "")
        games[-1].tags[name] = " ".join(value.split()) if name in _KNOWN[:4] else value
    if len(games) > 1 and not games[-1].words and games[-1].tags.keys().isdisjoint(games[-2].tags):
        below = games.pop()
        games[-1].tags |= below.tags
    return games


def _tokens(text: str, pgn: bool) -> Iterator[tuple[int, re.Match[str]]]:
    """The tags and the words of the main line, each with its line."""
    start = _title_length(text)
    line = 1 + text.count("\n", 0, start)
    variations: list[int] = []  # The lines on which they open.
    for token in (_PGN_TOKEN if pgn else _GAME_TOKEN).finditer(text, start):
        if token["stray"] or (pgn and token[0] == ")" and not variations):
            raise _core.InputError(f"line {line}: {_STRAYS.get(token[0], f'stray {token[0]!r}')}")
        if pgn and token[0] == "(":
            variations.append(line)
        elif pgn and token[0] == ")":
            variations.pop()
        elif (token["tag"] or token["word"]) and not variations:
            yield line, token
        line += token[0].count("\n")
    if variations:
        raise _core.InputError(f"line {variations[0]}: a variation is not closed")


def _title_length(text: str) -> int:
    tag, turn = _FIRST_TAG.search(text), _FIRST_TURN.search(text)
    if tag and (not turn or turn.start() > tag.start() or _FIRST_TURN.search(text, tag.end())):
        return tag.start()
    if turn and _PROSE.search(text, 0, turn.start()):
        title = text[: turn.start()]
        return len(title) if title.count("{") == title.count("}") else 0
    return 0


def replay(listing: Listing, state: State, notation: Notation) -> dict[str, str]:
    """Plays the moves on `state`. Gives the tags, with the ending that the last words state."""
    tags = dict(listing.tags)
    if "Result" in tags:
        tags["Result"] = _result(tags["Result"] or "*") or tags["Result"]
    for index, word in enumerate(listing.words):
        if not (text := word.unnumbered):
            continue
        # A word is a move before it is anything else: 0-1 is one in Mehen, 25:a0 in Prime Pickings.
        if _play(state, notation, text) or (
            text != word.text and _play(state, notation, word.text)
        ):
            continue
        if _MARK.fullmatch(text) or _is_bare_number(text, state):
            continue
        if _ends(listing.words, index, state, tags):
            break
        try:
            notation.resolve(state, text)
        except _core.IllegalMoveError as error:
            raise _core.IllegalMoveError(f"line {word.line}: {error}\n{state}") from None
    return tags


def _play(state: State, notation: Notation, text: str) -> bool:
    found = notation.find(state, text) if len(text) <= LONGEST else []
    if len(found) == 1:
        state.play(found[0])
    return len(found) == 1


def _is_bare_number(text: str, state: State) -> bool:
    if not text.isdigit() or is_classic(state.game):
        return False
    return not any(move[0].isdigit() for move in state.legal_moves())


def _result(text: str) -> str | None:
    return _RESULTS.get(key(text[:LONGEST]).replace(" ", ""))


def _ends(words: list[Word], first: int, state: State, tags: dict[str, str]) -> bool:
    """Whether the words from `first` on state an ending, which then goes into the tags."""
    rest = [word for word in words[first:] if word.unnumbered]
    said = [bare(word.unnumbered.strip("()")).lower() for word in rest]
    colours = _COLOURS.get(state.game.name, ())
    resigns = any(text in _RESIGNS for text in said)
    others = (*_RESIGNS, *colours) if resigns else ()
    if not all(_result(text) or text in others for text in said):
        if _result(said[0]) == "*" or said[0] in _RESIGNS:
            cause = f"{checks.shown(rest[0].text)} ends the game, but more words follow"
            raise _core.InputError(f"line {rest[0].line}: {cause}")
        return False
    results = {tags.get("Result"), *map(_result, said)}
    results |= {WINS[1 - colours.index(text)] for text in said if text in colours}
    stated = sorted(result for result in results if result and result != "*")
    if len(stated) > 1:
        both = " and ".join(map(checks.shown, stated))
        raise _core.InputError(f"line {rest[0].line}: the result is given as {both}")
    if stated:
        tags["Result"] = stated[0]
    if resigns and not state.over:
        tags["Result"] = stated[0] if stated else WINS[1 - _next_mover(state)]
        tags["Termination"] = "resignation"
    return True


def _next_mover(state: State) -> int:
    """The colour to move, or the one for which the dice are about to be thrown."""
    ahead = state.copy()
    while ahead.to_move < 0 and not ahead.over:
        ahead.play(ahead.legal_moves()[-1])
    return max(ahead.to_move, 0)

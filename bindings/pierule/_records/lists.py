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
_DECISIVE = ("Game", "Result", "FEN", "Variant", "White", "Black")

# Each branch consumes what it scans, or else the reading skips it, so the time is linear.
# No group is possessive, since Python before 3.11.5 matches those wrongly.
_TAG = r"""
    \[\s*+(?P<tag>\w[\w+\#=:-]*+)\s*+
      (?: "(?P<value>(?:[^"\\\n]|\\.|"(?![^\S\n]*+\]))*)"\s*+\]
        | [“„”](?P<curly>[^\]\n]*)[“”]\s*+\] """
_A_TAG = r'[^\S\n]*+\[\w++[^\S\n]*+["“„”]'
# A comment that meets another and the next game's tags before it ends was not closed.
_SKIPPED = r"| \{[^{}]*+\} | \{(?:[^}\n]++|\n(?!" + _A_TAG + r"))*\} | ^[%\#].*+ | [\s,\u200b]++ | "
_GAME_TOKEN = re.compile(
    _TAG + ")" + _SKIPPED + r"; | (?P<word>[^\s,;{}\[\]\u200b]++) | (?P<stray>.)",
    re.VERBOSE | re.MULTILINE,
)
_PGN_TOKEN = re.compile(
    _TAG
    + r'| "(?P<loose>.*)"[^\S\n]*+\]?[^\S\n]*+$ )'  # It ends in a backslash, or lacks its bracket.
    + _SKIPPED
    + r";.*+ | \$\d++ | [()] | (?P<word>[^\s,;{}\[\]()$\u200b]++) | (?P<stray>.)",
    re.VERBOSE | re.MULTILINE,
)
_NEXT_GAME = re.compile(r"^[^\S\n]*+[^\s\[].*+\n\s*+(?=" + _A_TAG + ")", re.MULTILINE)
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


class _Tag(NamedTuple):
    name: str
    value: str


class _Fault(NamedTuple):
    cause: str
    opens_line: bool  # Whether it is a tag at the start of a line, and so may begin a game.


_UNCLOSED = _Fault("a variation is not closed", opens_line=False)


@dataclass
class Listing:
    """One game of a text, before its moves are played."""

    tags: dict[str, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    fault: str = ""
    """Why the text of the game cannot be split."""

    def check(self) -> None:
        if self.fault or not (self.tags or self.words):
            raise _core.InputError(self.fault or "there are no tags and no moves")


def has_tags(text: str) -> bool:
    return _FIRST_TAG.search(text) is not None


def is_word(move: str) -> bool:
    """Whether a move's name would be read back as one word."""
    token = _GAME_TOKEN.fullmatch(f" {move}", 1)
    return bool(token and token["word"]) and len(move) <= LONGEST and not _NUMBER.fullmatch(move)


def listings(text: str, *, pgn: bool = False) -> list[Listing]:
    """The games of a text. Tags that follow moves begin the next."""
    games, last_line, closed = [Listing()], 0, False
    for line, token in _tokens(text, pgn):
        game, after_gap, last_line = games[-1], line > last_line + 1, line
        if isinstance(token, Word):
            begins = closed
        elif isinstance(token, _Tag):
            repeats = pgn and after_gap and token.name == next(iter(game.tags), None)
            begins = closed or bool(game.words) or repeats
        else:
            begins = closed or (token.opens_line and bool(game.words))
        if begins:
            games.append(game := Listing())
        closed = isinstance(token, _Fault)
        if isinstance(token, Word):
            game.words.append(token)
        elif isinstance(token, _Fault):
            game.fault = game.fault or f"line {line}: {token.cause}"
        elif token.name not in game.tags:
            game.tags[token.name] = token.value
        elif not pgn or (token.name in _DECISIVE and token.value != game.tags[token.name]):
            game.fault = game.fault or f"line {line}: a second {token.name[:50]} tag in one game"
        elif token.value != game.tags[token.name]:
            game.tags[token.name] += f"; {token.value}"
    last = games[-1]
    if len(games) > 1 and not (last.words or last.fault or last.tags.keys() & games[-2].tags):
        games[-2].tags |= last.tags
        games.pop()
    return games


def _tokens(text: str, pgn: bool) -> Iterator[tuple[int, Word | _Tag | _Fault]]:
    """The tags and the words of the main line, each with its line. A fault ends its game."""
    at = _title_length(text)
    line = 1 + text.count("\n", 0, at)
    variations: list[int] = []  # The lines on which they open.
    while token := (_PGN_TOKEN if pgn else _GAME_TOKEN).match(text, at):
        end = token.end()
        if token["stray"] or (pgn and token[0] == ")" and not variations):
            first = text.rfind("\n", 0, at) + 1
            cause = _STRAYS.get(token[0], f"stray {token[0]!r}")
            yield line, _Fault(cause, bool(re.fullmatch(r"\s*\[\w", text[first : end + 1])))
            following = _NEXT_GAME.search(text, first)
            end, variations = following.end() if following else len(text), []
        elif token["tag"] and variations and text[at - 1] == "\n":
            yield variations[0], _UNCLOSED
            end, variations = at, []
        elif pgn and token[0] == "(":
            variations.append(line)
        elif pgn and token[0] == ")":
            variations.pop()
        elif token["word"] and not variations:
            yield line, Word(line, token["word"])
        elif token["tag"] and not variations:
            yield line, _tag(token)
        line, at = line + text.count("\n", at, end), end
    if variations:
        yield variations[0], _UNCLOSED


def _tag(token: re.Match[str]) -> _Tag:
    name = _TAGS.get(token["tag"].lower(), token["tag"])
    written = token["value"] or token["curly"] or token.groupdict().get("loose") or ""
    value = re.sub(r'\\([\\"])', r"\1", written)
    return _Tag(name, " ".join(value.split()) if name in _KNOWN[:4] else value)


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
        tags["Result"] = result_of(tags["Result"] or "*") or tags["Result"]
    for index, word in enumerate(listing.words):
        if not (text := word.unnumbered):
            continue
        # A word is a move before it is anything else: 0-1 is one in Mehen, 25:a0 in Prime Pickings.
        if play(state, notation, text) or (text != word.text and play(state, notation, word.text)):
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


def play(state: State, notation: Notation, text: str) -> bool:
    """Plays a word if it names just one legal move."""
    found = notation.find(state, text) if len(text) <= LONGEST else []
    if len(found) == 1:
        state.play(found[0])
    return len(found) == 1


def _is_bare_number(text: str, state: State) -> bool:
    if not text.isdigit() or is_classic(state.game):
        return False
    return not any(move[0].isdigit() for move in state.legal_moves())


def result_of(text: str) -> str | None:
    return _RESULTS.get(key(text[:LONGEST]).replace(" ", ""))


def _ends(words: list[Word], first: int, state: State, tags: dict[str, str]) -> bool:
    """Whether the words from `first` on state an ending, which then goes into the tags."""
    rest = [word for word in words[first:] if word.unnumbered]
    said = [bare(word.unnumbered.strip("()")).lower() for word in rest]
    colours = _COLOURS.get(state.game.name, ())
    resigns = any(text in _RESIGNS for text in said)
    others = (*_RESIGNS, *colours) if resigns else ()
    if not all(result_of(text) or text in others for text in said):
        if result_of(said[0]) == "*" or said[0] in _RESIGNS:
            cause = f"{checks.shown(rest[0].text)} ends the game, but more words follow"
            raise _core.InputError(f"line {rest[0].line}: {cause}")
        return False
    results = {tags.get("Result"), *map(result_of, said)}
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

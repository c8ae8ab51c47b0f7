"""A book with an opening on each line: moves, Gomocup's offsets, or a position in EPD or FEN."""

import re
from typing import NamedTuple

from pierule import _core
from pierule._play.dialects import cell_name, sides
from pierule._play.game import Game, is_code
from pierule._play.state import State
from pierule._records import algebraic, formats, lists
from pierule._records.typed import Notation

_REMARK = re.compile(r"(?:(?<![^\s,])#|^%|^//).*+")
_COMMENT = re.compile(r"\{[^{}]*+\}")
_LATER_TURN = re.compile(r"\s*+(?!1\.)[0-9]++\.")
_FIRST_TURN = re.compile(r"\s*+1\.")
_TITLE = re.compile(
    r"(?!.*(?:/|\b[a-z][0-9]))(?=.*\b(?!pass|swap|roll)[^\W\d]{3}).*", re.IGNORECASE
)
_OFFSETS = re.compile(r"[-+]?[0-9]{1,4}(?:[\s,;]++[-+]?[0-9]{1,4})++[\s,;]*+")
_UCI = re.compile(r"(?:position\s++)?(?:(?:startpos|fen)\b)?\s*+(?:moves\b)?")
_FEN = re.compile(
    r"""(?P<board>\w++(?:/\w++){2,}(?:\s++[^\s;,"]++){0,3})
    (?P<counters>(?:\s++[0-9]++(?![^\s;,"])){0,2})(?P<rest>.*)""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"\bhmvc\s++([0-9]++)")
_COORDINATES = re.compile(r"(?:[a-h][1-8]-?[a-h][1-8][qrbn]?|[\s,;0-9.])*")
_LONGEST_MOVE = 16  # Of those that are typed without a space between them.


class Line(NamedTuple):
    text: str
    may_be_title: bool


def lines(text: str) -> list[tuple[int, Line]]:
    """Each opening with the number of its line. A list of numbered turns may take several."""
    found: list[tuple[int, list[str]]] = []
    for number, whole in enumerate(text.split("\n"), 1):
        if not (line := _REMARK.sub("", whole).strip()).strip(",; \t"):
            continue
        if found and _LATER_TURN.match(line) and _FIRST_TURN.match(found[-1][1][0]):
            found[-1][1].append(line)
        else:
            found.append((number, [line]))
    titles = next((n for n, (_, own) in enumerate(found) if not _TITLE.fullmatch(own[0])), 0)
    return [(number, Line(" ".join(own), n < titles)) for n, (number, own) in enumerate(found)]


def opening(line: Line, game: Game, doubts: list[str]) -> State | None:
    """None for a line that is no opening, and `doubts` then says why."""
    try:
        state = _played(line.text, game)
    except _core.IllegalMoveError:
        if not line.may_be_title or line.text.startswith(("position", "startpos")):
            raise
        doubts.append("it is taken for a title")
        return None
    if state.over and state.history:
        raise _core.InputError("the game is already over")
    if state.over:
        doubts.append("the game is over in this position, which is left out")
        return None
    return state


def _played(line: str, game: Game) -> State:
    notation, is_grid = Notation(), not is_code(game) and game.options.get("board") == "square"
    if line.startswith('"'):  # As a spreadsheet saves it.
        line = line.replace('"', " ").strip()
    if formats.is_chess(game):
        game, line = _position(game, _UCI.sub("", line, count=1).strip())
        if not _COORDINATES.fullmatch(line):
            notation = algebraic.Algebraic(game)
    elif _FEN.match(line) and line.count("/") == 7 and not is_code(game):
        raise _core.InputError("a FEN is a position of chess")
    elif is_grid and _OFFSETS.fullmatch(line := line.replace("\u2212", "-")):
        line = " ".join(_cells(game, [int(n) for n in re.findall("-?[0-9]+", line)]))
    state = game.start()
    for word in line.replace(",", " ").split() if "{" not in line else _uncommented(line):
        if word in state.legal_moves():
            state.play(word)
        else:
            for part in filter(None, word.split(";")):
                _play(state, notation, part)
    return state


def _uncommented(line: str) -> list[str]:
    return _COMMENT.sub(" ", line).replace(",", " ").split()


def _position(game: Game, line: str) -> tuple[Game, str]:
    """The game that begins at a line's FEN, if it has one, and the moves that follow."""
    if not (fen := _FEN.match(line)):
        return game, line
    clock = _CLOCK.search(fen["rest"])
    counters = fen["counters"] or (f" {clock[1]}" if clock else "")
    word, _, moves = " ".join(fen["rest"].split()).partition(" ")
    return algebraic.with_fen(game, fen["board"] + counters), moves if word == "moves" else ""


def _cells(game: Game, offsets: list[int]) -> list[str]:
    if len(offsets) % 2:
        raise _core.InputError(
            f"offsets from the centre come in pairs, but there are {len(offsets)}"
        )
    (width, height), cells = sides(game), []
    for right, down in zip(offsets[::2], offsets[1::2], strict=True):
        column, row = width // 2 + right, height // 2 + down
        if not (0 <= column < width and 0 <= row < height):
            raise _core.InputError(f"the offset {right},{down} is off the board")
        cells.append(cell_name(column, row))
    return cells


def _play(state: State, notation: Notation, word: str) -> None:
    """Plays a word, which may have a turn's number, a result, or several moves without spaces."""
    rest = lists.Word(0, word).unnumbered
    while rest and not lists.play(state, notation, rest):
        if lists.result_of(rest) or not rest.strip(".…"):
            return
        ends = range(min(len(rest) - 1, _LONGEST_MOVE), 1, -1)
        cuts = (end for end in ends if rest[end].isalpha())
        if (cut := next((c for c in cuts if lists.play(state, notation, rest[:c])), None)) is None:
            state.play(notation.resolve(state, rest))
            return
        rest = rest[cut:]

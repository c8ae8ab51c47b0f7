"""Gomoku as Piskvork and Gomocup record it: a header, a line for each move, and the players."""

import functools
import re

from pierule import _core
from pierule._base import checks
from pierule._play.dialects import Gomoku, StandardGomoku, cell_name, resized
from pierule._play.game import Game, load
from pierule._play.state import State
from pierule._records import typed
from pierule._records.transcript import DRAW, PLAYERS, WINS, Entry, Transcript, transcript_of

HEADER = re.compile(
    r"^[^\S\n]*+Piskvorky\s++([0-9]{1,4})x([0-9]{1,4})(?:,[ 0-9:]*+, *+([01]))?.*+", re.MULTILINE
)
_MOVE = re.compile(r"(-?[0-9]{1,9}) *+, *+(-?[0-9]{1,9})(?: *+, *+(-?[0-9]++))?")
_VERDICT = re.compile(r"([012]),(.*)")
_ERROR_CODE = re.compile(r"-?[0-9]++")


def read(text: str, given: Game | None) -> list[Entry]:
    headers = list(HEADER.finditer(text))
    if not headers:
        raise _core.InputError("there is no first line such as 'Piskvorky 15x15, 11:11, 0'")
    ends = [*(header.start() for header in headers[1:]), len(text)]
    return [
        functools.partial(_record, header, text[header.end() : end], given)
        for header, end in zip(headers, ends, strict=True)
    ]


def _record(header: re.Match[str], body: str, given: Game | None, doubts: list[str]) -> Transcript:
    moves, footer = _parts(body)
    tags = _tags(footer, second_begins=header[3] == "1")

    def replayed(rules: Game) -> State:
        cells = (cell_name(int(move[1]) - 1, int(move[2]) - 1) or move[0] for move in moves)
        return typed.replayed(resized(rules, int(header[1]), int(header[2])).start(), cells)

    try:
        state = replayed(given or load(Gomoku.named_by(tags.get("Event", ""))))
    except _core.IllegalMoveError:
        if given is not None:
            raise
        state = replayed(load(StandardGomoku.name))  # Piskvork does not say if six in a row won.
    if (verdict := tags.pop("Verdict", None)) and not state.over:
        # It counts from the player who moved first after the opening, whose stones took no time.
        opening = next((n for n, move in enumerate(moves) if move[3] != "0"), 0)
        result = DRAW if verdict == "0" else WINS[(int(verdict) - 1 + opening) % 2]
        tags |= {"Result": result, "Termination": "adjudication"}
        if result != DRAW:
            doubts.append(f"nobody has five, and {result} assumes an opening of {opening} stones")
    return transcript_of(state, tags)


def _parts(body: str) -> tuple[list[re.Match[str]], list[str]]:
    """The moves, and the lines that follow them."""
    moves: list[re.Match[str]] = []
    footer: list[str] = []
    for line in filter(None, map(str.strip, body.split("\n"))):
        if not (move := _MOVE.fullmatch(line)):
            footer.append(line)
        elif len(footer) >= 3 and _ERROR_CODE.fullmatch(footer[-1]) and _VERDICT.fullmatch(line):
            footer.append(line)  # A tournament that is named by a number.
        elif footer:
            raise _core.InputError(f"move {len(moves) + 1} is {checks.shown(footer[0])}, not x,y")
        else:
            moves.append(move)
    return moves, footer


def _tags(footer: list[str], *, second_begins: bool) -> dict[str, str]:
    """The footer may have the two players, an error's code, and Gomocup's result and league."""
    tags: dict[str, str] = {}
    rest = list(footer)
    if len(rest) > 1 and (verdict := _VERDICT.fullmatch(rest[-1])):
        tags |= {"Event": verdict[2], "Verdict": verdict[1]}
        rest.pop()
    if rest and _ERROR_CODE.fullmatch(rest[-1]) and (code := rest.pop()) not in ("-1", "0"):
        tags["ErrorCode"] = code
    if len(rest) not in (0, 2):
        raise _core.InputError(f"{checks.shown(rest[0])} is neither a move nor one of two players")
    return tags | dict(zip(PLAYERS, rest[::-1] if second_begins else rest, strict=False))

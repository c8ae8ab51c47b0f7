"""Chess's positions and moves as people write them, which python-chess reads."""

from __future__ import annotations

import contextlib
import functools
import io
import re
from typing import TYPE_CHECKING

from pierule import _core
from pierule._play.dialects.chess import board_of
from pierule._play.game import Game, load
from pierule._play.state import State
from pierule._records.typed import LONGEST, Notation, bare, unlikeness

if TYPE_CHECKING:
    import chess

NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_FIGURES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
# What may stand between two moves, or alone: numbers, judgements, and older marks of a check.
_BESIDE = re.compile(r"(?:[0-9]{1,4}\.|[\W_]|e\.?p|ch|dbl|dis|mate|TN|[NDP])*")


def check_installed() -> None:
    try:
        import chess  # noqa: F401
    except ImportError:
        raise _core.InputError("PGN needs python-chess: pip install 'pierule[pgn]'") from None


def with_fen(game: Game, fen: str) -> Game:
    """python-chess tidies a FEN that lacks fields, or whose en passant square does not fit."""
    try:
        return load(game, fen="_".join(fen.split()))
    except _core.InputError as refusal:
        check_installed()
        import chess

        with contextlib.suppress(ValueError):
            board = chess.Board(fen)
            if board.status() & chess.STATUS_INVALID_EP_SQUARE:
                board.ep_square = None
            if board.has_legal_en_passant():
                board.halfmove_clock = 0
            return load(game, fen=board.fen())
        raise refusal from None


@functools.lru_cache(maxsize=2**14)
def tokens(word: str) -> tuple[str, ...]:
    """The moves and results that python-chess finds in a word.

    It passes over whatever it does not know, and so would read `Sf3` as `f3` and drop `Nf9`. A word
    of which more than marks would be left is therefore given back whole.
    """
    import chess.pgn

    found: list[str] = []

    class Listener(chess.pgn.BaseVisitor[None]):
        def begin_parse_san(self, board: chess.Board, san: str) -> chess.pgn.SkipType:
            found.append(san)
            return chess.pgn.SKIP

        def visit_result(self, result: str) -> None:
            found.append(result)

        def result(self) -> None:
            return None

    text = re.sub("(?<=[18])/(?=[QRBN])", "=", word.translate(_FIGURES)).replace(":", "x")
    if len(text) > 10 * LONGEST:
        return (word,)
    if chess.SAN_REGEX.match(text):
        return (text,)
    chess.pgn.read_game(io.StringIO(f". {text}"), Visitor=Listener)
    gaps, rest = [], text
    for token in found:
        gap, _, rest = rest.partition(token)
        gaps.append(gap)
    # A letter before a square is a piece, whatever else it may mean.
    is_clear = all(map(_BESIDE.fullmatch, [*gaps, rest])) and not any(g[-1:] == "D" for g in gaps)
    return tuple(found) if is_clear else (word,)


class Algebraic(Notation):
    """Standard algebraic notation, for one game from its start."""

    def __init__(self, game: Game) -> None:
        check_installed()
        self._board = board_of(game)

    def _at(self, state: State) -> chess.Board:
        for move in state._moves[len(self._board.move_stack) :]:
            self._board.push_uci(move.replace("-", ""))
        return self._board

    def find(self, state: State, word: str) -> list[str]:
        text = bare(word).translate(_FIGURES)
        found = self._parsed(state, text)
        if not found:
            cases = (text.lower(), text.capitalize(), text.upper())
            found = sorted({move for case in cases for move in self._parsed(state, case)})
        return (found or super().find(state, word)) if not state.over else []

    def _parsed(self, state: State, text: str) -> list[str]:
        import chess

        board = self._at(state)
        try:
            moves = [board.parse_san(text)]
        except chess.AmbiguousMoveError:
            moves = []
            for origin in chess.SQUARE_NAMES:
                with contextlib.suppress(ValueError):
                    moves.append(board.parse_san(f"{text[0]}{origin}{text[-2:]}"))
        except ValueError:
            return []
        return [f"{move.uci()[:2]}-{move.uci()[2:]}" for move in moves if move]

    def spelled(self, state: State, move: str) -> str:
        board = self._at(state)
        return board.san(board.parse_uci(move.replace("-", "")))

    def distance(self, state: State, word: str, move: str) -> tuple[float, float]:
        return 0, unlikeness(word, self.spelled(state, move))

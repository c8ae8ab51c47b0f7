"""Moves as people type them."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable

from pierule._base import checks
from pierule._core import IllegalMoveError
from pierule._play.state import State

LONGEST = 200
"""No move's name is longer, so no longer word is compared with any."""

_NEAREST = 6
_DASHES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | {"\u2044": "/"}
)
_CELL = re.compile(r"(?<![a-z])([a-z])(\d{1,3})")
# A joint between two numbers stays, or else 1-12 and 11-2 would be the same.
_JOINT = re.compile(r"(?<=\d)[-x\xd7](?=[a-z]+\d)|(?<=\d)[-=](?=[a-z])|[()]")
_SYNONYMS = {"passes": "pass", "swaps": "swap", "swap-sides": "swap"}


class Notation:
    """A way to spell moves. This one is pierule's own, with allowance for how people type."""

    def find(self, state: State, word: str) -> list[str]:
        """The legal moves that a word may name."""
        legal = state.legal_moves()
        if word in legal:
            return [word]
        wanted = key(word)
        return [move for move in legal if key(move) == wanted]

    def plain(self, word: str) -> str:
        """The word with pierule's names for its cells."""
        return word

    def spelled(self, state: State, move: str) -> str:
        """A legal move, as a message offers it."""
        return move

    def distance(self, state: State, word: str, move: str) -> tuple[float, float]:
        """How far the cells of a word lie from a move's, and then how unlike the two look."""
        word, move = key(self.plain(word)), key(move)
        return _steps(word, move), unlikeness(word, move)

    def resolve(self, state: State, word: str) -> str:
        found = self.find(state, word) if len(word) <= LONGEST else []
        if len(found) == 1:
            return found[0]
        if state.over:
            raise IllegalMoveError(
                f"illegal move {checks.shown(word)} after turn {state.turn}; "
                f"the game is over ({state.result})"
            )
        wanted, legal = key(self.plain(word[:LONGEST])), state.legal_moves()
        # A promotion without its piece, or a wall without its side, could be several moves.
        found = found or [
            move for move in legal if re.sub(r"(?<=\d)[a-z]+$", "", key(move)) == wanted
        ]
        if len(found) > 1:
            fault, offer = "ambiguous", "it could be"
        else:
            fault, offer = "illegal", "the nearest legal moves are"
            found = sorted(legal, key=lambda move: self.distance(state, word[:LONGEST], move))
        mover = "chance" if state.to_move < 0 else f"colour {state.to_move}"
        moves = ", ".join(self.spelled(state, move) for move in found[:_NEAREST])
        raise IllegalMoveError(
            f"{fault} move {checks.shown(word)} for {mover} in turn {state.turn}; {offer} {moves}"
        )


def resolve(state: State, word: str) -> str:
    """The legal move that a word names. `IllegalMoveError` lists the nearest if there is none."""
    return Notation().resolve(state, checks.text("a move", word, IllegalMoveError).strip())


def replayed(start: State, words: Iterable[str]) -> State:
    """An error gives the move's number and the board."""
    state = start.copy()
    for number, word in enumerate(words, 1):
        try:
            state.play(resolve(state, word))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}\n{state}") from None
    return state


def bare(word: str) -> str:
    """A word with plain characters, and without the marks that may follow a move."""
    if not word.isascii():
        word = "--" if word in ("\u2013", "\u2014") else word  # As a word processor corrects it.
        word = unicodedata.normalize("NFKC", word[:LONGEST]).translate(_DASHES)
    return word.rstrip("!?+#.") or word


@functools.lru_cache(maxsize=2**14)
def key(word: str) -> str:
    """What all spellings of a move have in common."""
    word = bare(word).lower()
    if word.isalnum() and "x" not in word:
        return _SYNONYMS.get(word, word)
    if len(word) > 1 and not word.strip("-"):
        return "pass"
    word = _JOINT.sub("", word.replace(":", "-"))
    own, slash, other = _SYNONYMS.get(word, word).partition("/")
    return "+".join(sorted(own.split("+"))) + slash + other


def unlikeness(word: str, move: str) -> float:
    return 1 - difflib.SequenceMatcher(None, word, move).ratio()


def _steps(word: str, move: str) -> float:
    typed, legal = _CELL.findall(word), _CELL.findall(move)
    if not typed or len(typed) != len(legal):
        return float("inf")
    pairs = zip(typed, legal, strict=True)
    return sum(abs(ord(a) - ord(b)) + abs(int(m) - int(n)) for (a, m), (b, n) in pairs)

"""Moves as people type them."""

import re

from pierule._state import State


def resolve(state: State, word: str) -> str:
    """The legal move that a word names. Raises `IllegalMoveError` if there is none."""
    key = _key(word)
    found = [move for move in state.legal_moves() if _key(move) == key]
    move = found[0] if len(found) == 1 else word
    state._position.after(move)
    return move


def _key(word: str) -> str:
    word = word.strip().lower().rstrip("!?")
    return "pass" if word in ("--", "----") else re.sub("[-:]", "", word)

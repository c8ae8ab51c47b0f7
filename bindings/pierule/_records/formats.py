"""The formats of records, and how each is known."""

import re
from typing import Protocol

from pierule._play.game import Game, games, is_code
from pierule._records import game_format, pgn, psq, sgf, sgf_text, trmph
from pierule._records.transcript import Entry, Transcript


class Reader(Protocol):
    """What the module of each format offers."""

    def read(self, text: str, given: Game | None) -> list[Entry]:
        """At least one entry. It raises only for what is wrong with the whole text."""


class Writer(Protocol):
    """What the module of a format that is also written offers."""

    def check(self, game: Game | None) -> None:
        """Raises if a package is missing, or if the format cannot hold the game."""

    def write(self, record: Transcript) -> str: ...


WRITERS: dict[str, Writer] = {".game": game_format, ".sgf": sgf, ".pgn": pgn}
_READERS: dict[str, Reader] = {".sgf": sgf, ".hsgf": sgf, ".pgn": pgn, ".psq": psq}

_GAME_TAG = re.compile(r'\[\s*+Game\s*+["“„”]\s*+([\w-]*+)', re.IGNORECASE)
_PGN_TAG = re.compile(r'\[\s*+(?:White|Black|FEN)\s*+["“„”]', re.IGNORECASE)
_ALGEBRAIC = re.compile(r"\b1\.\s*+N?[a-h][34](?!\S)")
_FIRST_CELL = re.compile(r"^[^\S\n]*+1[.:)]\s*+[a-z]\d", re.IGNORECASE | re.MULTILINE)


def reader_of(text: str, suffix: str, game: Game | None) -> Reader:
    """Whatever shows no other format is taken for typed moves."""
    by_suffix = _READERS.get(suffix.lower())
    may_be_chess = game is None or is_chess(game)
    is_pgn = may_be_chess and _PGN_TAG.search(text)
    if (tag := _GAME_TAG.search(text)) and by_suffix is not sgf and not sgf_text.begins(text):
        # Some organisers number a match's games with a tag of the same name.
        return pgn if is_pgn and tag[1].lower() not in games() else game_format
    if by_suffix is not None:
        return by_suffix
    if sgf_text.START.search(text):
        return sgf
    if is_pgn or (game is not None and may_be_chess and _ALGEBRAIC.search(text)):
        return pgn
    if psq.HEADER.search(text):
        return psq
    return trmph if trmph.LINK.search(text) and not _FIRST_CELL.search(text) else game_format


def is_chess(game: Game) -> bool:
    return not is_code(game) and game.name == "chess"

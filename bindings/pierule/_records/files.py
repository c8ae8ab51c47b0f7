"""Reading and writing records, in the format that a file's suffix or content shows."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pierule import _core
from pierule._base import checks, export, text_file
from pierule._play.game import Game, GameLike, is_code, load
from pierule._play.state import State
from pierule._records import game_format, pgn, sgf
from pierule._records.transcript import Transcript, transcript_of

_MOST_BYTES = 64 * 2**20


@dataclass(frozen=True, kw_only=True, repr=False)
class Record(Transcript):
    """A game that was written down: its `tags`, `moves` and `result`."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the record in the format that the suffix names: .game, .sgf or .pgn."""
        write_record(self, path)


class Format(Protocol):
    """What the module of each format offers."""

    def check(self, game: Game | None) -> None:
        """Raises if a package is missing, or if the format cannot hold the game."""

    def read(self, text: str, given: Game | None) -> Iterator[Transcript]: ...

    def write(self, record: Transcript) -> str: ...


_FORMATS: dict[str, Format] = {".game": game_format, ".sgf": sgf, ".pgn": pgn}
SUFFIXES = tuple(_FORMATS)

_SGF = re.compile(r"^[^\S\n]*+\(\s*+;\s*+[A-Za-z]++\s*+\[", re.MULTILINE)
_GAME_TAG = re.compile(r'\[\s*+Game\s*+["“„”]', re.IGNORECASE)
_PGN_TAG = re.compile(r'\[\s*+(?:White|Black|FEN)\s*+["“„”]', re.IGNORECASE)
_ALGEBRAIC = re.compile(r"\b1\.\s*+N?[a-h][34](?!\S)")
_CHARSET = re.compile(rb"CA\[([\w-]{1,30})\]")


def read_record(
    path: str | os.PathLike[str], game: GameLike | None = None, *, cells: str = "plain"
) -> Record:
    """Reads and replays a record in `.game`, SGF or PGN, or a typed list of moves.

    `game` takes the place of its `Game` tag. `cells="doubled"` reads the doubled columns in which
    boards of hexagons are often printed.
    """
    with _reading(path) as (text, suffix):
        return _only(_parse(text, suffix, game, cells))


def read_records(
    path: str | os.PathLike[str], game: GameLike | None = None, *, cells: str = "plain"
) -> list[Record]:
    """Every game of a file, each read as by `read_record`."""
    records: list[Record] = []
    with _reading(path) as (text, suffix):
        try:
            for record in _parse(text, suffix, game, cells):
                records.append(record)
        except _core.InputError as error:
            raise type(error)(f"game {len(records) + 1}: {error}" if records else error) from None
    return records


def parse_record(text: str, game: GameLike | None = None, *, cells: str = "plain") -> Record:
    """As `read_record`, for the text of a file."""
    clean = text_file.cleaned(checks.text("a record", text))
    return _only(_parse(clean, "", game, cells))


@contextlib.contextmanager
def _reading(path: str | os.PathLike[str]) -> Iterator[tuple[str, str]]:
    """A file's text and suffix. Errors get its name."""
    file = checks.path("a record", path)
    try:
        yield _text_of(file), file.suffix.lower()
    except _core.InputError as error:
        raise type(error)(f"{checks.text('a path', str(file))}: {error}") from None


def _text_of(file: Path) -> str:
    data = text_file.read_bytes(file, _MOST_BYTES)
    try:
        data.decode()
    except UnicodeDecodeError:
        if charset := _CHARSET.search(data):  # SGF names its own, which may be any.
            name = charset[1].decode().lower()
            if name not in ("iso-8859-1", "punycode", "idna"):
                with contextlib.suppress(LookupError, ValueError):
                    data = data.decode("gb18030" if name == "gb2312" else name).encode()
    return text_file.decode(data)


def _parse(text: str, suffix: str, given: GameLike | None, cells: str) -> Iterator[Record]:
    if cells not in ("plain", "doubled"):
        raise _core.InputError(f"cells is 'plain' or 'doubled', not {checks.shown(cells)}")
    game = None if given is None else load(given)
    form = _format_of(text, suffix, game)
    if cells == "plain":
        read = form.read(text, game)
    elif form is game_format:
        read = game_format.read(text, game, doubled=True)
    else:
        raise _core.InputError("SGF and PGN have no doubled columns")
    return (Record(**vars(transcript)) for transcript in read)


def _format_of(text: str, suffix: str, game: Game | None) -> Format:
    if _GAME_TAG.search(text) and suffix != ".sgf" and not text.lstrip().startswith("(;"):
        return game_format
    if suffix in (".sgf", ".pgn"):
        return _FORMATS[suffix]
    if _SGF.search(text):
        return sgf
    if game is None:
        return pgn if _PGN_TAG.search(text) else game_format
    is_pgn = (
        not is_code(game)
        and game.name == "chess"
        and (_PGN_TAG.search(text) or _ALGEBRAIC.search(text))
    )
    return pgn if is_pgn else game_format


def _only(records: Iterator[Record]) -> Record:
    record = next(records)
    if next(records, None) is not None:
        raise _core.InputError("there are several games; pierule.read_records reads them all")
    return record


def check_format(path: str | os.PathLike[str], game: Game | None = None) -> Format:
    """The format that a suffix names. Raises if it cannot be written, or cannot hold the game."""
    file = checks.path("a file to write", path)
    if (form := _FORMATS.get(file.suffix.lower())) is None:
        name = checks.shown(file.name)
        raise _core.InputError(f"a record is written as .game, .sgf or .pgn, not {name}")
    form.check(game)
    return form


def record_text(game: State | Record) -> str:
    """A game in the `.game` format."""
    return game_format.write(_recorded(game))


def write_record(game: State | Record, path: str | os.PathLike[str]) -> None:
    """Writes a game in the format that the suffix names: .game, .sgf or .pgn."""
    write_records([game], path)


def write_records(games: Iterable[State | Record], path: str | os.PathLike[str]) -> None:
    records = map(_recorded, games)
    write_texts((check_format(path, one._game).write(one) for one in records), path)


def write_texts(texts: Iterable[str], path: str | os.PathLike[str]) -> None:
    with export.replacing(path) as file:
        for number, text in enumerate(texts):
            file.write(f"\n{text}" if number else text)


def _recorded(game: State | Record) -> Transcript:
    if isinstance(game, State):
        return transcript_of(game, {})
    if not isinstance(game, Record):
        raise _core.InputError(f"a State or a Record is written, not {checks.shown(game)}")
    return transcript_of(game.state, game.tags)  # Its tags may have been edited.

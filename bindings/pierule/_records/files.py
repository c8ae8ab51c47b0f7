"""Reading and writing records, in the format that a file's suffix or content shows."""

import contextlib
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pierule import _core
from pierule._base import checks, export, text_file
from pierule._play.game import Game, GameLike, load
from pierule._play.state import State
from pierule._records import formats, game_format, sgf_text
from pierule._records.transcript import Entry, Transcript, transcript_of

SUFFIXES = tuple(formats.WRITERS)

_MOST_BYTES = 64 * 2**20
_SKIPPING = 'errors="skip" or --skip-bad leaves out the games that cannot be read'


@dataclass(frozen=True, kw_only=True, repr=False)
class Record(Transcript):
    """A game that was written down: its `tags`, `moves` and `result`."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the record in the format that the suffix names: .game, .sgf or .pgn."""
        write_record(self, path)


def read_record(
    path: str | os.PathLike[str], game: GameLike | None = None, *, cells: str = "plain"
) -> Record:
    """Reads and replays a record in `.game`, SGF, PGN or PSQ, a trmph link, or typed moves.

    `game` takes the place of its `Game` tag. `cells="doubled"` reads the doubled columns in which
    boards of hexagons are often printed.
    """
    file = checks.path("a record", path)
    with named(file) as name:
        return _only(_entries(text_of(file), file.suffix, game, cells), name)


def read_records(
    path: str | os.PathLike[str],
    game: GameLike | None = None,
    *,
    cells: str = "plain",
    errors: str = "raise",
) -> list[Record]:
    """Every game of a file, each read as by `read_record`.

    With `errors="skip"`, a game that cannot be read is left out, and a warning names it.
    """
    if errors not in ("raise", "skip"):
        raise _core.InputError(f"errors is 'raise' or 'skip', not {checks.shown(errors)}")
    file, records = checks.path("a record", path), []
    with named(file) as name:
        entries = _entries(text_of(file), file.suffix, game, cells)
        for number, entry in enumerate(entries, 1):
            place = f"{name}: game {number}"
            try:
                records.append(_replayed(entry, place))
            except _core.InputError as error:
                if errors == "skip":
                    cause = str(error).partition("\n")[0]
                    warnings.warn(f"{place} is skipped: {cause}", stacklevel=2)
                elif len(entries) == 1:
                    raise
                else:
                    cause, end, board = str(error).partition("\n")
                    raise type(error)(f"game {number}: {cause}; {_SKIPPING}{end}{board}") from None
    return records


def parse_record(text: str, game: GameLike | None = None, *, cells: str = "plain") -> Record:
    """As `read_record`, for the text of a file."""
    clean = text_file.cleaned(checks.text("a record", text))
    return _only(_entries(clean, "", game, cells), "the record")


@contextlib.contextmanager
def named(file: Path) -> Iterator[str]:
    """Gives a file's name, and puts it before each error."""
    name = checks.text("a path", str(file))
    try:
        yield name
    except _core.InputError as error:
        raise type(error)(f"{name}: {error}") from None


def decoded(data: bytes) -> str:
    return text_file.decode(sgf_text.recoded(data))


def text_of(file: Path, most_bytes: int = _MOST_BYTES) -> str:
    return decoded(text_file.read_bytes(file, most_bytes))


def _entries(text: str, suffix: str, given: GameLike | None, cells: str) -> list[Entry]:
    if cells not in ("plain", "doubled"):
        raise _core.InputError(f"cells is 'plain' or 'doubled', not {checks.shown(cells)}")
    game = None if given is None else load(given)
    reader = formats.reader_of(text, suffix, game)
    if cells == "plain":
        return reader.read(text, game)
    if reader is not game_format:
        raise _core.InputError("only .game and typed moves have doubled columns")
    return game_format.read(text, game, doubled=True)


def _replayed(entry: Entry, place: str) -> Record:
    doubts: list[str] = []
    record = Record(**vars(entry(doubts)))
    for doubt in doubts:
        warnings.warn(f"{place}: {doubt}", stacklevel=3)
    return record


def _only(entries: list[Entry], place: str) -> Record:
    record = _replayed(entries[0], place)
    if len(entries) > 1:
        raise _core.InputError("there are several games; pierule.read_records reads them all")
    return record


def check_format(path: str | os.PathLike[str], game: Game | None = None) -> formats.Writer:
    """The format that a suffix names. Raises if it cannot be written, or cannot hold the game."""
    file = checks.path("a file to write", path)
    if (form := formats.WRITERS.get(file.suffix.lower())) is None:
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

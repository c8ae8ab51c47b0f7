"""Opening books: any file of records, or one with an opening on each line."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial

from pierule import _core
from pierule._base import checks
from pierule._play.dialects import SGF_DIALECTS
from pierule._play.game import Game, is_code, load
from pierule._play.state import State
from pierule._records import book_lines, files, formats, game_format, lists, pgn, trmph
from pierule._records.transcript import Entry

_SIDES = ("size", "width", "height")
_POSITION = ("fen", "setup")
_REMARK = re.compile(r"^[^\S\n]*+#(?![0-9]++,[a-z][0-9]).*+", re.MULTILINE)
_FIRST_TURN = re.compile(r"\b1\.")
_MOST_WARNINGS = 5

_Opening = Callable[[list[str]], State | None]


def read(path: str | os.PathLike[str], game: Game) -> list[State]:
    """The openings of a book, of which there is at least one, and none is over.

    One that is a position is a state of `game` with another `fen` or `setup`.
    """
    file, found, doubts = checks.path("a file of openings", path), [], []
    with files.named(file) as name:
        for place, opening in _openings(files.text_of(file), file.suffix, game):
            own: list[str] = []
            try:
                state = opening(own)
            except _core.InputError as error:
                raise _core.InputError(f"{place}, in {game}: {error}") from None
            found += [] if state is None else [state]
            doubts += [f"{name}: {place}: {doubt}" for doubt in own]
        if not found:
            raise _core.InputError("the file holds no opening")
    if len(doubts) > _MOST_WARNINGS:
        doubts[_MOST_WARNINGS:] = [f"{name}: there are {len(doubts):,} such warnings in all"]
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    return found


def _openings(text: str, suffix: str, game: Game) -> Iterator[tuple[str, _Opening]]:
    body = _REMARK.sub("", text)
    reader = formats.reader_of(body, suffix, game)
    is_movetext = reader is pgn and suffix.lower() == ".pgn" and _FIRST_TURN.search(body)
    if reader in (game_format, pgn) and not lists.has_tags(body) and not is_movetext:
        for number, line in book_lines.lines(text):
            yield f"line {number}", partial(book_lines.opening, line, game)
        return
    if reader is game_format:
        given = game if is_code(game) or not game_format.names_its_game(body) else None
    else:
        given = _plain(game)
    for number, entry in enumerate(reader.read(body if reader is trmph else text, given), 1):
        yield f"game {number}", partial(_adopted, entry, game)


def _plain(game: Game) -> Game | None:
    """The game's board and start under its usual rules, which is what other formats hold."""
    if is_code(game) or game.name not in (*SGF_DIALECTS, "chess"):
        return None
    options = game.options
    return load(game.name, **{k: options[k] for k in (*_SIDES, *_POSITION) if k in options})


def _adopted(entry: Entry, game: Game, doubts: list[str]) -> State:
    """A record's start and moves, under the rules of `game`."""
    record = entry(doubts)
    own, wanted = record._game.options, game.options
    if not is_code(game) and _board(record._game) != _board(game):
        raise _core.InputError(f"it is a game of {record._game}")
    usual = own if is_code(record._game) else load(record._game.name).options
    position = {k: own[k] for k in _POSITION if own.get(k) not in (usual.get(k), wanted.get(k))}
    state = load(game, **position).start()
    if state.over:
        raise _core.InputError("the game is already over")
    for move in record.moves:
        if move != "swap" or state._may_swap:  # A swap leaves the board as it is.
            state.play(move)
        if state.over:
            state.undo()
            while state.history[-1:] == ["pass"] and len(state.history) > 1:
                state.undo()
            doubts.append(f"it plays to the end, so only {len(state.history)} moves are taken")
            break
    return state


def _board(game: Game) -> object:
    """What two games must share for the moves of one to mean the same in the other."""
    dialect, options = SGF_DIALECTS.get(game.name), game.options
    sides = [options.get(side) or options.get("size") for side in _SIDES[1:]]
    return dialect.sgf_number if dialect else game.name, sides

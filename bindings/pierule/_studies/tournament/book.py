"""The openings of a match or tournament, from its arguments to what a series takes."""

from __future__ import annotations

import contextlib
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pierule._base import checks
from pierule._core import IllegalMoveError, InputError
from pierule._play.game import Game
from pierule._play.series import Series
from pierule._play.state import State
from pierule._running.runner import Runner
from pierule._studies.tournament import openings as _openings

_OPENING_MOVES = 2
_DRAWN = ("random", "balanced")


def checked_source(given: object) -> str | Path:
    return _openings.kind_of(given) or checks.path("a file of openings", given)


def checked_moves(given: object) -> int:
    return checks.whole("opening_moves", given, 1, 1000)


def check_drawn(source: object) -> None:
    if source not in _DRAWN:
        raise InputError("opening_moves needs openings that are random or balanced")


class Openings(NamedTuple):
    lines: list[list[str]]
    positions: list[Game]  # Empty, or the game that each line is played in.

    def begin(self, series: Series) -> Series:
        return replace(series, openings=self.lines, positions=self.positions)


class Book:
    """A file is read at once, so that a bad one is refused before a results file is begun."""

    def __init__(
        self, source: str | os.PathLike[str], moves: int | None, games: list[Game]
    ) -> None:
        self.kind, self._games = _openings.kind_of(source), games
        self._moves = moves or _OPENING_MOVES
        self._read = [[] if self.kind else _openings.states(source, game) for game in games]

    def settings(self) -> dict[str, object]:
        """What a results file keeps of it."""
        moves = self._moves if self.kind in _DRAWN else None
        return {"openings": self.kind or self._described(), "opening_moves": moves}

    def _described(self) -> str:
        """A book is known by what it holds, whatever its file's name and format."""
        books = [
            [_plain(opening, game) for opening in read]
            for game, read in zip(self._games, self._read, strict=True)
        ]
        held = books[0] if all(book == books[0] for book in books) else books
        return f"a file of {len(books[0]):,} with digest {_openings.keyed(held):016x}"

    def openings(self, place: int, games: int, runner: Runner, first: str) -> Openings:
        """Those for so many games of the game at `place`, whose `first` series is named."""
        game, pairs = self._games[place], (games + 1) // 2
        if self.kind not in _DRAWN:
            read = self._read[place]
            # The whole book decides, since a longer run must store its games in the same way.
            elsewhere = read[:pairs] if any(one.game != game for one in read) else []
            return Openings([one.history for one in read[:pairs]], [one.game for one in elsewhere])
        balanced = self.kind == "balanced"
        lines = _openings.drawn(game, self._moves, pairs, runner.seed, balanced=balanced)
        if balanced:
            lines = _as_begun(lines, game, self._moves, runner.stored(first, games).moves[::2])
        return Openings(lines, [])


def words(openings: str, moves: int | None) -> str:
    """A sentence on the settings of a book."""
    return f"Openings: {openings}{f', {moves} moves' if moves else ''}. "


def _plain(opening: State, game: Game) -> object:
    """Its moves, and for a position the options that make it so."""
    if opening.game == game:
        return opening.history
    usual = game.options
    own = {name: value for name, value in opening.game.options.items() if value != usual[name]}
    return sorted(own.items()), opening.history


def _as_begun(book: list[list[str]], game: Game, moves: int, begun: list[str]) -> list[list[str]]:
    """Stored pairs keep their openings, although the bot that screens them may have changed."""
    kept = []
    for played in begun:
        state, made = game.start(), 0
        for move in played.split():
            if made == moves and state.to_move >= 0:
                break
            made += state.to_move >= 0
            with contextlib.suppress(IllegalMoveError):  # Then the file is refused when checked.
                state.play(move)
        kept.append(state.history)
    if all(line == book[pair % len(book)] for pair, line in enumerate(kept)):
        return book
    return kept + [line for line in book if line not in kept]

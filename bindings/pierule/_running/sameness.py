"""Whether the game and the bots of stored games still play as they did.

A series is stored with marks: small samples of how its game and each of its bots play. The first
release stored none, so a few games of such a series are played again from their seeds.
"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pierule import _core
from pierule._play import signature
from pierule._play.bots.bot import Bot, Chooser, bot, shortened, spec_of
from pierule._play.digest import digest
from pierule._play.game import Game, from_spec, is_code
from pierule._play.series import Played, Series
from pierule._play.state import RESIGN, RESULTS, Outcome, State
from pierule._running.python_rules import rules_digest
from pierule._running.settings import PYTHON_RULES, SIGNATURES, difference
from pierule._running.store import Store, StoreError

MARKS = "marks"

_PYTHON = sys.implementation.cache_tag  # Digests compare only within one version of Python.
# Budgets for a quick sample of each searcher, in simulations or nodes.
_SMALL = {"uct": 64, "mcts": 64, "alphabeta": 200, "best": 64}
_REPLAYED = 4  # Games for each bot.
_RETRACED = 200  # Games whose moves are held against the rules.
_RULES_CHANGED = "the rules changed since its games were played"


def recorded(games: Sequence[Game]) -> dict[str, object]:
    """The settings that say which rules a file is of."""
    settings: dict[str, object] = {}
    if digests := [rules_digest(game) for game in games if is_code(game)]:
        settings[PYTHON_RULES] = {"python": _PYTHON, "digests": digests}
    return settings | {SIGNATURES: [signature.signature(game) for game in games]}


class Sameness:
    """Refuses, warns or lets pass, and changes nothing in the file."""

    def __init__(self, store: Store, games: Sequence[Game]) -> None:
        self._store, self._games = store, games
        self._abouts: dict[str, dict[str, Any]] = {}
        self._marks: dict[tuple[str, bool], dict[str | None, int]] = {}
        self._replayed: set[tuple[str, str]] = set()
        # The names of the games whose signature is not the one in the file.
        self._signed_otherwise: set[str] = set()
        self._warned: set[str] = set()

    def check_settings(self, stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
        old, new = stored.get(PYTHON_RULES), wanted.get(PYTHON_RULES)
        if found := difference(stored, wanted):
            name, words = found
            edited = f"{_RULES_CHANGED}: " if new and name in ("game", "variants") else ""
            raise self._refusal(f"{edited}it holds a run with {words}")
        if old and not new:
            raise self._refusal("it holds games of rules in Python, not of the built-in game")
        if not old and any(is_code(game) and _is_catalogued(game.spec) for game in self._games):
            raise self._refusal("it holds games of the built-in game, not of rules in Python")
        if new and isinstance(old, dict) and old.get("python") == _PYTHON:
            if old != new:
                raise self._refusal(f"{_RULES_CHANGED}: their Python code or its data was edited")
        elif new:
            writer = "another version of Python" if old else "an earlier pierule"
            self._warn(f"{writer} wrote it, so an edit to the Python rules may go unnoticed")
        self._abouts = self._store.series()
        pairs = zip(self._games, stored.get(SIGNATURES) or (), wanted[SIGNATURES], strict=False)
        self._signed_otherwise = {
            game.name for game, was, now in pairs if was != now and signature.bounded(game) is game
        }

    def holds(self, name: str) -> bool:
        """Whether the file had this series, and it is still to be checked."""
        return name in self._abouts

    def check(self, name: str, series: Series) -> None:
        if (about := self._abouts.pop(name, None)) is None:
            return
        game, old = series.start.game, about.get(MARKS)
        if is_code(game) or old is None:
            self._retrace(name, series)
        if old is None:
            self._replay(name, series)
            return
        for player, was, now in zip((None, *series.bots), old, self.marks(series), strict=False):
            if was != now:
                raise self._changed(game, player)

    def marks(self, series: Series) -> list[int | None]:
        """Of the game, and of each bot whose play is the build's to decide."""
        game, specs = series.start.game, [_small(player) for player in series.bots]
        known = self._marks.setdefault((game.spec, is_code(game)), {})
        if missing := [spec for spec in dict.fromkeys([None, *specs]) if spec not in known]:
            line = signature.random_game(signature.bounded(game).start())
            for spec in missing:
                if spec is None:
                    sample: object = signature.rules_signature(line), line[-1].history
                else:
                    sample = signature.search_signature(spec, line)
                known[spec] = digest(sample) % 2**48
        return [known[None], *(known[spec] if spec else None for spec in specs)]

    def _retrace(self, name: str, series: Series) -> None:
        """The stored moves must still be legal, and end each game as they did."""
        played = self._first_games(name, _RETRACED)
        for number, (moves, outcome) in enumerate(zip(played.moves, played.outcome, strict=True)):
            start = series.start_of(number)
            state = start.copy()
            try:
                for move in moves.split():
                    state.play(move)
            except _core.IllegalMoveError:
                raise self._changed(start.game, None) from None
            # A game that was resigned or forfeited is left open, and has a winner.
            conceded = not state.over and outcome < Outcome.DRAW
            ends_alike = (state.result, state.capped) == (
                RESULTS[outcome],
                outcome == Outcome.CAPPED,
            )
            if not (ends_alike or conceded):
                raise self._changed(start.game, None)

    def _replay(self, name: str, series: Series) -> None:
        """Each built-in bot must answer the other's stored moves as it did."""
        game, played = series.start.game, self._first_games(name, _REPLAYED)
        for seat, player in enumerate(series.bots):
            if not _is_built_in(player) or (game.spec, spec_of(player)) in self._replayed:
                continue
            self._replayed.add((game.spec, spec_of(player)))
            assert isinstance(player, Bot)
            if player.options.get("time") is None and player.options.get("threads", 1) == 1:
                for number, moves in enumerate(played.moves):
                    script = _Script([*series.start.history, *moves.split()])
                    bots = (script, player) if seat else (player, script)
                    again = replace(series, bots=bots, keep_moves=True, move_time=None)
                    if again.played(range(number, number + 1)).moves != [moves]:
                        raise self._changed(game, player)
            # The old signature sums three searchers, of which only mcts has changed since.
            elif _name(player) == "mcts" and game.name in self._signed_otherwise:
                raise self._changed(game, player)
            else:
                self._warn(
                    f"an earlier pierule wrote it, and the games of {player} do not repeat, so a "
                    "change to that bot may go unnoticed"
                )

    def _first_games(self, name: str, count: int) -> Played:
        return Played.joined(list(self._store.games(name, count)))

    def _changed(self, game: Game, player: Chooser | None) -> StoreError:
        if player is None:
            return self._refusal(f"{_RULES_CHANGED}: {game} now plays differently")
        return self._refusal(
            f"it holds games of a build that plays differently: {shortened(spec_of(player))} has "
            f"changed in {game}"
        )

    def _refusal(self, cause: str) -> StoreError:
        return self._store.refusal(f"{cause}; name another file")

    def _warn(self, words: str) -> None:
        if words not in self._warned:
            self._warned.add(words)
            warnings.warn(f"resuming {self._store.path}: {words}", stacklevel=2)


class _Script:
    """Makes the moves of a stored game, and resigns where they end."""

    def __init__(self, moves: list[str]) -> None:
        self._moves = moves

    def choose(self, state: State, seed: int, /) -> str:
        made = len(state.history)
        return self._moves[made] if made < len(self._moves) else RESIGN


def _is_catalogued(spec: str) -> bool:
    try:
        return from_spec(spec, []).spec == spec
    except _core.InputError:
        return False


def _name(player: Bot) -> str:
    return player.spec.partition("(")[0]


def _is_built_in(player: Chooser) -> bool:
    """Others are known by their names alone."""
    native = type(player) is Bot and player._function is None
    return native and isinstance(player, Bot) and _name(player) in ("random", *_SMALL)


def _small(player: Chooser) -> str | None:
    """The spec of a searcher with its own options, but a small budget that repeats."""
    if not (isinstance(player, Bot) and _is_built_in(player) and _name(player) in _SMALL):
        return None
    budget = {player._count_option or "": _SMALL[_name(player)]}
    return bot(player, time=None, threads=1, memory=1, **budget).spec

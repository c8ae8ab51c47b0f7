"""Records of single games, in the `.game` format. See docs/records.md."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field

from pierule import _checks, _core, _export, _text_file
from pierule._game import Game, GameLike, from_spec, load
from pierule._result import Result
from pierule._state import RESULTS, State

_MOST_BYTES = 4 * 2**20

_TOKEN = re.compile(
    r"""\[\s*(?P<tag>\w+)\s*"(?P<value>(?:[^"\\\n]|\\.)*)"\s*\]
      | \{[^}]*\} | \d+\.+ | [\s,]+
      | (?P<word>[^\s,{}\[\]]+)
      | (?P<stray>.)""",
    re.VERBOSE,
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Record(Result):
    game: str
    """The game's spec, with every option."""
    tags: dict[str, str]
    moves: list[str]
    result: str
    """By colour. The game may have been resigned, which leaves `state.result` at "*"."""
    _state: State = field(compare=False)

    @property
    def state(self) -> State:
        """The position after the last move."""
        return self._state.copy()

    def save(self, path: str | os.PathLike[str]) -> None:
        write_record(self, path)

    def __str__(self) -> str:
        ending = self.tags.get("Termination", "rules" if self._state.over else "unfinished")
        return f"{self._state.game}: {len(self.moves)} moves, result {self.result} ({ending})"


def read_record(path: str | os.PathLike[str], game: GameLike | None = None) -> Record:
    """Reads and replays a record. `game` takes the place of its `Game` tag."""
    file = _checks.path("a record", path)
    try:
        return parse_record(_text_file.read(file, _MOST_BYTES), game)
    except _core.InputError as error:
        raise type(error)(f"{_checks.text('a path', str(file))}: {error}") from None


def parse_record(text: str, game: GameLike | None = None) -> Record:
    tags: dict[str, str] = {}
    words: list[tuple[int, str]] = []
    line = 1
    for token in _TOKEN.finditer(text):
        if token["stray"]:
            cause = {"{": "a comment is not closed", "[": 'a tag is not written [Name "value"]'}
            raise _core.InputError(f"line {line}: {cause.get(token[0], f'stray {token[0]!r}')}")
        if token["tag"]:
            if (name := token["tag"].capitalize()) in tags:
                raise _core.InputError(f"line {line}: a second {name} tag; a file holds one game")
            tags[name] = re.sub(r"\\(.)", r"\1", token["value"])
        elif token["word"]:
            words.append((line, token["word"]))
        line += token[0].count("\n")

    state = _game_of(tags, game, [word for _, word in words]).start()
    claimed = tags.get("Result", "*")
    for line, word in words:
        try:
            state.play(word)
        except _core.IllegalMoveError as error:
            if word not in RESULTS or (line, word) != words[-1]:
                raise _core.IllegalMoveError(f"line {line}: {error}") from None
            claimed = tags.get("Result", word)
    _verify(tags, claimed, state)
    result = state.result if state.over else claimed
    return Record(game=state.game.spec, tags=tags, moves=state.history, result=result, _state=state)


def _game_of(tags: dict[str, str], given: GameLike | None, words: list[str]) -> Game:
    if given is None and "Game" not in tags:
        raise _core.InputError('there is no tag such as [Game "hex"]; add one, or name the game')
    # A record may come from anyone, so its tag is a spec and never the name of a file to read.
    game = from_spec(tags["Game"], []) if given is None else load(given)
    return load(game, swap=True) if "swap" in words else game


def _verify(tags: dict[str, str], claimed: str, state: State) -> None:
    if claimed not in RESULTS:
        raise _core.InputError(
            f"Result cannot be {claimed!r}; {_core.suggest(claimed, RESULTS[:4])}"
        )
    by_rules = tags.get("Termination", "").lower() == "rules"
    if (by_rules and not state.over) or (state.over and claimed not in ("*", state.result)):
        reached = f"give {state.result}" if state.over else "do not end the game"
        raise _core.InputError(
            f"the tags say that the game ended {claimed}, but its moves {reached}"
        )
    if "Final" in tags:
        lists = re.findall(r"([01])\s*:([^;]*)", tags["Final"].lower())
        drawn = {cell: int(colour) for colour, cells in lists for cell in cells.split()}
        if wrong := sorted({cell for cell, _ in drawn.items() ^ state.board.items()}):
            raise _core.InputError(f"the moves and the Final tag differ at {' '.join(wrong)}")


def record_text(state: State) -> str:
    return f'[Game "{state.game}"]\n[Result "{state.result}"]\n{" ".join(state.history)}\n'


def write_record(game: State | Record, path: str | os.PathLike[str]) -> None:
    with _export.replacing(path) as file:
        file.write(record_text(game if isinstance(game, State) else game.state))

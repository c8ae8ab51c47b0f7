"""A game that was written down, whatever the format."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from pierule import _core
from pierule._base import checks
from pierule._base.result import Result
from pierule._play.game import Game, is_code, load
from pierule._play.handle import handle_of
from pierule._play.state import RESULTS, State

PLAYERS = ("Colour0", "Colour1")
"""The tags that name who holds each colour at the end, after any swap."""
WINS = ("1-0", "0-1")  # By the winner's colour.
DRAW = "1/2-1/2"
IN_PYTHON = ("Rules", "Python")
"""The tag which says that `Game` is not of the catalogue, whatever its name."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")  # A file that has these is not taken for text.


@dataclass(frozen=True, kw_only=True, repr=False)
class Transcript(Result):
    """What each format reads and writes. `Record` adds the choice among the formats."""

    game: str
    """The game's spec, with every option."""
    tags: dict[str, str]
    """`Game`, `Result` and `Termination` are always among them."""
    moves: list[str]
    result: str
    """By colour. The game may have been resigned, which leaves `state.result` at "*"."""
    _game: Game = field(compare=False)

    @property
    def state(self) -> State:
        """The position after the last move."""
        return State(self._game, self.moves)

    def __str__(self) -> str:
        ending = self.tags["Termination"]
        return f"{self._game}: {len(self.moves)} moves, result {self.result} ({ending})"


Entry = Callable[[list[str]], Transcript]
"""Replays one game of a file, or raises. It adds to the list whatever it reads with a doubt."""


def transcript_of(state: State, given: Mapping[str, str]) -> Transcript:
    """Completes the tags, and raises `InputError` if the moves contradict them."""
    result, ending = given.get("Result", "*"), given.get("Termination", "")
    if result not in RESULTS:
        hint = _core.suggest(result[:100], RESULTS[:4])
        raise _core.InputError(f"Result cannot be {checks.shown(result)}; {hint}")
    if state.over and result == "*":
        result = state.result
    overruled = state.over and result != state.result and ending.lower() != "adjudication"
    if overruled or (ending.lower() == "rules" and not state.over):
        reached = f"give {state.result}" if state.over else "do not end the game"
        raise _core.InputError(
            f"the tags say that the game ended {result}, but its moves {reached}"
        )
    if "Final" in given and (wrong := differences(given["Final"], state)):
        raise _core.InputError(f"the moves and the Final tag differ at {' '.join(wrong)[:200]}")
    if not ending:
        unplayed = {"*": "unfinished", DRAW: "agreement"}.get(result, "resignation")
        ending = "rules" if state.over else unplayed
    game = state.game
    given = {name: _CONTROL.sub("\ufffd", value) for name, value in given.items()}
    tags = {"Game": "", **given, "Result": result, "Termination": ending} | {"Game": str(game)}
    if is_code(game):
        tags.setdefault(*IN_PYTHON)
    elif IN_PYTHON in tags.items():
        del tags[IN_PYTHON[0]]
    return Transcript(game=game.spec, tags=tags, moves=state.history, result=result, _game=game)


def differences(final: str, state: State) -> list[str]:
    """The cells at which a `Final` tag and the board differ."""
    lists = re.findall(r"([01])\s*+:([^;]*)", final.lower())
    drawn = {cell: int(colour) for colour, cells in lists for cell in re.findall(r"\w+", cells)}
    return sorted({cell for cell, _ in drawn.items() ^ state.board.items()})


def with_room(game: Game, moves: int) -> Game:
    """The game with a move limit that a record of so many moves stays below, unless one was set."""
    limit = next(one for one in handle_of(game).options if one.name == "max_moves")
    is_short = limit.value == limit.default != "none" and int(limit.value) < moves
    return load(game, max_moves=2 * moves) if is_short else game


def check_held(game: Game, form: str, held: Mapping[str, Collection[str]]) -> None:
    """Raises unless the game is one of `held`, and differs only in the options listed there."""
    if is_code(game) or game.name not in held:
        name = f"{game.name} in Python" if is_code(game) and game.name in held else game.name
        names = " and ".join(", ".join(held).rsplit(", ", 1))
        raise _core.InputError(f"{form} holds {names}, not {name}; use .game")
    for name, value, default, *_ in handle_of(game).options:
        if value != default and name not in held[game.name]:
            raise _core.InputError(f"{form} cannot hold {game.name} with {name}={value}; use .game")

"""The games of matches and tournaments as records."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pierule import _core
from pierule._play.game import from_spec
from pierule._play.series import DISPUTE, DISPUTED, Played
from pierule._play.state import RESULTS, State
from pierule._records import files, game_format
from pierule._records.transcript import IN_PYTHON, PLAYERS, transcript_of


class Encounter(NamedTuple):
    """Pairs of games between two bots, the first of which is player 0 in the first game."""

    spec: str
    bots: tuple[str, str]
    played: Played
    start: Sequence[str] = ()
    is_code: bool = False
    clock: str | None = None


def write(event: str, encounters: Iterable[Encounter], path: str | os.PathLike[str]) -> None:
    files.write_texts((text for one in encounters for text in _texts(event, one, path)), path)


def _texts(event: str, encounter: Encounter, path: str | os.PathLike[str]) -> Iterator[str]:
    try:
        game = None if encounter.is_code else from_spec(encounter.spec, [])
    except _core.SpecError:  # A game written in Python, of which a result keeps only the name.
        game = None
    form, played = files.check_format(path, game), encounter.played
    if game is None and form is not game_format:
        raise _core.InputError(f"only .game can hold {encounter.spec}")
    for number, line in enumerate(played.moves):
        first = number % 2 ^ int(played.swapped[number])
        tags = {"Game": encounter.spec, "Event": event, "Round": str(number + 1)}
        tags |= {name: encounter.bots[first ^ colour] for colour, name in enumerate(PLAYERS)}
        tags["Result"] = RESULTS[played.outcome[number]]
        tags |= [IN_PYTHON] if encounter.is_code else []
        tags |= {"TimeControl": encounter.clock} if encounter.clock else {}
        if reason := played.forfeit[number]:
            late = encounter.clock and reason.startswith("out of time")
            tags |= {"Termination": "time forfeit" if late else "forfeit", "Comment": reason}
        elif played.ending[number] == DISPUTE:
            tags["Comment"] = DISPUTED
        moves = [*encounter.start, *line.split()]
        if played.starts:
            tags["Game"] = played.starts[number]
            game = game and from_spec(played.starts[number], [])
        if game is None:
            yield game_format.write_ungrouped(tags, moves)
        else:
            yield form.write(transcript_of(State(game, moves), tags))

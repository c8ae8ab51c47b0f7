"""The `.game` format, which holds any game."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping

from pierule import _core
from pierule._base import checks
from pierule._play.game import Game, from_spec, load
from pierule._records import lists
from pierule._records.doubled import COMPASS, Doubled
from pierule._records.transcript import IN_PYTHON, Entry, Transcript, differences, transcript_of
from pierule._records.typed import Notation, key


def check(game: Game | None) -> None:
    """It needs no extra, and refuses no game."""


def read(text: str, given: Game | None, *, doubled: bool = False) -> list[Entry]:
    return [functools.partial(_record, one, given, doubled) for one in lists.listings(text)]


def _record(
    listing: lists.Listing, given: Game | None, doubled: bool, _doubts: list[str]
) -> Transcript:
    listing.check()
    game = _game_of(listing, given)
    notation = Doubled(game) if doubled else Notation()
    if isinstance(notation, Doubled) and notation.tiles:
        listing.words = _with_directions(listing.words)
    state = game.start()
    tags = lists.replay(listing, state, notation)
    if doubled and "Final" in tags and differences(tags["Final"], state):
        tags["Final"] = notation.plain(tags["Final"])
    return transcript_of(state, tags)


def spec_in_python(text: str) -> str | None:
    """The first record's spec, if it says that its rules are written in Python."""
    tags = lists.listings(text)[0].tags
    return tags.get("Game") if IN_PYTHON in tags.items() else None


def names_its_game(text: str) -> bool:
    return "Game" in lists.listings(text)[0].tags


def _game_of(listing: lists.Listing, given: Game | None) -> Game:
    if given is None and "Game" not in listing.tags:
        raise _core.InputError(
            'there is no tag such as [Game "hex"]; add one, or name the game with --game or game='
        )
    if given is None and IN_PYTHON in listing.tags.items():
        raise _core.InputError(
            f"the rules of {checks.shown(listing.tags['Game'])} are written in Python; "
            "give their file or the game with --game or game="
        )
    # A record may come from anyone, so its tag is a spec and never the name of a file to read.
    game = from_spec(listing.tags["Game"], []) if given is None else given
    swaps = any(key(word.unnumbered[:20]) == "swap" for word in listing.words)
    return load(game, swap=True) if swaps else game


def _with_directions(words: list[lists.Word]) -> list[lists.Word]:
    """Makes one word of a tile that is printed as two, such as `f4 ne`."""
    joined: list[lists.Word] = []
    for word in words:
        if joined and joined[-1].text[-1].isdigit() and key(word.text[:20]) in COMPASS:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {word.text}")
        else:
            joined.append(word)
    return joined


def write(record: Transcript) -> str:
    steps = record.state._steps()
    lines = []
    for number, both in itertools.groupby(steps, lambda step: (step.turn + 1) // 2):
        turns = itertools.groupby(both, lambda step: (step.turn, step.move == "swap"))
        listed = (",".join(_word(step.move) for step in turn) for _, turn in turns)
        lines.append(f"{number}. {' '.join(listed)}")
    return _text(record.tags, lines)


def write_ungrouped(tags: Mapping[str, str], moves: list[str]) -> str:
    """For a game whose rules are not at hand to say where its turns end."""
    return _text(tags, [f"1. {' '.join(map(_word, moves))}"] if moves else [])


def _word(move: str) -> str:
    if not lists.is_word(move):
        raise _core.InputError(f"a record cannot hold a move named {checks.shown(move)}")
    return move


def tag_lines(tags: Mapping[str, str]) -> Iterator[str]:
    for name, value in tags.items():
        if not re.fullmatch(r"\w[\w+#=:-]*", name):
            raise _core.InputError(f"a tag cannot be named {checks.shown(name)}")
        line = re.sub(r"[\x00-\x1f]", " ", checks.text(f"the tag {name}", value))
        escaped = line.replace("\\", "\\\\").replace('"', '\\"')
        yield f'[{name} "{escaped}"]'


def _text(tags: Mapping[str, str], lines: Iterable[str]) -> str:
    # Without a word between them, the tags of the next game would join these.
    return "\n".join([*tag_lines(tags), *(lines or ["*"]), ""])

"""PGN, for chess.

python-chess reads and spells each move. The text is split by `lists`, since `chess.pgn` passes
over words that it does not know and ends a game at an empty line, both in silence.
"""

from __future__ import annotations

import functools
import itertools
import re
import textwrap
from collections.abc import Iterator

from pierule import _core
from pierule._base import checks
from pierule._play.dialects.chess import board_of, fen_of
from pierule._play.game import Game, from_spec, load
from pierule._records import algebraic, game_format, lists
from pierule._records.lists import Listing, Word
from pierule._records.transcript import (
    DRAW,
    PLAYERS,
    WINS,
    Entry,
    Transcript,
    check_held,
    transcript_of,
    with_room,
)
from pierule._records.typed import LONGEST, key

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_NAMES = dict(zip(PLAYERS, ("White", "Black"), strict=True))
_ENDINGS = {"unfinished": "unterminated", "forfeit": "rules infraction"}
_NORMAL = ("rules", "resignation", "agreement")
_ORTHODOX = ("standard", "chess", "normal", "classical", "from position", "fromposition", "")
_BY_DEFAULT = dict.fromkeys(("+/-", "+-", "+--", "+:-", "(+)-(-)", "1-0ff", "1f-0f"), WINS[0])
_BY_DEFAULT |= dict.fromkeys(("-/+", "-+", "--+", "-:+", "(-)-(+)", "0-1ff", "0f-1f"), WINS[1])
_STATED = "Stated"
"""Goes before the name of a tag that has another meaning or spelling in a record."""
_FIRST_TURN = re.compile(r"1\.(?![.…])")
_MOVE = re.compile(r"[0-9]++\.|(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8]|O-O)(?![a-z0-9])")


def check(game: Game | None) -> None:
    algebraic.check_installed()
    if game is not None:
        check_held(game, "PGN", {"chess": ("fen", "draws", "max_moves")})


def read(text: str, given: Game | None) -> list[Entry]:
    check(given)
    listings = (one for whole in lists.listings(text, pgn=True) for one in _apart(whole))
    return [functools.partial(_record, listing, given) for listing in listings]


def _apart(whole: Listing) -> Iterator[Listing]:
    """Games without tags begin on a new line, after a result or at turn 1. Headings are dropped."""
    game, moves, ended = Listing(whole.tags), 0, False
    for _, grouped in itertools.groupby(whole.words, lambda word: word.line):
        words = list(grouped)
        first = words[0].text
        if ended and not any(_MOVE.match(word.text) for word in words):
            game.words += [word for word in words if lists.result_of(word.text)]
            continue
        if (_FIRST_TURN.match(first) and (ended or moves > 1)) or (ended and first[0].isalpha()):
            yield game
            game, moves = Listing(), 0
        game.words += words
        moves += sum(bool(_MOVE.match(word.unnumbered)) for word in words)
        ended = lists.result_of(words[-1].text) is not None
    game.fault = whole.fault
    yield game


def _record(listing: Listing, given: Game | None, doubts: list[str]) -> Transcript:
    listing.check()
    tags, words = dict(listing.tags), list(listing.words)
    game = _game_of(tags, given)
    if (stated := tags.get("Result")) and not lists.result_of(stated):
        tags[_STATED + "Result"] = stated
        tags["Result"] = _BY_DEFAULT.get(stated.replace(" ", "").lower(), "*")
        if words and words[-1].text == stated:
            words.pop()
        if tags["Result"] == "*" and stated != "?":
            doubts.append(f"the result {checks.shown(stated)} is not understood")
    if (ending := tags.pop("Termination", "normal")).lower() != "normal":
        tags["Termination"] = {v: k for k, v in _ENDINGS.items()}.get(ending.lower(), ending)
    if ending != _spelled(tags.get("Termination", "rules")):
        tags[_STATED + "Termination"] = ending
    return _replayed(Listing(tags, [one for word in words for one in _split(word)]), game)


def _split(word: Word) -> list[Word]:
    """A word's moves and results, as python-chess finds them."""
    if result := lists.result_of(word.text):
        return [word._replace(text=result)]
    found = algebraic.tokens(word.text)
    for text in (word.unnumbered, *found):
        if text in algebraic.NULL_MOVES or key(text[:LONGEST]) == "pass":
            cause = f"{checks.shown(text)} is a null move, which chess has not"
            raise _core.IllegalMoveError(f"line {word.line}: {cause}")
    return [word._replace(text=text) for text in found]


def _replayed(listing: Listing, game: Game) -> Transcript:
    """If play goes on after an automatic draw, or ends otherwise, nobody claimed that draw."""
    game = with_room(game, len(listing.words))
    state, names = game.start(), {theirs: ours for ours, theirs in _NAMES.items()}
    try:
        tags = lists.replay(listing, state, algebraic.Algebraic(game))
        known = {names.get(k, k): value for k, value in tags.items() if value != _ROSTER.get(k)}
        return transcript_of(state, known)
    except _core.InputError:
        if state.result != DRAW or state.capped or game.options["draws"] == "claimed":
            raise
    limit = {"max_moves": moves} if (moves := game.options["max_moves"]) else {}
    return _replayed(listing, load(game, draws="claimed", **limit))


def _game_of(tags: dict[str, str], given: Game | None) -> Game:
    """Takes the tags that describe the game out of `tags`."""
    if (variant := tags.get("Variant", "")).lower() not in _ORTHODOX:
        raise _core.InputError(f"the variant {checks.shown(variant)} is not orthodox chess")
    spec = tags.pop("Rules") if tags.get("Rules", "").startswith("chess(") else "chess"
    if "Game" in tags:
        tags[_STATED + "Game"] = tags.pop("Game")
    game = from_spec(spec, []) if given is None else given
    check(game)
    tags.pop("SetUp", None)
    fen = tags.pop("FEN", "").strip()
    return algebraic.with_fen(game, fen) if fen else game


def _spelled(ending: str) -> str:
    return "normal" if ending in _NORMAL else _ENDINGS.get(ending, ending)


def write(record: Transcript) -> str:
    import chess

    game = record._game
    board = board_of(game)
    tags = _ROSTER | {"Result": ""} | {_NAMES.get(k, k): v for k, v in record.tags.items()}
    del tags["Game"]
    tags["Termination"] = _spelled(tags["Termination"])
    if tags.get(_STATED + "Termination", "").lower() == tags["Termination"]:
        tags["Termination"] = tags.pop(_STATED + "Termination")
    if _STATED + "Game" in tags:
        tags["Game"] = tags.pop(_STATED + "Game")
    if (fen := fen_of(game)) != chess.STARTING_FEN:
        tags |= {"SetUp": "1", "FEN": fen}
    if (rules := str(load(game, fen=chess.STARTING_FEN))) != "chess":
        if "Rules" in tags:
            tags[_STATED + "Rules"] = tags["Rules"]
        tags["Rules"] = rules
    moves = board.variation_san(chess.Move.from_uci(move.replace("-", "")) for move in record.moves)
    text = re.sub(r"\.\.\.(?! )", "... ", f"{moves} {record.result}".lstrip())
    lines = textwrap.wrap(text, 79, break_on_hyphens=False)
    return "\n".join([*game_format.tag_lines(tags), "", *lines, ""])

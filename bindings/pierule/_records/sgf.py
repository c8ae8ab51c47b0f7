"""SGF, for the games that have a dialect."""

from __future__ import annotations

import functools

from pierule import _core
from pierule._play.dialects import SGF_DIALECTS, Go, sides
from pierule._play.game import Game, from_spec, load
from pierule._play.state import State
from pierule._records import sgf_servers, sgf_tags, sgf_text
from pierule._records.sgf_line import Line, dialect_of
from pierule._records.sgf_tags import COLOURS
from pierule._records.sgf_text import Node, Tree
from pierule._records.transcript import WINS, Entry, Transcript, check_held, transcript_of

_BY_NUMBER = {one.sgf_number: one for one in reversed(SGF_DIALECTS.values())}
_BOARD = ("size", "width", "height", "setup", "max_moves")
_HELD = {name: (*_BOARD, *one.sgf_options) for name, one in SGF_DIALECTS.items()}


def check(game: Game | None) -> None:
    sgf_text.grammar()
    if game is not None:
        check_held(game, "SGF", _HELD)


def read(text: str, given: Game | None) -> list[Entry]:
    check(given)
    return [functools.partial(_record, tree, given) for tree in sgf_text.trees(text)]


def _record(tree: Tree, given: Game | None, doubts: list[str]) -> Transcript:
    if tree.fault:
        raise _core.InputError(tree.fault)
    if tree.cut_short:
        doubts.append("moves follow the bracket that closes the game, and are not read")
    nodes = sgf_servers.standard(tree.nodes)
    game, line = _game_of(nodes, given, doubts)
    state = line.replayed(game)
    tags = sgf_tags.tags_of(nodes, exchanged=line.exchanged)
    if tags.get("HA", "").isdecimal() and tags["HA"] not in ("0", "1") and not line.stones:
        doubts.append(f"HA[{tags['HA'][:20]}] states a handicap, but no stones are set up")
    ending = _ending(tags.get("RE", ""), line, state)
    others = sgf_tags.others(nodes[0])
    others.pop("Result", None)
    record = transcript_of(state, tags | ending | others)
    if record.tags.get("RE", "") == sgf_tags.plain_result(
        record.result, record.tags["Termination"]
    ):
        del record.tags["RE"]
    return record


def _game_of(nodes: list[Node], given: Game | None, doubts: list[str]) -> tuple[Game, Line]:
    info = sgf_tags.info_of(nodes)
    if spec := sgf_tags.others(nodes[0]).get("Game"):
        info["RU"] = spec
    game = _rules(info, given)
    dialect = dialect_of(game)
    if "komi" in dialect.sgf_options and (komi := sgf_servers.komi(info, doubts)) is not None:
        game = load(game, komi=komi)
    line = Line.of(nodes, info, dialect)
    return line.fitted(game, info.get("SZ")), line


def _rules(info: dict[str, str], given: Game | None) -> Game:
    number = info.get("GM") or (Go if given is None else dialect_of(given)).sgf_number
    if (dialect := _BY_NUMBER.get(number)) is None:
        known = ", nor ".join(
            f"{one.name.title()}, GM[{n}]" for n, one in sorted(_BY_NUMBER.items())
        )
        raise _core.InputError(f"GM[{number[:20]}] is neither {known}")
    rules = info.get("RU", "")
    if given is None and sgf_tags.is_spec(rules):
        check(given := from_spec(rules, []))
    if given is None:
        return load(dialect.named_by(rules), **dialect.sgf_defaults)
    if dialect_of(given).sgf_number != number:
        raise _core.InputError(f"GM[{number}] is {dialect.name}, not {given.name}")
    return given


def _ending(stated: str, line: Line, state: State) -> dict[str, str]:
    tags = sgf_tags.ending_of(stated)
    if state.over:
        tags.pop("Termination", None)
        if tags.get("Result", state.result) != state.result and line.dialect.people_count:
            tags["Termination"] = "adjudication"
    elif line.concession:
        loser, tags["Termination"] = line.concession
        tags.setdefault("Result", WINS[1 - (loser ^ line.exchanged)])
    return tags


def write(record: Transcript) -> str:
    state, game = record.state, record._game
    dialect = dialect_of(game)
    tags = {name: value for name, value in record.tags.items() if name not in ("Game", "Result")}
    ending = tags.pop("Termination")
    unstated = "*" if not state.over else state.result
    if "RE" not in tags or sgf_tags.ending_of(tags["RE"]).get("Result", unstated) != record.result:
        tags.pop("RE", None)
        if stated := sgf_tags.plain_result(record.result, ending):
            tags["RE"] = stated
    nodes = [_root(game) | sgf_tags.properties(tags)]
    nodes += [{COLOURS[one.colour]: [dialect.sgf_spelled(one.move)]} for one in state._steps()]
    if dialect.passes and game.start().board and record.moves[:1] == ["pass"]:  # A handicap game.
        nodes[:2] = [nodes[0] | {"PL": ["W"]}]
    if ending == "resignation" and record.result in WINS and dialect.resigns_by_move:
        nodes.append({COLOURS[1 - WINS.index(record.result)]: ["resign"]})

    # What a reader would not make of the standard properties is spelled out.
    understood, line = _game_of(nodes, None, [])
    unsaid = {}
    if understood != game:
        spec = str(game) if "(" in str(game) else f"{game}()"
        unsaid["Game" if "RU" in tags else "RU"] = spec
    if transcript_of(state, _ending(tags.get("RE", ""), line, state)).tags["Termination"] != ending:
        unsaid["Termination"] = ending
    nodes[0] |= sgf_tags.properties(tags | unsaid)
    return sgf_text.text_of(nodes)


def _root(game: Game) -> Node:
    dialect, (width, height) = dialect_of(game), sides(game)
    info = {"FF": "4", "CA": "UTF-8", "GM": dialect.sgf_number, "AP": f"pierule:{_core.version}"}
    info["SZ"] = str(width) if width == height else f"{width}:{height}"
    if "komi" in dialect.sgf_options:
        info["KM"] = f"{game.options['komi']:g}"
    root = {ident: [value] for ident, value in info.items()}
    for cell, colour in game.start().board.items():
        root.setdefault(f"A{COLOURS[colour]}", []).append(dialect.sgf_spelled(cell))
    return root

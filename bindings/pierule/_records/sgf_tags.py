"""A record's tags as SGF's properties, and back. None is lost either way."""

import re
from collections.abc import Mapping

from pierule._records.sgf_text import Node
from pierule._records.transcript import DRAW, PLAYERS, WINS

COLOURS = "BW"
OTHERS = "XT"
"""A property of pierule's own, with a name, a space and a value for each tag that SGF lacks."""

_IDENTS = {"Event": "EV", "Round": "RO", "Date": "DT", "Site": "PC", "Source": "SO"}
_IDENTS |= {"Comment": "GC", PLAYERS[0]: "PB", PLAYERS[1]: "PW"}
_NAMES = {ident: name for name, ident in _IDENTS.items()}
_PAIRS = (("PB", "PW"), ("BR", "WR"), ("BT", "WT"), ("BC", "WC"))
_OTHER_PLAYER = dict(_PAIRS) | {white: black for black, white in _PAIRS}
_UNNAMED = "AN CP GN HA ON OT RE RU TM US"
_GAME_INFO = {*_NAMES, *_OTHER_PLAYER, *_UNNAMED.split()}
_BOARD = "FF CA GM SZ KM B W AB AW AE PL"
_MARKS = "AR CR DD LB LN MA SL SQ TB TR TW VW"
_NO_TAGS = {OTHERS, *_BOARD.split(), *_MARKS.split()}

_LETTERS = {"resignation": "R", "forfeit": "F", "time forfeit": "T"}
_WAYS = {
    "time forfeit": r"\+ ?t|\btime|超时|時間|시간",
    "forfeit": r"\+ ?f|forfeit|不戦|反則",
    "resignation": r"\+ ?r|resign|中盘|中盤|中押|불계",
}
_SIDES = (r"\bb(?:lack)?\b|[黑黒흑]", r"\bw(?:hite)?\b|[白백]")
_WON = r"^(?:b|w|black|white) ?(?:\+|$)|\b(?:wins?|won)\b|[胜勝승]"
_LOST = r"\b(?:resign(?:s|ed)|loses|lost|forfeits)\b|[负負敗패]"
_DRAWN = ("0", "d", "draw", "jigo", "tie", "=", "和", "和棋", "持碁", "ジゴ", "무승부")


def info_of(nodes: list[Node]) -> dict[str, str]:
    """The first value of each property, but all of `AP`, which Fox writes twice."""
    info = {name: values[0] for node in reversed(nodes) for name, values in node.items()}
    return info | ({"AP": "; ".join(nodes[0]["AP"])} if "AP" in nodes[0] else {})


def others(root: Node) -> dict[str, str]:
    pairs = (value.partition(" ") for value in root.get(OTHERS, ()))
    return {name: value for name, _, value in pairs if re.fullmatch(r"\w[\w+#=:-]*", name)}


def tags_of(nodes: list[Node], *, exchanged: bool) -> dict[str, str]:
    """With `exchanged`, the file's White is colour 0. A property without a tag keeps its name."""
    later = {k: node[k] for node in reversed(nodes[1:]) for k in node if k in _GAME_INFO}
    root, tags = later | nodes[0], {}
    for ident, values in (with_players_exchanged(root) if exchanged else root).items():
        value = "; ".join(dict.fromkeys(values))
        own = (ident == "AP" and value.startswith("pierule:")) or (ident == "RU" and is_spec(value))
        if not own and ident not in _NO_TAGS and (value or ident not in _NAMES):
            tags[_NAMES.get(ident, ident)] = value
    return tags


def with_players_exchanged(root: Node) -> Node:
    """What was said of Black, and of a win by Black, is said of White, and the other way round."""
    turned = {_OTHER_PLAYER.get(ident, ident): values for ident, values in root.items()}
    stated = root.get("RE", [""])[0]
    if (ending := ending_of(stated)).get("Result") in WINS:
        margin = stated.partition("+")[2] or _LETTERS.get(ending["Termination"], "")
        turned["RE"] = [f"{COLOURS[1 - WINS.index(ending['Result'])]}+{margin}"]
    return turned


def is_spec(rules: str) -> bool:
    return re.match(r"(?:go|hex|(?:standard-)?gomoku)\(", rules) is not None


def ending_of(stated: str) -> dict[str, str]:
    """The `Result` and `Termination` that `RE` states, in SGF's words or in others."""
    words = stated[:200].lower()
    if words in _DRAWN:
        return {"Result": DRAW}
    plus = re.match(r"(b|w|black|white) ?\+", words)
    named = [n for n, side in enumerate(_SIDES) if re.search(side, plus[1] if plus else words)]
    won, lost = re.search(_WON, words), not plus and re.search(_LOST, words)
    if len(named) != 1 or bool(won) == bool(lost):
        return {}
    way = next((way for way, sign in _WAYS.items() if re.search(sign, words)), "adjudication")
    return {"Result": WINS[named[0] ^ bool(lost)], "Termination": way}


def plain_result(result: str, ending: str) -> str | None:
    """`RE` for a record that has no other words for it."""
    if result in WINS:
        return f"{COLOURS[WINS.index(result)]}+{_LETTERS.get(ending, '')}"
    return "0" if result == DRAW else None


def properties(tags: Mapping[str, str]) -> Node:
    root: Node = {}
    for name, value in tags.items():
        own_name = re.fullmatch("[A-Z]{1,64}", name) and name not in _NO_TAGS | _NAMES.keys()
        if own_name or (name in _IDENTS and value):
            root[_IDENTS.get(name, name)] = [value]
        else:
            root.setdefault(OTHERS, []).append(f"{name} {value}")
    return root

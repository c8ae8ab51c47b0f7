"""Where writers depart from SGF: Little Golem and Benzene in their colours, Fox in its komi."""

import re

from pierule import _core
from pierule._play.dialects import Hex
from pierule._records import sgf_tags
from pierule._records.sgf_text import Node

_OTHER_COLOUR = {"B": "W", "W": "B"}
_KOMI = re.compile(r"([-+]?[0-9]{0,9}(?:[.,][0-9]{1,9})?) ?(½|目半)? ?(?:目|points?|pts?|moku)?")
_LEAST_IN_HUNDREDTHS = 150
_MOST_STONES = 4


def standard(nodes: list[Node]) -> list[Node]:
    """A game with its number, in which `PB` and `RE` speak of the moves that are tagged `B`."""
    root = {name: values[0].lower() for name, values in nodes[0].items()}
    moves = [(name, node[name][0]) for node in nodes for name in node if name in _OTHER_COLOUR]
    if root.get("US") == "twogtp.py" and moves[1:2] == [("W", "swap-pieces")]:
        # Benzene's referee names the players by the colours with which they began.
        return [sgf_tags.with_players_exchanged(nodes[0]), *nodes[1:]]
    white_begins = bool(moves) and moves[0][0] == "W"
    from_there = "littlegolem" in root.get("SO", "")
    event = re.match(r"([a-z]++)[0-9]*+\.", root.get("EV", ""))
    if "GM" in root:
        is_hex = root["GM"] == Hex.sgf_number and from_there and white_begins and "AP" not in root
    elif event and event[1] == "hex":
        is_hex = True
    elif event and from_there and event[1] != "go":
        raise _core.InputError(f"of Little Golem's games Hex and Go are read, not {event[1][:50]}")
    else:
        hints = from_there or root.get("EV") == "null" or any(m == "swap" for _, m in moves)
        is_hex = hints and white_begins and not event and root.keys().isdisjoint(("KM", "HA", "AB"))
    if not is_hex:
        return nodes
    names = _OTHER_COLOUR if white_begins else {}
    turned = [{names.get(name, name): node[name] for name in node} for node in nodes]
    return [turned[0] | {"GM": [Hex.sgf_number]}, *turned[1:]]


def komi(info: dict[str, str], doubts: list[str]) -> float | None:
    """In points. Fox writes hundredths, and Chinese rules count stones, of two points each."""
    stated, writer = info.get("KM", ""), info.get("AP", "").lower()
    if not re.search("[0-9]", stated):
        if stated:
            doubts.append(f"KM[{stated[:20]}] is no number, so it sets no komi")
        return None
    if not (number := _KOMI.fullmatch(stated.lower())) or not number[1].strip("+-"):
        raise _core.InputError(f"KM[{stated[:20]}] is not a komi, such as 6.5")
    written = float(number[1].replace(",", "."))
    if number[2]:
        return written + (-0.5 if stated.startswith("-") else 0.5)
    if writer.startswith("pierule") or info.get("RU", "").startswith("go("):
        return written
    fox, chinese = "foxwq" in writer, info.get("RU", "").lower() in ("chinese", "cn", "中国")
    hundredths = written % 25 == 0 and (fox or abs(written) >= _LEAST_IN_HUNDREDTHS)
    value = written / 100 if hundredths else written
    if value % 0.5 == 0.25:
        stones = hundredths or chinese or fox
    else:
        stones = hundredths and chinese and abs(value) <= _MOST_STONES
    value *= 2 if stones else 1
    if value != written and not fox:
        doubts.append(f"KM[{stated}] is read as a komi of {value:g} points")
    return value

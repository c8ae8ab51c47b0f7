"""`loadsgf`: a file's game on the engine's board, with the file's own colours and moves."""

import re
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

from pierule._core import InputError
from pierule._faces.gtp.table import Table, transposed, turned
from pierule._play.dialects import dialect_of
from pierule._play.dialects.go import Go
from pierule._play.dialects.hex import Hex
from pierule._play.game import Game, load
from pierule._play.state import State
from pierule._records import files, sgf, sgf_text
from pierule._records.sgf_text import Node

_Move = tuple[int, str]  # With its colour.

_MOST_BYTES = 2**20


def loaded(path: Path, game: Game, before: int | None) -> Table:
    """Up to the move of that number. The file gives the size and komi, and `game` the rest."""
    sgf.check(None)
    nodes = _main_line(path, before)
    bare = load(game, setup=None, start=None)
    record = (
        files.read_record(path, bare) if before is None else files.parse_record(_text(nodes), bare)
    )
    state, written = record.state, _moves(nodes)
    held = [name for name in ("size", "width", "height", "komi") if name in game.options]
    game = load(game, **{name: state.game.options[name] for name in held})
    stones, moves = state.game.start().board, [(one.colour, one.move) for one in state._steps()]

    # A record keeps to the order of play. For that it may be mirrored, begin with the file's first
    # moves as its set-up, or have passes that the file leaves out. All three are undone.
    if isinstance(dialect_of(game), Hex) and "GM" in nodes[0] and _is_mirrored(state, written):
        game = load(game, **turned(game))
        stones = {transposed(cell): 1 - colour for cell, colour in stones.items()}
        moves = [(1 - colour, transposed(move)) for colour, move in moves if move != "swap"]
    if not any("AB" in node or "AW" in node for node in nodes):
        first = [(colour, at) for colour, at in written if stones.get(at) == colour]
        moves = [*dict.fromkeys(first), *moves]
        stones = {at: colour for at, colour in stones.items() if (colour, at) not in first}
    extra = Counter(one for one in moves if one[1] == "pass") - Counter(written)

    table = Table(game, None if stones == game.start().board else stones)
    for move in moves:
        if extra[move]:
            extra[move] -= 1
        else:
            table.play(*move)
    return table


def _moves(nodes: list[Node]) -> list[_Move]:
    """As the file has them, with pierule's names for points and for the pass."""
    found = []
    for node in nodes:
        for colour, name in enumerate("BW"):
            for value in node.get(name, ()):
                text = value.lower()
                if text in Go.sgf_moves:
                    text = "pass"
                elif re.fullmatch("[a-z]{2}", text):
                    text = f"{text[0]}{ascii_lowercase.index(text[1]) + 1}"
                found.append((colour, text))
    return found


def _is_mirrored(state: State, written: list[_Move]) -> bool:
    """Whether the file's stones are elsewhere. A swap may have moved the first of them."""
    stones = [(colour, move) for colour, move in written if move[-1].isdigit()]
    swaps = any(move.startswith("swap") for _, move in written)
    return any(state.board.get(at) != colour for colour, at in stones[swaps:] or stones)


def _main_line(path: Path, before: int | None) -> list[Node]:
    tree = sgf_text.trees(files.text_of(path, _MOST_BYTES))[0]
    if tree.fault:
        raise InputError(tree.fault)
    nodes: list[Node] = []
    number = 0
    for node in tree.nodes:
        number += "B" in node or "W" in node
        if before is not None and number >= max(before, 1):
            return nodes or [{name: node[name] for name in node if name not in ("B", "W")}]
        nodes.append(node)
    return nodes


def _text(nodes: list[Node]) -> str:
    """Without the result, which is not that of a part of the game."""
    root, *rest = ({name: node[name] for name in node if name != "RE"} for node in nodes)
    return sgf_text.text_of([{"FF": ["4"]} | root, *rest])

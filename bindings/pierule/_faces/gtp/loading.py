"""`loadsgf`: a file's game on the engine's board, with the file's own colours and moves."""

from collections import Counter
from pathlib import Path

from pierule._base import text_file
from pierule._core import InputError
from pierule._faces.gtp.table import Table, transposed, turned
from pierule._play.game import Game, load
from pierule._records import files, sgf

_Node = dict[str, list[bytes]]

_MOST_BYTES = 2**20
_PASSES = (b"", b"tt", b"pass")


def loaded(path: Path, game: Game, before: int | None) -> Table:
    """Up to the move of that number. The file gives the size and komi, and `game` the rest."""
    sgf.check(None)
    nodes = _main_line(path, before)
    moves = [("BW".index(k), node[k][0].lower()) for node in nodes for k in "BW" if k in node]
    bare = load(game, setup=None, start=None)
    if before is None:
        state = files.read_record(path, bare).state
    else:
        state = files.parse_record(_text(nodes), bare).state
    rules = {name: state.game.options[name] for name in ("size", "width", "height")}
    rules |= {"komi": state.game.options["komi"]} if "komi" in game.options else {}
    stones, steps = state.game.start().board, [(one.colour, one.move) for one in state._steps()]

    # A record is mirrored where that lets Black begin, and has the passes that a file leaves out.
    table = Table(load(game, **rules))
    ours = [colour for colour, move in steps if move != "swap"]
    theirs = [colour for colour, move in moves if move[-1:].isdigit()]
    if not table.dialect.passes and "GM" in nodes[0] and ours and theirs and ours[-1] != theirs[-1]:
        table = Table(load(table.game, **turned(table.game)))
        stones = {transposed(cell): 1 - colour for cell, colour in stones.items()}
        steps = [(1 - colour, transposed(move)) for colour, move in steps if move != "swap"]
    extra = Counter(colour for colour, move in steps if move == "pass")
    extra.subtract(colour for colour, move in moves if move in _PASSES)

    table = Table(table.game, stones) if stones != table.stones else table
    for colour, move in steps:
        if move == "pass" and extra[colour] > 0:
            extra[colour] -= 1
        else:
            table.play(colour, move)
    return table


def _main_line(path: Path, before: int | None) -> list[_Node]:
    from sgfmill import sgf_grammar

    try:
        tree = sgf_grammar.parse_sgf_game(text_file.read_bytes(path, _MOST_BYTES))
    except ValueError as error:
        raise InputError(str(error)) from None
    nodes: list[_Node] = []
    number = 0
    for node in sgf_grammar.main_sequence_iter(tree):
        number += "B" in node or "W" in node
        if before is not None and number >= max(before, 1):
            return nodes or [{name: node[name] for name in node if name not in ("B", "W")}]
        nodes.append(node)
    return nodes


def _text(nodes: list[_Node]) -> str:
    """Without the result, which is not that of a part of the game."""
    from sgfmill import sgf_grammar

    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [{name: node[name] for name in node if name != "RE"} for node in nodes]
    tree.sequence[0].setdefault("FF", [b"4"])
    return str(sgf_grammar.serialise_game_tree(tree).decode(errors="replace"))

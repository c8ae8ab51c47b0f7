"""Positions as GTP sees them: stones on points, whatever moves put them there."""

from collections.abc import Collection, Mapping

from pierule._play.game import Game, is_code
from pierule._play.state import State

Neighbours = Mapping[str, list[str]]

# Otherwise there is more to a position than its stones and the colour to move.
_PLAIN = {"turns": "1*", "link": False, "push": False} | dict.fromkeys(
    ("tile", "move", "stones", "prisoners", "score", "deadline")
)


def set_up(stones: Mapping[str, int]) -> dict[str, object]:
    """The options of a game that begins with these stones, and in which nobody swaps."""
    cells = {own: [at for at in stones if stones[at] == own] for own in sorted({*stones.values()})}
    return {"setup": cells or None, "start": None, "swap": False}


def can_be_set_up(game: Game) -> bool:
    """Whether stones are only dropped, one a turn, and leave the board at most as in Go."""
    options = {} if is_code(game) else game.options
    return _PLAIN.items() <= options.items() and options["capture"] in (None, "go")


def neighbours(state: State) -> Neighbours:
    """On a board of squares."""
    names = {cell.at: cell.name for cell in state._scene().cells}
    return {
        name: [names[at] for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if at in names]
        for (x, y), name in names.items()
    }


def chain(board: Mapping[str, int], beside: Neighbours, cell: str) -> tuple[list[str], set[str]]:
    """The stones that are joined to one, and their liberties."""
    found, seen, liberties = [cell], {cell}, set()
    for stone in found:
        for other in beside[stone]:
            if other not in board:
                liberties.add(other)
            elif other not in seen and board[other] == board[cell]:
                seen.add(other)
                found.append(other)
    return found, liberties


def attack(state: State, dead: Collection[str]) -> str | None:
    """A move that takes a liberty from dead stones, if one captures or leaves its own safe."""
    board, beside = state.board, neighbours(state)
    legal, ranked = set(state.legal_moves()), []
    for cell in dead:
        liberties = chain(board, beside, cell)[1]
        for move in liberties & legal:
            own = len(chain(board | {move: state.to_move}, beside, move)[1])
            if len(liberties) == 1 or own > 1:
                ranked.append((len(liberties), -own, move))
    return min(ranked)[2] if ranked else None

"""What a state tells beyond its scene: the last move, and whose move it is or the result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pierule._picture.layout import COORDINATE
from pierule._scene import Point, Scene, scene_of

if TYPE_CHECKING:
    from pierule._state import State


def previous(state: State) -> Scene:
    """The scene before the last move. At the start, the state's own."""
    return scene_of(state._positions[-2] if state._moves else state._position)


def moved(state: State, before: Scene, scene: Scene) -> set[Point]:
    """The changed cells that the last move names; all that changed, if it names none of them."""
    changed = {piece.at for piece in set(before.pieces) ^ set(scene.pieces)}
    names = {match[0] for move in state._moves[-1:] for match in COORDINATE.finditer(move)}
    return changed & {cell.at for cell in scene.cells if cell.name in names} or changed


def status(state: State) -> str:
    if state.winner is not None:
        said = f"colour {state.winner ^ state.swapped} wins, {state.result}"
    elif state.over:
        said = f"{'drawn by the move limit' if state.capped else 'drawn'}, {state.result}"
    elif state.to_move < 0:
        said = "the dice are to be thrown"
    else:
        said = f"colour {state.to_move} to move"
    return said + "; the players swapped colours" * state.swapped

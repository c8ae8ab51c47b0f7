"""What `showboard` says of a state."""

from collections.abc import Mapping

from pierule._picture import text_board
from pierule._play.dialects import Dialect
from pierule._play.state import State


def diagram(state: State, dialect: Dialect, stones: Mapping[str, int]) -> str:
    """The board with the dialect's coordinates, and no empty line, which would end a response.

    The stones that the state lacks are added.
    """
    scene = state._scene()
    late = stones.keys() - state.board.keys()
    added = [
        scene.pieces[0]._replace(at=cell.at, colour=stones[cell.name])
        for cell in scene.cells
        if cell.name in late and scene.pieces
    ]
    cells = [cell._replace(name=dialect.spelled(cell.name).lower()) for cell in scene.cells]
    scene = scene._replace(cells=cells, pieces=[*scene.pieces, *added])
    drawn = "\n".join([text_board(scene), *scene.notes])
    return "\n".join(line for line in drawn.splitlines() if line.strip())

"""Go as its programs speak of it. GTP has no column I, and row 1 at the bottom."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import ClassVar

from pierule._play.dialects.dialect import BoardDialect, Command, sides
from pierule._play.game import Game
from pierule._play.state import State

_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_COUNTED = {"board": "square", "area": True, "misere": False}


class Go(BoardDialect):
    name = "go"
    passes = True
    sgf_number = "1"
    sgf_options = ("komi", "ko", "resume")
    sgf_defaults: ClassVar[Mapping[str, object]] = {"size": 19, "komi": 0}
    sgf_moves: ClassVar[Mapping[str, str]] = {"": "pass", "tt": "pass"}
    people_count = True

    @staticmethod
    def sgf_spelled(move: str) -> str:
        return "" if move == "pass" else move[0] + ascii_lowercase[int(move[1:]) - 1]

    def _own_spellings(self, game: Game) -> dict[str, str]:
        if game.options["board"] != "square":
            return {}
        cells, (_, height) = game.start()._scene().cells, sides(game)
        return {one.name: f"{_COLUMNS[int(one.at[0])]}{height - int(one.at[1])}" for one in cells}

    def set_up(self, state: State) -> Iterator[Command]:
        yield from super().set_up(state)
        options = state.game.options
        if "komi" in options:
            yield Command(f"komi {options['komi']}")
        if options["swap"]:
            yield self._allow_swap(state)

    def lead(self, state: State) -> int | None:
        """By area, with every stone alive."""
        if state.capped or not _COUNTED.items() <= state.game.options.items():
            return None
        scene = state._scene()
        stones = {piece.at: piece.colour for piece in scene.pieces}
        empty = {cell.at for cell in scene.cells} - stones.keys()

        def reach(colour: int) -> int:
            reached = [point for point, owner in stones.items() if owner == colour]
            free = set(empty)
            for x, y in reached:
                beside = free & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
                free -= beside
                reached.extend(beside)
            return len(reached)

        return reach(0) - reach(1)

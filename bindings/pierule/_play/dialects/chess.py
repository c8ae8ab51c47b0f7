"""Chess as python-chess has it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pierule._play.game import Game

if TYPE_CHECKING:
    import chess


def fen_of(game: Game) -> str:
    """pierule takes the castling rights in any order, but the standard's is KQkq."""
    fields = str(game.options["fen"]).split("_")
    fields[2] = "".join(sorted(fields[2]))
    return " ".join(fields)


def board_of(game: Game) -> chess.Board:
    import chess

    return chess.Board(fen_of(game))

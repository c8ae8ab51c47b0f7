"""All that one server holds."""

from __future__ import annotations

from dataclasses import dataclass, field

from fastapi import Request

from pierule._faces.serve.own import Games
from pierule._faces.serve.studies import Studies
from pierule._faces.serve.trained import Trained
from pierule._play.game import Game, load
from pierule._studies.training.model import Model


@dataclass(frozen=True)
class Served:
    games: Games
    trained: Trained | None
    studies: Studies = field(default_factory=Studies)

    @staticmethod
    def of(request: Request) -> Served:
        served: Served = request.app.state.served
        return served

    def without_swap(self, game: Game) -> tuple[Game, str]:
        """With the spec under which its studies are kept. They measure it with swap too."""
        plain = load(game, swap=False) if game.options["swap"] else game
        return plain, plain.spec

    def model_for(self, game: Game) -> Model | None:
        """The command line's, if it fits; or else that of the game's newest study."""
        if self.trained is not None and self.trained.fits(game):
            return self.trained.model
        return self.studies.model_for(self.without_swap(game)[1])

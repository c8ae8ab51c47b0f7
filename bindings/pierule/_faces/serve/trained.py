"""The model that the command line gave the server. No request can name another."""

import warnings

from pierule import _core
from pierule._play.game import Game, from_spec
from pierule._studies.training.model import read_model


class Trained:
    """The file is read once, here. A model that does not fit even its own game is refused."""

    def __init__(self, path: str, game: Game | None = None) -> None:
        self.model = read_model(path)
        try:
            self.game = from_spec(self.model.game, []) if game is None else game
            self.model._network.check_fit(self.game)
        except _core.InputError as error:
            which = "its game" if game is None else game
            raise _core.InputError(f"{path}: the model cannot play {which}: {error}") from None
        if self.model.lost:
            words = "the model lost its match against the untrained bot, which plays in its place"
            warnings.warn(f"{path}: {words}", stacklevel=2)

    def fits(self, game: Game) -> bool:
        try:
            self.model._network.check_fit(game)
        except _core.SpecError:
            return False
        return True

"""What the page may ask. The server keeps only studies, so each request brings its whole game."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from pierule import _core
from pierule._base import options as _options
from pierule._base import text_file
from pierule._faces.serve.controls import varied
from pierule._faces.serve.inquiry import Kind
from pierule._faces.serve.own import Games
from pierule._play import game as _game
from pierule._play import variant_file
from pierule._play.bots import bot as _bot
from pierule._play.state import State
from pierule._studies.training.model import Model

MOST_MOVES = 5000
MOST_SECONDS = 10
MOST_EFFORT = 4
_MEGABYTES = 64


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Named(_Request):
    spec: str = ""
    title: str = Field("", max_length=200)

    def game(self, games: Games) -> _game.Game:
        return self._titled(games.named(plain(self.spec), []))

    def _titled(self, game: _game.Game) -> _game.Game:
        if not self.title or _game.is_code(game):
            return game
        return _game.from_spec(str(game), [], plain(self.title), game._description)


class Inquiry(Named):
    kind: Kind
    effort: float = Field(1, ge=0.005, le=MOST_EFFORT)


class Choice(Named):
    """A spec or the text of a variant file, and options that override its own."""

    variant: str = ""
    options: dict[str, str] = {}

    def game(self, games: Games) -> _game.Game:
        overrides = _options.overrides(self.options)
        if not self.variant.strip():
            return self._titled(varied(games, plain(self.spec), overrides))
        try:
            file = variant_file.parse(plain(self.variant))
            return _game.from_spec(file.base, file.options + overrides, file.name, file.description)
        except _core.InputError as error:
            raise _core.SpecError(variant_file.with_own_keys(str(error))) from None


class Position(Named):
    spec: str
    moves: list[str] = Field([], max_length=MOST_MOVES)

    def state(self, games: Games) -> State:
        return State(self.game(games), self.moves)


class Search(Position):
    bot: Literal["trained", "best", "mcts", "alphabeta", "uct", "random"] = "mcts"
    seconds: float = Field(1, ge=0.001, le=MOST_SECONDS)

    def searcher(self, model: Model | None = None) -> _bot.Bot:
        if self.bot == "random":
            return _bot.bot("random")
        budget = {"time": self.seconds, "threads": 1, "memory": _MEGABYTES}
        if self.bot != "trained":
            return _bot.bot(self.bot, **budget)
        if model is None:
            cause = "ask whether it is fair, or start the server with --model FILE"
            raise _core.InputError(f"there is no trained bot for this game: {cause}")
        return _bot.bot("best", model=model, **budget)


class Pasted(_Request):
    """A record, and the spec of its game if that is to replace what its tags say."""

    text: str
    spec: str | None = None


def plain(text: str) -> str:
    """Pasted text, as it would be read from a file."""
    return text_file.cleaned(text.encode(errors="replace").decode())

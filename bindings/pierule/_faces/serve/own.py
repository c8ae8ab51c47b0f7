"""The game that the command line gave the server, and how requests name games."""

from pierule import _core
from pierule._base import options as _options
from pierule._play.game import Game, from_origin, from_spec, is_code, load_with
from pierule._play.origin import origin_of, spec_text


class Games:
    """The catalogue, in which the server's own game takes the place of any of its name."""

    def __init__(self, own: Game | None = None) -> None:
        self.own = own
        origin = None if own is None else origin_of(own)
        self._root = None if origin is None else from_origin(origin._replace(steps=()))

    def is_own(self, spec: str) -> bool:
        """Whether it names the rules in Python that the server was given."""
        name = spec.partition("(")[0].strip().lower()
        return self._root is not None and name == self._root.name.lower()

    def named(self, spec: str, overrides: list[tuple[str, str]]) -> Game:
        """Unlike `load`, this never takes a spec for the name of a file."""
        if self._root is not None and self.is_own(spec):
            had = _options.overrides(self._root.options)
            wanted = dict([*_core.parse_spec(spec)[1], *overrides]).items()
            return load_with(self._root, [pair for pair in wanted if pair not in had])
        if self.own is not None and spec == str(self.own) and not overrides:
            return self.own
        return from_spec(spec, overrides)

    def spec_of(self, game: Game) -> str:
        """What `named` takes for it."""
        if (origin := origin_of(game)) is not None:
            return spec_text(game.name, origin.overrides)
        if self.is_own(game.name):
            raise _core.InputError(f"on this server, {game.name} means the rules of its own file")
        return str(game)

    def entry_of(self, game: Game) -> str:
        """Its name in `listed`."""
        return str(game) if game is self.own and game._title and not is_code(game) else game.name

    def listed(self) -> dict[str, str]:
        """Titles by name."""
        titles = {name: _core.describe_game(name)[0] for name in _core.game_names()}
        if self.own is None:
            return titles
        own = {self.entry_of(self.own): self.own.title}
        return own | titles | own

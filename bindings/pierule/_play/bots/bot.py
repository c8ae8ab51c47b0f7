"""Bots: the built-in ones and programs by their specs, and users' own."""

from __future__ import annotations

import itertools
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from pierule import _core
from pierule._base import checks
from pierule._base.options import Value, described, overrides, values
from pierule._play import plugin
from pierule._play.bots import model_option, network
from pierule._play.bots.analysis import Analysis, Candidate, Decision, table_of
from pierule._play.bots.judge import Evaluator, Judge, name_of
from pierule._play.bots.program.options import stated
from pierule._play.clock import Clock
from pierule._play.game import Game, GameLike, state_of
from pierule._play.state import State

if TYPE_CHECKING:
    from pierule._play.bots.program.controller import Controller

_UNMADE = checks.unmade("`pierule.bot` makes one")


class Chooser(Protocol):
    def choose(self, state: State, seed: int, /) -> str: ...


class Bot:
    """A bot that has a spec. `bot` makes one."""

    _function: Evaluator | None = _UNMADE
    _options: _core.Options = _UNMADE
    _recipe: _core.Recipe = _UNMADE
    _checked: set[str] = _UNMADE

    def __init__(self, recipe: _core.Recipe, function: Evaluator | None = None) -> None:
        if not isinstance(recipe, _core.Recipe):
            raise _core.SpecError(
                f"`pierule.bot` makes a bot; `Bot({checks.shown(recipe)})` cannot"
            )
        self._recipe = recipe
        self._function = function
        self._options = (
            recipe.options if function is None else recipe.options_with_evaluator(name_of(function))
        )
        self._idle: list[_core.Bot] = []  # Threads that share the bot each borrow a searcher.
        self._checked = set()  # The specs of the games that it has been checked for.

    @property
    def spec(self) -> str:
        """The canonical spec with every option. `str(bot)` leaves out the defaults."""
        return self._options.full_spec

    @property
    def options(self) -> dict[str, Value]:
        return values(self._options)

    def choose(self, state: State, seed: int | None = None) -> str:
        """The name of the bot's move, or of a throw drawn with its odds if chance is to move.

        The same state and seed give the same move, unless the bot has a time budget or several
        threads.
        """
        return self.decide(state, seed).move

    def decide(self, state: State, seed: int | None = None) -> Decision:
        """The move that `choose` gives, with what the search knew of it and what it took."""
        with self._searcher(state) as searcher:
            return Decision(*searcher.decide(state._position, checks.seed(seed)))

    def analyse(self, state: State, seed: int | None = None) -> Analysis:
        """Searches a state with the bot's budget, and gives what it found out about each move."""
        seed = checks.seed(seed)
        with self._searcher(state) as searcher:
            searcher.reset()
            began = time.perf_counter()
            rows, line, nodes, depth = searcher.analyse(state._position, seed)
            seconds = time.perf_counter() - began
        return Analysis(
            game=state.game.spec,
            start=tuple(state.history),
            seed=seed,
            bot=self.spec,
            move=rows[0][0],
            moves=table_of(rows),
            pv=line,
            nodes=nodes,
            seconds=seconds,
            speed=nodes / seconds if nodes else 0.0,
            depth=depth,
        )

    @property
    def count(self) -> int | None:
        """Its simulations or nodes for a move, if it has such a budget and no clock."""
        count = self.options.get(self._count_option or "")
        return count if isinstance(count, int) and self.options.get("time") is None else None

    def scaled(self, factor: float) -> Bot:
        """The same bot with so many times its simulations, nodes, time and effort."""
        recipe = self._recipe.scaled(checks.number("factor", factor, 0, 1e9))
        if recipe is None:
            raise _core.SpecError(f"{self} has no budget that can be multiplied by {factor:g}")
        return Bot(recipe, self._function)

    def cost(self, game: GameLike | State) -> float | None:
        """Roughly the CPU seconds of a move, if it can tell. It is reckoned, and never timed."""
        cost = self._microseconds(state_of(game))
        return None if cost is None else cost / 1e6

    def resolved(self, game: GameLike | State) -> str:
        """The spec with the values that options such as `select=auto` come to in this game."""
        return self._described(state_of(game))[0]

    def _candidates(self, state: State, seed: int) -> list[Candidate]:
        """The rows of `analyse`, without the cost of a frame."""
        with self._searcher(state) as searcher:
            searcher.reset()
            rows: list[Candidate] = searcher.analyse(state._position, seed)[0]
        return rows

    @property
    def _network(self) -> network.Network | None:
        """That of its `model`. It is found in memory, where the bot itself keeps it."""
        named = model_option.named_in(self.spec)
        return None if named is None else network.named(named.tag)

    @property
    def _count_option(self) -> str | None:
        return self._recipe.count_option

    def _microseconds(self, start: State) -> float | None:
        return self._made(start).cost(start._position)

    def _described(self, state: State) -> tuple[str, dict[str, str]]:
        spec, idle = self._made(state).describe(self._options, state.game._native)
        if self._function is not None and self._options.name == "alphabeta":
            idle["threads"] = "an evaluator in Python runs on one thread"
        return spec, idle

    def _warn_of_idle_options(self, state: State) -> None:
        """An option that does nothing would make an ablation report a false null."""
        if state.game.spec in self._checked:
            return
        idle = self._described(state)[1]
        for name, value, default, *_ in described(self._options):
            if name in idle and value != default:
                warnings.warn(
                    f"{self}: {name}={value} does nothing in {state.game}, since {idle[name]}",
                    stacklevel=2,
                )
        self._checked.add(state.game.spec)

    def _made(self, state: State) -> _core.Bot:
        """A new searcher. With a model it serves this game alone, and with a judge this state."""
        if self._function is None:
            return self._recipe.make()
        if self._options.name == "alphabeta":
            return self._recipe.make_with_judge(Judge(self._function, state))
        from pierule._play.bots.model import checked, observation_version

        version = observation_version(self._function)
        return _core.make_with_model(
            self._recipe, state.game._native, checked(self._function), version
        )

    @contextmanager
    def _searcher(self, state: State) -> Iterator[_core.Bot]:
        """Lends a searcher, which is not used again if its search fails."""
        if not isinstance(state, State):
            raise _core.InputError(f"a bot chooses in a state, not in {checks.shown(state)}")
        self._warn_of_idle_options(state)
        if self._function is not None:
            yield self._made(state)
            return
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = self._made(state)
        if self.options.get("time") is None:
            searcher.reset()
        yield searcher
        self._idle.append(searcher)

    def __reduce__(self) -> tuple[Any, ...]:
        arguments: list[object] = [self._function]
        if (held := self._network) is not None:
            arguments.append(held)  # It is unpickled first, and so is found.
        return plugin.reduced(_restore, self._recipe.options.full_spec, *arguments)

    def __repr__(self) -> str:
        return self._options.short_spec


class ProgramBot(Bot):
    """A program that speaks GTP, UCI or Gomocup's protocol. It runs only while it is needed."""

    def __init__(self, options: _core.Options) -> None:
        from pierule._play.bots.program.process import command_line
        from pierule._play.bots.protocols import PROTOCOLS

        self._options = options
        self._function = None
        self._protocol = PROTOCOLS[options.name]
        self._words = command_line(options.name, stated(options)["cmd"])
        self._clock: Clock | None = None
        self._kept: Controller | None = None

    def choose(self, state: State, seed: int | None = None) -> str:
        """The program's move, or "resign". It gets no seed.

        Each call starts the program and ends it, unless this bot is a `twin`.
        """
        if not isinstance(state, State) or state.over or state.to_move < 0:
            return bot("random").choose(state, seed)  # It throws the dice, or names the mistake.
        clock, self._clock = self._clock, None
        if self._kept is not None:
            return self._kept.choose(state, clock)
        with closing(self._controller(None)) as controller:
            return controller.choose(state, clock)

    def hear_clock(self, clock: Clock) -> None:
        """The program is told this before the next `choose`, and must move within it."""
        self._clock = clock

    def twin(self) -> ProgramBot:
        """The same bot with a process of its own, from its first move until `close`."""
        twin = ProgramBot(self._options)
        twin._kept = twin._controller(None)
        return twin

    def close(self) -> None:
        """Ends the process of a `twin`. Another move would start a new one."""
        if self._kept is not None:
            self._kept.close()

    def scaled(self, factor: float) -> NoReturn:
        raise _core.SpecError(f"{self} has no budget that can be multiplied")

    def resolved(self, game: GameLike | State) -> str:
        return self.spec

    @property
    def _count_option(self) -> None:
        return None

    def _microseconds(self, start: State) -> None:
        return None

    def _searcher(self, state: State) -> NoReturn:
        raise _core.InputError("a program only chooses moves; this needs a built-in bot")

    def _controller(self, move_time: float | None) -> Controller:
        return self._protocol(self._words, stated(self._options), move_time)

    def __reduce__(self) -> tuple[Any, ...]:
        return bot, (self.spec,)


BotLike = Chooser | str


def bot(spec: Bot | str, /, **options: object) -> Bot:
    """Makes a bot from its spec, such as "mcts(sims=1000)". Keywords override its options.

    The `evaluator` of `alphabeta` may be a function, which takes a state and gives its value to
    colour 0, from -1 to 1. That of `mcts` may be a model, which makes the search PUCT: it takes
    arrays of observations and masks, and gives arrays of priors and values. The `model` of `best`,
    `mcts` and `alphabeta` is what `train` gave, or the path of its file.
    """
    from pierule._play.bots.protocols import program_options

    function, _held = None, spec  # A spec finds a model in memory only while that is held.
    if isinstance(spec, ProgramBot):
        spec = spec.spec
    elif isinstance(spec, Bot):
        function, spec = spec._function, spec._recipe.options.short_spec
    if "evaluator" in options:
        given = options["evaluator"]
        function = given if callable(given) else None
    if function is not None:
        options.pop("evaluator", None)
    text = checks.text("a bot", spec, _core.SpecError)
    if (program := program_options(text, options)) is not None:
        _check_evaluator(program.name, function)
        return ProgramBot(program)
    recipe = _core.load_bot(text, overrides(options | _model_keyword(text, options)))
    _check_evaluator(recipe.options.name, function)
    if function is not None and model_option.named_in(recipe.options.full_spec):
        raise _core.SpecError(f"{recipe.options.name}: give a model or an evaluator, not both")
    return Bot(recipe, function)


def _model_keyword(spec: str, options: dict[str, object]) -> dict[str, object]:
    """The native side knows neither objects nor `~`."""
    if "model" in options:
        given = options["model"]
        if model_option.takes_one(spec) or hasattr(given, "_network"):
            return {"model": model_option.spelled(given)}
    elif (named := model_option.named_in(spec)) and (named.file or not named.tag):
        return {"model": model_option.spelled(named.file) + named.tag}
    return {}


def _check_evaluator(name: str, function: Evaluator | None) -> None:
    if function is not None and name not in ("alphabeta", "mcts"):
        raise _core.SpecError(f"{name}: only alphabeta and mcts take a function as evaluator")


def _restore(spec: str, function: Evaluator | None, _model: object = None) -> Bot:
    return Bot(_core.load_bot(spec, []), function)


def chooser(given: BotLike) -> Chooser:
    if isinstance(given, str):
        return bot(given)
    if isinstance(given, type) or not callable(getattr(given, "choose", None)):
        raise _core.SpecError(
            f"a bot is a spec or an object with choose(state, seed), not {checks.shown(given)}"
        )
    return given


def check_models(players: Iterable[Chooser], games: Iterable[Game]) -> None:
    """Refuses a model or a program that does not fit a game, before any is played or stored."""
    for game, player in itertools.product(games, players):
        if isinstance(player, ProgramBot):
            player._protocol.check(game)
        elif isinstance(player, Bot) and (model := player._network) is not None:
            model.check_fit(game)


def spec_of(player: Chooser) -> str:
    """What a result records of a bot."""
    if isinstance(player, Bot):
        return player.spec
    return str(getattr(player, "name", type(player).__qualname__))


def shortened(spec: str) -> str:
    """A recorded bot without its defaults, for people to read. No model is opened."""
    from pierule._play.bots.protocols import program_options

    try:
        program = program_options(spec, {})
        return model_option.respelt(spec, short=True) if program is None else program.short_spec
    except _core.InputError:
        return spec


def within(player: Chooser, seconds: float | None) -> Chooser:
    """The bot with at most so long for a move, if it has the option `time`."""
    if seconds is None or not isinstance(player, Bot) or "time" not in player.options:
        return player
    options = player.options
    if isinstance(own := options["time"], int | float):
        seconds = min(own, seconds)
    # A budget that was given holds, even if it is the default one, which a time would set aside.
    given = (name for name in ("sims", "effort") if name in options and player._recipe.given(name))
    return bot(player, time=seconds, **{name: options[name] for name in given})

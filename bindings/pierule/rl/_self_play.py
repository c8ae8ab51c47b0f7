"""Games of a searcher against itself, as training data."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pierule import _core
from pierule._base import checks
from pierule._base.progress import Progress
from pierule._base.threads import mapped
from pierule._play.bots import bot as _bot
from pierule._play.game import GameLike, state_of
from pierule._play.state import State
from pierule.rl._gathering import Model, gathered
from pierule.rl._spaces import action_mask, actions, observe


class SelfPlay(NamedTuple):
    """A row for each position at which a player moved."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    policies: NDArray[np.float32]
    """The share of the search's visits that each action had."""
    actions: NDArray[np.int64]
    values: NDArray[np.float32]
    """How the game ended for the player who moved: 1, 0 or -1."""
    games: NDArray[np.int64]
    """The number of the game that the row is from."""


def self_play(
    game: GameLike | State,
    bot: _bot.Bot | str = "mcts",
    games: int = 100,
    *,
    explore: int = 4,
    seed: int | None = None,
    threads: int | None = None,
    version: int = 0,
    noise: float = 0,
    temperature: float = 1,
) -> SelfPlay:
    """The first `explore` moves of a game are drawn by their visits, and the rest are the best.

    The visits are raised to the power of one over `temperature`. `noise` is the share of Dirichlet
    noise in a model's priors at each root.
    `version` is that of the observations.
    """
    start, searcher, seed = state_of(game), _bot.bot(bot), checks.seed(seed)
    games, explore = (
        checks.whole("games", games, 1, 10**7),
        checks.whole("explore", explore, 0, 10**9),
    )
    threads = checks.threads(threads)
    temperature = _from_zero("temperature", temperature, 100)
    if _from_zero("noise", noise, 1):
        searcher = _noisy(searcher, start, noise)

    def play(number: int, model: Model | None = None) -> list[tuple[Any, ...]]:
        draw = np.random.default_rng([seed, number])
        own = searcher if model is None else _bot.bot(searcher, evaluator=model)
        return _game(
            start.copy(), own, explore if temperature else 0, temperature, draw, number, version
        )

    function, options = searcher._function, searcher.options
    hosted, batch = start.game._native.hosted, options.get("batch")
    with Progress("self-play", games) as progress:
        # A search with a clock could not wait for the others.
        if function and isinstance(batch, int) and not hosted and options["time"] is None:
            played = gathered(play, games, function, batch, progress.advance)
        else:
            played = mapped(play, games, 1 if hosted or function else threads, progress.advance)
    rows = [row for one in played for row in one]
    if not rows:
        raise _core.InputError("the game ends before a player has had a move")
    return SelfPlay(*map(np.array, zip(*rows, strict=True)))


def _from_zero(name: str, value: float, most: float) -> float:
    return 0 if value == 0 else checks.number(name, value, 0, most)


def _noisy(searcher: _bot.Bot, start: State, noise: float) -> _bot.Bot:
    resolved = searcher.resolved(start)
    if "select=puct" not in resolved:
        raise _core.InputError(
            f"noise is added to a model's priors, and {searcher} searches by none in this game"
        )
    if searcher.spec.startswith("mcts"):
        return _bot.bot(searcher, noise=noise)
    return _bot.bot(resolved, noise=noise, playout="auto", cutoff=None)


def _game(
    state: State,
    searcher: _bot.Bot,
    explore: int,
    temperature: float,
    draw: np.random.Generator,
    number: int,
    version: int,
) -> list[tuple[Any, ...]]:
    rows: list[tuple[Any, ...]] = []
    players = []
    while not state.over:
        seed = int(draw.integers(2**63))
        if state.to_move == -1:
            state.play(searcher.choose(state, seed))
            continue
        with searcher._searcher(state) as search:
            found = search.analyse(state._position, seed)[0]
        mask, names = action_mask(state), actions(state)
        action_of = {name: action for action, name in names.items()}
        policy, action = np.zeros(len(mask)), action_of[found[0][0]]
        for move, visits, _, _ in found:
            policy[action_of[move]] = visits or 0
        if found[0][3] or not policy.any():  # A proof counts for more than visits do.
            policy = np.asarray(np.arange(len(mask)) == action, float)
        policy /= policy.sum()
        if len(rows) < explore:
            odds = (policy / policy.max()) ** (1 / temperature)
            action = int(draw.choice(len(mask), p=odds / odds.sum()))
        rows.append((observe(state, version=version), mask, policy.astype(np.float32), action))
        players.append(state.player)
        state.play(names[action])
    values = [0 if state.winner is None else 1 - 2 * (state.winner ^ who) for who in players]
    return [(*row, np.float32(value), number) for row, value in zip(rows, values, strict=True)]

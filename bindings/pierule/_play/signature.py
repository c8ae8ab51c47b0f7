"""Numbers that tell a build which plays a game differently from one which is only faster."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import overload

from pierule import _core
from pierule._base import options
from pierule._play.bots.bot import bot
from pierule._play.counting import perft, playouts
from pierule._play.game import Game, GameLike, is_code, load
from pierule._play.state import State

_SEED = 1
_SEARCHES = ("uct(sims=64, memory=1)", "mcts(sims=64, memory=1)", "alphabeta(nodes=200, memory=1)")
# Eighths of the way through a game, where moves are so few that a small search grows a tree.
_LATE = 7
_LONGEST = 10_000  # Moves of a sampled game. No game of the catalogue has a higher limit.
_LONGEST_IN_PYTHON = 2000


class Line(Sequence[State]):
    """The states of one game. Each is made when it is asked for, as it holds all before it."""

    def __init__(self, last: State, first: int) -> None:
        self._last = last
        self._lengths = range(first, len(last.history) + 1)

    def __len__(self) -> int:
        return len(self._lengths)

    @overload
    def __getitem__(self, index: int) -> State: ...
    @overload
    def __getitem__(self, index: slice) -> list[State]: ...
    def __getitem__(self, index: int | slice) -> State | list[State]:
        if isinstance(index, slice):
            return [*map(self._after, self._lengths[index])]
        return self._after(self._lengths[index])

    def choice(self, eighths: int) -> list[State]:
        """The state so far through those in which there is a choice, if there are any."""
        choices = self._choices
        return [*map(self._after, choices[len(choices) * eighths // 8 :][:1])]

    @cached_property
    def _choices(self) -> Sequence[int]:
        state, found = self[-1], array("I")
        for moves in reversed(self._lengths[:-1]):
            state.undo()
            if has_choice(state):
                found.append(moves)
        return found[::-1]

    def _after(self, moves: int) -> State:
        state = self._last.copy()
        del state._moves[moves:], state._positions[moves + 1 :]
        return state


def signature(game: GameLike) -> int:
    """A count of nodes, over perft, random games and searches with fixed seeds and budgets.

    Clocks, threads and the instruction set play no part in it.
    """
    line = random_game(bounded(load(game)).start())
    searches = (_search(spec, state) for spec in _SEARCHES for state in line.choice(_LATE))
    return rules_signature(line) + sum(searches)


def rules_signature(line: Line) -> int:
    """The part in which no searcher has a say, along a `random_game` of a `bounded` game."""
    total = len(line)
    for state in (line[0], line[len(line) // 2], *line.choice(_LATE)):
        total += perft(state, 2) + _core.random_moves(state._position, 4, _SEED)
        results = playouts(state, 40, seed=_SEED, threads=1)
        total += results.first_wins + 2 * results.second_wins + 3 * results.draws
    return total


def search_signature(spec: str, line: Line) -> list[int]:
    """What one searcher makes of the start, the middle and the end of such a game."""
    return [_search(spec, state) for eighths in (0, 4, _LATE) for state in line.choice(eighths)]


def bounded(game: Game) -> Game:
    """The game itself or, if it may go on for very long, the same with a lower move limit."""
    limit = next(one for one in options.described(game._native.options) if one.name == "max_moves")
    if limit.value != "none":
        short = int(limit.value) <= _longest(game)
    else:
        ends = limit.default == "none" and not is_code(game)
        short = ends and random_game(game.start())[-1].over  # A deadline may be far off.
    return game if short else load(game, max_moves=_longest(game))


def _longest(game: Game) -> int:
    """The same whether or not the rules were compiled, as the signature must be."""
    return _LONGEST_IN_PYTHON if is_code(game) else _LONGEST


def random_game(start: State) -> Line:
    """Every state of a random game that is always the same. A very long one is cut short."""
    player, state = bot("random"), start.copy()
    for number in range(1, _longest(start.game) + 1):
        if state.over:
            break
        state.play(player.choose(state, _core.derive_seed(_SEED, number)))
    return Line(state, len(start.history))


def has_choice(state: State) -> bool:
    """Whether a bot has anything to search."""
    return not state.over and state.to_move >= 0 and len(state.legal_moves()) > 1


def _search(spec: str, state: State) -> int:
    """The budget fixes the plain count, so nodes also count by the move that they went to."""
    with bot(spec)._searcher(state) as searcher:
        rows, line, nodes, depth = searcher.analyse(state._position, _SEED)
    total = nodes + depth
    moves = state.legal_moves()
    total += sum(moves.index(move) * (visits or 0) for move, visits, _, _ in rows)
    state = state.copy()
    for move in line:
        total += state.legal_moves().index(move)
        state.play(move)
    return total

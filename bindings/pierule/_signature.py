"""A number that tells a build which plays a game differently from one which is only faster."""

from pierule import _core
from pierule._bot import bot
from pierule._counting import perft, playouts
from pierule._game import GameLike, load
from pierule._state import State

_SEED = 1
_SEARCHES = ("uct(sims=64, memory=1)", "mcts(sims=64, memory=1)", "alphabeta(nodes=200, memory=1)")


def signature(game: GameLike) -> int:
    """A count of nodes, over perft, random games and searches with fixed seeds and budgets.

    Clocks, threads and the instruction set play no part in it.
    """
    start = load(game).start()
    line = random_game(start)
    # Late in a game there are few moves, so that even a small search grows a tree.
    choices = [state for state in line if has_choice(state)]
    searched = choices[len(choices) * 7 // 8 :][:1]
    total = len(line)
    for state in (start, line[len(line) // 2], *searched):
        total += perft(state, 2) + _core.random_moves(state._position, 4, _SEED)
        results = playouts(state, 40, seed=_SEED, threads=1)
        total += results.first_wins + 2 * results.second_wins + 3 * results.draws
    return total + sum(_search(spec, state) for spec in _SEARCHES for state in searched)


def random_game(start: State) -> list[State]:
    """Every state of a random game that is always the same."""
    player = bot("random")
    line = [start]
    while not line[-1].over:
        state = line[-1].copy()
        state.play(player.choose(state, _core.derive_seed(_SEED, len(line))))
        line.append(state)
    return line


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

"""Which Go stones are dead, judged by random games in which nobody fills an eye."""

import random
from collections import Counter

from pierule._play.bots.gtp.stones import Neighbours, chain, neighbours, set_up
from pierule._play.game import load
from pierule._play.state import Outcome, State

STATUSES = ("alive", "dead", "seki")

_GAMES = 100
_SURE = 0.7  # The share of the games that makes a chain dead, or in seki.
_SACRIFICE = 2  # The most stones of the position that a player will put into atari.


def chains_by_status(state: State) -> dict[str, list[list[str]]]:
    """The same stones always get the same answer."""
    board, beside = state.board, neighbours(state)
    lost: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    if len({*board.values()}) == 2:
        start, draw = load(state.game, **set_up(board), ko="simple").start(), random.Random(0)
        for number in range(_GAMES):
            end = _played_out(start, board, beside, draw, first=number % 2)
            for cell, colour in board.items():
                owners = {end[cell]} if cell in end else {end.get(at) for at in beside[cell]}
                lost[cell] += colour not in owners
                shared[cell] += any(
                    at not in end and 1 - colour in map(end.get, beside[at]) for at in beside[cell]
                )
    found: dict[str, list[list[str]]] = {status: [] for status in STATUSES}
    left = dict(board)
    while left:
        stones = chain(board, beside, next(iter(left)))[0]
        for stone in stones:
            del left[stone]
        if sum(lost[stone] for stone in stones) >= _SURE * _GAMES * len(stones):
            found["dead"].append(stones)
        else:
            in_seki = max(shared[stone] for stone in stones) >= _SURE * _GAMES
            found["seki" if in_seki else "alive"].append(stones)
    return found


def dead_stones(state: State) -> set[str]:
    return {stone for stones in chains_by_status(state)["dead"] for stone in stones}


def _played_out(
    start: State, original: dict[str, int], beside: Neighbours, draw: random.Random, first: int
) -> dict[str, int]:
    board = dict(original)
    old = set(original)
    position = start._position.after("pass") if first else start._position
    for _ in range(3 * len(beside)):
        if position.outcome != Outcome.OPEN:
            break
        colour, moves, move = position.to_move, position.moves(), "pass"
        while moves and move == "pass":
            move = moves.pop(draw.randrange(len(moves)))
            if move != "pass" and not _is_sensible(board, beside, move, colour, old):
                move = "pass"
        position = position.after(move)
        if move != "pass":
            board[move] = colour
            for stone in _captives(board, beside, move):
                del board[stone]
                old.discard(stone)
    return board


def _captives(board: dict[str, int], beside: Neighbours, move: str) -> set[str]:
    found: set[str] = set()
    for at in beside[move]:
        if board.get(at) == 1 - board[move] and all(other in board for other in beside[at]):
            stones, liberties = chain(board, beside, at)
            found.update(() if liberties else stones)
    return found


def _is_sensible(
    board: dict[str, int], beside: Neighbours, move: str, colour: int, old: set[str]
) -> bool:
    """It fills no eye, unless to save stones from atari, and does not give up a seki."""
    around = [board.get(at) for at in beside[move]]
    if around.count(None) > 1:
        return True
    if all(owner == colour for owner in around) and all(
        len(chain(board, beside, at)[1]) > 1 for at in beside[move]
    ):
        return False
    after = board | {move: colour}
    stones, liberties = chain(after, beside, move)
    is_safe = len(liberties) > 1 or bool(_captives(after, beside, move))
    return is_safe or len(old.intersection(stones)) <= _SACRIFICE

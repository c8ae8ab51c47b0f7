"""Do two threads beat one at equal time? Run it on a machine with two idle cores.

python bench/threads.py alphabeta 'hex(size=7)' --time 0.005 --games 1000
"""

import argparse

import pierule


class RandomStart:
    """Plays a game's first moves at random. Left alone, alpha-beta repeats a few games."""

    def __init__(self, bot: pierule.Bot, moves: int) -> None:
        self.name = str(bot)
        self._bot = bot
        self._random = pierule.bot("random")
        self._moves = moves

    def choose(self, state: pierule.State, seed: int) -> str:
        opening = len(state.history) < self._moves
        return (self._random if opening else self._bot).choose(state, seed)


def duel(
    bot: str, game: str, time: float, games: int, opening: int, seed: int | None = None
) -> pierule.Match:
    """Plays one game at a time, so that the side with two threads has both cores."""
    two, one = (RandomStart(pierule.bot(bot, time=time, threads=n), opening) for n in (2, 1))
    return pierule.match(game, two, one, games, seed=seed, threads=1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a bot on two threads against it on one.")
    parser.add_argument("bot", help="alphabeta or mcts, with any other options")
    parser.add_argument("game", help="best one with short games and few draws")
    parser.add_argument("--time", type=float, default=0.005, help="seconds for each move")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--opening", type=int, default=2, help="random moves to begin with")
    parser.add_argument("--seed", type=int)
    try:
        result = duel(**vars(parser.parse_args()))
    except pierule.InputError as error:
        parser.error(str(error))
    print(result)
    print(f"The interval is {'' if result.low > 0.5 else 'not '}wholly above 50%.")


if __name__ == "__main__":
    main()

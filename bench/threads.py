"""Do two threads beat one at equal time? Run it on a machine with two idle cores.

python bench/threads.py alphabeta 'hex(size=7)' --time 0.005 --games 1000
"""

import argparse

import pierule


def duel(bot: str, game: str, time: float, games: int, seed: int | None = None) -> pierule.Match:
    """Plays one game at a time, so that the side with two threads has both cores."""
    two, one = (pierule.bot(bot, time=time, threads=threads) for threads in (2, 1))
    return pierule.match(game, two, one, games, seed=seed, threads=1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a bot on two threads against it on one.")
    parser.add_argument("bot", help="alphabeta or mcts, with any other options")
    parser.add_argument("game", help="best one with short games and few draws")
    parser.add_argument("--time", type=float, default=0.005, help="seconds for each move")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int)
    try:
        result = duel(**vars(parser.parse_args()))
    except pierule.InputError as error:
        parser.error(str(error))
    print(result)
    print(f"The interval is {'' if result.low > 0.5 else 'not '}wholly above 50%.")


if __name__ == "__main__":
    main()

"""Plays one bot against another across games, and pools the pairs."""

import argparse

import numpy as np

import pierule


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("opponent")
    parser.add_argument("names", metavar="GAME", nargs="*", help="default: the whole catalogue")
    parser.add_argument("--games", type=int, default=20, help="for each game; even")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()

    scores = []
    for name in given.names or pierule.games():
        played = pierule.match(
            name, given.bot, given.opponent, given.games, seed=1, threads=given.threads
        )
        print(f"{name:28} {played.score:.0%}", flush=True)
        scores.append(played.to_frame().groupby("pair")["score"].mean())
    pooled = np.concatenate(scores)
    low, high = pierule.stats.interval(pooled)
    print(f"{'all':28} {pooled.mean():.0%} ({low:.0%} to {high:.0%}) in {len(pooled)} pairs")


if __name__ == "__main__":
    main()

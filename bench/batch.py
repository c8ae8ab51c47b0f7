"""Steps a second of a batch of Hex 11 games, masks included, on one thread."""

import time

import numpy as np

from pierule import rl

SIZE, STEPS = 1024, 1000


def main() -> None:
    batch, draw, seconds = rl.Batch("hex(size=11)", SIZE, seed=1), np.random.default_rng(1), 0.0
    for _ in range(STEPS):
        actions = (draw.random(batch.masks.shape, np.float32) + batch.masks).argmax(axis=1)
        began = time.process_time()
        batch.step(actions)
        seconds += time.process_time() - began
    print(f"{SIZE * STEPS / seconds:,.0f} steps a second")


if __name__ == "__main__":
    main()

"""Draws the diagram of each page of docs/games/, from seeded play."""

from pathlib import Path

import pierule

DIAGRAMS = Path(__file__).parent.parent / "docs" / "games" / "diagrams"
LONGEST = 60


def middle(name: str) -> pierule.State:
    """Halfway through a game of random moves, cut off at `LONGEST`, with a player to move."""
    state, bot = pierule.load(name).start(), pierule.bot("random")
    while not state.over and len(state.history) < LONGEST:
        state.play(bot.choose(state, seed=len(state.history)))
    half = (len(state.history) + 1) // 2
    while len(state.history) > half or state.to_move < 0:
        state.undo()
    return state


if __name__ == "__main__":
    DIAGRAMS.mkdir(exist_ok=True)
    for name in pierule.games():
        (DIAGRAMS / f"{name}.svg").write_text(middle(name).svg() + "\n", encoding="utf-8")

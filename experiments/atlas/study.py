"""What the atlas measures of one game."""

from pathlib import Path
from statistics import fmean
from typing import Any

import pierule
from pierule._studies.balance.quality import quality

Row = dict[str, Any]

SEED = 1
_PAIRS, _GAMES_OF_A_PAIR = 3, 8  # For the measures of a good game.
_PLAYING, _READING = 12, 16  # Their CPU seconds, at an effort of 1.
_FIGURE = ["score", "low", "high", "games"]


def study(name: str, effort: float, folder: Path, *, full: bool = False) -> Row:
    """A climb on one core. It goes on from what `folder` holds of the game."""
    found = pierule.balance(
        name, effort=effort, full=full, seed=SEED, threads=1, out=folder / f"{name}.db"
    )
    assert found.levels is not None
    assert found.offers is not None
    strength = ["level", "budget", "models", "verdict", *_FIGURE, "draws", "capped"]
    row = {
        "game": name,
        "effort": effort,
        "seed": SEED,
        "version": found.version,
        "outlook": found.outlook,
        "basis": found.basis,
        "settled": found.settled,
        "levels": _records(found.levels[strength]),
        "offers": _records(found.offers[["level", "opening", "offered", *_FIGURE]]),
        "swap": found.swap_verdict,
        "quality": _records(_quality(name, found, min(effort, 0.5))),
        "summary": found.summary,
    }
    if found.remedies is not None:
        row["remedies"] = _records(found.remedies[["remedy", "verdict", *_FIGURE]])
    return row


def _quality(name: str, found: pierule.Balance, effort: float) -> Any:
    """Of whole games, since the climb broke most of its own off once they were decided."""
    start = pierule.load(name).start()
    bots = [pierule.bot(found.bot, model=model) for model in found.models]
    bots = bots or [pierule.bot(found.bot)] * 2 * _PAIRS
    moves = _PAIRS * _GAMES_OF_A_PAIR * fmean(len(game.split()) for game in found.samples)
    share = effort * _PLAYING / moves / (bots[0].cost(start) or 1e-6)
    bots = [bot.scaled(min(share, 1)) for bot in bots]
    games: list[str] = []
    for one, other in zip(bots[::2], bots[1::2], strict=True):
        seed = SEED + len(games)
        match = pierule.match(name, one, other, _GAMES_OF_A_PAIR, seed=seed, threads=1)
        games += list(match.to_frame()["moves"])
    measures = quality(start, games, bots, effort * _READING, SEED, threads=1)
    return measures[["measure", "value", "low", "high", "games"]]


def _records(frame: Any) -> list[Row]:
    rounded = frame.round(4).astype(object)
    return list(rounded.where(rounded.notna(), None).to_dict("records"))

"""Games, positions and analyses, as the page shows them."""

import math
from typing import Any

from pierule import _picture
from pierule._faces.serve.clicks import Clicks, wall_of
from pierule._play.about import about
from pierule._play.bots.analysis import Analysis
from pierule._play.game import Game
from pierule._play.state import State

View = dict[str, Any]

_FEWEST_VISITS = 30  # The scores of fewer are mostly noise, and would have the strongest colours.


def of_game(game: Game) -> View:
    credit, rules = about(game)
    return {
        "name": game.name,
        "title": game.title,
        "credit": credit,
        "rules": "\n\n".join(filter(None, [game._description, rules])),
        "options": [option._asdict() for option in game._open_options()],
    }


def of_state(state: State) -> View:
    scene = state._scene()
    layout, clicks = _picture.Layout(scene), _clicks(state)
    moves = []
    for move in state.legal_moves() if state.to_move >= 0 else []:
        entry: View = {"name": move, "ways": clicks.ways(move)}
        if wall := wall_of(move):
            entry["wall"] = [layout.point(at) for at in (wall.ends[0], wall.centre, wall.ends[1])]
        moves.append(entry)
    return {
        "svg": _picture.svg(state),
        "moves": moves,
        "colour": state.to_move,
        "player": state.player,
        "turn": state.turn,
        "over": state.over,
        "capped": state.capped,
        "result": state.result,
        "winner": state.winner,
    }


def of_history(state: State) -> list[View]:
    """Each move, with the colour and the player who made it."""
    return [
        {"name": one.move, "colour": one.colour, "player": one.player} for one in state._steps()
    ]


def of_analysis(state: State, analysis: Analysis) -> View:
    """A cell's heat is colour 0's score after the best move that ends there."""
    rows = [
        {"move": move, "visits": _known(visits), "score": _known(score), "proven": bool(proven)}
        for move, visits, score, proven in analysis.moves.itertuples(index=False)
    ]
    clicks = _clicks(state)
    best: dict[str, float] = {}
    for row in rows:
        noisy = not row["proven"] and row["visits"] is not None and row["visits"] < _FEWEST_VISITS
        if noisy or row["score"] is None or wall_of(row["move"]):
            continue
        for *_, cell in clicks.ways(row["move"]):
            best[cell] = max(best.get(cell, 0), min(row["score"], 1))
    heat = {cell: 1 - score if state.to_move else score for cell, score in best.items()}
    return {
        "svg": _picture.svg(state, heat=heat),
        "rows": rows,
        "line": analysis.pv,
        "nodes": analysis.nodes,
        "depth": analysis.depth,
    }


def _clicks(state: State) -> Clicks:
    return Clicks(state._scene(), links=state.game.options.get("link") is True)


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)

"""Games, positions and analyses, as the page shows them."""

import math
from typing import Any

from pierule import _picture
from pierule._faces.serve.clicks import Clicks, wall_of
from pierule._faces.serve.controls import controls
from pierule._faces.serve.own import Games
from pierule._play.about import about, rules_of_variant
from pierule._play.bots.analysis import Analysis
from pierule._play.game import Game, is_code
from pierule._play.state import State

View = dict[str, Any]

_FEWEST_VISITS = 30  # The scores of fewer are mostly noise, and would have the strongest colours.


def of_game(game: Game, games: Games) -> View:
    credit, rules = about(game)
    if not is_code(game) and str(game) != game.name:
        rules = rules_of_variant(game, rules)
    return {
        "name": game.name,
        "title": game.title,
        "own_title": game._title,
        "spec": games.spec_of(game),
        "entry": games.entry_of(game),
        "credit": credit,
        "rules": "\n\n".join(filter(None, [game._description, rules])),
        "options": list(controls(game, games)),
        "is_code": is_code(game),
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

    def for_zero(score: Any) -> Any:
        return 1 - score if state.to_move and score is not None else score

    heat = {cell: for_zero(score) for cell, score in best.items()}
    return {
        "svg": _picture.svg(state, heat=heat),
        "rows": [row | {"zeros_score": for_zero(row["score"])} for row in rows],
        "line": analysis.pv,
        "nodes": analysis.nodes,
        "depth": analysis.depth,
    }


def _clicks(state: State) -> Clicks:
    return Clicks(state._scene(), links=state.game.options.get("link") is True)


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)

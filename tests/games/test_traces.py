"""Games and move counts from an independent, naive implementation of the same rules.

A line holds either `perft`, the counts from depth 1 on, or a random game: its `moves`, the
`colours` that played them, the `counts` of legal moves, and the `result`, which is `*` if it was
cut short. Set PIERULE_TRACES to check another folder of such files.
"""

import json
import os
from pathlib import Path

import pytest

import pierule

FOLDER = Path(os.environ.get("PIERULE_TRACES", Path(__file__).parent / "traces"))


@pytest.mark.parametrize("name", pierule.games())
def test_game_agrees_with_its_traces(name):
    traces = [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]
    assert traces
    for trace in traces:
        game = pierule.load(trace["game"])
        if "perft" in trace:
            depths = range(1, len(trace["perft"]) + 1)
            assert [pierule.perft(game, depth) for depth in depths] == trace["perft"], game
            continue
        state = game.start()
        for move, colour, count in zip(
            trace["moves"], trace["colours"], trace["counts"], strict=True
        ):
            seen = (state.to_move, len(state.legal_moves()))
            assert seen == (colour, count), (trace["game"], state.history)
            state.play(move)
        assert state.result == trace["result"], (trace["game"], state.history)

"""The part of the conformance suite that needs Python: undo, copy and pickle, in every game."""

import pickle
import random

import pytest

import pierule


def view(state):
    return (
        state.legal_moves(),
        list(state.history),
        state.to_move,
        state.player,
        state.result,
        state.over,
        state.capped,
        state.winner,
        state.chances(),
    )


@pytest.mark.parametrize("name", pierule.games())
def test_undo_copy_and_pickle_restore_everything(name):
    rng = random.Random(1)
    state = pierule.load(name, swap=True, max_moves=120).start()
    views, copies = [], []
    while not state.over:
        views.append(view(state))
        copies.append(state.copy())
        moves = state.legal_moves()
        state.play("swap" if "swap" in moves else rng.choice(moves))

    assert view(pickle.loads(pickle.dumps(state))) == view(state)
    assert [view(copy) for copy in copies] == views
    assert view(pickle.loads(pickle.dumps(copies[len(copies) // 2]))) == views[len(copies) // 2]
    for earlier in reversed(views):
        state.undo()
        assert view(state) == earlier

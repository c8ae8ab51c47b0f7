"""Self-play for a Python model: full batches, root noise and the temperature."""

import threading

import numpy as np
import pytest

import pierule
from pierule import rl

GAME = "hex(size=4)"


def uneven(observations, masks):
    """Its answer to a row depends on that row alone."""
    weights = observations.reshape(len(masks), -1) @ np.arange(observations[0].size)
    return masks * np.arange(1, masks.shape[1] + 1) ** 2, np.sin(weights) / 2


def searcher(model=uneven, batch=64):
    return pierule.bot("mcts", sims=30, batch=batch, evaluator=model)


def test_batches_are_filled_from_many_games_on_the_calling_thread():
    sizes, threads = [], set()

    def model(observations, masks):
        sizes.append(len(masks))
        threads.add(threading.current_thread())
        return uneven(observations, masks)

    rl.self_play(GAME, searcher(model), 60, seed=1)
    assert max(sizes) == 64
    assert np.mean(sizes) > 0.9 * 64
    assert threads == {threading.current_thread()}


def test_a_game_is_the_same_whatever_is_played_beside_it():
    alone, many = (rl.self_play(GAME, searcher(), games, seed=1) for games in (1, 9))
    for own, among in zip(alone, many, strict=True):
        assert np.array_equal(own, among[many.games == 0])


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_a_failure_of_the_model_ends_all_games(error):
    calls, before = iter(range(5)), threading.active_count()

    def model(observations, masks):
        if next(calls, None) is None:
            raise error
        return uneven(observations, masks)

    with pytest.raises(error):
        rl.self_play(GAME, searcher(model), 20, seed=1)
    assert threading.active_count() == before


def openings(bot, **keywords):
    data = rl.self_play(GAME, bot, 24, seed=1, **keywords)
    return set(data.actions[np.unique(data.games, return_index=True)[1]])


def test_noise_and_temperature_vary_the_openings():
    bot = searcher(batch=1)
    assert len(openings(bot, temperature=0)) == 1
    assert len(openings(bot, temperature=0, noise=0.9)) > 4
    assert len(openings(bot, temperature=0.05)) < len(openings(bot, temperature=5))


def test_noise_serves_a_trained_model_and_needs_priors():
    bot = pierule.bot("mcts(sims=10)", model=pierule.train(GAME, effort=0.002, seed=1))
    assert len(openings(bot, explore=0, noise=0.9)) > len(openings(bot, explore=0))
    with pytest.raises(pierule.InputError, match="priors"):
        rl.self_play(GAME, "mcts", 1, noise=0.25)

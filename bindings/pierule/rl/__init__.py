"""Learning: actions, observations, batches of games and self-play data. See docs/learning.md.

`pierule.rl.pierule_v0` is the PettingZoo environment, and needs `pierule[rl]`.
"""

from pierule.rl._batch import Batch, Step
from pierule.rl._self_play import SelfPlay, self_play
from pierule.rl._spaces import action_count, action_mask, actions, observe, planes

__all__ = [
    "Batch",
    "SelfPlay",
    "Step",
    "action_count",
    "action_mask",
    "actions",
    "observe",
    "planes",
    "self_play",
]

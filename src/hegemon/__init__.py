"""Hegemon: a Civilization-scale strategy game as a Gymnasium environment.

Importing it registers the environments. The names below are the public ones; the subpackages are internal.
"""

import importlib
from typing import Any

import gymnasium

from . import sim as _sim  # noqa: F401  (first, since it chooses between the compiled engine and its source)
from .agents.bots import Bot
from .configs.interfaces import INTERFACES as _INTERFACES
from .contests import compare, evaluate
from .envs.factories import make_aec_env, make_parallel_env, make_sb3_env
from .play.seat.commander import Commander
from .play.seat.seat import Seat
from .play.seat.view import View
from .play.take_seat import take_seat
from .play.text_game import TextGame

__all__ = [
    "Bot",
    "Commander",
    "Seat",
    "TextGame",
    "View",
    "__version__",
    "compare",
    "evaluate",
    "make_aec_env",
    "make_parallel_env",
    "make_sb3_env",
    "take_seat",
]
__version__ = "0.4.0"
# Public too, and imported when first used, since they bring in torch.
_WITH_TORCH = {"ActorCritic": "hegemon.agents.networks.actor_critic", "CommandPolicy": "hegemon.agents.command_policy"}


def __getattr__(name: str) -> Any:
    if name in _WITH_TORCH:
        return getattr(importlib.import_module(_WITH_TORCH[name]), name)
    raise AttributeError(f"module 'hegemon' has no attribute '{name}'")


for _env_id in _INTERFACES:
    gymnasium.register(
        _env_id,
        entry_point="hegemon.envs.single:HegemonEnv",
        vector_entry_point="hegemon.envs.vector:HegemonVectorEnv",
        kwargs={"env_id": _env_id},
    )

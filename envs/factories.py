"""The public ways to make the forms that Gymnasium's registry does not cover."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..play.players import PlayerSource
from .core.seeds import Seeds

if TYPE_CHECKING:
    from .aec import HegemonAECEnv
    from .sb3 import HegemonVecEnv


def make_sb3_env(
    env_id: str,
    num_envs: int = 1,
    seed: Seeds = None,
    *,
    workers: int = 1,
    render_mode: str | None = None,
    **arguments: Any,
) -> "HegemonVecEnv":
    """A Stable-Baselines3 `VecEnv`. `seed` may be a list. The other arguments are those of `gym.make`."""
    from .sb3 import HegemonVecEnv  # brings in torch

    env = HegemonVecEnv(env_id, num_envs, workers, render_mode, arguments)
    if seed is not None:
        env.seed(seed)
    return env


def make_aec_env(
    env_id: str,
    *,
    players: Sequence[PlayerSource | None] | None = None,
    render_mode: str | None = None,
    **arguments: Any,
) -> "HegemonAECEnv":
    """A PettingZoo `AECEnv`. `players` has "agent" or a player's name for each seat; by default all are agents."""
    try:
        from .aec import HegemonAECEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "make_aec_env needs PettingZoo: install Hegemon with the extra [pettingzoo]"
        ) from error
    return HegemonAECEnv(env_id, players, render_mode, arguments)

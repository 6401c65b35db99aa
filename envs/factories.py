"""The public ways to make the forms that Gymnasium's registry does not cover."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..play.players import PlayerSource
from .core.seeds import Seeds

if TYPE_CHECKING:
    from .aec import HegemonAECEnv
    from .parallel import HegemonParallelEnv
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
    """A Stable-Baselines3 `VecEnv`. `seed` may be a list, and the other arguments are those of `gym.make`.

    It keeps episode statistics itself, as a `Monitor` would, so `evaluate_policy` reports the game's own return under
    `VecNormalize` too. A model's own `seed=` seeds it again. It refuses `dtype="uint8"`, because Stable-Baselines3
    would take some keys for pictures and leave the rest unscaled.
    """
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
    """A PettingZoo `AECEnv`, whose agents are named `player_0` and so on, by seat.

    `players` has "agent" or a player's name for each seat, and by default all are agents. Where the number of seats
    varies, it is for the largest game, and `agents` has those for whom the game at hand has a seat. The other arguments
    are those of `gym.make`, without `opponent`, `ally` and `seat`.

    - A game with several agents has no studied seat, and is played at difficulty 3.
    - Allied agents are each paid the whole reward of their side. A reward function is called for each agent by itself.
    - An eliminated agent leaves at once, unless an ally may still win for it.
    - `max_episode_steps` counts each agent's own steps. It cuts the game short for all when one that has used them up
      is asked again.
    - With `mask_in_observation`, `obs["observation"]` gives all the keys but the mask, as Tianshou expects.
    - It renders the whole game without fog. `render_mode="human"` prints the map once a turn.
    - It has `state()`, `state_space`, `reseed()`, `observation_names` and `action_names`, as a Gymnasium environment
      does.
    """
    try:
        from .aec import HegemonAECEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("this form needs PettingZoo: install Hegemon with the extra [pettingzoo]") from error
    return HegemonAECEnv(env_id, players, render_mode, arguments)


def make_parallel_env(
    env_id: str,
    *,
    players: Sequence[PlayerSource | None] | None = None,
    render_mode: str | None = None,
    **arguments: Any,
) -> "HegemonParallelEnv":
    """A PettingZoo `ParallelEnv`, with the arguments, games and rewards of `make_aec_env`.

    Each step is one decision of the agent whose `info["asked"]` is 1. The others keep the observation of their last
    decision, and have one legal action, 0, which does nothing. Their actions are not read, and may be left out.
    """
    turns = make_aec_env(env_id, players=players, render_mode=render_mode, **arguments)
    from .parallel import HegemonParallelEnv  # only now that PettingZoo is known to be there

    return HegemonParallelEnv(turns)

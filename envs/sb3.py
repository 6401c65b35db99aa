"""The native Stable-Baselines3 vector environment."""

import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvObs, VecEnvStepReturn

from ..agents.sb3.private import leave_seeds, slots_of, take_seeds_and_options
from ..observations.layout import checked_dtype
from ..sim.errors import InputError
from .core import spaces
from .core.episodes import Episodes, row_of
from .core.seeds import Seeds, seeds_of_slots
from .core.settings import METADATA, Opponents

SHARED_METHODS = ("set_opponent", "set_difficulty")


class HegemonVecEnv(VecEnv):
    """It keeps episode statistics itself, so it needs no `VecMonitor`."""

    def __init__(
        self, env_id: str, num_envs: int, workers: int, render_mode: str | None, arguments: dict[str, Any]
    ) -> None:
        if checked_dtype(arguments.get("dtype", "float32")) == "uint8":
            raise InputError(
                "make_sb3_env takes no dtype='uint8': Stable-Baselines3 would take the keys with three axes for "
                "pictures, and give its networks the others unscaled, from 0 to 255. Leave dtype out"
            )
        self._episodes = Episodes(env_id, num_envs, AutoresetMode.SAME_STEP, workers, render_mode, arguments)
        if self._episodes.settings.is_self_play:
            self._episodes.batch.close()
            raise InputError(
                "make_sb3_env takes no opponent='self': Stable-Baselines3 would credit each seat with its rival's "
                "rewards. Save the model and name its .zip as the opponent, or use gym.make_vec"
            )
        layout = self._episodes.layout
        self.num_envs = num_envs  # the base class asks for attributes before it has set this
        self.render_mode = render_mode
        super().__init__(num_envs, spaces.observation_space(self._episodes.settings), spaces.action_space(layout))
        self.state_space = layout.observation_space()
        self.metadata = dict(METADATA)
        self.observation_names = dict(layout.observation_names)
        self.action_names = dict(layout.action_names)
        self._chosen: Any = None
        self._returns = np.zeros(num_envs)
        self._lengths = np.zeros(num_envs, int)
        self._born = time.time()

    def seed(self, seed: Seeds = None) -> Sequence[int | None]:
        """For the next reset. A model that is given a `seed` calls this too."""
        seeds = seeds_of_slots(super().seed()[0] if seed is None else seed, self.num_envs)
        leave_seeds(self, seeds)
        return seeds

    def reset(self) -> VecEnvObs:
        observation, frame = self._episodes.reset(*take_seeds_and_options(self))
        self.reset_infos = self._episodes.infos(frame)
        self._returns[:] = self._lengths[:] = 0
        return observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._chosen = actions

    def step_wait(self) -> VecEnvStepReturn:
        observation, frame = self._episodes.step(self._chosen)
        infos = self._episodes.infos(frame)
        self._returns += frame.rewards
        self._lengths += 1
        for slot, ending in frame.endings.items():
            last, info = self._episodes.last_of(frame, slot)
            episode = {"r": float(self._returns[slot]), "l": int(self._lengths[slot]), "t": time.time() - self._born}
            self.reset_infos[slot] = infos[slot]
            infos[slot] = info | {
                "terminal_observation": last,
                "TimeLimit.truncated": ending.outcome is None,
                "episode": episode,
                "is_success": ending.outcome == "win",
            }
            self._returns[slot] = self._lengths[slot] = 0
        return observation, frame.rewards.astype(np.float32), np.logical_or(*self._episodes.flags(frame)), infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episodes.action_masks()

    def set_opponent(self, opponent: Opponents) -> None:
        """From each slot's next game on."""
        self._episodes.batch.set_opponent(opponent)

    def set_difficulty(self, difficulty: int) -> None:
        """From each slot's next game on."""
        self._episodes.batch.set_difficulty(difficulty)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        slots = slots_of(self, indices)
        if method_name == "action_masks":
            return list(self.action_masks()[slots])
        if method_name == "render":
            pictures = self._episodes.render()
            return [pictures[slot] for slot in slots]
        if method_name == "state":
            state = self._episodes.state()
            return [row_of(state, slot) for slot in slots]
        if method_name not in SHARED_METHODS:
            raise AttributeError(f"the games have no method '{method_name}'")
        if sorted(slots) != list(range(self.num_envs)):
            raise ValueError(f"{method_name} applies to all the games at once, so it takes no indices")
        return [getattr(self, method_name)(*args, **kwargs)] * len(slots)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in slots_of(self, indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"setting '{attr_name}' would not reach the games: use {' or '.join(SHARED_METHODS)}")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """The library's evaluation trusts `info["episode"]`, which no wrapper rescales, only if there is a Monitor."""
        return [wrapper_class is Monitor for _ in slots_of(self, indices)]

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self._episodes.render()

    def close(self) -> None:
        self._episodes.batch.close()

"""The native Gymnasium vector environments."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..observations.layout import Observation
from ..sim.errors import InputError
from .core import spaces
from .core.batch import Frame
from .core.episodes import Episodes
from .core.infos import info_columns
from .core.seeds import Seeds, seeds_of_slots
from .core.settings import METADATA, Opponents


class HegemonVectorEnv(VectorEnv[Observation, Any, Any]):
    """What `gym.make_vec(ID, num_envs)` is. It also takes `workers`, and any of Gymnasium's three `autoreset_mode`s.

    It has `observation_names`, `action_names` and `state_space` as a single environment does, and `single_state_space`.
    """

    metadata = METADATA

    def __init__(
        self,
        env_id: str,
        num_envs: int = 1,
        workers: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        self.closed = True  # until there is something to close
        mode = AutoresetMode(autoreset_mode)
        self._episodes = Episodes(env_id, num_envs, mode, workers, render_mode, arguments)
        self.closed = False
        layout = self._episodes.layout
        self.metadata = self.metadata | {"autoreset_mode": mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self._for_all = np.ones(num_envs, bool)
        self.single_observation_space = spaces.observation_space(self._episodes.settings)
        self.single_state_space = layout.observation_space()
        self.single_action_space = spaces.action_space(layout)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.state_space = batch_space(self.single_state_space, num_envs)
        self.action_space = spaces.batched_action_space(self.single_action_space, num_envs)
        self.observation_names = dict(layout.observation_names)
        self.action_names = dict(layout.action_names)

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        seeds = seeds_of_slots(seed, self.num_envs)
        super().reset(seed=seeds[0])
        options = dict(options or {})
        chosen = list(options.pop("reset_mask", [True] * self.num_envs))
        observation, frame = self._episodes.reset(seeds, self._for_each(options), chosen)
        return observation, self._infos(frame)

    def _for_each(self, options: dict[str, Any]) -> list[dict[str, Any]]:
        """An option that is a list has an entry for each game."""
        listed = {key: value for key, value in options.items() if isinstance(value, list | tuple | range | np.ndarray)}
        for key, values in listed.items():
            if len(values) != self.num_envs:
                raise InputError(f"a list for '{key}' needs one entry for each of the {self.num_envs} games")
        return [options | {key: values[slot] for key, values in listed.items()} for slot in range(self.num_envs)]

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        observation, frame = self._episodes.step(actions)
        return observation, frame.rewards, *self._episodes.flags(frame), self._infos(frame)

    def _infos(self, frame: Frame) -> dict[str, Any]:
        columns = info_columns(self._episodes.settings, frame.sight, frame.deals, frame.seat_rewards)
        infos: dict[str, Any] = {key: column.copy() for key, column in columns.items()}
        infos |= {f"_{key}": self._for_all.copy() for key in infos}
        for slot, ending in frame.endings.items():
            if ending.last_frame is None:
                infos = self._add_info(infos, ending.info, slot)
            else:
                observation, info = self._episodes.last_of(frame, slot)
                infos = self._add_info(infos, {"final_obs": observation, "final_info": info}, slot)
        return infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, with a row for each game."""
        return self._episodes.action_masks()

    def state(self) -> Observation:
        """The observations without fog, for a critic."""
        return self._episodes.state()

    def set_opponent(self, opponent: Opponents) -> None:
        """Change the opponent, or the list that it is drawn from, from each slot's next game on."""
        self._episodes.batch.set_opponent(opponent)

    def set_difficulty(self, difficulty: int) -> None:
        """Change the difficulty from each slot's next game on."""
        self._episodes.batch.set_difficulty(difficulty)

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._episodes.render()) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self._episodes.batch.close()

"""The Gymnasium environments."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ..observations.layout import Observation
from .core import spaces
from .core.batch import Batch
from .core.episodes import Episodes, row_of
from .core.settings import METADATA, Opponents


class HegemonEnv(gymnasium.Env[Any, Any]):
    """What `gym.make(ID).unwrapped` is.

    Attributes:
        observation_names: For each key of the observation, the name of each plane or column.
        action_names: For each part of the action, the name of each choice.
        state_space: The space of `state()`, which never has the mask.
    """

    metadata = METADATA

    def __init__(self, env_id: str, render_mode: str | None = None, **arguments: Any) -> None:
        self._episodes = Episodes(env_id, 1, AutoresetMode.DISABLED, 1, render_mode, arguments)
        layout = self._episodes.layout
        self.render_mode = render_mode
        self.observation_space = spaces.observation_space(self._episodes.settings)
        self.state_space = layout.observation_space()
        self.action_space = spaces.action_space(layout)
        self.observation_names = dict(layout.observation_names)
        self.action_names = dict(layout.action_names)

    @property
    def _batch(self) -> Batch:
        assert isinstance(self._episodes.batch, Batch)
        return self._episodes.batch

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch.streams[0] = self.np_random
        observation, frame = self._episodes.reset([None], [options])
        return {key: rows[0] for key, rows in observation.items()}, self._episodes.infos(frame)[0]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        observation, frame = self._episodes.step(action)
        info, terminated, truncated = self._episodes.infos(frame)[0], False, False
        if ending := frame.endings.get(0):
            info, terminated, truncated = info | ending.info, ending.outcome is not None, ending.truncated
        return {key: rows[0] for key, rows in observation.items()}, float(frame.rewards[0]), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, as MaskablePPO asks for them."""
        mask: NDArray[np.bool_] = self._episodes.action_masks()[0]
        return mask

    def state(self) -> Observation:
        """The observation without fog, for a critic."""
        return row_of(self._episodes.state(), 0)

    def reseed(self, seed: int) -> None:
        """Redraw the chance of the game under way, so that forks of one position go different ways."""
        self._episodes.check_started()
        self._batch.matches[0].reseed(seed)

    def set_opponent(self, opponent: Opponents) -> None:
        """Change the opponent, or the list that it is drawn from, from the next game on."""
        self._batch.set_opponent(opponent)

    def set_difficulty(self, difficulty: int) -> None:
        """Change the difficulty from the next game on."""
        self._batch.set_difficulty(difficulty)

    def render(self) -> Any:
        return self._episodes.render()[0]

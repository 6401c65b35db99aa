"""The part that all single-agent forms share: a batch's frames as observations, rewards and infos."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...play.layout import Observation
from ...play.match import Sight
from ...sim.errors import InputError
from ..encoders.seating import EXPERT, TURN, TURNS_ELAPSED
from .batch import Batch, Frame
from .settings import RewardFunction, Settings, check_render_mode, resolve_settings
from .workers import Workers


def info_columns(settings: Settings, sight: Sight) -> dict[str, Any]:
    """The infos of a batch, an array for each key."""
    columns = {
        "action_mask": sight.masks.copy(),
        "turn": sight.numbers[:, TURN].copy(),
        "turns_elapsed": sight.numbers[:, TURNS_ELAPSED].copy(),
    }
    if settings.expert is not None:
        proposals = sight.numbers[:, EXPERT:].copy()
        columns["expert_action"] = proposals if proposals.shape[1] > 1 else proposals[:, 0]
    return columns


def info_rows(settings: Settings, sight: Sight) -> list[dict[str, Any]]:
    columns = info_columns(settings, sight)
    values = [column.tolist() if column.ndim == 1 else column for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def row_of(observation: Observation, slot: int) -> Observation:
    return {key: rows[slot].copy() for key, rows in observation.items()}


class Episodes:
    def __init__(
        self,
        env_id: str,
        size: int,
        autoreset: AutoresetMode,
        workers: int,
        render_mode: str | None,
        arguments: dict[str, Any],
    ) -> None:
        if size < 1 or workers < 1:
            raise InputError(f"num_envs and workers must be at least 1, not {size} and {workers}")
        self.settings = resolve_settings(env_id, **arguments)
        self.layout = self.settings.layout
        self.size = size
        self.render_mode = check_render_mode(render_mode)
        self.custom_reward: RewardFunction | None = arguments["reward"] if callable(arguments.get("reward")) else None
        self.batch = (
            Batch(self.settings, size, autoreset)
            if workers == 1
            else Workers(self.settings, size, autoreset, min(workers, size))
        )
        self.masks = np.zeros((0, 0), np.int8)
        self.previous: dict[int, Observation] = {}  # for a reward function, of the games that are under way

    def reset(
        self,
        seeds: Sequence[int | None],
        options: Sequence[Mapping[str, Any] | None],
        chosen: Sequence[bool] | None = None,
    ) -> tuple[Observation, Frame]:
        frame = self.batch.reset(seeds, options, [True] * self.size if chosen is None else chosen)
        return self._take(frame, range(self.size) if chosen is None else np.flatnonzero(chosen).tolist()), frame

    def step(self, actions: Any) -> tuple[Observation, Frame]:
        frame = self.batch.step(self.layout.checked_actions(actions, self.size))
        if self.custom_reward is not None:
            infos = info_rows(self.settings, frame.sight)
            for slot, previous in self.previous.items():
                observation, info = (
                    self.last_of(frame, slot) if slot in frame.endings else (self._row(frame.sight, slot), infos[slot])
                )
                frame.rewards[slot] = self.custom_reward(previous, observation, info)
            self.previous.clear()
        over = {slot for slot, ending in frame.endings.items() if ending.last_sight is None}
        return self._take(
            frame, [slot for slot in range(self.size) if slot not in over] if self.custom_reward else []
        ), frame

    def _take(self, frame: Frame, under_way: Sequence[int]) -> Observation:
        self.masks = frame.sight.masks
        if self.custom_reward is not None:
            self.previous.update({slot: self._row(frame.sight, slot) for slot in under_way})
        return self.layout.unpack(frame.sight.observations)

    def _row(self, sight: Sight, slot: int) -> Observation:
        return self.layout.unpack(sight.observations[slot])

    def last_of(self, frame: Frame, slot: int) -> tuple[Observation, dict[str, Any]]:
        """The last observation and info of a game that has just ended."""
        ending = frame.endings[slot]
        sight, row = (frame.sight, slot) if ending.last_sight is None else (ending.last_sight, 0)
        return self._row(sight, row), info_rows(self.settings, sight)[row] | ending.info

    def ended(self, frame: Frame) -> NDArray[np.bool_]:
        ended = np.zeros(self.size, bool)
        if frame.endings:
            ended[list(frame.endings)] = True
        return ended

    def action_masks(self) -> NDArray[np.bool_]:
        self.check_started()
        return self.masks.astype(bool)

    def state(self) -> Observation:
        self.check_started()
        return self.layout.unpack(np.frombuffer(b"".join(self.batch.states()), np.uint8).reshape(self.size, -1))

    def render(self) -> list[Any]:
        if self.render_mode is None:
            return [None] * self.size
        self.check_started()
        return self.batch.render(self.render_mode)

    def check_started(self) -> None:
        if not self.masks.size:
            raise RuntimeError("call reset() first")

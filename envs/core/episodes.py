"""The part that all single-agent forms share: a batch's frames as observations, rewards and infos."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...observations.layout import Observation
from ...sim.errors import InputError
from .batch import Batch, Frame
from .infos import SEAT_ASKED, info_rows
from .settings import METADATA, RewardFunction, check_render_mode, resolve_settings
from .spaces import observation_of
from .workers import Workers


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
        self.render_mode = check_render_mode(render_mode, METADATA["render_modes"])
        self.custom_reward: RewardFunction | None = arguments["reward"] if callable(arguments.get("reward")) else None
        self.batch = (
            Batch(self.settings, size, autoreset)
            if workers == 1
            else Workers(self.settings, size, autoreset, min(workers, size))
        )
        self.masks = np.zeros((0, 0), np.int8)
        self.previous: dict[int, dict[int, Observation]] = {}  # for a reward function: by game under way, and seat

    def reset(
        self,
        seeds: Sequence[int | None],
        options: Sequence[Mapping[str, Any] | None],
        chosen: Sequence[bool] | None = None,
    ) -> tuple[Observation, Frame]:
        chosen = [True] * self.size if chosen is None else chosen
        if len(options) != self.size or len(chosen) != self.size:
            raise InputError(f"a list of options and reset_mask need one entry for each of the {self.size} games")
        frame = self.batch.reset(seeds, options, chosen)
        slots = np.flatnonzero(chosen).tolist()
        for slot in slots:
            self.previous.pop(slot, None)
        return self._take(frame, slots), frame

    def step(self, actions: Any) -> tuple[Observation, Frame]:
        frame = self.batch.step(self.layout.checked_actions(actions, self.size))
        if self.custom_reward is not None:
            infos = self.infos(frame)
            for slot, previous in self.previous.items():
                observation, info = (
                    self.last_of(frame, slot) if slot in frame.endings else (self._row(frame, slot), infos[slot])
                )
                frame.rewards[slot] = self.custom_reward(previous.get(info["seat"], observation), observation, info)
            for slot in frame.endings:
                del self.previous[slot]
        over = {slot for slot, ending in frame.endings.items() if ending.last_frame is None}
        return self._take(
            frame, [slot for slot in range(self.size) if slot not in over] if self.custom_reward else []
        ), frame

    def _take(self, frame: Frame, under_way: Sequence[int]) -> Observation:
        self.masks = frame.sight.masks
        if self.custom_reward is not None:
            for slot in under_way:
                self.previous.setdefault(slot, {})[frame.deals[slot, SEAT_ASKED]] = self._row(frame, slot)
        return observation_of(self.settings, frame.sight.observations, frame.sight.masks)

    def _row(self, frame: Frame, slot: int) -> Observation:
        return observation_of(self.settings, frame.sight.observations[slot], frame.sight.masks[slot])

    def infos(self, frame: Frame) -> list[dict[str, Any]]:
        return info_rows(self.settings, frame.sight, frame.deals, frame.seat_rewards)

    def last_of(self, frame: Frame, slot: int) -> tuple[Observation, dict[str, Any]]:
        """The last observation and info of an episode that has just ended."""
        ending = frame.endings[slot]
        last, row = (frame, slot) if ending.last_frame is None else (ending.last_frame, 0)
        return self._row(last, row), self.infos(last)[row] | ending.info

    def flags(self, frame: Frame) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Terminated, and truncated."""
        terminated, truncated = np.zeros(self.size, bool), np.zeros(self.size, bool)
        for slot, ending in frame.endings.items():
            terminated[slot], truncated[slot] = ending.outcome is not None, ending.truncated
        return terminated, truncated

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

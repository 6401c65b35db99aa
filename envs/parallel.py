"""PettingZoo's parallel form: every agent acts at each step, and only the action of the one who is asked counts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import ParallelEnv

from ..observations.layout import Observation
from ..sim.errors import InputError
from .aec import HegemonAECEnv
from .core.spaces import MASK

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class HegemonParallelEnv(ParallelEnv):  # type: ignore[misc]
    def __init__(self, turns: HegemonAECEnv) -> None:
        self._turns = turns
        self.metadata, self.render_mode = turns.metadata, turns.render_mode
        self.possible_agents, self.agents = turns.possible_agents, list[str]()
        self.observation_spaces, self.action_spaces = turns.observation_spaces, turns.action_spaces
        self.observation_names, self.action_names = turns.observation_names, turns.action_names
        self.state_space = turns.state_space
        self._idle = np.concatenate(
            [np.arange(len(names)) == 0 for names in turns.action_names.values()], dtype=np.int8
        )

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        self._turns.reset(seed, options)
        self.agents = list(self._turns.agents)
        return self._show(self.agents)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise RuntimeError("no game is under way: call reset()")
        turns, asked = self._turns, self._asked()
        if asked is not None:
            if asked not in actions:
                raise InputError(f"{asked} is asked, and there is no action for it")
            turns.step(actions[asked])
        rewards = {agent: float(reward) for agent, reward in turns.rewards.items()}
        terminations, truncations = dict(turns.terminations), dict(turns.truncations)
        observations, infos = self._show([agent for agent in self.agents if self._is_done(agent)])
        while turns.agents and self._is_done(turns.agent_selection):
            turns.step(None)
        self.agents = list(turns.agents)
        further = self._show(self.agents)
        return observations | further[0], rewards, terminations, truncations, infos | further[1]

    def _is_done(self, agent: str) -> bool:
        return self._turns.terminations[agent] or self._turns.truncations[agent]

    def _asked(self) -> str | None:
        """None only while an agent that is done has yet to be told so."""
        selected: str = self._turns.agent_selection
        return None if self._is_done(selected) else selected

    def _show(self, agents: list[str]) -> tuple[Observations, Infos]:
        observations, infos = {}, {}
        for agent in agents:
            observation, info = self._turns.observe(agent), dict(self._turns.infos[agent])
            is_asked = agent == self._asked()
            if not is_asked and not self._is_done(agent):
                info["action_mask"] = self._idle.copy()
                info |= {key: info[key] * 0 for key in ("expert_action", "turns_elapsed") if key in info}
                if MASK in observation:
                    observation[MASK] = self._idle.copy()
            info["asked"] = type(info["turn"])(is_asked)  # a number of the same kind as the others
            observations[agent], infos[agent] = observation, info
        return observations, infos

    def state(self) -> Observation:
        """The observation of the agent that is asked, without fog."""
        return self._turns.state()

    def reseed(self, seed: int) -> None:
        self._turns.reseed(seed)

    def render(self) -> Any:
        return self._turns.render()

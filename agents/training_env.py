"""The games as the learner gets them: with a training reward, and with the expert's answers."""

import collections
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnvWrapper
from stable_baselines3.common.vec_env.base_vec_env import VecEnvObs, VecEnvStepReturn

from ..configs.recipes import Recipe
from ..envs.encoders.potential import SCALE
from ..envs.encoders.seating import EXPERT, POTENTIAL, TURNS_ELAPSED
from ..envs.sb3 import HegemonVecEnv
from ..play.bots import Policy
from ..play.layout import Layout


class TrainingEnv(VecEnvWrapper):
    """`tutor` is the expert if that is a policy. A script's answers come with the games."""

    def __init__(self, games: HegemonVecEnv, recipe: Recipe, layout: Layout, tutor: Policy | None) -> None:
        super().__init__(games)
        self.games = games
        self.recipe = recipe
        self.layout = layout
        self.tutor = tutor
        self.memories: dict[int, Any] = {}  # the tutor's, by slot
        self.seeds = np.random.default_rng(recipe.seed)
        self.observation: Any = None
        self.dones = np.zeros(self.num_envs, bool)  # of the last step
        self.recent_points: collections.deque[float] = collections.deque(maxlen=400)  # of the latest games
        self.seconds = 0.0  # spent in the games
        self.begin_rollout(is_lesson=False, expert_plays=False)

    def begin_rollout(self, is_lesson: bool, expert_plays: bool) -> None:
        self.is_lesson = is_lesson
        self.expert_plays = expert_plays
        self.numbers: list[NDArray[np.int64]] = []
        self.labels: list[NDArray[np.int64]] = []

    def reset(self) -> VecEnvObs:
        self.memories.clear()
        observation = self.observation = self.games.reset()
        return observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self.numbers.append(self.games.numbers)
        if self.is_lesson:
            self.labels.append(self.games.numbers[:, EXPERT:] if self.tutor is None else self._ask(self.tutor))
        self.games.step_async(self.labels[-1] if self.expert_plays else actions)

    def _ask(self, tutor: Policy) -> NDArray[np.int64]:
        for slot in range(self.num_envs):
            if slot not in self.memories:
                self.memories[slot] = tutor.begin(self.layout, int(self.seeds.integers(1 << 32)))
        masks = self.games.action_masks()
        actions = tutor.act(
            self.layout, [self.memories[slot] for slot in range(self.num_envs)], self.observation, masks.astype(np.int8)
        )
        # A masked wish cannot be learnt, so it counts as the first legal choice.
        parts = np.split(masks, np.cumsum(self.layout.choices[:-1], dtype=int), axis=1)
        slots = np.arange(self.num_envs)
        return np.stack(
            [np.where(legal[slots, wish], wish, legal.argmax(1)) for legal, wish in zip(parts, actions.T, strict=True)],
            1,
        )

    def step_wait(self) -> VecEnvStepReturn:
        started = time.perf_counter()
        self.observation, rewards, dones, infos = self.games.step_wait()
        self.seconds += time.perf_counter() - started
        self.dones = dones
        self.recent_points += self.games.points
        for slot in np.flatnonzero(dones).tolist():
            self.memories.pop(slot, None)

        before, after = self.numbers[-1][:, POTENTIAL] / SCALE, self.games.numbers[:, POTENTIAL] / SCALE * ~dones
        rewards += self.recipe.growth_bonus * (after - before) * ~dones
        if self.recipe.reward == "shaped":  # here, since the environment's own shaping discounts by the step
            rewards += self.recipe.ppo.gamma ** self.games.numbers[:, TURNS_ELAPSED] * after - before
        return self.observation, rewards, dones, infos

"""MaskablePPO with an opening phase of imitation."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer
from stable_baselines3.common.utils import obs_as_tensor

from ..configs.recipes import Recipe
from ..envs.encoders.seating import SUBJECT, TURNS_ELAPSED
from .credit import Step, advantages_of
from .networks import Network
from .policy import NetworkPolicy
from .training_env import TrainingEnv


class Rollout(MaskableDictRolloutBuffer):
    """Without two copies of every observation, which cost a tenth of the time. Samples are shuffled anyway."""

    @staticmethod
    def swap_and_flatten(arr: NDArray[Any]) -> NDArray[Any]:
        return arr.reshape(-1, *(arr.shape[2:] or (1,)))

    def to_torch(self, array: NDArray[Any], copy: bool = False) -> torch.Tensor:
        return super().to_torch(array, copy)


class Learner(MaskablePPO):
    """Its schedules follow the steps done, so a resumed run picks them up where they were."""

    def __init__(self, recipe: Recipe, training_env: TrainingEnv, network: Network) -> None:
        self.recipe = recipe
        self.training_env = training_env
        choices = [len(names) for names in training_env.games.action_names.values()]
        super().__init__(
            NetworkPolicy,
            training_env,
            policy_kwargs={"network": network, "choices": choices},
            rollout_buffer_class=Rollout,
            stats_window_size=400,
            **recipe.ppo.model_dump(exclude={"num_envs"}),
        )

    @property
    def lesson_steps(self) -> float:
        return self.recipe.imitation.share * self.recipe.steps

    def collect_rollouts(self, *args: Any, **kwargs: Any) -> bool:
        self.training_env.begin_rollout(
            is_lesson=self.num_timesteps < self.lesson_steps,
            expert_plays=self.num_timesteps < self.recipe.imitation.cloning * self.lesson_steps,
        )
        return super().collect_rollouts(*args, **kwargs)

    def train(self) -> None:
        begun = self.num_timesteps - self.n_steps * self.n_envs
        imitating = begun < self.lesson_steps
        if imitating:
            rate = self.recipe.imitation.learning_rate * (1 - 0.9 * begun / self.lesson_steps)
        else:
            left = 1 - (begun - self.lesson_steps) / (self.recipe.steps - self.lesson_steps)
            rate = self.recipe.ppo.learning_rate * left
            self.ent_coef = self.recipe.ppo.ent_coef * left
        self.lr_schedule = lambda _: rate
        self._assign_credit()
        if imitating:
            self._imitate()
        else:
            super().train()

    def _assign_credit(self) -> None:
        buffer, numbers = self.rollout_buffer, np.stack([*self.training_env.numbers, self.training_env.games.numbers])
        with torch.no_grad():
            last_values = self.policy.predict_values(obs_as_tensor(self._last_obs, self.device)).tolist()  # type: ignore[arg-type]
        ends = np.vstack([buffer.episode_starts[1:], np.asarray(self._last_episode_starts)])
        columns = (numbers[:-1, :, SUBJECT], buffer.values, buffer.rewards, numbers[1:, :, TURNS_ELAPSED], ends)
        for slot, last_value in enumerate(last_values):
            steps = list(map(Step, *(column[:, slot].tolist() for column in columns)))
            buffer.advantages[:, slot] = advantages_of(steps, last_value, self.gamma, self.gae_lambda)
        buffer.returns = buffer.advantages + buffer.values

    def _imitate(self) -> None:
        """The critic learns along, so that PPO does not start from advantages that are noise."""
        self.policy.set_training_mode(True)
        self._update_learning_rate(self.policy.optimizer)
        buffer = self.rollout_buffer
        buffer.actions = np.stack(self.training_env.labels).astype(buffer.actions.dtype)
        losses = []
        for _ in range(self.n_epochs):
            for batch in buffer.get(self.batch_size):
                values, log_chance, _ = self.policy.evaluate_actions(
                    batch.observations, batch.actions, batch.action_masks
                )
                loss = -log_chance.mean()
                losses.append(loss.item())
                self.policy.optimizer.zero_grad()
                (loss + self.vf_coef * torch.nn.functional.mse_loss(values, batch.returns)).backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
                self.policy.optimizer.step()
        self.logger.record("train/imitation_loss", float(np.mean(losses)))

"""MaskablePPO with an opening phase of imitation."""

from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import obs_as_tensor, update_learning_rate

from ..envs.encoders.seating import SUBJECT, TURNS_ELAPSED
from .credit import Step, advantages_of
from .networks import Network
from .policy import NetworkPolicy
from .rollouts import rollout_arguments
from .schedule import Schedule
from .training_env import TrainingEnv


class Learner(MaskablePPO):
    def __init__(self, schedule: Schedule, training_env: TrainingEnv, network: Network) -> None:
        self.schedule = schedule
        self.training_env = training_env
        choices = [len(names) for names in training_env.games.action_names.values()]
        super().__init__(
            NetworkPolicy,
            training_env,
            policy_kwargs={"network": network, "choices": choices},
            stats_window_size=400,
            **rollout_arguments(training_env.layout),
            **schedule.recipe.ppo.model_dump(exclude={"num_envs"}),
        )

    def collect_rollouts(self, *args: Any, **kwargs: Any) -> bool:
        done = self.num_timesteps
        self.training_env.begin_rollout(self.schedule.is_lesson(done), self.schedule.expert_plays(done))
        return super().collect_rollouts(*args, **kwargs)

    def train(self) -> None:
        begun = self.num_timesteps - self.n_steps * self.n_envs
        rate = self.schedule.learning_rate(begun)
        self.lr_schedule = lambda _: rate
        self.ent_coef = self.schedule.entropy_bonus(begun)
        self._assign_credit()
        if self.schedule.is_lesson(begun):
            self._imitate(rate)
        else:
            super().train()

    def _assign_credit(self) -> None:
        buffer, numbers = self.rollout_buffer, np.stack([*self.training_env.numbers, self.training_env.games.numbers])
        with torch.no_grad():
            last_values = self.policy.predict_values(obs_as_tensor(self.training_env.observation, self.device)).tolist()
        ends = np.vstack([buffer.episode_starts[1:], self.training_env.dones])
        columns = (numbers[:-1, :, SUBJECT], buffer.values, buffer.rewards, numbers[1:, :, TURNS_ELAPSED], ends)
        for slot, last_value in enumerate(last_values):
            steps = list(map(Step, *(column[:, slot].tolist() for column in columns)))
            buffer.advantages[:, slot] = advantages_of(steps, last_value, self.gamma, self.gae_lambda)
        buffer.returns = buffer.advantages + buffer.values

    def _imitate(self, rate: float) -> None:
        """The critic learns along, so that PPO does not start from advantages that are noise."""
        self.policy.set_training_mode(True)
        update_learning_rate(self.policy.optimizer, rate)
        self.logger.record("train/learning_rate", rate)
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

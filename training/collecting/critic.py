"""A critic of its own, which knows the true state. It shares no weights with the policy, and only training has it."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ...agents.networks.layers import dense
from .standings import FACTS

WIDTH = 64
# Few and small steps, since the steps of a rollout come from a few games, whose luck it would learn by heart.
MINIBATCHES = 16
LEARNING_RATE = 5e-4


class Critic(nn.Module):
    """It corrects the policy's own value, which knows the decision at hand, by the facts of `Standings`."""

    def __init__(self) -> None:
        super().__init__()
        last = nn.Linear(WIDTH, 1)
        nn.init.zeros_(last.weight)
        nn.init.zeros_(last.bias)
        self.correction = nn.Sequential(dense(FACTS + 1, WIDTH), dense(WIDTH, WIDTH), last)

    def forward(self, states: Tensor) -> Tensor:
        """A state is the facts, and then that value."""
        values: Tensor = states[:, -1] + self.correction(states)[:, 0]
        return values


class CriticLearner:
    def __init__(self, critic: Critic) -> None:
        self.critic = critic
        self.optimizer = torch.optim.Adam(critic.parameters(), LEARNING_RATE)

    def update(self, states: NDArray[np.float32], returns: NDArray[np.float32], stream: np.random.Generator) -> None:
        for places in np.array_split(stream.permutation(len(states)), min(MINIBATCHES, len(states))):
            errors = self.critic(torch.from_numpy(states[places])) - torch.from_numpy(returns[places])
            self.optimizer.zero_grad()
            errors.square().mean().backward()
            self.optimizer.step()

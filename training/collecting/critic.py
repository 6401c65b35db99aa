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
LEARNING_RATE = 1e-3
LEAST_SPREAD = 0.3  # of the mean, so that no few steps outweigh the rest


class Critic(nn.Module):
    """It corrects the policy's own value, which knows the decision at hand, by the facts of `Standings`.

    It also foretells the *spread*: how far out it will be. Advantages are divided by that, or a war in one game would
    drown what the economy teaches in all the others. It depends on the state alone, so it favours no action.
    """

    def __init__(self) -> None:
        super().__init__()
        last = nn.Linear(WIDTH, 2)
        nn.init.zeros_(last.weight)
        nn.init.zeros_(last.bias)
        self.correction = nn.Sequential(dense(FACTS + 1, WIDTH), dense(WIDTH, WIDTH), last)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The values, and the logarithms of the spreads. A state is the facts, and then the policy's own value."""
        correction, log_spreads = self.correction(states).unbind(1)
        return states[:, -1] + correction, log_spreads

    @torch.no_grad()
    def spreads(self, states: NDArray[np.float32]) -> NDArray[np.float32]:
        spreads = self(torch.from_numpy(states))[1].exp()
        return np.asarray(spreads.clamp(min=LEAST_SPREAD * spreads.mean()))


class CriticLearner:
    def __init__(self, critic: Critic) -> None:
        self.critic = critic
        self.optimizer = torch.optim.Adam(critic.parameters(), LEARNING_RATE)

    def update(self, states: NDArray[np.float32], returns: NDArray[np.float32], stream: np.random.Generator) -> None:
        for places in np.array_split(stream.permutation(len(states)), min(MINIBATCHES, len(states))):
            values, log_spreads = self.critic(torch.from_numpy(states[places]))
            errors, sureness = values - torch.from_numpy(returns[places]), (-log_spreads).exp()
            value_loss = errors.square() * sureness.detach()
            spread_loss = errors.detach().abs() * sureness + log_spreads  # least where it is the mean size of an error
            self.optimizer.zero_grad()
            (value_loss + spread_loss).mean().backward()
            nn.utils.clip_grad_norm_(self.critic.parameters(), 1.0)
            self.optimizer.step()

"""A network as a MaskablePPO policy."""

from collections.abc import Sequence
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ..envs.sb3_private import PredictsByForward
from .networks import Network

MASKED = -1e8


class Choices:
    """The distribution over an action's parts, as one padded tensor.

    The library makes an object for each part, which with 24 of them costs more than the network.
    A part's first choice is always legal, so parts with no other in the whole batch are left out.
    """

    def __init__(self, logits: Tensor, masks: Any, places: Tensor) -> None:
        self.parts = len(places)
        self.open = torch.arange(self.parts, device=logits.device)
        if masks is not None:
            legal = torch.as_tensor(masks, device=logits.device).bool().reshape(logits.shape)
            logits = logits.masked_fill(~legal, MASKED)
            if self.parts > 1:
                self.open = self.open[torch.nn.functional.pad(legal.any(0), (0, 1))[places[:, 1:]].any(1)]
        if self.parts > 1:
            logits = torch.nn.functional.pad(logits, (0, 1), value=MASKED).index_select(1, places[self.open].flatten())
        self.log_chances = logits.view(len(logits), len(self.open), -1).log_softmax(-1)

    def draw(self, greedy: bool) -> Tensor:
        noise = 0 if greedy else -(-torch.rand_like(self.log_chances).clamp(min=1e-20).log()).log()
        drawn = (self.log_chances + noise).argmax(-1)
        return drawn.new_zeros(len(drawn), self.parts).index_copy(1, self.open, drawn)

    def log_chance(self, actions: Tensor) -> Tensor:
        chosen = actions.long().reshape(-1, self.parts, 1)[:, self.open]
        return self.log_chances.gather(-1, chosen).sum((1, 2))

    def entropy(self) -> Tensor:
        logs = self.log_chances.clamp(min=-30)  # the exponential is slow where it underflows
        return -(logs.exp() * logs).sum((1, 2))


def places_of(choices: Sequence[int]) -> Tensor:
    """For each part, where its choices lie in the flat mask, padded with the place just past the end."""
    places = torch.full((len(choices), max(choices)), sum(choices))
    for part, count in enumerate(choices):
        places[part, :count] = sum(choices[:part]) + torch.arange(count)
    return places


class NetworkPolicy(PredictsByForward, MaskableActorCriticPolicy):
    places: Tensor

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        network: Network,
        choices: Sequence[int],
    ) -> None:
        BasePolicy.__init__(self, observation_space, action_space)  # none of the stock layers is wanted
        self.network = network
        self.register_buffer("places", places_of(choices), persistent=False)
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5, fused=True)

    def forward(self, obs: Any, deterministic: bool = False, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        logits, values = self.network(obs)
        choices = Choices(logits, action_masks, self.places)
        actions = choices.draw(deterministic)
        return actions.squeeze(1), values, choices.log_chance(actions)

    def evaluate_actions(self, obs: Any, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        logits, values = self.network(obs)
        choices = Choices(logits, action_masks, self.places)
        return values, choices.log_chance(actions), choices.entropy()

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.network(obs)[1]
        return values

"""The distribution over actions that a network's logits stand for."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

MASKED = -1e8


class Choices:
    """The distribution over an action's parts, as one padded tensor.

    An object for each part, as in Stable-Baselines3, would with 24 of them cost more than the network.
    A part's first choice is always legal, so parts with no other in the whole batch are left out.
    """

    def __init__(self, logits: Tensor, masks: Any, places: Tensor) -> None:
        self.parts = len(places)
        self.open = torch.arange(self.parts, device=logits.device)
        legal = torch.as_tensor(masks, device=logits.device)
        logits = logits.masked_fill(~legal, MASKED)
        if self.parts > 1:
            self.open = self.open[torch.nn.functional.pad(legal.any(0), (0, 1))[places[:, 1:]].any(1)]
            logits = torch.nn.functional.pad(logits, (0, 1), value=MASKED).index_select(1, places[self.open].flatten())
        self.log_probs = logits.view(len(logits), len(self.open), -1).log_softmax(-1)

    def draw(self, stream: torch.Generator) -> Tensor:
        noise = -(-torch.rand(self.log_probs.shape, generator=stream).clamp(min=1e-20).log()).log()
        drawn = (self.log_probs + noise).argmax(-1)
        return drawn.new_zeros(len(drawn), self.parts).index_copy(1, self.open, drawn)

    def log_prob(self, actions: Tensor) -> Tensor:
        chosen = actions.long().reshape(-1, self.parts, 1)[:, self.open]
        return self.log_probs.gather(-1, chosen).sum((1, 2))

    def entropy(self) -> Tensor:
        logs = self.log_probs.clamp(min=-30)  # the exponential is slow where it underflows
        return -(logs.exp() * logs).sum((1, 2))

    def mean_log_prob(self) -> Tensor:
        """Over the legal choices of each part. Unlike entropy's, its gradient does not fade as a chance nears 0."""
        legal = self.log_probs > MASKED / 2
        return ((self.log_probs * legal).sum(2) / legal.sum(2)).sum(1)


def places_of(choices: Sequence[int]) -> Tensor:
    """For each part, where its choices lie in the flat mask, padded with the place just past the end."""
    places = torch.full((len(choices), max(choices)), sum(choices))
    for part, count in enumerate(choices):
        places[part, :count] = sum(choices[:part]) + torch.arange(count)
    return places

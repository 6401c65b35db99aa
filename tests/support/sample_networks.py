"""Networks as users write them: a sound one, and one for each common mistake."""

import torch
from torch import nn

import hegemon


class Flat(hegemon.ActorCritic):
    """Bound to its map's size, with what a trainer may trip over: lazy, shared and frozen layers, and dropout."""

    def __init__(self, spaces, Hidden=16, keys=None):
        super().__init__()
        self.keys = keys or list(spaces.shapes)
        self.first = nn.LazyLinear(Hidden)
        self.again = self.twice = nn.Linear(Hidden, Hidden)
        self.frozen = nn.Linear(Hidden, Hidden).requires_grad_(False)
        self.dropout, self.last = nn.Dropout(0.5), nn.Linear(Hidden, spaces.actions + 1)
        self.register_buffer("never", torch.tensor(-torch.inf))

    def forward(self, observations, masks):
        hidden = self.first(torch.cat([observations[key].view(-1).view(len(masks), -1) for key in self.keys], 1))
        outputs = self.last(self.dropout(self.frozen(self.again(self.twice(hidden).tanh()))))
        return outputs[:, 1:].where(masks, self.never), outputs[:, :1]


class Faulty(Flat):
    def __init__(self, spaces, fault):
        super().__init__(spaces, keys=["empire", "subject"])
        self.fault = fault
        self.norm = nn.BatchNorm1d(3) if fault == "batch norm" else None

    def forward(self, observations, masks):
        logits, values = super().forward(observations, masks)
        return {
            "no values": lambda: logits,
            "few logits": lambda: (logits[:, :4], values),
            "many values": lambda: (logits, logits),
            "squeezed": lambda: (logits, values.squeeze()),
            "nan": lambda: (logits * torch.nan, values),
            "mixed rows": lambda: (logits, values - values.mean()),
            "chance": lambda: (logits, nn.functional.dropout(values)),
            "detached": lambda: (logits.detach(), values),
            "bad gradient": lambda: (logits, (values * 0).sqrt()),
            "not observed": lambda: observations["map"],
        }.get(self.fault, lambda: (logits, values))()


class Plain(nn.Module):
    pass

"""A small transformer for Command, which reads the whole map and every known unit and city.

In this folder:

    hegemon train transformer.yaml --out ../runs/transformer
    hegemon evaluate ../runs/transformer --vs classic --import transformer
"""

import torch
from torch import nn

import hegemon

PATCH = 4  # tiles on a side
SITUATION = ("subject", "empire")
ENTITIES = ("units", "cities")


def rows_in_use(table):
    """The first column says whether a row is in use. Such rows come first, and most tables are nearly empty."""
    used = table[..., 0] > 0
    longest = int(used.sum(1).max())
    return table[:, :longest], used[:, :longest]


class Transformer(hegemon.ActorCritic):
    """The situation and each choice are tokens. They attend to one another, and to the entities and the map."""

    def __init__(self, spaces, width=32, heads=2, layers=1):
        super().__init__()
        shapes = spaces.shapes
        self.situation = nn.Linear(sum(shapes[key][0] for key in SITUATION), width)
        self.choices = nn.Linear(shapes["choices"][1], width)
        self.entities = nn.ModuleDict({key: nn.Linear(shapes[key][1], width) for key in ENTITIES})
        self.patches = nn.Conv2d(shapes["map"][0], width, PATCH, stride=PATCH)
        self.place = nn.Linear(2, width)
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(
            nn.TransformerDecoderLayer(width, heads, 2 * width, dropout=0, batch_first=True, norm_first=True)
            for _ in range(layers)
        )
        self.score = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))
        self.value = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))

    def forward(self, observations, masks):
        situation = self.situation(torch.cat([observations[key] for key in SITUATION], 1)).unsqueeze(1)
        choices, offered = rows_in_use(observations["choices"])
        tokens = torch.cat([situation, self.choices(choices) + situation], 1)
        is_padding = nn.functional.pad(~offered, (1, 0))
        world, is_known = self.read_the_world(observations)
        for layer in self.layers:
            tokens = layer(tokens, world, tgt_key_padding_mask=is_padding, memory_key_padding_mask=~is_known)
        logits = self.score(tokens[:, 1:]).squeeze(2)
        return nn.functional.pad(logits, (0, masks.shape[1] - logits.shape[1])), self.value(tokens[:, 0])

    def read_the_world(self, observations):
        patches = self.patches(observations["map"])
        # Places as shares of the map's sides, as the entities have them, so that a map of any size can be read.
        axes = (torch.linspace(0, 1, side, device=patches.device) for side in patches.shape[2:])
        tokens = [patches.flatten(2).transpose(1, 2) + self.place(torch.cartesian_prod(*axes))]
        known = [torch.ones_like(tokens[0][..., 0], dtype=torch.bool)]
        for key, layer in self.entities.items():
            rows, listed = rows_in_use(observations[key])
            tokens.append(layer(rows))
            known.append(listed)
        return self.norm(torch.cat(tokens, 1)), torch.cat(known, 1)

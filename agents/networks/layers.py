"""What the networks share.

Weights are shared over continents, rivals, map blocks and the eight directions, so none depends on the map's size.
"""

from collections.abc import Sequence
from typing import Self

import torch
from torch import Tensor, nn

from ...observations.layout import Layout, layout_for
from ...observations.slots import RIVALS
from ...sim.map.grid import Grid

Batch = dict[str, Tensor]
MASK = "action_mask"  # a batch has it beside the keys of the observation
PART = 32  # the width of what is shared
FEW_BLOCKS = 100  # on a larger map it pays to pass over the empty ones
SHYNESS = 10.0  # by which the logit of an action that a carried network never knew begins below the others


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU())


class Reader(nn.Linear):
    """A layer that knows its inputs by name, so that its weights can be carried to an id with more of them."""

    def __init__(self, inputs: Sequence[str], outputs: int) -> None:
        assert len(set(inputs)) == len(inputs)
        super().__init__(len(inputs), outputs)
        self.inputs = inputs


def reading(inputs: Sequence[str], outputs: int) -> nn.Sequential:
    return nn.Sequential(Reader(inputs, outputs), nn.ReLU())


def columns_of(layout: Layout, *keys: str) -> list[str]:
    return [f"{key}/{name}" for key in keys for name in layout.observation_names[key]]


def numbered(name: str, count: int) -> list[str]:
    """Names for inputs that are no columns."""
    return [f"{name}{number}" for number in range(count)]


def output_layer(inputs: int, outputs: int) -> nn.Linear:
    """An output layer that starts near 0, so that the first policy is uniform."""
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=0.01)
    nn.init.zeros_(layer.bias)
    return layer


def _slots_in_use(present: Tensor) -> int:
    """Slots that are empty throughout a batch are not computed, which in a duel is nearly all of them."""
    used = present.amax(0).nonzero()
    return int(used[-1]) + 1 if len(used) else 1


def _rival_width(layout: Layout) -> int:
    return sum(name.startswith("rival0:") for name in layout.observation_names["empire"])


class Overview(nn.Module):
    """Reads the keys that every environment has."""

    def __init__(self, layout: Layout, planes: list[str]) -> None:
        super().__init__()
        self.rival_width = _rival_width(layout)
        empire = columns_of(layout, "empire")
        self.own = len(empire) - RIVALS * self.rival_width
        self.continent = reading(numbered("strength", 9) + columns_of(layout, "regions"), PART)
        self.rival = reading(numbered("strength", 6) + empire[self.own :][: self.rival_width], PART)
        self.block = reading(planes, PART // 2)
        padding = numbered("padding", PART // 2)[len(planes) :]
        self.outputs = empire[: self.own] + numbered("overview", 3 * PART + PART // 2) + planes + padding
        self.width = len(self.outputs)

    def forward(self, batch: Batch, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A summary, and a row for each continent and each rival in use."""
        rival_columns = batch["empire"][:, self.own :].reshape(-1, RIVALS, self.rival_width)
        regions = batch["regions"][:, : _slots_in_use(batch["regions"][..., 0])]
        rival_columns = rival_columns[:, : _slots_in_use(rival_columns[..., 0])]
        strength = batch["strength"][:, :, : regions.shape[1]]
        theirs = strength[:, 1 : 1 + rival_columns.shape[1]]

        continents = (
            self.continent(torch.cat([strength[:, 0], theirs.amax(1), strength[:, -1], regions], -1)) * regions[..., :1]
        )
        rivals = self.rival(torch.cat([theirs[:, :, 0], theirs.amax(2), rival_columns], -1)) * rival_columns[..., :1]
        home, (land, plain) = continents[:, 0], self._read_the_map(planes.flatten(2).transpose(1, 2))
        plain = nn.functional.pad(plain, (0, PART // 2 - plain.shape[1]))
        summary = torch.cat([batch["empire"][:, : self.own], home, continents.amax(1), rivals.amax(1), land, plain], 1)
        return summary, continents, rivals

    def _read_the_map(self, blocks: Tensor) -> tuple[Tensor, Tensor]:
        """Averaged over the blocks where there is anything, so that a large empty map does not thin it out."""
        weights = blocks.amax(-1).unsqueeze(1)
        weights = weights / weights.sum(-1, keepdim=True).clamp(min=1)
        if blocks.shape[1] <= FEW_BLOCKS:
            return (weights @ self.block(blocks)).squeeze(1), (weights @ blocks).squeeze(1)
        game, place = weights[:, 0].nonzero(as_tuple=True)
        known, shares = blocks[game, place], weights[game, :, place]
        land, plain = (
            rows.new_zeros(len(blocks), rows.shape[1]).index_add(0, game, rows * shares)
            for rows in (self.block(known), known)
        )
        return land, plain


class Network(nn.Module):
    """Gives a logit for every entry of the mask, and the position's value."""

    name: str
    observe: tuple[str, ...] = ()  # the extra keys that it reads

    def __init__(self, layout: Layout, sees: str) -> None:
        super().__init__()
        self.env_id = layout.env_id
        self.rival_width = _rival_width(layout)
        self.clock_only = sees == "turn"
        self.clock = layout.observation_names["empire"].index("turns_left")

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        if self.clock_only:  # the control that tells whether a task needs its observations
            blind = {key: torch.zeros_like(value) for key, value in batch.items()}
            blind["empire"][:, self.clock] = batch["empire"][:, self.clock]
            blind["regions"][..., 0] = 1
            blind["empire"][:, -RIVALS * self.rival_width :: self.rival_width] = 1
            batch = blind
        return self.think(batch)

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        raise NotImplementedError

    def layout_on(self, grid: Grid) -> Layout:
        return layout_for(self.env_id, grid)

    def own_modules(self) -> tuple[str, ...]:
        """The user's, which it runs."""
        return ()

    def shy_of_what_is_new(self, old: Self) -> dict[str, Tensor]:
        """The weights by which it all but never takes an action that `old`, of an earlier id, did not have."""
        raise NotImplementedError

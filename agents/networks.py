"""Small networks that fit the observations.

Weights are shared over continents, rivals, map blocks and the eight directions, so none depends on the map's size.
"""

import math

import torch
from torch import Tensor, nn

from ..envs.encoders.affairs import RIVAL
from ..envs.encoders.orders import TO_TILE, UNIT_ACTIONS
from ..envs.encoders.slots import RIVALS
from ..envs.encoders.window import REACH, SIDE
from ..play.layout import Layout
from ..sim.map.grid import DX, DY
from ..sim.mechanics.orders import STEP

Batch = dict[str, Tensor]
PART = 32  # the width of what is shared
FEW_BLOCKS = 100  # on a larger map it pays to pass over the empty ones


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU())


def quiet(inputs: int, outputs: int) -> nn.Linear:
    """An output layer that starts near 0, so that the first policy is uniform."""
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=0.01)
    nn.init.zeros_(layer.bias)
    return layer


def _slots_in_use(present: Tensor) -> int:
    """Slots that are empty throughout a batch are not computed, which in a duel is nearly all of them."""
    used = present.amax(0).nonzero()
    return int(used[-1]) + 1 if len(used) else 1


class Overview(nn.Module):
    """Reads the keys that every environment has."""

    def __init__(self, layout: Layout, planes: int) -> None:
        super().__init__()
        self.own = len(layout.observation_names["empire"]) - RIVALS * RIVAL.width
        self.continent = dense(9 + len(layout.observation_names["regions"]), PART)
        self.rival = dense(6 + RIVAL.width, PART)
        self.block = dense(planes, PART // 2)
        self.width = self.own + 4 * PART

    def forward(self, batch: Batch, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A summary, and a row for each continent and each rival in use."""
        rival_columns = batch["empire"][:, self.own :].reshape(-1, RIVALS, RIVAL.width)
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

    def __init__(self, layout: Layout, sees: str) -> None:
        super().__init__()
        self.clock_only = sees == "turn"
        self.clock = layout.observation_names["empire"].index("turns_left")

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        if self.clock_only:  # the control that tells whether a task needs its observations
            blind = {key: torch.zeros_like(value) for key, value in batch.items()}
            blind["empire"][:, self.clock] = batch["empire"][:, self.clock]
            blind["regions"][..., 0] = 1
            blind["empire"][:, -RIVALS * RIVAL.width :: RIVAL.width] = 1
            batch = blind
        return self.think(batch)

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        raise NotImplementedError


class StrategyNetwork(Network):
    name = "strategy"

    def __init__(self, layout: Layout, width: int, sees: str) -> None:
        super().__init__(layout, sees)
        names = layout.observation_names
        self.overview = Overview(layout, len(names["fog_map"]) + len(names["passability"]))
        self.trunk = nn.Sequential(
            nn.LayerNorm(self.overview.width), dense(self.overview.width, width), dense(width, width)
        )
        self.continents = layout.fields["regions"].shape[0]
        self.plan = quiet(width + PART, len(layout.action_names["plan0"]))
        self.stance = quiet(width + PART, len(layout.action_names["stance0"]))
        self.state = quiet(width, sum(layout.choices[self.continents + RIVALS :]))
        self.value = nn.Sequential(dense(width, PART), quiet(PART, 1))

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        summary, continents, rivals = self.overview(batch, torch.cat([batch["fog_map"], batch["passability"]], 1))
        hidden = self.trunk(summary)

        def for_each(head: nn.Linear, rows: Tensor, slots: int) -> Tensor:
            logits = head(torch.cat([hidden.unsqueeze(1).expand(-1, rows.shape[1], -1), rows], -1))
            return nn.functional.pad(logits, (0, 0, 0, slots - rows.shape[1])).flatten(1)

        logits = [
            for_each(self.plan, continents, self.continents),
            for_each(self.stance, rivals, RIVALS),
            self.state(hidden),
        ]
        return torch.cat(logits, 1), self.value(hidden).squeeze(1)


def _lookouts() -> Tensor:
    """For each direction, three weightings of the window: the next tile, those round it, and all that way."""
    ys, xs = torch.meshgrid(torch.arange(SIDE) - REACH, torch.arange(SIDE) - REACH, indexing="ij")
    weights = []
    for dx, dy in zip(map(int, DX), map(int, DY), strict=True):
        apart = torch.maximum((xs - dx).abs(), (ys - dy).abs())
        cosine = (xs * dx + ys * dy) / (torch.hypot(xs.float(), ys.float()) * (dx * dx + dy * dy) ** 0.5).clamp(min=1)
        weights += [(apart == 0).float(), (apart == 1) / 3, (cosine > 0.8) / 3]
    return torch.stack(weights).flatten(1)


class UnitNetwork(Network):
    """For Orders and Empire. One small head scores a step in any direction from what lies that way."""

    name = "unit"
    lookouts: Tensor
    compass: Tensor

    def __init__(self, layout: Layout, width: int, sees: str) -> None:
        super().__init__(layout, sees)
        names = layout.observation_names
        planes, columns = len(names["passability"]) + len(names["local"]), names["decision"]
        self.overview = Overview(layout, len(names["fog_map"]))
        self.situation = dense(self.overview.width, width // 2)

        # Turns each bearing's east, west, south and north into how well a direction agrees with it.
        bearings = [columns.index(name) for name in columns if name.endswith("_east")]
        compass = torch.zeros(len(columns), 8, len(bearings))
        for bearing, east in enumerate(bearings):
            for direction, (dx, dy) in enumerate(zip(map(int, DX), map(int, DY), strict=True)):
                compass[east : east + 4, direction, bearing] = (
                    torch.tensor([dx, -dx, dy, -dy]) / (dx * dx + dy * dy) ** 0.5
                )
        self.register_buffer("compass", compass.flatten(1), persistent=False)
        self.register_buffer("lookouts", _lookouts(), persistent=False)

        self.way = nn.Linear(3 * planes + len(bearings), PART)
        self.intent = nn.Linear(len(columns), PART)
        self.trunk = nn.Sequential(dense(width // 2 + len(columns) + planes + 2 * PART, width), dense(width, width))
        self.context = nn.Linear(width, PART)
        self.step = nn.Sequential(nn.Linear(PART, PART), nn.ReLU(), quiet(PART, 1))
        self.keys = quiet(width, layout.mask_size)
        with torch.no_grad():  # or the many go-to orders would be most of what a new policy tries
            self.keys.bias[TO_TILE:UNIT_ACTIONS] = -math.log(UNIT_ACTIONS - TO_TILE)
        self.value = nn.Sequential(dense(width + width // 2, PART), quiet(PART, 1))

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        decision = batch["decision"]
        window = torch.cat([batch["passability"], batch["local"]], 1).flatten(2)
        views = (window @ self.lookouts.T).view(len(window), -1, 8, 3).transpose(1, 2).flatten(2)
        agreement = (decision @ self.compass).view(len(decision), 8, -1)
        ways = torch.relu(self.way(torch.cat([views, agreement], -1)) + self.intent(decision).unsqueeze(1))

        situation = self.situation(self.overview(batch, batch["fog_map"])[0])
        underfoot = window[..., SIDE * SIDE // 2]
        hidden = self.trunk(torch.cat([situation, decision, underfoot, ways.amax(1), ways.mean(1)], 1))
        steps = self.step(ways + self.context(hidden).unsqueeze(1)).squeeze(-1)
        logits = self.keys(hidden)
        logits = logits + nn.functional.pad(steps, (STEP, logits.shape[1] - STEP - 8))
        return logits, self.value(torch.cat([hidden, situation], 1)).squeeze(1)

"""The network for Orders and Empire."""

import itertools
import math
from typing import Self

import torch
from torch import Tensor, nn

from ...observations.encoders.orders import TO_TILE, UNIT_ACTIONS
from ...observations.keys.window import REACH, SIDE
from ...observations.layout import Layout
from ...sim.map.grid import DX, DY
from ...sim.mechanics.orders import STEP
from .layers import PART, SHYNESS, Batch, Network, Overview, Reader, columns_of, dense, numbered, output_layer, reading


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
        planes, columns = columns_of(layout, "passability", "local"), columns_of(layout, "decision")
        self.actions = layout.action_names["action"]
        self.overview = Overview(layout, columns_of(layout, "fog_map"))
        self.situation = reading(self.overview.outputs, width // 2)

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

        views = [view for plane in planes for view in numbered(f"{plane}/", 3)]
        self.way = Reader(views + [columns[east] for east in bearings], PART)
        self.intent = Reader(columns, PART)
        inputs = numbered("situation", width // 2) + columns + planes + numbered("ways", 2 * PART)
        self.trunk = nn.Sequential(reading(inputs, width), dense(width, width))
        self.context = nn.Linear(width, PART)
        self.step = nn.Sequential(nn.Linear(PART, PART), nn.ReLU(), output_layer(PART, 1))
        self.keys = output_layer(width, layout.mask_size)
        with torch.no_grad():  # or the many go-to orders would be most of what a new policy tries
            self.keys.bias[TO_TILE:UNIT_ACTIONS] = -math.log(UNIT_ACTIONS - TO_TILE)
        self.value = nn.Sequential(dense(width + width // 2, PART), output_layer(PART, 1))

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

    def shy_of_what_is_new(self, old: Self) -> dict[str, Tensor]:
        """A new action is scored below the average of its kind. The first of a new kind declines, and so is taken."""
        known = dict(zip(old.actions, torch.column_stack([old.keys.weight, old.keys.bias]).detach(), strict=True))
        for _, kind in itertools.groupby(self.actions, lambda action: action.partition(":")[0]):
            first, *others = kind
            known.setdefault(first, torch.zeros(old.keys.in_features + 1))
            shy = torch.stack([known[action] for action in (first, *others) if action in known]).mean(0)
            shy[-1] -= SHYNESS
            known = dict.fromkeys(others, shy) | known
        rows = torch.stack([known[action] for action in self.actions])
        return {"keys.weight": rows[:, :-1], "keys.bias": rows[:, -1]}

"""The network for Strategy."""

import torch
from torch import Tensor, nn

from ...observations.layout import Layout
from ...observations.slots import RIVALS
from .layers import PART, Batch, Network, Overview, columns_of, dense, output_layer


class StrategyNetwork(Network):
    name = "strategy"

    def __init__(self, layout: Layout, width: int, sees: str) -> None:
        super().__init__(layout, sees)
        self.overview = Overview(layout, columns_of(layout, "fog_map", "passability"))
        self.trunk = nn.Sequential(
            nn.LayerNorm(self.overview.width), dense(self.overview.width, width), dense(width, width)
        )
        self.continents = layout.fields["regions"].shape[0]
        self.plan = output_layer(width + PART, len(layout.action_names["plan0"]))
        self.stance = output_layer(width + PART, len(layout.action_names["stance0"]))
        self.state = output_layer(width, sum(layout.choices[self.continents + RIVALS :]))
        self.value = nn.Sequential(dense(width, PART), output_layer(PART, 1))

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

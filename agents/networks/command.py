"""The network for Command, which scores every choice with the same weights."""

import torch
from torch import Tensor, nn

from ...observations.columns import FULL
from ...observations.layout import Layout
from .layers import Batch, Network, Overview, dense, output_layer

# The purposes whose `option` counts the same things.
NUMBERINGS = (("make", "buy", "aid_wonder"), ("study",), ("adopt",), ("work",))


class CommandNetwork(Network):
    """A choice is read twice: in the light of the situation, and then beside the other choices of its list."""

    name = "command"
    numbering: Tensor

    def __init__(self, layout: Layout, width: int, sees: str) -> None:
        super().__init__(layout, sees)
        names = layout.observation_names
        columns, part = names["choices"], width // 2
        self.option = columns.index("option")
        numbering = torch.zeros(len(columns))
        for number, purposes in enumerate(NUMBERINGS, 1):
            numbering[[columns.index(f"purpose:{purpose}") for purpose in purposes]] = number * (FULL + 1)
        self.register_buffer("numbering", numbering, persistent=False)

        self.overview = Overview(layout, len(names["fog_map"]))
        inputs = self.overview.width + len(names["subject"]) + len(names["passability"])
        self.trunk = nn.Sequential(nn.Linear(inputs, width), nn.LayerNorm(width), nn.ReLU(), dense(width, width))
        self.facts = nn.Linear(len(columns), part)
        self.options = nn.Embedding((len(NUMBERINGS) + 1) * (FULL + 1), part)
        nn.init.normal_(self.options.weight, std=0.1)
        self.situation = nn.Linear(width, 2 * part)
        self.first = nn.Sequential(nn.LayerNorm(part), nn.ReLU())
        self.own = nn.Linear(part, part)
        self.others = nn.Linear(part, part)
        self.score = nn.Sequential(nn.ReLU(), dense(part, part), output_layer(part, 1))
        self.value = nn.Sequential(dense(width, part), output_layer(part, 1))

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        summary = self.overview(batch, batch["fog_map"])[0]
        hidden = self.trunk(torch.cat([summary, batch["subject"], batch["passability"].mean((2, 3))], 1))
        choices = batch["choices"]
        game, row = choices[..., 0].nonzero(as_tuple=True)  # most rows are empty, and are not computed
        offered = choices[game, row]
        option = (offered @ self.numbering + offered[:, self.option] * FULL).round().long()
        early, late = self.situation(hidden).chunk(2, 1)
        read = self.first(self.facts(offered) + self.options(option) + early.index_select(0, game))
        mean = torch.zeros_like(early).index_add(0, game, read) / choices[..., 0].sum(1, keepdim=True).clamp(min=1)
        scores = self.score(self.own(read) + (late + self.others(mean)).index_select(0, game)).squeeze(1)
        return choices.new_zeros(choices.shape[:2]).index_put((game, row), scores), self.value(hidden).squeeze(1)

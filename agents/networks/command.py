"""The network for Command, which scores every choice with the same weights."""

from typing import Self

import torch
from torch import Tensor, nn

from ...observations.columns import FULL
from ...observations.keys.choices import is_a_venture
from ...observations.layout import Layout
from .layers import SHYNESS, Batch, Network, Overview, Reader, columns_of, dense, output_layer
from .sectors import SECTORS, over_the_sectors

# The purposes whose `option` counts the same things.
NUMBERINGS = (
    ("make", "buy", "aid_wonder"),
    ("study", "offer", "accept", "decline"),
    ("adopt",),
    ("work", "sweep", "move"),
)


class CommandNetwork(Network):
    """A choice is read twice: in the light of the situation, and then beside the other choices of its list."""

    name = "command"
    numbering: Tensor
    unfamiliar: Tensor

    def __init__(self, layout: Layout, width: int, sees: str) -> None:
        super().__init__(layout, sees)
        columns, part = layout.observation_names["choices"], width // 2
        self.columns = columns
        self.option = columns.index("option")
        numbers = {f"purpose:{purpose}": number for number, alike in enumerate(NUMBERINGS, 1) for purpose in alike}
        numbering = torch.tensor([numbers.get(column, 0) * (FULL + 1.0) for column in columns])
        self.register_buffer("numbering", numbering, persistent=False)

        self.overview = Overview(layout, columns_of(layout, "fog_map"))
        inputs = self.overview.outputs + columns_of(layout, "subject", "passability")
        # Runs of Command-v0 are stored without the sectors, and without what the choices add to the value.
        is_later = layout.interface.version > 0
        self.pictures = ("fog_map", "passability") if is_later else ()
        for key in self.pictures:
            inputs += [f"{plane}@{sector}" for plane in columns_of(layout, key) for sector in SECTORS]
            self.register_buffer(key, torch.from_numpy(over_the_sectors(layout.fields[key].shape[1])), persistent=False)
        self.trunk = nn.Sequential(Reader(inputs, width), nn.LayerNorm(width), nn.ReLU(), dense(width, width))
        self.facts = Reader(columns, part)
        self.options = nn.Embedding((len(NUMBERINGS) + 1) * (FULL + 1), part)
        nn.init.normal_(self.options.weight, std=0.1)
        self.situation = nn.Linear(width, 2 * part)
        self.first = nn.Sequential(nn.LayerNorm(part), nn.ReLU())
        self.own = nn.Linear(part, part)
        self.others = nn.Linear(part, part)
        self.score = nn.Sequential(nn.ReLU(), dense(part, part), output_layer(part, 1))
        self.value = nn.Sequential(dense(width, part), output_layer(part, 1))
        self.prospects = nn.Linear(part, width, bias=False) if is_later else None

        # For a network that was carried from an earlier id: the columns that mark a new choice, and the score of one.
        self.register_buffer("unfamiliar", torch.zeros(len(columns)), persistent=is_later)
        self.venture = output_layer(part, 1) if is_later else None

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        summary = self.overview(batch, batch["fog_map"])[0]
        sectors = [(batch[key].flatten(2) @ self.get_buffer(key)).flatten(1) for key in self.pictures]
        hidden = self.trunk(torch.cat([summary, batch["subject"], batch["passability"].mean((2, 3)), *sectors], 1))
        choices = batch["choices"]
        game, row = choices[..., 0].nonzero(as_tuple=True)  # most rows are empty, and are not computed
        offered = choices[game, row]
        option = (offered @ self.numbering + offered[:, self.option] * FULL).round().long()
        early, late = self.situation(hidden).chunk(2, 1)
        read = self.first(self.facts(offered) + self.options(option) + early.index_select(0, game))
        is_familiar = offered @ self.unfamiliar == 0
        count = read.new_zeros(len(early)).index_add(0, game, is_familiar.to(read.dtype)).clamp(min=1)
        mean = torch.zeros_like(early).index_add(0, game, read * is_familiar.unsqueeze(1)) / count.unsqueeze(1)
        scores = self.score(self.own(read) + (late + self.others(mean)).index_select(0, game)).squeeze(1)
        if self.venture is not None and not is_familiar.all():
            # What it has learnt says nothing of these, so they are scored from the best of the others down.
            known = scores[is_familiar]
            best = known.new_zeros(len(early)).scatter_reduce(0, game[is_familiar], known, "amax", include_self=False)
            scores = scores.where(is_familiar, best[game] - SHYNESS + self.venture(read).squeeze(1))
        if self.prospects is not None:
            hidden = hidden + self.prospects(mean)
        return choices.new_zeros(choices.shape[:2]).index_put((game, row), scores), self.value(hidden).squeeze(1)

    def shy_of_what_is_new(self, old: Self) -> dict[str, Tensor]:
        unfamiliar = torch.tensor([is_a_venture(name) and name not in old.columns for name in self.columns])
        unlearnt = {name: torch.zeros_like(self.get_parameter(name)) for name in ("venture.weight", "prospects.weight")}
        return {"unfamiliar": unfamiliar.float(), **unlearnt}

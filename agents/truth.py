"""A critic that sees through the fog. It serves only in training, and has no part in choosing an action."""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..envs.encoders.seating import Seating
from ..sim.state.player import Player

HOLDINGS = 5
FACTS = 2 * HOLDINGS + 2


def _holdings(player: Player) -> tuple[int, ...]:
    return player.score, len(player.cities), len(player.units), player.tables.military_table, player.advances


def truth_of(seating: Seating) -> list[float]:
    """What the seat has, the most that any other civilization has of each, their number, and the time that is left."""
    game = seating.game
    me = game.players[seating.seat]
    others = [_holdings(each) for each in game.players[: game.civilizations] if each is not me and each.alive]
    most = map(max, zip((0,) * HOLDINGS, *others, strict=True))
    return [*_holdings(me), *most, len(others), math.expm1(1 - int(game.turn) / int(game.scenario.max_turns))]


class TrueCritic(nn.Module):
    """Corrects the value that the network has put on a position."""

    def __init__(self) -> None:
        super().__init__()
        width = 64
        self.layers = nn.Sequential(
            nn.Linear(FACTS + HOLDINGS + 1, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1)
        )

    def forward(self, values: Tensor, truths: NDArray[np.float32]) -> Tensor:
        logs, values = torch.from_numpy(truths).to(values.device).clamp(min=0).log1p(), values.detach()
        leads = logs[:, :HOLDINGS] - logs[:, HOLDINGS : 2 * HOLDINGS]
        facts = torch.cat([logs[:, :-2] / 3 - 1, logs[:, -2:], 2 * leads, values.unsqueeze(1)], 1)
        correction: Tensor = self.layers(facts)
        return values + correction.squeeze(1)

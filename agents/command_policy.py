"""`hegemon.CommandPolicy`. Saved models name it by this module's path, so it has to stay importable from here."""

from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..configs.interfaces import INTERFACES
from ..observations.layout import Layout
from ..sim.errors import InputError
from ..staff.choices.choice import MOST_CHOICES
from .networks.command import CommandNetwork
from .networks.layers import Batch


def _layout_of(seen: spaces.Dict) -> Layout:
    layouts = [Layout(row.id) for row in INTERFACES.values() if row.network == CommandNetwork.name]
    for layout in layouts:
        if all(seen.spaces.get(key) == space for key, space in layout.observation_space().items()):
            return layout
    ids = " or ".join(layout.env_id for layout in layouts)
    raise InputError(f"CommandPolicy is for the observations of {ids} as they come, in float32")


class ScoresAndValue(BaseFeaturesExtractor):
    def __init__(self, observation_space: spaces.Dict, width: int) -> None:
        super().__init__(observation_space, MOST_CHOICES + 1)
        self.network = CommandNetwork(_layout_of(observation_space), width, "everything")

    def forward(self, batch: Batch) -> Tensor:
        scores, value = self.network(batch)
        return torch.cat([scores, value.unsqueeze(1)], 1)


class Columns(nn.Module):
    def __init__(self, first: int, last: int) -> None:
        super().__init__()
        self.columns = slice(first, last)

    def forward(self, rows: Tensor) -> Tensor:
        return rows[:, self.columns]


class CommandPolicy(MaskableMultiInputActorCriticPolicy):
    """The network that `hegemon train` uses for Command, as a Stable-Baselines3 policy.

    It scores every row of `choices` with the same weights. Use it as `MaskablePPO(hegemon.CommandPolicy, env)`, where
    `policy_kwargs={"width": 128}` sets its size.
    """

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        width: int = 128,
        **options: Any,
    ) -> None:
        whole = {"features_extractor_class": ScoresAndValue, "features_extractor_kwargs": {"width": width}}
        super().__init__(
            observation_space, action_space, lr_schedule, **{**whole, "net_arch": [], "ortho_init": False, **options}
        )
        # The stock heads would give each row weights of its own.
        self.action_net = Columns(0, MOST_CHOICES)
        self.value_net = Columns(MOST_CHOICES, MOST_CHOICES + 1)  # type: ignore[assignment]

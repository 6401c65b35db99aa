"""The quickest way to a network's logits and values."""

from collections.abc import Callable
from functools import partial

import torch

from ...observations.layout import Observation
from ..networks.command import CommandNetwork
from ..networks.layers import Network
from ..networks.units import UnitNetwork
from .command import CommandInference
from .layers import Floats
from .units import UnitInference


def forward_of(network: Network) -> Callable[[Observation], tuple[Floats, Floats]]:
    """For a network that learns no more. Strategy's is asked only once a turn, and torch does for that."""
    if type(network) is CommandNetwork and not network.clock_only:
        return CommandInference(network)
    if type(network) is UnitNetwork and not network.clock_only:
        return UnitInference(network)
    return partial(with_torch, network)


def with_torch(network: Network, observation: Observation) -> tuple[Floats, Floats]:
    device = next(network.parameters()).device
    with torch.inference_mode():
        logits, values = network({key: torch.from_numpy(rows).to(device) for key, rows in observation.items()})
    return logits.cpu().numpy(), values.cpu().numpy()

"""Carrying a network to a later version of its id, on which it plays as it did until it has learnt more."""

from collections.abc import Sequence

import torch
from torch import Tensor

from .layers import Network, Reader


def carry_over(old: Network, new: Network) -> None:
    """Each input keeps the weights of its name, and a new one has none. The two networks are of one width."""
    weights = new.state_dict() | old.state_dict()
    for path, layer in new.named_modules():
        if isinstance(layer, Reader):
            before = old.get_submodule(path)
            assert isinstance(before, Reader)
            weights[f"{path}.weight"] = _by_name(before.weight.detach(), before.inputs, layer.inputs)
    new.load_state_dict(weights | new.shy_of_what_is_new(old))


def _by_name(weight: Tensor, old: Sequence[str], new: Sequence[str]) -> Tensor:
    columns = dict(zip(old, weight.T, strict=True))
    return torch.stack([columns.get(name, weight.new_zeros(len(weight))) for name in new], 1)

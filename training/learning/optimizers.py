"""What moves the weights."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from ...agents.networks.layers import Network

MOMENTUM = 0.9
# The momentum of an input that is seldom used fades for ever, and a processor multiplies denormals 100 times slower.
NEGLIGIBLE = 1e-9
LEAST_SIDE = 16  # of a matrix that Muon takes; a narrower one is an output layer, whose rows are not alike


def orthogonalised(matrix: Tensor) -> Tensor:
    """With every singular value near 1, by Newton-Schulz steps with the coefficients of Muon's authors."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = nn.functional.hardshrink(matrix / (matrix.norm() + 1e-12), NEGLIGIBLE)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix


class Muon(torch.optim.Adam):
    """Hidden layers step equally far in every direction of their momentum. Adam moves the other weights."""

    def __init__(self, network: Network) -> None:
        super().__init__(network.parameters(), eps=1e-5, fused=True)
        hidden = {layer.weight for layer in network.modules() if isinstance(layer, nn.Linear)}
        hidden |= {layer.in_proj_weight for layer in network.modules() if isinstance(layer, nn.MultiheadAttention)}
        trained = (weight for weight in network.parameters() if weight in hidden and weight.requires_grad)
        self.matrices = [weight for weight in trained if min(weight.shape) >= LEAST_SIDE]

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for matrix in self.matrices:
            gradient, matrix.grad = matrix.grad, None  # so that Adam passes it over
            assert gradient is not None
            state = self.state[matrix]
            if not state:
                state.update(step=torch.zeros(()), momentum=torch.zeros_like(matrix))
            direction = orthogonalised(gradient.lerp(state["momentum"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM))
            # As long a step as Adam's usually is, so that one learning rate serves both.
            matrix.sub_(direction, alpha=self.param_groups[0]["lr"] * 0.2 * math.sqrt(max(matrix.shape)))
        super().step()


def build_optimizer(name: str, network: Network) -> torch.optim.Optimizer:
    return Muon(network) if name == "muon" else torch.optim.Adam(network.parameters(), eps=1e-5, fused=True)

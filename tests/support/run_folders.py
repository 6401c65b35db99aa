"""Looking into run folders."""

import torch
from paths import FIXTURES

from hegemon.agents.runs.checkpoints import load_checkpoint

RELEASED = FIXTURES / "release-0.1.0"


def weights_of(folder, at=None):
    return torch.nn.utils.parameters_to_vector(load_checkpoint(folder, at).network.parameters())

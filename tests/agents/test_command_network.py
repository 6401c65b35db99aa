"""What Command's network can tell apart, on made-up decisions whose answer is known."""

import numpy as np
import pytest
import torch

from hegemon.agents.networks.command import CommandNetwork
from hegemon.agents.networks.sectors import SECTORS, over_the_sectors
from hegemon.observations.layout import Layout


def test_the_sectors_of_a_picture():
    picture = np.array(
        [
            [0, 0, 0, 0, 5],
            [0, 0, 0, 0, 0],
            [0, 3, 7, 0, 0],
            [0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0],
        ]
    )
    means = {name: mean for name, mean in zip(SECTORS, picture.ravel() @ over_the_sectors(5), strict=True) if mean}
    assert means == pytest.approx({"here": 7, "near_west": 1, "far_north": 1, "far_east": 1})


def error_after_learning(version, mark):
    """Two decisions differ only by `mark`, and one is worth 1 and the other -1."""
    torch.manual_seed(0)
    layout = Layout(f"Hegemon/Command-v{version}")
    network = CommandNetwork(layout, 32, "everything")
    batch = {key: torch.zeros(2, *field.shape) for key, field in layout.fields.items()}
    batch["choices"][:, :2, 0] = 1
    mark(batch, layout.observation_names)
    optimizer = torch.optim.Adam(network.parameters(), 3e-3)
    for _ in range(80):
        error = (network(batch)[1] - torch.tensor([1, -1])).square().mean()
        optimizer.zero_grad()
        error.backward()
        optimizer.step()
    return error.item()


def rival_near_or_far(batch, names):
    batch["fog_map"][[0, 1], names["fog_map"].index("rival_units"), 2, [2, 4]] = 1


def land_east_or_west(batch, names):
    batch["passability"][0, 0, :, 4:] = batch["passability"][1, 0, :, :3] = 1


def good_or_bad_odds(batch, names):
    batch["choices"][0, 0, names["choices"].index("odds")] = 1


@pytest.mark.parametrize("mark", [rival_near_or_far, land_east_or_west, good_or_bad_odds])
def test_from_version_1_the_value_knows_where_things_are_and_what_the_choices_offer(mark):
    assert error_after_learning(1, mark) < 0.1 and error_after_learning(0, mark) > 0.99

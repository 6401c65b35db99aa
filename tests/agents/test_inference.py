"""The networks in NumPy, against the same in torch."""

import functools

import gymnasium as gym
import numpy as np
import pytest
import torch

from hegemon.agents.inference.forward import forward_of, with_torch
from hegemon.agents.networks.command import CommandNetwork
from hegemon.agents.networks.units import UnitNetwork
from hegemon.observations.layout import Layout

NETWORKS = {
    "Command-v0": CommandNetwork,
    "Command-v1": CommandNetwork,
    "Orders-v0": UnitNetwork,
    "Empire-v0": UnitNetwork,
    "Empire-v1": UnitNetwork,
}


@functools.cache
def steps_of(name):
    """Observations and masks. The large map has most of its blocks empty, and `alliance` has several rivals."""
    envs = gym.make_vec(gym.spec(f"Hegemon/{name}"), 3, game=["islands", "alliance", "world"])
    info, steps = envs.reset(seed=0, options={"game_seed": [0, 1, 11]})[1], []
    for _ in range(150):
        observation, *_, info = envs.step(info["expert_action"])
        steps.append((observation, info["action_mask"] > 0))
    return steps[::15] + steps[-10:]


def network_of(name):
    torch.manual_seed(0)
    network = NETWORKS[name](Layout(f"Hegemon/{name}"), 48, "everything")
    with torch.no_grad():
        for weights in network.parameters():
            weights += torch.randn_like(weights) / 10
    return network


def assert_alike(network, steps):
    forward = forward_of(network)
    assert not isinstance(forward, functools.partial)
    for observation, masks in steps:
        (logits, values), (true_logits, true_values) = forward(observation), with_torch(network, observation)
        np.testing.assert_allclose(logits[masks], true_logits[masks], atol=1e-4)
        np.testing.assert_allclose(values, true_values, atol=1e-4)


@pytest.mark.parametrize("name", NETWORKS)
def test_numpy_gives_the_logits_and_values_of_torch(name):
    assert_alike(network_of(name), steps_of(name))


@pytest.mark.parametrize("purposes", [("make", "settle"), None], ids=["some", "all"])
def test_a_carried_network_is_as_shy_of_new_choices(purposes):
    network = network_of("Command-v1")
    for column, name in enumerate(network.columns):
        network.unfamiliar[column] = purposes is None or name.removeprefix("purpose:") in purposes
    assert any((step[0]["choices"] @ network.unfamiliar.numpy()).any() for step in steps_of("Command-v1"))
    assert_alike(network, steps_of("Command-v1"))


@pytest.mark.parametrize("name", ["Command-v1", "Empire-v1"])
def test_not_even_the_rounding_depends_on_the_batch_or_on_earlier_calls(name):
    network = network_of(name)
    together = forward_of(network)
    for observation, _ in steps_of(name):
        logits = together(observation)[0]
        for game in range(len(logits)):
            alone = forward_of(network)({key: rows[[game]] for key, rows in observation.items()})[0]
            np.testing.assert_array_equal(alone[0], logits[game])

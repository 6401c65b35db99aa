"""Trying a user's network on a few real decisions, so that a mistake in it is named before any training."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..agents.networks.distribution import Choices, places_of
from ..agents.networks.layers import MASK, Batch
from ..agents.networks.own import OwnNetwork
from ..agents.runs.checkpoints import LARGEST_WEIGHTS
from ..agents.user_classes import FAILURES
from ..configs.files import MEGABYTE
from ..configs.recipes import Recipe
from ..envs.core.settings import Settings
from .collecting.games import TrainingGames
from .collecting.rollouts import as_floats, batch_of

DECISIONS = 13  # the length of no axis, so that one which is mistaken for the rows shows
LARGEST_NETWORK = LARGEST_WEIGHTS // 4  # it is saved with two moments of the optimizer, and the progress
BATCH_NORMS = (nn.BatchNorm1d, nn.BatchNorm2d, nn.BatchNorm3d, nn.SyncBatchNorm)
ROUNDING = 1e-3  # of the largest output


def try_out(network: OwnNetwork, recipe: Recipe, kinds: Sequence[Settings]) -> None:
    """This also gives lazy layers their sizes."""
    batch = _decisions(recipe, kinds)
    with torch.no_grad():
        together = _answers(network, batch)
        alone = [_answers(network, {key: rows[[row]] for key, rows in batch.items()}) for row in range(DECISIONS)]
    try:
        _check_layers(network)
        if (together - torch.cat(alone)).abs().max() > ROUNDING * together.abs().max() + 1e-7:
            raise ValueError(
                "its answer for a row changes from call to call, or with the other rows. Look for chance, for state "
                "that it keeps, and for a layer that lacks batch_first=True"
            )
        twin = copy.deepcopy(network)  # as each actor does
    except FAILURES as error:
        raise network.source.blame(error) from error
    _check_gradient(twin, batch)


def _decisions(recipe: Recipe, kinds: Sequence[Settings]) -> Batch:
    """The first ones of a game that is played at random."""
    games, layout = TrainingGames(recipe, kinds, [0]), kinds[0].layout
    games.reset([0])
    observations, masks, stream = [], [], torch.Generator().manual_seed(0)
    for _ in range(DECISIONS):
        observations.append(games.observations)
        masks.append(games.masks)
        actions = Choices(torch.zeros(games.masks.shape), games.masks, places_of(layout.choices)).draw(stream)
        games.step(actions.numpy(), np.zeros(1, np.float32))
    shapes = {key: field.shape for key, field in layout.fields.items()}
    return batch_of(as_floats(np.concatenate(observations)), shapes) | {MASK: torch.from_numpy(np.concatenate(masks))}


def _answers(network: OwnNetwork, batch: Batch) -> Tensor:
    """On copies, since a network may change what it is given."""
    return torch.column_stack(network({key: rows.clone() for key, rows in batch.items()}))


def _check_layers(network: OwnNetwork) -> None:
    for name, layer in network.inner.named_modules():
        if isinstance(layer, BATCH_NORMS):
            raise ValueError(f"'{name}' is a batch norm, which does nothing in eval mode: use LayerNorm or GroupNorm")
    size = sum(tensor.nbytes for tensor in network.state_dict().values())
    if size > LARGEST_NETWORK:
        raise ValueError(f"its weights take {size // MEGABYTE} MB, and the limit is {LARGEST_NETWORK // MEGABYTE} MB")


def _check_gradient(network: OwnNetwork, batch: Batch) -> None:
    logits, values = network(batch)
    try:
        if not logits.requires_grad:
            raise ValueError("its logits depend on no weight that can be trained")
        (logits.sum() + values.sum()).backward()
        for name, weight in network.inner.named_parameters():
            if weight.grad is not None and not weight.grad.isfinite().all():
                raise ValueError(f"the gradient of '{name}' is infinite or not a number")
    except FAILURES as error:
        raise network.source.blame(error) from error

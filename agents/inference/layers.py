"""Layers, with the weights that they had when they were made. Every array has a leading axis for the games."""

from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from ...observations.layout import Observation
from ...observations.slots import RIVALS
from ..networks.layers import PART, Overview

Floats: TypeAlias = NDArray[np.float32]

ZERO, ONE = np.zeros((), np.float32), np.ones((), np.float32)  # NumPy would convert a Python number at every call
STANDING_KEYS = ("strength", "regions", "empire")


def array_of(tensor: Tensor) -> Floats:
    return np.array(tensor.detach().cpu().numpy(), np.float32, order="C")


def relu(rows: Floats) -> Floats:
    """In place."""
    return np.maximum(rows, ZERO, out=rows)


def centred(rows: Floats) -> Floats:
    means: Floats = rows.mean(-1, keepdims=True)
    return rows - means


class Linear:
    """It takes games x rows x inputs, even where a game has one row: NumPy then multiplies game by game."""

    def __init__(self, weights: Floats, bias: Floats | None = None) -> None:
        self.weights, self.bias = np.ascontiguousarray(weights), bias

    @classmethod
    def of(cls, layer: Any) -> Self:
        return cls(array_of(layer.weight.T), array_of(layer.bias))

    def centred(self) -> "Linear":
        """Its outputs sum to 0, as a `Norm` wants them."""
        return Linear(centred(self.weights), None if self.bias is None else centred(self.bias))

    def split(self, inputs: int) -> tuple["Linear", "Linear"]:
        """Two whose sum it is: for so many of its inputs, and for the rest."""
        return Linear(self.weights[:inputs], self.bias), Linear(self.weights[inputs:])

    def __call__(self, rows: Floats) -> Floats:
        outputs = rows @ self.weights
        if self.bias is not None:
            outputs += self.bias
        return outputs


class Norm:
    """A `LayerNorm`, in place, of rows whose mean is 0 already."""

    def __init__(self, layer: Any) -> None:
        width = len(layer.weight)
        self.gain, self.bias = array_of(layer.weight * width**0.5), array_of(layer.bias)
        self.least = np.array(layer.eps * width, np.float32)

    def __call__(self, rows: Floats) -> Floats:
        rows /= np.sqrt(np.vecdot(rows, rows) + self.least)[..., None]
        rows *= self.gain
        rows += self.bias
        return rows


class Standing:
    """The share of a layer that reads those outputs of an `Overview` which stand for a whole turn."""

    def __init__(self, overview: Overview, layer: Linear) -> None:
        self.own, self.layer = overview.own, layer
        self.continent, self.rival = Linear.of(overview.continent[0]), Linear.of(overview.rival[0])
        self.recent: dict[bytes, Floats] = {}

    def __call__(self, observation: Observation) -> Floats:
        """It is worked out only for those games that showed something else in the last call."""
        games = zip(*(observation[key] for key in STANDING_KEYS), strict=True)
        seen = [strength.tobytes() + regions.tobytes() + empire.tobytes() for strength, regions, empire in games]
        known = self.recent
        if new := [game for game, each in enumerate(seen) if each not in known]:
            shares = self._work_out(*(observation[key][new] for key in STANDING_KEYS))
            known = known | {seen[game]: share for game, share in zip(new, shares, strict=True)}
        self.recent = {each: known[each] for each in seen}
        return np.array([known[each] for each in seen])

    def _work_out(self, strength: Floats, regions: Floats, empire: Floats) -> Floats:
        theirs, columns = strength[:, 1:-1], empire[:, self.own :].reshape(len(empire), RIVALS, -1)
        continents = self.continent(np.concatenate([strength[:, 0], theirs.max(1), strength[:, -1], regions], -1))
        continents = relu(continents) * regions[..., :1]
        rivals = relu(self.rival(np.concatenate([theirs[:, :, 0], theirs.max(2), columns], -1))) * columns[..., :1]
        summary = np.concatenate([empire[:, : self.own], continents[:, 0], continents.max(1), rivals.max(1)], 1)
        return self.layer(summary[:, None])


class Land:
    """The rest of an `Overview`'s outputs, but for the padding: the mean block of the map, as read and as it is."""

    def __init__(self, overview: Overview) -> None:
        block = Linear.of(overview.block[0])
        assert block.bias is not None
        planes = len(block.weights)
        self.weights = np.vstack([block.weights.T, np.eye(planes, dtype=np.float32)])  # no plane is below 0
        self.bias = np.pad(block.bias, (0, planes))[:, None]

    def __call__(self, planes: Floats) -> Floats:
        planes = planes.reshape(*planes.shape[:2], -1)
        shares = planes.max(1, keepdims=True)
        shares /= np.maximum(shares.sum(2, keepdims=True), ONE)
        mean: Floats = shares @ relu(self.weights @ planes + self.bias).mT
        return mean


class Situation:
    """An `Overview` of `fog_map`, and the layer that reads it, perhaps with further inputs after it."""

    def __init__(self, overview: Overview, layer: Linear) -> None:
        standing, rest = layer.split(overview.own + 3 * PART)
        self.standing, self.land = Standing(overview, standing), Land(overview)
        padding = slice(len(self.land.weights), overview.width - len(standing.weights))
        self.rest = Linear(np.delete(rest.weights, padding, 0))

    def __call__(self, observation: Observation, *further: Floats) -> Floats:
        outputs = self.standing(observation)
        outputs += self.rest(np.concatenate([self.land(observation["fog_map"]), *further], 2))
        return outputs

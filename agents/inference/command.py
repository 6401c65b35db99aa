"""`CommandNetwork`."""

import numpy as np

from ...observations.columns import FULL
from ...observations.keys.window import SIDE
from ...observations.layout import Observation
from ..networks.command import CommandNetwork
from ..networks.layers import SHYNESS
from .layers import ONE, Floats, Linear, Norm, Situation, array_of, centred, relu


class CommandInference:
    def __init__(self, network: CommandNetwork) -> None:
        layer = network.get_submodule
        self.situation = Situation(network.overview, Linear.of(layer("trunk.0")).centred())
        self.over_the_window = np.full((SIDE * SIDE, 1), 1 / SIDE**2, np.float32)
        self.over_the_sectors = {key: array_of(network.get_buffer(key)) for key in network.pictures}
        self.trunk_norm, self.trunk = Norm(layer("trunk.1")), Linear.of(layer("trunk.3.0"))

        early, late = np.split(array_of(network.situation.weight.T), 2, 1)
        early_bias, late_bias = np.split(array_of(network.situation.bias), 2)
        self.early = Linear(early, early_bias + array_of(network.facts.bias)).centred()
        self.late = Linear(late, late_bias + array_of(network.own.bias + network.others.bias))
        self.facts = Linear(array_of(network.facts.weight.T)).centred()
        self.options = centred(array_of(network.options.weight))
        self.numbering = array_of(network.numbering)
        self.numbering[network.option] += FULL
        self.first_norm = Norm(network.first[0])
        self.own, self.others = Linear(array_of(network.own.weight.T)), Linear(array_of(network.others.weight.T))
        self.weigh, self.score = Linear.of(layer("score.1.0")), Linear.of(layer("score.2"))
        self.judge, self.value = Linear.of(layer("value.0.0")), Linear.of(layer("value.1"))
        self.prospects = Linear(array_of(network.prospects.weight.T)) if network.prospects else None
        self.unfamiliar = array_of(network.unfamiliar)
        self.venture = Linear.of(network.venture) if self.unfamiliar.any() else None

    def __call__(self, observation: Observation) -> tuple[Floats, Floats]:
        """The logits of empty rows mean nothing."""
        hidden = self._hidden(observation)
        choices = observation["choices"]
        read = self.facts(choices)
        read += self.options.take(np.rint(choices @ self.numbering).astype(np.intp), 0)
        read += self.early(hidden)
        relu(self.first_norm(read))

        familiar = choices[..., 0] > 0
        if self.venture:
            familiar &= choices @ self.unfamiliar == 0
        shares = familiar[:, None].astype(np.float32)
        shares /= np.maximum(shares.sum(2, keepdims=True), ONE)
        beside = self.own(read)
        mean = shares @ read
        beside += self.late(hidden) + self.others(mean)
        scores = self.score(relu(self.weigh(relu(beside))))[..., 0]
        if self.venture:
            best = np.where(familiar.any(1), scores.max(1, initial=-np.inf, where=familiar), 0)
            scores = np.where(familiar, scores, best[:, None] - SHYNESS + self.venture(read)[..., 0])
        if self.prospects:
            hidden += self.prospects(mean)
        return scores, self.value(relu(self.judge(hidden)))[:, 0, 0]

    def _hidden(self, observation: Observation) -> Floats:
        ways = observation["passability"]
        ways = ways.reshape(*ways.shape[:2], -1) @ self.over_the_window
        sectors = [
            (observation[key].reshape(len(ways), -1, len(means)) @ means).reshape(len(ways), 1, -1)
            for key, means in self.over_the_sectors.items()
        ]
        hidden = self.situation(observation, observation["subject"][:, None], ways.mT, *sectors)
        return relu(self.trunk(relu(self.trunk_norm(hidden))))

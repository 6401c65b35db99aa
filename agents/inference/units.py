"""`UnitNetwork`."""

import numpy as np

from ...observations.keys.window import SIDE
from ...observations.layout import Observation
from ...sim.mechanics.orders import STEP
from ..networks.units import UnitNetwork
from .layers import Floats, Linear, Situation, array_of, relu


class UnitInference:
    def __init__(self, network: UnitNetwork) -> None:
        layer = network.get_submodule
        self.situation = Situation(network.overview, Linear.of(layer("situation.0")))
        self.lookouts, self.compass = array_of(network.lookouts.T), array_of(network.compass)
        self.way, self.intent = Linear.of(network.way), Linear.of(network.intent)
        self.first, self.second = Linear.of(layer("trunk.0.0")), Linear.of(layer("trunk.1.0"))
        self.context, self.keys = Linear.of(network.context), Linear.of(network.keys)
        self.weigh, self.step = Linear.of(layer("step.0")), Linear.of(layer("step.2"))
        self.judge, self.value = Linear.of(layer("value.0.0")), Linear.of(layer("value.1"))

    def __call__(self, observation: Observation) -> tuple[Floats, Floats]:
        decision = observation["decision"][:, None]
        games = len(decision)
        window = np.concatenate([observation["passability"], observation["local"]], 1).reshape(games, -1, SIDE * SIDE)
        views = (window @ self.lookouts).reshape(games, -1, 8, 3).swapaxes(1, 2).reshape(games, 8, -1)
        agreement = (decision @ self.compass).reshape(games, 8, -1)
        ways = relu(self.way(np.concatenate([views, agreement], 2)) + self.intent(decision))

        situation = relu(self.situation(observation))
        underfoot = window[:, None, :, SIDE * SIDE // 2]
        inputs = [situation, decision, underfoot, ways.max(1, keepdims=True), ways.sum(1, keepdims=True) / 8]
        hidden = relu(self.second(relu(self.first(np.concatenate(inputs, 2)))))
        logits = self.keys(hidden)[:, 0]
        logits[:, STEP : STEP + 8] += self.step(relu(self.weigh(ways + self.context(hidden))))[..., 0]
        return logits, self.value(relu(self.judge(np.concatenate([hidden, situation], 2))))[:, 0, 0]

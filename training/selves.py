"""A run's earlier weights as players. They are read from its folder, so that a resumed run has the same."""

import copy
from collections.abc import Iterable
from pathlib import Path

from ..agents.networks.layers import Network
from ..agents.runs import checkpoints
from ..agents.runs.playing import TrainedPolicy
from ..configs.recipes import Recipe
from ..play.players import Contender, script_for

PAST_SELVES = 5


class Selves:
    def __init__(self, recipe: Recipe, folder: Path, network: Network, stage_ends: Iterable[int]) -> None:
        """`network` is the one that learns, and `stage_ends` the steps at which the stages so far have ended."""
        self.recipe = recipe
        self.folder = folder
        self.network = network
        self.ends = {name: end for name, end in zip(recipe.stage_names, stage_ends, strict=False) if name}

    def as_player(self, network: Network, name: str = "self") -> Contender:
        policy = TrainedPolicy(self.recipe.env, copy.deepcopy(network).cpu(), self.recipe.fog, False)
        return Contender(name, script_for(self.recipe.env), policy)

    def after(self, stage: str) -> Network:
        return self._at(self.ends[stage])

    def stages_among(self, names: Iterable[str]) -> dict[str, Contender]:
        return {name: self.as_player(self.after(name), name) for name in set(names) & self.ends.keys()}

    def recent(self, validated: Iterable[int]) -> list[Contender]:
        """Of the checkpoints at those steps, the latest that were kept."""
        kept = [steps for steps in validated if checkpoints.checkpoint_path(self.folder, steps).is_file()]
        return [self.as_player(self._at(steps), f"self@{steps}") for steps in kept[-PAST_SELVES:]]

    def _at(self, steps: int) -> Network:
        network, path = copy.deepcopy(self.network), checkpoints.checkpoint_path(self.folder, steps)
        checkpoints.load_weights(network, checkpoints.read_tensors(path), path)
        return network

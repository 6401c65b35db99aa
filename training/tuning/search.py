"""CMA-ES from the `cma` library, set up for scores that are noisy and dear."""

from collections.abc import Callable, Sequence
from typing import Any

import cma
import numpy as np

from .parameters import Parameter, Values

POPULATION = 24  # under noise, more candidates teach more than more games for each
FIRST_STEP = 0.15  # of a parameter's range
LEAST_STEP = 0.02  # noise would otherwise shrink a step until no game could tell the candidates apart
MOST_STEP = 0.3
# With more parameters than this, the mean moves only part of the way in a generation. Luck would otherwise carry them
# off faster than the games can lead them back, and a good player would come out worse.
MOST_AT_FULL_RATE = 5
MOST_CORRELATED = 10  # with more parameters, a full covariance takes more games to learn than there will be


class Search:
    """It is carried on from its `mean` and `steps`, which are plain numbers, so a stored search runs no code."""

    def __init__(
        self,
        parameters: Sequence[Parameter],
        stream: np.random.Generator,
        mean: Sequence[float] = (),
        steps: Sequence[float] = (),
    ) -> None:
        self.parameters = parameters
        spare = [Parameter("", 0.5, 0.0, 1.0)] * (len(parameters) == 1)  # the library needs two dimensions
        searched = [*parameters, *spare]
        grains = np.array([parameter.grain for parameter in searched])
        options: dict[str, Any] = {
            "bounds": [0, 1],
            "popsize": POPULATION,
            "CMA_stds": np.array(steps) if steps else np.maximum(FIRST_STEP, 0.4 * grains),
            "minstd": np.maximum(LEAST_STEP, 0.25 * grains),  # so that a whole number's neighbours are still tried
            "maxstd": np.full(len(searched), MOST_STEP),
            "CMA_cmean": min(1.0, (MOST_AT_FULL_RATE / len(searched)) ** 0.5),
            "CMA_diagonal": len(searched) > MOST_CORRELATED,
            "randn": lambda *shape: stream.standard_normal(shape),
            "seed": np.nan,  # which leaves NumPy's global stream alone
            "verbose": -9,
        }
        self.strategy = cma.CMAEvolutionStrategy(mean or [each.first_position for each in searched], 1, options)

    @property
    def mean(self) -> list[float]:
        return [float(position) for position in self.strategy.to_phenotype(self.strategy.mean)]

    @property
    def steps(self) -> list[float]:
        return [float(step) for step in self.strategy.stds]

    def values_at(self, positions: Sequence[float]) -> Values:
        pairs = zip(self.parameters, positions, strict=False)
        return {parameter.name: parameter.value_at(float(position)) for parameter, position in pairs}

    def advance(self, fitness_of: Callable[[list[Values]], Sequence[float]]) -> bool:
        """One generation, in which more is fitter. It is dropped unless every candidate gets a fitness."""
        candidates = self.strategy.ask()
        fitness = fitness_of([self.values_at(candidate) for candidate in candidates])
        if len(fitness) < len(candidates):
            return False
        if max(fitness) > min(fitness):  # or else their order would be taken for a ranking
            self.strategy.tell(candidates, [-each for each in fitness])
        return True

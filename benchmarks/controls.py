"""The controls of docs/results.md: two players of Command that pay no heed to what the choices are.

python benchmarks/controls.py GAME
"""

import sys

import numpy as np

import hegemon


class FirstRow(hegemon.Bot):
    env_id = "Hegemon/Command-v1"

    def act(self, observation, mask):
        return 0


class RandomRow(FirstRow):
    def reset(self, seed):
        self.chance = np.random.default_rng(seed)

    def act(self, observation, mask):
        return self.chance.integers(mask.sum())


if __name__ == "__main__":
    for bot in (FirstRow, RandomRow):
        result = hegemon.evaluate(bot, "classic", game=sys.argv[1], maps=200)
        print("{}: {:.2f} [{:.2f}, {:.2f}]".format(bot.__name__, result["score"], *result["interval"]))

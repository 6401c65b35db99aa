"""Bots for tests. They are in a module of their own so that worker processes can import them."""

import os
import signal
from pathlib import Path

import numpy as np

import hegemon


class Wanderer(hegemon.Bot):
    env_id = "Hegemon/Orders-v0"

    def reset(self, seed):
        self.chance = np.random.default_rng(seed)

    def act(self, observation, mask):
        found = self.action_names["action"].index("found_city")
        return found if mask[found] else self.chance.choice(np.flatnonzero(mask[:found]))


class Clumsy(hegemon.Bot):
    def act(self, observation, mask):
        return 1 / 0


class OutOfSpace(Wanderer):
    def act(self, observation, mask):
        return 10_000


class Doomed(Wanderer):
    """Kills the first process that plays it while the file named by DOOM exists."""

    def reset(self, seed):
        super().reset(seed)
        try:
            Path(os.environ.get("DOOM", "no such file")).unlink()
        except FileNotFoundError:
            return
        os.kill(os.getpid(), signal.SIGKILL)


class Sleeper(Wanderer):
    def act(self, observation, mask):
        return self.action_names["action"].index("wait")

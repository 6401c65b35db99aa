"""Bots for tests. They are in a module of their own so that worker processes can import them."""

import itertools
import os
import signal
import sys
from pathlib import Path
from typing import ClassVar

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


class Flock(Wanderer):
    """Plays as Wanderer does, all games in one call."""

    batches: ClassVar[list[int]] = []

    @classmethod
    def act_batch(cls, bots, observations, masks):
        assert all(len(rows) == len(bots) for rows in (masks, *observations.values()))
        cls.batches.append(len(bots))
        return [Wanderer.act(bot, None, mask) for bot, mask in zip(bots, masks, strict=True)]


class Straggler(Flock):
    act = Sleeper.act


class ShortFlock(Wanderer):
    @classmethod
    def act_batch(cls, bots, observations, masks):
        return [0] * (len(bots) + 1)


class Unbound(Wanderer):
    def act_batch(self, bots, observations, masks):
        return [0] * len(bots)


class Wisher(hegemon.Bot):
    """Its arguments name a choice for some parts of the action."""

    def __init__(self, **wishes):
        self.wishes = wishes

    def act(self, observation, mask):
        return [
            names.index(self.wishes[part]) if part in self.wishes else 0 for part, names in self.action_names.items()
        ]


class Stubborn(Wanderer):
    """Every second action is a masked one."""

    def reset(self, seed):
        self.turns = itertools.cycle((True, False))

    def act(self, observation, mask):
        return np.flatnonzero(mask == 0)[0] if next(self.turns) else self.action_names["action"].index("wait")


class Quitter(hegemon.Bot):
    def act(self, observation, mask):
        sys.exit(0)


class Crasher(hegemon.Bot):
    def act(self, observation, mask):
        os.kill(os.getpid(), signal.SIGKILL)

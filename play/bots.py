"""Policies: whatever answers a seat's decisions from observations."""

import traceback
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from .layout import STRATEGY_ID, Layout, Observation, proper_id


class Bot:
    """A player of your own. Name it as `module:Class` wherever a player is asked for.

    One instance is made, without arguments, for each seat of each game.
    """

    env_id: ClassVar[str] = STRATEGY_ID
    """The environment whose observations it gets and whose actions it returns."""

    observation_names: dict[str, tuple[str, ...]]
    """Set before `reset`, as on the environment."""

    action_names: dict[str, tuple[str, ...]]
    """Set before `reset`, as on the environment."""

    def reset(self, seed: int) -> None:
        """A game begins. Draw any chance from this seed, and results can be repeated."""

    def act(self, observation: Observation, mask: NDArray[np.int8]) -> Any:
        raise NotImplementedError("a bot must define act(observation, mask)")


class BotError(RuntimeError):
    """A user's bot raised, or returned something that is no action."""


class Policy:
    """Plays any number of seats at once. What it remembers of each is in that seat's own `memory`."""

    env_id: str
    fog = True

    def begin(self, layout: Layout, seed: int) -> Any:
        """The memory for a new seat."""
        raise NotImplementedError

    def act(
        self, layout: Layout, memories: Sequence[Any], observation: Observation, masks: NDArray[np.int8]
    ) -> NDArray[np.int64]:
        """A row of action for each row of observation."""
        raise NotImplementedError

    def __deepcopy__(self, memo: object) -> "Policy":
        return self


class BotPolicy(Policy):
    def __init__(self, name: str, bot: type[Bot]) -> None:
        self.name = name
        self.bot = bot
        self.env_id = proper_id(str(bot.env_id))

    def begin(self, layout: Layout, seed: int) -> Bot:
        try:
            bot = self.bot()
            bot.observation_names = dict(layout.observation_names)
            bot.action_names = dict(layout.action_names)
            bot.reset(seed)
        except Exception as error:
            raise self._blame(error) from error
        return bot

    def act(
        self, layout: Layout, memories: Sequence[Bot], observation: Observation, masks: NDArray[np.int8]
    ) -> NDArray[np.int64]:
        try:
            actions = [
                layout.checked_actions(
                    bot.act({key: rows[row] for key, rows in observation.items()}, masks[row].copy()), 1
                )
                for row, bot in enumerate(memories)
            ]
        except Exception as error:
            raise self._blame(error) from error
        return np.concatenate(actions)

    def _blame(self, error: Exception) -> BotError:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return BotError(
            f"bot {self.name} failed: {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
        )

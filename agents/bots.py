"""Policies: whatever answers a seat's decisions from observations."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..configs.interfaces import interface_of
from ..observations.layout import Layout, Observation, checked_dtype, checked_extras, layout_for
from ..sim.errors import InputError
from ..sim.map.grid import Grid
from .memory import give_memory, restore_memory, stored_memory
from .user_classes import FAILURES, BotError, UserClass

__all__ = ["Answers", "Bot", "BotError", "BotPolicy", "Loaded", "Policy", "Training"]


class Bot:
    """A player of your own that turns an environment's observations into actions.

    Name it as `module:Class`, or `module:Class:key=value,key=value` with arguments. One instance is made for each seat
    of each game. If it raises or calls `sys.exit`, the contest fails with the bot's name and line.
    """

    env_id: ClassVar[str] = "Hegemon/Strategy-v0"
    """The environment whose observations it gets and whose actions it returns."""

    env_arguments: ClassVar[Mapping[str, Any]] = {}
    """That environment's `observe` and `dtype`, if it was trained with either."""

    observation_names: dict[str, tuple[str, ...]]
    """Set before `reset`, as on the environment."""

    action_names: dict[str, tuple[str, ...]]
    """Set before `reset`, as on the environment."""

    memory: Any
    """JSON data, which positions and saved games store. It is an empty dict at `reset`, unless you set another."""

    def reset(self, seed: int) -> None:
        """A game begins. Draw any chance from this seed, and results can be repeated."""

    def act(self, observation: Observation, mask: NDArray[np.int8]) -> Any:
        """The action for one observation. `mask` is 1 for each legal action."""
        raise NotImplementedError("a bot must define act(observation, mask) or act_batch(bots, observations, masks)")

    @classmethod
    def act_batch(cls, bots: Sequence[Self], observations: Observation, masks: NDArray[np.int8]) -> Any:
        """An action for each of `bots`, whose games are the rows of `masks` and of every array in `observations`.

        Define it in place of `act` to call a network once for many games.
        """
        return [bot.act(_row(observations, place), masks[place]) for place, bot in enumerate(bots)]


def _row(observations: Observation, place: int) -> Observation:
    return {key: rows[place] for key, rows in observations.items()}


@dataclass(frozen=True)
class Training:
    """What a run folder says of how its weights came about."""

    recipe: Mapping[str, Any]
    steps: int
    rules_version: int
    game_hash: str
    earlier_steps: int | None  # of the runs that it started from, if they were counted


class Answers(NamedTuple):
    """Each has a row for each observation."""

    actions: NDArray[np.int64]
    logits: NDArray[np.floating] | None = None  # that the actions were drawn by, if the policy has any
    values: NDArray[np.floating] | None = None


class Policy:
    """Plays any number of seats at once. What it remembers of each is in that seat's own `memory`."""

    env_id: str
    fog = True
    observe: tuple[str, ...] = ()
    dtype = "float32"
    training: Training | None = None
    notes: tuple[str, ...] = ()  # what a result has to say of how it plays; each follows the player's name

    def layout_on(self, grid: Grid) -> Layout:
        return layout_for(self.env_id, grid, self.observe, self.dtype)

    def begin(self, layout: Layout, seed: int) -> Any:
        """The memory for a new seat."""
        raise NotImplementedError

    def reseeded(self, memory: Any, seed: int) -> Any:
        """The memory, with whatever chance is still to come drawn from another seed."""
        return memory

    def stored(self, memory: Any) -> Any:
        """The memory as plain data for a position."""

    def restored(self, memory: Any, stored: Any) -> Any:
        """A new seat's memory, made into the one that was stored."""
        return memory

    def act(
        self, layout: Layout, memories: Sequence[Any], observation: Observation, masks: NDArray[np.int8]
    ) -> NDArray[np.int64]:
        """A row of action for each row of observation."""
        return self.answer(layout, memories, observation, masks).actions

    def answer(
        self, layout: Layout, memories: Sequence[Any], observation: Observation, masks: NDArray[np.int8]
    ) -> Answers:
        raise NotImplementedError

    def __deepcopy__(self, memo: object) -> "Policy":
        return self


class Loaded(NamedTuple):
    """A policy from a file."""

    policy: Policy
    fingerprint: str
    modules: tuple[str, ...] = ()  # the user's own, which it runs


class BotPolicy(Policy):
    def __init__(self, bot: UserClass) -> None:
        self.bot = bot
        self.env_id = interface_of(str(bot.kind.env_id)).id
        arguments = bot.kind.env_arguments
        if not isinstance(arguments, Mapping) or arguments.keys() - {"observe", "dtype"}:
            raise InputError(f"env_arguments of {bot.name} is a dict with 'observe' and 'dtype', not {arguments!r}")
        self.observe = checked_extras(arguments.get("observe"))
        self.dtype = checked_dtype(arguments.get("dtype", "float32"))
        # A subclass that changes `act` is not to be played by its parent's `act_batch`.
        latest = next(vars(kind) for kind in bot.kind.__mro__ if vars(kind).keys() & {"act", "act_batch"})
        self.is_batched = "act_batch" in latest
        if self.is_batched and inspect.isfunction(latest["act_batch"]):
            raise InputError(
                f"act_batch of {bot.name} must be a classmethod: act_batch(cls, bots, observations, masks)"
            )

    def begin(self, layout: Layout, seed: int) -> Bot:
        try:
            bot: Bot = self.bot.make()
            if interface_of(str(bot.env_id)).id != self.env_id:
                raise ValueError("env_id must be set on the class, and not on an instance")
            bot.observation_names = dict(layout.observation_names)
            bot.action_names = dict(layout.action_names)
            give_memory(bot)
            bot.reset(seed)
        except FAILURES as error:
            raise self.bot.blame(error) from error
        return bot

    def stored(self, memory: Bot) -> Any:
        return stored_memory(memory)

    def restored(self, memory: Bot, stored: Any) -> Bot:
        restore_memory(memory, stored)
        return memory

    def answer(
        self, layout: Layout, memories: Sequence[Bot], observation: Observation, masks: NDArray[np.int8]
    ) -> Answers:
        try:
            if self.is_batched:
                actions = self.bot.kind.act_batch(list(memories), observation, masks.copy())
                return Answers(layout.checked_actions(actions, len(memories)))
            rows = [
                layout.checked_actions(bot.act(_row(observation, place), masks[place].copy()), 1)
                for place, bot in enumerate(memories)
            ]
            return Answers(np.concatenate(rows))
        except FAILURES as error:
            raise self.bot.blame(error) from error

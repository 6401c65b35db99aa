"""The games as an actor gets them: a share of the slots for each, with a training reward and the expert's answers."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...configs.interfaces import SHAPED
from ...configs.recipes import Recipe
from ...envs.core.batch import Batch, Ending, Frame
from ...envs.core.infos import SEAT_ASKED, rivals_of
from ...envs.core.rewards import shaping
from ...envs.core.settings import Settings
from ...observations.policy_seat import EXPERT, POTENTIAL, TURN, TURNS_ELAPSED
from ...observations.potential import SCALE
from ...play.match import Match
from ...play.players import Contender
from .points import points_in_the_making
from .rollouts import Episode
from .standings import Standings


def slots_by_share(shares: Sequence[float], slots: int) -> list[int]:
    """The game of each slot. Every game gets one, and each further slot goes to the game that is furthest behind."""
    counts = [1] * len(shares)
    for _ in range(slots - len(shares)):
        counts[min(range(len(shares)), key=lambda game: (counts[game] + 0.5) / shares[game])] += 1
    return [game for game, count in enumerate(counts) for _ in range(count)]


class TrainingGames:
    """`kinds` has the settings of each share of the slots, and `slots` the kind of each slot here, in order."""

    def __init__(self, recipe: Recipe, kinds: Sequence[Settings], slots: Sequence[int]) -> None:
        self.recipe = recipe
        self.kinds = np.array(slots)
        self.layout = kinds[0].layout
        self.batches = {
            kind: Batch(kinds[kind], len(list(alike)), AutoresetMode.SAME_STEP, describes_endings=False)
            for kind, alike in itertools.groupby(slots)
        }
        self.firsts = np.searchsorted(slots, list(self.batches)).tolist()
        self.returns, self.lengths = np.zeros(len(slots)), np.zeros(len(slots), int)
        self.places = [(self.batches[kind], slot - slots.index(kind)) for slot, kind in enumerate(slots)]
        self.matches: dict[int, Match] = {}  # a batch forgets one as soon as it ends
        self.standings = Standings(len(slots)) if recipe.lead_bonus or recipe.critic == "state" else None
        self.sides: dict[int, Collection[int]] = {}  # the learner's
        self.points = np.zeros(len(slots))
        self.members: Sequence[Sequence[Contender]] = [kind.opponents for kind in kinds]

    def reset(self, seeds: Sequence[int]) -> None:
        shares = [share.tolist() for share in np.split(np.array(seeds), self.firsts[1:])]
        self._show(
            [
                batch.reset(share, [None] * len(share), [True] * len(share))
                for batch, share in zip(self.batches.values(), shares, strict=True)
            ]
        )
        for slot in range(len(self.kinds)):
            self._take_up(slot)

    def _take_up(self, slot: int) -> None:
        """The game that has just been dealt there."""
        batch, place = self.places[slot]
        match, seat = batch.matches[place], int(self.seats[slot])
        self.matches[slot], self.sides[slot] = match, match.spec.side_of(seat)
        if self.standings:
            self.standings.begin(slot, match.game, seat)
        self._count_points(slot)

    def _count_points(self, slot: int) -> float:
        """Returns how many have been gained."""
        before, match = self.points[slot], self.matches[slot]
        self.points[slot] = points_in_the_making(match.game, self.sides[slot])
        return float(self.points[slot] - before)

    def _show(self, frames: list[Frame]) -> None:
        self.observations = np.concatenate([frame.sight.observations for frame in frames])
        self.masks = np.concatenate([frame.sight.masks for frame in frames]).astype(bool)
        self.numbers = np.concatenate([frame.sight.numbers for frame in frames])
        self.seats = np.concatenate([frame.deals[:, SEAT_ASKED] for frame in frames])

    def labels(self) -> NDArray[np.int64]:
        """The expert's actions. A masked wish cannot be learnt, so it counts as the first legal choice."""
        wishes, starts = self.numbers[:, EXPERT:], np.cumsum([0, *self.layout.choices[:-1]])
        is_legal = np.take_along_axis(self.masks, wishes + starts, 1)
        if is_legal.all():
            return wishes
        return np.where(is_legal, wishes, np.stack([part.argmax(1) for part in np.split(self.masks, starts[1:], 1)], 1))

    def step(
        self, actions: NDArray[np.int64], values: NDArray[np.float32]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], list[Episode]]:
        """The rewards, where a game has ended, and those games. One that is cut short is paid its last value."""
        before, turns = self.numbers[:, POTENTIAL] / SCALE, self.numbers[:, TURN]
        shares = np.split(actions, self.firsts[1:])
        frames = [batch.step(share) for batch, share in zip(self.batches.values(), shares, strict=True)]
        self._show(frames)
        endings = {
            first + slot: ending
            for first, frame in zip(self.firsts, frames, strict=True)
            for slot, ending in frame.endings.items()
        }
        ends = np.zeros(len(actions), bool)
        ends[list(endings)] = True

        rewards = np.concatenate([frame.rewards for frame in frames])
        self.returns += rewards
        self.lengths += 1
        episodes = [
            self._episode(slot, ending)
            for slot, ending in endings.items()
            if not self.batches[self.kinds[slot]].settings.step_limit  # the early endings alone would mislead
        ]
        self.returns[ends] = self.lengths[ends] = 0

        self._add_bonuses(rewards, before, self.numbers[:, TURN] != turns, ends)
        for slot in endings:
            self._take_up(slot)
        cut = [slot for slot, ending in endings.items() if ending.outcome is None]
        rewards[cut] = values[cut]
        return rewards, ends, episodes

    def _add_bonuses(
        self,
        rewards: NDArray[np.float64],
        before: NDArray[np.float64],
        new_turns: NDArray[np.bool_],
        ends: NDArray[np.bool_],
    ) -> None:
        """`before` are the potentials."""
        recipe, after = self.recipe, self.numbers[:, POTENTIAL] / SCALE * ~ends
        rewards += recipe.growth_bonus * (after - before) * ~ends
        if recipe.reward == SHAPED:  # here, since the environment's own shaping discounts by the step
            rewards += shaping(recipe.ppo.gamma ** self.numbers[:, TURNS_ELAPSED], before, after)
        if self.standings:
            for slot in np.flatnonzero(new_turns | ends).tolist():
                rewards[slot] += recipe.lead_bonus * self.standings.take_stock(slot)
        if recipe.points_bonus:
            for slot in np.flatnonzero(new_turns & ~ends).tolist():
                rewards[slot] += recipe.points_bonus * self._count_points(slot)
        rewards -= recipe.step_cost

    def _episode(self, slot: int, ending: Ending) -> Episode:
        match, reward, steps = self.matches[slot], float(self.returns[slot]), int(self.lengths[slot])
        rivals = frozenset(rivals_of(match, ending.seat))
        return Episode(int(self.kinds[slot]), ending.points, reward, steps, match.spec.name, rivals)

    def keep_expert(self, taught: Sequence[bool]) -> None:
        """In those kinds alone. Once it is dismissed, it does not come back."""
        for kind, batch in self.batches.items():
            if batch.settings.expert and not taught[kind]:
                batch.settings, batch.adviser = replace(batch.settings, expert=None), None

    def set_difficulty(self, difficulty: int) -> None:
        for batch in self.batches.values():
            batch.set_difficulty(difficulty)

    def set_opponents(self, members: Sequence[Sequence[Contender]] | None, tickets: Sequence[Sequence[int]]) -> None:
        """A list of each for each kind. Without `members`, they stay as they are."""
        self.members = members or self.members
        for kind, batch in self.batches.items():
            drawn_from = (
                each for each, count in zip(self.members[kind], tickets[kind], strict=True) for _ in range(count)
            )
            batch.settings = replace(batch.settings, opponents=tuple(drawn_from))

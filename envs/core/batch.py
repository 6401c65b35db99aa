"""Some games with one agent in each, which may have several seats, stepped together.

Every Gymnasium and SB3 form is a thin layer on this.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...configs.games import largest_grid
from ...observations.policy_seat import POTENTIAL, PolicySeat, Sights, act_all
from ...observations.potential import SCALE, potential
from ...play.drivers import Sight, observe
from ...play.match import Match, play_on
from ...play.pictures.rendering import render
from ...sim.errors import InputError
from ...sim.numbers import NONE
from .dealing import deal
from .infos import DEAL_KEYS, OUTCOME_REWARDS, SEAT_ASKED, deal_numbers, ending_info
from .rewards import UNASKED, level_after, paid
from .settings import Opponents, Settings
from .sides import Rotation


@dataclass
class Frame:
    sight: Sight
    deals: NDArray[np.int64]  # a row of `deal_numbers` for each game
    rewards: NDArray[np.float64]
    endings: dict[int, "Ending"] = field(default_factory=dict)
    seat_rewards: NDArray[np.float64] | None = None  # in self-play: a row for each game


@dataclass
class Ending:
    info: dict[str, Any]
    seat: int  # that is shown last
    outcome: str | None  # none if the game was cut short
    points: float
    truncated: bool  # also if the game ended on its last step, as under Gymnasium's TimeLimit
    seat_rewards: NDArray[np.float64] | None  # in self-play: the last of every seat
    last_frame: Frame | None = None  # of this game alone, where the next one has already taken its row


class Batch:
    def __init__(self, settings: Settings, size: int, autoreset: AutoresetMode, describes_endings: bool = True) -> None:
        """Unless it `describes_endings`, they have no `info` and no `last_frame`, which saves their checksums."""
        self.describes_endings = describes_endings
        self.settings = settings
        self.autoreset = autoreset
        self.streams = [np.random.default_rng() for _ in range(size)]
        self.matches: dict[int, Match] = {}
        self.policy_seats: list[PolicySeat] = []  # that each slot's agent answers for now
        self.rotations: dict[int, Rotation] = {}  # of the slots in which it has several
        self.adviser = settings.adviser(size)
        self.levels = np.zeros(size)  # of the side that is shown: see `rewards.py`
        self.deals = np.zeros((size, len(DEAL_KEYS)), np.int64)
        self.steps = np.zeros(size, np.int64)  # of each episode; counted only under a limit
        self.ended: set[int] = set()

    def reset(
        self, seeds: Sequence[int | None], options: Sequence[Mapping[str, Any] | None], chosen: Sequence[bool]
    ) -> Frame:
        if len(self.policy_seats) < len(chosen) and not all(chosen):
            raise InputError("the first reset must be of every game")
        slots = np.flatnonzero(chosen).tolist()
        for slot in slots:
            if seeds[slot] is not None:
                self.streams[slot] = np.random.default_rng(seeds[slot])
            self._deal(slot, options[slot])
        return self._frame(self._look(slots, slots), np.zeros(len(self.streams)), {})

    def _deal(self, slot: int, options: Mapping[str, Any] | None = None) -> None:
        settings = self.settings
        dealt = deal(settings, self.streams[slot], options)
        own = [PolicySeat(dealt.match.game, seat, settings.layout.canvas, settings.fog) for seat in dealt.seats]
        policy_seat = own[dealt.seats.index(dealt.seat)]
        if self.adviser:
            for each in own:
                self.adviser.begin(slot, each)
        self.rotations.pop(slot, None)
        if len(own) > 1 or settings.is_self_play:
            self.rotations[slot] = Rotation(dealt.match, own, policy_seat)
        self.matches[slot] = dealt.match
        self.policy_seats[slot : slot + 1] = [policy_seat]
        self.deals[slot] = deal_numbers(settings, dealt.match, dealt.seat, dealt.game)
        self.steps[slot], self.levels[slot] = 0, UNASKED
        self.ended.discard(slot)

    def _play_on(self, slots: list[int]) -> None:
        play_on(self.matches[slot] for slot in slots)
        for slot in slots:
            if rotation := self.rotations.get(slot):
                rotation.shown.level = self.levels[slot]
                self.policy_seats[slot] = rotation.show_the_next()
                self.levels[slot] = rotation.shown.level
                self.deals[slot, SEAT_ASKED] = self.policy_seats[slot].seat

    def _potential(self, slot: int) -> int:
        rotation = self.rotations.get(slot)
        return rotation.shown.potential() if rotation else potential(self.policy_seats[slot].view)

    def _look(self, dealt: list[int], moved: list[int] | None = None, begun: Sights | None = None) -> Sight:
        if dealt:
            self._play_on(dealt)
        sight = observe(self.policy_seats, begun)
        if allied := [slot for slot, rotation in self.rotations.items() if len(rotation.shown.policy_seats) > 1]:
            sight = replace(sight, numbers=sight.numbers.copy())
            sight.numbers[allied, POTENTIAL] = [self._potential(slot) for slot in allied]
        self.levels = level_after(self.settings.reward, self.levels, sight.numbers[:, POTENTIAL] / SCALE)
        if self.adviser:
            return self.adviser.advised(
                sight, self.policy_seats, list(range(len(self.policy_seats))) if moved is None else moved
            )
        return sight

    def step(self, actions: NDArray[np.int64]) -> Frame:
        if len(self.policy_seats) < len(self.streams):
            raise RuntimeError("call reset() before step()")
        if self.ended and self.autoreset == AutoresetMode.DISABLED:
            raise RuntimeError("the game is over: call reset()")
        stale = sorted(self.ended)
        sights = Sights(self.policy_seats)
        waiting = self._act(actions, stale, sights)
        if waiting:
            self._play_on(waiting)
        endings = self._endings(waiting)
        self.ended.update(endings)

        settings, before = self.settings, self.levels
        if not endings and not stale:
            sight = self._look([], begun=sights)
            return self._frame(sight, paid(settings.reward, settings.gamma, 0.0, 0.0, before, self.levels), {})

        before = before.copy()
        outcomes, points = np.zeros((2, len(self.policy_seats)))
        last_levels = dict.fromkeys(stale, 0.0)
        before[stale] = 0  # a step that only resets pays nothing
        for slot, ending in endings.items():
            if ending.outcome:
                outcomes[slot], points[slot] = OUTCOME_REWARDS[ending.outcome], ending.points
            if self.autoreset == AutoresetMode.SAME_STEP:
                policy_seat = self.policy_seats[slot]
                last_levels[slot] = level_after(settings.reward, before[slot], self._potential(slot) / SCALE)
                if self.describes_endings:
                    ending.last_frame = Frame(observe([policy_seat]), self.deals[[slot]], outcomes[[slot]])
        dealt = list(last_levels)
        for slot in dealt:
            self._deal(slot)
        sight = self._look(dealt, begun=sights)
        after = self.levels.copy()
        after[dealt] = list(last_levels.values())  # of the game that ended, not of the one that follows it
        return self._frame(sight, paid(settings.reward, settings.gamma, outcomes, points, before, after), endings)

    def _frame(self, sight: Sight, rewards: NDArray[np.float64], endings: dict[int, Ending]) -> Frame:
        """In self-play a reward goes to the side that is shown. The others are paid in their turn, or at the end."""
        if not self.settings.is_self_play:
            return Frame(sight, self.deals, rewards, endings)
        rewards[np.isnan(rewards)] = 0  # a side that was `UNASKED`
        seat_rewards = np.zeros((len(rewards), self.settings.most_seats))
        for slot in np.flatnonzero(rewards).tolist():
            for policy_seat in self.rotations[slot].shown.policy_seats:
                seat_rewards[slot, policy_seat.seat] = rewards[slot]
        for slot, ending in endings.items():
            assert ending.seat_rewards is not None
            seat_rewards[slot], rewards[slot] = ending.seat_rewards, ending.seat_rewards[ending.seat]
            if ending.last_frame:
                ending.last_frame.seat_rewards = seat_rewards[[slot]]
        return Frame(sight, self.deals, rewards, endings, seat_rewards)

    def _act(self, actions: NDArray[np.int64], stale: list[int], sights: Sights) -> list[int]:
        """The slots that are not asked again at once. One that was cut short could play on, and must not."""
        if not stale or not self.settings.step_limit:
            return act_all(self.policy_seats, actions.ravel(), NONE, sights)
        live = [slot for slot in range(len(self.policy_seats)) if slot not in self.ended]
        waiting = act_all([self.policy_seats[slot] for slot in live], actions[live].ravel(), NONE)
        return [live[place] for place in waiting]

    def _endings(self, waiting: list[int]) -> dict[int, Ending]:
        over = {slot for slot in waiting if self.matches[slot].game.is_over()}
        cut: set[int] = set()
        if self.settings.step_limit:
            self.steps += 1
            cut = set(np.flatnonzero(self.steps >= self.settings.step_limit).tolist())
        endings = {}
        for slot in sorted((over | cut) - self.ended):
            match, policy_seat = self.matches[slot], self.policy_seats[slot]
            info = ending_info(self.settings, match, policy_seat, slot in over) if self.describes_endings else {}
            outcome = match.outcome(policy_seat.seat) if slot in over else None
            last_pay = self._settle_with_all(slot, slot in over) if self.settings.is_self_play else None
            endings[slot] = Ending(
                info, policy_seat.seat, outcome, match.points(policy_seat.seat), slot in cut, last_pay
            )
        return endings

    def _settle_with_all(self, slot: int, is_over: bool) -> NDArray[np.float64]:
        rotation, seat_rewards = self.rotations[slot], np.zeros(self.settings.most_seats)
        rotation.shown.level = self.levels[slot]
        for side in rotation.sides:
            earned = side.settle(self.settings, self.matches[slot], rotation.places if is_over else ())
            seat_rewards[list(earned)] = list(earned.values())
        return seat_rewards

    def set_opponent(self, opponent: Opponents) -> None:
        self.settings = self.settings.with_opponent(opponent)

    def set_difficulty(self, difficulty: int) -> None:
        self.settings = self.settings.with_difficulty(difficulty)

    def states(self) -> list[bytes]:
        return [policy_seat.unfogged() for policy_seat in self.policy_seats]

    def render(self, mode: str) -> list[Any]:
        room = largest_grid(self.settings.specs)
        return [
            render(policy_seat.game, mode, policy_seat.seat if self.settings.fog else None, room)
            for policy_seat in self.policy_seats
        ]

    def close(self) -> None:
        self.matches.clear()
        self.policy_seats.clear()
        self.rotations.clear()

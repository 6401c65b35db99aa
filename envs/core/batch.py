"""Some games with one agent in each, stepped together. Every Gymnasium and SB3 form is a thin layer on this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...play.match import FIRST_TRAINING_SEED, SEEDS, Match, Sight, checked_seed, observe, play_on
from ...play.players import find_player
from ...play.rendering import render
from ...sim.errors import InputError
from ...sim.numbers import NONE
from ..encoders.potential import SCALE
from ..encoders.seating import POTENTIAL, Seating, act_all
from .infos import DEAL_KEYS, OUTCOME_REWARDS, deal_numbers, ending_info
from .settings import Opponents, Settings


@dataclass
class Frame:
    sight: Sight
    deals: NDArray[np.int64]  # a row of `deal_numbers` for each game
    rewards: NDArray[np.float64]
    endings: dict[int, "Ending"] = field(default_factory=dict)


@dataclass
class Ending:
    info: dict[str, Any]
    outcome: str | None  # none if the game was cut short
    points: float
    truncated: bool  # also if the game ended on its last step, as under Gymnasium's TimeLimit
    last_frame: Frame | None = None  # of this game alone, where the next one has already taken its row


def read_options(options: Mapping[str, Any] | None) -> tuple[int | None, int | None]:
    options = options or {}
    for key in options.keys() - {"game_seed", "seat"}:
        raise InputError(f"unknown reset option '{key}': there are 'game_seed' and 'seat'")
    return options.get("game_seed"), options.get("seat")


class Batch:
    def __init__(self, settings: Settings, size: int, autoreset: AutoresetMode) -> None:
        self.settings = settings
        self.autoreset = autoreset
        self.streams = [np.random.default_rng() for _ in range(size)]
        self.matches: dict[int, Match] = {}
        self.seatings: list[Seating] = []
        self.potentials = np.zeros(size)
        self.deals = np.zeros((size, len(DEAL_KEYS)), np.int64)
        self.steps = np.zeros(size, np.int64)  # of each episode; counted only under a limit
        self.ended: set[int] = set()

    def reset(
        self, seeds: Sequence[int | None], options: Sequence[Mapping[str, Any] | None], chosen: Sequence[bool]
    ) -> Frame:
        if not self.seatings and not all(chosen):
            raise InputError("the first reset must be of every game")
        for slot in np.flatnonzero(chosen).tolist():
            if seeds[slot] is not None:
                self.streams[slot] = np.random.default_rng(seeds[slot])
            self._deal(slot, *read_options(options[slot]))
        return self._frame_after_dealing(np.flatnonzero(chosen).tolist(), np.zeros(len(self.streams)), {})

    def _deal(self, slot: int, game_seed: int | None = None, seat: int | None = None) -> None:
        """Whatever is not given is drawn; for one exact game, from its own seed."""
        settings, stream = self.settings, self.streams[slot]
        if game_seed is None:
            game_seed = int(stream.integers(FIRST_TRAINING_SEED, SEEDS))
        else:
            stream = np.random.default_rng(checked_seed(game_seed))
        drawn = int(stream.integers(settings.spec.seats))
        seat = settings.spec.check_seat(seat) if seat is not None else drawn if settings.seat is None else settings.seat
        contenders = [settings.opponents[stream.integers(len(settings.opponents))] for _ in range(settings.spec.seats)]
        for ally in settings.spec.side_of(seat):
            contenders[ally] = settings.agent if ally == seat else find_player("classic")

        match = self.matches[slot] = Match(settings.spec, game_seed, contenders, seat)
        self.seatings[slot : slot + 1] = [Seating(match.game, seat, settings.layout.encoder, settings.fog)]
        self.deals[slot] = deal_numbers(settings, match, seat)
        self.steps[slot] = 0
        self.ended.discard(slot)

    def _frame_after_dealing(self, dealt: list[int], rewards: NDArray[np.float64], endings: dict[int, Ending]) -> Frame:
        play_on(self.matches[slot] for slot in dealt)
        sight = observe(self.seatings)
        self.potentials = sight.numbers[:, POTENTIAL] / SCALE
        return Frame(sight, self.deals, rewards, endings)

    def step(self, actions: NDArray[np.int64]) -> Frame:
        if not self.seatings:
            raise RuntimeError("call reset() before step()")
        if self.ended and self.autoreset == AutoresetMode.DISABLED:
            raise RuntimeError("the game is over: call reset()")
        stale = sorted(self.ended)
        waiting = self._act(actions, stale)
        if waiting:
            play_on(self.matches[slot] for slot in waiting)
        endings = self._endings(waiting)
        self.ended.update(endings)

        outcomes = np.zeros(len(self.seatings))
        last_potentials = dict.fromkeys(stale, 0.0)
        for slot, ending in endings.items():
            outcomes[slot] = OUTCOME_REWARDS[ending.outcome] if ending.outcome else 0
            if self.autoreset == AutoresetMode.SAME_STEP:
                sight = observe([self.seatings[slot]])
                ending.last_frame = Frame(sight, self.deals[[slot]], outcomes[[slot]])
                last_potentials[slot] = sight.numbers[0, POTENTIAL] / SCALE
        dealt = list(last_potentials)
        for slot in dealt:
            self._deal(slot)
        before = self.potentials
        frame = self._frame_after_dealing(dealt, outcomes, endings)
        after = self.potentials
        if dealt:
            after = after.copy()
            after[dealt] = list(last_potentials.values())  # of the game that ended, not of the one that follows it
            before[stale] = 0  # a step that only resets pays nothing
        frame.rewards = self.settings.rewards(outcomes, before, after)
        return frame

    def _act(self, actions: NDArray[np.int64], stale: list[int]) -> list[int]:
        """The slots that are not asked again at once. One that was cut short could play on, and must not."""
        if not stale or not self.settings.step_limit:
            return act_all(self.seatings, actions.ravel().tolist(), NONE)
        live = [slot for slot in range(len(self.seatings)) if slot not in self.ended]
        waiting = act_all([self.seatings[slot] for slot in live], actions[live].ravel().tolist(), NONE)
        return [live[place] for place in waiting]

    def _endings(self, waiting: list[int]) -> dict[int, Ending]:
        over = {slot for slot in waiting if self.matches[slot].game.is_over()}
        cut: set[int] = set()
        if self.settings.step_limit:
            self.steps += 1
            cut = set(np.flatnonzero(self.steps >= self.settings.step_limit).tolist())
        endings = {}
        for slot in sorted((over | cut) - self.ended):
            match, seating = self.matches[slot], self.seatings[slot]
            info = ending_info(self.settings, match, seating, slot in over)
            outcome = match.outcome(seating.seat) if slot in over else None
            endings[slot] = Ending(info, outcome, match.points(seating.seat), slot in cut)
        return endings

    def set_opponent(self, opponent: Opponents) -> None:
        self.settings = self.settings.with_opponent(opponent)

    def set_difficulty(self, difficulty: int) -> None:
        self.settings = self.settings.with_difficulty(difficulty)

    def states(self) -> list[bytes]:
        return [seating.unfogged() for seating in self.seatings]

    def render(self, mode: str) -> list[Any]:
        return [render(seating.game, mode, seating.seat if self.settings.fog else None) for seating in self.seatings]

    def close(self) -> None:
        self.matches.clear()
        self.seatings.clear()

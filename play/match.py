"""One game between any players, and playing many of them on with their policies batched."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..baselines.classic.barbarians import BarbarianPlayer
from ..configs.games import GameSpec
from ..configs.rules import load_lore
from ..envs.encoders.seating import Seating, act_all, observe_all
from ..sim.errors import InputError
from ..sim.map.grid import Grid
from ..sim.numbers import NONE
from ..sim.setup.opening import new_game
from ..sim.state.scenario import NO_GOAL
from ..sim.turn import run
from .bots import Policy
from .layout import Layout
from .players import Contender

# Game seeds fall into three ranges, so that nothing is measured on a map that it was trained on.
FIRST_VALIDATION_SEED = 1 << 20
FIRST_TRAINING_SEED = 1 << 21
SEEDS = 1 << 62


def checked_seed(seed: Any) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < SEEDS:
        raise InputError(f"a game's seed is a whole number from 0 to 2^62 - 1, not {seed!r}")
    return operator.index(seed)


POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@lru_cache(maxsize=32)
def layout_for(env_id: str, grid: Grid) -> Layout:
    return Layout(env_id, grid)


@dataclass
class Driver:
    """A policy in a seat."""

    policy: Policy
    seating: Seating
    memory: Any
    actions: int = 0  # that it has taken


class Match:
    def __init__(self, spec: GameSpec, seed: int, contenders: Sequence[Contender], studied: int | None) -> None:
        brains = [*(contender.brain() for contender in contenders), BarbarianPlayer(load_lore())]
        self.game = new_game(
            spec.rules, spec.scenario, checked_seed(seed), brains, NONE if studied is None else studied
        )
        self.spec = spec
        self.names = [contender.name for contender in contenders]
        self.drivers: dict[int, Driver] = {}
        for seat, contender in enumerate(contenders):
            if policy := contender.policy:
                layout = layout_for(policy.env_id, self.game.grid)
                seating = Seating(self.game, seat, layout.encoder, policy.fog)
                seating.is_compared = True
                self.drivers[seat] = Driver(policy, seating, policy.begin(layout, _seed_for_seat(seed, seat)))

    def reseed(self, seed: int) -> None:
        self.game.reseed(checked_seed(seed))
        for seat, driver in self.drivers.items():
            driver.memory = driver.policy.reseeded(driver.memory, _seed_for_seat(seed, seat))

    def outcome(self, seat: int) -> str:
        return "win" if self.game.winners >> seat & 1 else "draw" if self.game.drawn >> seat & 1 else "loss"

    def points(self, seat: int) -> float:
        """A game is worth one point, which the sides that won it or drew it share. A goal is reached or not."""
        top = self.game.winners | self.game.drawn
        if not top >> seat & 1:
            return 0.0
        if self.spec.scenario.goal != NO_GOAL:
            return 1.0
        return 1 / sum(any(top >> each & 1 for each in side) for side in sides_of(self.spec))


def _seed_for_seat(seed: int, seat: int) -> int:
    return int(np.random.SeedSequence([seed, seat]).generate_state(1)[0])


@dataclass
class Sight:
    """What some seats see, a row for each. The arrays are read-only."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    numbers: NDArray[np.int64]


def observe(seatings: list[Seating]) -> Sight:
    observations, masks, numbers = observe_all(seatings)
    return Sight(
        np.frombuffer(observations, np.uint8).reshape(len(seatings), -1),
        np.frombuffer(masks, np.int8).reshape(len(seatings), -1),
        np.frombuffer(numbers, np.int64).reshape(len(seatings), -1),  # type: ignore[call-overload]
    )


def play_on(matches: Iterable[Match], until_turn: int = NONE) -> None:
    """Until each game ends, reaches `until_turn`, or asks a seat that has no driver: an environment's agent."""
    waiting = list(matches)
    for match in waiting:
        run(match.game, until_turn)
    while waiting := [match for match in waiting if _driver_is_asked(match)]:
        by_policy: dict[Policy, list[Driver]] = {}
        for match in waiting:
            driver = match.drivers[match.game.seat]
            by_policy.setdefault(driver.policy, []).append(driver)
        for policy, drivers in by_policy.items():
            _drive(policy, drivers, until_turn)


def _driver_is_asked(match: Match) -> bool:
    return match.game.decision != NONE and match.game.seat in match.drivers


def _drive(policy: Policy, drivers: list[Driver], until_turn: int) -> None:
    seatings = [driver.seating for driver in drivers]
    layout = layout_for(policy.env_id, seatings[0].game.grid)
    sight = observe(seatings)
    actions = policy.act(layout, [driver.memory for driver in drivers], layout.unpack(sight.observations), sight.masks)
    act_all(seatings, actions.ravel().tolist(), until_turn)
    for driver in drivers:
        driver.actions += 1


def sides_of(spec: GameSpec) -> list[tuple[int, ...]]:
    """The alliances at the start, and the seats that stand alone."""
    return sorted({tuple(spec.side_of(seat)) for seat in range(spec.seats)})


def fair_seats(spec: GameSpec, seed: int) -> list[int]:
    """The seats from which a player plays one map: both sides of a two-sided game, and otherwise one in rotation."""
    if spec.fixed_seat is not None:
        return [spec.fixed_seat]
    sides = sorted({spec.side_of(seat)[0] for seat in range(spec.seats)})
    return sides if len(sides) <= 2 else [sides[seed % len(sides)]]


def line_up(spec: GameSpec, seat: int, player: Contender, rival: Contender) -> list[Contender]:
    """The player fills a seat and those allied to it."""
    side = spec.side_of(seat)
    return [player if other in side else rival for other in range(spec.seats)]

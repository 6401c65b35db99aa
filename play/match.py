"""One game between any players, and playing many of them on with their policies batched."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..agents.bots import Policy
from ..baselines.classic.barbarians import BarbarianPlayer
from ..configs.games import GameSpec
from ..configs.rules import load_lore
from ..observations.layout import Layout
from ..observations.policy_seat import PolicySeat, Sights, act_all
from ..sim.errors import InputError
from ..sim.game import Brain, Game
from ..sim.numbers import NONE
from ..sim.setup.opening import new_game
from ..sim.state.chance import seed_for
from ..sim.state.scenario import NO_GOAL
from ..sim.turn import run
from .decisions import Decision, decisions_of
from .players import Contender, PlayerSource, find_player
from .seat.commander import Command
from .seat.delegation import Delegation
from .seat.host import outcome_of

# Game seeds fall into three ranges, so that nothing is measured on a map that it was trained on.
FIRST_VALIDATION_SEED = 1 << 20
FIRST_TRAINING_SEED = 1 << 21
SEEDS = 1 << 62


def checked_seed(seed: Any) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < SEEDS:
        raise InputError(f"a game's seed is a whole number from 0 to 2^62 - 1, not {seed!r}")
    return operator.index(seed)


SELF = "self"  # as an ally: whoever has the seat answers for its whole side
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@dataclass
class Driver:
    """A policy in a seat."""

    policy: Policy
    layout: Layout
    policy_seat: PolicySeat
    memory: Any
    actions: int = 0  # that it has taken
    decisions: list[Decision] | None = None  # a list while a replay is being recorded


class Match:
    def __init__(
        self,
        spec: GameSpec,
        seed: int,
        contenders: Sequence[Contender],
        studied: int | None,
        under_way: Game | None = None,
    ) -> None:
        """A game that is `under_way` has its scripts already. Contenders for whom a drawn game has no seat stay out."""
        spec = spec.drawn(seed)
        contenders = contenders[: spec.seats]
        self.game = under_way or _new_game(spec, seed, contenders, studied)
        self.spec = spec
        self.names = [contender.name for contender in contenders]
        self.drivers: dict[int, Driver] = {}
        self.commands: dict[int, Command] = {}
        self.delegations = {seat: Delegation() for seat in range(spec.seats)}
        for seat, contender in enumerate(contenders):
            if contender.policy:
                self.drivers[seat] = self._driver(seat, contender.policy)
            elif contender.commander:
                self.commands[seat] = Command(
                    self.game,
                    spec,
                    seat,
                    contender.commander,
                    seed_for_seat(self.game.seed, seat),
                    self.delegations[seat],
                )

    def _driver(self, seat: int, policy: Policy) -> Driver:
        layout = policy.layout_on(self.game.grid)
        memory = policy.begin(layout, seed_for_seat(self.game.seed, seat))
        policy_seat = PolicySeat(self.game, seat, layout.canvas, policy.fog)
        policy_seat.is_compared = True
        return Driver(policy, layout, policy_seat, memory)

    def reseed(self, seed: int) -> None:
        seed = seed_for("reseeding", checked_seed(seed))  # or the game's own seed would draw its chance again
        self.game.reseed(seed)
        for seat, driver in self.drivers.items():
            driver.memory = driver.policy.reseeded(driver.memory, seed_for_seat(seed, seat))

    def outcome(self, seat: int) -> str:
        return outcome_of(self.game, seat)

    def points(self, seat: int) -> float:
        """A game is worth one point, which the sides that won it or drew it share. A goal is reached or not."""
        top = self.game.winners | self.game.drawn
        if not top >> seat & 1:
            return 0.0
        if self.spec.scenario.goal != NO_GOAL:
            return 1.0
        return 1 / sum(any(top >> each & 1 for each in side) for side in sides_of(self.spec))


def brains_of(contenders: Sequence[Contender]) -> list[Brain]:
    return [*(contender.brain() for contender in contenders), BarbarianPlayer(load_lore())]


def _new_game(spec: GameSpec, seed: int, contenders: Sequence[Contender], studied: int | None) -> Game:
    brains = brains_of(contenders)
    return new_game(spec.rules, spec.scenario, checked_seed(seed), brains, NONE if studied is None else studied)


def seed_for_seat(seed: int, seat: int) -> int:
    """Of 32 bits, which every library takes."""
    return seed_for(f"seat {seat}", seed) % (1 << 32)


@dataclass
class Sight:
    """What some seats see, a row for each. The arrays are not to be written to."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    numbers: NDArray[np.int64]


def observe(policy_seats: list[PolicySeat], begun: Sights | None = None) -> Sight:
    observations, masks, numbers = (begun or Sights(policy_seats)).completed(policy_seats)
    return Sight(
        np.frombuffer(observations, np.uint8).reshape(len(policy_seats), -1),
        np.frombuffer(masks, np.int8).reshape(len(policy_seats), -1),
        np.frombuffer(numbers, np.int64).reshape(len(policy_seats), -1),  # type: ignore[call-overload]
    )


def play_on(matches: Iterable[Match], until_turn: int = NONE) -> None:
    """Until each game ends, reaches `until_turn`, or asks a seat that the match does not play, such as an agent's."""
    waiting = list(matches)
    for match in waiting:
        run(match.game, until_turn)
    while waiting := [match for match in waiting if _asks_its_own(match)]:
        by_policy: dict[tuple[Policy, Layout], list[Driver]] = {}
        for match in waiting:
            if driver := match.drivers.get(match.game.seat):
                by_policy.setdefault((driver.policy, driver.layout), []).append(driver)
            else:
                match.commands[match.game.seat].play_turn()
                run(match.game, until_turn)
        for (policy, layout), drivers in by_policy.items():
            _drive(policy, layout, drivers, until_turn)


def _asks_its_own(match: Match) -> bool:
    return match.game.decision != NONE and (match.game.seat in match.drivers or match.game.seat in match.commands)


def _drive(policy: Policy, layout: Layout, drivers: list[Driver], until_turn: int) -> None:
    policy_seats = [driver.policy_seat for driver in drivers]
    sight = observe(policy_seats)
    memories = [driver.memory for driver in drivers]
    answers = policy.answer(layout, memories, layout.unpack(sight.observations), sight.masks)
    for row, driver in enumerate(drivers):
        driver.actions += 1
        if driver.decisions is not None:
            driver.decisions += decisions_of(driver.policy_seat.view, layout, sight.masks[row], answers, row)
    act_all(policy_seats, answers.actions.ravel().tolist(), until_turn)


def sides_of(spec: GameSpec) -> list[tuple[int, ...]]:
    """The alliances at the start, and the seats that stand alone."""
    return sorted({tuple(spec.side_of(seat)) for seat in range(spec.seats)})


def fair_seats(spec: GameSpec, seed: int) -> list[int]:
    """The seats from which a player plays one map: both sides of a two-sided game, and otherwise one in rotation."""
    spec = spec.drawn(seed)
    if spec.fixed_seat is not None:
        return [spec.fixed_seat]
    sides = sorted({spec.side_of(seat)[0] for seat in range(spec.seats)})
    return sides if len(sides) <= 2 else [sides[seed % len(sides)]]


def find_ally(source: PlayerSource, greedy: bool = False) -> Contender | None:
    """None for `SELF`."""
    return None if isinstance(source, str) and source.strip().lower() == SELF else find_player(source, greedy)


def line_up(
    spec: GameSpec, seat: int, player: Contender, rival: Contender, ally: Contender | None = None
) -> list[Contender]:
    """The player fills a seat, and the rest of that side too unless it has an ally."""
    side = spec.side_of(seat)
    return [player if other == seat else (ally or player) if other in side else rival for other in range(spec.seats)]

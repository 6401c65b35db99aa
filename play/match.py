"""One game between any players, and playing many of them on with their policies batched."""

import copy
import operator
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..agents.bots import Policy
from ..agents.memory import stored_memory
from ..baselines.classic.barbarians import BarbarianPlayer
from ..configs.games import GameSpec
from ..configs.rules import load_lore
from ..observations.layout import Layout
from ..observations.policy_seat import PolicySeat
from ..sim.decisions import COMMAND
from ..sim.errors import InputError
from ..sim.game import Brain, Game
from ..sim.numbers import NONE
from ..sim.setup.opening import new_game
from ..sim.state.chance import seed_for
from ..sim.state.scenario import NO_GOAL
from ..sim.turn import answer, run
from ..staff.brain import StaffedBrain
from ..staff.imagining import imagine_with_staff
from .drivers import Driver, drive
from .hosts import CommanderHost, Host, hand_to_seat, outcome_of
from .newcomers import hand_over
from .players import SEAT, Contender, PlayerSource, find_player
from .positions.files import write_position
from .seat.arguments import path_from
from .seat.delegation import Delegation
from .seat.seat import Seat, game_over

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
        self.commands: dict[int, CommanderHost] = {}
        self.delegations = {seat: Delegation() for seat in range(spec.seats)}
        self.notebooks: dict[int, Any] = {}  # JSON data that whoever has taken a seat wants stored with the position
        for seat, contender in enumerate(contenders):
            if contender.policy:
                self.drivers[seat] = self._driver(seat, contender.policy)
            elif contender.commander:
                own_seed = seed_for_seat(self.game.seed, seat)
                self.commands[seat] = CommanderHost(
                    self.game, seat, contender.commander, own_seed, self.delegations[seat], self.imagined_seat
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

    def imagined_seat(self, host: Host, seed: int, rival: PlayerSource) -> Seat:
        staff, other = host.staff(), find_player(rival)
        contenders = [SEAT if each == host.seat else other for each in range(self.spec.seats)]
        game = imagine_with_staff(staff, checked_seed(seed), brains_of(contenders), {})
        match = Match(self.spec.as_known(game.scenario), seed, contenders, None, game)
        imagined = MatchHost(match, host.seat, staff.intel.fog)
        imagined.mark = host.mark  # so that it takes the real seat's units, cities and choices for its own
        imagined.delegations[host.seat].deputies = dict(host.delegations[host.seat].deputies)
        imagined.delegations[host.seat].research_goal = host.delegations[host.seat].research_goal
        return Seat(imagined)

    def save(self, path: Path, seat: int) -> None:
        memories = {each: driver.policy.stored(driver.memory) for each, driver in self.drivers.items()} | self.notebooks
        memories |= {each: stored_memory(command.commander) for each, command in self.commands.items()}
        write_position(path, self.game, self.spec, seat, self.names, memories, self.delegations)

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


class MatchHost(Host):
    """A match that belongs to the seat's user, who may therefore save it, copy it, or hand the seat to a script."""

    def __init__(self, match: Match, seat: int, fog: bool) -> None:
        super().__init__(match.game, seat)
        self.match = match
        self.is_in_turn = False  # as its user sees it, who ends every turn that has begun
        self.seats = [each for each in match.spec.side_of(seat) if match.names[each] == SEAT.name]
        self.delegations = {each: match.delegations[each] for each in self.seats}
        for each in self.seats:
            hand_to_seat(self.game, each, fog)
        self._play_the_others()

    def _play_the_others(self) -> None:
        """A turn at a time, so as to stop once the seat's side is out."""
        while not self.is_asked() and self.outcome() is None:
            self._play_to_next_turn()
            if self.game.decision == COMMAND and self.game.seat != self.seat and self.game.seat in self.seats:
                self.sit(self.game.seat)
        self.is_in_turn = self.is_open()

    def _play_to_next_turn(self) -> None:
        """Or until the seat is asked."""
        play_on([self.match], self.game.turn + 1)

    def _check_under_way(self) -> None:
        if outcome := self.outcome():
            raise game_over(outcome)

    def is_open(self) -> bool:
        return self.is_asked() and self.outcome() is None

    def after_order(self) -> None:
        if not any(self.game.players[each].alive for each in self.seats) and self.outcome() is None:
            self.end_turn()
            self.is_in_turn = True

    def end_turn(self) -> None:
        """A turn in which an order ended the game can still be ended. After a rival's failure, this tries it again."""
        if not self.is_in_turn:
            self._check_under_way()
        self.is_in_turn = False
        if self.is_open():
            self.carry_on()
        if self.is_open():
            answer(self.game, 0)
        self._play_the_others()

    def play_out(self, player: PlayerSource, turns: int | None) -> None:
        self._check_under_way()
        script = find_player(player)
        if script.policy or script.commander:
            raise InputError(f"play_out takes a script, such as marshal or classic, and '{script.name}' is none")
        if turns == 0:
            return
        game = self.game
        last = game.scenario.max_turns if turns is None else game.turn + turns
        outside = game.players[self.seat].outside
        self.forget_the_news()
        try:
            for each in self.seats:
                game.players[each].outside = 0
                hand_over(game, each, script.brain())
            while game.turn < last and self.outcome() is None:
                self._play_to_next_turn()
        finally:
            for each in self.seats:
                game.players[each].outside = outside
                hand_over(game, each, StaffedBrain())
        self._play_the_others()

    def imagine(self, seed: int, rival: PlayerSource) -> Seat:
        return self.match.imagined_seat(self, seed, rival)

    def save(self, path: str | os.PathLike[str]) -> None:
        self.match.save(path_from(path), self.seat)

    def __deepcopy__(self, memo: dict[int, Any]) -> "MatchHost":
        twin = memo[id(self)] = object.__new__(type(self))
        with self.lock:
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """That of a copy, since pickle goes through it only after the lock has been let go."""
        return vars(copy.deepcopy(self))


def brains_of(contenders: Sequence[Contender]) -> list[Brain]:
    return [*(contender.brain() for contender in contenders), BarbarianPlayer(load_lore())]


def _new_game(spec: GameSpec, seed: int, contenders: Sequence[Contender], studied: int | None) -> Game:
    brains = brains_of(contenders)
    return new_game(spec.rules, spec.scenario, checked_seed(seed), brains, NONE if studied is None else studied)


def seed_for_seat(seed: int, seat: int) -> int:
    """Of 32 bits, which every library takes."""
    return seed_for(f"seat {seat}", seed) % (1 << 32)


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
            drive(policy, layout, drivers, until_turn)


def _asks_its_own(match: Match) -> bool:
    return match.game.decision != NONE and (match.game.seat in match.drivers or match.game.seat in match.commands)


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

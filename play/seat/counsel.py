"""What a person at the play page is told beyond the view: whole lists, legal orders and odds.

It is all worked out from what the seat knows, and asking changes nothing.
"""

from dataclasses import dataclass

from ...sim.map.grid import DIRECTIONS
from ...sim.map.regions import NO_REGION
from ...sim.mechanics import movement
from ...sim.mechanics.government import next_review
from ...sim.mechanics.yields import workers
from ...sim.numbers import has_bit
from ...sim.rules.records import LAND, MOVE
from ...sim.rules.rows import NUCLEAR
from ...sim.state.spaceship import flight_turns
from ...staff.knowledge.mission import MISSION_NAMES
from ...staff.knowledge.odds import defence_of, garrison_of, odds_of, strength_with
from ...staff.orders import refusal_of
from ...staff.routes.walking import moves_on_arrival
from .arguments import KEYS, MISSIONS, city_from, subject_from, tile_from, unit_from
from .choices import Choice, offered
from .delegation import matters_from
from .records.names import At, at_of
from .records.things import City, Rival, Unit
from .seat import Named, Seat
from .subjects import Asker, all_choices

STEPS = {
    movement.TRAVEL: "move",
    movement.STRIKE: "attack",
    movement.CAPTURE: "capture",
    movement.THEFT: "steal",
    movement.TRADE_VISIT: "trade",
    movement.TRAMPLE: "trample",
}


@dataclass(frozen=True)
class Step:
    key: str
    at: At
    kind: str  # one of STEPS


@dataclass(frozen=True)
class Battle:
    """One unit's attack on a tile. Odds are in per cent, and strengths in the units of the tables."""

    odds: int
    attack: float
    defence: float
    defenders: int
    is_city: bool
    is_guess: bool  # the defenders are out of sight


class Counsel:
    def __init__(self, seat: Seat) -> None:
        self._mark = seat._host.mark
        self._staff = seat._host.staff()
        self._view = self._staff.view
        self._delegation = seat._host.delegations[seat._host.seat]
        self.rules = seat.rules

    def choices(self, asker: Asker) -> list[Choice]:
        """Those of `Seat.choices`, with every page at once."""
        subject = subject_from(self._staff, asker, self._mark)
        found = [] if subject is None else all_choices(self._staff, subject)
        return [offered(self._staff, asker, choice, self._mark) for choice in found]

    def keys(self, unit: Unit) -> list[str]:
        """The legal ones, apart from steps."""
        actor = unit_from(self._staff, unit, self._mark)
        legal = [key for number, key in enumerate(KEYS) if actor.moves > 0 and self._view.can_order(actor, number)]
        return [key for key in legal if key not in DIRECTIONS]

    def steps(self, unit: Unit) -> list[Step]:
        actor, grid = unit_from(self._staff, unit, self._mark), self._staff.grid
        beside = {key: grid.step(actor.tile, direction) for direction, key in enumerate(DIRECTIONS) if actor.moves > 0}
        return [
            Step(key, at_of(grid, tile), STEPS[kind])
            for key, tile in beside.items()
            if (kind := self._view.judge_step(actor, tile)) in STEPS
        ]

    def refusals(self, unit: Unit, at: At) -> dict[str, str]:
        """Why the unit cannot be given each mission there: "" where it can."""
        staff = self._staff
        actor, tile = unit_from(staff, unit, self._mark), tile_from(staff.grid, at)
        return {name: refusal_of(staff, actor, MISSION_NAMES.index(name), tile) for name in MISSIONS}

    def battle(self, unit: Unit, at: At) -> Battle | None:
        """If it attacked on arrival, or else with a whole move on a later turn. None if no defender is known there."""
        staff, view = self._staff, self._view
        actor, tile = unit_from(staff, unit, self._mark), tile_from(staff.grid, at)
        city, walls_count = staff.intel.cities.get(tile), not actor.kind.ignores_walls
        defenders = len(view.units_on(tile)) if city is None else garrison_of(view, city)
        if defenders == 0:
            return None
        defence = view.defence_on(tile, walls_count) if city is None else defence_of(view, city, walls_count)
        is_beside = staff.grid.steps(actor.tile, tile) == 1
        is_charge = city is None and actor.kind.domain == LAND  # before a city it would rest first
        moves = moves_on_arrival(view, actor, tile) if is_beside or is_charge else 0
        attack = strength_with(actor, moves or MOVE)
        return Battle(
            odds=100 if actor.kind.id == NUCLEAR else odds_of(attack, defence),
            attack=attack / 8,
            defence=defence / 8,
            defenders=defenders,
            is_city=city is not None,
            is_guess=not view.in_sight(tile),
        )

    def revenue(self, science: int, luxury: int) -> tuple[int, int]:
        """The gold after upkeep, and the science, that a turn would bring at these rates."""
        me = self._staff.me
        takings = [self._view.revenue_at(city, science, luxury) for city in me.cities]
        return sum(taxes for taxes, _ in takings) - me.upkeep, sum(bulbs for _, bulbs in takings)

    def next_review(self) -> int:
        """The next turn on which the government can be changed."""
        return next_review(self._staff.rules, self._staff.turn + 1)

    def food_to_grow(self, city: City) -> int:
        return self._view.food_needed(city.size)

    def shields_to_finish(self, city: City) -> int:
        return self._view.shields_needed(city_from(self._staff, city, self._mark).item)

    def worked_tiles(self, city: City) -> list[At]:
        own = city_from(self._staff, city, self._mark)
        return [at_of(self._staff.grid, tile) for tile in list(own.worked)[: workers(own)]]

    def is_delegated(self, matter: Named) -> bool:
        """A group, or a single subject."""
        deputies = self._delegation.deputies
        names = matters_from(self._staff, matter, self._mark)
        return any(deputies.get(name, deputies.get(name.partition("/")[0])) for name in names)

    def is_across_water(self, unit: Unit, at: At) -> bool:
        """Whether it is a land unit that would need a ship to get there, by the seat's own map."""
        view, grid = self._view, self._staff.grid
        land = view.land(tile_from(grid, at))
        return unit.domain == "land" and land not in (NO_REGION, view.land(tile_from(grid, unit)))

    def goal_progress(self) -> int:
        """In the measure of the game's goal."""
        return self._view.goal_progress()

    def conquests(self) -> int:
        return self._staff.me.conquests

    def flights(self) -> tuple[int, int]:
        """The turns that the smallest spaceship flies, and the largest."""
        rules = self._staff.rules
        return flight_turns(rules, 0), flight_turns(rules, rules.constants.ship_boosters)

    def is_newly_met(self, rival: Rival) -> bool:
        return has_bit(self._staff.me.stance_due, rival.id)

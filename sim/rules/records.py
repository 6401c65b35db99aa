"""The rule tables as records. `configs` fills them from its data files; nothing changes them."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

LAND: Final = 0
SEA: Final = 1
AIR: Final = 2
DOMAINS: Final = ("land", "sea", "air")

SETTLE: Final = 0
ATTACK: Final = 1
DEFEND: Final = 2
NAVAL: Final = 3
AIR_DEFENCE: Final = 4
TRANSPORT: Final = 5
SPECIAL: Final = 6
ROLES: Final = ("settle", "attack", "defend", "naval", "air", "transport", "special")

ADVANCES: Final = 67
FUTURE_TECHNOLOGY: Final = ADVANCES  # researched again and again once all the rest are known
GOVERNMENTS: Final = 6

# A city builds an item: the unit types come first, then the buildings, the wonders and the spaceship's parts.
FIRST_BUILDING: Final = 28
FIRST_PART: Final = 68
BUILDINGS: Final = 43
ITEMS: Final = FIRST_BUILDING + BUILDINGS

MOST_GOLD: Final = 30000
MOVE: Final = 3  # movement is counted in thirds


@final
@dataclass
class Terrain:
    id: i64
    name: str
    letter: str
    move_cost: i64
    defence: i64  # in halves: open ground is 2
    food: i64
    shields: i64
    trade: i64
    special_food: i64
    special_shields: i64
    special_trade: i64
    shield_pattern: bool  # yields its shield only on the tiles of the pattern
    road_trade: i64
    irrigation_food: i64
    irrigation_becomes: i64
    irrigation_turns: i64
    mine_shields: i64
    mine_becomes: i64
    mine_turns: i64
    site_weight: i64
    special_site_weight: i64


@final
@dataclass
class UnitType:
    id: i64
    name: str
    attack: i64
    defence: i64
    moves: i64
    cost: i64  # at the game's pace, like a building's
    usual_cost: i64  # at the usual pace, which says what it is worth
    domain: i64
    role: i64
    fuel: i64
    cargo: i64
    sight: i64
    needs: i64
    obsoleted_by: i64
    intercepts: bool
    ignores_walls: bool
    one_strike: bool
    hugs_coast: bool
    submerged: bool
    flight_deck: bool


@final
@dataclass
class Building:
    id: i64
    name: str
    cost: i64
    upkeep: i64
    needs: i64
    obsoleted_by: i64
    needs_building: i64
    wonder: bool
    lost_on_capture: bool


@final
@dataclass
class Advance:
    id: i64
    name: str
    needs: i64
    also_needs: i64


@final
@dataclass
class Government:
    id: i64
    name: str
    needs: i64
    tile_penalty: bool
    trade_bonus: bool
    celebration_trade_bonus: bool
    corruption_divisor: i64  # 0: no corruption
    corruption_distance: i64  # 0: the distance to the Palace
    free_units: i64  # per citizen
    settler_food: i64
    martial_law: i64
    war_unhappiness: i64
    empire_size: i64


@final
@dataclass
class Constants:
    """The numbers that belong to no row."""

    points_per_citizen: i64  # a happy one counts double, and an unhappy one not at all
    points_per_wonder: i64
    points_per_advance: i64
    points_per_future_technology: i64
    settling_in: i64  # turns before a newcomer or a bought building scores, and the number of closing turns
    city_distance: i64  # the least between two cities
    most_cities: i64  # of one player, on a small map
    content_citizens: i64  # of each city, who need nothing to keep them so
    city_defence: i64  # per cent, for land units in a city whose walls, if it has any, do not count
    walls_defence: i64  # per cent, in place of that and of fortifying
    research_doubles_from: i64  # a turn
    research_surcharge: i64  # the most that a leader's haste adds to everybody's research factor from then on
    anarchy_turns: i64
    government_review_every: i64
    ship_structurals: i64  # of the smallest spaceship that can launch, like the next two
    ship_components: i64
    ship_modules: i64
    ship_boosters: i64  # the most further Components, each with its Structural
    longest_flight: i64  # turns, with no booster and at the usual pace of production
    shortest_flight: i64  # with all of them
    talks_every: i64  # turns
    peace_binds: i64  # turns for which a peace that was made by a deal cannot be cancelled


@final
@dataclass
class Pace:
    """Each cost, in per cent of the usual."""

    research: i64
    production: i64
    growth: i64


def at_pace(cost: i64, per_cent: i64) -> i64:
    return max(1, (cost * per_cent + 50) // 100)


@final
@dataclass
class Rules:
    terrain: list[Terrain]
    units: list[UnitType]
    buildings: list[Building]
    advances: list[Advance]
    governments: list[Government]
    constants: Constants
    pace: Pace

    def item_name(self, item: i64) -> str:
        if item < FIRST_BUILDING:
            return self.units[item].name
        return self.buildings[item - FIRST_BUILDING].name

    def item_cost(self, item: i64) -> i64:
        if item < FIRST_BUILDING:
            return self.units[item].cost
        return self.buildings[item - FIRST_BUILDING].cost

    def is_wonder(self, item: i64) -> bool:
        return item >= FIRST_BUILDING and self.buildings[item - FIRST_BUILDING].wonder

    def is_part(self, item: i64) -> bool:
        return item >= FIRST_PART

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

# A city builds an item: the unit types come first, then the buildings and wonders.
FIRST_BUILDING: Final = 28
BUILDINGS: Final = 40
ITEMS: Final = FIRST_BUILDING + BUILDINGS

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
    cost: i64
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
class Rules:
    terrain: list[Terrain]
    units: list[UnitType]
    buildings: list[Building]
    advances: list[Advance]
    governments: list[Government]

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

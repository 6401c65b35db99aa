"""The tiles round the unit or city that a decision is about, as the seat last saw them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.game import Game
from ...sim.map.passability import buildable, navigable, walkable
from ...sim.map.world import HUT, IRRIGATION, MINE, RESOURCE, ROAD
from ...sim.mechanics.combat import best_defender, defence_strength
from ...sim.numbers import NONE
from ...sim.state.intel import NEVER, Intel
from ...sim.state.player import Player
from ...sim.state.teams import ENEMIES
from .columns import FULL, Sheet, squash

REACH: Final = 3
SIDE: Final = 2 * REACH + 1
AREA: Final = SIDE * SIDE

WINDOW_PLANES: Final = ("land", "water", "foundation")
LOCAL_PLANES: Final = (
    "scouted",
    "food",
    "shields",
    "move_cost",
    "cover",
    "road",
    "improved",
    "hut",
    "site",
    "own_city",
    "own_attack",
    "own_defence",
    "foreign_city",
    "hostile",
    "foreign_attack",
    "foreign_defence",
    "attack_map",
)

# Where each plane starts. The passability window comes first.
LAND_AT: Final = 0
WATER_AT: Final = AREA
FOUNDATION_AT: Final = 2 * AREA
SCOUTED_AT: Final = 3 * AREA
FOOD_AT: Final = 4 * AREA
SHIELDS_AT: Final = 5 * AREA
MOVE_COST_AT: Final = 6 * AREA
COVER_AT: Final = 7 * AREA
ROAD_AT: Final = 8 * AREA
IMPROVED_AT: Final = 9 * AREA
HUT_AT: Final = 10 * AREA
SITE_AT: Final = 11 * AREA
OWN_CITY_AT: Final = 12 * AREA
OWN_ATTACK_AT: Final = 13 * AREA
OWN_DEFENCE_AT: Final = 14 * AREA
FOREIGN_CITY_AT: Final = 15 * AREA
HOSTILE_AT: Final = 16 * AREA
FOREIGN_ATTACK_AT: Final = 17 * AREA
FOREIGN_DEFENCE_AT: Final = 18 * AREA
ATTACK_MAP_AT: Final = 19 * AREA
WINDOW_SIZE: Final = 20 * AREA


def draw_window(game: Game, player: Player, intel: Intel, centre: i64) -> vec[u8]:
    """All zeros for a decision that is about no tile."""
    sheet = Sheet(WINDOW_SIZE)
    if centre == NONE:
        return sheet.cells
    tiles = game.grid.square(centre, REACH)
    for cell in range(i64(AREA)):
        tile = tiles[cell]
        if intel.seen_at[tile] == NEVER:
            continue
        _ground(sheet.cells, cell, game, intel, tile)
        if game.world.holder[tile] == player.seat:
            _own(sheet, cell, game, tile)
        elif intel.holder[tile] != NONE and intel.holder[tile] != player.seat:
            _foreign(sheet, cell, game, player, intel, tile)
        sheet.put(ATTACK_MAP_AT + cell, player.attack_map.at(tile))
    return sheet.cells


def _ground(cells: vec[u8], cell: i64, game: Game, intel: Intel, tile: i64) -> None:
    word = intel.passability[tile]
    ground = game.rules.terrain[intel.terrain[tile]]
    features = intel.features[tile]
    rich = features & RESOURCE != 0
    cells[LAND_AT + cell] = FULL if walkable(word) else 0
    cells[WATER_AT + cell] = FULL if navigable(word) else 0
    cells[FOUNDATION_AT + cell] = FULL if buildable(word) else 0
    cells[SCOUTED_AT + cell] = FULL if intel.seen_at[tile] == game.clock() else 128
    cells[FOOD_AT + cell] = u8(63 * (ground.special_food if rich else ground.food))
    cells[SHIELDS_AT + cell] = u8(63 * (ground.special_shields if rich else ground.shields))
    cells[MOVE_COST_AT + cell] = u8(127 * (ground.move_cost - 1))
    cells[COVER_AT + cell] = u8(63 * (ground.defence - 2))
    cells[ROAD_AT + cell] = FULL if features & ROAD else 0
    cells[IMPROVED_AT + cell] = FULL if features & (IRRIGATION | MINE) else 0
    cells[HUT_AT + cell] = FULL if features & HUT else 0
    cells[SITE_AT + cell] = u8(31 * max(0, intel.site(tile) - 7))


def _own(sheet: Sheet, cell: i64, game: Game, tile: i64) -> None:
    city = game.city_on(tile)
    if city is not None:
        sheet.put(OWN_CITY_AT + cell, 128 + squash(city.size, 6) // 2)
    attack: i64 = 0
    defence: i64 = 0
    for unit in game.stacks[tile]:
        attack += unit.kind.attack
        defence += unit.kind.defence
    sheet.put(OWN_ATTACK_AT + cell, squash(attack, 4))
    sheet.put(OWN_DEFENCE_AT + cell, squash(defence, 3))


def _foreign(sheet: Sheet, cell: i64, game: Game, player: Player, intel: Intel, tile: i64) -> None:
    """Foreign units stand still during the seat's turn, so what it saw this turn is still there."""
    city = intel.cities.get(tile)
    in_sight = intel.seen_at[tile] == game.clock() and len(game.stacks[tile]) > 0
    if city is not None:
        sheet.put(FOREIGN_CITY_AT + cell, 128 + squash(city.size, 6) // 2)
    if (city is not None or in_sight) and player.regard[intel.holder[tile]] == ENEMIES:
        sheet.put(HOSTILE_AT + cell, FULL)
    if in_sight:
        attack: i64 = 0
        for unit in game.stacks[tile]:
            attack += unit.kind.attack
        sheet.put(FOREIGN_ATTACK_AT + cell, squash(attack, 4))
        defence = defence_strength(game, best_defender(game, tile, True), True)
        sheet.put(FOREIGN_DEFENCE_AT + cell, max(1, squash(defence, 24)))

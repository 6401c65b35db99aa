"""The decision at hand, and the unit, city or rival that it is about."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.decisions import BUY, KINDS, ORDER, PRODUCTION, STANCE, WAKE
from ...sim.game import Game
from ...sim.map.passability import coastal
from ...sim.mechanics.combat import attack_strength
from ...sim.mechanics.production import price_to_buy, shields_needed
from ...sim.numbers import NONE
from ...sim.rules.records import DEFEND, DOMAINS, ITEMS, LAND, ROLES
from ...sim.rules.rows import BARRACKS, CITY_WALLS, GRANARY, PALACE, TEMPLE
from ...sim.state.intel import Intel
from ...sim.state.objects import AWAKE, WORKING, City, Unit
from ...sim.state.player import Player
from .columns import Sheet, share, squash
from .destinations import nearest_foreign_city, nearest_own_city
from .overview import RIVALS

BEARING_COLUMNS: Final = ("known", "east", "west", "south", "north", "distance")
UNIT_COLUMNS: Final = (
    *[f"role_{role}" for role in ROLES],
    *[f"domain_{domain}" for domain in DOMAINS],
    "attack",
    "defence",
    "speed",
    "moves_left",
    "veteran",
    "obsolete",
    "resting",
    "dug_in",
    "working",
    "last_fuel",
    "at_sea",
    "in_city",
    "at_home",
    "alone",
    "other_defenders",
    "passengers",
    "berths",
    *[f"{place}_{column}" for place in ("own_city", "foreign_city") for column in BEARING_COLUMNS],
)
TARGET_COLUMNS: Final = tuple([f"target_{column}" for column in BEARING_COLUMNS])
CITY_COLUMNS: Final = (
    "city_size",
    "city_food",
    "city_food_store",
    "city_shields",
    "city_support",
    "city_trade",
    "city_progress",
    "city_price",
    "city_rioting",
    "city_entertainers",
    "city_defenders",
    "city_needs_orders",
    "city_coastal",
    "city_attacked",
    "city_palace",
    "city_barracks",
    "city_granary",
    "city_temple",
    "city_walls",
)


def tile_asked(game: Game) -> i64:
    if game.decision == ORDER or game.decision == WAKE:
        return game.unit_asked().tile
    return game.city_asked().tile if game.decision == PRODUCTION or game.decision == BUY else NONE


def subject_number(game: Game) -> i64:
    """The same for all decisions about one unit, or about one city. 0 for those about neither."""
    if game.decision == ORDER or game.decision == WAKE:
        return 1 + game.unit_asked().id
    return -1 - game.city_asked().id if game.decision == PRODUCTION or game.decision == BUY else 0


def draw_order(game: Game, player: Player, intel: Intel, asked: bool) -> vec[u8]:
    sheet = Sheet(len(UNIT_COLUMNS) + len(TARGET_COLUMNS))
    if asked:
        _unit(sheet, game, player, intel, game.unit_asked())
        _bearing(sheet, game, game.unit_asked().tile, game.target)
    return sheet.cells


def draw_decision(game: Game, player: Player, intel: Intel, asked: bool) -> vec[u8]:
    sheet = Sheet(len(UNIT_COLUMNS) + len(KINDS) - 1 + RIVALS + len(CITY_COLUMNS) + ITEMS)
    if not asked:
        return sheet.cells
    decision = game.decision
    if decision == ORDER or decision == WAKE:
        _unit(sheet, game, player, intel, game.unit_asked())
    sheet.at = len(UNIT_COLUMNS)
    sheet.one_hot(decision - ORDER, len(KINDS) - 1)
    sheet.one_hot((game.subject - player.seat - 1) % game.civilizations if decision == STANCE else NONE, RIVALS)
    if decision == PRODUCTION or decision == BUY:
        _city(sheet, game, player, game.city_asked())
    return sheet.cells


def _unit(sheet: Sheet, game: Game, player: Player, intel: Intel, unit: Unit) -> None:
    kind = unit.kind
    defenders: i64 = 0
    passengers: i64 = 0
    berths: i64 = 0
    for other in game.stacks[unit.tile]:
        defenders += i64(other is not unit and other.kind.role == DEFEND)
        passengers += i64(other.kind.domain == LAND)
        berths += other.kind.cargo
    sheet.one_hot(kind.role, len(ROLES))
    sheet.one_hot(kind.domain, len(DOMAINS))
    sheet.add(squash(attack_strength(unit), 24))
    sheet.add(squash(kind.defence, 3))
    sheet.add(squash(kind.moves - 1, 2))
    sheet.add(squash(unit.moves, 3))
    sheet.flag(unit.veteran)
    sheet.flag(player.has_outgrown(kind))
    sheet.flag(unit.activity != AWAKE)
    sheet.flag(unit.is_dug_in())
    sheet.flag(unit.activity == WORKING)
    sheet.flag(unit.fuel == 1)
    sheet.flag(game.world.at_sea(unit.tile))
    sheet.flag(game.has_city(unit.tile))
    sheet.flag(unit.home != NONE and unit.home == game.world.city_at[unit.tile])
    sheet.flag(len(game.stacks[unit.tile]) == 1)
    sheet.add(squash(defenders, 1))
    sheet.add(squash(passengers if berths > 0 else 0, 2))
    sheet.add(squash(berths, 2))
    _bearing(sheet, game, unit.tile, nearest_own_city(game, player, unit))
    _bearing(sheet, game, unit.tile, nearest_foreign_city(game, player, intel, unit))


def _bearing(sheet: Sheet, game: Game, start: i64, end: i64) -> None:
    if end == NONE:
        sheet.skip(len(BEARING_COLUMNS))
        return
    east = game.grid.eastward(start, end)
    south = game.grid.southward(start, end)
    steps = max(abs(east), abs(south))
    sheet.flag(True)
    sheet.add(share(east, steps))
    sheet.add(share(-east, steps))
    sheet.add(share(south, steps))
    sheet.add(share(-south, steps))
    sheet.add(squash(game.grid.distance(start, end), 4))


def _city(sheet: Sheet, game: Game, player: Player, city: City) -> None:
    sheet.add(squash(city.size, 4))
    sheet.add(squash(city.food + 2, 4))
    sheet.add(share(city.food_store, (city.size + 1) * player.box))
    sheet.add(squash(city.shields - city.support, 4))
    sheet.add(share(city.supported, 2 * city.size))
    sheet.add(squash(city.trade, 6))
    sheet.add(share(city.shield_store, shields_needed(game, player, city.item)))
    sheet.add(share(price_to_buy(game, player, city), player.gold))
    sheet.flag(city.rioting)
    sheet.add(squash(city.entertainers, 1))
    sheet.add(squash(sum(unit.kind.role == DEFEND for unit in game.stacks[city.tile]), 1))
    sheet.flag(city.needs_orders)
    sheet.flag(coastal(game.world.passability[city.tile]))
    sheet.flag(game.turn - city.attacked_on <= 2)
    for building in (PALACE, BARRACKS, GRANARY, TEMPLE, CITY_WALLS):
        sheet.flag(city.has(building))
    sheet.one_hot(city.item, ITEMS)

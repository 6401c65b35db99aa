"""The key `decision`: the decision at hand, and the unit, city or rival that it is about."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.decisions import ANSWER, BUY, KINDS, OFFER, ORDER, PRODUCTION, STANCE, WAKE
from ...sim.fog.destinations import nearest_foreign_city, nearest_own_city
from ...sim.fog.view import View
from ...sim.map.passability import walkable
from ...sim.mechanics.combat import attack_strength
from ...sim.mechanics.usual_offers import SWAP
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import DEFEND, DOMAINS, ITEMS, LAND, ROLES
from ...sim.rules.rows import BARRACKS, CITY_WALLS, GRANARY, PALACE, TEMPLE
from ...sim.state.objects import AWAKE, WORKING, City, Unit
from ...sim.versions import ITEMS_NAMED, KINDS_NAMED
from ..columns import ROWS, Count, Flag, Flags, Group, Key, Page, RuleTable, Share, Table
from ..slots import RIVALS, slot_of_rival
from .deals import DEAL, draw_deal

BEARING: Final = Table()
KNOWN: Final = Flag(BEARING, "known", "There is one")
EAST: Final = Share(BEARING, "east", "Tiles east to it, of the steps to it")
WEST: Final = Share(BEARING, "west", "Tiles west, likewise")
SOUTH: Final = Share(BEARING, "south", "Tiles south")
NORTH: Final = Share(BEARING, "north", "Tiles north")
DISTANCE: Final = Count(BEARING, "distance", 4, "Its distance")

UNIT: Final = Table()
ROLE: Final = Flags(UNIT, "role_{}", ROLES, "The unit's role")
DOMAIN: Final = Flags(UNIT, "domain_{}", DOMAINS, "Where it moves")
ATTACK: Final = Count(UNIT, "attack", 24, "Its strength if it attacked now, in eighths")
DEFENCE: Final = Count(UNIT, "defence", 3, "Its type's defence")
SPEED: Final = Count(UNIT, "speed", 2, "Its type's moves a turn, beyond the first")
MOVES_LEFT: Final = Count(UNIT, "moves_left", 3, "Moves left this turn, in thirds")
VETERAN: Final = Flag(UNIT, "veteran", "It is a veteran")
OBSOLETE: Final = Flag(UNIT, "obsolete", "An advance has replaced its type")
RESTING: Final = Flag(UNIT, "resting", "It has a standing order")
DUG_IN: Final = Flag(UNIT, "dug_in", "It is fortified, or will be next turn")
AT_WORK: Final = Flag(UNIT, "working", "It is improving its tile")
LAST_FUEL: Final = Flag(UNIT, "last_fuel", "It is an aircraft that must land this turn")
AT_SEA: Final = Flag(UNIT, "at_sea", "No land unit could stand on its tile")
IN_CITY: Final = Flag(UNIT, "in_city", "It is in a city")
AT_HOME: Final = Flag(UNIT, "at_home", "It is in the city that supports it")
ALONE: Final = Flag(UNIT, "alone", "No other unit is on its tile")
OTHER_DEFENDERS: Final = Count(UNIT, "other_defenders", 1, "Other units of the role `defend` on its tile")
PASSENGERS: Final = Count(UNIT, "passengers", 2, "Land units on its tile, if a ship there can carry any")
BERTHS: Final = Count(UNIT, "berths", 2, "Land units that the ships on its tile can carry")
TO_OWN_CITY: Final = Group(UNIT, BEARING, ["own_city_"], "of the nearest other own city that it could go to")
TO_FOREIGN_CITY: Final = Group(UNIT, BEARING, ["foreign_city_"], "of the nearest such city of a rival")

ORDER_AT_HAND: Final = Table()
Group(ORDER_AT_HAND, UNIT, [""], "")
TO_TARGET: Final = Group(ORDER_AT_HAND, BEARING, ["target_"], "of the target that `classic` has for the unit")

CITY: Final = Table()
SIZE: Final = Count(CITY, "city_size", 4, "The city's size")
FOOD: Final = Count(CITY, "city_food", 4, "Its surplus food, plus 2")
FOOD_STORE: Final = Share(CITY, "city_food_store", "Food stored, of what it needs to grow")
SHIELDS: Final = Count(CITY, "city_shields", 4, "Its shields a turn, after supporting units")
SUPPORT: Final = Share(CITY, "city_support", "Units that it supports, of twice its size")
TRADE: Final = Count(CITY, "city_trade", 6, "Its trade a turn")
PROGRESS: Final = Share(CITY, "city_progress", "Shields stored, of the cost of what it makes")
PRICE: Final = Share(CITY, "city_price", "The price of buying the rest, of the treasury")
RIOTING: Final = Flag(CITY, "city_rioting", "It riots")
ENTERTAINERS: Final = Count(CITY, "city_entertainers", 1, "Its entertainers")
DEFENDERS: Final = Count(CITY, "city_defenders", 1, "Units of the role `defend` in it")
NEEDS_ORDERS: Final = Flag(CITY, "city_needs_orders", "It would have been asked without a review")
COASTAL: Final = Flag(CITY, "city_coastal", "It is a port")
ATTACKED: Final = Flag(CITY, "city_attacked", "It was attacked in the last two turns")
HAS: Final = Flags(CITY, "city_{}", ("palace", "barracks", "granary", "temple", "walls"), "It has this building")
GREAT_SHIELDS: Final = Count(CITY, "city_great_shields", 25, "`city_shields`, on a scale for the late game", since=1)
GREAT_TRADE: Final = Count(CITY, "city_great_trade", 30, "Likewise `city_trade`", since=1)

DECISION: Final = Table()
Group(DECISION, UNIT, [""], "")
KIND: Final = Flags(
    DECISION, "kind:{}", KINDS[ORDER:], "The kind of decision", named=vec[i64]([kinds - ORDER for kinds in KINDS_NAMED])
)
ABOUT: Final = Flags(
    DECISION, "about:rival{}", [str(slot) for slot in range(RIVALS)], "The rival of a stance or a deal"
)
THE_CITY: Final = Group(DECISION, CITY, [""], "")
MAKING: Final = Flags(DECISION, "building:{}", RuleTable("items", ITEMS), "What it is making", named=ITEMS_NAMED)
THE_DEAL: Final = Group(
    DECISION, DEAL, ["deal_"], "of the offer to answer, or of the swap that it could offer", since=1
)

SHOWN_BUILDINGS: Final = vec[i64]([PALACE, BARRACKS, GRANARY, TEMPLE, CITY_WALLS])

ORDER_KEY: Final = Key("decision", ORDER_AT_HAND, ROWS, (), "The unit that is asked.")
DECISION_KEY: Final = Key(
    "decision", DECISION, ROWS, (), "The decision at hand. The columns of a unit or city are 0 unless it is about one."
)


def _is_about_a_unit(decision: i64) -> bool:
    return decision == ORDER or decision == WAKE


def _is_about_a_city(decision: i64) -> bool:
    return decision == PRODUCTION or decision == BUY


def tile_asked(view: View) -> Tile:
    if _is_about_a_unit(view.decision()):
        return view.unit_asked().tile
    return view.city_asked().tile if _is_about_a_city(view.decision()) else NONE


def subject_number(view: View) -> i64:
    if _is_about_a_unit(view.decision()):
        return 1 + view.unit_asked().id
    return -1 - view.city_asked().id if _is_about_a_city(view.decision()) else 0


def draw_order(view: View) -> vec[u8]:
    page = ORDER_AT_HAND.rows(view, 1)
    if view.decision() != NONE:
        draw_unit(page, view, view.unit_asked())
        _bearing(page, TO_TARGET, view, view.unit_asked().tile, view.target())
    return page.cells


def draw_decision(view: View) -> vec[u8]:
    page = DECISION.rows(view, 1)
    decision = view.decision()
    if decision != NONE:
        KIND.put(page, decision - ORDER)
    if _is_about_a_unit(decision):
        draw_unit(page, view, view.unit_asked())
    elif _is_about_a_city(decision):
        MAKING.put(page, view.city_asked().item)
        THE_CITY.enter(page, 0)
        draw_city(page, view, view.city_asked())
    elif decision == STANCE:
        ABOUT.put(page, slot_of_rival(view, view.rival_asked()))
    elif decision == OFFER or decision == ANSWER:
        ABOUT.put(page, slot_of_rival(view, view.rival_asked()))
        offer = view.offer_meant(SWAP) if decision == OFFER else view.offer_from(view.rival_asked())
        if offer is not None:
            THE_DEAL.enter(page, 0)
            draw_deal(page, view, offer)
    return page.cells


def draw_unit(page: Page, view: View, unit: Unit) -> None:
    kind = unit.kind
    stack = view.stack_of(unit)
    city = view.own_city_on(unit.tile)
    defenders: i64 = 0
    passengers: i64 = 0
    berths: i64 = 0
    for other in stack:
        defenders += i64(other is not unit and other.kind.role == DEFEND)
        passengers += i64(other.kind.domain == LAND)
        berths += other.kind.cargo
    ROLE.put(page, kind.role)
    DOMAIN.put(page, kind.domain)
    ATTACK.put(page, attack_strength(unit))
    DEFENCE.put(page, kind.defence)
    SPEED.put(page, kind.moves - 1)
    MOVES_LEFT.put(page, unit.moves)
    VETERAN.put(page, unit.veteran)
    OBSOLETE.put(page, view.me.has_outgrown(kind))
    RESTING.put(page, unit.activity != AWAKE)
    DUG_IN.put(page, unit.is_dug_in())
    AT_WORK.put(page, unit.activity == WORKING)
    LAST_FUEL.put(page, unit.fuel == 1)
    AT_SEA.put(page, not walkable(view.intel.passability[unit.tile]))
    IN_CITY.put(page, view.intel.has_city[unit.tile] == 1)
    AT_HOME.put(page, city is not None and city.id == unit.home)
    ALONE.put(page, len(stack) == 1)
    OTHER_DEFENDERS.put(page, defenders)
    PASSENGERS.put(page, passengers if berths > 0 else 0)
    BERTHS.put(page, berths)
    _bearing(page, TO_OWN_CITY, view, unit.tile, nearest_own_city(view, unit))
    _bearing(page, TO_FOREIGN_CITY, view, unit.tile, nearest_foreign_city(view, unit))


def _bearing(page: Page, group: Group, view: View, start: Tile, end: Tile) -> None:
    if end == NONE:
        return
    east = view.grid.eastward(start, end)
    south = view.grid.southward(start, end)
    steps = max(abs(east), abs(south))
    group.enter(page, 0)
    KNOWN.put(page, True)
    EAST.put(page, east, steps)
    WEST.put(page, -east, steps)
    SOUTH.put(page, south, steps)
    NORTH.put(page, -south, steps)
    DISTANCE.put(page, view.grid.distance(start, end))


def draw_city(page: Page, view: View, city: City) -> None:
    SIZE.put(page, city.size)
    FOOD.put(page, city.food + 2)
    FOOD_STORE.put(page, city.food_store, view.food_needed(city.size))
    SHIELDS.put(page, city.shields - city.support)
    SUPPORT.put(page, city.supported, 2 * city.size)
    TRADE.put(page, city.trade)
    GREAT_SHIELDS.put(page, city.shields - city.support)
    GREAT_TRADE.put(page, city.trade)
    PROGRESS.put(page, city.shield_store, view.shields_needed(city.item))
    PRICE.put(page, view.price_to_buy(city), view.me.gold)
    RIOTING.put(page, city.rioting)
    ENTERTAINERS.put(page, city.entertainers)
    DEFENDERS.put(page, sum(unit.kind.role == DEFEND for unit in view.units_on(city.tile)))
    NEEDS_ORDERS.put(page, city.needs_orders)
    COASTAL.put(page, view.is_shore(city.tile))
    ATTACKED.put(page, view.turn() - city.attacked_on <= 2)
    for place in range(i64(len(SHOWN_BUILDINGS))):
        if city.has(SHOWN_BUILDINGS[place]):
            HAS.put(page, place)

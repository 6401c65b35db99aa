"""The key that the classic player presses for a unit. The first rule that yields one ends the list."""

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.world import HUT, IRRIGATION, MINE, POOREST_SITE
from ...sim.mechanics.movement import TRAVEL, is_blocked, judge_step, stopped_by_zone
from ...sim.mechanics.orders import DISBAND, FORTIFY, MAKE_HOME, PILLAGE, SENTRY, WAIT, standing_order
from ...sim.mechanics.relations import regard_between
from ...sim.numbers import FAR, NONE
from ...sim.rules.records import AIR, DEFEND, LAND, SEA, SETTLE, TRANSPORT
from ...sim.rules.rows import CARAVAN, DIPLOMAT, PALACE
from ...sim.state.objects import WORKING, City, Unit
from ...sim.state.player import Player
from ...sim.state.teams import ENEMIES
from ..calm import keeps_order
from ..travel import NO_ORDER, free_berths, head_for, is_passenger, step_key
from .aircraft import order_aircraft
from .mind import ATTACK_PLAN, DEVELOP, OVERSEAS, Mind
from .settlers import SITE_PRIORITY, best_site_around, found_or_approach, is_worth_founding, retire, work_or_wander
from .ships import choose_raid, order_carrier, order_transport
from .specials import order_caravan, order_diplomat
from .steps import pick_step


def ai_order(game: Game, player: Player, mind: Mind, unit: Unit) -> i64:
    errand = unit.errand
    kind = unit.kind
    if errand.disband and not _is_last_in_city(game, unit):
        return DISBAND
    if not errand.wake and _is_settled(game, unit):
        return standing_order(unit)
    errand.wake = False
    if kind.domain == AIR:
        return order_aircraft(game, player, unit)
    if kind.flight_deck:
        return order_carrier(game, player, unit)
    if kind.domain == SEA:
        return (
            order_transport(game, player, mind, unit)
            if kind.role == TRANSPORT
            else _order_warship(game, player, mind, unit)
        )
    if game.world.at_sea(unit.tile):
        key = pick_step(game, player, mind, unit, False)
        return SENTRY if key == WAIT else key
    if kind.id == DIPLOMAT:
        return order_diplomat(game, player, unit)
    if kind.id == CARAVAN:
        return order_caravan(game, player, unit)
    if errand.destination == unit.tile:
        errand.destination = NONE
    if kind.role == SETTLE:
        return _order_settlers(game, player, mind, unit)
    return _order_troops(game, player, mind, unit)


def _is_settled(game: Game, unit: Unit) -> bool:
    """The 1991 player never asks a resting unit, so when the rules do, the unit carries on."""
    return unit.activity == WORKING or (unit.is_dug_in() and unit.kind.role == DEFEND) or is_passenger(game, unit)


def _is_last_in_city(game: Game, unit: Unit) -> bool:
    return game.has_city(unit.tile) and len(game.stacks[unit.tile]) == 1


def _order_warship(game: Game, player: Player, mind: Mind, ship: Unit) -> i64:
    errand = ship.errand
    if not any(game.is_foreign(game.grid.step(ship.tile, direction), ship.owner) for direction in range(i64(8))):
        if errand.destination == NONE or errand.destination == ship.tile:
            errand.destination = choose_raid(game, ship)
        key = _go_on(game, ship)
        if key != NO_ORDER:
            return key
    errand.destination = NONE
    return pick_step(game, player, mind, ship, is_blocked(game, ship))


def _order_settlers(game: Game, player: Player, mind: Mind, unit: Unit) -> i64:
    blocked = is_blocked(game, unit)
    city = game.nearest_city(unit.tile)
    to_city = FAR if city is None else game.grid.distance(unit.tile, city.tile)
    if _should_board(game, mind, unit):
        return SENTRY
    key = NO_ORDER if blocked and player.cities else found_or_approach(game, player, mind, unit, city, to_city)
    if key == NO_ORDER and city is not None:
        if _nearest_friend(game, unit) >= 2:
            mind.targets.add(unit.tile, DEFEND, 2)
        key = work_or_wander(game, player, mind, unit, city, to_city)
    if key == NO_ORDER:
        key = _go_on(game, unit)
    if key == NO_ORDER and city is not None:
        key = retire(game, player, unit, city)
    return pick_step(game, player, mind, unit, blocked) if key == NO_ORDER else key


def _order_troops(game: Game, player: Player, mind: Mind, unit: Unit) -> i64:
    blocked = is_blocked(game, unit)
    city = game.city_on(unit.tile)
    if city is not None and city.owner == unit.owner:
        key = _garrison(game, player, mind, unit, city, blocked)
    else:
        key = _in_the_field(game, mind, unit, blocked)
    if key == NO_ORDER:
        key = _go_on(game, unit)
    if key == NO_ORDER and unit.kind.role == DEFEND and city is None and _should_dig_in(game, unit, blocked):
        key = FORTIFY
    return pick_step(game, player, mind, unit, blocked) if key == NO_ORDER else key


def defenders_needed(size: i64, blocked: bool, capital: bool, plan: i64) -> i64:
    share: i64 = 3 if blocked else 4
    share += -1 if capital else i64(plan == DEVELOP)
    return size // share + 1


def _garrison(game: Game, player: Player, mind: Mind, unit: Unit, city: City, blocked: bool) -> i64:
    others: i64 = 0
    defenders: i64 = 0
    best_other: i64 = 0
    for other in game.stacks[city.tile]:
        if (
            other is not unit
            and other.kind.domain == LAND
            and other.kind.role != SETTLE
            and not is_passenger(game, other)
        ):
            others += 1
            defenders += i64(other.kind.role == DEFEND and (other.is_dug_in() or other.id < unit.id))
            best_other = max(best_other, other.kind.defence)
    if unit.kind.role != DEFEND:
        if others == 0:
            mind.targets.add(city.tile, DEFEND, 4)
            return WAIT
        if mind.plan_at(game, city.tile) != ATTACK_PLAN and not blocked and keeps_order(game, player, unit, city):
            return WAIT
        return SENTRY if _should_board(game, mind, unit) else NO_ORDER

    if keeps_order(game, player, unit, city):
        unit.errand.destination = NONE
        return FORTIFY
    if unit.kind.defence <= best_other and defenders > city.size // 5 and _should_board(game, mind, unit):
        return SENTRY
    needed = defenders_needed(city.size, blocked, city.has(PALACE), mind.plan_at(game, city.tile))
    if defenders + 1 < needed:
        mind.targets.add(city.tile, DEFEND, 2)
    if defenders >= needed and unit.kind.defence <= best_other:
        return NO_ORDER
    unit.errand.destination = NONE
    return MAKE_HOME if unit.home != NONE and unit.home != city.id and city.support < city.shields - 1 else FORTIFY


def _should_board(game: Game, mind: Mind, unit: Unit) -> bool:
    return game.has_city(unit.tile) and mind.plan_at(game, unit.tile) == OVERSEAS and free_berths(game, unit.tile) > 0


def _in_the_field(game: Game, mind: Mind, unit: Unit, blocked: bool) -> i64:
    """Huts, sites and pillage."""
    world = game.world
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if (
            world.features[tile] & HUT
            and judge_step(game, unit, tile) == TRAVEL
            and not stopped_by_zone(game, unit, tile)
        ):
            return step_key(game, unit, tile)
    site = i64(world.site[best_site_around(game, unit.tile)]) if world.site[unit.tile] > POOREST_SITE else 0
    spoils = (
        unit.kind.moves == 1 and world.features[unit.tile] & (IRRIGATION | MINE) != 0 and not game.has_city(unit.tile)
    )
    city = game.nearest_city(unit.tile) if site > 0 or spoils else None
    if city is None:
        return NO_ORDER
    to_city = game.grid.distance(unit.tile, city.tile)
    if not blocked and is_worth_founding(site, to_city):
        mind.sites.add(unit.tile, SETTLE, SITE_PRIORITY)
    if spoils and to_city <= 3 and game.is_human(city.owner) and regard_between(game, unit.team, city.team) == ENEMIES:
        return PILLAGE
    return NO_ORDER


def _go_on(game: Game, unit: Unit) -> i64:
    """Anything in the way erases the destination, so that `pick_step` decides the fighting."""
    errand = unit.errand
    key = NO_ORDER if errand.destination == NONE else head_for(game, unit, errand.destination)
    if key == NO_ORDER:
        errand.destination = errand.site = NONE
    return key


def _nearest_friend(game: Game, unit: Unit) -> i64:
    """The distance to the nearest other own unit, up to 2."""
    if len(game.stacks[unit.tile]) > 1:
        return 0
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if i64(game.world.holder[tile]) == unit.owner and game.stacks[tile]:
            return 1
    return 2


def _should_dig_in(game: Game, unit: Unit, pinned: bool) -> bool:
    friend = _nearest_friend(game, unit)
    if pinned and friend > 0:
        return True
    city = game.nearest_city(unit.tile) if friend > 1 else None
    return city is not None and city.owner == unit.owner and game.grid.distance(unit.tile, city.tile) <= 3

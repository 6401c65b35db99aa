"""Where the classic player founds cities, and what its Settlers do in between."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.grid import RADIUS, RADIUS_DX, RADIUS_DY
from ...sim.map.world import IRRIGATION, MINE, POOREST_SITE, RESOURCE, ROAD
from ...sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT, can_found_city
from ...sim.mechanics.foundations import best_foundation
from ...sim.mechanics.movement import TRAVEL, judge_step, stopped_by_zone
from ...sim.mechanics.orders import BUILD_MINE, BUILD_ROAD, FOUND_CITY, IRRIGATE
from ...sim.mechanics.works import IMPOSSIBLE, turns_of_work
from ...sim.mechanics.yields import raw_yield
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import SETTLE
from ...sim.rules.rows import DESERT, GRASSLAND, HILLS, MONARCHY_ADVANCE, PLAINS, RAILROAD_ADVANCE, RIVER, SETTLERS
from ...sim.state.objects import City, Unit
from ...sim.state.player import Player
from ...sim.state.strength import CITY_BLOCK, role_block
from ..calm import can_bear
from ..travel import NO_ORDER, head_for, step_key
from .mind import FAVOUR_SETTLERS, OVERSEAS, Mind
from .targets import SITES

SITE_PRIORITY: Final = 2
CLOSEST_CITIES: Final = 3
PATIENCE: Final = 4  # turns that a civilization without a city spends looking for a good site


def is_worth_founding(value: i64, to_city: i64) -> bool:
    return value >= POOREST_SITE and value + to_city >= 15


def crowds_human(value: i64, to_city: i64) -> bool:
    return to_city > 1 and value >= 9 and value >= 14 - to_city


def best_site_around(game: Game, centre: Tile) -> i64:
    best = centre
    for direction in range(i64(8)):
        tile = game.grid.step(centre, direction)
        if game.world.site[tile] > game.world.site[best]:
            best = tile
    return best


def found_or_approach(game: Game, player: Player, mind: Mind, unit: Unit, city: City | None, to_city: i64) -> i64:
    for entry in range(i64(SITES)):
        if mind.sites.tiles[entry] == unit.tile:
            mind.sites.erase(entry)
    can_found = can_found_city(game, player, unit.tile)
    if can_found and not player.cities and game.turn >= PATIENCE:
        return FOUND_CITY
    best = best_site_around(game, unit.tile)
    if is_worth_founding(i64(game.world.site[best]), to_city) and len(player.cities) < game.most_cities():
        if best != unit.tile and judge_step(game, unit, best) == TRAVEL and not stopped_by_zone(game, unit, best):
            mind.sites.add(best, SETTLE, SITE_PRIORITY)
            return step_key(game, unit, best)
        if can_found and game.world.site[unit.tile] > 0:
            return FOUND_CITY
    if not can_found:
        return NO_ORDER
    if unit.errand.site == unit.tile and to_city >= CLOSEST_CITIES:
        return FOUND_CITY
    if city is not None and city.owner != player.seat and game.is_human(city.owner) and game.scenario.difficulty > 0:
        behind = player.advances < game.players[city.owner].advances
        if behind and crowds_human(i64(game.world.virgin_site[unit.tile]), to_city):
            return FOUND_CITY
    return NO_ORDER


def work_or_wander(game: Game, player: Player, mind: Mind, unit: Unit, city: City, to_city: i64) -> i64:
    """A key, or NO_ORDER: then the Settlers may have been given a destination."""
    errand = unit.errand
    continent = i64(game.world.continent[unit.tile])
    own = city.owner == player.seat
    if errand.site != NONE or mind.strategy.build_favour == FAVOUR_SETTLERS:
        if _head_for_any_site(game, player, unit):
            return NO_ORDER
    if own and 1 <= to_city <= 2:
        key = _improve(game, player, mind, unit.tile, city)
        if key != NO_ORDER:
            return key
    room = (mind.leader.expansion + 1) * game.world.city_sites[continent] > 16 * player.tables.towns[continent]
    if errand.destination != NONE and room:
        return NO_ORDER
    if own and to_city <= 1:
        job = _job_beside(game, player, mind, unit, city)
        if job != NONE:
            errand.destination = job
            return NO_ORDER
    if own and _wants_road(game, player, unit.tile, to_city):
        return BUILD_ROAD
    if errand.destination == NONE:
        errand.destination = _empty_block(game, player, mind, unit)
    if errand.destination == NONE and (unit.id + game.turn) % 2 == 0:
        _head_for_any_site(game, player, unit)
    return NO_ORDER


def _head_for_any_site(game: Game, player: Player, unit: Unit) -> bool:
    """Closer to other cities than the 1991 player would build. Without this it stops short of crowding a continent."""
    errand = unit.errand
    if errand.site == NONE or errand.site == unit.tile or game.world.site[errand.site] == 0:
        if not errand.may_search(game.turn) or len(player.cities) >= game.most_cities():
            errand.site = NONE
            return False
        taken = [other.errand.site for other in player.units if other is not unit and other.errand.site != NONE]
        errand.site = best_foundation(game, player, unit.tile, 6, CLOSEST_CITIES, taken)
    if errand.site != NONE:
        errand.destination = errand.site
    return errand.site != NONE


def _is_worth_working(game: Game, player: Player, mind: Mind, tile: Tile, city: City) -> bool:
    ground = i64(game.world.terrain[tile])
    if mind.plan_at(game, tile) == OVERSEAS or ground == PLAINS:
        return True
    if ground == HILLS:
        return city.size >= 3 or game.world.features[tile] & RESOURCE != 0
    return (ground == GRASSLAND or ground == RIVER) and player.knows(MONARCHY_ADVANCE)


def _job_on(game: Game, player: Player, tile: Tile) -> i64:
    ground = i64(game.world.terrain[tile])
    if game.world.features[tile] & (IRRIGATION | MINE):
        return NO_ORDER
    if ground == HILLS:
        return BUILD_MINE if turns_of_work(game, player, tile, MINE) != IMPOSSIBLE else NO_ORDER
    if ground <= GRASSLAND or ground == RIVER:
        return IRRIGATE if turns_of_work(game, player, tile, IRRIGATION) != IMPOSSIBLE else NO_ORDER
    return NO_ORDER


def _improve(game: Game, player: Player, mind: Mind, tile: Tile, city: City) -> i64:
    if not _is_worth_working(game, player, mind, tile, city):
        return NO_ORDER
    job = _job_on(game, player, tile)
    if job != NO_ORDER or turns_of_work(game, player, tile, ROAD) == IMPOSSIBLE:
        return job
    features = i64(game.world.features[tile])
    if not features & ROAD and features & (IRRIGATION | MINE) and game.world.terrain[tile] <= GRASSLAND:
        return BUILD_ROAD
    if player.knows(RAILROAD_ADVANCE) and raw_yield(game, tile, False)[1] >= (1 if features & ROAD else 2):
        return BUILD_ROAD
    return NO_ORDER


def _job_beside(game: Game, player: Player, mind: Mind, unit: Unit, city: City) -> i64:
    for turn in range(i64(8)):
        tile = game.grid.step(unit.tile, (game.turn + 1 + turn) % 8)
        if _is_worth_working(game, player, mind, tile, city) and _job_on(game, player, tile) != NO_ORDER:
            if not game.is_foreign(tile, player.seat) and not any(
                other.kind.id == SETTLERS for other in game.stacks[tile]
            ):
                if game.grid.distance(tile, city.tile) <= 2:
                    return tile
    return NONE


def _wants_road(game: Game, player: Player, tile: Tile, to_city: i64) -> bool:
    """Near a city for the trade, and elsewhere to close a gap or carry a straight road on."""
    world = game.world
    if world.features[tile] & ROAD or turns_of_work(game, player, tile, ROAD) == IMPOSSIBLE:
        return False
    ground = i64(world.terrain[tile])
    if to_city <= 2 and (ground == PLAINS or ground == GRASSLAND):
        return True
    roads: i64 = 0
    opposite = straight = False
    for direction in range(i64(8)):
        beside = game.grid.step(tile, direction)
        if world.features[beside] & ROAD:
            roads += 1
            opposite = opposite or world.features[game.grid.step(tile, (direction + 4) % 8)] & ROAD != 0
            straight = world.features[game.grid.step(beside, direction)] & ROAD != 0
    if roads < 4 and (opposite or (to_city == 1 and ground == DESERT)):
        return True
    return roads == 1 and straight and game.rules.terrain[ground].move_cost == 1


def _empty_block(game: Game, player: Player, mind: Mind, unit: Unit) -> i64:
    """One try at a nearby block of `fog_map` that has no own city or Settlers."""
    place = mind.chance.below(RADIUS)
    tile = game.grid.shifted(unit.tile, 4 * RADIUS_DX[place], 4 * RADIUS_DY[place])
    if tile == NONE or player.tables.fog_map[i64(game.grid.block_of[tile])] & (CITY_BLOCK | role_block(SETTLE)):
        return NONE
    fertile = game.rules.terrain[i64(game.world.terrain[tile])].shields > 0
    return tile if fertile and game.world.regions.can_walk(unit.tile, tile) else NONE


def retire(game: Game, player: Player, unit: Unit, city: City) -> i64:
    """On a continent that is full, Settlers add themselves to a city."""
    continent = i64(game.world.continent[unit.tile])
    if player.tables.towns[continent] <= game.world.city_sites[continent] // 8:
        return NO_ORDER
    if city.owner != player.seat or city.size >= LARGEST_WITHOUT_AQUEDUCT or not can_bear(game, player, city, 1):
        return NO_ORDER
    return FOUND_CITY if unit.tile == city.tile else head_for(game, unit, city.tile)

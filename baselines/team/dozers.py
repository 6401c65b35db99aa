"""Settlers: founding cities and, when there is no site, improving the land."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.world import IRRIGATION, MINE, ROAD
from ...sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT, can_found_city
from ...sim.mechanics.foundations import best_foundation
from ...sim.mechanics.orders import BUILD_MINE, BUILD_ROAD, FOUND_CITY, IRRIGATE, WAIT
from ...sim.mechanics.works import IMPOSSIBLE, turns_of_work
from ...sim.mechanics.yields import raw_yield
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.rows import MONARCHY_ADVANCE
from ...sim.state.objects import Unit
from ...sim.state.player import Player
from ..travel import NO_ORDER, head_for
from .conditions import nearest_city_of
from .memory import Memory

NO_SITE_FOR: Final = 12  # turns without new Settlers after a search has failed


def order_settlers(game: Game, player: Player, memory: Memory, unit: Unit) -> i64:
    errand = unit.errand
    if errand.site != NONE and not _is_still_free(game, memory, errand.site):
        errand.site = NONE
        errand.next_search = 0
    if errand.site == NONE and _wants_more_cities(game, player, memory) and errand.may_search(game.turn):
        errand.site = _find_site(game, player, memory, unit)
    if errand.site == unit.tile or (errand.site == NONE and not player.cities):
        if can_found_city(game, player, unit.tile):
            return FOUND_CITY
    key = NO_ORDER if errand.site == NONE else head_for(game, unit, errand.site)
    if key == NO_ORDER:
        errand.site = NONE
        key = _improve_land(game, player, unit)
    return WAIT if key == NO_ORDER else key


def _wants_more_cities(game: Game, player: Player, memory: Memory) -> bool:
    return len(player.cities) < min(max(1, memory.personality.cities), game.most_cities())


def _is_still_free(game: Game, memory: Memory, site: Tile) -> bool:
    city = game.nearest_city(site)
    spacing = max(memory.personality.spacing, game.rules.constants.city_distance)
    return city is None or game.grid.distance(site, city.tile) >= spacing


def _find_site(game: Game, player: Player, memory: Memory, unit: Unit) -> i64:
    taken = [other.errand.site for other in player.units if other is not unit and other.errand.site != NONE]
    spacing = memory.personality.spacing
    site = best_foundation(game, player, unit.tile, 4 if player.cities else 1, spacing, taken)
    if site == NONE:
        site = best_foundation(game, player, unit.tile, 10, spacing, taken)
    if site == NONE:
        memory.no_site_until = game.turn + NO_SITE_FOR
    return site


def _job_for(game: Game, player: Player, tile: Tile) -> i64:
    """Only work that pays under the present government, or will under Monarchy once that is known."""
    ground = game.rules.terrain[i64(game.world.terrain[tile])]
    features = i64(game.world.features[tile])
    if not features & (IRRIGATION | MINE):
        if ground.mine_shields > 1 and turns_of_work(game, player, tile, MINE) != IMPOSSIBLE:
            return BUILD_MINE
        unhindered = not player.government.tile_penalty or player.knows(MONARCHY_ADVANCE)
        pays = unhindered or raw_yield(game, tile, False)[0] != 2
        if pays and ground.irrigation_food > 0 and turns_of_work(game, player, tile, IRRIGATION) != IMPOSSIBLE:
            return IRRIGATE
    if (ground.road_trade > 0 or features & ROAD) and turns_of_work(game, player, tile, ROAD) != IMPOSSIBLE:
        return BUILD_ROAD
    return NO_ORDER


def _improve_land(game: Game, player: Player, unit: Unit) -> i64:
    errand = unit.errand
    tile = errand.destination
    if tile == NONE or _job_for(game, player, tile) == NO_ORDER or game.is_foreign(tile, player.seat):
        tile = _nearest_job(game, player, unit)
    errand.destination = tile
    if tile == unit.tile:
        return _job_for(game, player, tile)
    if tile != NONE:
        return head_for(game, unit, tile)
    city = game.city_on(unit.tile)
    if city is not None and city.owner == player.seat and city.size < LARGEST_WITHOUT_AQUEDUCT:
        return FOUND_CITY
    home = nearest_city_of(game, player, unit.tile, True)
    return NO_ORDER if home == NONE else head_for(game, unit, home)


def _nearest_job(game: Game, player: Player, unit: Unit) -> i64:
    taken = [other.errand.destination for other in player.units if other is not unit and other.kind is unit.kind]
    nearest: i64 = NONE
    least: i64 = FAR
    for city in player.cities:
        for tile in city.worked:
            steps = game.grid.steps(unit.tile, tile)
            if steps < least and game.world.regions.can_walk(unit.tile, tile) and tile not in taken:
                if _job_for(game, player, tile) != NO_ORDER and not game.is_foreign(tile, player.seat):
                    nearest, least = tile, steps
    return nearest

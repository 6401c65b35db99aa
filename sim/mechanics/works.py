"""What Settlers build on the land, and pillage."""

from typing import Final

from mypy_extensions import i8, i16, i64

from ..game import Game
from ..map.grid import RADIUS
from ..map.passability import BUILDING_LAND, is_water
from ..map.world import FORTRESS, IRRIGATION, MINE, RAILROAD, ROAD
from ..numbers import NONE, Tile
from ..rules.records import LAND, SPECIAL, Terrain
from ..rules.rows import BRIDGE_BUILDING, CONSTRUCTION, RAILROAD_ADVANCE, RIVER
from ..state.objects import AWAKE, WORKING, City, Unit
from ..state.player import Player
from ..state.teams import ENEMIES
from .diplomacy import provoke
from .relations import regard_between

# A job is named by the feature that it makes. ROAD on a road makes a railroad.
IMPOSSIBLE: Final = 0


def turns_of_work(game: Game, player: Player, tile: Tile, job: i64) -> i64:
    world = game.world
    if world.passability[tile] & BUILDING_LAND or game.has_city(tile):
        return IMPOSSIBLE
    ground = game.rules.terrain[i64(world.terrain[tile])]
    features = i64(world.features[tile])
    if job == ROAD:
        if features & ROAD:
            return 4 * ground.move_cost if player.knows(RAILROAD_ADVANCE) and not features & RAILROAD else IMPOSSIBLE
        return 2 * ground.move_cost if ground.id != RIVER or player.knows(BRIDGE_BUILDING) else IMPOSSIBLE
    if features & job:
        return IMPOSSIBLE
    if job == FORTRESS:
        return fortress_turns(ground) if player.knows(CONSTRUCTION) else IMPOSSIBLE
    if job == MINE:
        return ground.mine_turns
    return ground.irrigation_turns if ground.irrigation_food == 0 or _has_water(game, tile) else IMPOSSIBLE


def fortress_turns(ground: Terrain) -> i64:
    return ground.move_cost + 4


def _has_water(game: Game, tile: Tile) -> bool:
    world = game.world
    for side in range(i64(4)):
        beside = game.grid.step(tile, 2 * side)
        wet = is_water(i64(world.terrain[beside])) or world.terrain[beside] == RIVER
        if (wet or world.features[beside] & IRRIGATION) and not game.has_city(beside):
            return True
    return world.terrain[tile] == RIVER


def work(game: Game, unit: Unit, job: i64) -> None:
    """A turn's work. What is done already counts if the job and the tile are the same."""
    if unit.job != job:
        unit.job = job
        unit.work_done = 0
    unit.moves = 0
    unit.work_done += 1
    needed = turns_of_work(game, game.players[unit.owner], unit.tile, job)
    if needed != IMPOSSIBLE and unit.work_done < needed:
        unit.activity = WORKING
        return
    unit.activity = AWAKE
    unit.job = NONE
    if needed != IMPOSSIBLE:
        _complete(game, unit.tile, job)


def _complete(game: Game, tile: Tile, job: i64) -> None:
    world = game.world
    if job == ROAD:
        world.features[tile] |= i16(RAILROAD if world.features[tile] & ROAD else ROAD)
    elif job == FORTRESS:
        world.features[tile] |= FORTRESS
    else:
        ground = game.rules.terrain[i64(world.terrain[tile])]
        becomes = ground.mine_becomes if job == MINE else ground.irrigation_becomes
        world.features[tile] &= ~(IRRIGATION | MINE)
        if becomes == NONE:
            world.features[tile] |= i16(job)
        else:
            world.terrain[tile] = i8(becomes)


def improve_around(game: Game, player: Player, city: City) -> None:
    """For a game file's `improved` city: roads, and a mine or irrigation wherever one adds to the yield."""
    world = game.world
    for place in range(i64(RADIUS)):
        tile = game.grid.in_radius(city.tile, place)
        if world.passability[tile] & BUILDING_LAND or game.has_city(tile):
            continue
        ground = game.rules.terrain[i64(world.terrain[tile])]
        if turns_of_work(game, player, tile, ROAD) != IMPOSSIBLE:
            world.features[tile] |= ROAD
        if ground.mine_shields > ground.irrigation_food:
            world.features[tile] |= MINE
        elif ground.irrigation_food > 0:
            world.features[tile] |= IRRIGATION


def can_pillage(game: Game, unit: Unit) -> bool:
    if unit.kind.domain != LAND or unit.kind.role == SPECIAL or game.has_city(unit.tile):
        return False
    return game.world.features[unit.tile] & (IRRIGATION | MINE | ROAD) != 0


def pillage(game: Game, unit: Unit) -> None:
    """Counts as an attack on the nearest city, if the tile is in its radius. A treaty forbids that: it fails."""
    unit.moves = 0
    city = game.nearest_city(unit.tile)
    if city is not None and city.owner != unit.owner and game.grid.distance(unit.tile, city.tile) <= 2:
        if regard_between(game, unit.team, city.team) != ENEMIES:
            return
        provoke(game, unit, city.tile, unit.tile)
    features = i64(game.world.features[unit.tile])
    lost: i64 = IRRIGATION | MINE if features & (IRRIGATION | MINE) else RAILROAD if features & RAILROAD else ROAD
    game.world.features[unit.tile] &= i16(~lost)
    if city is not None and city.owner != unit.owner:
        game.brains[city.owner].on_pillage(game, game.players[city.owner], unit.tile)

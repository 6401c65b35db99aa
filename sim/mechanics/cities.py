"""The life of a city: founded, shrunk, taken, destroyed."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i8, i16, i64

from ..game import Game
from ..map.passability import buildable
from ..map.world import FORTRESS, HUT, IRRIGATION, MINE, ROAD
from ..numbers import NONE, Tile, bit
from ..rules.records import SEA, Rules, at_pace
from ..rules.rows import APOLLO_PROGRAM, MILITIA, PALACE
from ..state.objects import City, Unit
from ..state.player import Player
from ..state.scenario import ON_CITY_LOST, ON_CITY_TAKEN
from .diplomacy import provoke, send_home
from .research import seize_advance
from .sight import CITY_SIGHT, look_from, witness_loss
from .spaceship import lose_capital, open_the_race
from .units import remove_unit
from .yields import release_tiles

LARGEST_WITHOUT_AQUEDUCT: Final = 10


def can_found_city(game: Game, player: Player, tile: Tile) -> bool:
    return buildable(game.world.passability[tile]) and len(player.cities) < game.most_cities()


def food_needed(rules: Rules, player: Player, size: i64) -> i64:
    """For a city of this size to grow."""
    return at_pace((size + 1) * player.box, rules.pace.growth)


def found_city(game: Game, player: Player, tile: Tile) -> City:
    city = City(_free_city_id(game), player.seat, tile)
    if city.id == len(game.cities):
        game.cities.append(city)
    else:
        game.cities[city.id] = city
    player.cities.append(city)

    world = game.world
    world.city_at[tile] = i16(city.id)
    world.holder[tile] = i8(player.seat)
    world.features[tile] = world.features[tile] & ~(MINE | FORTRESS | HUT) | ROAD
    if game.rules.terrain[i64(world.terrain[tile])].irrigation_food > 0:
        world.features[tile] |= IRRIGATION
    world.claim_around(tile, game.rules.constants.city_distance)
    if not player.has_founded:
        player.has_founded = True
        add_building(game, city, PALACE)
    look_from(game, player, tile, CITY_SIGHT)
    game.log("founded", player.seat, NONE, tile, "")
    game.shaken = True
    return city


def _free_city_id(game: Game) -> i64:
    for city in game.cities:
        if city.owner == NONE:
            return city.id
    return len(game.cities)


def add_building(game: Game, city: City, building: i64) -> None:
    player = game.players[city.owner]
    if building == PALACE:
        for other in player.cities:
            other.buildings &= ~bit(PALACE)
        player.capital = city.tile
    city.buildings |= bit(building)
    if game.rules.buildings[building].wonder:
        game.wonders_built |= bit(building)
        game.wonder_city[building] = city.id
        player.wonders |= bit(building)
    if building == APOLLO_PROGRAM and game.scenario.spaceship:
        open_the_race(game, player)


def resize(game: Game, city: City, change: i64) -> None:
    city.size += change
    city.needs_placing = True
    if city.size <= 0:
        destroy_city(game, city)


def destroy_city(game: Game, city: City) -> None:
    game.log("destroyed", city.owner, NONE, city.tile, "")
    for unit in game.stacks[city.tile].copy():
        if unit.owner != city.owner:
            send_home(game, unit)
        elif unit.kind.domain == SEA:
            remove_unit(game, unit)
    _dispossess(game, city)
    loser = city.owner
    city.owner = city.team = NONE
    world = game.world
    world.city_at[city.tile] = NONE
    if not game.stacks[city.tile]:
        world.holder[city.tile] = NONE
    world.release_around(city.tile, game.rules.constants.city_distance)
    witness_loss(game, loser, city.tile)
    for other in game.cities:
        other.routes = vec[i64]([tile for tile in other.routes if tile != city.tile])


def _dispossess(game: Game, city: City) -> None:
    """The owner loses the city, its wonders and the units that it supported."""
    owner = game.players[city.owner]
    for unit in [unit for unit in owner.units if unit.home == city.id]:
        remove_unit(game, unit)
    release_tiles(game, city)
    owner.cities.remove(city)
    owner.cities_lost += 1
    owner.cues |= bit(ON_CITY_LOST)
    owner.wonders_missed |= owner.wonders & city.buildings
    owner.wonders &= ~city.buildings
    if owner.capital == city.tile:
        lose_capital(game, owner)
    game.shaken = True


def total_size(player: Player) -> i64:
    total: i64 = 0
    for city in player.cities:
        total += city.size
    return total


def plunder_of(game: Game, city: City) -> i64:
    owner = game.players[city.owner]
    return owner.gold * city.size // (total_size(owner) + 1)


def capture_city(game: Game, city: City, captor: Unit) -> None:
    """A land unit walks into an undefended city."""
    player = game.players[captor.owner]
    provoke(game, captor, city.tile, city.tile)
    spoils(game, city, player)
    parity = game.combat_chance.below(2)
    for building in game.rules.buildings:
        if building.lost_on_capture or (not building.wonder and building.id % 2 == parity):
            city.buildings &= ~bit(building.id)
    razed = captor.owner == game.barbarians and captor.kind.attack <= 2
    if razed or city.size == 1 or len(player.cities) >= game.most_cities():
        destroy_city(game, city)
    else:
        city.size -= 1
        hand_over(game, city, player)


def spoils(game: Game, city: City, captor: Player) -> None:
    victim = game.players[city.owner]
    plunder = plunder_of(game, city)
    victim.gold -= plunder
    captor.gold += plunder
    seize_advance(game, captor, victim)
    captor.conquests += 1


def hand_over(game: Game, city: City, captor: Player) -> None:
    game.log("captured", captor.seat, city.owner, city.tile, "")
    _dispossess(game, city)
    city.owner = city.team = captor.seat
    city.buildings &= ~bit(PALACE)
    city.shield_store = 0
    city.item = MILITIA
    city.entertainers = 0
    city.rioting = city.celebrating = False
    city.needs_placing = city.needs_orders = True
    captor.cities.append(city)
    captor.cities_captured += 1
    captor.cues |= bit(ON_CITY_TAKEN)
    for building in game.rules.buildings:
        if building.wonder and city.has(building.id):
            captor.wonders |= bit(building.id)
    game.world.holder[city.tile] = i8(captor.seat)
    look_from(game, captor, city.tile, CITY_SIGHT)

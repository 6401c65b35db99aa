"""When a prototype may be built, and where its team gathers."""

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.passability import coastal
from ...sim.map.regions import LAST_CONTINENT
from ...sim.mechanics.relations import override_between
from ...sim.numbers import FAR, NONE, Tile, bit
from ...sim.state.objects import City
from ...sim.state.player import Player
from ...sim.state.teams import ENEMIES, INVADE, PATROL, TeamPrototype
from ..enmity import is_threatened
from .memory import Memory


def condition_holds(game: Game, player: Player, memory: Memory, prototype: TeamPrototype) -> bool:
    condition = prototype.condition
    if condition == "enemy_on_land" or condition == "enemy_overseas":
        theirs = enemy_continents(game, memory, player.seat)
        ours = settled_continents(player)
        return (
            theirs & ours != 0
            if condition == "enemy_on_land"
            else theirs & ~bit(i64(game.world.continent[player.start])) != 0
        )
    if condition == "threatened":
        return any(
            player.attack_map.at(city.tile) > 0 or is_threatened(game, city.team, city.tile, 4)
            for city in player.cities
        )
    if condition == "unexplored":
        return 3 * player.tiles_scouted < 2 * game.world.area[i64(game.world.continent[player.start])]
    if condition == "no_room":
        return game.turn < memory.no_site_until and empty_continents(game) != 0
    return condition == "always"


def is_enemy_city(game: Game, memory: Memory, team: i64, city: City) -> bool:
    """Whether a skirmish player's team seeks the city out: by an override, or else as one of the chosen enemy's."""
    if city.owner == NONE or not memory.is_skirmish_ai():
        return False
    override = override_between(game, team, city.team)
    return city.owner == memory.enemy if override == NONE else override == ENEMIES


def enemy_continents(game: Game, memory: Memory, team: i64) -> i64:
    continents: i64 = 0
    for city in game.cities:
        continent = i64(game.world.continent[city.tile])
        if continent <= LAST_CONTINENT and is_enemy_city(game, memory, team, city):
            continents |= bit(continent)
    return continents


def settled_continents(player: Player) -> i64:
    continents: i64 = 0
    for continent in range(i64(1), LAST_CONTINENT + 1):
        if player.tables.towns[continent] > 0:
            continents |= bit(continent)
    return continents


def empty_continents(game: Game) -> i64:
    continents: i64 = 0
    for continent in range(i64(1), LAST_CONTINENT + 1):
        if game.world.city_sites[continent] >= 5:
            continents |= bit(continent)
    for player in game.players:
        continents &= ~settled_continents(player)
    return continents


def nearest_city_of(game: Game, owner: Player, tile: Tile, on_foot: bool) -> i64:
    nearest: i64 = NONE
    least: i64 = FAR
    for city in owner.cities:
        distance = game.grid.distance(tile, city.tile)
        if distance < least and (not on_foot or game.world.regions.can_walk(tile, city.tile)):
            nearest, least = city.tile, distance
    return nearest


def rally_point(game: Game, player: Player, memory: Memory, mission: i64) -> i64:
    """The city nearest the enemy; for a mission at sea, a port on the sea that leads to it. NONE if there is none."""
    by_sea = mission == INVADE or mission == PATROL
    aim = (
        player.start if memory.enemy == NONE else nearest_city_of(game, game.players[memory.enemy], player.start, False)
    )
    regions = game.world.regions
    rally: i64 = NONE
    least: i64 = FAR
    for city in player.cities:
        cost = game.grid.distance(city.tile, player.start if aim == NONE else aim)
        seas = regions.seas_between(city.tile, aim) if by_sea and aim != NONE else None
        if by_sea:
            sea = game.world.largest_sea_at(city.tile)
            if not coastal(game.world.passability[city.tile]) or sea != (seas[0] if seas else 1):
                continue
            cost += 0 if regions.can_walk(city.tile, player.start) else 100  # the troops come from home
        elif not regions.can_walk(city.tile, aim):
            cost += 100
        if cost < least:
            rally, least = city.tile, cost
    return rally

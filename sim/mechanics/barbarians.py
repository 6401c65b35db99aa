"""What the world does by itself: barbarians appear, and the civilians' Nomads wander."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.passability import walkable
from ..numbers import NONE
from ..rules.rows import (
    AUTOMOBILE,
    CANNON,
    CAVALRY,
    CHARIOT,
    DIPLOMAT,
    EXPLOSIVES,
    FRIGATE,
    INDUSTRIALIZATION,
    KNIGHTS,
    LEGION,
    MUSKETEERS,
    OCEAN,
    SAIL,
)
from ..state.objects import ON_SENTRY
from .cities import plunder_of
from .units import create_unit, relocate

LARGEST_BAND: Final = 16
SMALLEST_SEA: Final = 16
UPRISING_DISTANCE: Final = 6
CITY_NUMBERS: Final = 128  # an uprising draws one of these, so it is likelier in a fuller world


def raise_barbarians(game: Game) -> None:
    if not game.scenario.barbarians or game.turn < 30 * (5 - game.scenario.difficulty):
        return
    if len(game.players[game.barbarians].units) + LARGEST_BAND > game.most_units():
        return
    if game.turn % 8 == 7 and not game.anyone_knows(AUTOMOBILE):
        _raid_by_sea(game)
    _rise_on_land(game)


def _raid_by_sea(game: Game) -> None:
    world = game.world
    for _ in range(8):
        tile = game.world_chance.below(game.grid.tiles)
        sea = i64(world.regions.water.of[tile])
        if world.terrain[tile] != OCEAN or world.holder[tile] != NONE or world.regions.water.sizes[sea] < SMALLEST_SEA:
            continue
        raiders = min(3, 1 + game.turn // 150)
        ship = create_unit(game, game.rules.units[FRIGATE if raiders == 3 else SAIL], game.barbarians, tile, NONE)
        for place in range(min(raiders + 1, ship.kind.cargo)):
            kind: i64 = DIPLOMAT if place == raiders else KNIGHTS if game.anyone_knows(EXPLOSIVES) else LEGION
            create_unit(game, game.rules.units[kind], game.barbarians, tile, NONE).activity = ON_SENTRY
        game.log("barbarians", game.barbarians, NONE, tile, "by sea")
        return


def _rise_on_land(game: Game) -> None:
    chance = game.world_chance
    number = chance.below(max(CITY_NUMBERS, len(game.cities)))
    if number >= len(game.cities):
        return
    city = game.cities[number]
    if city.owner == NONE or city.owner == game.barbarians or chance.below(100) >= plunder_of(game, city):
        return
    for _ in range(8):
        tile = game.grid.shifted(city.tile, chance.between(-6, 6), chance.between(-6, 6))
        if game.world.holder[tile] != NONE or not game.world.regions.can_walk(city.tile, tile):
            continue
        nearest = game.nearest_city(tile)
        if nearest is None or game.grid.distance(tile, nearest.tile) < UPRISING_DISTANCE:
            continue
        modern = game.anyone_knows(INDUSTRIALIZATION)
        for place in range(min(LARGEST_BAND - 1, max(2, chance.below(city.size // 2)))):
            kind: i64 = (CANNON if modern else CHARIOT) if 4 <= place < 8 else MUSKETEERS if modern else CAVALRY
            create_unit(game, game.rules.units[kind], game.barbarians, tile, NONE)
        create_unit(game, game.rules.units[DIPLOMAT], game.barbarians, tile, NONE)
        game.log("barbarians", game.barbarians, NONE, tile, "by land")
        return


def wander(game: Game) -> None:
    """Nobody thinks for the civilians: each Nomads drifts by itself."""
    for unit in game.players[game.civilians].units:
        tile = game.grid.step(unit.tile, game.world_chance.below(8))
        if walkable(game.world.passability[tile]) and game.world.holder[tile] == NONE:
            relocate(game, unit, tile)

"""Huts, which belong to the civilians until somebody walks in."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.passability import walkable
from ..map.world import HUT
from ..numbers import NONE, Tile, clamp
from ..rules.rows import CAVALRY, LEGION, MOUNTAINS
from ..state.objects import Unit
from .cities import can_found_city, found_city
from .research import gain_random_advance
from .units import create_unit, has_room_for_unit

HUT_GOLD: Final = 50
NEAR_A_CITY: Final = 4
SITE_FOR_A_TRIBE: Final = 13
LAST_TURN_FOR_SCROLLS: Final = 250


def hut_owner(game: Game, tile: Tile) -> i64:
    return game.civilians if game.world.features[tile] & HUT else NONE


def enter_hut(game: Game, unit: Unit) -> None:
    tile = unit.tile
    game.world.features[tile] &= ~HUT
    if unit.owner == game.barbarians:
        return
    player = game.players[unit.owner]
    city = game.nearest_city(tile)
    near = city is not None and game.grid.distance(tile, city.tile) < NEAR_A_CITY
    roll = game.world_chance.below(4)
    if (roll == 0 and near) or (roll == 3 and (near or not player.cities or not game.scenario.barbarians)):
        found = "mercenaries"
        if has_room_for_unit(game, player.seat):
            kind = game.rules.units[LEGION if game.world_chance.one_in(2) else CAVALRY]
            create_unit(game, kind, player.seat, tile, NONE)
    elif roll == 3:
        found = "barbarians"
        _ambush(game, tile, clamp(4 - len(player.cities), 1, 4))
    elif roll == 0 and game.world.site[tile] >= SITE_FOR_A_TRIBE and can_found_city(game, player, tile):
        found = "a tribe"
        found_city(game, player, tile)
    elif roll == 1 and 0 < game.turn <= LAST_TURN_FOR_SCROLLS:
        found = "scrolls"
        gain_random_advance(game, player)
    else:
        found = "gold"
        player.gold += HUT_GOLD
    game.log("hut", player.seat, NONE, tile, found)


def _ambush(game: Game, centre: Tile, stride: i64) -> None:
    for direction in range(i64(8)):
        tile = game.grid.step(centre, direction)
        if direction % stride == 0 and walkable(game.world.passability[tile]) and game.world.holder[tile] == NONE:
            if has_room_for_unit(game, game.barbarians):
                kind = game.rules.units[LEGION if game.world.terrain[tile] == MOUNTAINS else CAVALRY]
                create_unit(game, kind, game.barbarians, tile, NONE)

"""What Diplomats do. Prices depend on a rival's treasury, so an offer that falls short fails in play."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, bit
from ..rules.records import LAND
from ..rules.rows import DIPLOMAT, PALACE, SETTLERS
from ..state.objects import City, Unit
from .cities import hand_over, spoils
from .diplomacy import provoke, send_home
from .relations import is_hostile
from .research import seize_advance
from .score import is_closing
from .sight import witness_loss
from .units import change_sides, remove_unit
from .yields import distance_to_palace

FARTHEST_FROM_PALACE: Final = 16


def can_intrigue(game: Game, unit: Unit) -> bool:
    """Barbarian leaders are Diplomats in name only."""
    return (
        unit.kind.id == DIPLOMAT
        and unit.owner != game.barbarians
        and not game.world.at_sea(unit.tile)
        and not is_closing(game)
    )


def enemy_city_beside(game: Game, unit: Unit) -> City | None:
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if game.has_city(tile) and is_hostile(game, unit, tile):
            return game.city_on(tile)
    return None


def lone_enemy_beside(game: Game, unit: Unit) -> Unit | None:
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if len(game.stacks[tile]) == 1 and not game.has_city(tile) and is_hostile(game, unit, tile):
            return game.stacks[tile][0]
    return None


def steal(game: Game, diplomat: Unit, city: City) -> None:
    """An advance, once from each city. With none to be had, the Diplomat sabotages."""
    if city.robbed or not seize_advance(game, game.players[diplomat.owner], game.players[city.owner]):
        sabotage(game, diplomat, city)
        return
    city.robbed = True
    provoke(game, diplomat, city.tile, city.tile)
    game.log("theft", diplomat.owner, city.owner, city.tile, "")
    remove_unit(game, diplomat)


def sabotage(game: Game, diplomat: Unit, city: City) -> None:
    standing = [row.id for row in game.rules.buildings if city.has(row.id) and not row.wonder and row.id != PALACE]
    if standing and (city.shield_store == 0 or game.combat_chance.one_in(2)):
        city.buildings &= ~bit(standing[game.combat_chance.below(len(standing))])
    else:
        city.shield_store = 0
    provoke(game, diplomat, city.tile, city.tile)
    game.log("sabotage", diplomat.owner, city.owner, city.tile, "")
    remove_unit(game, diplomat)


def price_of_revolt(game: Game, city: City) -> i64:
    owner = game.players[city.owner]
    price = (owner.gold + 1000) // (distance_to_palace(game, owner, city.tile, FARTHEST_FROM_PALACE) + 3) * city.size
    return price // 2 if city.rioting else price


def incite(game: Game, diplomat: Unit, city: City) -> None:
    player = game.players[diplomat.owner]
    price = price_of_revolt(game, city)
    diplomat.moves = 0
    if city.has(PALACE) or price > player.gold or len(player.cities) >= game.most_cities():
        return
    player.gold -= price
    remove_unit(game, diplomat)
    victim = city.owner
    provoke(game, diplomat, city.tile, city.tile)
    spoils(game, city, player)
    for guest in [unit for unit in game.stacks[city.tile] if unit.owner != victim]:
        send_home(game, guest)
    turncoats = [
        unit
        for unit in game.players[victim].units
        if unit.tile == city.tile
        or (game.grid.steps(unit.tile, city.tile) == 1 and not game.has_city(unit.tile) and _is_land_stack(game, unit))
    ]
    for unit in turncoats:  # all leave before any comes back, so that no tile has two owners
        remove_unit(game, unit)
    city.size = max(1, city.size - 1)
    hand_over(game, city, player)
    for unit in turncoats:
        change_sides(game, unit, player.seat, city.id)
    witness_loss(game, victim, city.tile)


def _is_land_stack(game: Game, unit: Unit) -> bool:
    return not game.world.at_sea(unit.tile) and all(other.kind.domain == LAND for other in game.stacks[unit.tile])


def price_of_bribe(game: Game, unit: Unit) -> i64:
    owner = game.players[unit.owner]
    distance = distance_to_palace(game, owner, unit.tile, FARTHEST_FROM_PALACE)
    price = (owner.gold + 750) // (distance + 2) * unit.kind.usual_cost // 10
    return price if unit.kind.id == SETTLERS else price // 2


def bribe(game: Game, diplomat: Unit, unit: Unit) -> None:
    player = game.players[diplomat.owner]
    price = price_of_bribe(game, unit)
    diplomat.moves = 0
    if price <= player.gold:
        player.gold -= price
        game.log("bribe", player.seat, unit.owner, unit.tile, unit.kind.name)
        change_sides(game, unit, player.seat, NONE)

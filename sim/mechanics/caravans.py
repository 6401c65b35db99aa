"""What Caravans do."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, Tile
from ..rules.rows import CARAVAN, FLIGHT, RAILROAD_ADVANCE
from ..state.objects import City, Unit
from .score import is_closing
from .units import remove_unit

MOST_ROUTES: Final = 3
SHORTEST_HOME_ROUTE: Final = 10


def can_trade_with(game: Game, unit: Unit, city: City) -> bool:
    if unit.kind.id != CARAVAN or unit.home == NONE or is_closing(game):
        return False
    return is_market_for(game, game.cities[unit.home], city)


def is_market_for(game: Game, home: City, city: City) -> bool:
    if city.owner != home.owner or not game.world.regions.can_walk(home.tile, city.tile):
        return True
    return game.grid.distance(home.tile, city.tile) >= SHORTEST_HOME_ROUTE


def open_route(game: Game, caravan: Unit, city: City) -> None:
    home = game.cities[caravan.home]
    windfall = (game.grid.distance(home.tile, city.tile) + 10) * (home.base_trade + city.base_trade) // 24
    if game.world.regions.can_walk(home.tile, city.tile):
        windfall //= 2
    if city.owner == home.owner:
        windfall //= 2
    for advance in (RAILROAD_ADVANCE, FLIGHT):
        if game.players[city.owner].knows(advance):
            windfall -= windfall // 3
    player = game.players[home.owner]
    player.gold += windfall
    player.bulbs += windfall

    partners = {city.tile, *home.routes}
    best = sorted([(-_route_worth(game, home, tile), tile) for tile in partners])[:MOST_ROUTES]
    home.routes = vec[i64]([tile for _, tile in best])
    game.log("trade", home.owner, city.owner, city.tile, "")
    remove_unit(game, caravan)


def _route_worth(game: Game, home: City, tile: Tile) -> i64:
    partner = game.cities[i64(game.world.city_at[tile])]
    return partner.base_trade if partner.owner == home.owner else 2 * partner.base_trade


def can_help_wonder(game: Game, unit: Unit, city: City) -> bool:
    return (
        unit.kind.id == CARAVAN
        and city.owner == unit.owner
        and game.rules.is_wonder(city.item)
        and not is_closing(game)
    )


def help_wonder(game: Game, caravan: Unit, city: City) -> None:
    city.shield_store += caravan.kind.cost
    remove_unit(game, caravan)

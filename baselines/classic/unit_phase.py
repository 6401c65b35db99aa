"""The classic player's planning, once a turn.

It is cut in two where a policy can step in: `unit_phase` drafts the strategy, and `follow_strategy`
acts on the draft or on whatever has replaced it.
"""

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import CONTINENT_NUMBERS
from ...sim.numbers import NONE, Tile, bit
from ...sim.rules.records import DEFEND, SETTLE
from ...sim.state.player import Player
from .city_targets import add_city_targets
from .dispatch import send_units
from .favours import review_favours
from .mind import Mind
from .plans import plan_continents
from .state import review_government, review_rates
from .targets import GAP, SITES
from .war import review_stances


def unit_phase(game: Game, player: Player, mind: Mind) -> None:
    """The engine has just rebuilt the strength tables and `fog_map`, and has called `kill_civ` where due."""
    add_city_targets(game, player, mind)
    plan_continents(game, player, mind)
    if player.seat == game.barbarians:
        return
    mind.strategy.government = review_government(game, player, mind)
    review_favours(game, player, mind)
    review_rates(game, player, mind)
    review_stances(game, player, mind)


def follow_strategy(game: Game, player: Player, mind: Mind) -> None:
    mind.retargeted = 0
    mind.has_units_to_wake = False
    for continent in range(i64(CONTINENT_NUMBERS)):
        if mind.plans[continent] != mind.strategy.plans[continent]:
            mind.plans[continent] = mind.strategy.plans[continent]
            retarget(mind, continent)
    if player.seat != game.barbarians:
        send_units(game, player, mind)
    unit_cleanup(game, mind)


def retarget(mind: Mind, continent: i64) -> None:
    """Every city on the continent will choose its production again."""
    mind.retargeted |= bit(continent)


def unit_cleanup(game: Game, mind: Mind) -> None:
    """Clear the targets, and put back the remembered sites, less those that a city has since taken."""
    mind.targets.clear()
    sites = mind.sites
    for entry in range(i64(SITES)):
        if sites.priorities[entry] == GAP:
            continue
        if sites.kinds[entry] == SETTLE and not _is_still_a_site(game, sites.tiles[entry]):
            sites.erase(entry)
        elif sites.kinds[entry] <= DEFEND:
            mind.targets.add(sites.tiles[entry], sites.kinds[entry], sites.priorities[entry])


def _is_still_a_site(game: Game, tile: Tile) -> bool:
    if game.world.site[tile] > 0:
        return True
    return any(game.world.site[near] > 0 for near in game.grid.square(tile, 1) if near != NONE)

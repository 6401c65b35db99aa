"""Advances: what can be researched, what it costs, and what follows from learning one."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.passability import coastal
from ..numbers import NONE, bit, clamp
from ..rules.records import ADVANCES, FIRST_BUILDING, FUTURE_TECHNOLOGY, SEA, at_pace
from ..rules.rows import BARRACKS, COMBUSTION, GREAT_LIBRARY, GUNPOWDER
from ..state.objects import City
from ..state.player import Player

SURCHARGE_EVERY: Final = 50  # turns


def can_research(game: Game, player: Player, advance: i64) -> bool:
    if advance == FUTURE_TECHNOLOGY:
        return player.advances == ADVANCES
    row = game.rules.advances[advance]
    return not player.knows(advance) and player.knows(row.needs) and player.knows(row.also_needs)


def open_advances(game: Game, player: Player) -> list[i64]:
    return [advance for advance in range(i64(ADVANCES + 1)) if can_research(game, player, advance)]


def research_cost(game: Game, player: Player) -> i64:
    """The fewest bulbs that buy the next advance."""
    era: i64 = 2 if game.turn >= game.rules.constants.research_doubles_from else 1
    usual = (1 + player.discoveries) * (player.research_factor + game.research_extra) + 1
    return era * at_pace(usual, game.rules.pace.research)


def begin_research(game: Game, player: Player, advance: i64) -> None:
    """The bulbs left over may pay for it at once, and then the player has to choose again."""
    player.researching = advance
    advance_research(game, player)


def advance_research(game: Game, player: Player) -> None:
    if player.researching != NONE and player.bulbs >= research_cost(game, player):
        player.bulbs -= research_cost(game, player)
        gain_advance(game, player, player.researching)


def gain_random_advance(game: Game, player: Player) -> None:
    choices = open_advances(game, player)
    gain_advance(game, player, choices[game.world_chance.below(len(choices))])


def seize_advance(game: Game, thief: Player, victim: Player) -> bool:
    """Take a random advance that only the victim knows, whatever its prerequisites."""
    loot = [advance for advance in range(i64(ADVANCES)) if victim.knows(advance) and not thief.knows(advance)]
    if not loot or thief.seat == game.barbarians:
        return False
    gain_advance(game, thief, loot[game.world_chance.below(len(loot))])
    return True


def gain_advance(game: Game, player: Player, advance: i64) -> None:
    player.discoveries += 1
    if player.researching == advance:
        player.researching = NONE
    if advance == FUTURE_TECHNOLOGY:
        player.future_technologies += 1
        return
    learn(game, player, advance)
    game.log("advance", player.seat, NONE, NONE, game.rules.advances[advance].name)
    if sum(other.knows(advance) for other in game.players) >= 2:
        for other in game.players:
            if game.enjoys(other, GREAT_LIBRARY) and not other.knows(advance):
                gain_advance(game, other, advance)


def learn(game: Game, player: Player, advance: i64) -> None:
    player.known[advance] = 1
    player.advances += 1
    for city in player.cities:
        if not city.needs_orders:
            city.needs_orders = not game.brains[player.seat].commands() or _is_news(game, player, city, advance)
        if advance == GUNPOWDER or advance == COMBUSTION:
            city.buildings &= ~bit(BARRACKS)
    for building in game.rules.buildings:
        if building.obsoleted_by == advance:
            game.wonders_obsolete |= bit(building.id)


def _is_news(game: Game, player: Player, city: City, advance: i64) -> bool:
    """Whether it changes what the city could make. A seat that commands its whole turn is asked only then."""
    for kind in game.rules.units:
        if kind.needs == advance and (kind.domain != SEA or coastal(game.world.passability[city.tile])):
            return True
        if kind.id == city.item and player.has_outgrown(kind):
            return True
    for building in game.rules.buildings:
        if building.needs == advance and (building.needs_building == NONE or city.has(building.needs_building)):
            return True
        if building.obsoleted_by == advance and FIRST_BUILDING + building.id == city.item:
            return True
    return False


def turn_the_calendar(game: Game) -> None:
    """In AD years research slows, and the more so the further the leader has run ahead of the date."""
    constants = game.rules.constants
    since = game.turn - constants.research_doubles_from
    if since < 0 or since % SURCHARGE_EVERY != 0:
        return
    most: i64 = 0
    for player in game.players:
        most = max(most, 1 + player.discoveries)
        if since == 0:
            player.bulbs *= 2
    game.research_extra = clamp(most - game.turn // 9, 0, constants.research_surcharge)

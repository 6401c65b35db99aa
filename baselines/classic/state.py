"""Research, rates and government."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.government import can_adopt, is_government_review
from ...sim.mechanics.research import open_advances
from ...sim.mechanics.yields import raw_yield
from ...sim.numbers import FAR, NONE
from ...sim.rules.records import ADVANCES, FUTURE_TECHNOLOGY
from ...sim.rules.rows import COMMUNISM, DESPOTISM, MARKETPLACE, MONARCHY, MYSTICISM, REPUBLIC
from ...sim.state.player import Player
from ..budget import affordable_science
from ..calm import calming_luxury
from ..study import advances_missing, next_step_towards
from .mind import NO_FAVOUR, Mind

TEMPLE_SIZE: Final = 5


def choose_research(game: Game, player: Player, mind: Mind) -> i64:
    goal = _nearest_favoured(game, player, mind)
    if goal == NONE and not player.knows(MYSTICISM) and any(city.size >= TEMPLE_SIZE for city in player.cities):
        goal = MYSTICISM  # and so Temples, at their full effect
    if goal != NONE:
        return next_step_towards(game, player, goal)
    best: i64 = FUTURE_TECHNOLOGY
    highest: i64 = -1
    for advance in open_advances(game, player):
        if advance != FUTURE_TECHNOLOGY:
            worth = mind.lore.advances[advance]
            draw = mind.chance.below(4 * max(0, worth.base + mind.leader.civilized * worth.lean))
            if draw > highest:
                best, highest = advance, draw
    return best


def _nearest_favoured(game: Game, player: Player, mind: Mind) -> i64:
    goal: i64 = NONE
    fewest: i64 = FAR
    if mind.strategy.research_favour != NO_FAVOUR:
        for advance in range(i64(ADVANCES)):
            if mind.lore.advances[advance].field == mind.strategy.research_favour and not player.knows(advance):
                missing = advances_missing(game, player, advance)
                if missing < fewest:
                    goal, fewest = advance, missing
    return goal


def wanted_science_rate(luxury: i64, civilized: i64, gold: i64, turn: i64) -> i64:
    return (10 - luxury) // 2 + civilized + i64(gold > turn + 100) + 1


def review_rates(game: Game, player: Player, mind: Mind) -> None:
    mind.luxury = calming_luxury(game, player)
    wanted = wanted_science_rate(mind.luxury, mind.leader.civilized, player.gold, game.turn)
    mind.strategy.science = affordable_science(game, player, wanted, mind.luxury)


def review_government(game: Game, player: Player, mind: Mind) -> i64:
    """NONE keeps the present one."""
    if not is_government_review(game, player):
        return NONE
    burden, margin = _weigh_freedom(game, player, mind)
    # A revolution costs turns of anarchy, so the present government gets the benefit of the doubt.
    doubt: i64 = len(player.cities)
    present = player.government.id
    if burden > (doubt if present == DESPOTISM else 3 * doubt):
        return DESPOTISM
    if can_adopt(game, player, REPUBLIC) and margin >= (-2 * doubt if present == REPUBLIC else 0):
        return REPUBLIC
    if can_adopt(game, player, COMMUNISM) and len(player.cities) > 10:
        return COMMUNISM
    return MONARCHY if can_adopt(game, player, MONARCHY) else NONE


def _weigh_freedom(game: Game, player: Player, mind: Mind) -> tuple[i64, i64]:
    """The burden of supporting units without Despotism, and the trade that a Republic has to spare."""
    burden: i64 = 0
    margin: i64 = 0
    for city in player.cities:
        burden += min(city.supported, city.size) + 5 * max(0, city.supported - city.shields)
        margin -= city.abroad * ((5 if city.has(MARKETPLACE) else 7) - mind.leader.civilized)
        for place in range(i64(-1), len(city.worked)):
            food, shields, trade = raw_yield(game, city.tile if place < 0 else city.worked[place], False)
            burden -= 2 * (i64(food > 2) + i64(shields > 2) + i64(trade > 2))
            margin += i64(trade > 0)
    return burden, margin

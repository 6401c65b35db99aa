"""The value of a position to a side: a weighted sum of what it has, less the same sum for its rivals.

benchmarks/planner_value.py fits the weights to the outcomes of games.
"""

from dataclasses import dataclass
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.cities import food_needed
from ...sim.mechanics.endings import side_of
from ...sim.mechanics.research import research_cost
from ...sim.mechanics.score import score_of
from ...sim.numbers import NONE, SeatNumber, filled, has_bit, truncated
from ...sim.rules.records import ADVANCES, ATTACK, DEFEND, SETTLE
from ...sim.rules.rows import APOLLO_PROGRAM, CITY_WALLS, SS_COMPONENT, SS_MODULE, SS_STRUCTURAL
from ...sim.state.player import Player

WON: Final = 10_000  # and a lost game is worth as much below 0
UNIT: Final = 100  # of a holding: a doubling of most, and ten of those that are counted
EVEN_LEAD: Final = 200_000  # the lead that is worth half of a win
STAGES: Final = 6  # at which there are weights, evenly from the first turn to the last

HOLDINGS: Final = (
    "cities",
    "settlers",
    "citizens",
    "food",
    "shields",
    "trade",
    "buildings",
    "savings",
    "points",
    "attack",
    "defence",
    "advances",
    "wonders",
    "ship_advances",
    "ship_parts",
    "ship_lead",
)


@final
@dataclass
class Weights:
    """For each stage a row, with a weight for each of the HOLDINGS."""

    with_spaceship: list[list[int]]
    without_spaceship: list[list[int]]


def value_of(game: Game, seat: SeatNumber, weights: Weights) -> i64:
    """An imagined rival's points are a guess, so a game that ends on points is worth its margin, as if it went on."""
    if game.is_over() and game.cause != "score":
        return WON if has_bit(game.winners, seat) else 0 if has_bit(game.drawn, seat) else -WON
    return value_of_leads(game, leads_of(game, seat), weights)


def value_of_leads(game: Game, leads: vec[i64], weights: Weights) -> i64:
    table = weights.with_spaceship if game.scenario.spaceship else weights.without_spaceship
    turns = game.scenario.max_turns
    stage = min(STAGES - 2, (STAGES - 1) * game.turn // turns)
    past = (STAGES - 1) * game.turn - stage * turns
    lead: i64 = 0
    for holding in range(i64(len(leads))):
        before: i64 = table[stage][holding]
        after: i64 = table[stage + 1][holding]
        lead += truncated(leads[holding] * ((turns - past) * before + past * after), turns)
    return truncated(WON * lead, EVEN_LEAD + abs(lead))


def leads_of(game: Game, seat: SeatNumber) -> vec[i64]:
    """In each holding, the mean of its side less the mean of the other civilizations."""
    side = side_of(game, seat)
    members: i64 = sum(has_bit(side, other) for other in range(game.civilizations))
    leads = filled(len(HOLDINGS), 0)
    for player in game.players[: game.civilizations]:
        share = members if has_bit(side, player.seat) else members - game.civilizations
        holdings = _holdings_of(game, player)
        for holding in range(i64(len(leads))):
            leads[holding] += holdings[holding] // abs(share) * (1 if share > 0 else -1)
    return leads


def _holdings_of(game: Game, player: Player) -> vec[i64]:
    """What is half made counts too, or a value would turn on the turn in which it is taken."""
    rules = game.rules
    settlers: i64 = 0
    attack: i64 = 0
    defence: i64 = 0
    for unit in player.units:
        settlers += i64(unit.kind.role == SETTLE)
        attack += unit.kind.attack if unit.kind.role == ATTACK else 0
        if unit.kind.role == DEFEND:
            city = game.city_on(unit.tile)
            defence += unit.kind.defence * (2 if city is not None and city.has(CITY_WALLS) else 1)
    tenths: i64 = 0  # of citizens
    food: i64 = 0
    shields: i64 = 0
    trade: i64 = 0
    buildings: i64 = 0
    savings = player.gold // 2
    for home in player.cities:
        needed = food_needed(rules, player, home.size)
        tenths += 10 * home.size + 10 * max(0, min(needed, home.food_store)) // needed
        food += max(0, home.food)
        shields += max(0, home.shields - home.support)
        trade += home.trade
        savings += home.shield_store
        for building in rules.buildings:
            buildings += building.cost if home.has(building.id) and not building.wonder else 0
    wonders: i64 = sum(has_bit(player.wonders, building.id) for building in rules.buildings)
    cost = research_cost(game, player)
    advances = 10 * (player.advances + player.future_technologies) + 10 * max(0, min(cost, player.bulbs)) // cost
    is_exposed = len(neighbours_of(game, player)) > 0
    ship = player.spaceship
    return vec[i64](
        [
            _doublings(1 + len(player.cities)),
            _doublings(3 + settlers),
            _doublings(10 + tenths),
            _doublings(5 + food),
            _doublings(5 + shields),
            _doublings(5 + trade),
            _doublings(200 + 100 * buildings // rules.pace.production),
            _doublings(200 + 100 * savings // rules.pace.production),
            _doublings(10 + score_of(game, player)),
            _doublings(8 + attack * i64(is_exposed)),
            _doublings(8 + defence * i64(is_exposed)),
            UNIT * advances // 100,
            UNIT * wonders // 10,
            UNIT * _advances_for_a_ship(game, player) // 10 if game.scenario.spaceship else 0,
            UNIT * (ship.structurals + ship.components + ship.modules) // 10,
            UNIT * i64(_arrives_first(game, player)),
        ]
    )


def _doublings(amount: i64) -> i64:
    """The logarithm to base 2, in UNITs, with straight lines between the powers."""
    whole: i64 = 0
    while amount >> (whole + 1) > 0:
        whole += 1
    return UNIT * (whole - 1) + (UNIT * amount >> whole)


def neighbours_of(game: Game, player: Player) -> list[Player]:
    """The other civilizations that began on the same land, fallen or not, so that no conquest changes what counts."""
    others = [other for other in game.players[: game.civilizations] if other is not player]
    return [other for other in others if game.world.regions.can_walk(player.start, other.start)]


def _advances_for_a_ship(game: Game, player: Player) -> i64:
    is_needed = filled(ADVANCES + 1, 0)
    for building in (APOLLO_PROGRAM, SS_STRUCTURAL, SS_COMPONENT, SS_MODULE):
        _mark(game, game.rules.buildings[building].needs, is_needed)
    return sum(is_needed[advance] == 1 and player.knows(advance) for advance in range(i64(ADVANCES)))


def _mark(game: Game, advance: i64, is_needed: vec[i64]) -> None:
    if advance != NONE and not is_needed[advance]:
        is_needed[advance] = 1
        _mark(game, game.rules.advances[advance].needs, is_needed)
        _mark(game, game.rules.advances[advance].also_needs, is_needed)


def _arrives_first(game: Game, player: Player) -> bool:
    arrives_on = player.spaceship.arrives_on
    if arrives_on == NONE or arrives_on > game.scenario.max_turns:
        return False
    return not any(other.spaceship.is_flying() and other.spaceship.arrives_on < arrives_on for other in game.players)

"""The columns of `empire` about other civilizations: each by itself, and the allies and the rivals together."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.fog.view import View
from ...sim.mechanics.deals import advances_to_ask, advances_to_give
from ...sim.numbers import FAR, SeatNumber, Tile, bit, has_bit
from ...sim.rules.rows import NUCLEAR
from ...sim.state.talks import DECLINED
from ...sim.state.teams import ALLIES, ENEMIES, NEUTRAL
from ..columns import Count, Flag, Group, Mark, Page, Share, Table, fading
from .spaceship import SHIP, draw_ship

CLOSE: Final = 4  # steps from a city

RIVAL: Final = Table()
IN_GAME: Final = Flag(RIVAL, "in_game", "There is such a rival, and it has not been eliminated")
MET: Final = Flag(RIVAL, "met", "The two have met")
AT_WAR: Final = Flag(RIVAL, "at_war", "They have met, and the seat may attack it")
AT_PEACE: Final = Flag(RIVAL, "at_peace", "The seat keeps a peace with it")
ALLIED: Final = Flag(RIVAL, "allied", "The seat regards it as an ally")
WANTS_PEACE: Final = Flag(RIVAL, "wants_peace", "The seat's own stance towards it is peace")
CANCEL_PLANNED: Final = Flag(RIVAL, "cancel_planned", "The seat has given notice to end the peace")
CITIES_SEEN: Final = Count(RIVAL, "cities_seen", 8, "Its known cities")
POPULATION_SEEN: Final = Count(RIVAL, "population_seen", 30, "Their sizes when last seen, summed")
MIGHT_SEEN: Final = Count(RIVAL, "might_seen", 80, "The attack and defence of its units seen lately, summed")
SCORE: Final = Count(RIVAL, "score", 80, "Its points, which are 0 under fog")
SCORE_SHARE: Final = Share(RIVAL, "score_share", "Those, of its points and the seat's together", since=1)
POPULATION_SHARE: Final = Share(RIVAL, "population_share", "Likewise for `population_seen`", since=1)
MIGHT_SHARE: Final = Share(RIVAL, "might_share", "Likewise for `might_seen`", since=1)
BEST_ATTACK: Final = Count(RIVAL, "best_attack", 6, "The highest attack among its units seen lately", since=1)
BEST_DEFENCE: Final = Count(RIVAL, "best_defence", 4, "The highest defence, in its known cities too", since=1)
WALLED: Final = Share(RIVAL, "walled", "Its known cities that have walls", since=1)
FRESHNESS: Final = Mark(
    RIVAL, "freshness", "0, or 20 / (turns + 20)", "How lately those were seen, on average", since=1
)
NEARNESS: Final = Mark(RIVAL, "nearness", "0, or 8 / (steps + 8)", "How near they come to the seat's cities", since=1)
AT_THE_GATES: Final = Count(
    RIVAL,
    "attack_nearby",
    12,
    f"The attack of its units seen lately within {CLOSE} steps of the seat's cities",
    since=1,
)
AHEAD: Final = Count(RIVAL, "advances_ahead", 4, "Advances that it had at the last talks, and the seat lacks", since=1)
BEHIND: Final = Count(RIVAL, "advances_behind", 4, "Those that the seat has, and it lacked", since=1)
OFFERS: Final = Flag(RIVAL, "offers", "Its offer waits for the seat's answer", since=1)
HAS_DECLINED: Final = Flag(RIVAL, "declined", "It declined the offer that the seat made at the last talks", since=1)
BOUND: Final = Count(RIVAL, "bound", 8, "Turns for which a deal still keeps the seat at peace with it", since=1)
ITS_SHIP: Final = Group(RIVAL, SHIP, ["ship_"], "of its spaceship", since=1)

CAMP: Final = Table(since=1)
MEMBERS: Final = Count(CAMP, "left", 2, "How many are in the game")
CITIES: Final = Count(CAMP, "cities", 10, "Their known cities")
POPULATION: Final = Count(CAMP, "population", 80, "The sizes of those when last seen, summed")
ATTACK: Final = Count(CAMP, "attack", 80, "The attack of their units seen lately, summed")
DEFENCE: Final = Count(CAMP, "defence", 80, "Their defence, summed")
BESET: Final = Count(
    CAMP,
    "beset",
    12,
    f"The attack within {CLOSE} steps of those cities: the enemy's for allies, and else the seat's own",
)


@final
@mypyc_attr(acyclic=True)
class Known:
    """What the seat has seen of some civilizations, which are given by a bit for each."""

    def __init__(self, view: View, seats: i64) -> None:
        self.sites: list[Tile] = []  # of their cities
        self.population: i64 = 0
        self.walled: i64 = 0
        self.turns_unseen: i64 = 0  # summed over the cities
        self.attack: i64 = 0
        self.defence: i64 = 0
        self.best_attack: i64 = 0
        self.best_defence: i64 = 0
        for city in view.intel.known_cities():
            if has_bit(seats, city.owner):
                self.sites.append(city.tile)
                self.population += city.size
                self.walled += i64(city.walls)
                self.turns_unseen += view.turn() - city.turn
                self.best_defence = max(self.best_defence, city.defence)
        for seen in view.intel.units_seen():
            if has_bit(seats, seen.owner):
                self.attack += seen.kind.attack
                self.defence += seen.kind.defence
                self.best_attack = max(self.best_attack, 0 if seen.kind.id == NUCLEAR else seen.kind.attack)
                self.best_defence = max(self.best_defence, seen.kind.defence)


def draw_rival(page: Page, view: View, rival: SeatNumber) -> None:
    me, known = view.me, Known(view, bit(rival))
    IN_GAME.put(page, True)
    MET.put(page, me.has_met(rival))
    AT_WAR.put(page, me.has_met(rival) and me.regard[rival] == ENEMIES)
    AT_PEACE.put(page, me.regard[rival] == NEUTRAL)
    ALLIED.put(page, me.regard[rival] == ALLIES)
    WANTS_PEACE.put(page, has_bit(me.wants_peace, rival))
    CANCEL_PLANNED.put(page, has_bit(me.cancel_planned, rival))
    CITIES_SEEN.put(page, len(known.sites))
    POPULATION_SEEN.put(page, known.population)
    MIGHT_SEEN.put(page, known.attack + known.defence)
    SCORE.put(page, view.score_of(rival))
    if SCORE_SHARE.is_on(page):
        _standing(page, view, rival, known)
        _talks(page, view, rival)
        ITS_SHIP.enter_from(page, page.at)
        draw_ship(page, view, rival)


def _standing(page: Page, view: View, rival: SeatNumber, known: Known) -> None:
    me = view.me
    own_sites = [city.tile for city in me.cities]
    population: i64 = sum(city.size for city in me.cities)
    might = known.attack + known.defence
    SCORE_SHARE.put(page, view.score_of(rival), view.score_of(rival) + me.score)
    POPULATION_SHARE.put(page, known.population, known.population + population)
    MIGHT_SHARE.put(page, might, might + me.tables.military_table)
    BEST_ATTACK.put(page, known.best_attack)
    BEST_DEFENCE.put(page, known.best_defence)
    WALLED.put(page, known.walled, len(known.sites))
    AT_THE_GATES.put(page, _attack_near(view, bit(rival), own_sites))
    if known.sites:
        FRESHNESS.put(page, fading(known.turns_unseen // len(known.sites), 20))
    if own_sites:
        for tile in known.sites:
            NEARNESS.put(page, fading(_steps_to_nearest(view, tile, own_sites), 8))


def _talks(page: Page, view: View, rival: SeatNumber) -> None:
    OFFERS.put(page, view.offer_from(rival) is not None)
    BOUND.put(page, view.turns_bound(rival))
    talks = view.talks_with(rival)
    if talks is not None:
        AHEAD.put(page, len(advances_to_ask(view.me, rival)))
        BEHIND.put(page, len(advances_to_give(view.me, rival)))
        HAS_DECLINED.put(page, talks.status == DECLINED)


def draw_camp(page: Page, view: View, of_allies: bool) -> None:
    seats: i64 = 0
    members: i64 = 0
    enemies: i64 = 0
    for seat in range(view.civilizations + 1):
        enemies |= bit(seat) if view.is_enemy(seat) else 0
        if seat not in (view.seat, view.barbarians) and view.is_in_game(seat) and view.is_ally(seat) == of_allies:
            seats |= bit(seat)
            members += 1
    if members > 0:
        known = Known(view, seats)
        MEMBERS.put(page, members)
        CITIES.put(page, len(known.sites))
        POPULATION.put(page, known.population)
        ATTACK.put(page, known.attack)
        DEFENCE.put(page, known.defence)
        BESET.put(page, _attack_near(view, enemies, known.sites) if of_allies else _own_attack_near(view, known.sites))


def _attack_near(view: View, seats: i64, sites: list[Tile]) -> i64:
    attack: i64 = 0
    for seen in view.intel.units_seen():
        if has_bit(seats, seen.owner) and _steps_to_nearest(view, seen.tile, sites) <= CLOSE:
            attack += seen.kind.attack
    return attack


def _own_attack_near(view: View, sites: list[Tile]) -> i64:
    attack: i64 = 0
    for unit in view.me.units:
        if _steps_to_nearest(view, unit.tile, sites) <= CLOSE:
            attack += unit.kind.attack
    return attack


def _steps_to_nearest(view: View, tile: Tile, sites: list[Tile]) -> i64:
    fewest: i64 = FAR
    for site in sites:
        fewest = min(fewest, view.grid.steps(tile, site))
    return fewest

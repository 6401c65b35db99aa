"""The choices of Settlers, Caravans and Diplomats."""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from ...sim.mechanics.caravans import SHORTEST_HOME_ROUTE
from ...sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT
from ...sim.mechanics.orders import BUILD_FORTRESS
from ...sim.mechanics.works import fortress_turns
from ...sim.numbers import FAR, NONE, Tile, filled, is_among
from ...sim.state.objects import Unit
from ..knowledge.danger import risk_at, steps_to_a_rival
from ..knowledge.mission import IMPROVE, SETTLE, SUBVERT, TRADE
from ..knowledge.notes import Staff
from ..knowledge.sites import best_job, is_free_site, job_gain, job_turns, site_worth
from .choice import AID_WONDER, BUILD_A_FORTRESS, FOUND, INTRIGUE, JOIN, OPEN_TRADE, REHOME, WORK, Choice
from .places import Journeys, errand_to, turns_to
from .shortlist import Shortlist

NEAR_SITES: Final = 3  # steps, within which sites are judged afresh; further ones are as the last survey found them
WORTH_OF_A_TURN: Final = 5  # on the scale of sites
FARTHEST_WORKS: Final = 6


def offer_sites(staff: Staff, settlers: Unit, choices: list[Choice]) -> None:
    if len(staff.me.cities) >= staff.view.most_cities:
        return
    claimed = vec[i64]([each.tile for each in staff.notes.roster if each.kind == SETTLE and each.unit is not settlers])
    near = Shortlist(4)
    far = Shortlist(2)
    overseas = Shortlist(2)
    land = staff.view.land(settlers.tile)
    for tile in staff.grid.square(settlers.tile, NEAR_SITES):
        if _is_unclaimed(staff, tile, claimed) and staff.view.land(tile) == land and tile != settlers.tile:
            near.consider(tile, WORTH_OF_A_TURN * staff.grid.steps(settlers.tile, tile) - site_worth(staff, tile))
    last_land: i64 = NONE
    is_reachable = False
    for place in range(i64(len(staff.notes.sites))):
        tile = staff.notes.sites[place]
        steps = staff.grid.steps(settlers.tile, tile)
        if staff.view.land(tile) != last_land:
            last_land = staff.view.land(tile)
            is_reachable = turns_to(staff, settlers, tile) != FAR
        shortlist = far if last_land == land else overseas
        cost = WORTH_OF_A_TURN * steps - staff.notes.site_worths[place]
        if is_reachable and (steps > NEAR_SITES or last_land != land) and shortlist.has_place_for(cost):
            if _is_unclaimed(staff, tile, claimed):
                shortlist.consider(tile, cost)
    here = filled(i64(is_free_site(staff, settlers.tile)), settlers.tile)
    for tile in extend(extend(extend(here, near.tiles()), far.tiles()), overseas.tiles()):
        choice = errand_to(staff, settlers, FOUND, tile, NONE)
        choice.turns += i64(tile != settlers.tile)  # it arrives with no move left
        choice.worth = site_worth(staff, tile)
        choice.risk = max(0, 100 - 20 * min(5, steps_to_a_rival(staff, tile)))
        choices.append(choice)


def _is_unclaimed(staff: Staff, tile: Tile, claimed: vec[i64]) -> bool:
    if not is_free_site(staff, tile) or staff.shuns(tile):
        return False
    for other in claimed:
        if staff.grid.steps(tile, other) <= 1:
            return False
    return True


def offer_works(staff: Staff, settlers: Unit, choices: list[Choice]) -> None:
    """On tiles that its cities work; and joining the nearest city that has room."""
    view = staff.view
    works = Shortlist(3)
    homes = Shortlist(1)
    land = view.land(settlers.tile)
    for city in staff.me.cities:
        steps = staff.grid.steps(settlers.tile, city.tile)
        if view.land(city.tile) != land:
            continue
        if city.size < LARGEST_WITHOUT_AQUEDUCT and not staff.shuns(city.tile):
            homes.consider(city.tile, steps)
        if steps > FARTHEST_WORKS:
            continue
        for tile in city.worked:
            key = best_job(view, tile)
            if key != NONE and view.land(tile) == land and staff.sent(IMPROVE, tile) == 0 and not staff.shuns(tile):
                turns = staff.grid.steps(settlers.tile, tile) + job_turns(view, tile, key)
                works.consider(tile, -100 * job_gain(view, tile, key) // turns)
    for tile in works.tiles():
        choice = errand_to(staff, settlers, WORK, tile, best_job(view, tile))
        choice.turns += i64(tile != settlers.tile) + job_turns(view, tile, choice.option)
        choice.worth = job_gain(view, tile, choice.option)
        choice.risk = risk_at(staff, tile, 8)
        choices.append(choice)
    for tile in homes.tiles():
        choices.append(errand_to(staff, settlers, JOIN, tile, NONE))


def offer_trade(staff: Staff, caravan: Unit, choices: list[Choice]) -> None:
    view = staff.view
    wonders = Shortlist(3)
    markets = Shortlist(4)
    home = view.home_of(caravan)
    journeys = Journeys(staff, caravan)
    for city in staff.me.cities:
        if staff.rules.is_wonder(city.item) and not staff.shuns(city.tile):
            if city.shield_store + caravan.kind.cost * staff.sent(TRADE, city.tile) < view.shields_needed(city.item):
                wonders.consider(city.tile, journeys.turns_to(city.tile))
    own = vec[i64]([city.tile for city in staff.me.cities])
    for tile in extend(own, vec[i64]([known.tile for known in staff.intel.known_cities()])):
        if home is not None and not is_among(tile, home.routes) and not staff.shuns(tile):
            is_abroad = not view.holds(tile) or view.land(tile) != view.land(home.tile)
            if is_abroad or staff.grid.distance(home.tile, tile) >= SHORTEST_HOME_ROUTE:
                markets.consider(tile, journeys.turns_to(tile))
    for tile in wonders.tiles():
        choice = errand_to(staff, caravan, AID_WONDER, tile, NONE)
        builder = view.own_city_on(tile)
        assert builder is not None
        choice.option = builder.item
        choice.cost = view.shields_needed(builder.item) - builder.shield_store
        choice.sent = staff.sent(TRADE, tile)
        choices.append(choice)
    for tile in markets.tiles():
        assert home is not None
        choice = errand_to(staff, caravan, OPEN_TRADE, tile, NONE)
        choice.worth = home.base_trade * (1 if view.holds(tile) else 2)
        choice.sent = staff.sent(TRADE, tile)
        choices.append(choice)


def offer_intrigue(staff: Staff, diplomat: Unit, choices: list[Choice]) -> None:
    victims = Shortlist(4)
    for city in staff.intel.known_cities():
        if staff.view.is_enemy(city.owner) and not staff.shuns(city.tile):
            victims.consider(city.tile, turns_to(staff, diplomat, city.tile))
    for tile in staff.notes.foes:
        if len(staff.view.units_on(tile)) == 1 and not staff.shuns(tile) and turns_to(staff, diplomat, tile) == 0:
            victims.consider(tile, 0)
    for tile in victims.tiles():
        choice = errand_to(staff, diplomat, INTRIGUE, tile, i64(staff.intel.holder[tile]))
        known = staff.intel.cities.get(tile)
        choice.worth = staff.view.units_on(tile)[0].kind.cost if known is None else 40 * known.size
        choice.sent = staff.sent(SUBVERT, tile)
        choices.append(choice)


def offer_fortress(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """Where it stands."""
    if staff.view.can_order(unit, BUILD_FORTRESS):
        choice = errand_to(staff, unit, BUILD_A_FORTRESS, unit.tile, NONE)
        ground = staff.rules.terrain[i64(staff.intel.terrain[unit.tile])]
        choice.turns = fortress_turns(ground)
        choice.strength = 50 * ground.defence
        choice.risk = risk_at(staff, unit.tile, staff.view.defence_of(unit))
        choices.append(choice)


def offer_homes(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """The nearest cities that are not its home."""
    home = staff.view.home_of(unit)
    homes = Shortlist(2)
    for city in staff.me.cities:
        if city is not home and not staff.shuns(city.tile) and (city.tile != unit.tile or unit.moves > 0):
            if turns_to(staff, unit, city.tile) != FAR:
                homes.consider(city.tile, staff.grid.steps(unit.tile, city.tile))
    for tile in homes.tiles():
        choice = errand_to(staff, unit, REHOME, tile, NONE)
        new_home = staff.view.own_city_on(tile)
        assert new_home is not None
        choice.strength = new_home.shields - new_home.support
        choice.worth = 0 if home is None else home.support
        choice.cost = i64(new_home.supported >= staff.me.government.free_units * new_home.size)
        choices.append(choice)

"""Why an order is not legal, in the game's words. The engine decides whether it is; these only explain."""

from ...sim.fog.view import View
from ...sim.mechanics.government import next_review
from ...sim.mechanics.production import is_defence
from ...sim.numbers import NONE, has_bit
from ...sim.rules.records import FIRST_BUILDING, FUTURE_TECHNOLOGY, SEA, Building, UnitType
from ...sim.rules.rows import (
    ANARCHY,
    COURTHOUSE,
    FACTORY,
    HYDRO_PLANT,
    MANUFACTURING_PLANT,
    NUCLEAR,
    NUCLEAR_FISSION,
    PALACE,
)
from ...sim.state.objects import City
from ...sim.state.talks import A_PEACE, AN_ADVANCE, SOME_GOLD, UNMADE, Offer
from .arguments import advance_name
from .records.race import parts_in_words, spaceship_in
from .records.things import next_talks


def _lacking(view: View, *advances: int) -> str:
    names = [advance_name(view.rules, advance) for advance in advances if not view.me.knows(advance)]
    return f"it needs {' and '.join(names)}" if names else ""


def _outdated(view: View, successor: int) -> str:
    is_obsolete = successor != NONE and view.me.knows(successor)
    return f"{advance_name(view.rules, successor)} has made it obsolete" if is_obsolete else ""


def why_not_build(view: View, city: City, item: int) -> str:
    if city.bought_on == view.turn():
        return f"it has bought {view.rules.item_name(city.item)} this turn"
    if item < FIRST_BUILDING:
        return _why_not_train(view, city, view.rules.units[item])
    return _why_not_erect(view, city, view.rules.buildings[item - FIRST_BUILDING])


def _why_not_train(view: View, city: City, kind: UnitType) -> str:
    needs = (kind.needs, NUCLEAR_FISSION) if kind.id == NUCLEAR else (kind.needs,)
    if reason := _lacking(view, *needs) or _outdated(view, kind.obsoleted_by):
        return reason
    if kind.domain == SEA and not view.is_shore(city.tile):
        return "only a port builds ships"
    if len(view.me.units) >= view.most_units:
        return f"the seat has {view.most_units} units, which is the limit"
    return "nobody has built the Manhattan Project"


def _why_not_erect(view: View, city: City, building: Building) -> str:
    if city.has(building.id):
        return "it has one already"
    if view.rules.is_part(FIRST_BUILDING + building.id):
        return _why_no_ship(view) or _lacking(view, building.needs) or "the spaceship has room for no more of those"
    if building.id == PALACE and view.me.spaceship.is_begun():
        return "the capital cannot move once a spaceship is begun"
    if reason := _lacking(view, building.needs):
        return reason
    if building.wonder:
        builder = "this seat" if has_bit(view.me.wonders, building.id) else "a rival"
        return _outdated(view, building.obsoleted_by) or f"{builder} has built that wonder, and there is only one"
    if building.needs_building != NONE and not city.has(building.needs_building):
        return f"it needs a {view.rules.buildings[building.needs_building].name} in the city"
    if building.id in (COURTHOUSE, FACTORY):
        rival = PALACE if building.id == COURTHOUSE else MANUFACTURING_PLANT
        return f"its {view.rules.buildings[rival].name} does that work"
    if not city.has(FACTORY) and not city.has(MANUFACTURING_PLANT):
        return "it needs a Factory in the city"
    return "it has power already" + ", or no River or Mountains beside it" * (building.id == HYDRO_PLANT)


def why_not_buy(view: View, city: City) -> str:
    price = view.price_to_buy(city)
    if price == 0:
        return "it is paid for, and will be finished next turn"
    if not view.can_build(city, city.item):
        return why_not_build(view, city, city.item)
    if city.rioting and city.item < FIRST_BUILDING:
        return "a city that riots cannot buy units"
    if view.is_closing() and not is_defence(view.rules, city.item):
        return f"in the last {view.rules.constants.settling_in} turns gold buys only defenders and City Walls"
    return f"the price is {price} gold, and the treasury holds {view.me.gold}"


def why_not_research(view: View, advance: int) -> str:
    if advance == FUTURE_TECHNOLOGY:
        reason = "" if view.me.advances == FUTURE_TECHNOLOGY else "it comes after all other advances"
    elif view.me.knows(advance):
        reason = "it is known already"
    else:
        reason = _lacking(view, view.rules.advances[advance].needs, view.rules.advances[advance].also_needs)
    return reason or f"{advance_name(view.rules, view.me.researching)} is under way, and must be finished first"


def why_not_adopt(view: View, government: int) -> str:
    if government == ANARCHY:
        return "it only comes between two governments"
    if not view.can_adopt(government):
        return _lacking(view, view.rules.governments[government].needs)
    is_anarchy = view.me.government.id == ANARCHY
    soonest = max(view.turn() + 1, view.me.anarchy_ends if is_anarchy else 0)
    turn = next_review(view.rules, soonest)
    return "there is anarchy, and " * is_anarchy + f"the government can next be changed on turn {turn}"


def why_no_stance(view: View, rival: int) -> str:
    if not view.is_in_game(rival):
        return "it is out of the game"
    if view.is_ally(rival):
        return "it is an ally, and only the game file makes and breaks alliances"
    return "this game has no diplomacy" if view.me.has_met(rival) else "the seat has not met it yet"


def _why_no_ship(view: View) -> str:
    if not view.has_spaceship:
        return "this game has no spaceship"
    if view.apollo_builder() == NONE:
        return "nobody has built the Apollo Program"
    if view.me.spaceship.is_flying():
        return f"the spaceship has been launched, and arrives on turn {view.me.spaceship.arrives_on}"
    return "a spaceship needs a capital, so build a Palace first" * (view.me.capital == NONE)


def why_not_launch(view: View) -> str:
    race = spaceship_in(view)
    return _why_no_ship(view) or f"it still needs {parts_in_words(race.lacks) if race else ''}"


def why_not_offer(view: View, offer: Offer) -> str:
    rival, give, ask = offer.receiver, offer.give, offer.ask
    talks = view.talks_with(rival)
    if talks is None or not view.is_talking(rival):
        return _why_no_talks(view, rival)
    if give.kind == ask.kind == SOME_GOLD:
        return "gold cannot be traded for gold"
    if A_PEACE in (give.kind, ask.kind) and not view.has_stance_towards(rival):
        return "this game has no diplomacy, and so no peace"
    if give.kind == AN_ADVANCE and not view.me.knows(give.amount):
        return f"this seat does not know {give.words(view.rules)}"
    if give.kind == AN_ADVANCE and talks.known[give.amount]:
        return f"it knows {give.words(view.rules)} already"
    if ask.kind == AN_ADVANCE and view.me.knows(ask.amount):
        return f"this seat knows {ask.words(view.rules)} already"
    if ask.kind == AN_ADVANCE and not talks.known[ask.amount]:
        return f"it does not know {ask.words(view.rules)}"
    return f"the treasury holds only {view.me.gold} gold"


def _why_no_talks(view: View, rival: int) -> str:
    if not view.has_deals:
        return "this game has no deals"
    if not view.is_in_game(rival):
        return "it is out of the game"
    if view.is_ally(rival):
        return "it is an ally, and deals are made with rivals"
    if not view.me.has_met(rival):
        return "the seat has not met it yet"
    last, turn = view.talks_with(rival), next_talks(view, rival)
    has_offered = last is not None and last.turn == view.turn() and last.status != UNMADE
    later = "the game is too near its end for more talks" if turn is None else f"the next talks are on turn {turn}"
    return "talks allow one offer, and " * has_offered + later


def why_not_accept(view: View, offer: Offer) -> str:
    if offer.ask.gold() > view.me.gold:
        return f"the treasury holds only {view.me.gold} gold"
    if offer.give.kind == AN_ADVANCE and view.me.knows(offer.give.amount):
        return f"this seat has learnt {offer.give.words(view.rules)} meanwhile"
    return _why_no_talks(view, offer.proposer)

"""Carrying out the model's standing orders. Doing it twice in a turn changes nothing."""

import contextlib
from collections.abc import Iterator

from ...sim.errors import InputError
from ..seat.records.names import city_name
from ..seat.records.things import ForeignCity, Matter
from ..seat.view import View
from .desk import Desk
from .phrases import listed, some
from .production import is_idle, keep_busy, would_empty

TURNS_IN_HAND = 5  # for which the treasury must cover a deficit


def carry_out(desk: Desk) -> list[str]:
    """Returns what the model should be told, beyond the events."""
    _research(desk)
    _govern(desk)
    _balance(desk)
    told = list(keep_busy(desk))
    _spend(desk)
    return told


def _research(desk: Desk) -> None:
    """Spare science may pay for several advances at once."""
    goals = desk.standing.goals
    while goals:
        if goals[0] in desk.view.advances:
            goals.pop(0)
        elif desk.view.researching is None:
            desk.seat.research(desk.seat.way_to(goals[0])[0])
            desk.credit(Matter("research"))
        else:
            return


def _govern(desk: Desk) -> None:
    if (government := desk.standing.government) and government in desk.view.can_adopt:
        desk.book.shown.append(government_question(desk.view))
        desk.seat.adopt(government)
        desk.standing.government = None
        desk.credit(Matter("government"))


def government_question(view: View) -> str:
    """It is a new one once there is a new government to choose."""
    return f"government {listed(view.can_adopt)}"


def _balance(desk: Desk) -> None:
    if not desk.standing.most_science:
        return
    view, counsel = desk.view, desk.counsel
    rates = range(10 - view.luxury_rate, -1, -1)
    science = next((rate for rate in rates if can_afford(view, counsel.revenue(rate, view.luxury_rate)[0])), 0)
    if science != view.science_rate:
        desk.credit(Matter("rates"))
    if science != view.science_rate or desk.is_delegated(Matter("rates")):
        desk.seat.set_rates(science, view.luxury_rate)


def can_afford(view: View, gold_a_turn: int) -> bool:
    return view.gold + TURNS_IN_HAND * gold_a_turn >= 0


def _spend(desk: Desk) -> None:
    """On items that are begun, since others cost double. The cheapest go first."""
    if desk.standing.reserve is None:
        return
    view = desk.view
    spare = view.gold - desk.standing.reserve
    for city in sorted(view.cities, key=lambda city: city.price):
        if city.can_buy and city.price <= spare and city.shields_stored > 0 and city.turns != 1:
            if not is_idle(desk, view, city) and not would_empty(desk, view, city, city.making, 1):
                desk.seat.buy(city)
                desk.book.bought.append(city.id)
                desk.credit(Matter("treasury"))
                spare -= city.price


def may_attack(view: View, city: ForeignCity) -> bool:
    return all(each.relation == "war" or each.notice_given for each in view.rivals if each.id == city.owner)


def press_the_attacks(desk: Desk) -> Iterator[str]:
    """Once a turn, units whose assault has lapsed are sent again. Yields why each attack that is over has ended."""
    for target, ids in list(desk.standing.attacks.items()):
        view = desk.view
        city = next((city for city in view.foreign_cities if city.id == target), None)
        units = [unit for unit in view.units if unit.id in ids]
        if city is None or not units or not may_attack(view, city):
            del desk.standing.attacks[target]
            why = "it has fallen" if city is None else "you are at peace" if units else "no unit is left of it"
            yield f"the attack on {city_name(target)} is over: {why}"
            continue
        desk.standing.attacks[target] = [unit.id for unit in units]
        for unit in units:
            if (unit.mission, unit.target) != ("assault", city.at):
                with contextlib.suppress(InputError):  # the one before it may have taken the city
                    desk.seat.order(unit, "assault", city.at)
                    desk.credit(unit)


def in_words(desk: Desk) -> list[str]:
    """As the orders that would give them."""
    standing = desk.standing
    orders = [f"research {listed(standing.goals)}"] * bool(standing.goals)
    orders += [f"plan {listed(standing.plan)}"] * bool(standing.plan)
    orders += [f"adopt {standing.government}"] * bool(standing.government)
    orders += ["science most"] * standing.most_science
    orders += [f"spend above {standing.reserve} gold"] * (standing.reserve is not None)
    return orders + [
        f"attack {city_name(city)} with {some(len(ids), 'unit')}" for city, ids in standing.attacks.items()
    ]

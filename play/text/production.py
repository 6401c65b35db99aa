"""What cities build: each its own queue, and then what the plan for all of them wants."""

from collections.abc import Iterator
from itertools import islice
from statistics import median

from ..seat.handbook import smallest_ship
from ..seat.records.rulebook import Table
from ..seat.records.things import City
from ..seat.view import View
from .desk import Desk
from .notebook import Wish

ROLES = {"defender": "defend", "attacker": "attack"}  # words for the best land unit of a role that a city can make
SETTLERS = "Settlers"


def is_meant(rules: Table, word: str, item: str) -> bool:
    kind = rules.units.get(item)
    return word == item or (kind is not None and kind.domain == "land" and kind.role == ROLES.get(word))


def item_for(rules: Table, city: City, word: str) -> str | None:
    """None if the city cannot build it."""
    if word not in ROLES:
        return word if word in city.can_build else None
    kinds = [rules.units[item] for item in city.can_build if is_meant(rules, word, item)]
    strength = "defence" if word == "defender" else "attack"
    return max(kinds, key=lambda kind: (kind[strength], kind.moves, -kind.cost)).name if kinds else None


def turns_for(rules: Table, city: City, item: str) -> int | None:
    missing = (rules.units.get(item) or rules.buildings[item]).cost - city.shields_stored
    return 1 if missing <= 0 else None if city.shields <= 0 else -(-missing // city.shields)


def would_empty(desk: Desk, view: View, city: City, item: str, turns: int | None = None) -> bool:
    """Settlers take a citizen, who may be the last."""
    if item != SETTLERS or city.size > 1 or len(view.cities) == 1:
        return False
    turns = turns or turns_for(desk.rules, city, item) or 1
    return city.food_stored + city.food * (turns - 1) < desk.counsel.food_to_grow(city)


def next_item(desk: Desk, view: View, city: City) -> str | None:
    """The first of its queue that it can work on."""
    items = (item_for(desk.rules, city, word) for word in desk.standing.queues.get(city.id, []))
    return next((item for item in items if item and not would_empty(desk, view, city, item)), None)


def is_idle(desk: Desk, view: View, city: City) -> bool:
    return city.id not in desk.book.bought and next_item(desk, view, city) is None and not desk.is_delegated(city)


def note_the_work(desk: Desk) -> None:
    """As a turn ends. A city whose item is done or out of date keeps its shields, where the game would pick for it."""
    cities = desk.view.cities
    desk.book.stocks = {city.id: (city.shields_stored, city.rioting) for city in cities}
    for city in cities:
        if city.making not in city.can_build and not desk.is_delegated(city):
            desk.seat.build(city, city.making)


def strike_off_the_finished(desk: Desk) -> Iterator[tuple[City, str]]:
    """As a turn begins. Only finishing an item leaves a working city without shields."""
    cities, queues = desk.view.cities, desk.standing.queues
    for lost in queues.keys() - {city.id for city in cities}:
        del queues[lost]
    for city in cities:
        if city.id not in desk.book.stocks or city.shields_stored > 0:
            continue
        stored, rioted = desk.book.stocks[city.id]
        if stored > 0 or (city.shields > 0 and not rioted):
            queue = queues.get(city.id, [])
            if word := next((word for word in queue if is_meant(desk.rules, word, city.making)), None):
                queue.remove(word)
                _save_shields(desk, city)
            yield city, city.making


def _save_shields(desk: Desk, city: City) -> None:
    """The game would repeat a unit or a part that was ordered once. Shields are kept when the next order comes."""
    rules = desk.rules
    barred = ("Palace", "Apollo Program", "Manhattan Project", *smallest_ship(rules))  # these change more than a city
    stores = [rules.buildings[item] for item in city.can_build if item in rules.buildings and item not in barred]
    if stores and city.making in city.can_build and not desk.is_delegated(city):
        desk.seat.build(city, max(stores, key=lambda row: row.cost).name)


def keep_busy(desk: Desk) -> Iterator[str]:
    """The most productive cities pick from the plan first. Yields what the model should be told."""
    view = desk.view
    for city in sorted(view.cities, key=lambda city: -city.shields):
        if city.id in desk.book.bought:
            continue
        queue = desk.standing.queues.setdefault(city.id, [])
        while queue and item_for(desk.rules, city, queue[0]) is None:
            yield f"{city.name} cannot build {queue.pop(0)}, and passes over it."
        if next_item(desk, view, city) is None:
            queue += islice((wish.item for wish in desk.standing.plan if _is_wanted(desk, view, city, wish)), 1)
        if item := next_item(desk, view, city):
            if item != city.making or city.shields_stored == 0:
                desk.credit(city)
            if item != city.making or desk.is_delegated(city):
                desk.seat.build(city, item)


def _is_wanted(desk: Desk, view: View, city: City, wish: Wish) -> bool:
    rules, queues = desk.rules, desk.standing.queues
    item = item_for(rules, city, wish.item)
    if item is None or would_empty(desk, view, city, item):
        return False
    makers = [city.id] if wish.per_city else list(queues)
    queued = sum(word == wish.item or is_meant(rules, wish.item, word) for each in makers for word in queues[each])
    if item in rules.units:
        units = [unit for unit in view.units if not wish.per_city or unit.home == city.id]
        kept = sum(_counts_as(rules, view, wish.item, unit.type) for unit in units)
        return wish.count is None or kept + queued < wish.count
    is_part = item in smallest_ship(rules)
    if not (is_part or rules.buildings[item].wonder):
        return True
    if city.shields < median(each.shields for each in view.cities):
        return False
    if is_part and view.spaceship:
        return bool(view.spaceship.parts[item] + queued < (wish.count or smallest_ship(rules)[item]))
    return queued == 0


def _counts_as(rules: Table, view: View, word: str, kind: str) -> bool:
    """An obsolete unit is no longer counted for its role, and so is replaced."""
    return word == kind or (is_meant(rules, word, kind) and rules.units[kind].obsoleted_by not in view.advances)

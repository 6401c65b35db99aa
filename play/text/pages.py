"""The status page, and a close look at one thing."""

import re
from collections.abc import Sequence

from ...configs.files import tidy
from ..seat.page import close_up, doing
from ..seat.records.names import At, goal_words, player_name
from ..seat.records.race import parts_in_words
from ..seat.records.things import City, ForeignCity, Matter, Rival, Unit
from ..seat.view import View
from . import decisions, standing
from .desk import Desk
from .phrases import LONGEST_REPLY, clipped, fitted, listed, page, place, sentence, some, tallied, time_of
from .production import is_idle, turns_for
from .reading import NUMBER, PLACE, RefusalError, any_city, nearest, place_in, quoted, rival_in, units_in

REACH = 6  # tiles from the middle of a close-up to its edge
LINES_TO_A_PAGE = 25
LISTS = ("cities", "units", "foreign cities", "foreign units")
OUTCOMES = {"win": "you have won", "loss": "you have lost", "draw": "it is a draw"}
CAUSES = {"conquest": "by conquest", "spaceship": "by spaceship", "score": "on points"}


def status(desk: Desk) -> str:
    view = desk.view
    citizens = some(sum(city.size for city in view.cities), "citizen")
    missions = tallied(unit.mission or "without a mission" for unit in view.units)
    waiting = decisions.needs(desk) if desk.seat.outcome is None else []
    top = [
        f"Turn {view.turn} of {view.max_turns}. You are player {view.seat}.",
        ending(desk) if desk.seat.outcome else "",
        *_race(desk, view),
        treasury(desk),
        f"{view.government}. Trade goes {10 * view.science_rate}% to science, {10 * view.luxury_rate}% to luxury and "
        f"the rest to gold. You know {some(len(view.advances), 'advance')}.",
        f"Units: {tallied((unit.type for unit in view.units), 20)}." + f" Missions: {missions}." * bool(view.units),
        *fitted([_rival(view, each) for each in view.rivals], 1300, "({} more rivals: look at each.)"),
    ]
    bottom = [
        clipped(f"Standing orders: {'; '.join(standing.in_words(desk)) or 'none'}.", 900),
        f"Delegated: {delegated(desk)}.",
        f"Waiting for you: {decisions.in_brief(waiting)}." * bool(waiting),
        f"Your notes: {desk.book.notes}" * bool(desk.book.notes),
    ]
    room = min(2200, 5800 - sum(len(line) + 1 for line in (*top, *bottom)))
    cities = fitted([_city_line(desk, view, city) for city in view.cities], room, "({} more: look at cities.)")
    return page(top, f"You have {some(len(view.cities), 'city')}, with {citizens}:" * bool(cities), cities, bottom)


def position(desk: Desk, room: int = LONGEST_REPLY) -> str:
    """For a model that knows nothing of this game so far."""
    lines = status(desk)
    return page(lines.splitlines(), [] if desk.seat.outcome else decisions.listing(desk, room - len(lines) - 300))


def ending(desk: Desk) -> str:
    cause = CAUSES.get(desk.seat._host.cause(), "")
    return f"The game is over: {OUTCOMES[desk.seat.outcome or 'loss']} {cause}".strip() + "."


def delegated(desk: Desk) -> str:
    deputies = desk.delegation.deputies
    groups = [f"{name} to {deputy.form.base}" for name, deputy in deputies.items() if deputy and "/" not in name]
    singles = sum("/" in name for name in deputies)
    return listed(groups) + f", but for {singles} named singly" * (singles > 0)


def treasury(desk: Desk) -> str:
    view, goals = desk.view, desk.standing.goals
    gold = f"{view.gold} gold ({view.income - view.upkeep:+} a turn), {view.science} science a turn."
    if view.researching is None:
        return gold
    turns = max(1, -((view.bulbs - view.bulbs_needed) // view.science)) if view.science else None
    goal = "" if desk.is_delegated(Matter("research")) else ", with no goal"
    if goals:
        goal = f", towards {goals[0]}" * (goals[0] != view.researching)
    return f"{gold} Researching {view.researching} ({time_of(turns)}){goal}."


def _race(desk: Desk, view: View) -> list[str]:
    if view.goal:
        kind, amount = view.goal
        progress = f" So far: {desk.counsel.goal_progress()} of {amount}." * (kind != "hold" and view.seat == 0)
        return [f"Goal: player 0's side must {goal_words(kind, amount)} by turn {view.max_turns}.{progress}"]
    foes = [each for each in view.rivals if each.alive and each.relation != "allied"]
    return [
        f"Points: you have {some(view.score, 'point')}. The most at turn {view.max_turns} win, and rivals' are hidden.",
        f"Conquest: {some(len(foes), 'rival')} left. One is out when it has no city and no Settlers.",
        *_space(desk, view),
    ]


def _space(desk: Desk, view: View) -> list[str]:
    race = view.spaceship
    if race is None:
        return []
    needed = {desk.rules.buildings[name].needs for name in (*race.parts, "Apollo Program")} - {None}
    missing = len({step for advance in needed for step in desk.seat.way_to(advance)})
    facts = [
        f"{'your ship' if ship.seat == view.seat else f'the ship of player {ship.seat}'} arrives on turn "
        f"{ship.arrives_on}, unless the capital at {ship.at} falls"
        for ship in race.launches
    ]
    if all(ship.seat != view.seat for ship in race.launches):
        facts += [f"you lack {some(missing, 'advance')} for a ship"] * (missing > 0)
        facts += ["nobody has built the Apollo Program"] * (not race.can_build)
        state = "can launch" if race.can_launch else f"lacks {parts_in_words(race.lacks)}"
        facts += [f"your ship {state}, and would fly for {some(race.flight, 'turn')}"]
    facts += [
        f"player {ship.seat} has {parts_in_words(ship.parts)}" for ship in race.building if ship.seat != view.seat
    ]
    return [f"Space: {'; '.join(facts)}."]


def _rival(view: View, rival: Rival) -> str:
    if not rival.alive or not rival.met:
        return f"Player {rival.id}: {'not met' if rival.alive else 'out of the game'}."
    cities = [city for city in view.foreign_cities if city.owner == rival.id]
    units = [unit for unit in view.foreign_units if unit.owner == rival.id]
    facts = ["allied" if rival.relation == "allied" else f"at {rival.relation}"]
    facts += [f"you want {rival.stance}"] * (rival.stance not in (None, rival.relation))
    facts += [f"a deal binds the peace for {some(rival.peace_binds, 'turn')}"] * (rival.peace_binds > 0)
    facts += [f"next talks on turn {rival.next_talks}"] * (rival.next_talks is not None)
    seen = [some(len(cities), "city"), some(sum(city.size for city in cities), "citizen"), some(len(units), "unit")]
    seen += [some(len(rival.advances), "advance")] if rival.advances else []
    return f"Player {rival.id}: {listed(facts)}. Seen of it: {listed(seen)}."


def _city_line(desk: Desk, view: View, city: City) -> str:
    work = f"building {city.making} ({time_of(city.turns)})" if city.making in city.can_build else "storing shields"
    facts = [f"size {city.size}", f"{some(city.shields, 'shield')} a turn", some(len(city.garrison), "unit"), work]
    facts += ["no orders"] * is_idle(desk, view, city) + ["rioting"] * city.rioting
    facts += [f"{some(city.threat, 'attack point')} near"] * (city.threat > 0)
    return f"- {city.name} {place(city.at)}: {listed(facts)}."


def look(desk: Desk, words: str) -> str:
    view, words = desk.view, tidy(words).strip("'\". ")
    if city := any_city(view, words):
        lines = _own_city(desk, view, city) if isinstance(city, City) else _foreign_city(desk, view, city)
        return page(lines, _surroundings(view, city.at) if PLACE.fullmatch(words) else [])
    if PLACE.fullmatch(words):
        return page(_surroundings(view, place_in(view, words)))
    if words == "map":
        return page(close_up(view, None, REACH))
    if words == "rates":
        return decisions.labelled(desk, *decisions.matter_question(desk, Matter("rates")))
    if paged := re.fullmatch(rf"({'|'.join(LISTS)})(?: page)?(?: ({NUMBER}))?", words):
        return _list(desk, view, paged[1], int(paged[2] or 1))
    if words.startswith(("player", "rival")):
        return page(_all_of_a_rival(view, rival_in(view, words)))
    if re.fullmatch(rf"[^0-9]*{NUMBER}", words):
        return page(_unit(desk, units_in(view, words)[0]))
    names = [*(city.name for city in view.cities), *(city.name for city in view.foreign_cities), *LISTS, "map", "rates"]
    examples = [*(f"unit {unit.id}" for unit in view.units[:1]), *(f"player {each.id}" for each in view.rivals[:1])]
    raise RefusalError(
        f"there is nothing called {quoted(words)} to look at", [*nearest(words, names, 3), *examples, "(3, 4)"]
    )


def _own_city(desk: Desk, view: View, city: City) -> list[str]:
    counsel, queue = desk.counsel, desk.standing.queues.get(city.id, [])
    price = f", or {city.price} gold to buy" * (city.making in city.can_build and city.price > 0)
    return [
        f"{city}, yours: size {city.size}{', a port' * city.port}{', rioting' * city.rioting}, with "
        f"{some(city.happy, 'happy citizen')} and {some(city.unhappy, 'unhappy citizen')}.",
        f"Each turn: {city.food:+} food ({city.food_stored} of the {counsel.food_to_grow(city)} food to grow), "
        f"{city.shields:+} shields and {city.trade} trade.",
        f"Building {city.making}: {city.shields_stored} of {counsel.shields_to_finish(city)} shields, "
        f"{time_of(city.turns)}{price}."
        if city.making in city.can_build
        else f"It has {city.shields_stored} shields stored.",
        f"Queue: {listed(queue)}.",
        f"Has: {listed(city.buildings)}.",
        f"Inside: {listed(f'{unit.type} {unit.id}' for unit in view.units if unit.at == city.at)}.",
        f"Enemies with {some(city.threat, 'attack point')} in all could soon be here." * (city.threat > 0),
        "Can build: "
        + listed((f"{item} ({time_of(turns_for(desk.rules, city, item))})" for item in city.can_build), 80),
    ]


def _seen(view: View, turn: int, in_sight: bool) -> str:
    return "in sight" if in_sight else f"seen {some(view.turn - turn, 'turn')} ago"


def _foreign_line(view: View, city: ForeignCity) -> str:
    facts = [f"size {city.size}", *["City Walls"] * city.walls, some(city.defenders, "defender")]
    facts += [f"the best with defence {city.defence}"] * (city.defenders > 0)
    if view.cities:
        facts.append(f"{some(min(view.steps(city, own) for own in view.cities), 'tile')} from your nearest city")
    owner = player_name(city.owner, view.barbarians)
    return f"- {city.name} {place(city.at)}, of {owner}: {listed(facts)}, {_seen(view, city.turn, city.in_sight)}."


def _foreign_city(desk: Desk, view: View, city: ForeignCity) -> list[str]:
    counsel = desk.counsel
    kinds = {unit.type: unit for unit in view.units if unit.role == "attack"}
    odds = [f"{kind} {battle.odds}%" for kind, unit in kinds.items() if (battle := counsel.battle(unit, city.at))]
    return [_foreign_line(view, city)[2:], f"Odds of winning one battle there: {listed(odds)}." * bool(odds)]


def _all_of_a_rival(view: View, rival: Rival) -> list[str]:
    theirs = [name for name in rival.advances or () if name not in view.advances]
    ours = [name for name in view.advances if name not in (rival.advances or ())]
    cities = [_foreign_line(view, city) for city in view.foreign_cities if city.owner == rival.id]
    return [
        _rival(view, rival),
        f"At the last talks only it knew: {listed(theirs)}. Only you know: {listed(ours)}." * bool(rival.advances),
        f"Units seen lately: {tallied((unit.type for unit in view.foreign_units if unit.owner == rival.id), 30)}.",
        *fitted(cities, 3000, "({} more: look at foreign cities.)"),
    ]


def _unit_line(unit: Unit) -> str:
    return f"- {unit.type} {unit.id} at {place(unit.at)}: {doing(unit)}."


def _unit(desk: Desk, unit: Unit) -> list[str]:
    options = decisions.unit_options(desk, unit, 16)
    return [
        f"{_unit_line(unit)[2:]} Attack {unit.attack}, defence {unit.defence}.",
        decisions.labelled(desk, "It could", options) if options else "",
    ]


def _foreign_units(view: View, near: At | None = None) -> list[str]:
    stacks: dict[tuple[At, int, int, bool], list[str]] = {}
    for unit in sorted(view.foreign_units, key=lambda unit: (not unit.in_sight, -unit.turn)):
        if near is None or view.steps(near, unit) <= REACH:
            stacks.setdefault((unit.at, unit.owner, unit.turn, unit.in_sight), []).append(unit.type)
    return [
        f"- {tallied(kinds)} at {place(at)}, of {player_name(owner, view.barbarians)}: {_seen(view, turn, in_sight)}."
        for (at, owner, turn, in_sight), kinds in stacks.items()
    ]


def _surroundings(view: View, at: At) -> list[str]:
    planes, (x, y) = view.map, at
    if planes["seen"][y, x]:
        works = [
            name
            for name in ("resource", "road", "railroad", "irrigation", "mine", "fortress", "hut")
            if planes[name][y, x]
        ]
        crops = [
            f"{planes['food'][y, x]} food",
            some(planes["shields"][y, x], "shield"),
            f"{planes['trade'][y, x]} trade",
        ]
        ground = listed([view.terrain_names[planes["terrain"][y, x]], *works])
        tile = f"{place(at)} is {ground}, and gives {listed(crops)} a turn."
    else:
        tile = f"You have never seen {place(at)}."
    cities: Sequence[City | ForeignCity] = [*view.cities, *view.foreign_cities]
    named = [f"{city.name} {place(city.at)}" for city in cities if view.steps(at, city) <= REACH]
    units = sorted(
        (unit for unit in view.units if view.steps(at, unit) <= REACH), key=lambda unit: view.steps(at, unit)
    )
    return [
        tile,
        *close_up(view, at, REACH),
        f"Cities: {listed(named)}." * bool(named),
        *fitted(_foreign_units(view, at), 700, "({} more stacks of foreign units.)"),
        *fitted([_unit_line(unit) for unit in units], 700, "({} more of your units.)"),
    ]


def _list(desk: Desk, view: View, name: str, number: int) -> str:
    lines = {
        "cities": lambda: [_city_line(desk, view, city) for city in view.cities],
        "units": lambda: [_unit_line(unit) for unit in view.units],
        "foreign cities": lambda: [_foreign_line(view, city) for city in view.foreign_cities],
        "foreign units": lambda: _foreign_units(view),
    }[name]()
    pages = -(-len(lines) // LINES_TO_A_PAGE)
    if not lines:
        return sentence(f"you know of no {name}" if name.startswith("foreign") else f"you have no {name}")
    if not 1 <= number <= pages:
        raise RefusalError(f"that list has {some(pages, 'page')}", [f"{name} page {pages}"])
    more = f"Page {number} of {pages}. For the next, look at: {name} page {number + 1}" * (number < pages)
    return page(lines[LINES_TO_A_PAGE * (number - 1) : LINES_TO_A_PAGE * number], more)

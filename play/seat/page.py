"""A view as a page of plain text. However large the map, the page stays of a size that can be read."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .arguments import KEYS, MISSIONS
from .records.names import At, counted, goal_words, player_name
from .records.race import parts_in_words
from .records.things import City, Rival, Unit, term_in_words

if TYPE_CHECKING:
    from .view import View

WIDEST = 48  # tiles of a picture
HIGHEST = 32
LONGEST_LIST = 40  # of foreign things and of events. The seat's own are all given, since it needs their ids
MARKS = {
    "@": "your city",
    "*": "your units",
    "#": "foreign city",
    "!": "foreign units",
    "?": "hut",
    "$": "resource",
    "+": "road",
}


def page_of(view: "View", letters: str, around: At | None) -> str:
    centre = around or next((thing.at for things in (view.cities, view.units) for thing in things), (0, 0))
    sections = {
        "": _heading(view),
        "Rivals": [_rival(each, view.advances) for each in view.rivals],
        "Offers to answer": [
            f"{_sentence(str(each))}{' You cannot accept it.' * (not each.can_accept)}" for each in view.offers
        ],
        "Spaceships": _spaceships(view),
        "Since your last turn": _cut([event.text for event in reversed(view.events)], "earlier")[::-1],
        "Map": _map(view, letters, centre),
        "Your cities": _cities(view),
        "Your units (attack/defence)": _units(view.units),
        "Foreign cities": _foreign_cities(view, centre),
        "Foreign units": _foreign_units(view, centre),
        "Orders": [f"Missions: {', '.join(MISSIONS)}.", f"Keys: {', '.join(KEYS)}."],
    }
    return "\n\n".join("\n".join([title, *lines]).strip() for title, lines in sections.items() if lines) + "\n"


def _cut(lines: list[str], rest: str) -> list[str]:
    left_out = len(lines) - LONGEST_LIST
    return lines if left_out <= 0 else [*lines[:LONGEST_LIST], f"({left_out} more, {rest})"]


def _grouped(things: Iterable[Any], key: Callable[[Any], Any]) -> list[list[Any]]:
    groups: dict[Any, list[Any]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return list(groups.values())


def _heading(view: "View") -> list[str]:
    aim = f"Conquer your rivals, {'land a spaceship, ' * bool(view.spaceship)}or have the most points at the end"
    if view.goal:
        aim = goal_words(*view.goal).capitalize()
    tax = 10 - view.science_rate - view.luxury_rate
    lines = [
        f"Turn {view.turn} of {view.max_turns}. You are player {view.seat}, and your points are {view.score}. {aim}.",
        f"{view.government}. Gold {view.gold} ({view.income - view.upkeep:+} a turn). "
        f"Tenths of trade: science {view.science_rate}, luxury {view.luxury_rate}, tax {tax}.",
        f"Researching {view.researching}: {view.bulbs} of {view.bulbs_needed} ({view.science:+} a turn)."
        if view.researching
        else f"You can research: {', '.join(view.can_research)}.",
        f"Advances: {', '.join(view.advances) or 'none'}.",
    ]
    others = [name for name in view.can_adopt if name != view.government]
    return lines + [f"This turn you can adopt: {', '.join(others)}."] * bool(others)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _rival(rival: Rival, known: Sequence[str]) -> str:
    if not rival.alive:
        return f"Player {rival.id}: out of the game."
    facts = ["not met" if not rival.met else "allied" if rival.relation == "allied" else f"at {rival.relation}"]
    facts += [f"you want {rival.stance}"] * bool(rival.stance)
    facts += ["you have given notice to end the peace"] * rival.notice_given
    facts += [f"points {rival.score}"] * (rival.score is not None)
    facts += [f"a deal binds the peace for {counted(rival.peace_binds, 'turn')}"] * (rival.peace_binds > 0)
    facts += [f"you have offered {' for '.join(map(term_in_words, rival.offered or ()))}"] * bool(rival.offered)
    facts += [f"next talks on turn {rival.next_talks}"] * (rival.next_talks is not None and not rival.can_offer)
    return f"Player {rival.id}: {', '.join(facts)}." + (_talks(rival.advances or (), known) if rival.can_offer else "")


def _talks(theirs: Sequence[str], ours: Sequence[str]) -> str:
    lacked, spare = ([name for name in one if name not in other] for one, other in ((ours, theirs), (theirs, ours)))
    return (
        " You can make it one offer this turn. "
        f"Advances that it lacks: {', '.join(lacked) or 'none'}. That you lack: {', '.join(spare) or 'none'}."
    )


def _spaceships(view: "View") -> list[str]:
    race = view.spaceship
    if race is None or not race.can_build:
        return ["Parts can be built once anybody has the Apollo Program."] * (race is not None)
    lines = [
        f"{'Yours' if ship.seat == view.seat else f'Player {ship.seat}'}: launched from {ship.at}, "
        f"and arrives on turn {ship.arrives_on} unless that city falls."
        for ship in race.launches
    ]
    if all(ship.seat != view.seat for ship in race.launches):
        ready = f"It can launch, and would fly for {counted(race.flight, 'turn')}"
        state = ready if race.can_launch else f"To launch it needs {parts_in_words(race.lacks)}"
        lines.append(f"Yours: {parts_in_words(race.parts)}. {state}.")
    return lines + [
        f"Player {ship.seat}: {parts_in_words(ship.parts)}." for ship in race.building if ship.seat != view.seat
    ]


def _cities(view: "View") -> list[str]:
    free = [city for city in view.cities if city.can_build]
    common = [item for item in free[0].can_build if all(item in city.can_build for city in free)] if free else []
    lines = [_city(city, common) for city in view.cities]
    return lines + [f"Any city can build: {', '.join(common)}."] * bool(common)


def _city(city: City, common: list[str]) -> str:
    time = "never done" if city.turns is None else counted(city.turns, "turn")
    extras = [item for item in city.can_build if item not in common]
    facts = [
        f"{city}, id {city.id}: size {city.size}{', a port' * city.port}{', rioting' * city.rioting}",
        f"Food {city.food:+}, shields {city.shields:+}, trade {city.trade}",
        f"Making {city.making} ({time}{f', or buy for {city.price} gold' * city.can_buy})",
        f"Holds {counted(len(city.garrison), 'unit')}{f', against a threat of {city.threat}' * bool(city.threat)}",
        f"Has {', '.join(city.buildings)}" * bool(city.buildings),
        f"Can also build {', '.join(extras)}" * bool(extras),
    ]
    return " ".join(f"{fact}." for fact in facts if fact)


def doing(unit: Unit) -> str:
    facts = ["veteran"] * unit.veteran + ["aboard"] * unit.aboard + [unit.activity] * (unit.activity != "awake")
    if unit.mission:
        facts.append(f"mission {unit.mission}" + f" {unit.target}" * (unit.target not in (None, unit.at)))
    else:
        facts.append(f"no mission, {counted(round(unit.moves, 1), 'move')} left")
    return ", ".join(facts)


def _units(units: Sequence[Unit]) -> list[str]:
    return [
        f"{first.type} ({first.attack}/{first.defence}) at {first.at}, "
        f"id {', '.join(str(unit.id) for unit in (first, *rest))}: {doing(first)}."
        for first, *rest in _grouped(units, lambda unit: (unit.type, unit.at, doing(unit)))
    ]


def _when(thing: Any) -> str:
    return "in sight" if thing.in_sight else f"seen on turn {thing.turn}"


def _foreign_cities(view: "View", centre: At) -> list[str]:
    lines = [
        f"{city}, of {player_name(city.owner, view.barbarians)}: size {city.size}{', walls' * city.walls}, "
        f"{counted(city.defenders, 'defender')}{f' (best defence {city.defence})' * bool(city.defenders)}, "
        f"{_when(city)}."
        for city in sorted(view.foreign_cities, key=lambda city: view.steps(centre, city))
    ]
    return _cut(lines, "further away")


def _foreign_units(view: "View", centre: At) -> list[str]:
    units = sorted(view.foreign_units, key=lambda unit: (not unit.in_sight, -unit.turn, view.steps(centre, unit)))
    lines = []
    for stack in _grouped(units, lambda unit: (unit.at, unit.owner, _when(unit))):
        kinds = Counter(f"{unit.type} ({unit.attack}/{unit.defence})" for unit in stack)
        listed = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        lines.append(
            f"{listed} at {stack[0].at}, of {player_name(stack[0].owner, view.barbarians)}: {_when(stack[0])}."
        )
    return _cut(lines, "older or further away")


def close_up(view: "View", centre: At | None, reach: int) -> list[str]:
    """The tiles within reach of a place, or with none all that is known."""
    letters = "".join(ground.letter for ground in view._chart.rules.terrain)
    return _map(view, letters, centre, reach)


def _map(view: "View", letters: str, centre: At | None, reach: int = 0) -> list[str]:
    planes = view.map
    seen = planes["seen"]
    if not seen.any():
        return []
    ground = np.where(seen, np.array(list(letters))[planes["terrain"]], " ")
    marks = _marks(view)
    columns, rows = _span(seen.any(axis=0), view.wrap), _span(seen.any(axis=1), False)
    if centre and reach:
        columns, rows = _round(centre[0], reach, view.width, view.wrap), _round(centre[1], reach, view.height, False)
    drawn = np.ix_(rows, columns)
    legend = [f"{each} {name}" for each, name in zip(letters, view.terrain_names, strict=True) if each in ground[drawn]]
    lines = [
        f"{view.width} x {view.height} tiles{', wrapping from east to west' * view.wrap}. "
        "In (x, y), x grows to the east and y to the south. Blank is unseen.",
        f"Terrain: {', '.join(legend)}.",
        f"After it: {', '.join(f'{mark} {meaning}' for mark, meaning in MARKS.items() if mark in marks[drawn])}.",
    ]
    if len(columns) > WIDEST or len(rows) > HIGHEST:
        side = max(-(-len(columns) // WIDEST), -(-len(rows) // HIGHEST))
        lines += [f"In outline, {side} x {side} tiles to a letter:", *_picture(ground, marks, columns, rows, side)]
        if centre is None:
            return lines
        columns, rows = _window(columns, centre[0], WIDEST // 2), _window(rows, centre[1], HIGHEST // 2)
        lines.append(f"Round {centre}:")
    return lines + _picture(ground, marks, columns, rows, 1)


def _marks(view: "View") -> Any:
    planes = view.map
    marks = np.select([planes["hut"], planes["resource"], planes["road"]], ["?", "$", "+"], " ")
    marks[planes["in_sight"] & (planes["holder"] >= 0) & (planes["holder"] != view.seat)] = "!"
    for mark, things in (("*", view.units), ("#", view.foreign_cities), ("@", view.cities)):
        for thing in things:
            marks[thing.at[::-1]] = mark
    return marks


def _span(known: Any, wraps: bool) -> list[int]:
    """The shortest run of columns or rows that holds all the known ones."""
    places: list[int] = np.flatnonzero(known).tolist()
    first, last = places[0], places[-1]
    if wraps:
        for before, after in itertools.pairwise(places):
            if before + len(known) - after < last - first:
                first, last = after, before + len(known)
    return [place % len(known) for place in range(first, last + 1)]


def _round(centre: int, reach: int, size: int, wraps: bool) -> list[int]:
    return [place % size for place in range(centre - reach, centre + reach + 1) if wraps or 0 <= place < size]


def _window(span: list[int], centre: int, size: int) -> list[int]:
    middle = min(range(len(span)), key=lambda place: abs(span[place] - centre))
    first = max(0, min(middle - size // 2, len(span) - size))
    return span[first : first + size]


def _picture(ground: Any, marks: Any, columns: list[int], rows: list[int], side: int) -> list[str]:
    """Every second column is numbered. A block of tiles shows its commonest terrain, and its chief city or units."""
    blocks = [columns[first : first + side] for first in range(0, len(columns), side)]
    lines = ["  x " + "".join(f"{block[0]:<4}" for block in blocks[::2])]
    chief = list(MARKS) if side == 1 else ["@", "#", "!", "*"]
    for first in range(0, len(rows), side):
        band = rows[first : first + side]
        letters, signs = ground[band].T.tolist(), marks[band].T.tolist()
        cells = []
        for block in blocks:
            known = Counter(letter for x in block for letter in letters[x] if letter != " ")
            found = {sign for x in block for sign in signs[x]}
            cells.append(known.most_common(1)[0][0] if known else " ")
            cells.append(next((mark for mark in chief if mark in found), " "))
        lines.append(f"{band[0]:3} {''.join(cells)}")
    return [line.rstrip() for line in lines]

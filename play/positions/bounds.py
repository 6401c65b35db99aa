"""What a stored field may hold, for those that play uses as an index, a count of rounds or a divisor.

A bound is anything that answers `in`. They are wide on purpose: they are to stop a file that would fail in play, and
must never stop one that a game has written.
"""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...baselines.classic.mind import BUILD_FAVOURS, OVERSEAS, RESEARCH_FAVOURS
from ...baselines.planner.player import MOST_ROLLOUTS
from ...configs.games import GameSpec
from ...sim.decisions import COMMAND
from ...sim.fields import is_vec
from ...sim.map.grid import DIRECTIONS
from ...sim.map.regions import CONTINENT_NUMBERS
from ...sim.mechanics.orders import KEYS
from ...sim.numbers import NONE
from ...sim.rules.records import ADVANCES, BUILDINGS, ITEMS, ROLES
from ...sim.state.intel import TALLIES
from ...sim.state.objects import TRAVELLING
from ...sim.state.scenario import MOST_CIVILIZATIONS
from ...sim.state.teams import CONDITIONS, MISSIONS, REGARDS
from ...sim.turn import MOVES
from ...staff.choices.choice import PURPOSE_NAMES, SUBJECT_NAMES
from ...staff.docket import CLOSED
from ...staff.knowledge.mission import MISSION_NAMES

Bounds = dict[str, dict[str, Container[Any]]]  # by class, which includes those that derive from it, and by field


@dataclass(frozen=True)
class Span:
    """Like a range, which would go through all of its numbers to look for anything else."""

    least: int
    most: int

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int) and self.least <= value <= self.most


@dataclass(frozen=True)
class Class:
    name: str

    def __contains__(self, value: object) -> bool:
        return any(kind.__name__ == self.name for kind in type(value).__mro__)


@dataclass(frozen=True)
class Many:
    """A list or a vec."""

    each: Container[Any]
    length: int | None = None

    def __contains__(self, values: Any) -> bool:
        if not (is_vec(values) or isinstance(values, list)) or self.length not in (None, len(values)):
            return False
        if is_vec(values) and len(values):
            numbers = np.asarray(memoryview(values))
            values = int(numbers.min()), int(numbers.max())
        return all(value in self.each for value in values)


@dataclass(frozen=True)
class Pairs:
    key: Container[Any]
    each: Container[Any]

    def __contains__(self, pairs: object) -> bool:
        return isinstance(pairs, dict) and all(key in self.key and each in self.each for key, each in pairs.items())


def below(count: int) -> Span:
    return Span(0, count - 1)


def or_none(span: Span) -> Span:
    return Span(NONE, span.most)


NUMBER = Span(-(1 << 40), 1 << 40)  # small enough to be added to and multiplied
COUNT = Span(0, NUMBER.most)
FEW = Span(0, 1000)
SOME = Span(1, FEW.most)
TENTHS = Span(0, 10)
CONTINENT = below(CONTINENT_NUMBERS)
BY_CONTINENT = Many(NUMBER, CONTINENT_NUMBERS)
OVERRIDES = Pairs(COUNT, below(len(REGARDS)))


def bounds_of(spec: GameSpec) -> Bounds:
    return _of_the_map(spec) | _of_the_players(spec) | _of_classic(spec) | _of_the_teams(spec) | _of_the_staff(spec)


def _tiles_and_seats(spec: GameSpec) -> tuple[Span, Span]:
    return below(spec.scenario.map.grid.tiles), below(spec.seats + 2)


def _of_the_map(spec: GameSpec) -> Bounds:
    grid, (tile, seat) = spec.scenario.map.grid, _tiles_and_seats(spec)

    def plane(each: Span = NUMBER) -> Many:
        return Many(each, grid.tiles + 1)

    return {
        "Chart": {
            "terrain": plane(below(len(spec.rules.terrain))),
            "holder": plane(or_none(seat)),
            **dict.fromkeys(("passability", "features"), plane(COUNT)),
        },
        "World": {
            "continent": plane(CONTINENT),
            **dict.fromkeys(("city_at", "worked_by", "site", "virgin_site"), plane()),
            **dict.fromkeys(("area", "city_sites"), BY_CONTINENT),
        },
        "Labels": {"of": plane(COUNT), "sizes": Many(COUNT)},
        "Regions": dict.fromkeys(("seas_beside", "lands_beside"), Many(Many(COUNT))),
        "AttackMap": {"danger": plane(), "hurt": Many(tile)},
        "Tables": {
            "fog_map": Many(COUNT, grid.blocks),
            **dict.fromkeys(("attack", "defence", "towns"), Many(COUNT, CONTINENT_NUMBERS)),
        },
        "Intel": {
            "seat": seat,
            "block_tallies": Many(NUMBER, TALLIES * grid.blocks),
            "continents": Many(CONTINENT),
            "landmarks": Many(or_none(tile), CONTINENT_NUMBERS),
            "cities": Pairs(tile, Class("KnownCity")),
            "sightings": Pairs(COUNT, Class("Sighting")),
            **dict.fromkeys(("seen_at", "has_city", "claims", "radius_worth", "is_open_site"), plane()),
            **dict.fromkeys(("area", "open_sites"), BY_CONTINENT),
        },
        "Sighting": {"owner": seat, "tile": tile, "continent": CONTINENT, "turn": COUNT},
        "KnownCity": {"owner": seat, "tile": tile, "size": FEW, "defenders": COUNT, "defence": FEW, "turn": COUNT},
        "Event": {"seat": or_none(seat), "other": or_none(seat), "tile": or_none(tile)},
    }


def _of_the_players(spec: GameSpec) -> Bounds:
    tile, seat = _tiles_and_seats(spec)
    return {
        "Game": {
            "turn": Span(0, spec.scenario.max_turns),
            "seat": seat,
            "phase": Span(0, MOVES),
            "decision": Span(NONE, COMMAND),
            "players": Many(Class("Player"), spec.seats + 2),
            "cities": Many(Class("City")),
            "teams": Pairs(COUNT, Class("Team")),
            "agenda": Many(Class("Question")),
            "wonder_city": Many(or_none(COUNT), BUILDINGS),
            "target": or_none(tile),
            **dict.fromkeys(("studied", "asked_rival"), or_none(seat)),
            **dict.fromkeys(("next_to_move", "research_extra", "units_made", "teams_made"), COUNT),
        },
        "Question": {"kind": below(COMMAND), "rival": or_none(seat)},
        "Chance": dict.fromkeys(("a", "b", "c", "counter"), below(1 << 32)),
        "Player": {
            "start": tile,
            "capital": or_none(tile),
            "units": Many(Class("Unit")),
            "cities": Many(Class("City")),
            "known": Many(below(2), ADVANCES + 1),
            "regard": Many(below(len(REGARDS)), spec.seats + 2),
            "scouted": Many(FEW, tile.most + 2),
            "researching": Span(NONE, ADVANCES),
            "next_government": or_none(below(len(spec.rules.governments))),
            "team_overrides": OVERRIDES,
            "wonders": below(1 << BUILDINGS),
            **dict.fromkeys(("science_rate", "luxury_rate"), TENTHS),
            **dict.fromkeys(("box", "research_factor"), SOME),
            **dict.fromkeys(("gold", "advances", "discoveries", "units_made"), COUNT),
        },
        "Unit": {
            "tile": tile,
            "goal": or_none(tile),
            "moves": FEW,
            "activity": Span(0, TRAVELLING),
            **dict.fromkeys(("id", "serial"), COUNT),
        },
        "Errand": {
            "route": Many(tile),
            "heading": or_none(below(len(DIRECTIONS))),
            **dict.fromkeys(("destination", "site"), or_none(tile)),
        },
        "City": {
            "owner": or_none(seat),
            "tile": tile,
            "item": below(ITEMS),
            "buildings": below(1 << BUILDINGS),
            "purchases": Pairs(below(BUILDINGS), NUMBER),
            **dict.fromkeys(("routes", "worked"), Many(tile)),
            **dict.fromkeys(("size", "entertainers"), FEW),
        },
        "Team": {
            "owner": seat,
            "rows": Many(Class("TeamRow")),
            "mission": below(len(MISSIONS)),
            **dict.fromkeys(("team_overrides", "player_overrides"), OVERRIDES),
        },
        "TeamRow": {"kind": or_none(below(len(spec.rules.units))), "role": or_none(below(len(ROLES)))},
    }


def _of_classic(spec: GameSpec) -> Bounds:
    tile, _ = _tiles_and_seats(spec)
    plans = Many(Span(0, OVERSEAS), CONTINENT_NUMBERS)
    return {
        "Mind": {"plans": plans, "luxury": TENTHS},
        "Lore": {"leaders": Many(Class("Leader")), "advances": Many(Class("AdvanceWorth"), ADVANCES)},
        "Leader": dict.fromkeys(("aggression", "expansion", "civilized"), Span(-1, 1)),
        "Strategy": {
            "plans": plans,
            "stances": Many(Span(NONE, 1), MOST_CIVILIZATIONS),
            "government": or_none(below(len(spec.rules.governments))),
            "science": or_none(TENTHS),
            "build_favour": below(len(BUILD_FAVOURS)),
            "research_favour": below(len(RESEARCH_FAVOURS)),
        },
        "TargetList": {"length": SOME, "tiles": Many(or_none(tile)), "kinds": Many(or_none(below(len(ROLES))))},
    }


def _of_the_teams(spec: GameSpec) -> Bounds:
    tile, seat = _tiles_and_seats(spec)
    prototypes, mission = Many(Class("TeamPrototype")), below(len(MISSIONS))
    return {
        "Memory": {
            "prototypes": prototypes,
            "forces": Many(Class("TaskForce")),
            "work": Pairs(COUNT, Class("WorkOrder")),
            "enemy": or_none(seat),
            "skillset": COUNT,
            **dict.fromkeys(("science", "luxury"), TENTHS),
        },
        "AISkirmishPlayer": {"personalities": Many(Class("Personality"))},
        "Personality": {
            "prototypes": prototypes,
            "buildings": Many(below(BUILDINGS)),
            "skillsets": Many(Many(below(ADVANCES))),
            "governments": Many(below(len(spec.rules.governments))),
            **dict.fromkeys(("cities", "settlers", "spacing", "workers", "garrison", "builders", "science"), FEW),
        },
        "TeamPrototype": {"rows": Many(Class("TeamRow")), "mission": mission, "condition": CONDITIONS},
        "TaskForce": {"mission": mission, **dict.fromkeys(("rally", "target"), or_none(tile))},
        "WorkOrder": {"item": below(ITEMS)},
    }


def _of_the_staff(spec: GameSpec) -> Bounds:
    tile, seat = _tiles_and_seats(spec)
    return {
        "Notes": {
            "missions": Pairs(COUNT, Class("Mission")),
            "menaces": Many(Class("Sighting")),
            "lands": Pairs(COUNT, Class("Land")),
            "seas": Many(Class("Sea")),
            **dict.fromkeys(("sent", "shunned", "pages"), Pairs(NUMBER, COUNT)),
            **dict.fromkeys(("foes", "rival_cities", "threatened", "sites"), Many(tile)),
        },
        "Sea": {"harbours": Many(tile), "shores": Many(COUNT)},
        "Mission": {
            "kind": below(len(MISSION_NAMES)),
            "key": or_none(below(KEYS)),
            "route": Many(tile),
            **dict.fromkeys(("tile", "foe", "leg"), or_none(tile)),
        },
        "Docket": {
            "round": Span(0, CLOSED),
            "place": COUNT,
            "subjects": Many(Class("Subject")),
            **dict.fromkeys(("choices", "rows"), Many(Class("Choice"))),
        },
        "Subject": {"kind": below(len(SUBJECT_NAMES)), "rival": or_none(seat)},
        "Choice": {"purpose": below(len(PURPOSE_NAMES)), "tile": or_none(tile)},
        "Planner": {"rollouts": Span(0, MOST_ROLLOUTS)},
    }

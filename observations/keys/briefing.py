"""The key `subject`: who is asked in Command, and how the empire stands at this very decision."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.numbers import NONE, filled
from ...sim.rules.records import AIR, ATTACK, ROLES
from ...sim.rules.rows import CARAVAN, DIPLOMAT
from ...sim.versions import SUBJECTS_NAMED
from ...staff.choices.choice import SUBJECT_NAMES, Subject
from ...staff.knowledge.danger import threat_at
from ...staff.knowledge.mission import ASSAULT, MISSION_NAMES
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.situation import Situation
from ..columns import ROWS, Count, Flag, Flags, Group, Key, Page, Share, Table
from ..slots import RIVALS, slot_of_rival
from .subject import CITY, UNIT, draw_city, draw_unit

BRIEFING: Final = Table()
Group(BRIEFING, UNIT, [""], "")
THE_CITY: Final = Group(BRIEFING, CITY, [""], "")
KIND: Final = Flags(BRIEFING, "kind:{}", SUBJECT_NAMES, "What the subject is", named=SUBJECTS_NAMED)
ABOUT: Final = Flags(
    BRIEFING, "about:rival{}", [str(slot) for slot in range(RIVALS)], "The rival of a stance or a deal"
)
PAGE: Final = Flag(BRIEFING, "later_page", "`more` has been chosen")
THREAT: Final = Count(BRIEFING, "threat", 3, "The attack of the enemies that could soon be at the unit or city")
STORE: Final = Count(BRIEFING, "city_store", 40, "The city's stored shields")
CAN_SUPPORT: Final = Flag(BRIEFING, "city_free_unit", "It could support one more unit for nothing")
RESTLESS: Final = Flag(BRIEFING, "city_restless", "It has entertainers, or more unhappy citizens than happy")
GOLD: Final = Count(BRIEFING, "gold", 40, "The treasury now")
CITIES: Final = Count(BRIEFING, "cities", 4, "Its cities now")
AGE: Final = Count(BRIEFING, "age", 60, "The turn plus twice the advances known, which also dates a late start")
FORCES: Final = [
    Count(BRIEFING, f"forces_{role}", 4, f"Units of the role `{role}`, with those that other cities are making")
    for role in ROLES
]
BOMBERS: Final = Count(BRIEFING, "forces_bombers", 4, "Likewise aircraft that attack, which the roles leave out")
CARAVANS: Final = Count(BRIEFING, "forces_caravans", 4, "Likewise Caravans")
DIPLOMATS: Final = Count(BRIEFING, "forces_diplomats", 1, "Likewise Diplomats")
ARMY: Final = Count(BRIEFING, "army", 4, "Attackers that are ready")
WONDERS: Final = Count(BRIEFING, "wonders_under_way", 1, "Wonders that other cities are making")
WONDER_SHIELDS: Final = Count(BRIEFING, "wonder_shields", 200, "The shields that those still need")
ROOM: Final = Count(BRIEFING, "room", 4, "How many more cities the lands on which it has any could hold")
ROOM_OVERSEAS: Final = Count(BRIEFING, "room_overseas", 4, "And the lands that its ships could reach")
LAND_UNKNOWN: Final = Flag(BRIEFING, "land_unknown", "Its own lands are not all explored")
SEA_UNKNOWN: Final = Flag(BRIEFING, "sea_unknown", "Nor are the seas that its ships could sail")
RIVALS_LEFT: Final = Count(BRIEFING, "rivals", 2, "Civilizations in the game that are not its allies")
NEIGHBOUR: Final = Flag(BRIEFING, "neighbour", "A rival's city is known on its own lands")
OVERSEAS: Final = Flag(BRIEFING, "rival_overseas", "None is, but one is within reach by sea, and rivals are 1 or 2")
ENEMY_ATTACKERS: Final = Count(BRIEFING, "foreign_attackers", 2, "Foreign attackers seen lately on its lands")
GARRISONS: Final = Count(BRIEFING, "foreign_garrisons", 2, "Rivals' cities that it has seen defended")
WALLS: Final = Flag(BRIEFING, "foreign_walls", "It has seen a rival's city with walls")
BARBARIANS: Final = Flag(BRIEFING, "barbarians", "The game has barbarians")
ELBOW_ROOM: Final = Share(BRIEFING, "elbow_room", "The map's tiles for each civilization, of 1,000", since=1)
GREAT_GOLD: Final = Count(BRIEFING, "great_gold", 600, "`gold`, on a scale for the late game", since=1)
GREAT_THREAT: Final = Count(BRIEFING, "great_threat", 30, "Likewise `threat`", since=1)
GREAT_STORE: Final = Count(BRIEFING, "great_store", 250, "Likewise `city_store`", since=1)
MISSIONS: Final = [
    Count(BRIEFING, f"missions_{name}", 4, f"Units that are on the mission `{name}`", since=1) for name in MISSION_NAMES
]
WAITING: Final = Count(BRIEFING, "missions_waiting", 4, "Of all those, the ones that wait for others", since=1)
BY_SEA: Final = Count(BRIEFING, "missions_by_sea", 4, "And those that have a berth on a ship", since=1)
ASSAULT_ATTACK: Final = Count(BRIEFING, "assault_attack", 30, "The attack of the units on assaults, summed", since=1)
ASSAULT_STEPS: Final = Count(BRIEFING, "assault_steps", 6, "Their steps from their targets, on average", since=1)

SUBJECT_KEY: Final = Key(
    "subject",
    BRIEFING,
    ROWS,
    (),
    "Who is asked, and the counts that change from one decision of a turn to the next. "
    "The columns of a unit or city are 0 unless it is one.",
)


def blank_briefing(view: View) -> vec[u8]:
    return BRIEFING.rows(view, 1).cells


def draw_briefing(staff: Staff, subject: Subject, situation: Situation) -> vec[u8]:
    page = BRIEFING.rows(staff.view, 1)
    KIND.put(page, subject.kind)
    PAGE.put(page, len(staff.notes.pages) > 0)
    if subject.rival != NONE:
        ABOUT.put(page, slot_of_rival(staff.view, subject.rival))
    _forces(page, staff, situation)
    _surroundings(page, staff, situation)
    if WAITING.is_on(page):
        _missions(page, staff)
    city = subject.city
    if city is not None:
        _threat(page, threat_at(staff, city.tile))
        STORE.put(page, city.shield_store)
        GREAT_STORE.put(page, city.shield_store)
        CAN_SUPPORT.put(page, city.supported < staff.me.government.free_units * city.size)
        RESTLESS.put(page, city.entertainers > 0 or city.unhappy > city.happy)
        THE_CITY.enter(page, 0)
        draw_city(page, staff.view, city)
    elif subject.unit is not None:
        _threat(page, threat_at(staff, subject.unit.tile))
        draw_unit(page, staff.view, subject.unit)
    return page.cells


def _threat(page: Page, threat: i64) -> None:
    THREAT.put(page, threat)
    GREAT_THREAT.put(page, threat)


def _missions(page: Page, staff: Staff) -> None:
    counts = filled(len(MISSIONS), 0)
    waiting: i64 = 0
    by_sea: i64 = 0
    attack: i64 = 0
    steps: i64 = 0
    for mission in staff.notes.roster:
        if mission.unit.alive:
            counts[mission.kind] += 1
            waiting += i64(mission.waiting_since != NONE)
            by_sea += i64(mission.ship is not None)
            if mission.kind == ASSAULT:
                attack += mission.unit.kind.attack
                steps += staff.grid.steps(mission.unit.tile, mission.tile)
    for kind in range(i64(len(MISSIONS))):
        MISSIONS[kind].put(page, counts[kind])
    WAITING.put(page, waiting)
    BY_SEA.put(page, by_sea)
    ASSAULT_ATTACK.put(page, attack)
    ASSAULT_STEPS.put(page, steps // max(1, counts[ASSAULT]))


def _forces(page: Page, staff: Staff, situation: Situation) -> None:
    GOLD.put(page, staff.me.gold)
    GREAT_GOLD.put(page, staff.me.gold)
    CITIES.put(page, situation.cities)
    AGE.put(page, situation.age)
    for role in range(i64(len(ROLES))):
        FORCES[role].put(page, situation.roles[role])
    bombers: i64 = 0
    for kind in staff.rules.units:
        if kind.domain == AIR and kind.role == ATTACK:
            bombers += situation.types[kind.id]
    BOMBERS.put(page, bombers)
    CARAVANS.put(page, situation.types[CARAVAN])
    DIPLOMATS.put(page, situation.types[DIPLOMAT])
    ARMY.put(page, situation.army)
    WONDERS.put(page, situation.wonders_under_way)
    WONDER_SHIELDS.put(page, situation.wonder_shields_missing)


def _surroundings(page: Page, staff: Staff, situation: Situation) -> None:
    ROOM.put(page, situation.room)
    ROOM_OVERSEAS.put(page, situation.room_overseas)
    LAND_UNKNOWN.put(page, situation.is_exploring)
    SEA_UNKNOWN.put(page, any(sea.has_frontier for sea in staff.notes.seas))
    RIVALS_LEFT.put(page, situation.rivals)
    NEIGHBOUR.put(page, situation.has_neighbour)
    OVERSEAS.put(page, situation.rival_is_overseas)
    ENEMY_ATTACKERS.put(page, situation.enemy_attackers)
    GARRISONS.put(page, situation.garrisons)
    WALLS.put(page, situation.has_seen_walls)
    BARBARIANS.put(page, staff.view.has_barbarians)
    ELBOW_ROOM.put(page, staff.grid.tiles, 1000 * staff.view.civilizations)

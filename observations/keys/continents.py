"""The keys with a row for each continent: `strength` and `regions`."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from ...baselines.classic.mind import PLAN_NAMES, PLANS, Mind
from ...sim.fog.view import View
from ...sim.map.regions import CONTINENT_NUMBERS
from ...sim.numbers import SeatNumber, bit, filled, has_bit, is_among
from ...sim.rules.records import AIR
from ...sim.rules.rows import NUCLEAR
from ..columns import ROWS, Count, Flag, Flags, Group, Key, Table
from ..slots import CONTINENTS, RIVALS, slot_of_rival

STRENGTH_ROWS: Final[i64] = RIVALS + 2  # itself, its rivals, the barbarians

STRENGTH: Final = Table()
DEFENCE: Final = Count(STRENGTH, "defence", 30, "The defence of the player's units there, summed")
ATTACK: Final = Count(STRENGTH, "attack", 30, "Their attack, summed")
CITIES: Final = Count(STRENGTH, "cities", 8, "Its cities there")

REGION: Final = Table()
FOUND: Final = Flag(REGION, "found", "The row is in use")
SIZE: Final = Count(REGION, "size", 150, "Tiles of it that have been seen")
OPEN_SITES: Final = Count(REGION, "open_sites", 30, "Seen tiles that are good and free for a city")
ON_FOOT: Final = Flag(REGION, "on_foot", "The seat has a city or a unit there")
BY_SHIP: Final = Flag(
    REGION, "by_ship", "It has neither, and a voyage may lead there: no Peaks or Void that it has seen bar every way"
)

PLANNED_REGION: Final = Table()
Group(PLANNED_REGION, REGION, [""], "")
PLAN: Final = Flags(PLANNED_REGION, "plan_{}", PLAN_NAMES, "The plan in force there")

STRENGTH_KEY: Final = Key(
    "strength",
    STRENGTH,
    ROWS,
    (STRENGTH_ROWS, CONTINENTS),
    "Who is how strong where. The first axis is the seat, six rivals and the barbarians, and the second is continents. "
    "Others' units count if they were seen in the last 24 turns.",
)
REGIONS_KEY: Final = Key("regions", REGION, ROWS, (CONTINENTS,), "A row for each continent.")
PLANNED_REGIONS_KEY: Final = Key("regions", PLANNED_REGION, ROWS, (CONTINENTS,), "A row for each continent.")


def draw_strength(view: View) -> vec[u8]:
    players = view.civilizations + 1
    defence = filled(players * CONTINENT_NUMBERS, 0)
    attack = defence[:]
    cities = defence[:]
    for sighting in view.intel.units_seen():
        defence[_entry(sighting.owner, sighting.continent)] += sighting.kind.defence
        attack[_entry(sighting.owner, sighting.continent)] += sighting.kind.attack
    for known in view.intel.known_cities():
        cities[_entry(known.owner, view.continent(known.tile))] += 1
    for unit in view.me.units:  # not from its tables, which lump lands together by their hidden sizes
        if unit.kind.id != NUCLEAR:
            own = _entry(view.seat, view.continent(unit.tile))
            defence[own] += unit.kind.defence
            attack[own] += unit.kind.attack
    for city in view.me.cities:
        cities[_entry(view.seat, view.continent(city.tile))] += 1

    page = STRENGTH.rows(view, STRENGTH_ROWS * CONTINENTS)
    for slot in range(i64(len(view.intel.continents))):
        continent = view.intel.continents[slot]
        for player in range(players):
            if view.is_in_game(player):
                page.at = page.width * (_row_of(view, player) * CONTINENTS + slot)
                DEFENCE.put(page, defence[_entry(player, continent)])
                ATTACK.put(page, attack[_entry(player, continent)])
                CITIES.put(page, cities[_entry(player, continent)])
    return page.cells


def _entry(player: SeatNumber, continent: i64) -> i64:
    return player * CONTINENT_NUMBERS + continent


def _row_of(view: View, player: SeatNumber) -> i64:
    if player == view.barbarians:
        return STRENGTH_ROWS - 1
    return 0 if player == view.seat else 1 + slot_of_rival(view, player)


def draw_regions(view: View, mind: Mind | None) -> vec[u8]:
    """With the plans of `mind`, if there is one."""
    table = REGION if mind is None else PLANNED_REGION
    page = table.rows(view, CONTINENTS)
    occupied, enclosures = _footholds(view)
    for continent in view.intel.continents:
        on_foot = has_bit(occupied, continent)
        FOUND.put(page, True)
        SIZE.put(page, view.intel.area[continent])
        OPEN_SITES.put(page, view.intel.open_sites[continent])
        ON_FOOT.put(page, on_foot)
        # No walk leads to another continent, so a way that is open must cross water.
        BY_SHIP.put(page, not on_foot and is_among(view.intel.enclosure(view.intel.landmarks[continent]), enclosures))
        if mind is not None:
            for plan in range(i64(len(PLANS))):
                if mind.plans[view.scripts_continent(continent)] == PLANS[plan]:
                    PLAN.put(page, plan)
        page.at += page.width
    return page.cells


def _footholds(view: View) -> tuple[i64, vec[i64]]:
    """A bit for each continent that it is on, and the enclosures that its cities, land units and ships are in."""
    occupied: i64 = 0
    enclosures = vec[i64]()
    units: i64 = len(view.me.units)
    for place in range(units + len(view.me.cities)):
        tile = view.me.units[place].tile if place < units else view.me.cities[place - units].tile
        occupied |= bit(view.continent(tile))
        is_grounded = place >= units or view.me.units[place].kind.domain != AIR
        if is_grounded and not is_among(view.intel.enclosure(tile), enclosures):
            enclosures = append(enclosures, view.intel.enclosure(tile))
    return occupied, enclosures

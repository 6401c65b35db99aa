"""How the game stands for a seat: its forces, its room to grow and its rivals. Facts, with no wishes in them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ...sim.numbers import FAR, NONE, SeatNumber, bit, filled, has_bit, is_among
from ...sim.rules.records import AIR, ATTACK, FIRST_BUILDING, ROLES
from ...sim.state.objects import City
from .notes import Staff
from .survey import sea_joins

TILES_TO_A_CITY: Final = 4  # of those that are fair sites


@mypyc_attr(acyclic=True)
class Situation:
    def __init__(self, staff: Staff, asking: City | None) -> None:
        """What the cities are making is counted as made, but for the one that is asking what to make."""
        self.age = staff.turn + 2 * staff.me.advances  # a game may start late in history
        self.turns_left = staff.view.max_turns - staff.turn
        self.cities: i64 = len(staff.me.cities)
        self.roles = filled(len(ROLES), 0)  # how many units it has of each, bombers aside
        self.types = filled(FIRST_BUILDING + 1, 0)
        self.army: i64 = 0  # attackers that are ready
        self.wonders_under_way: i64 = 0
        self.wonder_shields_missing: i64 = 0

        self.lands = vec[i64]()  # on which it has cities
        self.room: i64 = 0  # for cities on those
        self.room_overseas: i64 = 0
        self.is_exploring = False  # those lands are not all known

        self.rivals: i64 = 0
        self.rival_seats: i64 = 0  # a bit for each
        self.is_duel = False  # it has one or two rivals, and must beat them all
        self.has_neighbour = False  # a rival on one of its lands
        self.neighbour: SeatNumber = NONE  # the nearest such
        self.rival_is_overseas = False
        self.enemy_attackers: i64 = 0  # seen lately on its lands
        self.has_seen_walls = False
        self.garrisons: i64 = 0  # rivals' cities that it has seen defended

        self._count_forces(staff, asking)
        self._measure_land(staff)
        self._size_up_rivals(staff)

    def _count_forces(self, staff: Staff, asking: City | None) -> None:
        types, roles, rules = self.types, self.roles, staff.rules
        for unit in staff.me.units:
            types[unit.kind.id] += 1
            roles[unit.kind.role] += i64(unit.kind.domain != AIR) | i64(unit.kind.role != ATTACK)
        self.army = self.roles[ATTACK]
        for city in staff.me.cities:
            if city is asking:
                continue
            if city.item < FIRST_BUILDING:
                kind = rules.units[city.item]
                types[kind.id] += 1
                roles[kind.role] += i64(kind.domain != AIR or kind.role != ATTACK)
            elif rules.is_wonder(city.item):
                self.wonders_under_way += 1
                self.wonder_shields_missing += staff.view.shields_needed(city.item) - city.shield_store

    def _measure_land(self, staff: Staff) -> None:
        for city in staff.me.cities:
            if not is_among(home := staff.view.land(city.tile), self.lands):
                self.lands = append(self.lands, home)
        for number, land in staff.notes.lands.items():
            if is_among(number, self.lands):
                self.room += (land.sites + land.frontier + TILES_TO_A_CITY - 1) // TILES_TO_A_CITY
                self.is_exploring = self.is_exploring or land.frontier > 0
            elif self.cities and sea_joins(staff, self.lands[0], number):
                self.room_overseas += land.sites // TILES_TO_A_CITY

    def _size_up_rivals(self, staff: Staff) -> None:
        view = staff.view
        for rival in range(view.civilizations):
            if view.is_in_game(rival) and not view.is_ally(rival):
                self.rivals += 1
                self.rival_seats |= bit(rival)
        self.is_duel = 0 < self.rivals <= 2
        least: i64 = FAR
        grid, lands, start = staff.grid, self.lands, staff.me.start
        for city in staff.intel.known_cities():
            if has_bit(self.rival_seats, city.owner):
                self.has_seen_walls = self.has_seen_walls or city.walls
                self.garrisons += i64(city.defenders > 0 and city.defence > 0)
                if is_among(land := view.land(city.tile), lands):
                    self.has_neighbour = True
                    if (steps := grid.steps(start, city.tile)) < least:
                        self.neighbour, least = city.owner, steps
                elif self.is_duel and self.cities and not self.rival_is_overseas:
                    self.rival_is_overseas = sea_joins(staff, lands[0], land)
        self.rival_is_overseas = self.rival_is_overseas and not self.has_neighbour
        if staff.intel.units_seen():
            for land in lands:
                self.enemy_attackers += staff.foreigners().attackers_on(view, land)

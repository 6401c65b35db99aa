"""How the game stands, and so what `marshal` wants more of. Every choice is judged against this."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ...sim.mechanics.mood import EMPIRE_SIZE
from ...sim.numbers import FAR, NONE, SeatNumber, bit, filled, has_bit, is_among
from ...sim.rules.records import AIR, ATTACK, FIRST_BUILDING, ROLES, SETTLE, TRANSPORT
from ...sim.rules.rows import CARAVAN, DIPLOMAT
from ...sim.state.objects import City
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.survey import sea_joins

TILES_TO_A_CITY: Final = 4  # of those that are fair sites
WAR_FROM: Final = 74  # the age at which it goes to war, even with land left to settle
RUSHES_UNTIL: Final = 30  # the age until which a rival that it has not found may be rushing it


@final
@mypyc_attr(acyclic=True)
class Outlook:
    def __init__(self, staff: Staff, asking: City | None) -> None:
        """What the cities are making is counted as made, but for the one that is asking what to make."""
        self.age = staff.turn + 2 * staff.me.advances  # a game may start late in history
        self.turns_left = staff.view.max_turns - staff.turn
        self.is_free = not staff.me.government.tile_penalty  # so that irrigation pays
        self.cities: i64 = len(staff.me.cities)
        self.roles = filled(len(ROLES), 0)  # how many units it has of each, bombers aside
        self.types = filled(FIRST_BUILDING + 1, 0)
        self.army: i64 = 0  # attackers that are ready
        self.wonders_under_way: i64 = 0
        self.wonder_shields_missing: i64 = 0
        self._count_forces(staff, asking)

        self.lands = vec[i64]()  # on which it has cities
        self.room: i64 = 0  # for cities on those
        self.room_overseas: i64 = 0
        self.is_exploring = False  # those lands are not all known
        self._measure_land(staff)

        self.rivals: i64 = 0
        self.is_duel = False  # it has one or two rivals, and must beat them all
        self.prey: i64 = 0  # a bit for each rival that it means to conquer
        self.has_neighbour = False  # a rival on one of its lands
        self.neighbour: SeatNumber = NONE  # the nearest such
        self.prey_is_overseas = False
        self.enemy_attackers: i64 = 0  # seen lately on its lands
        self.has_seen_walls = False
        self.garrisons: i64 = 0  # rivals' cities that it has seen defended
        self._size_up_rivals(staff)

        self.goals = vec[i64]()  # the advances that it wants, once it has been asked to rate one
        self.most_cities = min(staff.view.most_cities, 8 * EMPIRE_SIZE * staff.me.government.empire_size // 3)

    def _count_forces(self, staff: Staff, asking: City | None) -> None:
        for unit in staff.me.units:
            self.types[unit.kind.id] += 1
            if unit.kind.domain != AIR or unit.kind.role != ATTACK:
                self.roles[unit.kind.role] += 1
        self.army = self.roles[ATTACK]
        for city in staff.me.cities:
            if city is asking:
                continue
            if city.item < FIRST_BUILDING:
                kind = staff.rules.units[city.item]
                self.types[kind.id] += 1
                self.roles[kind.role] += i64(kind.domain != AIR or kind.role != ATTACK)
            elif staff.rules.is_wonder(city.item):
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
        """With one or two rivals all are prey. Among more, only the nearest neighbour is."""
        view = staff.view
        everybody: i64 = 0
        for rival in range(view.civilizations):
            if view.is_in_game(rival) and not view.is_ally(rival):
                self.rivals += 1
                everybody |= bit(rival)
        self.is_duel = 0 < self.rivals <= 2
        least: i64 = FAR
        for city in staff.intel.cities.values():
            if has_bit(everybody, city.owner):
                self.has_seen_walls = self.has_seen_walls or city.walls
                self.garrisons += i64(city.defenders > 0 and city.defence > 0)
                if is_among(view.land(city.tile), self.lands):
                    self.has_neighbour = True
                    if staff.grid.steps(staff.me.start, city.tile) < least:
                        self.neighbour, least = city.owner, staff.grid.steps(staff.me.start, city.tile)
                elif self.is_duel and self.cities and sea_joins(staff, self.lands[0], view.land(city.tile)):
                    self.prey_is_overseas = True
        self.prey_is_overseas = self.prey_is_overseas and not self.has_neighbour
        nearest = bit(self.neighbour) if self.has_neighbour else 0
        self.prey = bit(view.barbarians) | (everybody if self.is_duel else nearest)
        for seen in staff.intel.sightings.values():
            if seen.kind.role == ATTACK and not view.is_ally(seen.owner):
                self.enemy_attackers += i64(is_among(view.land(seen.tile), self.lands))

    def is_expanding(self) -> bool:
        return self.room > 0 and self.cities < self.most_cities and self.turns_left > 20

    def wants_settlers(self) -> bool:
        """For the sites that are left, and then a few to work the land."""
        room = min(self.room + min(2, self.room_overseas), self.most_cities - self.cities)
        return self.turns_left > 20 and self.roles[SETTLE] < max(0, room) + self.cities // (3 if self.is_free else 6)

    def may_be_rushed(self) -> bool:
        """Until the land is known to be its own, somebody may be coming over it."""
        return self.rivals > 0 and (self.has_neighbour or self.is_exploring)

    def fears_a_rush(self) -> bool:
        """Until it has found the rival, and for as long as it sees attackers about."""
        if not self.is_duel or not self.may_be_rushed():
            return False
        return self.enemy_attackers > 0 or (not self.has_neighbour and self.age < RUSHES_UNTIL) or self.garrisons < 2

    def attackers_needed(self) -> i64:
        """To be safe. These come before Settlers."""
        if self.fears_a_rush():
            standing = 3 + self.cities // 2
        elif self.is_duel and self.has_neighbour:
            standing = 3 * self.cities // 10
        else:
            standing = self.cities // (2 if self.has_neighbour else 8)
        return standing + (2 if self.age < 50 else 1) * self.enemy_attackers

    def is_on_the_warpath(self) -> bool:
        return (self.has_neighbour or self.prey_is_overseas) and (self.age >= WAR_FROM or not self.is_expanding())

    def attackers_wanted(self) -> i64:
        return self.attackers_needed() + (4 + 3 * self.cities // 2 if self.is_on_the_warpath() else 0)

    def transports_wanted(self, sea_is_unknown: bool) -> i64:
        if self.prey_is_overseas and self.is_on_the_warpath():
            return 1 + min(3, self.army // 4)
        if self.has_neighbour and self.is_duel:
            return 0
        is_cramped = self.room <= 3 and self.cities < self.most_cities
        return i64(self.cities >= 4 and (sea_is_unknown or (is_cramped and self.room_overseas > 0)))

    def lacks_transports(self, sea_is_unknown: bool) -> bool:
        return self.roles[TRANSPORT] < self.transports_wanted(sea_is_unknown)

    def wants_caravans(self) -> bool:
        return 50 * self.types[CARAVAN] + 30 < self.wonder_shields_missing

    def wants_diplomats(self) -> bool:
        return self.has_neighbour and self.is_on_the_warpath() and self.types[DIPLOMAT] == 0

    def preys_on(self, rival: SeatNumber) -> bool:
        return has_bit(self.prey, rival)

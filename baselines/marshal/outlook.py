"""What `marshal` wants more of, given how the game stands and its style. Every choice is judged against this."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.mechanics.mood import EMPIRE_SIZE
from ...sim.numbers import NONE, SeatNumber, bit, has_bit
from ...sim.rules.records import SETTLE, TRANSPORT
from ...sim.rules.rows import CARAVAN, CITY_WALLS, DIPLOMAT
from ...sim.state.objects import City
from ...sim.state.scenario import CAPTURE_CITIES
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.situation import Situation
from .doctrine import best_attack, can_race, leader_in_space, style_for
from .style import ATTACKERS, SPACE, WAR, WORKS, Doctrine

FEWEST_FOR_A_FLEET: Final = 4  # cities
CLOSE_QUARTERS: Final = 450  # tiles of the map to a civilization, where a rider soon finds the next one
FAIR_ATTACK: Final = 4  # that beats a siege weapon or a rider in the open


@final
@mypyc_attr(acyclic=True)
class Outlook(Situation):
    def __init__(self, staff: Staff, asking: City | None, doctrine: Doctrine) -> None:
        super().__init__(staff, asking)
        capital = None if staff.me.capital == NONE else staff.view.own_city_on(staff.me.capital)
        is_walled = self.has_seen_walls or (capital is not None and capital.has(CITY_WALLS))
        is_walled = is_walled or staff.rules.constants.city_defence > 100
        is_exposed = self.is_duel and not is_walled and self._may_have_a_rival_near(staff)
        style = self.style = style_for(staff, self, doctrine, is_exposed)

        self.is_crowded = self.rivals > 0 and not self.is_duel
        self.is_offshore = self.is_duel and not self.is_exploring and not self.has_neighbour
        self.fears_a_landing = self.is_offshore and self.age >= style.coast_alarm_from
        self.is_racing = style.aim == SPACE and can_race(staff)
        self.is_invaded = self.enemy_attackers >= 2 and self.has_neighbour and staff.view.is_enemy(self.neighbour)
        self.attack: i64 = NONE  # of its best attacker, once that has been asked for
        self.is_outgunned = self.enemy_attackers > 0 and self.best_attack(staff) < FAIR_ATTACK
        self.leader = leader_in_space(staff, self, style.parts_feared)  # whose capital must fall
        self.is_rush = is_exposed and self.age < style.rush_until
        contented = EMPIRE_SIZE * staff.me.government.empire_size
        self.most_cities = min(staff.view.most_cities, style.empire * contented // 10)
        self.is_expanding = self.room > 0 and self.cities < self.most_cities and self.turns_left > style.settles_until
        self.is_on_the_warpath = self._wants_war(staff)
        # With one or two rivals all are prey. Among more, only the nearest neighbour is.
        nearest = bit(self.neighbour) if self.has_neighbour else 0
        self.prey = bit(staff.view.barbarians) | (self.rival_seats if self.is_duel else nearest)
        self.prey |= 0 if self.leader == NONE else bit(self.leader)
        self.study = vec[i64]()  # how much it wants each advance next, once it has been asked to rate one

    def _may_have_a_rival_near(self, staff: Staff) -> bool:
        """On a roomy map it waits for a sign of one, since to arm in vain costs half of its early cities."""
        if self.has_neighbour or self.enemy_attackers > 0:
            return True
        is_close = staff.grid.tiles <= CLOSE_QUARTERS * staff.view.civilizations
        return is_close and (self.is_exploring or self.cities == 0)

    def _wants_war(self, staff: Staff) -> bool:
        if staff.view.goal == CAPTURE_CITIES and staff.view.seat == 0:
            return True
        if self.style.forgoes(ATTACKERS):
            return False
        if self.leader != NONE:
            return True
        if self.is_crowded:
            return self.has_neighbour and self.style.crowd_war_from <= self.age < self.style.crowd_war_until
        return self.is_duel and self.style.aim == WAR and self.age >= self.style.war_from

    def best_attack(self, staff: Staff) -> i64:
        if self.attack == NONE:
            self.attack = best_attack(staff)
        return self.attack

    def settlers_rank(self) -> i64:
        return self.style.rush_settlers_rank if self.is_rush else self.style.settlers_rank

    def guards_rank(self) -> i64:
        return self.style.crowd_guards_rank if self.is_crowded else self.style.guards_rank

    def army_rank(self) -> i64:
        return self.style.crowd_army_rank if self.is_crowded else self.style.army_rank

    def reserve_rank(self) -> i64:
        style = self.style
        return style.rush_rank if self.is_rush else style.crowd_army_rank if self.is_crowded else style.reserve_rank

    def muster(self) -> i64:
        return self.style.crowd_muster if self.is_crowded else self.style.muster

    def storm_odds(self) -> i64:
        style = self.style
        return style.rush_odds if self.is_rush else style.crowd_storm_odds if self.is_crowded else style.storm_odds

    def study_attack(self) -> i64:
        if self.is_crowded and self.has_neighbour:
            return self.style.crowd_study_attack
        if self.is_outgunned:
            return max(self.style.study_attack, self.style.study_answer)
        return self.style.coast_study_attack if self.is_offshore else self.style.study_attack

    def settlers_wanted(self) -> i64:
        """For the sites that are left."""
        if self.turns_left <= self.style.settles_until:
            return 0
        room = min(self.room + min(2, self.room_overseas), self.most_cities - self.cities)
        return max(0, min(room, self.style.settlers_at_once))

    def workers_wanted(self) -> i64:
        return 0 if self.style.forgoes(WORKS) or self.turns_left < 15 else (self.style.workers * self.cities + 5) // 10

    def lacks_settlers(self) -> bool:
        return self.roles[SETTLE] < self.settlers_wanted()

    def lacks_workers(self) -> bool:
        return self.roles[SETTLE] < self.settlers_wanted() + self.workers_wanted()

    def exposure_of(self, staff: Staff, city: City, by_land: i64) -> i64:
        """To an attack, in per cent."""
        is_open = self.fears_a_landing and staff.view.is_shore(city.tile)
        return min(100, max(by_land, self.style.coast_exposure * i64(is_open)) + 40 * i64(self.is_invaded))

    def capital_guards(self) -> i64:
        """Against a rush."""
        return self.style.rush_guards if self.is_rush and self.age >= self.style.rush_guard_from else 0

    def attackers_needed(self) -> i64:
        """To be safe."""
        style = self.style
        standing: i64 = style.reserve * self.cities // 10 if self.has_neighbour else 0
        if self.fears_a_landing:
            standing = style.coast_reserve * self.cities // 10
        if self.is_rush:
            standing = style.rush_attackers + self.cities // 2
        return standing + (style.answer * self.enemy_attackers + 5) // 10

    def attackers_wanted(self) -> i64:
        army = self.muster() + (self.style.crowd_army if self.is_crowded else self.style.army) * self.cities // 10
        return self.attackers_needed() + (army if self.is_on_the_warpath else 0)

    def transports_wanted(self, sea_is_unknown: bool) -> i64:
        if self.rival_is_overseas and self.is_on_the_warpath:
            return 1 + min(3, self.army // 4)
        if self.has_neighbour and self.is_duel:
            return 0
        return i64(
            self.cities >= FEWEST_FOR_A_FLEET and self.is_cramped() and (sea_is_unknown or self.room_overseas > 0)
        )

    def is_cramped(self) -> bool:
        return self.room <= 3 and (self.cities < self.most_cities or self.is_on_the_warpath)

    def lacks_transports(self, sea_is_unknown: bool) -> bool:
        return self.roles[TRANSPORT] < self.transports_wanted(sea_is_unknown)

    def wants_caravans(self, cost: i64) -> bool:
        return cost * self.types[CARAVAN] + cost // 2 < self.wonder_shields_missing

    def wants_diplomats(self) -> bool:
        return self.has_neighbour and self.is_on_the_warpath and self.types[DIPLOMAT] == 0

    def preys_on(self, rival: SeatNumber) -> bool:
        return has_bit(self.prey, rival)

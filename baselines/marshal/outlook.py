"""How the game stands, and so what `marshal` wants more of. Every choice is judged against this."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.mechanics.mood import EMPIRE_SIZE
from ...sim.numbers import SeatNumber, bit, has_bit
from ...sim.rules.records import SETTLE, TRANSPORT
from ...sim.rules.rows import CARAVAN, DIPLOMAT
from ...sim.state.objects import City
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.situation import Situation

WAR_FROM: Final = 74  # the age at which it goes to war, even with land left to settle
RUSHES_UNTIL: Final = 30  # the age until which a rival that it has not found may be rushing it


@final
@mypyc_attr(acyclic=True)
class Outlook(Situation):
    def __init__(self, staff: Staff, asking: City | None) -> None:
        super().__init__(staff, asking)
        self.is_free = not staff.me.government.tile_penalty  # so that irrigation pays
        nearest = bit(self.neighbour) if self.has_neighbour else 0
        # With one or two rivals all are prey. Among more, only the nearest neighbour is.
        self.prey = bit(staff.view.barbarians) | (self.rival_seats if self.is_duel else nearest)
        self.goals = vec[i64]()  # the advances that it wants, once it has been asked to rate one
        self.most_cities = min(staff.view.most_cities, 8 * EMPIRE_SIZE * staff.me.government.empire_size // 3)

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
        return (self.has_neighbour or self.rival_is_overseas) and (self.age >= WAR_FROM or not self.is_expanding())

    def attackers_wanted(self) -> i64:
        return self.attackers_needed() + (4 + 3 * self.cities // 2 if self.is_on_the_warpath() else 0)

    def transports_wanted(self, sea_is_unknown: bool) -> i64:
        if self.rival_is_overseas and self.is_on_the_warpath():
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

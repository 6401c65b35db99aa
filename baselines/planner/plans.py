"""A plan is a way to play for some turns: a style, and perhaps a research goal or a rival to attack."""

from dataclasses import dataclass
from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import Count
from ...sim.numbers import NONE, SeatNumber, bit, has_bit, is_among
from ...sim.rules.records import ADVANCES
from ...staff.choices.choice import RESEARCH, Choice, Subject
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.situation import Situation
from ..marshal.outlook import Outlook
from ..marshal.player import Marshal, best_for
from ..marshal.style import Doctrine
from .value import Weights

AS_MARSHAL: Final = "as marshal"  # the plan that changes nothing
MOST_PREY: Final = 2  # rivals that it thinks of attacking

# What a plan can need, to be worth trying.
NEEDS: Final = ("room", "neighbour", "solitude", "spaceship", "race")
ROOM: Final = 0  # for more cities
NEIGHBOUR: Final = 1  # a rival's city on one of its lands
SOLITUDE: Final = 2  # none
SPACESHIP: Final = 3  # the game has one
RACE: Final = 4  # somebody has built the Apollo Program


@final
@dataclass
class Plan:
    name: str
    doctrine: Doctrine
    goal: i64  # an advance, or NONE
    attacks: bool
    needs: i64  # a bit for each
    earliest: i64  # in per cent of the game's turns, like the next
    latest: i64


@final
@dataclass
class Playbook:
    plans: dict[str, Plan]
    weights: Weights
    horizon: i64  # the turns of a rollout, and the most for which a plan is held without another search
    holdings_to_a_turn: i64  # between searches it waits a turn for so many units and cities that a rollout has to play


def open_plans(playbook: Playbook, staff: Staff) -> list[tuple[str, SeatNumber]]:
    """Each with its prey. A plan that attacks is there once for each of the nearest neighbours."""
    situation = Situation(staff, None)
    met = bit(NEIGHBOUR if situation.has_neighbour else SOLITUDE)
    met |= bit(ROOM) if situation.room + situation.room_overseas > 0 or situation.cities == 0 else 0
    met |= bit(SPACESHIP) if staff.view.has_spaceship else 0
    met |= bit(RACE) if staff.view.apollo_builder() != NONE else 0
    progress = 100 * staff.turn // staff.view.max_turns
    found: list[tuple[str, SeatNumber]] = []
    for plan in playbook.plans.values():
        is_done = plan.goal != NONE and staff.me.knows(plan.goal)
        if plan.needs & ~met == 0 and plan.earliest <= progress <= plan.latest and not is_done:
            if plan.attacks:
                found += [(plan.name, prey) for prey in _nearest_neighbours(staff, situation)]
            else:
                found.append((plan.name, NONE))
    return found


def _nearest_neighbours(staff: Staff, situation: Situation) -> list[SeatNumber]:
    cities = [
        (staff.grid.steps(staff.me.start, city.tile), city.owner)
        for city in staff.intel.cities.values()
        if has_bit(situation.rival_seats, city.owner) and is_among(staff.view.land(city.tile), situation.lands)
    ]
    owners: list[SeatNumber] = []
    for _, owner in sorted(cities):
        if owner not in owners:
            owners.append(owner)
    return owners[:MOST_PREY]


@mypyc_attr(serializable=True)
class Follower(Marshal):
    """`marshal`, but for the turns in which it holds to a plan."""

    GIVEN: ClassVar[tuple[str, ...]] = ("doctrine", "playbook")

    def __init__(self, playbook: Playbook) -> None:
        super().__init__(playbook.plans[AS_MARSHAL].doctrine)
        self.playbook = playbook
        self.plan: str = AS_MARSHAL  # a stored position may name one that is gone
        self.prey: SeatNumber = NONE  # of a plan that attacks
        self.held_until: Count = 0  # the first turn without it

    def hold(self, plan: str, prey: SeatNumber, until: i64) -> None:
        self.plan, self.prey, self.held_until = plan, prey, until

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        plan = self.playbook.plans.get(self.plan) if staff.turn < self.held_until else None
        if plan is None:
            return super().pick(staff, subject, choices)
        outlook = Outlook(staff, subject.city, plan.doctrine)
        if self.prey != NONE and has_bit(outlook.rival_seats, self.prey):
            outlook.is_on_the_warpath = True
            outlook.prey = bit(staff.view.barbarians) | bit(self.prey)
            outlook.prey |= 0 if outlook.leader == NONE else bit(outlook.leader)
        if subject.kind == RESEARCH and plan.goal != NONE:
            choices = [each for each in choices if _leads_to(staff, each.option, plan.goal)] or choices
        return best_for(staff, outlook, subject, choices)


def _leads_to(staff: Staff, advance: i64, goal: i64) -> bool:
    if not 0 <= advance < ADVANCES or staff.me.knows(goal):
        return False
    row = staff.rules.advances[goal]
    return advance == goal or _leads_to(staff, advance, row.needs) or _leads_to(staff, advance, row.also_needs)

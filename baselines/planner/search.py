"""Choosing among plans by successive halving: each round has an equal share of the rollouts, and half go on."""

from typing import final

from mypy_extensions import i64

from ...sim.game import Brain
from ...sim.numbers import NONE, SeatNumber, bit
from ...sim.state.chance import Chance
from ...staff.knowledge.notes import Staff
from .plans import AS_MARSHAL, Playbook, open_plans
from .rollout import holdings_in_play, imagine_for_plans, rollout


@final
class Candidate:
    def __init__(self, plan: str, prey: SeatNumber, credit: i64 = 0) -> None:
        self.plan = plan
        self.prey = prey
        self.games: i64 = 0
        self.total: i64 = 0  # of their values
        self.credit = credit  # by how much they were above those of the others in the same games, and a head start


@final
class Search:
    """It is given the staff, and so knows only the view."""

    def __init__(self, staff: Staff, playbook: Playbook, barbarians: Brain, chance: Chance) -> None:
        self.staff = staff
        self.playbook = playbook
        self.barbarians = barbarians  # a copy of it plays them in each imagined game
        self.chance = chance
        self.holdings: i64 = 0  # in the latest imagined game

    def candidates(self, held: str, prey: SeatNumber, credits: dict[str, int], count: i64) -> list[Candidate]:
        """The plan that is held, `marshal`'s own way if there is room for a third, and others at random."""
        others = [
            Candidate(plan, target, credits.get(plan, 0)) for plan, target in open_plans(self.playbook, self.staff)
        ]
        usual = [each for each in others if each.plan == AS_MARSHAL]
        taken = [each for each in others if each.plan == held and each.prey == prey] or usual
        if count > 2 and taken[0] is not usual[0]:
            taken.append(usual[0])
        others = [each for each in others if each not in taken]
        while others and len(taken) < count:
            taken.append(others.pop(self.chance.below(len(others))))
        return taken

    def best_of(self, racing: list[Candidate], rollouts: i64) -> Candidate:
        """Of equals, the one that comes first."""
        while 1 < len(racing) <= rollouts:
            games = max(1, rollouts // (_rounds_for(len(racing)) * len(racing)))
            for _ in range(games):
                self._try_each(racing)
            rollouts -= games * len(racing)
            racing = _ranked(racing)[: (len(racing) + 1) // 2]
        return racing[0]

    def _try_each(self, racing: list[Candidate]) -> None:
        """In one and the same imagined game, with the same chance."""
        prey: i64 = 0
        for each in racing:
            prey |= 0 if each.prey == NONE else bit(each.prey)
        imagined = imagine_for_plans(self.staff, self.chance.word(), self.playbook, self.barbarians, prey)
        self.holdings = holdings_in_play(imagined)
        values = [rollout(imagined, each.plan, each.prey) for each in racing]
        mean: i64 = sum(values) // len(values)
        for each, value in zip(racing, values, strict=True):
            each.games += 1
            each.total += value
            each.credit += value - mean


def _rounds_for(candidates: i64) -> i64:
    return 0 if candidates < 2 else 1 + _rounds_for((candidates + 1) // 2)


def _ranked(racing: list[Candidate]) -> list[Candidate]:
    """By credit. Of plans that have done exactly as well as each other, one is enough to go on with."""
    by_total: dict[int, Candidate] = {}
    for _, place in sorted([(-each.credit, place) for place, each in enumerate(racing)]):
        by_total.setdefault(racing[place].total, racing[place])
    return list(by_total.values())

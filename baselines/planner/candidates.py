"""Which decisions are worth thinking over, how far ahead, and which of their choices."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.numbers import FAR
from ...staff.choices.choice import DISMISS, FOUND, MAKE, MORE, STORM, STRIKE, Choice, Subject
from ...staff.knowledge.notes import Staff
from ..marshal.outlook import Outlook
from ..marshal.player import rate
from ..marshal.style import Doctrine


@final
class Question:
    """A kind of weighty decision."""

    def __init__(self, turns: i64, choices: i64, effort: i64, errors: i64) -> None:
        self.turns = turns  # in which it shows what it was worth
        self.choices = choices  # that are tried
        self.effort = effort  # times the usual rollouts
        self.errors = errors  # standard errors by which a choice must beat `marshal`'s


# The best sites are near equals. Elsewhere `marshal` is mostly right, so a gain that may be luck is not worth taking.
FIRST_CITY: Final = Question(turns=50, choices=5, effort=8, errors=1)
CITY_UNDER_THREAT: Final = Question(turns=14, choices=3, effort=1, errors=2)
ATTACK_AT_HAND: Final = Question(turns=12, choices=3, effort=1, errors=2)
SOON: Final = 3  # turns


def question_of(staff: Staff, subject: Subject, choices: list[Choice]) -> Question | None:
    if subject.city is not None:
        return CITY_UNDER_THREAT if choices[0].threat > 0 else None
    if subject.unit is None:
        return None
    if not staff.me.cities:
        return FIRST_CITY
    can_attack = any(each.purpose == STRIKE or (each.purpose == STORM and each.turns <= SOON) for each in choices)
    return ATTACK_AT_HAND if can_attack else None


def candidates(staff: Staff, subject: Subject, choices: list[Choice], count: i64, doctrine: Doctrine) -> list[Choice]:
    """Those that `marshal` rates highest, best first. Two sites may both be among them, but not two ways to wait."""
    outlook = Outlook(staff, subject.city, doctrine)
    ratings = vec[i64]([rate(staff, outlook, subject, choice) for choice in choices])
    best: list[Choice] = []
    while len(best) < count:
        pick: Choice | None = None
        most: i64 = -FAR
        for place in range(i64(len(choices))):
            if ratings[place] > most and _is_new(choices[place], best):
                pick, most = choices[place], ratings[place]
        if pick is None:
            break
        best.append(pick)
    return best


def _is_new(choice: Choice, taken: list[Choice]) -> bool:
    purpose = choice.purpose
    if taken and (purpose == DISMISS or purpose == MORE):
        return False
    may_repeat = purpose == FOUND or purpose >= MAKE or purpose == STRIKE
    return not any(other is choice or (other.purpose == purpose and not may_repeat) for other in taken)

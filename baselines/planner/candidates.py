"""Which decisions are worth thinking over, how far ahead, and which of their choices."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.numbers import FAR
from ..marshal.outlook import Outlook
from ..marshal.player import rate
from ..staff.choice import DISMISS, FOUND, MAKE, MORE, RATES, RESEARCH, STORM, STRIKE, TREASURY, Choice, Subject
from ..staff.notes import Staff

K: Final = vec[i64]([2, 10, 0, 12, 14, 45, 0, 0, 0, 3, 3, 30, 10, 3, 0, 0, 0, 0])


def horizon_for(staff: Staff, subject: Subject, choices: list[Choice]) -> i64:
    """The turns in which a decision shows what it was worth, or 0 if it is not weighty."""
    if subject.city is not None:
        return K[4] if choices[0].threat > 0 else K[6]
    if subject.unit is None:
        return (
            K[7]
            if subject.kind == RATES
            else K[8]
            if subject.kind == TREASURY
            else K[14]
            if subject.kind == RESEARCH
            else 0
        )
    if not staff.me.cities:
        return K[5]
    for choice in choices:
        if (
            choice.purpose == STRIKE
            or (choice.purpose == STORM and choice.turns <= K[10])
            or (K[16] and choice.threat > 0)
        ):
            return K[3]
    return K[15] if subject.unit.kind.attack > 0 else K[17]


def candidates(staff: Staff, subject: Subject, choices: list[Choice]) -> list[Choice]:
    """Those that `marshal` rates highest, best first. Two sites may both be among them, but not two ways to wait."""
    outlook = Outlook(staff, subject.city)
    ratings = vec[i64]([rate(staff, outlook, subject, choice) for choice in choices])
    best: list[Choice] = []
    while len(best) < K[9]:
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

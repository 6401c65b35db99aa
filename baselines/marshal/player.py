"""The turn of `marshal`: for each subject that needs a decision, the choice that it rates highest."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from ...sim.numbers import FAR
from ..staff.agenda import choices_for, choose, end_turn, is_waiting, waiting
from ..staff.brain import StaffedBrain
from ..staff.choice import ADOPT, BUY, MORE, SET_RATES, STUDY, TAKE_STANCE, Choice, Subject
from ..staff.duty import carry_on
from ..staff.notes import Staff
from .cities import rate_item, rate_purchase
from .outlook import Outlook
from .state import rate_advance, rate_government, rate_rates, rate_stance
from .units import rate_order


@final
@mypyc_attr(serializable=True)
class Marshal(StaffedBrain):
    """It remembers nothing but its staff's notes, and draws no random numbers."""

    def play_turn(self, staff: Staff) -> None:
        _decide_all(staff)
        carry_on(staff)
        if _decide_all(staff):  # units whose missions have ended on the way
            end_turn(staff)


def _decide_all(staff: Staff) -> bool:
    """Says whether there was anything to decide."""
    subjects = waiting(staff)
    any_waited = len(subjects) > 0
    while subjects:
        for subject in subjects:
            while is_waiting(staff, subject):
                choose(staff, subject, best_choice(staff, subject, choices_for(staff, subject)))
        subjects = waiting(staff)
    return any_waited


def best_choice(staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
    outlook = Outlook(staff, subject.city)
    best = choices[0]
    most: i64 = -FAR
    for choice in choices:
        rating = rate(staff, outlook, subject, choice)
        if rating > most:
            best, most = choice, rating
    return best


def rate(staff: Staff, outlook: Outlook, subject: Subject, choice: Choice) -> i64:
    purpose = choice.purpose
    if purpose == MORE:
        return -FAR  # the first page has the best of each kind
    if subject.unit is not None:
        return rate_order(staff, outlook, subject.unit, choice)
    if subject.city is not None:
        return rate_item(staff, outlook, subject.city, choice)
    if purpose == STUDY:
        return rate_advance(staff, outlook, choice)
    if purpose == ADOPT:
        return rate_government(staff, outlook, choice)
    if purpose == SET_RATES:
        return rate_rates(staff, outlook, choice)
    if purpose == TAKE_STANCE:
        return rate_stance(outlook, subject.rival, choice)
    return rate_purchase(staff, choice) if purpose == BUY else 0

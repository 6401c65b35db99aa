"""The turn of `marshal`: for each subject that needs a decision, the choice that it rates highest."""

from mypy_extensions import i64, mypyc_attr

from ...sim.numbers import FAR
from ...staff.brain import StaffedBrain
from ...staff.choices.choice import ADOPT, BUY, MORE, SET_RATES, STUDY, TAKE_STANCE, Choice, Subject
from ...staff.knowledge.notes import Staff
from .cities import rate_item, rate_purchase
from .outlook import Outlook
from .state import rate_advance, rate_government, rate_rates, rate_stance
from .units import rate_order


@mypyc_attr(serializable=True)
class Marshal(StaffedBrain):
    """It remembers nothing but its staff's notes, and draws no random numbers."""

    def play_turn(self, staff: Staff) -> None:
        docket = self.docket
        while (subject := docket.call_next(staff)) is not None:
            docket.decide(staff, self.pick(staff, subject, docket.choices))

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        return best_choice(staff, subject, choices)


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

"""The turn of `marshal`: for each subject that needs a decision, the choice that it rates highest."""

from typing import ClassVar

from mypy_extensions import i64, mypyc_attr

from ...sim.numbers import FAR
from ...sim.state.scenario import NO_GOAL
from ...staff.brain import StaffedBrain
from ...staff.choices.choice import (
    ACCEPT,
    ADOPT,
    BUY,
    LAUNCH,
    MORE,
    OFFER,
    POSTPONE,
    SET_RATES,
    STUDY,
    TAKE_STANCE,
    Choice,
    Subject,
)
from ...staff.choices.cities import city_choices
from ...staff.knowledge.notes import Staff
from .cities import rate_item, rate_purchase
from .deals import rate_deal
from .goals import serves_the_goal
from .outlook import Outlook
from .research import rate_advance
from .space import rate_launch
from .state import rate_government, rate_rates, rate_stance
from .style import Doctrine
from .units import rate_order


@mypyc_attr(serializable=True)
class Marshal(StaffedBrain):
    """It remembers nothing but its staff's notes, and draws no random numbers."""

    GIVEN: ClassVar[tuple[str, ...]] = ("doctrine",)

    def __init__(self, doctrine: Doctrine) -> None:
        super().__init__()
        self.doctrine = doctrine

    def play_turn(self, staff: Staff) -> None:
        docket = self.docket
        while (subject := docket.call_next(staff, in_pages=False)) is not None:  # it would turn to the best anyway
            docket.decide(staff, self.pick(staff, subject, docket.choices))

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        return best_choice(staff, subject, choices, self.doctrine)


def best_choice(staff: Staff, subject: Subject, choices: list[Choice], doctrine: Doctrine) -> Choice:
    return best_for(staff, Outlook(staff, subject.city, doctrine), subject, choices)


def best_for(staff: Staff, outlook: Outlook, subject: Subject, choices: list[Choice]) -> Choice:
    """If a city's best item is on a later page, the choice is to turn the page."""
    city = subject.city
    if city is None or choices[-1].purpose != MORE:
        return _highest(staff, outlook, subject, choices)
    item = _highest(staff, outlook, subject, city_choices(staff, city, True)).option
    for choice in choices:
        if choice.option == item:
            return choice
    return choices[-1]


def _highest(staff: Staff, outlook: Outlook, subject: Subject, choices: list[Choice]) -> Choice:
    best = choices[0]
    most: i64 = -FAR
    for choice in choices:
        rating = rate(staff, outlook, subject, choice)
        if rating > most:
            best, most = choice, rating
    return best


def rate(staff: Staff, outlook: Outlook, subject: Subject, choice: Choice) -> i64:
    purpose = choice.purpose
    if subject.unit is not None:
        has_a_goal = staff.view.goal != NO_GOAL and staff.view.seat == 0
        rating = -FAR if purpose == MORE else rate_order(staff, outlook, subject.unit, choice)
        return rating + serves_the_goal(staff, subject.unit, choice) if has_a_goal else rating
    if purpose == MORE:
        return -FAR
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
    if purpose == OFFER or purpose == ACCEPT:
        return rate_deal(staff, outlook, subject.rival, choice)
    if purpose == LAUNCH or purpose == POSTPONE:
        return rate_launch(staff, outlook, choice)
    return rate_purchase(staff, outlook, choice) if purpose == BUY else 0

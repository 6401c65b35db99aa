"""A turn in command: take stock, see what needs a decision, choose, and end the turn."""

from typing import Final

from mypy_extensions import i64

from ..sim.mechanics.government import rates_of
from ..sim.numbers import NONE, SeatNumber, bit, has_bit, is_listed
from ..sim.rules.rows import SETTLERS
from ..sim.state.objects import AWAKE, Unit
from ..sim.state.scenario import MOST_CIVILIZATIONS
from ..sim.versions import version_of
from .choices.choice import (
    A_CITY,
    A_UNIT,
    ACCEPT,
    ADOPT,
    AN_OFFER,
    BUY,
    DECLINE,
    GOVERNMENT,
    LAUNCH,
    MAKE,
    MORE,
    MOST_CHOICES,
    OFFER,
    RATES,
    RESEARCH,
    SAVE,
    SET_RATES,
    SPACESHIP,
    STANCE,
    STUDY,
    TAKE_STANCE,
    TALKS,
    TREASURY,
    Choice,
    Subject,
)
from .choices.cities import (
    city_choices,
    is_worth_asking_to_buy,
    keep_the_gold,
    treasury_choices,
    turns_to_make,
    would_be_emptied,
)
from .choices.deals import answer_choices, offer_choices
from .choices.naming import named
from .choices.space import launch_choices
from .choices.state import government_choices, rates_choices, research_choices, stance_choices
from .choices.taking import take_up
from .choices.units import unit_choices
from .knowledge.danger import note_the_enemy, threat_at
from .knowledge.notes import Staff
from .knowledge.survey import survey_if_due
from .missions.assault import may_attack
from .missions.duty import bring_in_strays, bury_the_dead, carry_on, review_missions
from .missions.recall import answer_alarm, review_garrisons, review_launches, review_wars

# How many turns pass before a subject asks again of its own accord.
CITIES_EVERY: Final = 8
RATES_EVERY: Final = 4
STANCES_EVERY: Final = 6


def take_stock(staff: Staff) -> None:
    staff.notes.settled = 0
    if staff.notes.pages:
        staff.notes.pages = {}
    bury_the_dead(staff)
    note_the_enemy(staff)
    survey_if_due(staff)
    _review_cities(staff)
    review_garrisons(staff)
    review_wars(staff)
    review_launches(staff)
    review_missions(staff)


def _review_cities(staff: Staff) -> None:
    """A city asks when it comes under threat, which also calls the idle troops nearby; or before it empties itself."""
    view = staff.view
    threatened: list[i64] = []
    for city in staff.me.cities:
        if threat_at(staff, city.tile) > 0:
            threatened.append(city.tile)
            if not is_listed(city.tile, staff.notes.threatened):
                staff.controls.review(city)
                answer_alarm(staff, city.tile)
        is_last_turn = city.item == SETTLERS and turns_to_make(view, city, SETTLERS) == 1
        asked_on: i64 = staff.notes.asked_on.get(city.tile, NONE)
        is_overdue = asked_on != NONE and staff.turn - asked_on >= CITIES_EVERY
        if is_overdue or (is_last_turn and would_be_emptied(view, city, 1)):
            staff.controls.review(city)
        if city.needs_orders or asked_on == NONE:
            staff.notes.asked_on[city.tile] = staff.turn
    staff.notes.threatened = threatened


def waiting(staff: Staff) -> list[Subject]:
    """In a sensible order: policy, then units, then cities, and last the spending of gold."""
    view = staff.view
    subjects: list[Subject] = []
    if not view.is_in_command():
        return subjects
    if view.has_deals:
        for rival in range(view.civilizations):
            _add_if_due(staff, AN_OFFER, rival, subjects)
            _add_if_due(staff, TALKS, rival, subjects)
    if view.has_spaceship:
        _add_if_due(staff, SPACESHIP, NONE, subjects)
    _add_if_due(staff, RESEARCH, NONE, subjects)
    _add_if_due(staff, GOVERNMENT, NONE, subjects)
    for rival in range(view.civilizations):
        _add_if_due(staff, STANCE, rival, subjects)
    for unit in staff.me.units:
        if _needs_orders(staff, unit):
            subjects.append(Subject(A_UNIT, unit=unit))
    for city in staff.me.cities:
        if city.needs_orders:
            subjects.append(Subject(A_CITY, city=city))
    _add_if_due(staff, RATES, NONE, subjects)
    _add_if_due(staff, TREASURY, NONE, subjects)
    return subjects


def _add_if_due(staff: Staff, matter: i64, rival: SeatNumber, subjects: list[Subject]) -> None:
    if _is_due(staff, matter, rival):
        subjects.append(Subject(matter, rival=rival))


def _needs_orders(staff: Staff, unit: Unit) -> bool:
    return unit.moves > 0 and (unit.activity == AWAKE or unit.called) and unit.serial not in staff.notes.missions


def can_be_decided(staff: Staff, subject: Subject) -> bool:
    """Whether it has choices now, asked for or not."""
    view = staff.view
    if not view.is_in_command():
        return False
    if subject.unit is not None:
        return subject.unit.alive
    if subject.city is not None:
        return subject.city.owner == view.seat
    return _is_open(staff, subject.kind, subject.rival)


def _is_open(staff: Staff, matter: i64, rival: SeatNumber) -> bool:
    if matter == RESEARCH:
        return staff.me.researching == NONE
    if matter == GOVERNMENT:
        return staff.view.is_government_review()
    if matter == SPACESHIP:
        return staff.view.can_launch()
    if matter == TALKS:
        return staff.view.is_talking(rival)
    if matter == AN_OFFER:
        return rival != NONE and staff.view.offer_from(rival) is not None
    return matter != STANCE or staff.view.has_stance_towards(rival)


def is_waiting(staff: Staff, subject: Subject) -> bool:
    if not can_be_decided(staff, subject):
        return False
    if subject.unit is not None:
        return _needs_orders(staff, subject.unit)
    if subject.city is not None:
        return subject.city.needs_orders
    return _is_due(staff, subject.kind, subject.rival)


def _is_due(staff: Staff, matter: i64, rival: SeatNumber) -> bool:
    me = staff.me
    if has_bit(staff.notes.settled, _place_of(matter, rival)):
        return False
    if matter == STANCE:
        is_news = has_bit(me.stance_due, rival) or _escapes_to_space(staff, rival)
        return (is_news or staff.turn % STANCES_EVERY == 0) and _is_open(staff, matter, rival)
    if matter == RATES:
        is_running_out = me.gold + 2 * (me.income - me.upkeep) < 0
        return len(me.cities) > 0 and (staff.turn % RATES_EVERY == 0 or is_running_out)
    if matter == TREASURY:
        return is_worth_asking_to_buy(staff)
    return _is_open(staff, matter, rival) and (matter != GOVERNMENT or staff.view.has_choice_of_government())


def _escapes_to_space(staff: Staff, rival: SeatNumber) -> bool:
    """Its ship is in flight, and only a war could stop it."""
    return staff.view.spaceship_of(rival).is_flying() and not may_attack(staff.view, rival)


def settle_matter(staff: Staff, subject: Subject) -> None:
    staff.notes.settled |= bit(_place_of(subject.kind, subject.rival))


def _place_of(matter: i64, rival: SeatNumber) -> i64:
    """Among the bits of what is settled. From STANCE on, a matter has one for each rival."""
    return matter if matter < STANCE else STANCE + MOST_CIVILIZATIONS * (matter - STANCE) + max(0, rival)


def choices_for(staff: Staff, subject: Subject, goes_round: bool = True) -> list[Choice]:
    """At most MOST_CHOICES. A longer list is cut into pages, each of which ends with the choice of the next.

    Unless it `goes_round`, the last page is a full one that leads nowhere, so that nobody can turn pages for ever.
    """
    if not can_be_decided(staff, subject):
        return []
    page: i64 = staff.notes.pages.get(subject.number(), 0) if staff.notes.pages else 0
    if subject.unit is not None:
        return named(subject, unit_choices(staff, subject.unit, page, goes_round), version_of(staff.me))
    choices = named(subject, _all_choices(staff, subject, page > 0), version_of(staff.me))
    if len(choices) <= MOST_CHOICES:
        return choices
    per_page = MOST_CHOICES - 1
    if not goes_round and per_page * page + MOST_CHOICES >= len(choices):
        return choices[-MOST_CHOICES:]
    first = per_page * (page % ((len(choices) + per_page - 1) // per_page))
    return [*choices[first : first + per_page], Choice(MORE, NONE, NONE)]


def every_choice_for(staff: Staff, subject: Subject) -> list[Choice]:
    """As `choices_for`, but that a city's list is on one page, however long."""
    if subject.city is None or not can_be_decided(staff, subject):
        return choices_for(staff, subject, False)
    return named(subject, city_choices(staff, subject.city, True), version_of(staff.me))


def _all_choices(staff: Staff, subject: Subject, beyond_the_first_page: bool) -> list[Choice]:
    if subject.city is not None:
        return city_choices(staff, subject.city, beyond_the_first_page)
    if subject.kind == RESEARCH:
        return research_choices(staff)
    if subject.kind == GOVERNMENT:
        return government_choices(staff)
    if subject.kind == STANCE:
        return stance_choices(staff, subject.rival)
    if subject.kind == SPACESHIP:
        return launch_choices(staff)
    if subject.kind == TALKS:
        return offer_choices(staff, subject.rival)
    if subject.kind == AN_OFFER:
        return answer_choices(staff, subject.rival)
    return rates_choices(staff) if subject.kind == RATES else treasury_choices(staff)


def choose(staff: Staff, subject: Subject, choice: Choice) -> None:
    """The choice must be one of the subject's present ones."""
    purpose = choice.purpose
    controls = staff.controls
    if purpose == MORE:
        staff.notes.pages[subject.number()] = staff.notes.pages.get(subject.number(), 0) + 1
        return
    if staff.notes.pages:
        staff.notes.pages.pop(subject.number(), 0)
    if subject.unit is not None:
        take_up(staff, subject.unit, choice)
    elif subject.city is not None:
        assert purpose == MAKE
        controls.build(subject.city, choice.option)
    elif purpose == BUY:
        buyer = staff.view.own_city_on(choice.tile)
        assert buyer is not None
        controls.buy(buyer)
    else:
        settle_matter(staff, subject)
        _govern(staff, subject, choice)


def _govern(staff: Staff, subject: Subject, choice: Choice) -> None:
    if choice.purpose == STUDY:
        staff.controls.research(choice.option)
        staff.notes.settled &= ~bit(RESEARCH)  # bulbs left over, a hut or a conquest may bring it this turn
    elif choice.purpose == SAVE:
        keep_the_gold(staff)
    elif choice.purpose == ADOPT:
        staff.controls.adopt(choice.option)
    elif choice.purpose == SET_RATES:
        science, luxury = rates_of(choice.option)
        staff.controls.set_rates(science, luxury)
    elif choice.purpose == TAKE_STANCE:
        staff.controls.take_stance(subject.rival, choice.option)
        note_the_enemy(staff)
    elif choice.purpose == LAUNCH:
        staff.controls.launch()
    elif choice.purpose == OFFER:
        assert choice.offer is not None
        staff.controls.offer(choice.offer)
    elif choice.purpose == ACCEPT or choice.purpose == DECLINE:
        staff.controls.answer(subject.rival, choice.purpose == ACCEPT)
        note_the_enemy(staff)


def end_turn(staff: Staff) -> None:
    carry_on(staff)
    bring_in_strays(staff)

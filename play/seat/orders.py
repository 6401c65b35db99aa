"""A seat's orders: each checks what the caller wrote, and then is carried out or refused with the reason."""

from typing import Any

import numpy as np

from ...sim.errors import InputError
from ...sim.mechanics.diplomacy import STANCES
from ...sim.numbers import NONE
from ...sim.rules.records import FUTURE_TECHNOLOGY, ITEMS
from ...sim.state import talks
from ...staff import agenda
from ...staff.choices.choice import AN_OFFER, GOVERNMENT, RATES, STANCE, Subject
from ...staff.knowledge.danger import note_the_enemy
from ...staff.knowledge.mission import MISSION_NAMES
from ...staff.knowledge.notes import Staff
from ...staff.orders import give_key, give_mission
from . import refusals
from .arguments import (
    KEYS,
    MISSIONS,
    advance_name,
    city_from,
    is_whole,
    number_of,
    rival_from,
    shown,
    subject_from,
    term_from,
    tile_from,
    unit_from,
)
from .choices import Choice, key_of
from .delegation import Delegation
from .records.names import at_of, city_name
from .records.things import Matter, Offer, offer_from, own_unit
from .research import advance_from, way_to
from .subjects import all_choices


def choose(staff: Staff, seat_mark: int, choice: Any) -> None:
    if not isinstance(choice, Choice):
        raise InputError(f"a choice is one of seat.choices(subject), and not {shown(choice)}")
    if choice._seat != seat_mark:
        raise InputError(f"'{choice}' was offered to another seat, or in another game")
    subject = subject_from(staff, choice.subject, seat_mark)
    if subject is None:
        raise InputError(f"'{choice}' was for {choice.subject}, which has gone")
    listed = (each for listing in (agenda.choices_for, all_choices) for each in listing(staff, subject))
    present = next((each for each in listed if key_of(each) == choice._key), None)
    if present is None:
        raise InputError(f"'{choice}' is no longer among the choices for {choice.subject}")
    agenda.choose(staff, subject, present)


def order(staff: Staff, seat_mark: int, unit: Any, word: Any, at: Any) -> None:
    actor = unit_from(staff, unit, seat_mark)
    name = (*MISSIONS, *KEYS)[number_of(word, (*MISSIONS, *KEYS), "order")]
    tile = NONE if at is None else tile_from(staff.grid, at)
    if name in KEYS and at is not None:
        raise InputError(f"{name} is a key, which acts where the unit stands: only a mission takes `at`")
    if name == "go_to" and at is None:
        raise InputError("go_to needs a place: give at=(x, y)")
    try:
        if name in KEYS:
            give_key(staff, actor, KEYS.index(name))
        else:
            give_mission(staff, actor, MISSION_NAMES.index(name), tile)
    except InputError as refusal:
        what = name if at is None else f"{name} {at_of(staff.grid, tile)}"
        raise InputError(f"{own_unit(staff, actor, seat_mark)} cannot take the order {what}: {refusal}") from None


def build(staff: Staff, seat_mark: int, city: Any, item: Any) -> None:
    maker = city_from(staff, city, seat_mark)
    names = [staff.rules.item_name(each) for each in range(ITEMS)]
    number = number_of(item, names, "item")
    if number != maker.item and not staff.view.can_build(maker, number):
        reason = refusals.why_not_build(staff.view, maker, number)
        raise InputError(f"{city_name(maker.tile)} cannot build {names[number]}: {reason}")
    staff.controls.build(maker, number)


def buy(staff: Staff, seat_mark: int, city: Any) -> None:
    buyer = city_from(staff, city, seat_mark)
    if not staff.view.can_buy(buyer):
        reason = refusals.why_not_buy(staff.view, buyer)
        raise InputError(f"{city_name(buyer.tile)} cannot buy {staff.rules.item_name(buyer.item)}: {reason}")
    staff.controls.buy(buyer)


def research(staff: Staff, advance: Any) -> None:
    number = advance_from(staff, advance)
    if not staff.view.can_research(number):
        reason = refusals.why_not_research(staff.view, number)
        raise InputError(f"{advance_name(staff.rules, number)} cannot be researched: {reason}")
    staff.controls.research(number)


def aim_for(staff: Staff, delegation: Delegation, advance: Any) -> None:
    goal = None if advance is None else advance_from(staff, advance)
    if goal == FUTURE_TECHNOLOGY:
        raise InputError("Future Technology has no end, and so cannot be a goal")
    if goal is not None and not way_to(staff, goal):
        raise InputError(f"{advance_name(staff.rules, goal)} cannot be a goal: it is known already")
    delegation.research_goal = goal
    delegation.pursue_the_goal(staff)


def set_rates(staff: Staff, science: Any, luxury: Any) -> None:
    if not all(is_whole(rate) and 0 <= rate <= 10 for rate in (science, luxury)) or science + luxury > 10:
        raise InputError(
            "science and luxury are tenths of trade: whole numbers from 0 that add up to 10 at most, "
            f"not {shown(science)} and {shown(luxury)}"
        )
    staff.controls.set_rates(int(science), int(luxury))
    agenda.settle_matter(staff, Subject(RATES))


def adopt(staff: Staff, government: Any) -> None:
    names = [each.name for each in staff.rules.governments]
    number = number_of(government, names, "government")
    if not (staff.view.is_government_review() and staff.view.can_adopt(number)):
        raise InputError(f"{names[number]} cannot be adopted: {refusals.why_not_adopt(staff.view, number)}")
    staff.controls.adopt(number)
    agenda.settle_matter(staff, Subject(GOVERNMENT))


def set_stance(staff: Staff, rival: Any, stance: Any) -> None:
    other = rival_from(staff, rival)
    number = number_of(stance, STANCES, "stance")
    if not staff.view.has_stance_towards(other):
        reason = refusals.why_no_stance(staff.view, other)
        raise InputError(f"no stance can be taken towards player {other}: {reason}")
    staff.controls.take_stance(other, number)
    note_the_enemy(staff)
    agenda.settle_matter(staff, Subject(STANCE, rival=other))


def launch(staff: Staff) -> None:
    if not staff.view.can_launch():
        raise InputError(f"no spaceship can be launched: {refusals.why_not_launch(staff.view)}")
    staff.controls.launch()


def offer(staff: Staff, rival: Any, give: Any, ask: Any) -> None:
    other, rules = rival_from(staff, rival), staff.rules
    made = talks.Offer(staff.view.seat, other, term_from(rules, give, "give"), term_from(rules, ask, "ask"))
    if not staff.view.can_offer(made):
        reason = refusals.why_not_offer(staff.view, made)
        raise InputError(f"player {other} cannot be offered {made.words(rules)}: {reason}")
    staff.controls.offer(made)


def answer(staff: Staff, seat_mark: int, given: Any, accept: Any) -> None:
    subject = subject_from(staff, given, seat_mark) if isinstance(given, Offer | Matter) else None
    if subject is None or subject.kind != AN_OFFER:
        raise InputError(f"an offer is one of view.offers, and not {shown(given)}")
    if not isinstance(accept, bool | np.bool_):
        raise InputError(f"accept is True or False, not {shown(accept)}")
    view = staff.view
    made, waiting = view.offer_from(subject.rival), offer_from(view, subject.rival, seat_mark)
    if made is None or waiting is None or (isinstance(given, Offer) and str(given) != str(waiting)):
        raise InputError(f"{given} does not wait for an answer")
    if accept and not waiting.can_accept:
        raise InputError(f"{waiting} cannot be accepted: {refusals.why_not_accept(view, made)}")
    staff.controls.answer(subject.rival, bool(accept))
    note_the_enemy(staff)

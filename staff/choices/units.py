"""A unit's choices. The likely ones are on its first page, and the rest are worked out only if that is turned."""

from mypy_extensions import i64

from ...sim.numbers import NONE
from ...sim.rules.records import AIR, LAND
from ...sim.rules.rows import CARAVAN, DIPLOMAT, SETTLERS
from ...sim.state.objects import Unit
from ...sim.versions import PURPOSES_NAMED, version_of
from ..knowledge.notes import Staff
from .choice import MORE, MOST_CHOICES, MOVE_ON, PAUSE, STORM, Choice
from .civil import offer_fortress, offer_homes, offer_intrigue, offer_sites, offer_trade, offer_works
from .passage import offer_landings, offer_passage
from .places import offer_rest
from .posts import offer_every_post, offer_posts, offer_posts_with_allies
from .scouting import offer_scouting, offer_searches, offer_steps, offer_sweeps
from .war import (
    offer_assaults,
    offer_bases,
    offer_bombardments,
    offer_charge,
    offer_every_assault,
    offer_pillage,
    offer_strikes,
)


def unit_choices(staff: Staff, unit: Unit, page: i64, goes_round: bool) -> list[Choice]:
    """Every page has `pause`. An id that cannot name what the later pages hold has only the first."""
    has_pages = PURPOSES_NAMED[version_of(staff.me)] > MOVE_ON
    first = _likely_choices(staff, unit, has_pages)
    later = _overflow(first, MOST_CHOICES - 1)
    if not has_pages:
        return first
    if page > 0:
        per_page = MOST_CHOICES - 2
        _add_the_rest(staff, unit, first, later)
        pages = max(1, (len(later) + per_page - 1) // per_page)
        page = page % (pages + 1) if goes_round else min(page, pages)
        if page > 0:
            first = [each for each in first if each.purpose == PAUSE] + later[per_page * (page - 1) : per_page * page]
        if page == pages and not goes_round:
            return first
    first.append(Choice(MORE, NONE, NONE))
    return first


def _likely_choices(staff: Staff, unit: Unit, has_pages: bool) -> list[Choice]:
    kind = unit.kind
    choices: list[Choice] = []
    if kind.id == SETTLERS:
        offer_sites(staff, unit, choices)
        offer_works(staff, unit, choices)
    elif kind.id == CARAVAN and not staff.view.is_closing():
        offer_trade(staff, unit, choices)
    elif kind.id == DIPLOMAT and not staff.view.is_closing():
        offer_intrigue(staff, unit, choices)
    if kind.cargo > 0:
        if has_pages:
            offer_landings(staff, unit, choices)
        offer_passage(staff, unit, choices)
    is_troops = kind.attack > 0 and kind.domain == LAND
    if kind.attack > 0:
        offer_strikes(staff, unit, choices)
    if is_troops:
        offer_posts(staff, unit, choices)
        offer_assaults(staff, unit, choices)
    elif kind.attack > 0:
        offer_bombardments(staff, unit, choices)
    if kind.domain == AIR:
        offer_bases(staff, unit, choices)
    elif kind.id != SETTLERS:
        offer_scouting(staff, unit, choices)
    offer_rest(staff, unit, choices)
    if has_pages and kind.domain == LAND and kind.id != SETTLERS:
        offer_searches(staff, unit, choices)
    if has_pages and is_troops:
        offer_charge(staff, unit, choices)
        offer_posts_with_allies(staff, unit, 1, choices)
        offer_pillage(staff, unit, 1, choices)
    return choices


def _overflow(choices: list[Choice], room: i64) -> list[Choice]:
    """Take out those that there is no room for, from the end."""
    over: list[Choice] = []
    place: i64 = len(choices)
    while len(choices) > room:
        place -= 1
        if choices[place].purpose != PAUSE and choices[place].purpose != STORM:
            over.insert(0, choices.pop(place))
    return over


def _add_the_rest(staff: Staff, unit: Unit, first: list[Choice], later: list[Choice]) -> None:
    kind = unit.kind
    rest: list[Choice] = []
    if kind.domain != AIR:
        offer_sweeps(staff, unit, rest)
    offer_steps(staff, unit, rest)
    offer_fortress(staff, unit, rest)
    offer_homes(staff, unit, rest)
    if kind.attack > 0 and kind.domain == LAND:
        offer_every_assault(staff, unit, rest)
        offer_pillage(staff, unit, 4, rest)
        offer_every_post(staff, unit, rest)
        offer_posts_with_allies(staff, unit, max(1, len(staff.intel.cities)), rest)
    listed = {(each.purpose, each.tile, each.option) for each in first + later}
    later.extend([each for each in rest if (each.purpose, each.tile, each.option) not in listed])

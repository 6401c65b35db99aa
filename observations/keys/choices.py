"""The key `choices`: a row for each thing that might be done about Command's subject."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.mechanics.diplomacy import WAR, stance_towards
from ...sim.mechanics.government import rates_of, rates_option
from ...sim.numbers import FAR, NONE, SeatNumber, Tile, filled
from ...sim.rules.records import DOMAINS, FIRST_BUILDING, ROLES, UnitType
from ...sim.state.talks import AN_ADVANCE, Offer
from ...sim.versions import PURPOSES_NAMED
from ...staff.choices.choice import (
    ADOPT,
    AID_WONDER,
    BUY,
    CHARGE,
    DECLINE,
    INTRIGUE,
    MAKE,
    MORE,
    MOST_CHOICES,
    NO_OFFER,
    POSTPONE,
    PURPOSE_NAMES,
    SET_RATES,
    STORM,
    STRIKE,
    STUDY,
    TAKE_STANCE,
    Choice,
    Subject,
)
from ...staff.choices.state import growing_by_joy
from ..columns import ROWS, Count, Flag, Flags, Group, Key, Level, Mark, Page, Share, Table
from .deals import DEAL, draw_deal

ROW: Final = Table()
OFFERED: Final = Flag(ROW, "offered", "The row is in use")
PURPOSE: Final = Flags(ROW, "purpose:{}", PURPOSE_NAMES, "What it would do", named=PURPOSES_NAMED)
PRESENT: Final = Flag(ROW, "present", "It keeps the item, government, rates or stance that are in force")
OPTION: Final = Mark(
    ROW,
    "option",
    "(number + 1) / 255, or 0",
    "The item, advance, government, key or direction, numbered as in Empire's actions. A deal's is the advance gained",
)
TURNS: Final = Count(ROW, "turns", 6, "The choice's `turns`")
LONG_TURNS: Final = Count(ROW, "long_turns", 40, "The same, on a scale for slow things")
DISTANCE: Final = Count(ROW, "distance", 4, "Steps from the unit to the place")
BY_SEA: Final = Flag(ROW, "by_sea", "Its `by_sea`")
COST: Final = Count(ROW, "cost", 40, "Its `cost`")
FREE: Final = Flag(ROW, "free", "That is 0: for `storm`, the city has no garrison")
AFFORDABLE: Final = Share(ROW, "price", "For `buy`, the cost, of the treasury")
WASTE: Final = Count(ROW, "waste", 10, "For `make`, the stored shields beyond the cost, which would be lost")
WORTH: Final = Count(ROW, "worth", 10, "Its `worth`, if above 0")
GREAT_WORTH: Final = Count(ROW, "great_worth", 80, "The same, on a scale for sites and battles")
LOSS: Final = Count(ROW, "loss", 10, "Minus its `worth`, if that is below 0")
ODDS: Final = Share(ROW, "odds", "Its `odds`")
RISK: Final = Share(ROW, "risk", "Its `risk`")
THREAT: Final = Count(ROW, "threat", 3, "Its `threat`")
STRENGTH: Final = Count(ROW, "strength", 3, "Its `strength`")
SENT: Final = Count(ROW, "sent", 2, "Its `sent`")
WORTH_LAG: Final = Count(ROW, "worth_lag", 8, "How much less `worth` it has than the best row of its purpose")
STRENGTH_LAG: Final = Count(ROW, "strength_lag", 8, "Likewise for `strength`")
TURNS_LAG: Final = Count(ROW, "turns_lag", 2, "How many more `turns` it takes than the quickest row of its purpose")
BARBARIAN: Final = Flag(ROW, "barbarian", "The target is the barbarians'")
NEAREST_RIVAL: Final = Flag(ROW, "nearest_rival", "The target, or the rival of a stance, is the nearest neighbour")
ROLE: Final = Flags(ROW, "role_{}", ROLES, "The role of the unit that is made or bought, or that the advance allows")
DOMAIN: Final = Flags(ROW, "domain_{}", DOMAINS, "Where that unit moves")
ATTACK: Final = Count(ROW, "attack", 3, "Its attack")
DEFENCE: Final = Count(ROW, "defence", 3, "Its defence")
SPEED: Final = Count(ROW, "speed", 2, "Its moves a turn, beyond the first")
BUILDING: Final = Flag(ROW, "building", "The item is a building, or the advance allows one")
WONDER: Final = Flag(ROW, "wonder", "Likewise, a wonder")
SCIENCE: Final = Level(ROW, "science_rate", 10, "For `set_rates`, the tenths of trade that go to science")
LUXURY: Final = Level(ROW, "luxury_rate", 10, "And to luxuries")
AT_WAR: Final = Flag(ROW, "war", "For `take_stance`, the stance is war")
GREAT_COST: Final = Count(ROW, "great_cost", 300, "`cost`, on a scale for the late game", since=1)
GREAT_THREAT: Final = Count(ROW, "great_threat", 40, "Likewise `threat`", since=1)
GREAT_STRENGTH: Final = Count(ROW, "great_strength", 40, "Likewise `strength`", since=1)
JOY: Final = Count(ROW, "celebrating", 3, "For `set_rates`, the cities that would grow by celebrating", since=1)
PART: Final = Flag(ROW, "part", "The item is a part of the spaceship", since=1)
LAUNCH_SITE: Final = Flag(ROW, "launch_site", "The place is a capital whose spaceship is in flight", since=1)
UNITS_MORE: Final = Flag(ROW, "more_for_unit", "It is `more`, and turns to a unit's rarer choices", since=1)
THE_DEAL: Final = Group(ROW, DEAL, ["deal_"], "of the deal that it offers, accepts or declines", since=1)

REFUSALS: Final = [f"purpose:{PURPOSE_NAMES[purpose]}" for purpose in (POSTPONE, NO_OFFER, DECLINE)]

CHOICES_KEY: Final = Key(
    "choices",
    ROW,
    ROWS,
    (MOST_CHOICES,),
    "A row for each action: what it would do, and the [facts](seat.md#choices) to judge it by. Unused rows are 0.",
)


def is_a_venture(column: str) -> bool:
    """Whether the column tells what a choice would do, where that is more than to leave things as they are."""
    return column in (PART.name, UNITS_MORE.name) or (column.startswith("purpose:") and column not in REFUSALS)


def draw_choices(view: View, subject: Subject | None, rows: list[Choice], neighbour: SeatNumber) -> vec[u8]:
    page = ROW.rows(view, MOST_CHOICES)
    if subject is None:
        return page.cells
    most_worth = filled(len(PURPOSE_NAMES), -FAR)
    most_strength = filled(len(PURPOSE_NAMES), -FAR)
    fewest_turns = filled(len(PURPOSE_NAMES), FAR)
    for choice in rows:
        most_worth[choice.purpose] = max(most_worth[choice.purpose], choice.worth)
        most_strength[choice.purpose] = max(most_strength[choice.purpose], choice.strength)
        fewest_turns[choice.purpose] = min(fewest_turns[choice.purpose], choice.turns)
    for choice in rows:
        _facts(page, view, choice, NONE if subject.unit is None else subject.unit.tile)
        WORTH_LAG.put(page, most_worth[choice.purpose] - choice.worth)
        STRENGTH_LAG.put(page, most_strength[choice.purpose] - choice.strength)
        TURNS_LAG.put(page, choice.turns - fewest_turns[choice.purpose])
        start = page.at
        if choice.offer is None:
            _option(page, view, subject, choice, neighbour)
        else:
            _deal(page, view, choice.offer)
        page.at = start + page.width
    return page.cells


def _facts(page: Page, view: View, choice: Choice, start: Tile) -> None:
    OFFERED.put(page, True)
    PURPOSE.put(page, choice.purpose)
    TURNS.put(page, choice.turns)
    LONG_TURNS.put(page, choice.turns)
    if start != NONE and choice.tile != NONE:
        DISTANCE.put(page, view.grid.steps(start, choice.tile))
    BY_SEA.put(page, choice.by_sea)
    COST.put(page, choice.cost)
    FREE.put(page, choice.cost == 0)
    WORTH.put(page, choice.worth)
    GREAT_WORTH.put(page, choice.worth)
    LOSS.put(page, -choice.worth)
    ODDS.put(page, choice.odds, 100)
    RISK.put(page, choice.risk, 100)
    THREAT.put(page, choice.threat)
    STRENGTH.put(page, choice.strength)
    SENT.put(page, choice.sent)
    if GREAT_COST.is_on(page):
        GREAT_COST.put(page, choice.cost)
        GREAT_THREAT.put(page, choice.threat)
        GREAT_STRENGTH.put(page, choice.strength)
        UNITS_MORE.put(page, choice.purpose == MORE and start != NONE)
        LAUNCH_SITE.put(page, choice.tile != NONE and view.has_spaceship and _is_a_launch_site(view, choice.tile))


def _is_a_launch_site(view: View, tile: Tile) -> bool:
    return view.apollo_builder() != NONE and any(
        view.spaceship_of(seat).site == tile for seat in range(view.civilizations)
    )


def _option(page: Page, view: View, subject: Subject, choice: Choice, neighbour: SeatNumber) -> None:
    """A target's seat number is left out, so that a game looks the same from every seat."""
    purpose = choice.purpose
    option = choice.option
    me = view.me
    if purpose == STORM or purpose == CHARGE or purpose == STRIKE or purpose == INTRIGUE:
        BARBARIAN.put(page, option == view.barbarians)
        NEAREST_RIVAL.put(page, option == neighbour)
        return
    OPTION.put(page, option + 1)
    if purpose == MAKE or purpose == BUY or purpose == AID_WONDER:
        _item(page, view, option)
        if purpose == BUY:
            AFFORDABLE.put(page, choice.cost, me.gold)
        elif subject.city is not None:
            PRESENT.put(page, option == subject.city.item)
            WASTE.put(page, subject.city.shield_store - choice.cost)
    elif purpose == STUDY:
        _advance(page, view, option)
    elif purpose == ADOPT:
        PRESENT.put(page, option == me.government.id)
    elif purpose == SET_RATES:
        science, luxury = rates_of(option)
        SCIENCE.put(page, science)
        LUXURY.put(page, luxury)
        if JOY.is_on(page):
            JOY.put(page, growing_by_joy(view, luxury))
        PRESENT.put(page, option == rates_option(me.science_rate, me.luxury_rate))
    elif purpose == TAKE_STANCE:
        AT_WAR.put(page, option == WAR)
        PRESENT.put(page, option == stance_towards(me, subject.rival))
        NEAREST_RIVAL.put(page, subject.rival == neighbour)


def _deal(page: Page, view: View, offer: Offer) -> None:
    gained = offer.gained_by(view.seat)
    if gained.kind == AN_ADVANCE:
        OPTION.put(page, gained.amount + 1)
        _advance(page, view, gained.amount)
    THE_DEAL.enter_from(page, page.at)
    draw_deal(page, view, offer)


def _item(page: Page, view: View, item: i64) -> None:
    if item < FIRST_BUILDING:
        _unit_type(page, view.rules.units[item])
    elif view.rules.is_part(item):
        PART.put(page, True)
    else:
        WONDER.put(page, view.rules.is_wonder(item))
        BUILDING.put(page, not view.rules.is_wonder(item))


def _advance(page: Page, view: View, advance: i64) -> None:
    for kind in view.rules.units:
        if kind.needs == advance:
            _unit_type(page, kind)
    for building in view.rules.buildings:
        if building.needs == advance and not view.rules.is_part(FIRST_BUILDING + building.id):
            _item(page, view, FIRST_BUILDING + building.id)


def _unit_type(page: Page, kind: UnitType) -> None:
    ROLE.put(page, kind.role)
    DOMAIN.put(page, kind.domain)
    ATTACK.put(page, kind.attack)
    DEFENCE.put(page, kind.defence)
    SPEED.put(page, kind.moves - 1)

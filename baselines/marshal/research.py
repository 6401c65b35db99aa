"""Planning research: what each advance would open, which is the best goal, and what leads there."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.numbers import NONE, filled, has_bit
from ...sim.rules import rows
from ...sim.rules.records import ADVANCES, ATTACK, DEFEND, FIRST_BUILDING, LAND, TRANSPORT, Building, UnitType
from ...staff.choices.choice import Choice
from ...staff.knowledge.notes import Staff
from .buildings import is_industry
from .outlook import Outlook
from .style import ATTACKERS, BUILDINGS, GOVERNMENT, WONDERS, WORKS

ON_THE_WAY: Final = 100_000  # to the goal, which counts for more than any worth
BEFORE_ALL_ELSE: Final = 100  # times a wish in a rush


def rate_advance(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    if len(outlook.study) == 0:
        worths = worths_of_advances(staff, outlook)
        way = _way_to(staff, research_goal(staff, worths))
        outlook.study = vec[i64]([worths[advance] + ON_THE_WAY * way[advance] for advance in range(i64(ADVANCES + 1))])
    return outlook.study[choice.option]


def research_goal(staff: Staff, worths: vec[i64]) -> i64:
    """The advance that gives most for each one that it takes, counting those on the way. NONE if none gives any."""
    goal: i64 = NONE
    most: i64 = 0
    for advance in range(i64(ADVANCES)):
        if worths[advance] > 0 and not staff.me.knows(advance):
            way = _way_to(staff, advance)
            steps: i64 = 0
            worth: i64 = 0
            for step in range(i64(ADVANCES)):
                steps += way[step]
                worth += way[step] * worths[step]
            if 100 * worth // steps > most:
                goal, most = advance, 100 * worth // steps
    return goal


def _way_to(staff: Staff, goal: i64) -> vec[i64]:
    """1 for the goal, and for each advance that is missing before it."""
    way = filled(ADVANCES + 1, 0)
    _mark(staff, goal, way)
    return way


def _mark(staff: Staff, advance: i64, way: vec[i64]) -> None:
    if not staff.me.knows(advance) and way[advance] == 0:
        way[advance] = 1
        _mark(staff, staff.rules.advances[advance].needs, way)
        _mark(staff, staff.rules.advances[advance].also_needs, way)


def worths_of_advances(staff: Staff, outlook: Outlook) -> vec[i64]:
    """By what each opens in this game's tables. The last place is for whatever needs none."""
    worths = filled(ADVANCES + 2, 0)
    style = outlook.style
    for building in staff.rules.buildings:
        if building.id == rows.APOLLO_PROGRAM or staff.rules.is_part(FIRST_BUILDING + building.id):
            worths[building.needs] += style.study_space if outlook.is_racing else 0
        elif not style.forgoes(WONDERS if building.wonder else BUILDINGS):
            worths[building.needs] += _worth_of_building(staff, outlook, building)
    worths[rows.MYSTICISM] += 0 if style.forgoes(BUILDINGS) else style.study_comfort // 2
    worths[rows.RAILROAD_ADVANCE] += 0 if style.forgoes(WORKS) else style.study_railroad
    if not style.forgoes(GOVERNMENT):
        _add_governments(staff, outlook, worths)
    _add_troops(staff, outlook, DEFEND, style.study_defence if outlook.rivals > 0 else 0, worths)
    if not style.forgoes(ATTACKERS):
        _add_troops(staff, outlook, ATTACK, outlook.study_attack() if outlook.rivals > 0 else 0, worths)
    _add_ships(staff, outlook, worths)
    if outlook.is_rush:
        for advance, wish in wishes_in_a_rush(staff, outlook):
            worths[advance] += BEFORE_ALL_ELSE * wish
    return worths


def wishes_in_a_rush(staff: Staff, outlook: Outlook) -> list[tuple[i64, i64]]:
    """The advances for the first troops, and how much it wants each."""
    units, style = staff.rules.units, outlook.style
    return [
        (units[rows.CAVALRY].needs, style.rush_riders),
        (units[rows.CHARIOT].needs, style.rush_chariots),
        (units[rows.PHALANX].needs, style.rush_phalanx),
    ]


def _worth_of_building(staff: Staff, outlook: Outlook, building: Building) -> i64:
    style, number = outlook.style, building.id
    if building.wonder:
        return 0 if has_bit(staff.me.wonders_missed, number) else style.study_wonders
    if number == rows.TEMPLE or number == rows.CATHEDRAL or number == rows.COLOSSEUM:
        return style.study_comfort
    if number == rows.LIBRARY or number == rows.UNIVERSITY:
        return style.study_science
    if number == rows.MARKETPLACE or number == rows.BANK:
        return style.study_money
    if number == rows.GRANARY or number == rows.AQUEDUCT:
        return style.study_growth
    return style.study_industry // (1 if number == rows.FACTORY else 4) if is_industry(number) else 0


def _add_governments(staff: Staff, outlook: Outlook, worths: vec[i64]) -> None:
    """For what each has that none of those it knows has."""
    style = outlook.style
    freedom, commerce, honesty = style.study_freedom, style.study_commerce, style.study_honesty
    for government in staff.rules.governments:
        if staff.view.can_adopt(government.id):
            freedom *= i64(government.tile_penalty)
            commerce *= i64(not government.trade_bonus)
            honesty *= i64(government.corruption_divisor > 0)
    for government in staff.rules.governments:
        worths[government.needs] += (
            freedom * i64(not government.tile_penalty)
            + commerce * i64(government.trade_bonus)
            + honesty * i64(government.corruption_divisor == 0)
        )


def _add_troops(staff: Staff, outlook: Outlook, role: i64, worth: i64, worths: vec[i64]) -> None:
    """For how far each type surpasses the best that it has in that role."""
    best: i64 = 4
    for kind in staff.rules.units:
        if kind.role == role and kind.domain == LAND and staff.me.knows(kind.needs):
            best = max(best, _might(kind))
    for kind in staff.rules.units:
        if kind.role == role and kind.domain == LAND and _might(kind) > best:
            worths[kind.needs] += worth * min(best, _might(kind) - best) // best


def _might(kind: UnitType) -> i64:
    if kind.role == DEFEND:
        return 4 * kind.defence
    return kind.attack * (3 + kind.moves + 3 * i64(kind.ignores_walls))


def _add_ships(staff: Staff, outlook: Outlook, worths: vec[i64]) -> None:
    """The first that carries anything, and the first that can leave the coast."""
    if outlook.has_neighbour and outlook.is_duel:
        return
    is_needed = outlook.is_cramped() and not outlook.is_exploring
    worth = outlook.style.study_ships if is_needed or outlook.rival_is_overseas else 0
    for kind in staff.rules.units:
        if kind.role == TRANSPORT:
            if not staff.me.knows(kind.needs):
                worths[kind.needs] += worth
            if not kind.hugs_coast:
                return

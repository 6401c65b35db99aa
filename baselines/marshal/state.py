"""What `marshal` thinks of each government, split of trade and stance."""

from typing import Final

from mypy_extensions import i64

from ...sim.mechanics.cities import total_size
from ...sim.mechanics.diplomacy import WAR
from ...sim.mechanics.government import rates_of
from ...sim.numbers import SeatNumber
from ...staff.choices.choice import Choice
from ...staff.choices.state import growing_by_joy
from ...staff.knowledge.notes import Staff
from .outlook import Outlook
from .research import wishes_in_a_rush
from .space import knows_how_to_build_a_ship
from .style import GOVERNMENT, SCIENCE

LAST_REVOLUTION: Final = 20  # turns before the end
ADVANCES_WITHOUT_SCIENCE: Final = 6
RICH: Final = 100  # gold for each city, beyond which more is worth half as much


def rate_government(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """By what the cities would give now, and once the land is worked to suit. A change must be clearly better."""
    government, style = staff.rules.governments[choice.option], outlook.style
    promise = style.freedom * i64(not government.tile_penalty) + style.commerce * i64(government.trade_bonus)
    worth = 10 * choice.worth + promise * total_size(staff.me) - style.unrest_dread * choice.threat
    worth += style.free_troops * outlook.cities * min(government.free_units, staff.me.government.free_units, 1)
    if outlook.is_on_the_warpath or outlook.is_rush:
        worth -= style.war_weariness * government.war_unhappiness * outlook.attackers_wanted()
    if government is not staff.me.government:
        return worth
    stays = outlook.turns_left < LAST_REVOLUTION or style.forgoes(GOVERNMENT)
    return worth + abs(worth) // 10 + (1_000_000 if stays else 30)


def rate_rates(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """Science while there is something to learn in time, and otherwise gold to buy with. Never into debt."""
    me, style = staff.me, outlook.style
    science_rate, luxury_rate = rates_of(choice.option)
    if style.forgoes(SCIENCE) and me.discoveries >= ADVANCES_WITHOUT_SCIENCE and science_rate > 0:
        return -2_000_000
    if me.gold + 5 * choice.worth < me.upkeep // 2:
        return choice.worth - 1_000_000
    gold = style.taxes // 2 if me.gold > RICH * outlook.cities else style.taxes
    science: i64 = 10
    if _wants_only_gold(staff, outlook):
        gold, science = 10, 5
    worth = gold * choice.worth + science * choice.strength - style.entertainer_dread * choice.threat
    return worth + style.celebration * growing_by_joy(staff.view, luxury_rate)


def _wants_only_gold(staff: Staff, outlook: Outlook) -> bool:
    if outlook.is_racing and not outlook.is_rush:
        return knows_how_to_build_a_ship(staff) and staff.me.gold < RICH * outlook.cities
    if not outlook.is_rush:
        return staff.me.advances >= outlook.style.studies_until
    least: i64 = 0 if outlook.cities >= outlook.style.rush_study_from else 50
    return all(wish <= least or staff.me.knows(advance) for advance, wish in wishes_in_a_rush(staff, outlook))


def rate_stance(outlook: Outlook, rival: SeatNumber, choice: Choice) -> i64:
    return i64(wants_war_with(outlook, rival) == (choice.option == WAR))


def wants_war_with(outlook: Outlook, rival: SeatNumber) -> bool:
    """Peace with all, until it is ready to fall on its prey."""
    return outlook.preys_on(rival) and (outlook.is_on_the_warpath or (outlook.is_rush and outlook.army > 0))

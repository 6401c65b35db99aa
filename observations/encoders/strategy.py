"""Strategy: the decisions of `unit_phase`."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...baselines.classic.mind import BUILD_FAVOURS, OVERSEAS, PLAN_NAMES, PLANS, RESEARCH_FAVOURS
from ...sim.decisions import GOVERNMENT, RATES, STANCE, STRATEGY
from ...sim.fog.view import View
from ...sim.mechanics.diplomacy import STANCES, stance_towards
from ...sim.numbers import NONE, bit, filled
from ...sim.rules.records import GOVERNMENTS
from ...sim.rules.rows import MAP_MAKING
from ..columns import Key, RuleRows
from ..keys.affairs import EMPIRE_KEY, draw_empire
from ..keys.blocks import FOG_MAP_KEY, GROUND_KEY, draw_fog_map, draw_ground
from ..keys.continents import PLANNED_REGIONS_KEY, STRENGTH_KEY, draw_regions, draw_strength
from ..slots import CONTINENTS, RIVALS, rival_in_slot
from .encoder import BUILD_FAVOUR, PLAN, RESEARCH_FAVOUR, Agreement, Encoder, mind_of

# Where each part of the action is.
STANCES_AT: Final[i64] = CONTINENTS
GOVERNMENT_AT: Final[i64] = STANCES_AT + RIVALS
SCIENCE_AT: Final[i64] = GOVERNMENT_AT + 1
BUILD_AT: Final[i64] = SCIENCE_AT + 1
RESEARCH_AT: Final[i64] = BUILD_AT + 1
PARTS: Final[i64] = RESEARCH_AT + 1

KEEP: Final = 0
SCIENCE_RATES: Final = 11  # from 0 to 10 tenths
CHOICES: Final = vec[i64](
    [1 + len(PLAN_NAMES)] * CONTINENTS
    + [1 + len(STANCES)] * RIVALS
    + [GOVERNMENTS, 1 + SCIENCE_RATES, len(BUILD_FAVOURS), len(RESEARCH_FAVOURS)]
)
MASK_SIZE: Final[i64] = sum(CHOICES)


def _is_open(view: View, part: i64) -> bool:
    if part < STANCES_AT:
        return part < len(view.intel.continents)
    if part < GOVERNMENT_AT:
        rival = rival_in_slot(view, part - STANCES_AT)
        return rival != NONE and view.has_stance_towards(rival)
    return part != GOVERNMENT_AT or view.is_government_review()


def _is_available(view: View, part: i64, choice: i64) -> bool:
    """Of a part that is open, and a choice other than KEEP."""
    if part < STANCES_AT:
        return PLANS[choice - 1] != OVERSEAS or view.me.knows(MAP_MAKING)
    return part != GOVERNMENT_AT or view.can_adopt(choice)


def _same(chosen: i64, proposed: i64, present: i64) -> bool:
    return (present if chosen == NONE else chosen) == (present if proposed == NONE else proposed)


@final
@mypyc_attr(serializable=True)
class StrategyEncoder(Encoder):
    def kinds(self) -> i64:
        return bit(STRATEGY)

    def parts(self) -> i64:
        return PARTS

    def action_names(self, rows: RuleRows, version: i64) -> dict[str, tuple[str, ...]]:
        plans = {f"plan{slot}": ("keep", *PLAN_NAMES) for slot in range(CONTINENTS)}
        stances = {f"stance{slot}": ("keep", *STANCES) for slot in range(RIVALS)}
        return {
            **plans,
            **stances,
            "government": ("keep", *rows["governments"][1:]),
            "science": ("keep", *[f"{10 * rate}%" for rate in range(SCIENCE_RATES)]),
            "build": tuple(BUILD_FAVOURS),
            "research": tuple(RESEARCH_FAVOURS),
        }

    def contents(self) -> list[Key]:
        return [STRENGTH_KEY, FOG_MAP_KEY, PLANNED_REGIONS_KEY, EMPIRE_KEY, GROUND_KEY]

    def overview(self, view: View) -> list[object]:
        return [
            draw_strength(view),
            draw_fog_map(view),
            draw_regions(view, mind_of(view)),
            draw_empire(view),
            draw_ground(view),
        ]

    def mask(self, view: View) -> vec[u8]:
        mask = vec[u8]([0] * MASK_SIZE)
        asked = view.decision() != NONE
        at: i64 = 0
        for part in range(i64(PARTS)):
            mask[at + KEEP] = 1
            if asked and _is_open(view, part):
                for choice in range(i64(1), CHOICES[part]):
                    mask[at + choice] = 1 if _is_available(view, part, choice) else 0
            at += CHOICES[part]
        return mask

    def expert(self, view: View, numbers: vec[i64], at: i64) -> None:
        strategy = mind_of(view).strategy
        for slot in range(i64(len(view.intel.continents))):
            plan = strategy.plans[view.scripts_continent(view.intel.continents[slot])]
            numbers[at + slot] = len(PLANS) if plan == OVERSEAS else 1 + plan
        for slot in range(view.civilizations - 1):
            numbers[at + STANCES_AT + slot] = 1 + strategy.stances[rival_in_slot(view, slot)]
        numbers[at + GOVERNMENT_AT] = max(KEEP, strategy.government)
        numbers[at + SCIENCE_AT] = 1 + strategy.science
        numbers[at + BUILD_AT] = strategy.build_favour
        numbers[at + RESEARCH_AT] = strategy.research_favour

    def compare(self, view: View, actions: vec[i64], at: i64, tally: Agreement) -> None:
        """By effect: keeping what is agrees with naming it."""
        mind = mind_of(view)
        draft = mind.strategy
        for slot in range(i64(len(view.intel.continents))):
            continent = view.scripts_continent(view.intel.continents[slot])
            if view.me.tables.towns[continent] > 0:
                plan = mind.plans[continent] if actions[at + slot] == KEEP else PLANS[actions[at + slot] - 1]
                tally.count(PLAN, plan == draft.plans[continent])
        for slot in range(view.civilizations - 1):
            rival = rival_in_slot(view, slot)
            if view.has_stance_towards(rival):
                held = stance_towards(view.me, rival)
                tally.count(STANCE, _same(actions[at + STANCES_AT + slot] - 1, draft.stances[rival], held))
        if view.is_government_review():
            government = actions[at + GOVERNMENT_AT] or NONE
            tally.count(GOVERNMENT, _same(government, draft.government, view.me.government.id))
        tally.count(RATES, _same(actions[at + SCIENCE_AT] - 1, draft.science, view.me.science_rate))
        tally.count(BUILD_FAVOUR, actions[at + BUILD_AT] == draft.build_favour)
        tally.count(RESEARCH_FAVOUR, actions[at + RESEARCH_AT] == draft.research_favour)

    def act(self, view: View, actions: vec[i64], at: i64) -> i64:
        """A choice that is not available acts as KEEP, so no strategy is illegal."""
        chosen = filled(PARTS, KEEP)
        for part in range(i64(PARTS)):
            choice = actions[at + part]
            if choice != KEEP and _is_open(view, part) and _is_available(view, part, choice):
                chosen[part] = choice

        mind = mind_of(view)
        strategy = mind.strategy
        for continent in view.intel.continents:
            strategy.plans[view.scripts_continent(continent)] = mind.plans[view.scripts_continent(continent)]
        for slot in range(i64(len(view.intel.continents))):
            if chosen[slot] != KEEP:  # afterwards, since small lands share a plan
                strategy.plans[view.scripts_continent(view.intel.continents[slot])] = PLANS[chosen[slot] - 1]
        for slot in range(view.civilizations - 1):
            strategy.stances[rival_in_slot(view, slot)] = chosen[STANCES_AT + slot] - 1
        strategy.government = NONE if chosen[GOVERNMENT_AT] == KEEP else chosen[GOVERNMENT_AT]
        strategy.science = chosen[SCIENCE_AT] - 1
        strategy.build_favour = chosen[BUILD_AT]
        strategy.research_favour = chosen[RESEARCH_AT]
        return 0

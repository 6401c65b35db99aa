"""`Hegemon/Strategy-v0`: the decisions of `unit_phase`."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...baselines.classic.mind import BUILD_FAVOURS, OVERSEAS, PLAN_NAMES, PLANS, RESEARCH_FAVOURS
from ...sim.decisions import GOVERNMENT, RATES, STANCE, STRATEGY
from ...sim.game import Game
from ...sim.mechanics.diplomacy import STANCES, has_stance_towards, stance_towards
from ...sim.mechanics.government import can_adopt, is_government_review
from ...sim.numbers import NONE, bit, filled
from ...sim.rules.records import GOVERNMENTS
from ...sim.rules.rows import MAP_MAKING
from ...sim.state.intel import Intel
from ...sim.state.player import Player
from ...sim.turn import answer
from .encoder import BUILD_FAVOUR, PLAN, RESEARCH_FAVOUR, Agreement, Encoder, is_asked, mind_of, overview_of
from .overview import CONTINENTS, RIVALS, rival_in_slot

# Where each part of the action is.
STANCES_AT: Final = CONTINENTS
GOVERNMENT_AT: Final = STANCES_AT + RIVALS
SCIENCE_AT: Final = GOVERNMENT_AT + 1
BUILD_AT: Final = SCIENCE_AT + 1
RESEARCH_AT: Final = BUILD_AT + 1
PARTS: Final = RESEARCH_AT + 1

KEEP: Final = 0
CHOICES: Final = vec[i64](
    [1 + len(PLAN_NAMES)] * CONTINENTS
    + [1 + len(STANCES)] * RIVALS
    + [GOVERNMENTS, 12, len(BUILD_FAVOURS), len(RESEARCH_FAVOURS)]
)
MASK_SIZE: Final[i64] = sum(CHOICES)


def _is_open(game: Game, player: Player, intel: Intel, part: i64) -> bool:
    if part < STANCES_AT:
        return part < len(intel.continents)
    if part < GOVERNMENT_AT:
        rival = rival_in_slot(game, player.seat, part - STANCES_AT)
        return rival != NONE and has_stance_towards(game, player, rival)
    return part != GOVERNMENT_AT or is_government_review(game, player)


def _is_available(game: Game, player: Player, part: i64, choice: i64) -> bool:
    """Of a part that is open, and a choice other than KEEP."""
    if part < STANCES_AT:
        return PLANS[choice - 1] != OVERSEAS or player.knows(MAP_MAKING)
    return part != GOVERNMENT_AT or can_adopt(game, player, choice)


def _same(chosen: i64, proposed: i64, present: i64) -> bool:
    return (present if chosen == NONE else chosen) == (present if proposed == NONE else proposed)


@final
@mypyc_attr(serializable=True)
class StrategyEncoder(Encoder):
    def kinds(self) -> i64:
        return bit(STRATEGY)

    def parts(self) -> i64:
        return PARTS

    def observe(self, game: Game, player: Player, intel: Intel, pages: list[object]) -> None:
        pages.append(overview_of(game, player, intel, mind_of(game, player), True))

    def mask(self, game: Game, player: Player, intel: Intel) -> vec[u8]:
        mask = vec[u8]([0] * MASK_SIZE)
        asked = is_asked(game, player)
        at: i64 = 0
        for part in range(i64(PARTS)):
            mask[at + KEEP] = 1
            if asked and _is_open(game, player, intel, part):
                for choice in range(i64(1), CHOICES[part]):
                    mask[at + choice] = 1 if _is_available(game, player, part, choice) else 0
            at += CHOICES[part]
        return mask

    def expert(self, game: Game, player: Player, intel: Intel, numbers: vec[i64], at: i64) -> None:
        strategy = mind_of(game, player).strategy
        for slot in range(i64(len(intel.continents))):
            plan = strategy.plans[intel.continents[slot]]
            numbers[at + slot] = len(PLANS) if plan == OVERSEAS else 1 + plan
        for slot in range(game.civilizations - 1):
            numbers[at + STANCES_AT + slot] = 1 + strategy.stances[rival_in_slot(game, player.seat, slot)]
        numbers[at + GOVERNMENT_AT] = max(KEEP, strategy.government)
        numbers[at + SCIENCE_AT] = 1 + strategy.science
        numbers[at + BUILD_AT] = strategy.build_favour
        numbers[at + RESEARCH_AT] = strategy.research_favour

    def compare(self, game: Game, player: Player, intel: Intel, actions: vec[i64], at: i64, tally: Agreement) -> None:
        """By effect: keeping what is agrees with naming it."""
        mind = mind_of(game, player)
        draft = mind.strategy
        for slot in range(i64(len(intel.continents))):
            continent = intel.continents[slot]
            if player.tables.towns[continent] > 0:
                plan = mind.plans[continent] if actions[at + slot] == KEEP else PLANS[actions[at + slot] - 1]
                tally.count(PLAN, plan == draft.plans[continent])
        for slot in range(game.civilizations - 1):
            rival = rival_in_slot(game, player.seat, slot)
            if has_stance_towards(game, player, rival):
                held = stance_towards(player, rival)
                tally.count(STANCE, _same(actions[at + STANCES_AT + slot] - 1, draft.stances[rival], held))
        if is_government_review(game, player):
            government = actions[at + GOVERNMENT_AT] or NONE
            tally.count(GOVERNMENT, _same(government, draft.government, player.government.id))
        tally.count(RATES, _same(actions[at + SCIENCE_AT] - 1, draft.science, player.science_rate))
        tally.count(BUILD_FAVOUR, actions[at + BUILD_AT] == draft.build_favour)
        tally.count(RESEARCH_FAVOUR, actions[at + RESEARCH_AT] == draft.research_favour)

    def act(self, game: Game, player: Player, intel: Intel, actions: vec[i64], at: i64) -> bool:
        """A choice that is not available acts as KEEP, so no strategy is illegal."""
        chosen = filled(PARTS, KEEP)
        for part in range(i64(PARTS)):
            choice = actions[at + part]
            if choice != KEEP and _is_open(game, player, intel, part) and _is_available(game, player, part, choice):
                chosen[part] = choice

        mind = mind_of(game, player)
        strategy = mind.strategy
        for slot in range(i64(len(intel.continents))):
            continent = intel.continents[slot]
            strategy.plans[continent] = mind.plans[continent] if chosen[slot] == KEEP else PLANS[chosen[slot] - 1]
        for slot in range(game.civilizations - 1):
            strategy.stances[rival_in_slot(game, player.seat, slot)] = chosen[STANCES_AT + slot] - 1
        strategy.government = NONE if chosen[GOVERNMENT_AT] == KEEP else chosen[GOVERNMENT_AT]
        strategy.science = chosen[SCIENCE_AT] - 1
        strategy.build_favour = chosen[BUILD_AT]
        strategy.research_favour = chosen[RESEARCH_AT]
        return answer(game, 0)

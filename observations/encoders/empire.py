"""Empire: one decision of any kind. Each kind has its own run of actions, the units' first."""

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...sim.decisions import KINDS, ORDER, PRODUCTION, RATES, REVIEW, REVIEW_TOPICS, STRATEGY, option_count
from ...sim.fog.view import View
from ...sim.mechanics.diplomacy import STANCES
from ...sim.mechanics.government import rates_of
from ...sim.mechanics.usual_offers import USUAL_OFFERS
from ...sim.numbers import NONE, bit, filled
from ...sim.versions import ITEMS_NAMED, KINDS_NAMED, NEWEST, REVIEW_TOPICS_NAMED, version_of
from ..columns import Key, RuleRows
from ..keys.affairs import EMPIRE_KEY, draw_empire
from ..keys.blocks import FOG_MAP_KEY, draw_fog_map
from ..keys.continents import REGIONS_KEY, STRENGTH_KEY, draw_regions, draw_strength
from ..keys.subject import DECISION_KEY, draw_decision, tile_asked
from ..keys.window import LOCAL_KEY, WAYS_KEY, draw_window
from .encoder import Encoder
from .orders import UNIT_ACTION_NAMES, UNIT_ACTIONS, mask_unit, order_unit


def _option_names(kind: i64, rows: RuleRows) -> Sequence[str]:
    reviews = [
        "+".join([name for place, name in enumerate(REVIEW_TOPICS) if topics >> place & 1])
        for topics in range(option_count(REVIEW))
    ]
    names: dict[str, Sequence[str]] = {
        "production": rows["items"],
        "buy": ("no", "yes"),
        "research": (*rows["advances"], "Future Technology"),
        "review": [topics or "nothing" for topics in reviews],
        "rates": [_rates_name(option) for option in range(option_count(RATES))],
        "government": rows["governments"],
        "stance": STANCES,
        "wake": ("no", "yes"),
        "launch": ("no", "yes"),
        "offer": USUAL_OFFERS,
        "answer": ("no", "yes"),
    }
    return names[KINDS[kind]]


def _rates_name(option: i64) -> str:
    science, luxury = rates_of(option)
    return f"science={science},luxury={luxury}"


def _options_named(kind: i64, version: i64) -> i64:
    if kind == ORDER:
        return UNIT_ACTIONS
    if kind == PRODUCTION:
        return min(option_count(kind), ITEMS_NAMED[version])
    if kind == REVIEW:
        return bit(min(i64(len(REVIEW_TOPICS)), REVIEW_TOPICS_NAMED[version]))
    return option_count(kind) if kind < KINDS_NAMED[version] else 0


def _first_actions(version: i64) -> vec[i64]:
    first = filled(len(KINDS) + 1, 0)
    for kind in range(i64(ORDER), len(KINDS)):
        first[kind + 1] = first[kind] + _options_named(kind, version)
    return first


# By version and by kind, and last the number of all actions.
FIRST_ACTIONS: Final = [_first_actions(version) for version in range(NEWEST + 1)]


@final
@mypyc_attr(serializable=True)
class EmpireEncoder(Encoder):
    def kinds(self) -> i64:
        return (bit(len(KINDS)) - 1) & ~bit(STRATEGY)

    def action_names(self, rows: RuleRows, version: i64) -> dict[str, tuple[str, ...]]:
        names = list(UNIT_ACTION_NAMES)
        for kind in range(i64(ORDER + 1), len(KINDS)):
            names += [f"{KINDS[kind]}:{name}" for name in _option_names(kind, rows)[: _options_named(kind, version)]]
        return {"action": tuple(names)}

    def contents(self) -> list[Key]:
        return [STRENGTH_KEY, FOG_MAP_KEY, REGIONS_KEY, EMPIRE_KEY, WAYS_KEY, LOCAL_KEY, DECISION_KEY]

    def overview(self, view: View) -> list[object]:
        return [draw_strength(view), draw_fog_map(view), draw_regions(view, None), draw_empire(view)]

    def details(self, view: View, pages: list[object]) -> None:
        draw_window(view, tile_asked(view), pages)
        pages.append(draw_decision(view))

    def mask(self, view: View) -> vec[u8]:
        first, kind = FIRST_ACTIONS[version_of(view.me)], view.decision()
        mask = vec[u8]([0] * first[-1])
        if kind == NONE:
            mask[0] = 1
        elif kind == ORDER:
            mask_unit(view, mask)
        else:
            for option in range(first[kind + 1] - first[kind]):
                mask[first[kind] + option] = 1 if view.is_legal(option) else 0
        return mask

    def expert(self, view: View, numbers: vec[i64], at: i64) -> None:
        """A proposal that this version cannot name gives way to the last legal option that it can."""
        first, kind = FIRST_ACTIONS[version_of(view.me)], view.decision()
        option = view.proposal()
        if first[kind] + option >= first[kind + 1]:
            option = first[kind + 1] - first[kind] - 1
            while option > 0 and not view.is_legal(option):
                option -= 1
        numbers[at] = first[kind] + option

    def act(self, view: View, actions: vec[i64], at: i64) -> i64:
        first, kind = FIRST_ACTIONS[version_of(view.me)], view.decision()
        if kind == ORDER:
            return order_unit(view, actions[at])
        return actions[at] - first[kind] if actions[at] < first[kind + 1] else NONE

"""`Hegemon/Empire-v0`: one decision of any kind. Each kind has its own run of actions, the units' first."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...sim.decisions import KINDS, ORDER, STRATEGY, option_count
from ...sim.fog.view import View
from ...sim.numbers import NONE, bit, filled
from ..columns import Key
from ..keys.affairs import EMPIRE_KEY, draw_empire
from ..keys.blocks import FOG_MAP_KEY, draw_fog_map
from ..keys.continents import REGIONS_KEY, STRENGTH_KEY, draw_regions, draw_strength
from ..keys.subject import DECISION_KEY, draw_decision, tile_asked
from ..keys.window import LOCAL_KEY, WAYS_KEY, draw_window
from .encoder import Encoder
from .orders import UNIT_ACTIONS, mask_unit, order_unit


def _first_actions() -> vec[i64]:
    first = filled(len(KINDS) + 1, 0)
    for kind in range(i64(ORDER), len(KINDS)):
        first[kind + 1] = first[kind] + (UNIT_ACTIONS if kind == ORDER else option_count(kind))
    return first


FIRST_ACTION: Final = _first_actions()  # by kind, and last the number of all actions


@final
@mypyc_attr(serializable=True)
class EmpireEncoder(Encoder):
    def kinds(self) -> i64:
        return (bit(len(KINDS)) - 1) & ~bit(STRATEGY)

    def contents(self) -> list[Key]:
        return [STRENGTH_KEY, FOG_MAP_KEY, REGIONS_KEY, EMPIRE_KEY, WAYS_KEY, LOCAL_KEY, DECISION_KEY]

    def overview(self, view: View) -> list[object]:
        return [draw_strength(view), draw_fog_map(view), draw_regions(view, None), draw_empire(view)]

    def details(self, view: View, pages: list[object]) -> None:
        draw_window(view, tile_asked(view), pages)
        pages.append(draw_decision(view))

    def mask(self, view: View) -> vec[u8]:
        mask = vec[u8]([0] * FIRST_ACTION[len(KINDS)])
        if view.decision() == NONE:
            mask[0] = 1
        elif view.decision() == ORDER:
            mask_unit(view, mask)
        else:
            for option in range(option_count(view.decision())):
                mask[FIRST_ACTION[view.decision()] + option] = 1 if view.is_legal(option) else 0
        return mask

    def expert(self, view: View, numbers: vec[i64], at: i64) -> None:
        numbers[at] = FIRST_ACTION[view.decision()] + view.proposal()

    def act(self, view: View, actions: vec[i64], at: i64) -> i64:
        if view.decision() == ORDER:
            return order_unit(view, actions[at])
        return actions[at] - FIRST_ACTION[view.decision()]

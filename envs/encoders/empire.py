"""`Hegemon/Empire-v0`: one decision of any kind. Each kind has its own run of actions, the units' first."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...sim.decisions import KINDS, ORDER, STRATEGY, is_legal, option_count
from ...sim.game import Game
from ...sim.numbers import NONE, bit, filled
from ...sim.state.intel import Intel
from ...sim.state.player import Player
from ...sim.turn import answer
from .encoder import Encoder, is_asked, overview_of
from .orders import UNIT_ACTIONS, mask_unit, order_unit
from .subject import draw_decision, tile_asked
from .window import draw_window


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

    def observe(self, game: Game, player: Player, intel: Intel, pages: list[object]) -> None:
        asked = is_asked(game, player)
        pages.append(overview_of(game, player, intel, None, False))
        pages.append(draw_window(game, player, intel, tile_asked(game) if asked else NONE))
        pages.append(draw_decision(game, player, intel, asked))

    def mask(self, game: Game, player: Player, intel: Intel) -> vec[u8]:
        mask = vec[u8]([0] * FIRST_ACTION[len(KINDS)])
        if not is_asked(game, player):
            mask[0] = 1
        elif game.decision == ORDER:
            mask_unit(game, player, intel, mask)
        else:
            for option in range(option_count(game.decision)):
                mask[FIRST_ACTION[game.decision] + option] = 1 if is_legal(game, option) else 0
        return mask

    def expert(self, game: Game, player: Player, intel: Intel, numbers: vec[i64], at: i64) -> None:
        numbers[at] = FIRST_ACTION[game.decision] + game.proposal

    def act(self, game: Game, player: Player, intel: Intel, actions: vec[i64], at: i64) -> bool:
        if game.decision == ORDER:
            return order_unit(game, player, intel, actions[at])
        return answer(game, actions[at] - FIRST_ACTION[game.decision])

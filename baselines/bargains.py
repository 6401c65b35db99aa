"""How `classic` and the team players answer an offer."""

from ..sim.game import Game
from ..sim.mechanics.deals import waiting_offer
from ..sim.mechanics.research import research_cost
from ..sim.state.player import Player
from ..sim.state.talks import A_PEACE, AN_ADVANCE
from .budget import spare_gold
from .space import is_getting_away


def would_accept(game: Game, player: Player, rival: Player, wants_peace: bool, is_afraid: bool) -> bool:
    """An advance is worth what its own next one costs. It pays for peace only in fear, and trades with no enemy."""
    offer = waiting_offer(game, rival.seat, player.seat)
    assert offer is not None
    price = research_cost(game, player)
    is_well_paid = offer.give.kind == AN_ADVANCE or offer.give.gold() >= price
    if is_getting_away(player, rival) or offer.ask.gold() > max(0, spare_gold(game, player)):
        return False
    if offer.ask.kind == A_PEACE:
        return wants_peace or is_well_paid
    if offer.give.kind == A_PEACE:
        return wants_peace and is_afraid
    return wants_peace and is_well_paid and offer.ask.gold() <= price

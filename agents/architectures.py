"""Which network fits which environment."""

from ..play.layout import COMMAND_ID, STRATEGY_ID, Layout
from .command_network import CommandNetwork
from .networks import Network, StrategyNetwork, UnitNetwork


def build_network(layout: Layout, width: int, sees: str) -> Network:
    kind = {STRATEGY_ID: StrategyNetwork, COMMAND_ID: CommandNetwork}.get(layout.env_id, UnitNetwork)
    return kind(layout, width, sees)

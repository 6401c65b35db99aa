"""Which network fits which environment."""

from ..configs.recipes import NetworkForm
from ..play.layout import COMMAND_ID, STRATEGY_ID, Layout
from .command_network import CommandNetwork
from .networks import Network, StrategyNetwork, UnitNetwork


def build_network(layout: Layout, form: NetworkForm) -> Network:
    kind = {STRATEGY_ID: StrategyNetwork, COMMAND_ID: CommandNetwork}.get(layout.env_id, UnitNetwork)
    return kind(layout, form.width, form.sees)

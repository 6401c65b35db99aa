"""Which network fits which environment."""

from ...configs.recipes import NetworkForm
from ...observations.layout import COMMAND_ID, STRATEGY_ID, Layout
from .command import CommandNetwork
from .layers import Network
from .strategy import StrategyNetwork
from .units import UnitNetwork


def build_network(layout: Layout, form: NetworkForm) -> Network:
    kind = {STRATEGY_ID: StrategyNetwork, COMMAND_ID: CommandNetwork}.get(layout.env_id, UnitNetwork)
    return kind(layout, form.width, form.sees)

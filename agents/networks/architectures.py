"""Which network fits which environment."""

from ...configs.recipes import NetworkForm, OwnNetworkForm
from ...observations.layout import Layout
from .command import CommandNetwork
from .layers import Network
from .own import OwnNetwork
from .strategy import StrategyNetwork
from .units import UnitNetwork

NETWORKS = {kind.name: kind for kind in (StrategyNetwork, UnitNetwork, CommandNetwork)}


def build_network(layout: Layout, form: NetworkForm | OwnNetworkForm) -> Network:
    if isinstance(form, OwnNetworkForm):
        return OwnNetwork(layout, form)
    return NETWORKS[layout.interface.network](layout, form.width, form.sees)

"""A row for each environment id. All other code asks the row, and never tests which id it has."""

from dataclasses import dataclass
from typing import Literal

from .files import look_up

OUTCOME, SHAPED, GROWTH = REWARDS = ("outcome", "shaped", "growth")  # envs/core/rewards.py pays them


@dataclass(frozen=True)
class Interface:
    name: str
    version: int  # which columns it has (their `since`), and which items, purposes and the like (sim/versions.py)
    encoder: str  # in observations/encoders: its decisions, keys and actions
    helper: Literal["classic", "staff"] | None  # who carries its actions out, and so who can be its expert
    reward: str  # by default
    expert: str  # by default, and the script beside a policy in a contest
    network: str  # in agents/networks

    @property
    def id(self) -> str:
        return f"Hegemon/{self.name}-v{self.version}"


INTERFACES = {
    row.id: row
    for row in (
        Interface("Strategy", 0, "strategy", helper="classic", reward=SHAPED, expert="classic", network="strategy"),
        Interface("Orders", 0, "orders", helper="classic", reward=GROWTH, expert="classic", network="unit"),
        Interface("Empire", 0, "empire", helper=None, reward=GROWTH, expert="classic", network="unit"),
        Interface("Command", 0, "command", helper="staff", reward=GROWTH, expert="marshal", network="command"),
        Interface("Empire", 1, "empire", helper=None, reward=GROWTH, expert="classic", network="unit"),
        Interface("Command", 1, "command", helper="staff", reward=GROWTH, expert="marshal", network="command"),
    )
}


def interface_of(env_id: str) -> Interface:
    return look_up(env_id, INTERFACES, "environment")

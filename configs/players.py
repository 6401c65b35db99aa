"""The names of the built-in players. Such a name never means a file or a folder."""

from .files import packaged_names
from .styles import STYLE_NAMES

SHIPPED_NAMES = ("ppo-command", "ppo-empire", "ppo-orders", "ppo-strategy")


def script_names() -> list[str]:
    teams = ["skirmish", *(f"skirmish-{name}" for name in packaged_names("personalities"))]
    return ["classic", *STYLE_NAMES, "planner", "campaign", "random", "random-strategy", "idle", *teams]


def is_built_in(player: str) -> bool:
    name = player.strip().lower()
    return name in script_names() or name.partition("@")[0] in SHIPPED_NAMES

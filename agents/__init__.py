"""Whatever turns an observation into an action: bots, networks and the shipped policies."""

from pathlib import Path

SHIPPED = Path(__file__).with_name("shipped")

"""Brings the objects of a position in format 1 up to today's. A change to the stored fields adds a line to CHANGES."""

from collections.abc import Callable
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from ...baselines.planner.plans import AS_MARSHAL
from ...configs.games import GameSpec
from ...sim.decisions import COMMAND
from ...sim.numbers import NONE
from ...sim.rules.records import BUILDINGS
from ...sim.state.spaceship import Spaceship
from ...staff.knowledge.notes import EVERYBODY
from .saved_state import Reader, Writer
from .schema import storable_classes, stored_name

Old = Callable[[str], Any]  # gives a field of the object as it was stored, if it holds numbers or text

DROPPED = object()


def padded(name: str, length: int, filler: int) -> Callable[[Old, GameSpec], Any]:
    """For a vec that has grown at its end."""
    return lambda old, _: vec[i64]([*old(name), *[filler] * (length - len(old(name)))])


# By class, which includes those that derive from it, and by field: a value, a function of `Old` and the game's spec
# that makes one, or DROPPED. Neither names a field that was only renamed: that keeps its name, through `StoredAs`.
CHANGES: dict[str, dict[str, Any]] = {
    "Game": {
        "wonder_city": padded("wonder_city", BUILDINGS, NONE),
        "apollo_builder": NONE,
        "decision": lambda old, _: COMMAND if old("decision") == 10 else old("decision"),  # it follows the questions
    },
    "Player": {"spaceship": lambda old, _: Spaceship(), "talks": {}, "bound_until": {}},
    "Planner": {
        **dict.fromkeys(("rollouts", "thought_on", "thoughts"), DROPPED),  # its name says its effort
        "plan": AS_MARSHAL,
        "prey": NONE,
        "held_until": 0,
        "next_search": 0,
        "credits": {},
    },
    "Choice": {"offer": None},
    "Land": {"stale": 0, "unwatched": NONE},
    "Mission": {"stale_before": NONE, "is_charge": False},
    "Notes": {
        "sent": DROPPED,
        "unguarded": [],
        "wars": EVERYBODY,
        "launches": 0,
        "asked_on": {},
        "declined": [],
        "declined_on": 0,
    },
}


def changes_of(name: str) -> dict[str, Any]:
    ancestors = reversed(storable_classes().get(name, object).__mro__)
    return {key: change for each in ancestors for key, change in CHANGES.get(stored_name(each), {}).items()}


def migrate(objects: list[dict[str, Any]], spec: GameSpec) -> None:
    reader = Reader(spec, objects)
    for entry in objects.copy():
        fields = entry["fields"]
        for key, change in changes_of(entry["class"]).items():
            if change is DROPPED:
                fields.pop(key, None)
            else:
                value = change(reader.fields_in(entry), spec) if callable(change) else change
                fields[key] = Writer(spec, objects).written(value)

"""Bringing the run.json of an earlier release up to date. No other code knows an older format."""

from typing import Any

FORMAT = 2

# A run knows its shipped recipe by the description, and release 0.3.0 changed this one.
DESCRIPTIONS = {
    "Strategy on duel, by PPO from scratch against classic and every personality but turtle": (
        "Strategy on duel, islands and world together, by PPO from scratch"
    )
}


def migrated(run: dict[str, Any]) -> dict[str, Any]:
    return run if run["format"] == FORMAT else _from_format_1(run)


def _from_format_1(run: dict[str, Any]) -> dict[str, Any]:
    """Of releases 0.1.0 to 0.3.0."""
    recipe = {**run["recipe"], "ally": "classic", "observe": []}
    recipe["description"] = DESCRIPTIONS.get(recipe["description"], recipe["description"])
    return run | {
        "format": FORMAT,
        "game": run.get("game") or {},
        "recipe": recipe,
        "earlier_steps": None if recipe["start_from"] else 0,
        "imitation_steps": run.get("lesson_steps", recipe["imitation"]["share"] * recipe["steps"]),
    }

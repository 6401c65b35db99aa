"""Bringing the run.json of an earlier release up to date. No other code knows an older format."""

from typing import Any

FORMAT = 2

# A run knows its shipped recipe by the description, and these have changed.
PPO_STRATEGY = "Strategy on duel and on the long games, by imitation and then by PPO"
DESCRIPTIONS = {
    "Strategy on duel, by PPO from scratch against classic and every personality but turtle": PPO_STRATEGY,
    "Strategy on duel, islands and world together, by PPO from scratch": PPO_STRATEGY,
    "Command on games of every size. It is the last of six stages, and plays for the win more than for growth": (
        "Command on every preset, by imitating styles that beat marshal and then by PPO in a league"
    ),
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

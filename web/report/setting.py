"""What kind of game a stored result is of, and so what its scores mean."""

from dataclasses import dataclass

import numpy as np

from ...arena.results.reading import Result
from ...arena.results.telling import GOAL_ENDINGS
from ...sim.game import EVEN_DIFFICULTY


@dataclass(frozen=True)
class Setting:
    has_goal: bool
    has_spaceship: bool
    has_deals: bool
    has_rival: bool
    has_many_sides: bool
    has_allies: bool
    from_both_sides: bool  # each map is played twice
    even: float | None  # None: not known
    is_even_measured: bool  # by the rival's games in the player's place
    is_handicapped: bool
    max_turns: int | None


def setting_of(result: Result) -> Setting:
    summary, rows, settings = result.summary, result.rows, result.plan.game_settings
    return Setting(
        has_goal=rows[0]["cause"] in GOAL_ENDINGS,
        has_spaceship=bool(settings.get("spaceship")),
        has_deals=bool(settings.get("deals")),
        has_rival=bool(rows[0]["rival"]),
        has_many_sides="mean_rank" in summary.get("a", summary),
        has_allies=bool(settings.get("alliances")),
        from_both_sides=len(rows) == 2 * result.plan.maps * len(result.pairings),
        even=result.even if rows[0]["rival"] or result.has_control else None,
        is_even_measured=result.has_control,
        is_handicapped=bool(np.any(np.array(settings.get("difficulty", EVEN_DIFFICULTY)) != EVEN_DIFFICULTY)),
        max_turns=int(np.max(settings["max_turns"])) if settings else None,
    )

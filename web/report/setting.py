"""What kind of game a stored result is of, and so what its scores mean. Release 0.1.0 left most of that unsaid."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arena.contests.plan import sample_turns
from ...arena.results.reading import Result
from ...arena.results.telling import GOAL_ENDINGS
from ...sim.game import EVEN_DIFFICULTY

SIDES_OF_WORLD = 7


@dataclass(frozen=True)
class Setting:
    has_goal: bool
    has_rival: bool
    has_many_sides: bool
    has_allies: bool
    from_both_sides: bool  # each map is played twice
    even: float | None  # None: not known
    is_even_measured: bool  # by the rival's games in the player's place
    is_handicapped: bool
    last_turn: int | None


def setting_of(result: Result) -> Setting:
    summary, rows, settings = result.summary, result.rows, result.plan.game_settings or {}
    has_many_sides = "mean_rank" in summary.get("a", summary)
    from_both_sides = len(rows) == 2 * result.plan.maps * len(result.pairings)
    even = summary.get("even")
    if even is None:
        even = 1 / 2 if from_both_sides else _share_of_many(result) if has_many_sides else None
    return Setting(
        has_goal=rows[0]["cause"] in GOAL_ENDINGS,
        has_rival=bool(rows[0]["rival"]),
        has_many_sides=has_many_sides,
        has_allies=bool(settings.get("alliances")),
        from_both_sides=from_both_sides,
        even=even if rows[0]["rival"] or result.has_control else None,
        is_even_measured=result.has_control,
        is_handicapped=bool(np.any(np.array(settings.get("difficulty", EVEN_DIFFICULTY)) != EVEN_DIFFICULTY)),
        last_turn=_last_turn(result, settings),
    )


def _share_of_many(result: Result) -> float | None:
    """The player's seat goes round the sides, so they can be counted once it has come back to the first."""
    seats = len({row["seat"] for row in result.rows})
    if 2 < seats < result.plan.maps:
        return 1 / seats
    return 1 / SIDES_OF_WORLD if result.plan.game == "world" else None


def _last_turn(result: Result, settings: dict[str, Any]) -> int | None:
    timed_out = [row["turns"] for row in result.rows if row["cause"] in ("score", "time")]
    last = int(np.max(settings.get("max_turns", timed_out or 0)))
    return last if last and len(sample_turns(last)) == len(result.rows[0]["history"]) else None

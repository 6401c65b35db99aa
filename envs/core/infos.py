"""What `info` says: at every step, and at the end of an episode."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...observations.policy_seat import EXPERT, TURN, TURNS_ELAPSED, PolicySeat
from ...play.drivers import Sight
from ...play.match import Match
from ...sim.checksum import checksum
from .settings import Settings

OUTCOME_REWARDS = {"win": 1.0, "draw": 0.0, "loss": -1.0}
# Numeric infos give the place: only append.
CAUSES = ("", "conquest", "score", "goal", "time", "defeat", "eliminated", "spaceship")
DEAL_KEYS = ("opponent", "game", "game_seed", "seat")
SEAT_ASKED = DEAL_KEYS.index("seat")  # under ally="self" it changes within an episode
RESULT_KEYS = ("outcome", "cause", "score", "illegal_actions", "checksum")
NO_SINGLE_OPPONENT = -1

SeatRewards = NDArray[np.float64] | None  # only in self-play


def rivals_of(match: Match, seat: int) -> list[str]:
    side = match.spec.side_of(seat)
    return [name for other, name in enumerate(match.names) if other not in side]


def deal_numbers(settings: Settings, match: Match, seat: int, game: int) -> list[int]:
    """In the order of `DEAL_KEYS`. An opponent is its place in the list that it was drawn from."""
    rivals, listed = set(rivals_of(match, seat)), [opponent.name for opponent in settings.opponents]
    is_single = len(rivals) == 1 and rivals <= set(listed)
    return [listed.index(rivals.pop()) if is_single else NO_SINGLE_OPPONENT, game, match.game.seed, seat]


def ending_info(settings: Settings, match: Match, policy_seat: PolicySeat, is_decided: bool) -> dict[str, Any]:
    """What the last info of an episode adds to the keys of every step. One that is cut short has no result."""
    game, seat = match.game, policy_seat.seat
    info: dict[str, Any] = {}
    if is_decided:
        outcome, cause, digest = match.outcome(seat), game.cause or "eliminated", checksum(game)
        info = {
            "outcome": int(OUTCOME_REWARDS[outcome]) if settings.numeric_info else outcome,
            "cause": CAUSES.index(cause) if settings.numeric_info else cause,
            "score": game.players[seat].score,
            "illegal_actions": policy_seat.illegal_actions,
            "checksum": int(digest, 16) % (1 << 63) if settings.numeric_info else digest,
        }
    if settings.numeric_info:
        return {key: np.int64(value) for key, value in info.items()}
    rivals = rivals_of(match, seat)
    opponent = rivals[0] if len(set(rivals)) == 1 else " + ".join(rivals)
    return info | dict(zip(DEAL_KEYS, (opponent, match.spec.name, game.seed, seat), strict=True))


def info_columns(
    settings: Settings, sight: Sight, deals: NDArray[np.int64], seat_rewards: SeatRewards = None
) -> dict[str, Any]:
    """The keys of every step, with an array for each. The next step may write over these."""
    columns = {
        "action_mask": sight.masks,
        "turn": sight.numbers[:, TURN],
        "turns_elapsed": sight.numbers[:, TURNS_ELAPSED],
        "seat": deals[:, SEAT_ASKED],
    }
    if settings.expert is not None:
        proposals = sight.numbers[:, EXPERT:]
        columns["expert_action"] = proposals if proposals.shape[1] > 1 else proposals[:, 0]
    if seat_rewards is not None:
        columns["rewards"] = seat_rewards
    if settings.numeric_info:
        columns |= {key: np.zeros(len(deals), np.int64) for key in RESULT_KEYS}
        columns |= dict(zip(DEAL_KEYS, deals.T, strict=True))
    return columns


def info_rows(
    settings: Settings, sight: Sight, deals: NDArray[np.int64], seat_rewards: SeatRewards = None
) -> list[dict[str, Any]]:
    columns = info_columns(settings, sight, deals, seat_rewards)
    as_numpy = settings.numeric_info  # TorchRL asks every value for its dtype
    values = [column.copy() if as_numpy or column.ndim > 1 else column.tolist() for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]

"""How a contest's games ended, and which of them to watch.

A caption names a group of games, and the game that is shown is the middle one of that very group. A *score* is
a share of games won and *points* are the game's own, but in a row `points` is the share, and `score` the points.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ...play.seat.records.names import counted
from ..contests.plan import MEASURES, Row
from .reading import Result

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

ENDINGS_SHOWN = 3  # as replays, each of which is played again and painted
VERBS = {"win": "won", "draw": "drew", "loss": "lost"}
CAUSES = {"conquest": "by conquest", "spaceship": "by spaceship", "score": "on points"}
GOAL_ENDINGS = {"goal": "reached the goal", "time": "ran out of turns", "defeat": "lost what it had to keep"}


@dataclass(frozen=True)
class Exhibit:
    caption: str
    games: list[Row]  # one, or the two of a comparison


def is_wiped_out(row: Row) -> bool:
    """Whether the player's side had neither city nor unit at the end. With many sides, the game goes on without it."""
    measures = dict(zip(MEASURES, row["history"][-1], strict=False))
    return bool(measures["cities"] == measures["strength"] == 0)


def ending_of(row: Row) -> str:
    """What became of the row's player, to follow its name."""
    if row["cause"] in GOAL_ENDINGS:
        return GOAL_ENDINGS[row["cause"]]
    cause = "conquest" if row["outcome"] == "loss" and is_wiped_out(row) else row["cause"]
    return f"{VERBS[row['outcome']]} {CAUSES.get(cause, f'by {cause}')}"


def grouped(things: Sequence[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """The largest group first."""
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _middle(games: Sequence[list[Row]]) -> list[Row]:
    """By length, and among games of one length by the player's points."""
    ranked = sorted(games, key=lambda pair: (pair[0]["turns"], pair[0]["history"][-1][MEASURES.index("points")]))
    return ranked[len(ranked) // 2]


def _share(part: Sequence[object], whole: Sequence[object]) -> str:
    return f"in {len(part):,} of {counted(len(whole), 'game')}"


def exhibits_of(result: Result) -> list[Exhibit]:
    pairings = result.rows_by_pairing
    if result.plan.command == "tournament":
        return [exhibit for games in pairings for exhibit in exhibits_of_a_pair(games)]
    if result.plan.command == "compare":
        return _differences(result)
    return _endings(result.rows, result.rows[0]["player"] if len(pairings) == 1 else "A run")


def _commonest_first(rows: list[Row]) -> tuple[list[list[Row]], list[list[Row]]]:
    """The games by their ending: the commonest way to win and the commonest way to lose, and then the rest."""
    groups = list(grouped(rows, ending_of).values())
    ways = [[group for group in groups if group[0]["outcome"] == outcome] for outcome in ("win", "loss")]
    leading = [way[0] for way in ways if way]
    return leading, [group for group in groups if all(group is not each for each in leading)]


def _endings(rows: list[Row], player: str) -> list[Exhibit]:
    leading, rest = _commonest_first(rows)
    return [
        Exhibit(f"{player} {ending_of(group[0])} {_share(group, rows)}", _middle([[row] for row in group]))
        for group in [*leading, *rest][:ENDINGS_SHOWN]
    ]


def exhibits_of_a_pair(rows: list[Row]) -> list[Exhibit]:
    """How each of two players in a tournament most often beat the other, or else a draw."""
    leading, rest = _commonest_first(rows)
    return [
        Exhibit(f"{winner_and_way(group[0])} {_share(group, rows)}", _middle([[row] for row in group]))
        for group in leading or rest[:1]
    ]


def winner_and_way(row: Row) -> str:
    """Of a game between two sides."""
    if row["outcome"] == "loss":
        return f"{row['rival']} {ending_of(row).replace('lost', 'won', 1)}"
    return f"{row['player'] if row['outcome'] == 'win' else 'the two'} {ending_of(row)}"


def _differences(result: Result) -> list[Exhibit]:
    """Of a method, the run that is in the middle by its score stands for all."""
    first, second = (
        sorted(runs, key=lambda rows: sum(row["points"] for row in rows))[len(runs) // 2] for _, runs in result.methods
    )
    pairs = [[a, b] for a, b in zip(first, second, strict=True)]
    exhibits = []
    for better, worse in ((0, 1), (1, 0)):
        if ahead := [pair for pair in pairs if pair[better]["points"] > pair[worse]["points"]]:
            names = (ahead[0][side]["player"] for side in (better, worse))
            exhibits.append(Exhibit(f"{' did better than '.join(names)} {_share(ahead, pairs)}", _middle(ahead)))
    return exhibits or [Exhibit(f"The two had the same outcome {_share(pairs, pairs)}", _middle(pairs))]

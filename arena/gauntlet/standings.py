"""The leaderboard, which is a stored result for each player, and where another result stands on it."""

from dataclasses import dataclass
from pathlib import Path

from ..results.summary import Summary
from .results import is_current, read_gauntlet

LEADERBOARD = Path(__file__).with_name("leaderboard")
YARDSTICK = "marshal"


def leaderboard() -> dict[str, Summary]:
    """The best first. An entry has the name of its file."""
    paths = sorted(LEADERBOARD.glob("*.json"))
    entries: list[Summary] = [read_gauntlet(path) | {"player": path.stem} for path in paths]
    entries.sort(key=lambda entry: -entry["score"])
    return {entry["player"]: entry for entry in entries if is_current(entry)}


@dataclass(frozen=True)
class Standing:
    above: list[Summary]
    own: Summary
    below: list[Summary]
    yardstick: list[float]  # the score of `YARDSTICK` in each match

    @property
    def entries(self) -> list[Summary]:
        return [*self.above, self.own, *self.below]

    def __str__(self) -> str:
        neighbours = [f"below {entry['player']}" for entry in self.above[-1:]]
        neighbours += [f"above {entry['player']}" for entry in self.below[:1]]
        low, high = self.own["interval"]
        close = [
            entry["player"]
            for entry in (*self.above, *self.below)
            if entry["interval"][0] <= high and low <= entry["interval"][1]
        ]
        place = f"It takes place {len(self.above) + 1} of {len(self.entries)} on the leaderboard"
        overlap = f" Its interval overlaps with {', '.join(close)}." if close else ""
        return f"{place}, {' and '.join(neighbours)}.{overlap}"


def standing_of(summary: Summary) -> Standing | None:
    """None for a result of other matches or rules. A player that is on the leaderboard takes its own entry's place."""
    entries = leaderboard()
    if not is_current(summary) or YARDSTICK not in entries:
        return None
    others = [entry for name, entry in entries.items() if name != summary["player"]]
    place = sum(entry["score"] > summary["score"] for entry in others)
    yardstick = [match["score"] for match in entries[YARDSTICK]["matches"]]
    return Standing(others[:place], summary, others[place:], yardstick)

"""The gauntlet's page: whether its score is good, and where the player is weak."""

import math
from dataclasses import dataclass
from pathlib import Path

from ...arena.contests.conditions import by_method, said_of
from ...arena.gauntlet.matches import Bout
from ...arena.gauntlet.rating import ANCHOR, END_OF_SCALE
from ...arena.gauntlet.results import weakest_first
from ...arena.gauntlet.standings import YARDSTICK, Standing, standing_of
from ...arena.results.reading import RESULT, load_result
from ...arena.results.summary import Summary
from ...arena.results.telling import exhibits_of
from ...configs.files import write_whole
from ..templates import page
from .pages import HELPERS, replay_path, write_report

WEAKEST_SHOWN = 3
NEIGHBOURS_SHOWN = 2  # on either side


@dataclass(frozen=True)
class Replay:
    caption: str
    address: str | None
    outcome: str


def write_gauntlet_pages(folder: Path, summary: Summary) -> None:
    """Its own and those of its matches, from what is stored alone. It links to whatever is there."""
    standing = standing_of(summary)
    matches = []
    for place, match in enumerate(summary["matches"]):
        bout = Bout.of(match)
        replays = _write_match(folder, bout)
        report = f"{bout.folder}/report.html"
        beside = {"name": str(bout), "replays": replays, "yardstick": standing.yardstick[place] if standing else None}
        matches.append(match | beside | {"report": report if (folder / report).is_file() else None})
    shown = _shown(standing) if standing else []
    values = {
        "summary": summary,
        "conditions": [said_of(entry) for entry in by_method(summary)],
        "matches": matches,
        "weakest": weakest_first(matches)[:WEAKEST_SHOWN],
        "standing": standing,
        "shown": shown,
        "scale": _scale([*shown, *summary.get("runs", [])]),
        "yardstick": YARDSTICK,
    }
    write_whole(folder / "report.html", page("report/page/gauntlet.html", **HELPERS, **values))


def _write_match(folder: Path, bout: Bout) -> list[Replay]:
    """Gives the games that its report shows."""
    own = folder / bout.folder
    if not (own / RESULT).is_file() or not (result := load_result(own)).rows:
        return []
    write_report(own, result, in_gauntlet=True)
    replays = []
    for exhibit in exhibits_of(result):
        (row,) = exhibit.games
        address = f"{bout.folder}/{replay_path(row)}#player={row['seat']}"
        replays.append(Replay(exhibit.caption, address if (own / replay_path(row)).is_file() else None, row["outcome"]))
    return replays


def _shown(standing: Standing) -> list[Summary]:
    place = len(standing.above)
    return [
        entry
        for each, entry in enumerate(standing.entries)
        if abs(each - place) <= NEIGHBOURS_SHOWN or each == 0 or entry["player"] in (YARDSTICK, ANCHOR)
    ]


def _scale(entries: list[Summary]) -> tuple[int, int]:
    """In whole hundreds. An interval that is open on one side runs to the edge, and does not move it."""
    ends = [0, *(end for entry in entries for end in (entry["rating"], *entry["rating_interval"]))]
    ends = [end for end in ends if abs(end) < END_OF_SCALE]
    return 100 * math.ceil(min(ends) / 100 - 1), 100 * math.floor(max(ends) / 100 + 1)

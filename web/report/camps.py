"""Those whom a report follows through its games: each player or method, and outside a tournament its rival."""

from dataclasses import dataclass

from ...arena.contests.plan import Row
from ...arena.results.reading import Result
from .setting import Setting

OWN, RIVALS = 0, 1  # the halves of a row's history and annals
COLOURS = 7  # that report.css has
SHAPES = 4  # that end a line, so that it is not known by its colour alone


@dataclass(frozen=True)
class Camp:
    label: str
    place: int  # among the players, which gives its colour and its shape
    is_rival: bool
    games: list[tuple[Row, int]]  # each with the half that is this camp's

    @property
    def colour(self) -> int:
        return self.place % COLOURS

    @property
    def shape(self) -> int:
        return self.place % SHAPES


def camps_of(result: Result, setting: Setting) -> list[Camp]:
    if result.plan.command == "tournament":
        pairs = [(result.pairings[row["pairing"]], row) for row in result.rows]
        return [
            Camp(player, place, False, [(row, pair.index(place)) for pair, row in pairs if place in pair])
            for place, player in enumerate(result.plan.players)
        ]
    camps, methods = [], result.methods
    for place, (record, runs) in enumerate(methods):
        rows = [row for run in runs for row in run]
        player, rival = record["player"], rows[0]["rival"]
        camps.append(Camp(player, place, False, [(row, OWN) for row in rows]))
        if setting.has_rival:
            label = f"{rival}, facing {player}" if len(methods) > 1 else f"{rival}, the rival"
            camps.append(Camp(label, place if len(methods) > 1 else 1, True, [(row, RIVALS) for row in rows]))
    return camps

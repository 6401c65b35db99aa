"""Reading a result folder of any release, as it was measured. It needs neither its players nor its game."""

import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ..contests.plan import MAPS_PER_CHUNK, MEASURES, MOST_MAPS, Row, pairings_of
from .migration import migrated
from .summary import Summary, rows_of

FORMAT = 1
PLAN = "contest.json"
RESULT = "result.json"
GAME = "game.yaml"

Interval = tuple[float, float]


class Plan(BaseModel):
    command: Literal["evaluate", "compare", "tournament"]
    rules_version: int
    game: str
    game_hash: str
    players: list[str] = Field(min_length=2)
    first_seed: int
    maps: int = Field(ge=1, le=MOST_MAPS)
    game_settings: dict[str, Any] = {}
    maps_per_chunk: int = Field(default=MAPS_PER_CHUNK, ge=1)


class _Record(BaseModel):
    player: str
    maps: int
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    interval: Interval


class _Conclusion(BaseModel):
    verdict: str
    play: str
    notes: list[str]


class _Method(_Record):
    runs: list[_Record] = []


class _Evaluation(_Method, _Conclusion):
    pass


class _Comparison(_Conclusion):
    a: _Method
    b: _Method
    difference: float
    interval: Interval
    probability_of_improvement: float | None = None
    probability_interval: Interval | None = None


class _Setback(BaseModel):
    later: str
    earlier: str
    score: float


class _CrossPlay(BaseModel):
    score: float
    interval: Interval
    setbacks: list[_Setback]


class _Rating(BaseModel):
    player: str
    elo: float
    interval: Interval


class _Tournament(_Conclusion):
    ratings: list[_Rating] = Field(min_length=2)
    anchor: str
    cross_play: _CrossPlay | None = None


class _Annals(BaseModel):
    firsts: dict[str, int]
    offers: int
    deals: int
    learnt_on: list[int | None]


class _Game(BaseModel):
    pairing: int
    player: str
    rival: str
    seed: int
    seat: int
    outcome: Literal["win", "draw", "loss"]
    points: float
    cause: str
    turns: int
    out_on: int | None = None  # stored from release 0.4.0 on, like the next
    annals: tuple[_Annals, _Annals] | None = None
    rank: int
    checksum: str
    agreement: dict[str, tuple[int, int]]
    history: list[Annotated[list[float], Field(min_length=2 * len(MEASURES), max_length=2 * len(MEASURES))]] = Field(
        min_length=1
    )


class _Chunk(BaseModel):
    rows: list[_Game] = Field(min_length=1)


FORMS: dict[str, type[BaseModel]] = {"evaluate": _Evaluation, "compare": _Comparison, "tournament": _Tournament}


@dataclass(frozen=True)
class Result:
    plan: Plan
    summary: Summary  # what the command printed, with notes on what has changed since
    rows: list[Row]  # none, if games/ is no longer whole
    has_control: bool  # the rival also played in the player's place
    even: float | None  # what an equal player scores, if that is known

    @property
    def pairings(self) -> tuple[tuple[int, int], ...]:
        return pairings_of(self.plan.command, len(self.plan.players))

    @property
    def rows_by_pairing(self) -> list[list[Row]]:
        return [rows_of(self.rows, pairing) for pairing in range(len(self.pairings))]

    @property
    def methods(self) -> list[tuple[Summary, list[list[Row]]]]:
        """The record of an evaluation's one method or a comparison's two, with the games of each of its runs."""
        records = [self.summary["a"], self.summary["b"]] if "a" in self.summary else [self.summary]
        runs = iter(self.rows_by_pairing)
        return [(record, list(itertools.islice(runs, len(record.get("runs", [record]))))) for record in records]


def chunk_path(folder: Path, pairing: int, first_seed: int) -> Path:
    return folder / "games" / f"{pairing}-{first_seed}.json"


def read_result(path: Path, kind: str = "result") -> dict[str, Any]:
    return parse_stored(read_bytes(path, 16 * MEGABYTE), path, kind, FORMAT)


def read_chunk(path: Path) -> dict[str, Any]:
    stored = read_result(path, "chunk")
    fill_form(_Chunk, stored, f"{path} is damaged")
    return stored


def load_result(folder: Path) -> Result:
    path = folder / RESULT
    if not path.is_file():
        if (folder / PLAN).is_file():
            raise InputError(f"{folder} holds an unfinished measurement: run its command again to finish it")
        raise InputError(f"{folder} is not a result folder: it has no {RESULT}")
    stored = read_result(path)
    plan = fill_form(Plan, stored, f"{path} is damaged")
    fill_form(FORMS[plan.command], stored, f"{path} is damaged")

    printed = {"rules_version", "maps"} if plan.command == "evaluate" else {"rules_version"}
    unprinted = {"kind", "format", "hegemon", "player_hashes", "methods", *Plan.model_fields} - printed
    summary = {key: value for key, value in stored.items() if key not in unprinted}
    today = migrated(stored)
    summary["notes"] = [*_later_notes(plan), *today["notes"]]
    pairings = len(pairings_of(plan.command, len(plan.players)))
    chunks = [
        chunk_path(folder, pairing, seed)
        for pairing in range(pairings)
        for seed in range(plan.first_seed, plan.first_seed + plan.maps, plan.maps_per_chunk)
    ]
    is_whole = all(chunk.is_file() for chunk in chunks)
    rows = [row for chunk in chunks for row in read_chunk(chunk)["rows"]] if is_whole else []
    return Result(plan, summary, rows, chunk_path(folder, pairings, plan.first_seed).is_file(), today["even"])


def _later_notes(plan: Plan) -> list[str]:
    if plan.rules_version == RULES_VERSION:
        return []
    return [
        f"This was measured under version {plan.rules_version} of the rules, and cannot be compared with results "
        f"of today's version {RULES_VERSION}."
    ]

"""A tuning from end to end: the search, its record on disk, and the score before and after."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import pydantic

from ...arena.contests.executors import Executor, executor
from ...arena.contests.statistics import difference_interval, score_interval
from ...configs.claims import claimed
from ...configs.files import MEGABYTE, parse_stored, read_bytes, remove_drafts, write_whole
from ...play.match import FIRST_TRAINING_SEED, FIRST_VALIDATION_SEED, SEEDS
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from .parameters import Values
from .search import Search
from .trials import Field, Trial

FORMAT = 1
MAPS_TO_A_CANDIDATE = 4  # in one generation, and at least one for each pairing of a game and a rival
# After each such stretch a candidate plays that many more. What is left to gain gets smaller, and luck would drown it.
GENERATIONS_TO_A_STRETCH = 12
MARGIN_WEIGHT = 0.5  # a game's margin says more than its result, but a win always counts for more than a loss
SCORING_SHARE = 0.15  # of the time
LEAST_SCORING_MAPS = 10
MOST_SCORING_MAPS = 1000


class Record(pydantic.BaseModel):
    """All that is needed to carry a tuning on."""

    kind: str = "tuning"
    format: int = FORMAT
    job: dict[str, Any]
    generations: int = 0
    games: int = 0
    seconds: float = 0.0  # of the search
    mean: list[float] = []
    steps: list[float] = []
    scores: dict[str, Any] | None = None  # of this mean


def tune(
    field: Field,
    minutes: float,
    seed: int,
    out: Path,
    workers: int,
    ray: str | None,
    report_progress: Callable[[float], None],
) -> dict[str, Any]:
    """`report_progress` is told the seconds that are spent, those before a stop included."""
    folder = out.with_name(f"{out.name}.tuning")
    with claimed(folder):
        remove_drafts(folder)
        tuner = Tuner(field, seed, out, folder / "search.json", report_progress)
        search_seconds = 60 * minutes * (1 - SCORING_SHARE)
        if tuner.record.seconds < search_seconds or tuner.record.scores is None:
            players = [field.tunable.player({}), *(rival for _, rival in field.pairings)]
            with executor(field.play, players, workers, ray) as run:
                tuner.search_until(search_seconds, run)
                tuner.score_for(60 * minutes * SCORING_SHARE, run)
        tuner.save()
    record, values = tuner.record, tuner.values
    figures = {"games": record.games, "generations": record.generations, **(record.scores or {})}
    return {"player": field.tunable.name(values), **figures, "values": values}


class Tuner:
    def __init__(
        self, field: Field, seed: int, out: Path, path: Path, report_progress: Callable[[float], None]
    ) -> None:
        self.field = field
        self.out = out
        self.path = path
        self.report_progress = report_progress
        self.record = record = _record_of(_job_of(field, seed), path, out)
        self.stream = np.random.default_rng([seed, record.generations])
        self.search = Search(field.tunable.parameters, self.stream, record.mean, record.steps)
        self.began = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    @property
    def values(self) -> Values:
        """The mean of the search. The best candidate of a generation is mostly the luckiest."""
        return self.search.values_at(self.record.mean) if self.record.generations else {}

    def save(self) -> None:
        write_whole(self.path, self.record.model_dump_json(indent=1))
        write_whole(self.out, self.field.tunable.text(self.values))

    def search_until(self, limit: float, run: Executor) -> None:
        record = self.record
        self.began = time.monotonic() - record.seconds
        while record.seconds < limit:
            if self.search.advance(partial(self._fitness, run, limit)):
                record.generations += 1
                record.mean, record.steps = self.search.mean, self.search.steps
            record.seconds, record.scores = self.seconds, None
            self.save()

    def _fitness(self, run: Executor, limit: float, candidates: list[Values]) -> list[float]:
        """All play the same maps, which are new to them. Fewer come back if the time runs out."""
        pairings = len(self.field.pairings)
        wanted = MAPS_TO_A_CANDIDATE * (1 + self.record.generations // GENERATIONS_TO_A_STRETCH)
        seeds = self.stream.integers(FIRST_TRAINING_SEED, SEEDS, pairings * math.ceil(wanted / pairings))
        maps = [(place % pairings, int(seed)) for place, seed in enumerate(seeds)]
        trials = (Trial(place, values, maps) for place, values in enumerate(candidates) if self.seconds < limit)
        fitness = {}
        for trial, result in run(trials):
            fitness[trial.candidate] = result.score + MARGIN_WEIGHT * result.margin
            self.record.games += result.games
            self.report_progress(self.seconds)
        return [fitness[place] for place in sorted(fitness)]

    def score_for(self, seconds: float, run: Executor) -> None:
        """The player as it was given and as it is now, on the same validation maps."""
        limit = self.seconds + seconds
        players: list[Values] = [{}, self.values]

        def trials() -> Iterator[Trial]:
            for number in range(MOST_SCORING_MAPS):
                if number >= LEAST_SCORING_MAPS and self.seconds > limit:
                    return
                maps = [(pairing, FIRST_VALIDATION_SEED + number) for pairing in range(len(self.field.pairings))]
                yield from (Trial(place, values, maps) for place, values in enumerate(players))

        scores: tuple[dict[Any, float], ...] = ({}, {})
        for trial, result in run(trials()):
            scores[trial.candidate][trial.maps[0]] = result.score
            self.report_progress(self.seconds)
        before, after = ([each[key] for key in sorted(each)] for each in scores)
        gains = np.subtract(after, before)
        self.record.scores = {
            "before": _scored(before),
            "after": _scored(after),
            "gain": {"score": float(gains.mean()), "interval": list(difference_interval(gains))},
            "maps": len(gains),
        }


def _scored(scores: Sequence[float]) -> dict[str, Any]:
    return {"score": fmean(scores), "interval": list(score_interval(scores))}


def _job_of(field: Field, seed: int) -> Any:
    job = {
        "player": field.tunable.identity,
        "parameters": [astuple(parameter) for parameter in field.tunable.parameters],
        "games": [spec.fingerprint for spec, _ in field.pairings],
        "rivals": [[rival.name, rival.fingerprint] for _, rival in field.pairings],
        "seed": seed,
        "version of the rules": RULES_VERSION,
    }
    return json.loads(json.dumps(job))  # as it will be read


def _record_of(job: dict[str, Any], path: Path, out: Path) -> Record:
    if not path.exists():
        if out.exists():
            raise InputError(f"{out} exists already: choose another --out")
        return Record(job=job)
    try:
        record = Record(**parse_stored(read_bytes(path, 16 * MEGABYTE), path, "tuning", FORMAT))
    except pydantic.ValidationError:
        raise InputError(f"{path} is damaged: choose another --out") from None
    if differing := [key for key in job if job[key] != record.job.get(key)]:
        raise InputError(
            f"{path.parent} holds another tuning (it differs in: {', '.join(differing)}): choose another --out. "
            f"To go on from its result, give that as the player"
        )
    return record

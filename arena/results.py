"""A result folder. Finished chunks are kept as they come in, so an interrupted run carries on from them.

contest.json   what is being measured; another contest is never mixed in
games/         the rows of each finished chunk
result.json    the figures
games.csv      a row for each game
report.html    and replays/
"""

import csv
import importlib.metadata
import io
import json
from pathlib import Path
from typing import Any

from ..configs.files import MEGABYTE, is_vacant, parse_stored, read_bytes, write_whole
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from .contest import Chunk, Contest, Row
from .summary import Summary

FORMAT = 1
CSV_COLUMNS = (
    "player", "rival", "seed", "seat", "outcome", "points", "cause", "turns", "rank", "score", "cities", "advances",
    "cities_captured", "checksum",
)  # fmt: skip


def identity(contest: Contest) -> dict[str, Any]:
    return {
        "command": contest.command,
        "rules_version": RULES_VERSION,
        "game": contest.spec.name,
        "game_hash": contest.spec.fingerprint,
        "players": [player.name for player in contest.players],
        "player_hashes": [player.fingerprint for player in contest.players],
        "first_seed": contest.seeds[0],
        "maps": len(contest.seeds),
        "play": "greedy" if contest.greedy else "sampled",
    }


def _stored(kind: str, content: dict[str, Any]) -> dict[str, Any]:
    return {"kind": kind, "format": FORMAT, "hegemon": importlib.metadata.version("hegemon")} | content


def read_result(path: Path, kind: str = "result") -> dict[str, Any]:
    return parse_stored(read_bytes(path, 16 * MEGABYTE), path, kind, FORMAT)


def as_text_cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in ("=", "+", "-", "@") else value


class ResultFolder:
    def __init__(self, path: Path, contest: Contest) -> None:
        self.path = path
        self.contest = contest
        plan = path / "contest.json"
        if plan.is_file():
            stored = read_result(plan, "contest")
            for key, value in identity(contest).items():
                if stored.get(key) != value:
                    raise InputError(
                        f"{path} holds another measurement (its {key} is {stored.get(key)}): choose another --out"
                    )
        elif not is_vacant(path):
            raise InputError(f"{path} is not empty: choose another --out")

    def _chunk_path(self, chunk: Chunk) -> Path:
        return self.path / "games" / f"{chunk.pairing}-{chunk.seeds[0]}.json"

    def finished(self, chunk: Chunk) -> list[Row] | None:
        path = self._chunk_path(chunk)
        return read_result(path, "chunk").get("rows") if path.is_file() else None

    def keep(self, chunk: Chunk, rows: list[Row]) -> None:
        if not (self.path / "contest.json").exists():
            write_whole(self.path / "contest.json", json.dumps(_stored("contest", identity(self.contest)), indent=1))
        write_whole(self._chunk_path(chunk), json.dumps(_stored("chunk", {"rows": rows})))

    def conclude(self, summary: Summary, rows: list[Row]) -> None:
        write_whole(
            self.path / "result.json", json.dumps(_stored("result", identity(self.contest) | summary), indent=1)
        )
        table = io.StringIO()
        csv.writer(table).writerows(
            [CSV_COLUMNS, *([as_text_cell(row[column]) for column in CSV_COLUMNS] for row in rows)]
        )
        write_whole(self.path / "games.csv", table.getvalue())

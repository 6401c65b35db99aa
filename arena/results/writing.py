"""Writing a result folder. Finished chunks are kept as they come in, so an interrupted run carries on from them.

contest.json   what is being measured; another contest is never mixed in
game.yaml      the game, whole, so that it can be played again
games/         the rows of each finished chunk
transcripts/   of each game of a language model, from which an interrupted one goes on
games.csv      a row for each game
result.json    the figures; written last, so it marks a finished measurement
report.html    and replays/
"""

import csv
import hashlib
import importlib.metadata
import io
import json
from pathlib import Path
from typing import Any

from ...configs.files import is_vacant, remove_drafts, write_whole
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ..contests.installation import source_hash
from ..contests.plan import Chunk, Contest, Row
from .reading import FORMAT, GAME, PLAN, RESULT, chunk_path, read_chunk, read_result
from .summary import Summary

CSV_COLUMNS = (
    "player", "rival", "seed", "seat", "outcome", "points", "cause", "turns", "rank", "score", "cities", "advances",
    "cities_captured", "checksum", "out_on",
)  # fmt: skip


def identity(contest: Contest) -> dict[str, Any]:
    return {
        "rules_version": RULES_VERSION,
        "command": contest.command,
        "game": contest.spec.name,
        "game_hash": contest.spec.fingerprint,
        "players": [player.name for player in contest.players],
        "player_hashes": [player.fingerprint for player in (*contest.players, *contest.allies)],
        "methods": [len(method.players) for method in contest.methods],
        "ally": contest.ally_name,
        "first_seed": contest.seeds[0],
        "maps": len(contest.seeds),
        "play": "greedy" if contest.greedy else "sampled",
    }


def as_stored(kind: str, content: dict[str, Any]) -> dict[str, Any]:
    return {"kind": kind, "format": FORMAT, "hegemon": importlib.metadata.version("hegemon")} | content


def as_text_cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in ("=", "+", "-", "@") else value


class ResultFolder:
    """Stored games are used only where all that decided them is known to be as it was. Others are played again."""

    def __init__(self, path: Path, contest: Contest) -> None:
        self.path = path
        self.contest = contest
        self.is_concluded = (path / RESULT).is_file()
        self.confirmed: dict[Chunk, list[Row]] = {}
        if (path / PLAN).is_file():
            self._check(read_result(path / PLAN, "contest"))
        elif not is_vacant(path):
            raise InputError(f"{path} is not empty: choose another --out")
        remove_drafts(path)

    def _check(self, stored: dict[str, Any]) -> None:
        if stored.get("rules_version") != RULES_VERSION:
            raise InputError(
                f"{self.path} was measured under version {stored.get('rules_version')} of the rules, and these are "
                f"version {RULES_VERSION}: choose another --out. `hegemon report` still shows a finished result"
            )
        for key, value in identity(self.contest).items():
            if stored.get(key) != value:
                raise InputError(
                    f"{self.path} holds another measurement (its {key} is {stored.get(key)}): choose another --out"
                )

    def _stamp(self, chunk: Chunk) -> str | None:
        """Of what decides a chunk's rows beyond the contest's identity. None where that cannot be known."""
        players = [self.contest.players[place] for place in self.contest.played_pairings[chunk.pairing]]
        players += self.contest.allies
        if any(player.modules for player in players):
            return None
        ways = [(player.policy.env_id, player.policy.fog, player.policy.notes) for player in players if player.policy]
        return hashlib.sha256(json.dumps([source_hash(), identity(self.contest), ways]).encode()).hexdigest()[:16]

    def _path(self, chunk: Chunk) -> Path:
        return chunk_path(self.path, chunk.pairing, chunk.seeds[0])

    def finished(self, chunk: Chunk) -> list[Row] | None:
        stamp, path = self._stamp(chunk), self._path(chunk)
        if stamp is None or not path.is_file():
            return None
        stored = read_chunk(path)
        return stored["rows"] if stored.get("stamp") == stamp else None

    def keep(self, chunk: Chunk, rows: list[Row]) -> None:
        """A finished measurement is left as it is until all its games have come out the same."""
        if not self.is_concluded:
            self._write(chunk, rows)
            return
        if self._path(chunk).is_file():
            for before, now in zip(read_chunk(self._path(chunk))["rows"], rows, strict=False):
                if before["checksum"] != now["checksum"]:
                    raise InputError(
                        f"{self.path} holds another measurement: the game of {now['player']} on seed {now['seed']} has "
                        "gone otherwise, so a player has changed, or draws chance from elsewhere than its seed. "
                        "Choose another --out"
                    )
        self.confirmed[chunk] = rows

    def write_plan(self) -> None:
        if not (self.path / PLAN).exists():
            write_whole(
                self.path / PLAN, json.dumps(as_stored("contest", identity(self.contest) | self._game()), indent=1)
            )

    def _write(self, chunk: Chunk, rows: list[Row]) -> None:
        self.write_plan()
        write_whole(self._path(chunk), json.dumps(as_stored("chunk", {"stamp": self._stamp(chunk), "rows": rows})))

    def _game(self) -> dict[str, Any]:
        return {"game_settings": self.contest.spec.settings, "maps_per_chunk": self.contest.maps_per_chunk}

    def conclude(self, summary: Summary, rows: list[Row]) -> None:
        for chunk, played in self.confirmed.items():
            self._write(chunk, played)
        table = io.StringIO()
        csv.writer(table).writerows(
            [CSV_COLUMNS, *([as_text_cell(row[column]) for column in CSV_COLUMNS] for row in rows)]
        )
        write_whole(self.path / "games.csv", table.getvalue())
        write_whole(self.path / GAME, json.dumps(self.contest.spec.document, indent=1, ensure_ascii=False))
        result = as_stored("result", identity(self.contest) | summary | self._game())
        write_whole(self.path / RESULT, json.dumps(result, indent=1))

"""A saved game's folder.

| File                  | Holds                                                                              |
|-----------------------|------------------------------------------------------------------------------------|
| game.json             | The folder's format                                                                |
| position.json.gz      | The game after the last order                                                      |
| journal.json          | The news, and how Marshal was set to work. A folder without one begins it afresh   |
| turns/opening.json.gz | A replay of one frame, from when the recording began                               |
| turns/N.json          | The frame taken as turn N began, in the format of that replay                      |
| replay.json.gz        | Once the game is finished, its whole replay. It takes the place of `turns`         |

The position alone says how far the game has come. The replay is written before it, and whatever a kill left beyond it
is written again. The journal is written after it, and catches up with it when it is read.
"""

import importlib.metadata
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import pydantic

from ....arena.replays.replay import LARGEST_REPLAY, Frame, Replay, read_replay, write_replay
from ....configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, write_whole
from ....play.seat.seat import Seat
from ....sim.errors import InputError
from . import journal

KIND = "saved game"
FORMAT = 1
LABEL = "game.json"
POSITION = "position.json.gz"


@dataclass(frozen=True)
class Save:
    folder: Path

    @property
    def position(self) -> Path:
        return self.folder / POSITION

    @property
    def replay(self) -> Path:
        return self.folder / "replay.json.gz"

    @property
    def _journal(self) -> Path:
        return self.folder / "journal.json"

    @property
    def _turns(self) -> Path:
        return self.folder / "turns"

    @property
    def _opening(self) -> Path:
        return self._turns / "opening.json.gz"

    def _frame(self, turn: int) -> Path:
        return self._turns / f"{turn}.json"

    def check_format(self) -> None:
        parse_stored(read_bytes(self.folder / LABEL, MEGABYTE), self.folder / LABEL, KIND, FORMAT)

    def read_record(self, turn: int) -> Replay | None:
        """The replay as far as this turn, unless its files have been taken away."""
        if not self._opening.exists():
            return None
        try:
            opening = read_replay(self._opening)
            frames = [_read_frame(self._frame(each)) for each in range(opening.frames[0].turn + 1, turn + 1)]
            return fill_form(Replay, dict(opening) | {"frames": [*opening.frames, *frames]}, self._turns)
        except InputError as error:
            raise InputError(f"{error}. To go on without the replay so far, move {self._turns} away") from None

    def read_journal(self) -> journal.Journal:
        path = self._journal
        if not path.exists():
            return journal.Journal()
        try:
            stored = parse_stored(read_bytes(path, LARGEST_REPLAY), path, journal.KIND, journal.FORMAT)
            return fill_form(journal.Journal, stored, path)
        except InputError as error:
            raise InputError(f"{error}. To go on without the news so far, move that file away") from None

    def write_journal(self, kept: journal.Journal) -> None:
        write_whole(self._journal, kept.model_dump_json())

    def write_opening(self, replay: Replay) -> None:
        label = {"kind": KIND, "format": FORMAT, "hegemon": importlib.metadata.version("hegemon")}
        write_whole(self.folder / LABEL, json.dumps(label))
        write_replay(self._opening, replay)

    def write(self, seat: Seat, frames: list[Frame]) -> None:
        for frame in frames:
            write_whole(self._frame(frame.turn), frame.model_dump_json(exclude_defaults=True))
        seat.save(self.position)

    def write_finished(self, seat: Seat, replay: Replay) -> None:
        write_replay(self.replay, replay)
        seat.save(self.position)
        shutil.rmtree(self._turns, ignore_errors=True)


def _read_frame(path: Path) -> Frame:
    try:
        return Frame.model_validate_json(read_bytes(path, LARGEST_REPLAY))
    except pydantic.ValidationError:
        raise InputError(f"{path} is damaged") from None


def save_at(path: Path) -> Save | None:
    """The saved game that a path is the folder of, or the position in."""
    path = path.resolve()
    folder = path.parent if path.name == POSITION else path
    return Save(folder) if (folder / LABEL).is_file() else None


@dataclass(frozen=True)
class Series:
    """The games that one command line has begun, as the folders NAME-1, NAME-2 and so on."""

    shelf: Path
    name: str

    @classmethod
    def around(cls, save: Save) -> "Series":
        return cls(save.folder.parent, re.sub(r"-[0-9]+$", "", save.folder.name))

    def number_of(self, save: Save) -> int:
        """0 if it is none of the series."""
        found = re.fullmatch(rf"{re.escape(self.name)}-([1-9][0-9]*)", save.folder.name)
        return int(found[1]) if found else 0

    def latest(self) -> int:
        """0 if there is none. A folder in which no game came to be saved does not count."""
        return max((self.number_of(Save(position.parent)) for position in self.shelf.glob(f"*/{POSITION}")), default=0)

    def save(self, number: int) -> Save:
        return Save(self.shelf / f"{self.name}-{number}")

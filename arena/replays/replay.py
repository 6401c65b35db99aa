"""Replays: what happened, turn by turn, as gzipped JSON. One needs no engine to be shown, so it outlives the rules."""

import functools
import gzip
import io
import itertools
import zlib
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import pydantic
from pydantic import BaseModel, Field

from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, write_whole
from ...configs.maps.map_file import LARGEST_SIDE
from ...play.pictures.painting import TERRAIN_COLOURS
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ...sim.rules.records import ROLES
from ...sim.state.scenario import MOST_CIVILIZATIONS

# Each format only adds to the one before. 1 has no views, missions or decisions, and 2 none of what is marked "from 3".
FORMAT = 3
LARGEST_REPLAY = 32 * MEGABYTE  # unpacked

Count = Annotated[int, Field(ge=0, lt=1 << 31)]
Ground = Annotated[int, Field(ge=0, lt=len(TERRAIN_COLOURS))]
Role = Annotated[int, Field(ge=0, lt=len(ROLES))]
Side = Annotated[int, Field(ge=1, le=LARGEST_SIDE)]
Place = Annotated[int, Field(ge=-1, lt=1 << 31)]  # a tile, or -1 for none
Gone = tuple[Count]  # in a list of changed rows, the first entry of one that is no more
Probability = Annotated[float, Field(ge=0, le=1)]
Option = tuple[str, Place, Probability | None]  # in words, where it leads


class Decision(NamedTuple):
    """As play/decisions.py tells it."""

    subject: str
    tile: Place
    value: float | None
    allowed: Count
    options: Annotated[list[Option], Field(min_length=1)]
    topic: str = ""  # from 3, like the next
    instead: Option | None = None


class ViewFrame(BaseModel):
    """What changed in a seat's view. A city or unit ends with the turn when it was last seen, or -1 if it still is."""

    tiles: list[tuple[Count, Ground, Count]] = []  # tile, terrain, features
    sight: list[Count] = []  # the tiles that came into sight, or went out of it
    cities: list[tuple[Count, Count, Count, bool, Count, int] | Gone] = []  # tile, owner, size, walls, defenders
    units: list[tuple[Count, Count, Count, Count, int] | Gone] = []  # the seat's own number for it, tile, owner, type
    talks: list[tuple[Count, Count, list[str]]] = []  # from 3: rival, turn, those of its advances that were news
    has_fog: bool = True  # from 3


class SeatFrame(BaseModel):
    score: int
    gold: int
    advances: int
    might: int
    government: str
    regard: list[int]
    tables: list[tuple[int, int, int, int, int]]  # continent, defence, attack, cities, plan (-1: it makes none)
    scouted: list[Count] = []  # in format 1, the tiles first seen since the last frame
    fog_map: list[tuple[Count, int]]  # block, new value
    targets: list[tuple[Count, Role, int]] = []  # tile, kind, priority
    teams: list[tuple[int, str, str, int]] = []  # id, name, what it is doing, target
    view: ViewFrame | None = None  # the barbarians have none
    missions: list[tuple[Count, str, Place] | Gone] = []  # those that changed: the unit's id, mission, target
    decisions: list[Decision] = []  # a policy's, since the last frame
    # From 3.
    units_made: Count | None = None  # in all
    known: list[str] = []  # its advances, in the first frame. Events tell the rest
    study: tuple[str, int, int] | None = None  # advance, science gathered, cost
    ship: tuple[Count, Count, Count, int, Place] | None = None  # of each part, turn of arrival or -1, site


class Frame(BaseModel):
    """The position as `turn` begins or the game ends, and what happened since the frame before."""

    turn: int
    tiles: list[tuple[Count, Ground, Count, Count]]  # those that changed: tile, terrain, features, passability
    cities: list[tuple[Count, Count, Count, Count, bool, bool, bool]]  # tile, owner, size, item, walls, capital, riot
    units: list[tuple[Count, Count, Count, Count, int, int]]  # new or changed: id, tile, owner, type, team, destination
    gone: list[int]  # ids
    seats: list[SeatFrame]
    events: list[tuple[str, Count, int, Place, str]]  # what, seat, other seat, tile, detail
    # From 3.
    event_turns: list[int] = []  # for each event, in a frame that stands for several turns
    buildings: list[Annotated[tuple[Count, ...], Field(min_length=1)]] = []  # those that changed: a tile, its items
    goal_progress: int | None = None  # seat 0's
    is_race_open: bool = False  # for space


class Replay(BaseModel):
    kind: str = "replay"
    format: int = FORMAT
    hegemon: str
    rules_version: int
    game: str
    game_hash: str
    game_settings: dict[str, Any] | None = None  # release 0.1.0 stored only their hash
    seed: str = Field(pattern=r"^[0-9]{1,20}$")  # as text, since it may be too large for a browser's numbers
    players: list[str] = Field(min_length=1, max_length=MOST_CIVILIZATIONS)
    policies: dict[Count, str] = {}  # by seat, the id of the environment that a policy or a bot plays
    winners: list[Count]
    cause: str  # empty if the record stops before the game does
    checksum: str
    width: Side
    height: Side
    wrap: bool
    terrain_names: list[str]
    item_names: list[str]
    unit_types: list[tuple[str, Role, int, int, int]]  # name, role, attack, defence, sight
    terrain: list[Ground]
    features: list[Count]
    passability: list[Count]
    land_regions: list[Count]
    water_regions: list[Count]
    frames: list[Frame] = Field(min_length=1)
    turns_per_frame: int = 1

    @pydantic.model_validator(mode="after")
    def _check_references(self) -> Self:
        tiles, seats = self.width * self.height, len(self.players) + 2
        planes = (self.terrain, self.features, self.passability, self.land_regions, self.water_regions)
        if any(len(values) != tiles for values in planes):
            raise ValueError("a plane does not have the map's size")
        if any(seat >= len(self.players) for seat in self.winners):
            raise ValueError("a winner is not among the players")
        for frame in self.frames:
            told: list[Frame | ViewFrame] = [frame, *(seat.view for seat in frame.seats if seat.view)]
            changes = [change for each in told for change in each.tiles]
            cities = [city for each in told for city in each.cities if len(city) > 1]
            units = [unit for each in told for unit in each.units if len(unit) > 1]
            if (
                len(frame.seats) != seats - 1
                or any(change[0] >= tiles for change in changes)
                or any(city[0] >= tiles or city[1] >= seats for city in cities)
                or any(unit[1] >= tiles or unit[2] >= seats or unit[3] >= len(self.unit_types) for unit in units)
                or any(item >= len(self.item_names) for _, *items in frame.buildings for item in items)
                or any(max(event[1:3]) >= seats or event[3] >= tiles for event in frame.events)
            ):
                raise ValueError(f"turn {frame.turn} refers to a tile, seat or unit type that does not exist")
        return self

    def as_json(self) -> bytes:
        """Frames leave out their empty lists."""
        frames = self.model_dump_json(include={"frames"}, exclude_defaults=True)
        return (self.model_dump_json(exclude={"frames"}).removesuffix("}") + "," + frames.removeprefix("{")).encode()


def notes_on(replay: Replay) -> list[str]:
    notes = []
    if replay.rules_version != RULES_VERSION:
        notes.append(
            f"This game was played under version {replay.rules_version} of the rules, and today's are version "
            f"{RULES_VERSION}."
        )
    if first := replay.frames[0].turn:
        notes.append(f"This record begins on turn {first}, so its log and its counts leave out what came before.")
    if replay.turns_per_frame > 1:
        notes.append(f"To stay within the size limit, this replay shows one turn in {replay.turns_per_frame}.")
    return notes


def write_replay(path: Path, replay: Replay) -> Replay:
    """Returns what was written: of a game too long to be read back, that is every second turn, or fewer."""
    while len(content := replay.as_json()) > LARGEST_REPLAY:
        if len(replay.frames) < 3:
            raise InputError(f"even one turn of this game is over a replay's limit of {LARGEST_REPLAY // MEGABYTE} MB")
        rest = [_dated(frame, before) for before, frame in itertools.pairwise(replay.frames)]
        frames = [
            replay.frames[0],
            *(functools.reduce(_merged, rest[place : place + 2]) for place in range(0, len(rest), 2)),
        ]
        replay = replay.model_copy(update={"frames": frames, "turns_per_frame": 2 * replay.turns_per_frame})
    write_whole(path, gzip.compress(content, compresslevel=6, mtime=0))
    return replay


def _dated(frame: Frame, before: Frame) -> Frame:
    """Ships arrive as the frame's turn begins, and all else happened in the turn before."""
    turns = [frame.turn if what == "arrival" else before.turn for what, *_ in frame.events]
    return frame.model_copy(update={"event_turns": frame.event_turns or turns})


def _merged(earlier: Frame, later: Frame) -> Frame:
    """One frame with the changes and the events of both, and the decisions of the later."""
    changes = {
        "tiles": _latest(earlier.tiles + later.tiles),
        "units": [unit for unit in _latest(earlier.units + later.units) if unit[0] not in later.gone],
        "gone": earlier.gone + later.gone,
        "seats": [_merged_seat(then, now) for then, now in zip(earlier.seats, later.seats, strict=True)],
        "events": earlier.events + later.events,
        "event_turns": earlier.event_turns + later.event_turns,
        "buildings": _latest(earlier.buildings + later.buildings),
    }
    return later.model_copy(update=changes)


def _merged_seat(then: SeatFrame, now: SeatFrame) -> SeatFrame:
    changes = {
        "scouted": then.scouted + now.scouted,
        "fog_map": _latest(then.fog_map + now.fog_map),
        "missions": _latest(then.missions + now.missions),
    }
    if not (then.view and now.view):
        return now.model_copy(update=changes)
    view = ViewFrame(
        tiles=_latest(then.view.tiles + now.view.tiles),
        sight=sorted(set(then.view.sight) ^ set(now.view.sight)),
        cities=_latest(then.view.cities + now.view.cities),
        units=_latest(then.view.units + now.view.units),
        talks=then.view.talks + now.view.talks,
        has_fog=now.view.has_fog,
    )
    return now.model_copy(update={**changes, "view": view})


def _latest(changes: list[Any]) -> list[Any]:
    return list({change[0]: change for change in changes}.values())


def read_replay(path: Path) -> Replay:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(read_bytes(path, LARGEST_REPLAY))).read(LARGEST_REPLAY + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a replay, or is damaged: {error}") from None
    if len(content) > LARGEST_REPLAY:
        raise InputError(f"{path} unpacks to more than the limit of {LARGEST_REPLAY // MEGABYTE} MB")
    return fill_form(Replay, parse_stored(content, path, "replay", FORMAT), path)

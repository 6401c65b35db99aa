"""Replays: what happened, turn by turn, as gzipped JSON. One needs no engine to be shown, so it outlives the rules."""

import functools
import gzip
import importlib.metadata
import io
import zlib
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import pydantic
from pydantic import BaseModel, Field

from ..baselines.classic.mind import Mind
from ..baselines.team.memory import Memory
from ..configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, write_whole
from ..configs.games import GameSpec
from ..configs.maps.map_file import LARGEST_SIDE
from ..play.match import Match, play_on
from ..play.painting import TERRAIN_COLOURS
from ..play.snapshot import plane
from ..sim.checksum import RULES_VERSION, checksum
from ..sim.errors import InputError
from ..sim.game import Game
from ..sim.map.regions import ISLETS
from ..sim.rules.records import ITEMS, ROLES
from ..sim.rules.rows import CITY_WALLS, PALACE
from ..sim.state.scenario import MOST_CIVILIZATIONS
from ..sim.state.teams import MISSIONS

FORMAT = 1
LARGEST_REPLAY = 32 * MEGABYTE  # unpacked

Count = Annotated[int, Field(ge=0, lt=1 << 31)]
Ground = Annotated[int, Field(ge=0, lt=len(TERRAIN_COLOURS))]
Role = Annotated[int, Field(ge=0, lt=len(ROLES))]
Side = Annotated[int, Field(ge=1, le=LARGEST_SIDE)]


class SeatFrame(BaseModel):
    score: int
    gold: int
    advances: int
    might: int
    government: str
    regard: list[int]
    tables: list[tuple[int, int, int, int, int]]  # continent, defence, attack, cities, plan (-1: it makes none)
    scouted: list[Count]  # tiles first seen since the last frame
    fog_map: list[tuple[Count, int]]  # block, new value
    targets: list[tuple[Count, Role, int]]  # tile, kind, priority
    teams: list[tuple[int, str, str, int]]  # id, name, what it is doing, target


class Frame(BaseModel):
    turn: int
    tiles: list[tuple[Count, Ground, Count, Count]]  # those that changed: tile, terrain, features, passability
    cities: list[tuple[Count, Count, Count, Count, bool, bool, bool]]  # tile, owner, size, item, walls, capital, riot
    units: list[tuple[Count, Count, Count, Count, int, int]]  # new or changed: id, tile, owner, type, team, destination
    gone: list[int]  # ids
    seats: list[SeatFrame]
    events: list[tuple[str, int, int, int, str]]  # what, seat, other seat, tile, detail


class Replay(BaseModel):
    kind: str = "replay"
    format: int = FORMAT
    hegemon: str
    rules_version: int
    game: str
    game_hash: str
    game_settings: dict[str, Any] | None = None  # release 0.1.0 stored only their hash
    seed: str  # as text, since it may be too large for a browser's numbers
    players: list[str] = Field(min_length=1, max_length=MOST_CIVILIZATIONS)
    winners: list[Count]
    cause: str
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
        for frame in self.frames:
            if (
                len(frame.seats) != seats - 1
                or any(change[0] >= tiles for change in frame.tiles)
                or any(city[0] >= tiles or city[1] >= seats for city in frame.cities)
                or any(unit[1] >= tiles or unit[2] >= seats or unit[3] >= len(self.unit_types) for unit in frame.units)
            ):
                raise ValueError(f"turn {frame.turn} refers to a tile, seat or unit type that does not exist")
        return self


def notes_on(replay: Replay) -> list[str]:
    notes = []
    if replay.rules_version != RULES_VERSION:
        notes.append(
            f"This game was played under version {replay.rules_version} of the rules, and today's are version "
            f"{RULES_VERSION}."
        )
    if replay.turns_per_frame > 1:
        notes.append(f"To stay within the size limit, this replay shows one turn in {replay.turns_per_frame}.")
    return notes


def write_replay(path: Path, replay: Replay) -> Replay:
    """Returns what was written: of a game too long to be read back, that is every second turn, or fewer."""
    while len(content := replay.model_dump_json().encode()) > LARGEST_REPLAY:
        first, *rest = replay.frames
        if len(rest) < 2:
            raise InputError(f"even one turn of this game is over a replay's limit of {LARGEST_REPLAY // MEGABYTE} MB")
        frames = [first, *(functools.reduce(_merged, rest[place : place + 2]) for place in range(0, len(rest), 2))]
        replay = replay.model_copy(update={"frames": frames, "turns_per_frame": 2 * replay.turns_per_frame})
    write_whole(path, gzip.compress(content, compresslevel=6, mtime=0))
    return replay


def _merged(earlier: Frame, later: Frame) -> Frame:
    """One frame with the changes and the events of both."""

    def latest(changes: list[Any]) -> list[Any]:
        return list({change[0]: change for change in changes}.values())

    seats = [
        now.model_copy(update={"scouted": then.scouted + now.scouted, "fog_map": latest(then.fog_map + now.fog_map)})
        for then, now in zip(earlier.seats, later.seats, strict=True)
    ]
    changes = {
        "tiles": latest(earlier.tiles + later.tiles),
        "units": [unit for unit in latest(earlier.units + later.units) if unit[0] not in later.gone],
        "gone": earlier.gone + later.gone,
        "seats": seats,
        "events": earlier.events + later.events,
    }
    return later.model_copy(update=changes)


def read_replay(path: Path) -> Replay:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(read_bytes(path, LARGEST_REPLAY))).read(LARGEST_REPLAY + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a replay, or is damaged: {error}") from None
    if len(content) > LARGEST_REPLAY:
        raise InputError(f"{path} unpacks to more than the limit of {LARGEST_REPLAY // MEGABYTE} MB")
    return fill_form(Replay, parse_stored(content, path, "replay", FORMAT), path)


def record(match: Match, spec: GameSpec) -> Replay:
    """Play a new match to its end."""
    game = match.game
    rules, world = game.rules, game.world
    recorder = _Recorder(game)
    terrain, features, passability = recorder.tiles.T.tolist()
    frames = [recorder.frame()]
    while not game.is_over():
        play_on([match], game.turn + 1)
        frames.append(recorder.frame())
    return Replay(
        hegemon=importlib.metadata.version("hegemon"),
        rules_version=RULES_VERSION,
        game=spec.name,
        game_hash=spec.fingerprint,
        game_settings=dict(spec.settings),
        seed=str(game.seed),
        players=match.names,
        winners=[seat for seat in range(game.civilizations) if match.outcome(seat) == "win"],
        cause=game.cause,
        checksum=checksum(game),
        width=game.grid.width,
        height=game.grid.height,
        wrap=game.grid.wrap,
        terrain_names=[ground.name for ground in rules.terrain],
        item_names=[rules.item_name(item) for item in range(ITEMS)],
        unit_types=[(kind.name, kind.role, kind.attack, kind.defence, kind.sight) for kind in rules.units],
        land_regions=plane(game.grid, world.regions.land.of).ravel().tolist(),
        water_regions=plane(game.grid, world.regions.water.of).ravel().tolist(),
        frames=frames,
        terrain=terrain,
        features=features,
        passability=passability,
    )


class _Recorder:
    def __init__(self, game: Game) -> None:
        self.game = game
        game.events = []
        self.tiles = self._tiles()
        self.units: set[tuple[int, int, int, int, int, int]] = set()
        self.scouted = np.zeros((game.civilians, game.grid.tiles), bool)
        self.fog_maps = np.zeros((game.civilians, game.grid.blocks), int)

    def _tiles(self) -> np.ndarray:
        world = self.game.world
        return np.stack(
            [plane(self.game.grid, values).ravel() for values in (world.terrain, world.features, world.passability)], 1
        )

    def frame(self) -> Frame:
        game = self.game
        tiles = self._tiles()
        units = {
            (
                unit.id,
                unit.tile,
                unit.owner,
                unit.kind.id,
                unit.team,
                unit.errand.destination if unit.goal < 0 else unit.goal,
            )
            for player in game.players
            for unit in player.units
        }
        frame = Frame(
            turn=game.turn,
            tiles=np.insert(tiles, 0, np.arange(len(tiles)), 1)[(tiles != self.tiles).any(1)].tolist(),
            cities=[
                (city.tile, city.owner, city.size, city.item, city.has(CITY_WALLS), city.has(PALACE), city.rioting)
                for player in game.players
                for city in player.cities
            ],
            units=sorted(units - self.units),
            gone=sorted({unit[0] for unit in self.units} - {unit[0] for unit in units}),
            seats=[self._seat(seat) for seat in range(game.civilians)],
            events=[(event.what, event.seat, event.other, event.tile, event.detail) for event in game.events or []],
        )
        self.tiles, self.units, game.events = tiles, units, []
        return frame

    def _seat(self, seat: int) -> SeatFrame:
        game = self.game
        player, brain = game.players[seat], game.brains[seat]
        tables = player.tables
        scouted = plane(game.grid, player.scouted).ravel() > 0
        fog_map = np.array(list(tables.fog_map))
        frame = SeatFrame(
            score=player.score,
            gold=player.gold,
            advances=player.advances,
            might=tables.military_table,
            government=player.government.name,
            regard=[player.regard[other] if player.has_met(other) else -1 for other in range(game.civilizations)],
            tables=[
                (
                    land,
                    tables.defence[land],
                    tables.attack[land],
                    tables.towns[land],
                    brain.plans[land] if isinstance(brain, Mind) else -1,
                )
                for land in range(1, ISLETS + 1)
                if tables.defence[land] + tables.attack[land] + tables.towns[land]
            ],
            scouted=np.flatnonzero(scouted & ~self.scouted[seat]).tolist(),
            fog_map=[(block, fog_map[block]) for block in np.flatnonzero(fog_map != self.fog_maps[seat]).tolist()],
            targets=brain.targets.entries() if isinstance(brain, Mind) and player.alive else [],
            teams=[
                (
                    force.team,
                    game.teams[force.team].name,
                    ("building", "gathering", MISSIONS[force.mission])[force.stage],
                    force.target,
                )
                for force in (brain.forces if isinstance(brain, Memory) and player.alive else [])
            ],
        )
        self.scouted[seat], self.fog_maps[seat] = scouted, fog_map
        return frame

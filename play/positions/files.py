"""Positions: a game under way, as gzipped JSON. Reading one runs no code, and imports nothing that the file names."""

import gzip
import hashlib
import importlib.metadata
import io
import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from xopen import xopen

from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, tidy, write_whole
from ...configs.games import GameSpec, load_game
from ...configs.styles import StyleForm
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ...sim.game import Brain, Game
from ...sim.rules.records import ADVANCES
from ...sim.state.chance import FIRST_SCRIPT_STREAM, Chance
from ...sim.state.scenario import MOST_CIVILIZATIONS
from ..seat.delegation import Delegation
from .saved_state import MisfitError, Reader, Writer
from .soundness import flaw_in

FORMAT = 2
LARGEST_POSITION = 32 * MEGABYTE  # unpacked
MOST_VALUES = 4_000_000  # more than a game can fit into that. Empty lists, at 3 bytes each, would take gigabytes


class Position(BaseModel):
    model_config = ConfigDict(strict=True)

    kind: str = "position"
    format: int = Field(default=FORMAT, ge=1)
    hegemon: str
    rules_version: int
    game: str
    game_document: dict[str, Any]
    turn: int  # for whoever opens the file
    seat: int = Field(ge=0, lt=MOST_CIVILIZATIONS)
    players: list[str] = Field(max_length=MOST_CIVILIZATIONS)
    memories: dict[str, Any]  # of the policies and commanders, by seat
    delegations: dict[str, dict[str, StyleForm | None]] = {}  # by seat and matter
    research_goals: dict[str, Annotated[int, Field(ge=0, lt=ADVANCES)]] = {}  # by seat
    state: list[dict[str, Any]] = Field(min_length=1)  # the objects, of which the first is the game


def _digest(document: dict[str, Any]) -> str:
    """Of what the file says, however it is laid out."""
    content = {key: value for key, value in document.items() if key != "digest"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _values_in(content: bytes) -> int:
    return sum(map(content.count, b",[{"))


def write_position(
    path: Path,
    game: Game,
    spec: GameSpec,
    seat: int,
    players: list[str],
    memories: dict[int, Any],
    delegations: dict[int, Delegation],
) -> None:
    writer = Writer(spec, [])
    writer.written(game)
    document = Position(
        hegemon=importlib.metadata.version("hegemon"),
        rules_version=RULES_VERSION,
        game=spec.name,
        game_document=spec.document,
        turn=game.turn,
        seat=seat,
        players=players,
        memories={str(each): memory for each, memory in memories.items()},
        delegations={str(each): held.stored() for each, held in delegations.items() if held.deputies},
        research_goals={
            str(each): held.research_goal for each, held in delegations.items() if held.research_goal is not None
        },
        state=writer.objects,
    ).model_dump(mode="json")
    content = json.dumps(document | {"digest": _digest(document)}, separators=(",", ":")).encode()
    if len(content) > LARGEST_POSITION:
        raise InputError(f"this position is over the limit of {LARGEST_POSITION // MEGABYTE} MB")
    if _values_in(content) > MOST_VALUES:
        raise InputError(f"this position holds more than the limit of {MOST_VALUES:,} values")
    write_whole(path, gzip.compress(content, compresslevel=6, mtime=0))


def digest_of(path: Path) -> str:
    """The same for every copy of a position, however it is named or packed."""
    return str(_document(path)["digest"])


def _document(path: Path) -> dict[str, Any]:
    packed = read_bytes(path, LARGEST_POSITION)
    try:
        with xopen(io.BytesIO(packed), "rb", threads=0) as file:
            content = file.read(LARGEST_POSITION + 1)
    except Exception as error:  # each decompressor has errors of its own
        raise InputError(f"{path} is damaged or cut off: {error}") from None
    if len(content) > LARGEST_POSITION:
        raise InputError(f"{path} unpacks to more than the limit of {LARGEST_POSITION // MEGABYTE} MB")
    if _values_in(content) > MOST_VALUES:
        raise InputError(f"{path} is not a position: it holds more than the limit of {MOST_VALUES:,} values")
    document = parse_stored(content, path, "position", FORMAT)
    if document.get("digest") != _digest(document):
        raise InputError(f"{path} is damaged, or has been edited: its digest does not match what it holds")
    return document


def parse_position(path: Path) -> Position:
    position = fill_form(Position, _document(path), path)
    if position.rules_version > RULES_VERSION:
        raise InputError(
            f"{path} was saved under version {position.rules_version} of the rules, and this Hegemon has "
            f"{RULES_VERSION}: upgrade it"
        )
    return position


def spec_of(position: Position, path: Path) -> GameSpec:
    drawing = [value for key, value in position.game_document.items() if tidy(key) == "map" and isinstance(value, dict)]
    if any(tidy(key) == "file" for keys in drawing for key in keys):
        raise InputError(f"{path} is damaged: a position holds its map, and this one names a file")
    try:
        spec = replace(load_game(position.game_document), name=position.game)
        spec.check_seat(position.seat)
    except InputError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    if len(position.players) != spec.seats:
        raise InputError(f"{path} is damaged: it names {len(position.players)} players for {spec.seats} seats")
    return spec


def game_of(position: Position, spec: GameSpec, reader: Reader) -> tuple[Game, list[Any]]:
    """The game without its scripts' memories, which are read apart since it can do without them."""
    stored = position.state[0].get("fields")
    brains = stored.get("brains") if isinstance(stored, dict) else None
    if position.state[0].get("class") != "Game" or not isinstance(brains, list) or len(brains) != spec.seats + 2:
        raise MisfitError("it does not begin with a game that has a script for each seat")
    position.state[0]["fields"]["brains"] = []
    game: Game = reader.read({"object": 0})
    if flaw := flaw_in(game, spec, position.seat):
        raise MisfitError(flaw)
    game.brains = [Brain() for _ in brains]
    for seat, brain in enumerate(game.brains):
        brain.chance = Chance(game.seed, FIRST_SCRIPT_STREAM + seat)
    return game, brains

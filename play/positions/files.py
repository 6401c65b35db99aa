"""Positions: a game under way, as gzipped JSON. Reading one runs no code, and imports nothing that the file names."""

import gzip
import hashlib
import importlib.metadata
import io
import json
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field
from xopen import xopen

from ...agents.memory import LostMemoryError, restore_memory, stored_memory
from ...baselines.classic.barbarians import BarbarianPlayer
from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, tidy, write_whole
from ...configs.games import GameSpec, load_game
from ...configs.rules import load_lore
from ...configs.styles import StyleForm
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ...sim.game import Brain, Game
from ...sim.state.chance import FIRST_SCRIPT_STREAM, Chance
from ...sim.state.scenario import MOST_CIVILIZATIONS
from ..match import Match
from ..newcomers import begin_afresh
from ..players import SEAT, Contender, PlayerSource, find_player, is_planner, script_names, shipped_names
from .migration import migrate
from .saved_state import SLIPS, MisfitError, Reader, Writer
from .soundness import fits, flaw_in

FORMAT = 2
LARGEST_POSITION = 32 * MEGABYTE  # unpacked
MOST_VALUES = 4_000_000  # more than a game can fit into that. Empty lists, at 3 bytes each, would take gigabytes

Rivals: TypeAlias = PlayerSource | tuple[Contender, ...] | None  # one for all, one for each seat, or those who played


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
    state: list[dict[str, Any]] = Field(min_length=1)  # the objects, of which the first is the game


def _digest(document: dict[str, Any]) -> str:
    """Of what the file says, however it is laid out."""
    content = {key: value for key, value in document.items() if key != "digest"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _values_in(content: bytes) -> int:
    return sum(map(content.count, b",[{"))


def write_position(path: Path, match: Match, seat: int) -> None:
    writer = Writer(match.spec, [])
    writer.written(match.game)
    memories = {each: driver.policy.stored(driver.memory) for each, driver in match.drivers.items()}
    memories |= {each: stored_memory(command.commander) for each, command in match.commands.items()}
    document = Position(
        hegemon=importlib.metadata.version("hegemon"),
        rules_version=RULES_VERSION,
        game=match.spec.name,
        game_document=match.spec.document,
        turn=match.game.turn,
        seat=seat,
        players=match.names,
        memories={str(each): memory for each, memory in memories.items()},
        delegations={str(each): held.stored() for each, held in match.delegations.items() if held.deputies},
        state=writer.objects,
    ).model_dump(mode="json")
    content = json.dumps(document | {"digest": _digest(document)}, separators=(",", ":")).encode()
    if len(content) > LARGEST_POSITION:
        raise InputError(f"this position is over the limit of {LARGEST_POSITION // MEGABYTE} MB")
    if _values_in(content) > MOST_VALUES:
        raise InputError(f"this position holds more than the limit of {MOST_VALUES:,} values")
    write_whole(path, gzip.compress(content, compresslevel=6, mtime=0))


def read_position(path: Path, opponent: Rivals, ally: Contender | None = None) -> tuple[Match, int]:
    """The match, and the seat that saved it. An `ally` takes the rest of its side, and an `opponent` all the others."""
    position = _parse(path)
    spec = _spec_of(position, path)
    contenders = _contenders(position, spec, opponent, ally, path)
    try:
        if position.format == 1:
            migrate(position.state, spec)
        reader = Reader(spec, position.state)
        game, brains = _game_of(position, spec, reader)
    except (MisfitError, *SLIPS) as misfit:
        raise InputError(
            f"{path} is damaged, or is from a Hegemon whose state this one cannot read: {misfit}"
        ) from None
    if position.rules_version != RULES_VERSION:
        _note(
            f"{path} was saved under version {position.rules_version} of the rules, and plays on under {RULES_VERSION}."
        )

    fresh = [*(each.brain() for each in contenders), BarbarianPlayer(load_lore()), Brain()]
    names = [*position.players, "the barbarians", "the civilians"]
    replaced = {seat for seat, each in enumerate(contenders) if _is_another(each, names[seat])}
    for seat, brain in enumerate(fresh):
        memory = None if seat in replaced else _memory_of(reader, brains[seat])
        if type(memory) is type(brain) and fits(memory, game, seat):
            for name in brain.GIVEN:
                setattr(memory, name, getattr(brain, name))
            game.brains[seat] = memory
            continue
        if seat not in replaced and (memory is None or _is_ours(names[seat])):
            _note(f"The memory of {names[seat]} in {path} does not fit this Hegemon's, so it begins afresh.")
        replaced.add(seat)
        begin_afresh(game, seat, brain)
    for player in game.players:
        player.outside = 0
    match = Match(spec, game.seed, contenders, None, game)
    for seat in match.delegations.keys() - replaced:
        match.delegations[seat].restore(position.delegations.get(str(seat), {}))
    for seat in sorted({*match.drivers, *match.commands} - replaced):
        try:
            _remind(match, seat, position.memories.get(str(seat)))
        except LostMemoryError as lost:
            _note(f"{match.names[seat]} in {path} has lost {lost}.")
        except SLIPS:
            _note(f"The memory of {names[seat]} in {path} does not fit {match.names[seat]}, which begins afresh.")
    return match, position.seat


def _remind(match: Match, seat: int, stored: Any) -> None:
    if driver := match.drivers.get(seat):
        driver.memory = driver.policy.restored(driver.memory, stored)
    else:
        restore_memory(match.commands[seat].commander, stored)


def _note(text: str) -> None:
    warnings.warn(text, stacklevel=4)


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


def _parse(path: Path) -> Position:
    position = fill_form(Position, _document(path), path)
    if position.rules_version > RULES_VERSION:
        raise InputError(
            f"{path} was saved under version {position.rules_version} of the rules, and this Hegemon has "
            f"{RULES_VERSION}: upgrade it"
        )
    return position


def _spec_of(position: Position, path: Path) -> GameSpec:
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


def _is_ours(name: str) -> bool:
    return name == SEAT.name or name in script_names() or name in shipped_names() or is_planner(name)


def _is_another(contender: Contender, saved_name: str) -> bool:
    """A user's own player may be named again in another way, so there only the class of its script can tell."""
    return contender.name != saved_name and (_is_ours(saved_name) or _is_ours(contender.name))


def _contenders(
    position: Position, spec: GameSpec, opponent: Rivals, ally: Contender | None, path: Path
) -> list[Contender]:
    if isinstance(opponent, tuple):
        if len(opponent) < spec.seats:
            raise InputError(f"{path} has {spec.seats} seats, and there are players for only {len(opponent)}")
        return [SEAT if seat == position.seat else each for seat, each in enumerate(opponent[: spec.seats])]
    rival = None if opponent is None else find_player(opponent)
    contenders = []
    for seat, name in enumerate(position.players):
        is_allied = seat in spec.side_of(position.seat)
        if seat == position.seat:
            contenders.append(SEAT)
        elif named := ally if is_allied else rival:
            contenders.append(named)
        elif is_allied and name == SEAT.name:
            contenders.append(SEAT)
        elif name != SEAT.name and _is_ours(name):
            contenders.append(find_player(name))
        else:
            argument, option = ("ally", "--ally") if is_allied else ("opponent", "--vs")
            raise InputError(
                f"in {path} seat {seat} is played by {name!r:.200}, which is not loaded on a file's word: "
                f"if you trust it, name it again with {argument}= (or {option}, in hegemon serve)"
            )
    return contenders


def _game_of(position: Position, spec: GameSpec, reader: Reader) -> tuple[Game, list[Any]]:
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


def _memory_of(reader: Reader, stored: Any) -> Any:
    try:
        return reader.read(stored)
    except MisfitError:
        return None

"""How an episode begins: the game, map, seat and rivals that are drawn, or the position that is read."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...configs.games import GameSpec
from ...play.match import FIRST_TRAINING_SEED, SEEDS, Match, checked_seed
from ...play.newcomers import hand_over
from ...play.players import find_player
from ...play.positions.files import Rivals, read_position
from ...play.seat.host import Host
from ...sim.errors import InputError
from .settings import Settings

OPTIONS = ("game_seed", "seat", "position")
FROM_A_POSITION = -1  # as the number of a game


@dataclass(frozen=True)
class Deal:
    match: Match
    seat: int
    game: int  # its place in the list of games


def deal(settings: Settings, stream: np.random.Generator, options: Mapping[str, Any] | None) -> Deal:
    """Whatever is not given is drawn; for one exact game, from its own seed."""
    options = {key: value for key, value in (options or {}).items() if value is not None or key not in OPTIONS}
    for key in options.keys() - OPTIONS:
        raise InputError(f"unknown reset option '{key}': there are 'game_seed', 'seat' and 'position'")
    if "position" in options:
        return resume(settings, stream, options)
    game_seed, seat = options.get("game_seed"), options.get("seat")
    if game_seed is None:
        game_seed = draw_seed(settings, stream)
    else:
        stream = np.random.default_rng(checked_seed(game_seed))
    game, spec = draw_game(settings, stream, game_seed)
    drawn = int(stream.integers(spec.seats))
    seat = next(each for each in (seat, settings.seat, spec.fixed_seat, drawn) if each is not None)
    rivals = settings.rivals_in(game)
    contenders = [rivals[stream.integers(len(rivals))] for _ in range(spec.seats)]
    for ally in spec.side_of(spec.check_seat(seat)):
        contenders[ally] = settings.agent if ally == seat else find_player("classic")
    return Deal(Match(spec, game_seed, contenders, seat), seat, game)


def draw_seed(settings: Settings, stream: np.random.Generator) -> int:
    last = SEEDS if settings.maps is None else FIRST_TRAINING_SEED + settings.maps
    return int(stream.integers(FIRST_TRAINING_SEED, last))


def draw_game(settings: Settings, stream: np.random.Generator, game_seed: int) -> tuple[int, GameSpec]:
    game = int(stream.integers(len(settings.specs))) if len(settings.specs) > 1 else 0
    spec = settings.specs[game].drawn(game_seed)
    return game, spec if settings.difficulty is None else spec.at_difficulty(settings.difficulty)


def resume(settings: Settings, stream: np.random.Generator, options: Mapping[str, Any]) -> Deal:
    """The agent takes the seat that saved the position. Its rivals stay, unless the environment names its own."""
    rivals = () if settings.has_own_rivals else settings.opponents
    match, seat = _read(settings, options, rivals[stream.integers(len(rivals))] if rivals else None)
    return Deal(match, seat, FROM_A_POSITION)


def resume_with(settings: Settings, options: Mapping[str, Any], agents: list[int]) -> Match:
    """For the PettingZoo form, whose `opponents` has a contender for each seat."""
    match, seat = _read(settings, options, settings.opponents)
    if seat not in agents:
        raise InputError(f"{options['position']} was saved by seat {seat}, which is not an agent's here")
    return match


def _read(settings: Settings, options: Mapping[str, Any], rivals: Rivals) -> tuple[Match, int]:
    path = options["position"]
    for key in options.keys() & {"game_seed", "seat"}:
        raise InputError(f"a position has its own {key}")
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a position is given by its path, and not as {path!r}")
    match, seat = read_position(Path(path), rivals)
    game, intel = match.game, match.game.players[seat].intel
    assert intel is not None
    if Host(game, seat).outcome() is not None:
        raise InputError(f"the game in {path} is over")
    if intel.fog != settings.fog:
        raise InputError(f"{path} was saved with fog={intel.fog}: make the environment with the same")
    if not settings.layout.canvas.has_room_for(game.grid):
        raise InputError(
            f"the map of {path} is {game.grid.width} x {game.grid.height}, and this environment's observations have "
            "no room for that: make it with a game so large, or a list that holds one"
        )
    intel.news = None
    hand_over(game, seat, settings.agent.brain())
    match.names[seat] = settings.agent.name
    return match, seat

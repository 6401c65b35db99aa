"""How an episode begins: the game, map, seat and rivals that are drawn, or the position that is read."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...configs.games import GameSpec
from ...configs.interfaces import interface_of
from ...play.hosts import Host
from ...play.match import FIRST_TRAINING_SEED, SEEDS, SELF, Match, checked_seed
from ...play.newcomers import hand_over
from ...play.players import SEAT, Contender
from ...play.resuming import Rivals, read_position
from ...play.seat.arguments import is_whole
from ...sim.errors import InputError
from ...sim.state.scenario import Scenario
from ...staff.brain import StaffedBrain
from .settings import THE_AGENT, Settings

OPTIONS = ("game_seed", "seat", "position")
FROM_A_POSITION = -1  # as the number of a game


@dataclass(frozen=True)
class Deal:
    match: Match
    seat: int
    seats: list[int]  # all that the agent answers for
    game: int  # its place in the list of games


def checked_options(options: Mapping[str, Any] | None, known: Sequence[str] = OPTIONS) -> dict[str, Any]:
    """Without those that are None."""
    options = options or {}
    for key in options.keys() - known:
        raise InputError(
            f"unknown reset option '{key}': there are {', '.join(map(repr, known[:-1]))} and '{known[-1]}'"
        )
    if options.get("seat") is not None and not is_whole(options["seat"]):
        raise InputError(f"seat is a whole number, not {options['seat']!r}")
    return {key: value for key, value in options.items() if value is not None}


def deal(settings: Settings, stream: np.random.Generator, options: Mapping[str, Any] | None) -> Deal:
    """Whatever is not given is drawn; for one exact game, from its own seed."""
    options = checked_options(options)
    if "position" in options:
        return resume(settings, stream, options)
    game_seed, seat = options.get("game_seed"), options.get("seat")
    if game_seed is None:
        game_seed = draw_seed(settings, stream)
    else:
        stream = np.random.default_rng(checked_seed(game_seed))
    game, spec = draw_game(settings, stream, game_seed)
    drawn = int(stream.integers(spec.seats))
    seat = next(int(each) for each in (seat, settings.seat, spec.fixed_seat, drawn) if each is not None)
    rivals = settings.rivals_in(game)
    contenders = [rivals[stream.integers(len(rivals))] for _ in range(spec.seats)]
    side = spec.side_of(spec.check_seat(seat))
    seats = [seat] if settings.ally else side
    for each in side:
        contenders[each] = settings.ally if settings.ally and each != seat else settings.agent
    studied = spec.fixed_seat if spec.fixed_seat in seats else seats[0]  # as in a contest
    seats = sorted([*seats, *(each for each, contender in enumerate(contenders) if contender == THE_AGENT)])
    match = Match(spec, game_seed, [_seated(settings, contender) for contender in contenders], studied)
    return Deal(match, seat, seats, game)


def _seated(settings: Settings, contender: Contender) -> Contender:
    """In a contest `marshal` rates a policy's choices too, for the report. Here nobody would read that."""
    if contender.policy and interface_of(contender.policy.env_id).helper == "staff":
        return replace(contender, brain=StaffedBrain)
    return replace(settings.agent, name=SELF) if contender == THE_AGENT else contender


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
    rival = rivals[stream.integers(len(rivals))] if rivals else None
    match, seat = _read(settings, options, SEAT if rival == THE_AGENT else rival, settings.ally or SEAT)
    if settings.is_self_play and match.spec.seats > settings.most_seats:
        raise InputError(
            f"{options['position']} has {match.spec.seats} seats, and this environment's info['rewards'] has room "
            f"for {settings.most_seats}: make it with a game of so many"
        )
    seats = [seat] if settings.ally else match.spec.side_of(seat)
    if settings.seat not in (None, *seats):
        raise InputError(
            f"{options['position']} was saved with seat={seat}: make the environment with the same, or none"
        )
    _hand_to_the_agent(settings, match, seats)
    if rival == THE_AGENT:
        others = [each for each in range(match.spec.seats) if each not in match.spec.side_of(seat)]
        _hand_to_the_agent(settings, match, others, SELF)
        seats = sorted([*seats, *others])
    return Deal(match, seat, seats, FROM_A_POSITION)


def resume_with(settings: Settings, options: Mapping[str, Any], agents: list[int]) -> Match:
    """For the PettingZoo form, whose `opponents` has a contender for each seat."""
    match, seat = _read(settings, options, settings.opponents, None)
    if seat not in agents:
        raise InputError(f"{options['position']} was saved by seat {seat}, which is not an agent's here")
    _hand_to_the_agent(settings, match, [seat])
    return match


def _read(settings: Settings, options: Mapping[str, Any], rivals: Rivals, ally: Contender | None) -> tuple[Match, int]:
    path = options["position"]
    for key in options.keys() & {"game_seed", "seat"}:
        raise InputError(f"a position has its own {key}")
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a position is given by its path, and not as {path!r}")
    match, seat = read_position(Path(path), rivals, ally)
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
    _check_the_games_arguments(settings, game.scenario, path)
    return match, seat


def _check_the_games_arguments(settings: Settings, saved: Scenario, path: object) -> None:
    """A game under way cannot take on other settings, so those that the environment was given must be its own."""
    own = settings.specs[0].scenario
    given = {name: getattr(own, name) for name in settings.overrides - {"map"}}
    if settings.difficulty is not None:
        given["difficulty"] = settings.difficulty
    for name, value in given.items():
        if getattr(saved, name) != value:
            raise InputError(
                f"{path} was saved with {name}={getattr(saved, name)}, and this environment has {value}: "
                f"give it the same, or no {name}"
            )
    if "map" in settings.overrides and saved.map.terrain != own.map.terrain:
        raise InputError(f"{path} was saved on another map than this environment's: give it the same, or no map")


def _hand_to_the_agent(settings: Settings, match: Match, seats: list[int], name: str | None = None) -> None:
    for seat in seats:
        if intel := match.game.players[seat].intel:
            intel.news = None
        hand_over(match.game, seat, settings.agent.brain())
        match.names[seat] = name or settings.agent.name

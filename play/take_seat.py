"""`hegemon.take_seat`: a game that waits for one seat, and plays the others between its turns."""

import os

from ..configs.games import GameSource, GameSpec, load_game
from ..sim.errors import InputError
from .match import Match, MatchHost, find_ally, line_up
from .players import SEAT, Contender, PlayerSource, find_player
from .resuming import read_position
from .seat.arguments import is_whole, path_from, shown
from .seat.seat import Seat


def take_seat(
    game: GameSource | None = None,
    opponent: PlayerSource | None = None,
    seed: int | None = None,
    *,
    seat: int | None = None,
    ally: PlayerSource | None = None,
    map: str | os.PathLike[str] | None = None,
    difficulty: int | None = None,
    max_turns: int | None = None,
    fog: bool | None = None,
    position: str | os.PathLike[str] | None = None,
) -> Seat:
    """A seat in a new game, or in the one that a position file holds, at its next turn.

    Args:
        game: A preset, the path of a game file, or a dict. The default is "duel".
        opponent: The player of every seat that is not on your side. The default is the game's own.
        seed: It fixes the map and all chance. The default is 0.
        seat: The default is 0.
        ally: The player of the other seats of your side. The default is "classic". With "self", `end_turn` moves on to
            your side's next seat, and `view.seat` says which that is.
        map: A map file, in place of the game's map.
        difficulty: From 0 to 4, in place of the game's.
        max_turns: In place of the game's.
        fog: False shows the whole map.
        position: A file that `Seat.save` wrote. Only `opponent` and `ally` can be given with it, and take over in
            mid-game.
    """
    if position is not None:
        settings = {"game": game, "seed": seed, "seat": seat, "map": map, "fog": fog}
        for name, value in (settings | {"difficulty": difficulty, "max_turns": max_turns}).items():
            if value is not None:
                raise InputError(f"a position has its own {name}: only opponent= and ally= can be given with it")
        rival = None if opponent is None else find_player(opponent)
        match, seat = read_position(path_from(position), rival, ally_of_a_seat(ally))
        return Seat(MatchHost(match, seat, has_fog(match, seat)))

    if seat is not None and not is_whole(seat):
        raise InputError(f"seat is a whole number, not {shown(seat)}")
    if fog not in (None, True, False):
        raise InputError(f"fog is True or False, not {shown(fog)}")
    spec = load_game("duel" if game is None else game, None if map is None else path_from(map), difficulty, max_turns)
    seat = spec.check_seat((spec.fixed_seat or 0) if seat is None else int(seat))
    rival = find_player(spec.opponent if opponent is None else opponent)
    match = match_around(spec, seat, rival, ally_of_a_seat(ally), 0 if seed is None else seed)
    return Seat(MatchHost(match, seat, fog is None or bool(fog)))


def ally_of_a_seat(source: PlayerSource | None) -> Contender | None:
    """None if none was named."""
    return None if source is None else find_ally(source) or SEAT


def match_around(spec: GameSpec, seat: int, rival: Contender, ally: Contender | None, seed: int) -> Match:
    return Match(spec, seed, line_up(spec, seat, SEAT, rival, ally or find_player("classic")), seat)


def has_fog(match: Match, seat: int) -> bool:
    intel = match.game.players[seat].intel
    return intel is None or intel.fog

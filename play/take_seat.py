"""`hegemon.take_seat`: a game that waits for one seat, and plays the others between its turns."""

import copy
import os
from pathlib import Path
from typing import Any

from ..configs.games import GameSource, GameSpec, load_game
from ..sim.decisions import COMMAND
from ..sim.errors import InputError
from ..sim.turn import answer
from ..staff.brain import StaffedBrain
from ..staff.imagining import imagine_with_staff
from .match import Match, brains_of, checked_seed, find_ally, line_up, play_on
from .newcomers import hand_over
from .players import SEAT, Contender, PlayerSource, find_player
from .positions.files import read_position, write_position
from .seat.arguments import is_whole, shown
from .seat.host import Host, hand_to_seat
from .seat.seat import Seat, game_over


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
        match, seat = read_position(_path_of(position), rival, ally_of_a_seat(ally))
        return Seat(MatchHost(match, seat, has_fog(match, seat)))

    if seat is not None and not is_whole(seat):
        raise InputError(f"seat is a whole number, not {shown(seat)}")
    if fog not in (None, True, False):
        raise InputError(f"fog is True or False, not {shown(fog)}")
    spec = load_game("duel" if game is None else game, None if map is None else _path_of(map), difficulty, max_turns)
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


def imagined_seat(host: Host, spec: GameSpec, seed: int, rival: PlayerSource) -> Seat:
    staff, other = host.staff(), find_player(rival)
    contenders = [SEAT if each == host.seat else other for each in range(spec.seats)]
    game = imagine_with_staff(staff, checked_seed(seed), brains_of(contenders), {})
    imagined = MatchHost(Match(spec.as_known(game.scenario), seed, contenders, None, game), host.seat, staff.intel.fog)
    imagined.mark = host.mark  # so that it takes the real seat's units, cities and choices for its own
    imagined.delegations[host.seat].deputies = dict(host.delegations[host.seat].deputies)
    return Seat(imagined)


def _path_of(given: Any) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"a file is given by its path, and not as {shown(given)}")
    return Path(given)


class MatchHost(Host):
    """A match that belongs to the seat's user, who may therefore save it, copy it, or hand the seat to a script."""

    def __init__(self, match: Match, seat: int, fog: bool) -> None:
        super().__init__(match.game, seat)
        self.match = match
        self.is_in_turn = False  # as its user sees it, who ends every turn that has begun
        self.seats = [each for each in match.spec.side_of(seat) if match.names[each] == SEAT.name]
        self.delegations = {each: match.delegations[each] for each in self.seats}
        for each in self.seats:
            hand_to_seat(self.game, each, fog)
        self._play_the_others()

    def _play_the_others(self) -> None:
        """A turn at a time, so as to stop once the seat's side is out."""
        while not self.is_asked() and self.outcome() is None:
            self._play_to_next_turn()
            if self.game.decision == COMMAND and self.game.seat != self.seat and self.game.seat in self.seats:
                self.sit(self.game.seat)
        self.is_in_turn = self.is_open()

    def _play_to_next_turn(self) -> None:
        """Or until the seat is asked."""
        play_on([self.match], self.game.turn + 1)

    def _check_under_way(self) -> None:
        if outcome := self.outcome():
            raise game_over(outcome)

    def is_open(self) -> bool:
        return self.is_asked() and self.outcome() is None

    def after_order(self) -> None:
        if not any(self.game.players[each].alive for each in self.seats) and self.outcome() is None:
            self.end_turn()
            self.is_in_turn = True

    def end_turn(self) -> None:
        """A turn in which an order ended the game can still be ended. After a rival's failure, this tries it again."""
        if not self.is_in_turn:
            self._check_under_way()
        self.is_in_turn = False
        if self.is_open():
            self.carry_on()
        if self.is_open():
            answer(self.game, 0)
        self._play_the_others()

    def play_out(self, player: PlayerSource, turns: int | None) -> None:
        self._check_under_way()
        script = find_player(player)
        if script.policy or script.commander:
            raise InputError(f"play_out takes a script, such as marshal or classic, and '{script.name}' is none")
        if turns == 0:
            return
        game = self.game
        last = game.scenario.max_turns if turns is None else game.turn + turns
        outside = game.players[self.seat].outside
        self.forget_the_news()
        try:
            for each in self.seats:
                game.players[each].outside = 0
                hand_over(game, each, script.brain())
            while game.turn < last and self.outcome() is None:
                self._play_to_next_turn()
        finally:
            for each in self.seats:
                game.players[each].outside = outside
                hand_over(game, each, StaffedBrain())
        self._play_the_others()

    def imagine(self, seed: int, rival: PlayerSource) -> Seat:
        return imagined_seat(self, self.match.spec, seed, rival)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_position(_path_of(path), self.match, self.seat)

    def __deepcopy__(self, memo: dict[int, Any]) -> "MatchHost":
        twin = memo[id(self)] = object.__new__(type(self))
        with self.lock:
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """That of a copy, since pickle goes through it only after the lock has been let go."""
        return vars(copy.deepcopy(self))

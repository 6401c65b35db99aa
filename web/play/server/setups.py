"""From the command's options to the saved game that they mean. The same options always mean the same games."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....configs.games import GameSpec, load_game
from ....play.match import Match, checked_seed
from ....play.players import SEAT, Contender, find_player
from ....play.positions.files import digest_of
from ....play.resuming import read_position
from ....play.take_seat import ally_of_a_seat, match_around
from ....sim.errors import InputError
from .saves import Save, Series, save_at

SHELF = Path("runs", "games")


@dataclass(frozen=True)
class Options:
    """The command's, as they were typed."""

    game: str | None = None
    vs: str | None = None
    seed: int | None = None
    position: Path | None = None
    ally: str | None = None
    difficulty: int | None = None


@dataclass(frozen=True)
class Setup:
    series: Series
    first: Save  # the game to go on with, or to begin
    begin: Callable[[int], tuple[Match, int]]  # the match and the person's seat, of the series' game of this number
    rival: Contender | None  # None: whoever the position names
    ally: Contender | None  # likewise, and in a new game classic
    repeats: bool = False  # every game begins from the same position
    names_a_save: bool = False  # the same options lead to `first` again, and not to the series' latest game
    is_from_the_page: bool = False  # the start screen chose it, and not the command line


def set_up(options: Options) -> Setup:
    ally, position = ally_of_a_seat(options.ally), options.position
    if position is None:
        spec = load_game("duel" if options.game is None else options.game, difficulty=options.difficulty)
        return _from_game(spec, options.vs, ally, options.seed or 0)
    if (options.game, options.seed, options.difficulty) != (None, None, None):
        raise InputError("a position has its own game, seed and difficulty: leave out --game, --seed and --difficulty")
    rival = None if options.vs is None else find_player(options.vs)
    save = save_at(position)
    return _from_position(position, rival, ally) if save is None else _from_save(save, rival, ally)


def _from_game(spec: GameSpec, vs: str | None, ally: Contender | None, seed: int) -> Setup:
    rival, seat = find_player(spec.opponent if vs is None else vs), spec.check_seat(spec.fixed_seat or 0)
    name = f"{spec.name}-vs-{Path(lasting(rival.name)).name}"
    unusual = [lasting(ally.name)] if ally and ally.name != "classic" else []
    series = _series(name, [spec.fingerprint, lasting(rival.name), checked_seed(seed), *unusual])
    return Setup(
        series,
        _latest(series),
        lambda number: (match_around(spec, seat, rival, ally, seed + number - 1), seat),
        rival,
        ally,
    )


def _from_position(path: Path, rival: Contender | None, ally: Contender | None) -> Setup:
    """The file is only read. What is played from it is a saved game like any other."""
    match, _ = read_position(path, rival, ally)
    name = f"{match.spec.name}-from-turn-{match.game.turn}"
    series = _series(name, [digest_of(path), *map(lasting, match.names)])
    return Setup(series, _latest(series), lambda _: read_position(path, rival, ally), rival, ally, repeats=True)


def _from_save(save: Save, rival: Contender | None, ally: Contender | None) -> Setup:
    """It goes on in its own folder, since a copy would be a fork."""
    series = Series.around(save)

    def begin(number: int) -> tuple[Match, int]:
        match, seat = read_position(save.position, rival, ally)
        rivals = [name for each, name in enumerate(match.names) if each not in match.spec.side_of(seat)]
        allies = [match.names[each] for each in match.spec.side_of(seat) if each != seat]
        seed = match.game.seed + number - series.number_of(save)
        return match_around(match.spec, seat, rival or _first_of(rivals), ally or _first_of(allies), seed), seat

    if not save.position.exists():
        raise InputError(f"{save.folder} holds no {save.position.name}")
    return Setup(series, save, begin, rival, ally, names_a_save=True)


def _first_of(names: list[str]) -> Contender:
    return find_player(names[0]) if names and names[0] != SEAT.name else SEAT


def lasting(player: str) -> str:
    """A player's name, however its path was spelt."""
    return os.path.relpath(player) if os.path.exists(player.rpartition("@")[0] or player) else player


def _series(words: str, identity: list[Any]) -> Series:
    name = "-".join(re.findall("[a-z0-9]+", words.lower()))[:60]
    return Series(SHELF, f"{name}-{hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:8]}")


def _latest(series: Series) -> Save:
    return series.save(series.latest() or 1)

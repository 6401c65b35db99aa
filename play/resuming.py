"""A match that goes on from a position: who takes each seat, and what each of them remembers."""

import warnings
from pathlib import Path
from typing import Any, TypeAlias

from ..agents.memory import LostMemoryError, restore_memory
from ..baselines.classic.barbarians import BarbarianPlayer
from ..configs.games import GameSpec
from ..configs.rules import load_lore
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from ..sim.game import Brain
from .match import Match
from .newcomers import begin_afresh
from .players import SEAT, Contender, PlayerSource, find_player, is_planner, script_names, shipped_names
from .positions.files import Position, game_of, parse_position, spec_of
from .positions.migration import migrate
from .positions.saved_state import SLIPS, MisfitError, Reader
from .positions.soundness import fits

Rivals: TypeAlias = PlayerSource | tuple[Contender, ...] | None  # one for all, one for each seat, or those who played


def read_position(path: Path, opponent: Rivals, ally: Contender | None = None) -> tuple[Match, int]:
    """The match, and the seat that saved it. An `ally` takes the rest of its side, and an `opponent` all the others."""
    position = parse_position(path)
    spec = spec_of(position, path)
    contenders = _contenders(position, spec, opponent, ally, path)
    try:
        if position.format == 1:
            migrate(position.state, spec)
        reader = Reader(spec, position.state)
        game, brains = game_of(position, spec, reader)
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
        match.delegations[seat].research_goal = position.research_goals.get(str(seat))
    if notebook := position.memories.get(str(position.seat)):
        match.notebooks[position.seat] = notebook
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


def _memory_of(reader: Reader, stored: Any) -> Any:
    try:
        return reader.read(stored)
    except MisfitError:
        return None

"""Putting units on the map, moving them over it and taking them off."""

from typing import Final

from mypy_extensions import i8, i64

from ..game import NOBODY_HERE, Game
from ..numbers import NONE, SeatNumber, Tile
from ..rules.records import AIR, LAND, MOVE, SEA, UnitType
from ..rules.rows import LIGHTHOUSE, MAGELLANS_EXPEDITION, SETTLERS
from ..state.objects import AWAKE, Unit
from ..state.teams import Team
from .sight import look_around, witness

FLIGHT_DECK: Final = 8  # aircraft to a Carrier


def create_unit(game: Game, kind: UnitType, owner: SeatNumber, tile: Tile, home: i64) -> Unit:
    unit = Unit(game.units_made, kind, owner, tile, home)
    game.units_made += 1
    game.players[owner].units_made += 1
    unit.serial = game.players[owner].units_made
    game.players[owner].units.append(unit)
    game.stack(unit)
    _hold(game, unit)
    look_around(game, unit)
    return unit


def has_room_for_unit(game: Game, seat: SeatNumber) -> bool:
    return i64(len(game.players[seat].units)) < game.most_units()


def relocate(game: Game, unit: Unit, tile: Tile) -> None:
    stack = game.stacks[unit.tile]
    takes_its_stack = len(stack) == 1 and not game.stacks[tile]  # which saves making a list at nearly every step
    _leave(game, unit)
    unit.tile = tile
    unit.sighted = False
    unit.job = NONE
    if takes_its_stack:
        game.stacks[tile] = stack
    else:
        game.stack(unit)
    _hold(game, unit)


def remove_unit(game: Game, unit: Unit) -> None:
    """Take a unit off the map, and with it any cargo that it alone kept afloat."""
    if not unit.alive:
        return
    unit.alive = False
    _leave(game, unit)
    _take_out(game.players[unit.owner].units, unit)
    game.next_to_move = 0
    if unit.kind.id == SETTLERS:
        game.shaken = True
    if unit.kind.cargo > 0 and game.world.at_sea(unit.tile):
        for passenger in reversed(game.stacks[unit.tile].copy()):
            if passenger.kind.domain == LAND and spare_berths(game, unit.tile) < 0:
                remove_unit(game, passenger)


def kill_unit(game: Game, unit: Unit, killer: SeatNumber) -> None:
    remove_unit(game, unit)
    witness(game, killer, unit)
    if unit.owner == game.civilians:
        game.players[killer].collateral += 1
    elif unit.owner != killer:
        game.players[killer].kills += 1


def change_sides(game: Game, unit: Unit, owner: SeatNumber, home: i64) -> None:
    kill_unit(game, unit, owner)
    if has_room_for_unit(game, owner):
        create_unit(game, unit.kind, owner, unit.tile, home).veteran = unit.veteran


def join_team(unit: Unit, team: Team) -> None:
    if team.owner != unit.owner:
        raise ValueError("a unit can only join a team of its own player")
    unit.team = team.id


def dissolve_team(game: Game, team: Team) -> None:
    for unit in game.players[team.owner].units:
        if unit.team == team.id:
            unit.team = team.owner
    for city in game.players[team.owner].cities:
        if city.team == team.id:
            city.team = team.owner
    del game.teams[team.id]


def _hold(game: Game, unit: Unit) -> None:
    if not game.has_city(unit.tile):
        game.world.holder[unit.tile] = i8(unit.owner)


def _leave(game: Game, unit: Unit) -> None:
    stack = game.stacks[unit.tile]
    if len(stack) > 1:
        _take_out(stack, unit)
        return
    game.stacks[unit.tile] = NOBODY_HERE
    if not game.has_city(unit.tile):
        game.world.holder[unit.tile] = NONE


def _take_out(units: list[Unit], unit: Unit) -> None:
    """`remove` would ask Python to compare each."""
    place: i64 = 0
    while units[place] is not unit:
        place += 1
    units.pop(place)


def full_moves(game: Game, unit: Unit) -> i64:
    moves = unit.kind.moves
    if unit.kind.domain == SEA:
        player = game.players[unit.owner]
        moves += i64(game.enjoys(player, LIGHTHOUSE) or game.enjoys(player, MAGELLANS_EXPEDITION))
    return MOVE * moves


def wake(unit: Unit) -> None:
    unit.activity = AWAKE
    unit.goal = NONE


def spare_berths(game: Game, tile: Tile) -> i64:
    """Room on the ships of a sea tile, less the land units that are there."""
    room: i64 = 0
    for unit in game.stacks[tile]:
        room += -1 if unit.kind.domain == LAND else unit.kind.cargo
    return room


def is_airbase(game: Game, tile: Tile, seat: SeatNumber) -> bool:
    """Whether a seat's aircraft can land here: in its own city, or on a Carrier that is not overfull."""
    if i64(game.world.holder[tile]) != seat:
        return False
    if game.has_city(tile):
        return True
    room: i64 = 0
    decks = False
    for unit in game.stacks[tile]:
        decks = decks or unit.kind.flight_deck
        room += FLIGHT_DECK if unit.kind.flight_deck else -i64(unit.kind.domain == AIR)
    return decks and room >= 0

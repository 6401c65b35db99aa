"""One step of one unit: what it would mean, and taking it."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.passability import coastal, flyable, navigable, walkable
from ..map.world import HUT, ROAD
from ..numbers import NONE, SeatNumber, Tile, bit
from ..rules.records import AIR, LAND, MOVE, SEA, SPECIAL
from ..rules.rows import NUCLEAR
from ..state.objects import AWAKE, ON_SENTRY, Unit
from ..state.player import Player
from ..state.teams import ENEMIES
from .caravans import can_trade_with, open_route
from .cities import capture_city
from .combat import attack, can_attack
from .contact import make_contact
from .diplomats import can_intrigue, steal
from .huts import enter_hut
from .relations import is_hostile, is_welcome, regard_for_tile
from .sight import look_around, witness_loss
from .units import FLIGHT_DECK, is_airbase, kill_unit, relocate, remove_unit, spare_berths

# What a step would be.
BARRED: Final = 0
TRAVEL: Final = 1
STRIKE: Final = 2
CAPTURE: Final = 3
THEFT: Final = 4
TRADE_VISIT: Final = 5
TRAMPLE: Final = 6


def judge_step(game: Game, unit: Unit, tile: Tile) -> i64:
    """Uses only what the unit can see beside it. Zones of control are tested when the step is taken."""
    holder = i64(game.world.holder[tile])
    if holder == NONE or holder == unit.owner:
        return TRAVEL if _can_stand(game, unit, tile) else BARRED
    if holder == game.civilians:
        return TRAMPLE if unit.kind.attack > 0 and unit.kind.domain == LAND else BARRED
    city = game.city_on(tile)
    if city is not None and is_welcome(game, unit, tile):
        return TRAVEL if _can_stand(game, unit, tile) else BARRED
    if city is not None and can_trade_with(game, unit, city):
        return TRADE_VISIT
    if regard_for_tile(game, unit, tile) != ENEMIES:
        return BARRED
    if city is not None and unit.kind.role == SPECIAL:
        return THEFT if can_intrigue(game, unit) else BARRED
    if game.stacks[tile] or unit.kind.id == NUCLEAR:
        return STRIKE if can_attack(game, unit, tile) else BARRED
    return CAPTURE if unit.kind.domain == LAND else BARRED


def _can_stand(game: Game, unit: Unit, tile: Tile) -> bool:
    word = game.world.passability[tile]
    if unit.kind.domain == LAND:
        return walkable(word) or spare_berths(game, tile) > 0
    if unit.kind.domain == AIR:
        return flyable(word)
    if navigable(word):
        return True
    # Its own ports only: passengers cannot follow a ship into an ally's.
    return game.has_city(tile) and i64(game.world.holder[tile]) == unit.owner


def is_beside_a_foreigner(game: Game, centre: Tile, seat: SeatNumber) -> bool:
    """Mostly nobody is, which this finds with no branch to mispredict."""
    grid, holders = game.grid, game.world.holder
    beside: i64 = 0
    for direction in range(i64(8)):
        beside |= bit(i64(holders[grid.step(centre, direction)]) + 1)
    return (beside >> 1) & ~(bit(seat) | bit(game.civilians)) != 0


def is_blocked(game: Game, unit: Unit) -> bool:
    """Whether a foreign unit, even a treaty partner's, is beside it in the same element."""
    if not is_beside_a_foreigner(game, unit.tile, unit.owner):
        return False
    at_sea = game.world.at_sea(unit.tile)
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if game.is_foreign(tile, unit.owner) and game.stacks[tile] and game.world.at_sea(tile) == at_sea:
            if not is_welcome(game, unit, tile):
                return True
    return False


def in_zone_of_control(game: Game, unit: Unit, centre: Tile) -> bool:
    if not is_beside_a_foreigner(game, centre, unit.owner):
        return False
    for direction in range(i64(8)):
        tile = game.grid.step(centre, direction)
        if game.is_foreign(tile, unit.owner) and game.stacks[tile] and not game.world.at_sea(tile):
            if not is_welcome(game, unit, tile):
                return True
    return False


def stopped_by_zone(game: Game, unit: Unit, tile: Tile) -> bool:
    if unit.kind.domain != LAND or unit.kind.role == SPECIAL or game.world.holder[tile] != NONE:
        return False
    if game.has_city(unit.tile) or game.world.at_sea(unit.tile):
        return False
    return in_zone_of_control(game, unit, unit.tile) and in_zone_of_control(game, unit, tile)


def take_step(game: Game, unit: Unit, tile: Tile) -> None:
    """The step must not be BARRED. It always costs at least a third of a move, so every turn ends."""
    step = judge_step(game, unit, tile)
    if step == STRIKE:
        attack(game, unit, tile)
    elif step == THEFT:
        steal(game, unit, game.cities[i64(game.world.city_at[tile])])
    elif step == TRADE_VISIT:
        open_route(game, unit, game.cities[i64(game.world.city_at[tile])])
    elif stopped_by_zone(game, unit, tile):
        unit.moves = 0
    elif _pay_for_step(game, unit, tile):
        holder = i64(game.world.holder[tile])
        if step == TRAMPLE:
            kill_unit(game, game.stacks[tile][0], unit.owner)
        elif step == CAPTURE:
            capture_city(game, game.cities[i64(game.world.city_at[tile])], unit)
        _enter(game, unit, tile)
        if step == CAPTURE:
            witness_loss(game, holder, tile)
    look_around(game, unit)


def _pay_for_step(game: Game, unit: Unit, tile: Tile) -> bool:
    world = game.world
    moves = unit.moves
    cost: i64 = MOVE
    if unit.kind.domain == LAND:
        if world.at_sea(unit.tile) or world.at_sea(tile):
            cost = moves  # boarding and landing end the move
        elif world.features[unit.tile] & world.features[tile] & ROAD:
            cost = 1
        else:
            cost = MOVE * game.rules.terrain[i64(world.terrain[tile])].move_cost
    unit.moves = max(0, moves - cost)
    return moves >= cost or moves == MOVE or game.world_chance.below(cost) <= moves


def _enter(game: Game, unit: Unit, tile: Tile) -> None:
    if unit.kind.cargo > 0 or unit.kind.flight_deck:
        for passenger in cargo_of(game, unit):
            relocate(game, passenger, tile)
            if passenger.kind.sight > 1:  # it may see what the ship does not
                look_around(game, passenger)
            if passenger.kind.domain == LAND:
                passenger.activity = ON_SENTRY
                passenger.called = False
    relocate(game, unit, tile)
    if unit.kind.domain == AIR:
        if is_airbase(game, tile, unit.owner):
            unit.moves = 0
    elif unit.kind.domain == LAND:
        if game.world.at_sea(tile):
            unit.activity = ON_SENTRY
        elif game.world.features[tile] & HUT:
            enter_hut(game, unit)
    meet_neighbours(game, unit)


def cargo_of(game: Game, ship: Unit) -> list[Unit]:
    """What would sail with a ship. From a port or shallows that is only those on sentry."""
    at_sea = game.world.at_sea(ship.tile)
    domain: i64 = AIR if ship.kind.flight_deck else LAND
    room: i64 = FLIGHT_DECK if ship.kind.flight_deck else ship.kind.cargo
    cargo: list[Unit] = []
    for unit in game.stacks[ship.tile]:
        if unit.kind.domain == domain and unit.owner == ship.owner and len(cargo) < room:
            if at_sea or unit.activity == ON_SENTRY:
                cargo.append(unit)
    return cargo


def meet_neighbours(game: Game, unit: Unit) -> None:
    """Make contact with whoever is beside the unit, rouse their sentries, and tell both scripts."""
    if not is_beside_a_foreigner(game, unit.tile, unit.owner):
        return
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if not game.is_foreign(tile, unit.owner):
            continue
        other = i64(game.world.holder[tile])
        make_contact(game, unit.owner, other)
        unit.sighted = True
        if unit.activity != AWAKE and is_hostile(game, unit, tile):
            unit.called = True
        for neighbour in game.stacks[tile]:
            neighbour.sighted = True
        game.brains[unit.owner].on_encounter(game, game.players[unit.owner], unit, tile)
        game.brains[other].on_encounter(game, game.players[other], unit, tile)


def face_perils(game: Game, player: Player) -> None:
    """At the end of a player's turn, aircraft burn fuel and Triremes out of sight of land may sink."""
    lost: list[Unit] = []
    for unit in player.units:
        if unit.kind.domain == AIR:
            landed = game.has_city(unit.tile) or is_airbase(game, unit.tile, unit.owner)
            unit.fuel = unit.kind.fuel if landed else unit.fuel - 1
            if unit.fuel == 0:
                lost.append(unit)
        elif unit.kind.domain == SEA and unit.kind.hugs_coast and not coastal(game.world.passability[unit.tile]):
            if game.world_chance.one_in(2):
                lost.append(unit)
    for unit in lost:
        game.log("perished", player.seat, NONE, unit.tile, unit.kind.name)
        remove_unit(game, unit)

"""Seeing: the scouting map that every seat keeps, and the fuller intel of those that a policy observes."""

from typing import Final

from mypy_extensions import i8, i64

from ..game import Game
from ..map.grid import DX, DY
from ..map.passability import navigable, walkable
from ..numbers import NONE, SeatNumber, Tile, bit, has_bit
from ..rules.records import SEA
from ..state.intel import EVERY_TILE, Intel, KnownCity
from ..state.objects import Unit
from ..state.player import SCOUTED_IMPASSABLE, SCOUTED_LAND, SCOUTED_SHALLOWS, SCOUTED_WATER, UNKNOWN, Player
from ..state.teams import ALLIES
from .contact import has_strangers, meet_on_sight, strangers_to
from .relations import regard_between

CITY_SIGHT: Final = 2
CENTRE: Final = 4  # among the tiles of a square of three by three


def look_around(game: Game, unit: Unit) -> None:
    _look_for(game, game.players[unit.owner], unit)
    if game.has_overrides or game.players[unit.owner].shares_sight:
        for other in game.players:
            if other.seat != unit.owner and _shows(game, unit, other):
                _look_for(game, other, unit)


def _shows(game: Game, unit: Unit, viewer: Player) -> bool:
    """Sight is shared by the side that regards the other as an ally."""
    return regard_between(game, unit.team, viewer.seat) == ALLIES


def _look_for(game: Game, viewer: Player, unit: Unit) -> None:
    centre, reach, grid = unit.tile, unit.kind.sight, game.grid
    if has_strangers(game, viewer):
        _meet_within(game, viewer, centre, reach, unit.kind.domain == SEA)
    left = _unconfirmed(game, viewer, centre, 1)
    if has_bit(left, CENTRE):
        _look_at(game, viewer, centre, True)
    if left & ~bit(CENTRE):
        for direction in range(i64(8)):
            if has_bit(left, CENTRE + 3 * DY[direction] + DX[direction]):
                _look_at(game, viewer, grid.step(centre, direction), True)
    if reach > 1:
        for tile in grid.square(centre, reach):
            # Beyond its neighbours a ship sees only water.
            if unit.kind.domain != SEA or navigable(game.world.passability[tile]):
                _look_at(game, viewer, tile, False)


def _unconfirmed(game: Game, viewer: Player, centre: Tile, reach: i64) -> i64:
    """Takes in what is unchanged in a square, which is most of it. See `Intel.confirm_square`."""
    intel = viewer.intel
    if intel is not None:
        return intel.confirm_square(game.world, centre, reach, game.clock())
    if reach > 1 or not game.grid.is_inner(centre, 1):
        return EVERY_TILE
    scouted, left = viewer.scouted, i64(0)
    for row in range(i64(3)):
        first = centre + (row - 1) * game.grid.width - 1
        for column in range(i64(3)):
            left |= i64(scouted[first + column] == UNKNOWN) << (3 * row + column)
    return left


def _look_at(game: Game, viewer: Player, tile: Tile, close: bool) -> None:
    """`_see`, unless that would bring no news."""
    intel = viewer.intel
    if viewer.scouted[tile] == UNKNOWN or (intel is not None and not intel.confirm(game.world, tile, game.clock())):
        _see(game, viewer, tile, close)


def _meet_within(game: Game, viewer: Player, centre: Tile, reach: i64, from_a_ship: bool) -> None:
    """Apart from the charting, since who meets whom must not depend on whether a seat keeps intel."""
    grid, holders, strangers = game.grid, game.world.holder, strangers_to(game, viewer)
    x, y, is_inner = i64(grid.xs[centre]), i64(grid.ys[centre]), grid.is_inner(centre, reach)
    for dy in range(-reach, reach + 1):
        middle = centre + dy * grid.width
        for dx in range(-reach, reach + 1):
            tile = middle + dx if is_inner else grid.at(x + dx, y + dy)
            holder = i64(holders[tile])
            if holder != NONE and (has_bit(strangers, holder) or game.has_city(tile)):  # which may have guests
                close = max(abs(dx), abs(dy)) <= 1
                if close or not from_a_ship or navigable(game.world.passability[tile]):
                    meet_on_sight(game, viewer, tile, close)


def look_from(game: Game, viewer: Player, centre: Tile, reach: i64) -> None:
    if has_strangers(game, viewer):
        _meet_within(game, viewer, centre, reach, False)
    left = _unconfirmed(game, viewer, centre, reach)
    x, y = i64(game.grid.xs[centre]), i64(game.grid.ys[centre])
    for dy in range(-reach, reach + 1):
        for dx in range(-reach, reach + 1):
            if left & 1:
                _look_at(game, viewer, game.grid.at(x + dx, y + dy), max(abs(dx), abs(dy)) <= 1)
            left >>= 1


def survey(game: Game, player: Player) -> None:
    """At the start of its turn a seat looks out from all that it and its allies hold."""
    intel = player.intel
    if intel is not None:
        intel.forget_old_sightings(game.turn)
    for other in game.players:
        if other is not player and (game.has_overrides or other.regard[player.seat] == ALLIES):
            _borrow_eyes(game, player, other)
    if intel is None:
        _look_out_for_strangers(game, player)
        return  # it scouted its own surroundings on getting there
    if not intel.fog:
        lift_fog(game, intel)
    for city in player.cities:
        look_from(game, player, city.tile, CITY_SIGHT)
    for unit in player.units:
        if _sees_for_itself(game, unit):
            _look_for(game, player, unit)
    intel.label_enclosures()


def _sees_for_itself(game: Game, unit: Unit) -> bool:
    """In a city of its owner's, most units see no more than the city does."""
    return (
        not game.has_city(unit.tile) or i64(game.world.holder[unit.tile]) != unit.owner or unit.kind.sight > CITY_SIGHT
    )


def _look_out_for_strangers(game: Game, player: Player) -> None:
    if has_strangers(game, player):
        for city in player.cities:
            _meet_within(game, player, city.tile, CITY_SIGHT, False)
        for unit in player.units:
            if _sees_for_itself(game, unit):
                _meet_within(game, player, unit.tile, unit.kind.sight, unit.kind.domain == SEA)


def _borrow_eyes(game: Game, viewer: Player, ally: Player) -> None:
    for city in ally.cities:
        if regard_between(game, city.team, viewer.seat) == ALLIES:
            look_from(game, viewer, city.tile, CITY_SIGHT)
    for unit in ally.units:
        if _shows(game, unit, viewer):
            _look_for(game, viewer, unit)


def lift_fog(game: Game, intel: Intel) -> None:
    for tile in range(game.grid.tiles):
        if not intel.confirm(game.world, tile, game.clock()):
            _note(game, intel, tile, True)
    intel.label_enclosures()


def reveal_map(game: Game, player: Player) -> None:
    for tile in range(game.grid.tiles):
        meet_on_sight(game, player, tile, False)
        _see(game, player, tile, False)


def show_to_all(game: Game, tile: Tile) -> None:
    for viewer in game.players[: game.civilizations]:
        if viewer.alive:
            meet_on_sight(game, viewer, tile, False)
            _see(game, viewer, tile, False)


def _see(game: Game, viewer: Player, tile: Tile, close: bool) -> None:
    if tile == NONE:
        return
    if viewer.scouted[tile] == UNKNOWN:
        word = game.world.passability[tile]
        if walkable(word):
            viewer.scouted[tile] = i8(SCOUTED_SHALLOWS if navigable(word) else SCOUTED_LAND)
        else:
            viewer.scouted[tile] = i8(SCOUTED_WATER if navigable(word) else SCOUTED_IMPASSABLE)
        viewer.tiles_scouted += 1
    intel = viewer.intel
    if intel is not None:
        _note(game, intel, tile, close)


def _note(game: Game, intel: Intel, tile: Tile, close: bool) -> None:
    clock = game.clock()
    holder = i64(game.world.holder[tile])
    in_sight_already = i64(intel.seen_at[tile]) == clock
    intel.chart_tile(game.rules, game.world, tile, clock)
    if holder == NONE and intel.holder[tile] == NONE:
        return

    city = game.city_on(tile)
    if city is not None and holder != intel.seat:
        intel.note_city(KnownCity(city, game.stacks[tile], game.turn))
    elif i64(intel.holder[tile]) != intel.seat and intel.holder[tile] != NONE and tile in intel.cities:
        intel.forget_city(tile)
    if city is None and not close and holder != intel.seat and all(unit.kind.submerged for unit in game.stacks[tile]):
        if not (in_sight_already and i64(intel.holder[tile]) == holder):
            intel.holder[tile] = NONE
            return
    intel.holder[tile] = i8(holder)
    for unit in game.stacks[tile]:
        if unit.owner != intel.seat and unit.owner != game.civilians:
            intel.sight(unit, intel.continent_of(game.world, unit.tile), game.turn)


def witness_loss(game: Game, loser: SeatNumber, tile: Tile) -> None:
    """A seat that has lost a city sees what has become of it, and so do those with whom it shares its sight."""
    for viewer in game.players:
        if game.players[loser].regard[viewer.seat] == ALLIES:  # as it regards itself
            meet_on_sight(game, viewer, tile, True)
            _see(game, viewer, tile, True)


def witness(game: Game, seat: SeatNumber, unit: Unit) -> None:
    """A seat that fights a unit knows where it stands, or that it is dead."""
    intel = game.players[seat].intel
    if intel is not None:
        if unit.alive:
            intel.sight(unit, intel.continent_of(game.world, unit.tile), game.turn)
        else:
            intel.see_die(unit)

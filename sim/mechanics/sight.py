"""Seeing: the scouting map that every seat keeps, and the fuller intel of those that a policy observes."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.passability import navigable, walkable
from ..numbers import NONE, SeatNumber, Tile
from ..rules.records import SEA
from ..state.intel import Intel, KnownCity
from ..state.objects import Unit
from ..state.player import SCOUTED_IMPASSABLE, SCOUTED_LAND, SCOUTED_SHALLOWS, SCOUTED_WATER, UNKNOWN, Player
from ..state.teams import ALLIES
from .contact import has_strangers, meet_on_sight
from .relations import regard_between

CITY_SIGHT: Final = 2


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
    if has_strangers(game, viewer):
        _meet_within(game, viewer, unit.tile, unit.kind.sight, unit.kind.domain == SEA)
    _see(game, viewer, unit.tile, True)
    intel = viewer.intel
    clock = game.clock()
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if intel is None:
            if viewer.scouted[tile] == UNKNOWN:
                _see(game, viewer, tile, True)
        elif not _is_as_remembered(game, viewer, intel, tile, clock):
            _see(game, viewer, tile, True)
    if unit.kind.sight > 1:
        for tile in game.grid.square(unit.tile, unit.kind.sight):
            # Beyond its neighbours a ship sees only water.
            if unit.kind.domain != SEA or navigable(game.world.passability[tile]):
                _see(game, viewer, tile, False)


def _meet_within(game: Game, viewer: Player, centre: Tile, reach: i64, from_a_ship: bool) -> None:
    """Apart from the charting, since who meets whom must not depend on whether a seat keeps intel."""
    x, y = game.grid.xs[centre], game.grid.ys[centre]
    for dy in range(-reach, reach + 1):
        for dx in range(-reach, reach + 1):
            tile = game.grid.at(x + dx, y + dy)
            if game.world.holder[tile] != NONE:
                close = max(abs(dx), abs(dy)) <= 1
                if close or not from_a_ship or navigable(game.world.passability[tile]):
                    meet_on_sight(game, viewer, tile, close)


def _is_as_remembered(game: Game, viewer: Player, intel: Intel, tile: Tile, clock: i64) -> bool:
    """Only without fog can a tile be on the chart and yet not scouted."""
    return (intel.fog or viewer.scouted[tile] != UNKNOWN) and intel.confirm(game.world, tile, clock)


def look_from(game: Game, viewer: Player, centre: Tile, reach: i64) -> None:
    if has_strangers(game, viewer):
        _meet_within(game, viewer, centre, reach, False)
    intel = viewer.intel
    clock = game.clock()
    x, y = game.grid.xs[centre], game.grid.ys[centre]
    for dy in range(-reach, reach + 1):
        for dx in range(-reach, reach + 1):
            tile = game.grid.at(x + dx, y + dy)
            if intel is None or not _is_as_remembered(game, viewer, intel, tile, clock):
                _see(game, viewer, tile, max(abs(dx), abs(dy)) <= 1)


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
    return not game.has_city(unit.tile) or game.world.holder[unit.tile] != unit.owner or unit.kind.sight > CITY_SIGHT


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
            viewer.scouted[tile] = SCOUTED_SHALLOWS if navigable(word) else SCOUTED_LAND
        else:
            viewer.scouted[tile] = SCOUTED_WATER if navigable(word) else SCOUTED_IMPASSABLE
        viewer.tiles_scouted += 1
    intel = viewer.intel
    if intel is not None:
        _note(game, intel, tile, close)


def _note(game: Game, intel: Intel, tile: Tile, close: bool) -> None:
    clock = game.clock()
    holder = game.world.holder[tile]
    in_sight_already = intel.seen_at[tile] == clock
    intel.chart_tile(game.rules, game.world, tile, clock)
    if holder == NONE and intel.holder[tile] == NONE:
        return

    city = game.city_on(tile)
    if city is not None and holder != intel.seat:
        intel.cities[tile] = KnownCity(city, game.stacks[tile], game.turn)
    elif intel.holder[tile] != intel.seat and intel.holder[tile] != NONE and tile in intel.cities:
        del intel.cities[tile]
    if city is None and not close and holder != intel.seat and all(unit.kind.submerged for unit in game.stacks[tile]):
        if not (in_sight_already and intel.holder[tile] == holder):
            intel.holder[tile] = NONE
            return
    intel.holder[tile] = holder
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

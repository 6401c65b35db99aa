"""The other players' units in an imagined game: those that were seen, and then the like of the seat's."""

from typing import Final

from mypy_extensions import i64

from ..map.passability import coastal, navigable, walkable
from ..mechanics.combat import best_defender, defence_strength
from ..mechanics.units import create_unit, has_room_for_unit
from ..numbers import NONE, SeatNumber, Tile, filled
from ..rules.records import AIR, ATTACK, DEFEND, LAND, ROLES, SEA, SETTLE, UnitType, at_pace
from ..rules.rows import MILITIA, SETTLERS
from ..state.intel import Sighting
from ..state.objects import AWAKE, FORTIFIED, City, Unit
from ..state.player import Player
from .guess import OPENING, TRIES, Guess

TURNS_TO_AN_ATTACKER: Final = 120  # at a slow pace, for a rival on the seat's land
ROAMING: Final = 4  # tiles from one of its cities


def place_the_units_seen(guess: Guess) -> None:
    view = guess.view
    for tile in range(guess.grid.tiles):
        if view.units_on(tile):
            _stack_in_sight(guess, tile)
    for seen in view.intel.sightings.values():
        if seen.serial not in guess.twins and view.is_in_game(seen.owner):
            _remembered_unit(guess, seen)


def _stack_in_sight(guess: Guess, tile: Tile) -> None:
    """Whether they are veterans or dug in shows only in the strength of the best, so that is matched."""
    view = guess.view
    stack = [
        create_unit(guess.game, unit.kind, unit.owner, tile, NONE)
        for unit in view.units_on(tile)
        if unit.owner != view.seat
    ]
    untaken = list(stack)
    for seen in view.intel.sightings.values():
        if seen.tile == tile and seen.turn == view.turn():
            for unit in untaken:
                if unit.kind is seen.kind and unit.owner == seen.owner:
                    guess.twins[seen.serial] = unit
                    untaken.remove(unit)
                    break
    for bonuses in range(i64(0 if view.holds(tile) else 4)):
        for unit in stack:
            unit.activity = FORTIFIED if bonuses & 1 and unit.kind.domain == LAND else AWAKE
            unit.veteran = bonuses & 2 != 0
        if defence_strength(guess.game, best_defender(guess.game, tile, True), True) == view.defence_on(tile, True):
            return


def _remembered_unit(guess: Guess, seen: Sighting) -> None:
    """The longer ago, the further it has gone, and the likelier that it is dead."""
    age = guess.view.turn() - seen.turn
    stays = guess.world.city_at[seen.tile] != NONE and seen.kind.role == DEFEND
    if stays or guess.chance.below(30) >= age:
        tile = _hiding_place(guess, seen.kind, seen.owner, seen.tile, 0 if stays else min(4, 1 + age))
        if (unit := _raise(guess, seen.kind, seen.owner, tile)) is not None:
            guess.twins[seen.serial] = unit


def guess_forces(guess: Guess, rival: Player) -> None:
    for place, city in enumerate(rival.cities):
        _guess_garrison(guess, rival, city, guess.model(place))
    _match_the_field_units(guess, rival)
    if guess.world.regions.can_walk(guess.view.me.start, rival.start):
        slow = (guess.view.turn() - OPENING) // at_pace(TURNS_TO_AN_ATTACKER, guess.pace.production)
        for _ in range(guess.gained(0, slow) - sum(unit.kind.role == ATTACK for unit in rival.units)):
            _raise_at_home(guess, rival, _best_type(guess, rival, ATTACK))
    if not rival.cities and not any(unit.kind.id == SETTLERS for unit in rival.units):
        _raise_at_home(guess, rival, guess.game.rules.units[SETTLERS])


def _guess_garrison(guess: Guess, rival: Player, city: City, model: City | None) -> None:
    view = guess.view
    if view.in_sight(city.tile):
        return
    like = [] if model is None else [unit.kind for unit in view.units_on(model.tile) if unit.kind.role == DEFEND]
    likely: i64 = len(like)
    if likely == 0 and model is None:
        likely = i64(guess.chance.below(2 * OPENING) < view.turn())
    known = view.intel.cities.get(city.tile)
    if known is not None and guess.chance.below(OPENING) >= view.turn() - known.turn:
        likely = known.defenders
    for place in range(i64(len(guess.game.stacks[city.tile])), likely):
        is_like = place < len(like) and rival.knows(like[place].needs)
        _raise(guess, like[place] if is_like else _best_type(guess, rival, DEFEND), rival.seat, city.tile)


def _match_the_field_units(guess: Guess, rival: Player) -> None:
    """Garrisons aside, it has a unit in the same role for each of the seat's. Those that were seen count first.

    Much of a neighbour's army has been seen, so there only half of the seat's attackers are matched.
    """
    me = guess.view.me
    is_neighbour = me.has_met(rival.seat) and guess.world.regions.can_walk(me.start, rival.start)
    unmatched = filled(len(ROLES), 0)
    for unit in rival.units:
        unmatched[unit.kind.role] += i64(not _is_a_guard(guess, unit))
    unmatched[SETTLE] += i64(len(rival.cities) > 0 and not me.cities)  # theirs have founded a city already
    for unit in me.units:
        kind = unit.kind
        if _is_a_guard(guess, unit):
            continue
        if unmatched[kind.role] > 0:
            unmatched[kind.role] -= 1
        elif is_neighbour and kind.role == ATTACK and unit.home != NONE and guess.chance.one_in(2):
            continue
        elif rival.knows(kind.needs):
            _raise_at_home(guess, rival, kind)
        elif kind.domain == LAND and (kind.role == ATTACK or kind.role == DEFEND):
            _raise_at_home(guess, rival, _best_type(guess, rival, kind.role))


def _is_a_guard(guess: Guess, unit: Unit) -> bool:
    return unit.kind.role == DEFEND and guess.world.city_at[unit.tile] != NONE


def _raise_at_home(guess: Guess, rival: Player, kind: UnitType) -> None:
    centre = rival.cities[guess.chance.below(len(rival.cities))].tile if rival.cities else rival.start
    reach: i64 = ROAMING if rival.cities and kind.domain != AIR else 0
    _raise(guess, kind, rival.seat, _hiding_place(guess, kind, rival.seat, centre, reach))


def _hiding_place(guess: Guess, kind: UnitType, owner: SeatNumber, centre: Tile, reach: i64) -> Tile:
    world = guess.world
    for _ in range(TRIES if reach > 0 else 1):
        tile = guess.near(centre, reach)
        if (
            tile == NONE
            or guess.view.in_sight(tile)
            or (world.holder[tile] != NONE and i64(world.holder[tile]) != owner)
        ):
            continue
        word = world.passability[tile]
        in_city = world.city_at[tile] != NONE
        if kind.domain == AIR:
            fits = in_city
        elif kind.domain == SEA:
            fits = navigable(word) or (in_city and coastal(word))
        else:
            fits = walkable(word) and world.regions.can_walk(centre, tile)
        if fits:
            return tile
    return NONE


def _raise(guess: Guess, kind: UnitType, owner: SeatNumber, tile: Tile) -> Unit | None:
    if tile == NONE or not has_room_for_unit(guess.game, owner):
        return None
    unit = create_unit(guess.game, kind, owner, tile, NONE)
    if kind.role == DEFEND and guess.world.city_at[tile] != NONE:
        unit.activity = FORTIFIED
    return unit


def _best_type(guess: Guess, rival: Player, role: i64) -> UnitType:
    best = guess.game.rules.units[MILITIA]
    for kind in guess.game.rules.units:
        if kind.role == role and kind.domain == LAND and rival.knows(kind.needs):
            if (kind.attack > best.attack) if role == ATTACK else (kind.defence > best.defence):
                best = kind
    return best

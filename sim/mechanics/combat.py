"""Battles, and the bomb."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.passability import navigable
from ..map.world import FORTRESS
from ..numbers import NONE, Tile
from ..rules.records import AIR, LAND, MOVE, SEA
from ..rules.rows import CITY_WALLS, DIPLOMAT, NUCLEAR, PALACE, SDI_DEFENSE
from ..state.objects import FORTIFIED, City, Unit
from .cities import resize
from .diplomacy import provoke
from .sight import look_from, witness
from .units import is_airbase, kill_unit

RANSOM: Final = 100  # for a barbarian leader


def can_attack(game: Game, unit: Unit, tile: Tile) -> bool:
    """Whether this type can strike at an enemy tile from where it stands."""
    kind = unit.kind
    world = game.world
    if kind.attack == 0:
        return False
    if kind.domain == LAND and (world.at_sea(unit.tile) or world.at_sea(tile)):
        return False
    if kind.submerged and not navigable(world.passability[tile]):
        return False
    if kind.intercepts or kind.id == NUCLEAR:
        return True
    for other in game.stacks[tile]:
        if other.kind.domain == AIR:
            return is_airbase(game, tile, i64(world.holder[tile]))
    return True


def attack_strength(unit: Unit) -> i64:
    """In eighths, like the defence. A tired unit strikes more weakly."""
    strength = 8 * unit.kind.attack
    if unit.veteran:
        strength += strength >> 1
    return strength if unit.moves >= MOVE else strength * unit.moves // MOVE


def defence_strength(game: Game, unit: Unit, walls_count: bool) -> i64:
    kind = unit.kind
    ground = game.rules.terrain[i64(game.world.terrain[unit.tile])].defence
    city = game.city_on(unit.tile)
    cover: i64 = game.rules.constants.city_defence if city is not None and kind.domain == LAND else 100
    if walls_count and city is not None and city.has(CITY_WALLS) and kind.domain != AIR:
        factor = 4 * ground
        cover = game.rules.constants.walls_defence
    elif kind.domain != LAND:
        factor = 8
    elif game.world.features[unit.tile] & FORTRESS:
        factor = 8 * ground
    else:
        factor = (6 if unit.activity == FORTIFIED else 4) * ground
    strength = factor * kind.defence * cover // 100
    return strength + (strength >> 1) if unit.veteran else strength


def best_defender(game: Game, tile: Tile, walls_count: bool) -> Unit:
    """Of a tile with units. At sea the ships fight, not what they carry."""
    stack = game.stacks[tile]
    at_sea = game.world.at_sea(tile)
    best = stack[0]
    most: i64 = -2
    for unit in stack:
        strength = -1 if at_sea and unit.kind.domain != SEA else defence_strength(game, unit, walls_count)
        if strength > most:
            best, most = unit, strength
    return best


def attack(game: Game, unit: Unit, tile: Tile) -> None:
    if unit.kind.id == NUCLEAR:
        detonate(game, unit, tile)
        return
    walls_count = not unit.kind.ignores_walls
    defender = best_defender(game, tile, walls_count)
    city = game.city_on(tile)
    provoke(game, unit, tile, tile)
    won = _wins(game, unit, defence_strength(game, defender, walls_count), city)
    unit.moves = 0 if unit.kind.one_strike else max(0, unit.moves - MOVE)
    game.log("won" if won else "lost", unit.owner, defender.owner, tile, f"{unit.kind.name}/{defender.kind.name}")
    if city is not None:
        city.attacked_on = game.turn
        city.needs_orders = True

    if game.combat_chance.one_in(2):
        (unit if won else defender).veteran = True
    if won:
        witness(game, defender.owner, unit)
        _overrun(game, unit, defender, city)
    else:
        game.players[unit.owner].attack_map.record_hit(tile)
        kill_unit(game, unit, defender.owner)


def _wins(game: Game, unit: Unit, defence: i64, city: City | None) -> bool:
    chance = game.combat_chance
    strength = attack_strength(unit)
    if unit.owner != game.barbarians or city is None:
        return chance.below(strength) > chance.below(defence)
    if len(game.players[city.owner].cities) == 1:
        return False
    if city.has(PALACE):
        strength //= 2
    return chance.below(strength) > chance.below(defence) and chance.below(strength) >= chance.below(defence)


def _overrun(game: Game, unit: Unit, defender: Unit, city: City | None) -> None:
    tile = defender.tile
    if defender.owner == game.barbarians and defender.kind.id == DIPLOMAT:
        game.players[unit.owner].gold += RANSOM
    sheltered = city is not None or game.world.features[tile] & FORTRESS != 0
    for victim in [defender] if sheltered else game.stacks[tile].copy():
        kill_unit(game, victim, unit.owner)
    if city is not None and not city.has(CITY_WALLS) and not game.world.at_sea(unit.tile):
        game.players[unit.owner].conquests += i64(city.size == 1)
        resize(game, city, -1)


def detonate(game: Game, bomb: Unit, centre: Tile) -> None:
    seat = bomb.owner
    game.log("nuclear", seat, i64(game.world.holder[centre]), centre, "")
    kill_unit(game, bomb, seat)
    for tile in game.grid.square(centre, 1):
        if game.world.holder[tile] == NONE:
            continue
        provoke(game, bomb, tile, tile)
        city = game.city_on(tile)
        if city is None or not city.has(SDI_DEFENSE):
            for unit in game.stacks[tile].copy():
                kill_unit(game, unit, seat)
        if city is not None:
            resize(game, city, -(city.size // 2))
    look_from(game, game.players[seat], centre, 1)

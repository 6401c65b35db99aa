"""Picking a step when nothing else applies, which is also how the classic player fights."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.grid import DX, DY
from ...sim.map.passability import coastal
from ...sim.map.world import HUT
from ...sim.mechanics.combat import attack_strength, best_defender, defence_strength
from ...sim.mechanics.movement import CAPTURE, STRIKE, TRAVEL, judge_step, stopped_by_zone
from ...sim.mechanics.orders import WAIT
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import ATTACK, DEFEND, LAND, MOVE, SEA, SETTLE
from ...sim.rules.rows import MILITIA
from ...sim.state.objects import Unit
from ...sim.state.player import UNKNOWN, Player
from ..travel import step_key
from .mind import ATTACK_PLAN, Mind

HOPELESS: Final = -999
OPEN_CITY: Final = 999
WORTH_ATTACKING: Final = 6


def attack_worth(attack: i64, defence: i64, stack_cost: i64, own_cost: i64) -> i64:
    """Strengths are in eighths, and costs in tens of shields."""
    return 8 * attack // (defence + 1) * (stack_cost + 1) // own_cost


def worth_of_attacking(game: Game, unit: Unit, tile: Tile) -> i64:
    walls_count = not unit.kind.ignores_walls
    defence = defence_strength(game, best_defender(game, tile, walls_count), walls_count)
    stack_cost: i64 = 0
    for enemy in game.stacks[tile]:
        stack_cost += enemy.kind.usual_cost // 10
    worth = attack_worth(attack_strength(unit), defence, stack_cost, max(1, unit.kind.usual_cost // 10))
    return 3 * worth if game.has_city(tile) else worth


def pick_step(game: Game, player: Player, mind: Mind, unit: Unit, blocked: bool) -> i64:
    plan = mind.plan_at(game, unit.tile)
    role = ATTACK if unit.kind.id == MILITIA and plan == ATTACK_PLAN else unit.kind.role
    best: i64 = NONE
    highest: i64 = HOPELESS
    fights = False
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        step = judge_step(game, unit, tile)
        if not _is_open(game, unit, tile, step):
            continue
        total = _ground_worth(game, mind, unit, role, tile)
        if step == STRIKE:
            total += _battle_worth(game, unit, role, plan, tile)
        elif step == CAPTURE:
            total = OPEN_CITY
        elif game.world.features[tile] & HUT:
            total += 20
        if not blocked:
            total += _outlook(game, player, unit, direction) - _turning(unit, direction)
        if total > highest:
            best, highest, fights = tile, total, step == STRIKE
    if best == NONE or (fights and (unit.moves < MOVE or highest < HOPELESS // 2)):
        return WAIT
    return step_key(game, unit, best)


def _is_open(game: Game, unit: Unit, tile: Tile, step: i64) -> bool:
    if step == STRIKE or step == CAPTURE:
        return unit.kind.role != SETTLE
    if step != TRAVEL or len(game.stacks[tile]) >= 2:
        return False
    if unit.kind.domain == LAND:
        return not game.world.at_sea(tile) and not stopped_by_zone(game, unit, tile)
    return not unit.kind.hugs_coast or coastal(game.world.passability[tile])


def _ground_worth(game: Game, mind: Mind, unit: Unit, role: i64, tile: Tile) -> i64:
    """Unseen units keep to easy ground, and seen ones make for cover."""
    friend = game.stacks[tile][0] if i64(game.world.holder[tile]) == unit.owner and game.stacks[tile] else None
    crowding = 0 if friend is None else unit.kind.defence
    if role == SETTLE:
        return -crowding
    ground = game.rules.terrain[i64(game.world.terrain[tile])]
    if not unit.sighted and not game.world.at_sea(unit.tile):
        return mind.chance.below(3) - (2 * ground.move_cost if role == ATTACK else ground.defence) - crowding
    worth = mind.chance.below(5) - crowding
    if friend is None:
        return worth + 4 * ground.defence
    if role == DEFEND:
        return worth + 2 * friend.kind.attack // (friend.kind.defence + 1)
    return worth + 2 * friend.kind.defence if role == ATTACK else worth


def _battle_worth(game: Game, unit: Unit, role: i64, plan: i64, tile: Tile) -> i64:
    worth = worth_of_attacking(game, unit, tile)
    if role == ATTACK:
        massed: i64 = 0
        for friend in game.stacks[unit.tile]:
            massed += friend.kind.attack
        worth *= (3 if plan == ATTACK_PLAN else 1) * (2 if massed > 2 * unit.kind.attack else 1)
    return 4 * worth if worth >= WORTH_ATTACKING else HOPELESS


def _turning(unit: Unit, direction: i64) -> i64:
    if unit.errand.heading == NONE:
        return 0
    eighths = abs(direction - unit.errand.heading)
    eighths = min(eighths, 8 - eighths)
    return 2 * eighths * eighths


def _outlook(game: Game, player: Player, unit: Unit, direction: i64) -> i64:
    """What lies four steps that way: empty blocks and unexplored tiles draw a unit, and crowds repel it."""
    world = game.world
    ahead = game.grid.shifted(unit.tile, 4 * DX[direction], 4 * DY[direction])
    if ahead == NONE:
        return 0
    ship = unit.kind.domain == SEA
    # Land across a strait would hold walkers on the beach for ever.
    reachable = not world.at_sea(ahead) if ship else world.regions.can_walk(unit.tile, ahead)
    worth: i64 = 8 if reachable and player.tables.fog_map[i64(game.grid.block_of[ahead])] == 0 else 0
    settlers = unit.kind.role == SETTLE
    grid, scouted, holders = game.grid, player.scouted, world.holder
    for side in range(i64(8)):
        tile = grid.step(ahead, side)
        if scouted[tile] == UNKNOWN and tile != NONE and (ship or world.regions.can_walk(unit.tile, tile)):
            worth += 2
        worth -= 2 * i64(holders[tile] != NONE)
        if settlers:
            worth += game.rules.terrain[i64(world.terrain[tile])].food
    return worth

"""From prototype to active team: choosing, recruiting, training, the build queue and the ready queue."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.production import can_train
from ...sim.mechanics.units import dissolve_team, join_team
from ...sim.numbers import FAR, NONE, Tile, clamp
from ...sim.rules.records import DEFEND, SEA, UnitType
from ...sim.rules.rows import SETTLERS
from ...sim.state.objects import City, Unit
from ...sim.state.player import Player
from ...sim.state.teams import TeamRow
from ..budget import would_be_emptied
from .base_building import best_type, can_support_another, garrison_of
from .conditions import condition_holds, rally_point
from .memory import ACTIVE, BUILDING, READY, Memory, TaskForce, WorkOrder

READY_LIMIT: Final = 12
RECRUIT_RADIUS: Final = 8
PRIORITY_SWING: Final = 10  # how far success and failure can move a prototype's priority


def fits(row: TeamRow, kind: UnitType) -> bool:
    return kind.id == row.kind if row.kind != NONE else kind.role == row.role and kind.fuel == 0


def _present(members: list[Unit], row: TeamRow) -> i64:
    count: i64 = 0
    for unit in members:
        count += i64(fits(row, unit.kind))
    return count


def _in_training(game: Game, memory: Memory, force: TaskForce, row: TeamRow) -> i64:
    count: i64 = 0
    for order in memory.work.values():
        count += i64(order.team == force.team and fits(row, game.rules.units[order.item]))
    return count


def check_ready_teams(game: Game, player: Player, memory: Memory) -> None:
    for force in memory.forces:
        if force.stage == READY:
            arrived = all(game.grid.steps(unit.tile, force.rally) <= 1 for unit in force.members(player))
            if arrived or game.turn - force.since >= READY_LIMIT:
                force.enter(ACTIVE, game.turn)
                game.log("team", player.seat, NONE, force.rally, game.teams[force.team].name)


def check_queued_teams(game: Game, player: Player, memory: Memory) -> None:
    for force in memory.forces.copy():
        if force.stage != BUILDING:
            continue
        team = game.teams[force.team]
        members = force.members(player)
        if all(_present(members, row) >= row.most for row in team.rows):
            force.enter(READY, game.turn)
        elif team.time_limit > 0 and game.turn - force.since >= team.time_limit:
            if all(_present(members, row) >= row.least for row in team.rows) and members:
                force.enter(READY, game.turn)
            elif not all(
                _present(members, row) + _in_training(game, memory, force, row) >= row.least for row in team.rows
            ):
                retire_force(game, memory, force, False)
        elif team.time_limit == 0 and not force.stalled:
            if any(
                _present(members, row) < row.most and not _has_factory(game, player, force.rally, row)
                for row in team.rows
            ):
                force.stalled = True  # with no limit it waits for ever, and its prototype is not chosen again
                game.log("stalled", player.seat, NONE, force.rally, team.name)


def retire_force(game: Game, memory: Memory, force: TaskForce, success: bool) -> None:
    judge(memory, force, success)
    disband_force(game, memory, force)


def disband_force(game: Game, memory: Memory, force: TaskForce) -> None:
    """Its units and cities return to the default team."""
    memory.forces.remove(force)
    owner = game.teams[force.team].owner
    for city, order in memory.work.items():
        if order.team == force.team:
            memory.work[city] = WorkOrder(order.item, owner)
    dissolve_team(game, game.teams[force.team])


def judge(memory: Memory, force: TaskForce, success: bool) -> None:
    prototype = memory.prototypes[force.prototype]
    priority = memory.priorities[force.prototype] + (prototype.success_step if success else -prototype.failure_step)
    memory.priorities[force.prototype] = clamp(
        priority, prototype.priority - PRIORITY_SWING, prototype.priority + PRIORITY_SWING
    )


def do_team_building(game: Game, player: Player, memory: Memory) -> None:
    """Fill the open orders, required ones first, and then, if a city is still idle, start on something new."""
    for required in (True, False):
        for force in memory.forces:
            if force.stage == BUILDING or force.reinforcing:
                _fill(game, player, memory, force, required)
    if game.turn < memory.next_team_on or not any(memory.is_idle(city.id) for city in player.cities):
        return
    choice = _best_candidate(game, player, memory)
    depleted = _most_deserving(game, player, memory)
    if depleted is not None and (choice == NONE or memory.priorities[depleted.prototype] > memory.priorities[choice]):
        depleted.reinforcing = True
        _fill(game, player, memory, depleted, False)
    elif choice != NONE:
        force = queue_team(game, player, memory, choice, False)
        memory.next_team_on = game.turn + memory.team_cool_down(game, player)
        _fill(game, player, memory, force, True)


def queue_team(game: Game, player: Player, memory: Memory, number: i64, at_front: bool) -> TaskForce:
    prototype = memory.prototypes[number]
    rally = rally_point(game, player, memory, prototype.mission)
    team = game.new_team(player.seat, prototype)
    force = TaskForce(team.id, number, prototype.mission, player.start if rally == NONE else rally, game.turn)
    memory.forces.insert(0 if at_front else len(memory.forces), force)
    return force


def _best_candidate(game: Game, player: Player, memory: Memory) -> i64:
    best: i64 = NONE
    ties: i64 = 0
    for number in range(i64(len(memory.prototypes))):
        if (best == NONE or memory.priorities[number] >= memory.priorities[best]) and _is_candidate(
            game, player, memory, number
        ):
            ties = ties + 1 if best != NONE and memory.priorities[number] == memory.priorities[best] else 1
            if memory.chance.one_in(ties):
                best = number
    return best


def _is_candidate(game: Game, player: Player, memory: Memory, number: i64) -> bool:
    prototype = memory.prototypes[number]
    if game.turn < prototype.from_turn or game.scenario.difficulty < prototype.least_difficulty:
        return False
    instances = [force for force in memory.forces if force.prototype == number]
    if len(instances) >= prototype.instances or any(force.stage == BUILDING for force in instances):
        return False
    if not condition_holds(game, player, memory, prototype):
        return False
    rally = rally_point(game, player, memory, prototype.mission)
    return rally != NONE and all(row.least == 0 or _has_factory(game, player, rally, row) for row in prototype.rows)


def _most_deserving(game: Game, player: Player, memory: Memory) -> TaskForce | None:
    best: TaskForce | None = None
    for force in memory.forces:
        if force.stage == ACTIVE and not force.reinforcing and memory.prototypes[force.prototype].reinforce:
            if best is None or memory.priorities[force.prototype] > memory.priorities[best.prototype]:
                members = force.members(player)
                if any(_present(members, row) < row.most for row in game.teams[force.team].rows):
                    best = force
    return best


def _has_factory(game: Game, player: Player, rally: Tile, row: TeamRow) -> bool:
    return any(_type_for(game, player, city, rally, row) != NONE for city in player.cities)


def _type_for(game: Game, player: Player, city: City, rally: Tile, row: TeamRow) -> i64:
    """What this city would train for the row, if it can, and if the unit could then get to the rally point."""
    item = best_type(game, player, city, row.role) if row.kind == NONE else row.kind
    if item == NONE or not can_train(game, player, city, game.rules.units[item]):
        return NONE
    return item if _can_get_to(game, game.rules.units[item], city.tile, rally) else NONE


def _can_get_to(game: Game, kind: UnitType, tile: Tile, rally: Tile) -> bool:
    if kind.domain == SEA:
        return game.world.touches_sea(rally, game.world.largest_sea_at(tile))
    return game.world.regions.can_walk(tile, rally)


def _fill(game: Game, player: Player, memory: Memory, force: TaskForce, required: bool) -> None:
    """Recruit all that can be, then train. A reinforcement is a single unit."""
    members = force.members(player)
    for row in game.teams[force.team].rows:
        missing = (
            (row.least if required else row.most) - _present(members, row) - _in_training(game, memory, force, row)
        )
        while missing > 0 and (_recruit(game, player, memory, force, row) or _train(game, player, memory, force, row)):
            missing -= 1
            if force.reinforcing:
                force.reinforcing = False
                return
    force.reinforcing = force.reinforcing and required


def _recruit(game: Game, player: Player, memory: Memory, force: TaskForce, row: TeamRow) -> bool:
    nearest: Unit | None = None
    least: i64 = FAR
    for unit in player.units:
        if unit.team != force.team and fits(row, unit.kind) and _can_get_to(game, unit.kind, unit.tile, force.rally):
            distance = game.grid.distance(unit.tile, force.rally)
            if distance < least and _can_be_spared(game, memory, force, unit, distance):
                nearest, least = unit, distance
    if nearest is not None:
        join_team(nearest, game.teams[force.team])
    return nearest is not None


def _can_be_spared(game: Game, memory: Memory, force: TaskForce, unit: Unit, distance: i64) -> bool:
    team = game.teams[unit.team]
    if team.team_overrides or team.player_overrides:
        return False  # leaving would change whom it may attack
    present = memory.force_of(unit)
    if present is not None:
        lower = memory.priorities[present.prototype] < memory.priorities[force.prototype]
        return lower and present.stage == ACTIVE and team.recruitable and distance <= RECRUIT_RADIUS
    city = game.city_on(unit.tile)
    return city is None or unit.kind.role != DEFEND or garrison_of(game, city) > memory.personality.garrison


def _train(game: Game, player: Player, memory: Memory, force: TaskForce, row: TeamRow) -> bool:
    """In the idle city that would have the unit at the rally point soonest."""
    factory: i64 = NONE
    choice: i64 = NONE
    least: i64 = FAR
    for city in player.cities:
        if not memory.is_idle(city.id) or not can_support_another(city, player) or city.shield_store > 80:
            continue
        item = _type_for(game, player, city, force.rally, row)
        if item != NONE and not (item == SETTLERS and would_be_emptied(game, player, city)):
            wait = max(0, game.rules.item_cost(item) - city.shield_store) // max(1, city.shields - city.support)
            wait += game.grid.steps(city.tile, force.rally)
            if wait < least:
                factory, choice, least = city.id, item, wait
    if factory != NONE:
        memory.work[factory] = WorkOrder(choice, force.team)
    return factory != NONE

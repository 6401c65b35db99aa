"""The barbarians. Their `unit_phase` stops after the plans, so their units have no targets: they smell out cities."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.decisions import ORDER, PRODUCTION
from ...sim.game import Game
from ...sim.map.world import IRRIGATION, MINE
from ...sim.mechanics.cities import plunder_of
from ...sim.mechanics.movement import CAPTURE, STRIKE, TRAVEL, cargo_of, judge_step, stopped_by_zone
from ...sim.mechanics.orders import DISBAND, FORTIFY, PILLAGE, SENTRY, UNLOAD, WAIT
from ...sim.numbers import NONE
from ...sim.rules.records import LAND
from ...sim.rules.rows import DIPLOMAT, KNIGHTS, LEGION
from ...sim.state.objects import ON_SENTRY, City, Unit
from ...sim.state.player import Player
from ..travel import NO_ORDER, can_reach, head_for, next_tile, step_key
from .mind import Mind
from .unit_phase import follow_strategy, unit_phase

SCENT: Final = 8  # how far from a city a band will stay


@final
@mypyc_attr(serializable=True)
class BarbarianPlayer(Mind):
    def unit_phase(self, game: Game, player: Player) -> None:
        unit_phase(game, player, self)

    def unit_cleanup(self, game: Game, player: Player) -> None:
        follow_strategy(game, player, self)

    def propose(self, game: Game, player: Player) -> i64:
        if game.decision == PRODUCTION:
            return LEGION
        if game.decision != ORDER:
            return NONE
        unit = game.unit_asked()
        city = game.nearest_city(unit.tile)
        if city is None:
            return DISBAND
        return self._order_band(game, unit, city) if unit.kind.domain == LAND else _order_ship(game, unit, city)

    def _order_band(self, game: Game, unit: Unit, city: City) -> i64:
        at_sea = game.world.at_sea(unit.tile)
        if at_sea and unit.activity == ON_SENTRY:
            return SENTRY
        if city.tile == unit.tile and game.stacks[unit.tile][0] is unit:
            return FORTIFY
        to_city = game.grid.distance(unit.tile, city.tile)
        adrift = to_city > SCENT or not game.world.regions.can_walk(unit.tile, city.tile)
        if not at_sea and (unit.id + game.turn) % 4 == 0 and (adrift or _is_deserted_leader(game, unit)):
            return DISBAND
        rich_ground = game.world.features[unit.tile] & (IRRIGATION | MINE) != 0 and not game.has_city(unit.tile)
        if rich_ground and to_city > 1 and city.owner != unit.owner and unit.kind.id not in (LEGION, KNIGHTS, DIPLOMAT):
            return PILLAGE
        tile = self._pick_step(game, unit, NONE if city.owner == unit.owner else next_tile(game, unit, city.tile))
        if tile == NONE:
            return SENTRY if at_sea else WAIT
        return step_key(game, unit, tile)

    def _pick_step(self, game: Game, unit: Unit, way: i64) -> i64:
        best: i64 = NONE
        highest: i64 = -1
        for direction in range(i64(8)):
            tile = game.grid.step(unit.tile, direction)
            step = judge_step(game, unit, tile)
            worth = self.chance.below(6) + (10 if tile == way else 0)
            if (step == STRIKE or step == CAPTURE) and unit.kind.attack > 0:
                worth += 999 if game.has_city(tile) else 99
            elif step != TRAVEL or game.world.at_sea(tile) or stopped_by_zone(game, unit, tile):
                continue
            elif game.stacks[tile]:
                worth += 20 if unit.kind.id == DIPLOMAT else -6  # the leader keeps to his troops, who spread out
            elif game.world.features[tile] & (IRRIGATION | MINE):
                worth += 6
            if worth > highest:
                best, highest = tile, worth
        return best


def _is_deserted_leader(game: Game, unit: Unit) -> bool:
    if unit.kind.id != DIPLOMAT:
        return False
    troops = game.players[unit.owner].units
    return not any(other.kind.attack > 0 and game.grid.distance(unit.tile, other.tile) <= 3 for other in troops)


def _order_ship(game: Game, ship: Unit, city: City) -> i64:
    if not cargo_of(game, ship):
        return DISBAND
    if game.grid.distance(ship.tile, city.tile) <= SCENT:
        for tile in game.grid.square(ship.tile, 1):
            if game.world.regions.can_walk(city.tile, tile) and game.world.holder[tile] == NONE:
                return UNLOAD
    if not game.has_city(ship.errand.destination):
        ship.errand.destination = _richest_port(game, ship)
    key = NO_ORDER if ship.errand.destination == NONE else head_for(game, ship, ship.errand.destination)
    if key == NO_ORDER:
        return DISBAND if (ship.id + game.turn) % 4 == 0 else WAIT
    return key


def _richest_port(game: Game, ship: Unit) -> i64:
    best: i64 = NONE
    most: i64 = -1
    for city in game.cities:
        if city.owner != NONE and city.owner != ship.owner and can_reach(game, ship, city.tile):
            worth = (plunder_of(game, city) + 50) // (game.grid.distance(ship.tile, city.tile) + 1)
            if worth > most:
                best, most = city.tile, worth
    return best

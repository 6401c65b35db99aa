"""Changing all that a seat cannot see."""

import numpy as np
from positions import RULES

from hegemon.sim.map.passability import buildable
from hegemon.sim.map.world import ROAD
from hegemon.sim.mechanics.cities import add_building, found_city
from hegemon.sim.mechanics.research import learn
from hegemon.sim.mechanics.units import create_unit, remove_unit
from hegemon.sim.rules.records import ITEMS
from hegemon.sim.rules.rows import CITY_WALLS, LEGION, PALACE
from hegemon.sim.state.strength import Tables
from hegemon.sim.state.talks import A_PEACE, SOME_GOLD, WAITING, Offer, Talks, Term


def scramble(game, seat, chance):
    """Change all that is out of sight. Returns how many units and cities it changed."""
    player, changes = game.players[seat], 0
    in_sight = np.array(list(player.intel.seen_at)) == game.clock()
    for rival in game.players[: game.civilizations]:
        if rival.regard[seat] == 2:
            continue
        rival.gold, rival.bulbs, rival.score = chance.integers(1000, size=3).tolist()
        rival.wants_peace ^= 1 << seat
        rival.talks = {other: talks for other, talks in rival.talks.items() if talks.offer and other == seat}
        rival.bound_until = {seat: game.turn + 9}
        for advance in range(0, 67, 5):
            if not rival.knows(advance) and all(row.obsoleted_by != advance for row in RULES.buildings):
                learn(game, rival, advance)
        for unit in [unit for unit in rival.units if not in_sight[unit.tile]]:
            remove_unit(game, unit)
            changes += 1
        for city in rival.cities:
            city.shield_store += 7
            city.item = ITEMS - 1
            if not in_sight[city.tile]:
                city.size += 3
                add_building(game, city, CITY_WALLS)
        for tile in chance.permutation(game.grid.tiles)[:40].tolist():
            hidden = not in_sight[list(game.grid.square(tile, 1))].any()
            if hidden and game.world.holder[tile] < 0 and buildable(game.world.passability[tile]):
                game.world.features[tile] ^= ROAD
                create_unit(game, RULES.units[LEGION], rival.seat, tile, -1) if tile % 2 else found_city(
                    game, rival, tile
                )
                changes += 1
        _scramble_dealings(game, rival, seat, in_sight)
        rival.tables = Tables(game.world, rival.units, rival.cities)
    game.world.continent = game.world.continent[:]  # copies of a game share it
    for tile in np.flatnonzero(np.array(list(player.intel.seen_at))[:-1] < 0).tolist():
        if game.world.holder[tile] < 0:
            other = int(chance.integers(game.grid.tiles))
            for plane in (game.world.terrain, game.world.features, game.world.passability, game.world.site):
                plane[tile] = plane[other]
            game.world.continent[tile] = game.world.continent[other]
    return changes


def _scramble_dealings(game, rival, seat, in_sight):
    """Its talks with third parties, and where its capital is until a launch tells that."""
    for other in range(game.civilizations if game.scenario.deals else 0):
        if other not in (seat, rival.seat):
            talks = rival.talks[other] = Talks(game.turn, game.players[other].known[:])
            talks.offer, talks.status = Offer(rival.seat, other, Term(SOME_GOLD, 7), Term(A_PEACE)), WAITING
            rival.bound_until[other] = game.turn + 5
    unseen = [city for city in rival.cities if not in_sight[city.tile]]
    if unseen and rival.spaceship.is_begun() and not rival.spaceship.is_flying():
        add_building(game, unseen[-1], PALACE)

"""A position as plain lists, from which pictures and text are made."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sim.game import Game
from ...sim.map.grid import Grid
from ...sim.mechanics.combat import best_defender
from ...sim.rules.rows import CITY_WALLS, PALACE


@dataclass
class Snapshot:
    turn: int
    civilizations: int
    terrain: NDArray[np.int64]  # height x width
    features: NDArray[np.int64]
    cities: list[tuple[int, int, int, bool, bool]]  # tile, owner, size, walls, capital
    stacks: list[tuple[int, int, int, int]]  # tile, owner, the best defender's role, count
    known: NDArray[np.bool_] | None = None  # None: all is in view


def plane(grid: Grid, values: Any) -> NDArray[np.int64]:
    return np.asarray(memoryview(values), np.int64)[:-1].reshape(grid.height, grid.width)


def snapshot(game: Game, viewer: int | None) -> Snapshot:
    """The true position or, for a seat that a policy plays, what that seat knows of it."""
    intel = None if viewer is None else game.players[viewer].intel
    chart = intel or game.world
    owners = game.players if viewer is None else [game.players[viewer]]
    cities = [
        (city.tile, city.owner, city.size, city.has(CITY_WALLS), city.has(PALACE))
        for owner in owners
        for city in owner.cities
    ]
    tiles = {unit.tile for owner in owners for unit in owner.units}
    known = None
    if intel is not None:
        cities += [(city.tile, city.owner, city.size, city.walls, False) for city in intel.cities.values()]
        in_sight = (plane(game.grid, intel.seen_at) == game.clock()) & (plane(game.grid, intel.holder) >= 0)
        tiles |= {tile for tile in np.flatnonzero(in_sight).tolist() if game.stacks[tile]}
        known = plane(game.grid, intel.seen_at) >= 0
    stacks = [
        (tile, game.world.holder[tile], best_defender(game, tile, True).kind.role, len(game.stacks[tile]))
        for tile in sorted(tiles)
    ]
    return Snapshot(
        game.turn,
        game.civilizations,
        plane(game.grid, chart.terrain),
        plane(game.grid, chart.features),
        cities,
        stacks,
        known,
    )

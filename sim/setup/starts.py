"""Choosing starts that are far enough apart, about equally good and hard to guess."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..errors import MapError
from ..map.passability import buildable
from ..map.world import World
from ..numbers import FAR, NONE, Tile, filled
from ..state.chance import Chance
from ..state.scenario import ISLANDS, MapPlan

CANDIDATES: Final = 96
TRIES: Final = 16
WORTH_OF_A_SITE: Final = 4
WORTH_OF_A_STEP: Final = 40  # the difference in room that one more tile of spacing makes up for


@final
class Candidate:
    def __init__(self, world: World, tile: Tile) -> None:
        self.tile = tile
        self.region = i64(world.regions.land.of[tile])
        self.room = 12 * i64(world.site[tile])
        for near in world.grid.square(tile, 4):
            if i64(world.regions.land.of[near]) == self.region:
                self.room += max(2, i64(world.site[near]) - 5)


def choose_starts(world: World, plan: MapPlan, seats: i64, chance: Chance) -> list[i64]:
    """The map's own starts, drawn if it has more than enough, then fair ones for the remaining seats."""
    offered: list[i64] = list(plan.starts)
    if len(offered) > seats:
        _shuffle(offered, 0, chance)
    given = vec[i64]()
    for start in offered:
        if len(given) < seats and buildable(world.passability[start]) and _gap(world, given, start) > 1:
            given = append(given, start)
    if len(given) == seats:
        return list(given)

    candidates = _candidates(world, seats, chance)
    spacing = draw_spacing(world, plan, seats, chance)
    best: list[i64] = []
    least_unfair: i64 = FAR
    for _ in range(TRIES):
        starts, unfairness = _try_starts(world, plan, given, candidates, seats, spacing, chance)
        if len(starts) == seats:
            unfairness += _uneven_shares(world, starts, candidates)
        if len(starts) == seats and unfairness < least_unfair:
            best, least_unfair = list(starts), unfairness
    if not best:
        raise MapError(f"the map has too little open land for {seats} starts")
    _shuffle(best, len(given), chance)  # so that no seat is always the one that the others are fitted to
    return best


def _shuffle(tiles: list[i64], first: i64, chance: Chance) -> None:
    for place in range(first, len(tiles)):
        other = chance.between(place, len(tiles) - 1)
        tiles[place], tiles[other] = tiles[other], tiles[place]


def draw_spacing(world: World, plan: MapPlan, seats: i64, chance: Chance) -> i64:
    """Within a third of the plan's, since a known distance gives a rival away. With none, the least to allow."""
    if plan.spacing == 0:
        return _natural_spacing(world, seats)
    return plan.spacing + chance.between(-(plan.spacing // 3), plan.spacing // 3)


def _natural_spacing(world: World, seats: i64) -> i64:
    land = world.grid.tiles - world.area[0]
    spacing: i64 = 2
    while spacing * spacing * seats < land * 3 // 2:
        spacing += 1
    return spacing


def _candidates(world: World, seats: i64, chance: Chance) -> list[Candidate]:
    """A sample of the best class of site that the map has enough of."""
    pool: list[i64] = []
    for least_value, least_sites in ((11, 32), (9, 16), (8, 0), (0, 0)):
        pool = [
            tile
            for tile in range(world.grid.tiles)
            if i64(world.site[tile]) >= least_value
            and world.city_sites[i64(world.continent[tile])] >= least_sites
            and buildable(world.passability[tile])
        ]
        if len(pool) >= 24 * seats:
            break
    if len(pool) > CANDIDATES:
        pool = [pool[chance.below(len(pool))] for _ in range(CANDIDATES)]
    return [Candidate(world, tile) for tile in pool]


def _try_starts(
    world: World, plan: MapPlan, given: vec[i64], candidates: list[Candidate], seats: i64, spacing: i64, chance: Chance
) -> tuple[vec[i64], i64]:
    starts = given[:]
    if not candidates:
        return starts, 0
    first = Candidate(world, given[0]) if len(given) > 0 else candidates[chance.below(len(candidates))]
    if len(given) == 0:
        starts = append(starts, first.tile)
    unfairness = -first.room // 8  # of two fair sets, the richer; more would keep all starts in the middle
    while len(starts) < seats:
        choice: i64 = NONE
        least: i64 = FAR
        for candidate in candidates:
            gap = _gap(world, starts, candidate.tile)
            miss = abs(spacing - gap) if plan.spacing else max(0, spacing - gap)
            cost = WORTH_OF_A_STEP * miss + abs(candidate.room - first.room)
            if plan.layout == ISLANDS and any(world.regions.can_walk(start, candidate.tile) for start in starts):
                cost += FAR // 16
            if gap > 1 and cost < least:
                choice, least = candidate.tile, cost
        if choice == NONE:
            break
        starts = append(starts, choice)
        unfairness += least
    return starts, unfairness


def _uneven_shares(world: World, starts: vec[i64], candidates: list[Candidate]) -> i64:
    """The gap between the most and the fewest good sites that lie nearest to one start."""
    grid, seats = world.grid, len(starts)
    shares, distances = filled(seats, 0), filled(seats, 0)
    for candidate in candidates:
        nearest: i64 = FAR
        for seat in range(seats):
            distances[seat] = distance = grid.distance(starts[seat], candidate.tile)
            nearest = min(nearest, distance)
        for seat in range(seats):
            shares[seat] += i64(distances[seat] == nearest)
    most, fewest = shares[0], shares[0]
    for share in shares:
        most, fewest = max(most, share), min(fewest, share)
    return WORTH_OF_A_SITE * (most - fewest)


def _gap(world: World, starts: vec[i64], tile: Tile) -> i64:
    gap: i64 = FAR
    for start in starts:
        gap = min(gap, world.grid.distance(start, tile))
    return gap

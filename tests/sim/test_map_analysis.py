import heapq

import numpy as np
import pytest
from librt.vecs import vec
from mypy_extensions import i8
from positions import RULES, board, deal, played, put, town
from scipy import ndimage

from hegemon.sim.map import passability
from hegemon.sim.map.attack_map import AttackMap
from hegemon.sim.map.grid import Grid, cell_of, centre_of
from hegemon.sim.map.regions import Labels
from hegemon.sim.map.world import ROAD
from hegemon.sim.mechanics.foundations import best_foundation
from hegemon.sim.rules import rows
from hegemon.sim.state.player import SCOUTED_IMPASSABLE, SCOUTED_LAND, SCOUTED_SHALLOWS, SCOUTED_WATER, UNKNOWN


@pytest.mark.parametrize(
    ("word", "code"), [(40, 8), (32, 16), (36, 16), (4, 255), (20, 32), (60, 64), (52, 64), (127, 0), (43, 8)]
)
def test_terrain_codes(word, code):
    assert passability.terrain_code(word) == code


def test_words_of_the_terrains():
    game = board("g g ~ . . ^ x")
    assert list(game.world.passability)[:7] == [40, 32, 4, 28, 20, 60, 127]


def test_cells_are_four_units_wide():
    assert [cell_of(position) for position in (0, 3.99, 4, 604.39)] == [0, 0, 1, 151]
    assert centre_of(151) == 606


@pytest.mark.parametrize(("side", "circular", "tiles"), [(192, False, 2268), (192, True, 9672), (256, True, 16456)])
def test_borders(side, circular, tiles):
    assert sum(passability.in_border(x, y, side, side, circular) for x in range(side) for y in range(side)) == tiles


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("diagonals", [False, True])
def test_regions_equal_scipys(wrap, diagonals):
    for seed in range(20):
        inside = np.random.default_rng(seed).random((13, 17)) < 0.3 + seed / 50
        labels = Labels(Grid(17, 13, wrap), vec[i8]([*map(int, inside.flat), 0]), diagonals)
        # A copy of the first column on the far side shows which regions meet across the seam.
        expected, _ = ndimage.label(
            np.hstack([inside, inside[:, :1]]) if wrap else inside, np.ones((3, 3)) if diagonals else None
        )
        for y in range(13 * wrap):
            expected[expected == expected[y, -1]] = expected[y, 0]
        pairs = set(zip(list(labels.of), expected[:, :17].flat, strict=False))
        assert len(pairs) == len(np.unique(expected)) == labels.count + 1
        assert list(labels.sizes)[1:] == sorted(np.bincount(list(labels.of))[1:], reverse=True)


def test_which_seas_are_needed():
    regions = board("g ~ g . . g . g ^ g").world.regions
    assert regions.land.of[1] and regions.water.of[1]
    assert regions.seas_between(0, 2) == []
    assert regions.seas_between(0, 7) == [regions.water.of[3], regions.water.of[6]]
    assert regions.seas_between(0, 9) is None


def dijkstra(game, kind, start):
    world, costs, heap = game.world, {}, [(0, start)]
    while heap:
        cost, tile = heapq.heappop(heap)
        if tile in costs:
            continue
        costs[tile] = cost
        for beside in (game.grid.step(tile, way) for way in range(8)):
            if kind.name == "Sail" and passability.navigable(world.passability[beside]):
                heapq.heappush(heap, (cost + 3, beside))
            elif kind.name != "Sail" and passability.walkable(world.passability[beside]):
                rough = RULES.terrain[world.terrain[beside]].move_cost if kind.moves > 1 else 1
                heapq.heappush(
                    heap, (cost + (1 if world.features[tile] & world.features[beside] & ROAD else 3 * rough), beside)
                )
    return costs


@pytest.mark.parametrize("unit", [rows.LEGION, rows.CAVALRY, rows.SAIL])
def test_path_costs_equal_dijkstras(unit):
    kind, checked = RULES.units[unit], 0
    for seed in range(6):
        shape = {"width": 30, "height": 20, "layout": "continents", "land": 60, "wrap": seed % 2 == 0, "shallows": 10}
        game, chance = deal({"map": shape}, seed, "idle").game, np.random.default_rng(seed)
        for tile in range(game.grid.tiles):
            game.world.features[tile] = ROAD * bool(chance.random() < 0.4)
            game.world.holder[tile] = -1
        can_stand = passability.navigable if unit == rows.SAIL else passability.walkable
        start, *goals = chance.permutation(
            [tile for tile in range(game.grid.tiles) if can_stand(game.world.passability[tile])]
        ).tolist()
        costs = dijkstra(game, kind, start)
        for goal in goals[:40]:
            route = list(game.paths().route(game.world, kind, 0, start, goal))
            assert (game.paths().cost_to(goal) if route else None) == costs.get(goal)
            assert not route or (route[0], route[-1]) == (goal, start)
            checked += bool(route)
    assert checked > 100


def test_the_scouting_map_notes_each_kind_of_ground():
    game = board("~ . g\n^ g g")
    put(game, "Militia", 0, 0)
    known = [game.players[0].scouted[game.grid.at(x, y)] for x, y in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)]]
    assert known == [SCOUTED_SHALLOWS, SCOUTED_WATER, UNKNOWN, SCOUTED_IMPASSABLE, SCOUTED_LAND]


def test_the_attack_map_saturates_and_halves_every_eighth_turn():
    attacks = AttackMap(Grid(16, 12, False))
    for _ in range(9):
        attacks.record_hit(0)
    levels = []
    for turn in range(7, 73):
        attacks.fade(turn)
        levels.append(attacks.at(2))
    assert (levels[:2], levels[8:10], levels[-1], attacks.at(3), len(attacks.hurt)) == ([255, 127], [127, 63], 0, 0, 0)


def test_foundations_keep_their_distance_and_avoid_danger():
    game = board("p p p p p p p p p p p")
    player = game.players[0]
    town(game, 0, 5)
    assert best_foundation(game, player, 4, 6, 3, []) == 2
    assert best_foundation(game, player, 4, 6, 3, [1]) == 8
    player.attack_map.record_hit(0)
    assert best_foundation(game, player, 4, 6, 3, []) == 8


def test_scripts_play_on_the_largest_circular_map():
    shape = {"width": 512, "height": 512, "layout": "continents", "border": "circular", "land": 30}
    game = played({"map": shape, "players": 4}, 0, "classic", "skirmish", max_turns=100)
    assert game.world.terrain[game.grid.at(60, 60)] == rows.VOID
    assert sum(len(player.cities) for player in game.players) >= 8

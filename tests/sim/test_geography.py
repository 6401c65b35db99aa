"""Maps that wrap narrowly, and land that no ship can reach."""

import copy
import random

import gymnasium as gym
import numpy as np
import pytest
from positions import IDS, deal, town

from hegemon.sim.map.grid import RADIUS, Grid
from hegemon.sim.mechanics.yields import place_citizens


@pytest.mark.parametrize("width", range(1, 9))
def test_no_two_offsets_lead_to_one_tile(width):
    grid = Grid(width, 7, True)
    for centre in range(grid.tiles):
        others = [tile for tile in range(grid.tiles) if tile != centre]
        for reach in (1, 2, 4):
            near = [tile for tile in range(grid.tiles) if grid.steps(centre, tile) <= reach]
            assert sorted(tile for tile in grid.square(centre, reach) if tile >= 0) == near
        neighbours = sorted(tile for way in range(8) if (tile := grid.step(centre, way)) >= 0)
        assert neighbours == [tile for tile in others if grid.steps(centre, tile) == 1]
        radius = sorted(tile for place in range(RADIUS) if (tile := grid.in_radius(centre, place)) >= 0)
        assert radius == [tile for tile in others if grid.distance(centre, tile) <= 2]


def test_a_city_on_a_narrow_map_works_each_tile_once():
    game = deal({"map": {"text": "wrap: true\ng0g\nggg\nggg\nxxx\nxxx\ng1g"}}, 0, "idle").game
    city = town(game, 0, 0, 2, 20)
    place_citizens(game, game.players[0], city)
    assert sorted(city.worked) == [0, 1, 2, 3, 4, 5, 7, 8]


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_on_a_narrow_map_every_move_that_the_mask_allows_moves_the_unit(width):
    rows = [first.ljust(width, "g") for first in "ggg0gggggggg1"]
    game = {"map": {"text": "\n".join(["wrap: true", *rows])}}
    env = gym.make(IDS[1], game=game, seat=0, fog=False, opponent="idle").unwrapped
    mask = env.reset(seed=0)[1]["action_mask"]
    for action, name in enumerate(env.action_names["action"]):
        if name.startswith(("north", "south", "east", "west", "go_to(")):
            fork = copy.deepcopy(env._batch)
            unit = fork.matches[0].game.players[0].units[0]
            fork.step(np.array([[action]]))
            assert (unit.tile != 3 * width) == (fork.policy_seats[0].illegal_actions == 0) == mask[action], name


def regions(text, fog=False, **keys):
    env = gym.make(IDS[0], game={"map": {"text": text}, **keys}, seat=0, fog=fog, opponent="idle").unwrapped
    table, names = env.reset(seed=0)[0]["regions"], env.observation_names["regions"]
    found = table[table[:, names.index("found")] > 0]
    ways = ["foot" if row[names.index("on_foot")] else "ship" if row[names.index("by_ship")] else "no" for row in found]
    return ways, env._batch.policy_seats[0].view


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0g.g1", ["foot", "ship"]),
        ("0g^g1", ["foot", "no"]),
        ("0gxg1", ["foot", "no"]),
        ("0g.^.g1", ["foot", "no"]),
        ("0g.g.g1^g", ["foot", "ship", "ship", "no"]),
        ("0g^g1\ng...g", ["foot", "ship"]),
        ("wrap: true\n0g^g1.", ["foot", "ship"]),
    ],
)
def test_by_ship_is_true_only_of_land_that_a_ship_could_reach(text, expected):
    assert regions(text)[0] == expected


def test_a_foothold_beyond_the_peaks_opens_the_seas_there():
    seats = [{"cities": [{}], "units": [{"unit": "Diplomat", "at": [3, 0]}]}, {}]
    assert regions("0g^g.g1", seats=seats)[0] == ["foot", "foot", "ship"]


@pytest.mark.parametrize("unseen", ["^", "."])
def test_under_fog_an_unseen_tile_may_be_water(unseen):
    seats = [{"cities": [{}]}, {}]
    assert regions("0^gg1\ng^ggg\ng^ggg\n" + f"g{unseen}ggg", True, seats=seats)[0] == ["foot", "ship"]
    assert regions("0^gg1\ng^ggg\ng^ggg", True, seats=seats)[0] == ["foot", "no"]


def test_without_fog_by_ship_agrees_with_the_graph_of_regions():
    chance, seen = random.Random(0), set()
    for _ in range(25):
        rows = ["".join(chance.choices("g.~^", [4, 2, 1, 12], k=8)) for _ in range(5)]
        ways, view = regions("\n".join(["0" + rows[0], *("^" + row for row in rows[1:-1]), "1" + rows[-1]]))
        for continent, way in zip(view.intel.continents, ways, strict=True):
            world = view._game.world
            seas = world.regions.seas_between(view.me.start, view.intel.landmarks[continent])
            assert way == ("no" if seas is None else "ship" if seas else "foot")
            seen.add(way)
    assert len(seen) == 3

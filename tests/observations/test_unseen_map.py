"""Two games whose maps differ only where the seat never looks are the same game to it, from their first moment.

Scrambling a game under way cannot show this, since a leak may have been written down when a land was found.
"""

import gymnasium as gym
import numpy as np
import pytest
from episodes import game_of
from positions import IDS, RULES, same
from seats import game_of as game_of_seat
from seats import sum_of

import hegemon
from hegemon.configs.games import load_game
from hegemon.sim.fog.view import View
from hegemon.sim.imagination.land import imagine_world
from hegemon.sim.map.passability import buildable, navigable
from hegemon.sim.numbers import NONE
from hegemon.sim.setup.opening import new_game
from hegemon.sim.state.chance import Chance

ARCHIPELAGO = {"map": {"width": 60, "height": 36, "layout": "continents", "land": 14, "shallows": 10}}
MAPS = ["world", "islands", "alliance", pytest.param(ARCHIPELAGO, id="archipelago")]
TURNS = 4


def text_of(world, starts):
    letters = [RULES.terrain[ground].letter for ground in list(world.terrain)[:-1]]
    for seat, tile in enumerate(starts):
        letters[tile] = str(seat)
    width = world.grid.width
    return "\n".join("".join(letters[at : at + width]) for at in range(0, len(letters), width))


def hideout(world, away_from):
    sites = [tile for tile in range(world.grid.tiles) if buildable(world.passability[tile])]
    return max(sites, key=lambda tile: min(world.grid.steps(tile, other) for other in away_from))


def landfalls(world):
    """A site on each of some lands, from the largest to the least. All are in the west, so that the east is hidden."""
    grid, sites = world.grid, {}
    for tile in range(grid.tiles):
        is_port = any(navigable(world.passability[beside]) for beside in grid.square(tile, 1))
        if buildable(world.passability[tile]) and is_port and grid.xs[tile] < grid.width // 2:
            sites.setdefault(world.regions.land.of[tile], tile)
    by_size = [sites[land] for land in sorted(sites)]
    return by_size[:3] + by_size[3:][-5:]


def game_on(world, outposts, rivals_home, rivals_units):
    grid = world.grid
    home, *others = [[grid.xs[tile], grid.ys[tile]] for tile in outposts]
    units = [{"unit": name, "at": home} for name in ("Settlers", "Sail", "Legion")]
    units += [{"unit": ("Legion", "Settlers")[number % 2], "at": at} for number, at in enumerate(others)]
    ours = {"cities": [{"size": 4}], "units": units, "advances": ["Navigation", "Map Making"], "gold": 200}
    theirs = {"cities": [{"garrison": ["Militia"] * rivals_units}]}
    text = text_of(world, [outposts[0], rivals_home])
    return {"map": {"text": text}, "seats": [ours, theirs], "opponent": "idle"}


def twins(preset, play):
    """What `play` was shown on the preset's map, and on one that was drawn afresh wherever it did not look."""
    spec = load_game(preset)
    world = new_game(spec.rules, spec.scenario, 1, [], NONE).world
    outposts = landfalls(world)
    shown, game = play(game_on(world, outposts, hideout(world, outposts), 1))

    view = View(game, game.players[0].intel)
    seen = [tile for tile in range(world.grid.tiles) if view.has_seen(tile)]
    assert not view.intel.cities

    def lands(world):
        return [world.regions.land.of[tile] for tile in seen]

    def fits(other):
        """The seat is told which seen tiles share a land. Their numbers, which go by size, must differ."""
        pairs = set(zip(lands(game.world), lands(other), strict=True))
        is_renumbered = any(ours != theirs for ours, theirs in pairs)
        return len(pairs) == len(set(lands(other))) == len(set(lands(game.world))) and is_renumbered

    drawn = (imagine_world(view, spec.scenario, Chance(seed, 0)) for seed in range(100))
    other = next(filter(fits, drawn))
    return shown, play(game_on(other, outposts, hideout(other, seen[::7]), 4))[0]


@pytest.mark.parametrize("preset", MAPS)
@pytest.mark.parametrize("env_id", IDS)
def test_the_unseen_map_does_not_show_in_an_observation(env_id, preset):
    # In the first two `classic` has a hand in the game, and it reads the true map. So does Empire's expert.
    last_turn = TURNS if env_id in IDS[2:] else 0

    def play(game):
        env = gym.make(env_id, game=game, observe=["map", "entities"]).unwrapped
        chance, shown = np.random.default_rng(0), []
        observation, info = env.reset(options={"game_seed": 0, "seat": 0})
        while True:
            mask = info["action_mask"].copy()
            if env_id in IDS[:2]:
                without_the_scripts_plans(env, observation, mask)
            shown.append(observation | {"mask": mask})
            if env_id == IDS[0] or len(shown) == 60:
                break
            action = info["expert_action"] if env_id == IDS[3] else chance.choice(np.flatnonzero(mask))
            observation, *_, info = env.step(action)
            if game_of(env).turn > last_turn:
                break
        return shown, game_of(env)

    for first, second in zip(*twins(preset, play), strict=True):
        assert [key for key in first if not np.array_equal(first[key], second[key])] == []


def without_the_scripts_plans(env, observation, mask):
    for key, names in env.observation_names.items():
        columns = [place for place, name in enumerate(names) if "plan" in name or "target" in name]
        if columns:
            observation[key][..., columns] = 0
    if env.action_space.shape == ():
        mask[-1] = 0  # the way to the target


@pytest.mark.parametrize("preset", MAPS)
def test_nor_in_the_view_its_text_the_choices_marshals_play_or_an_imagined_game(preset):
    def play(game):
        seat, shown = hegemon.take_seat(game), []
        for _ in range(TURNS):
            view = seat.view
            choices = [(str(each), repr(each)) for subject in seat.waiting for each in seat.choices(subject)]
            shown.append({"view": view.to_dict(), "text": view.text(), "choices": choices})
            seat.play_out("marshal", 1)
        shown.append({"view": seat.view.to_dict(), "imagined": sum_of(seat.imagine(3))})
        return shown, game_of_seat(seat)

    for first, second in zip(*twins(preset, play), strict=True):
        assert [key for key in first if first[key] != second[key]] == []


def test_a_glimpsed_land_has_a_row_however_small_it_is():
    def regions(length):
        rows = ["0gg." + "g" * length, "", "", "", "", "gg.." * 15, "gg.." * 15, "", "1"]
        game = {"map": {"text": "\n".join(row.ljust(60, ".") for row in rows)}, "opponent": "idle"}
        game["seats"] = [{"cities": [{"at": [2, 0]}]}, {}]
        return gym.make(IDS[3], game=game).reset(options={"game_seed": 0, "seat": 0})[0]

    assert same(regions(1), regions(12))
    assert np.count_nonzero(regions(1)["regions"][:, 0]) == 2

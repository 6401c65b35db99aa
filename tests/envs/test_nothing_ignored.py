"""Seeds that differ give other maps, frames stack, and no argument is dropped without a word."""

import gymnasium as gym
import numpy as np
import pytest
from positions import IDS
from sb3_contrib import MaskablePPO

import hegemon

STRATEGY, COMMAND = IDS[0], IDS[3]
GAMES = 8


def sb3_maps(seed=None, models_seed=None):
    envs = hegemon.make_sb3_env(STRATEGY, GAMES, seed, info="numeric")
    if models_seed is not None:
        envs = MaskablePPO("MultiInputPolicy", envs, seed=models_seed).env
    envs.reset()
    return [info["game_seed"] for info in envs.reset_infos]


def vector_maps(seed):
    return gym.make_vec(STRATEGY, GAMES, info="numeric").reset(seed=seed)[1]["game_seed"].tolist()


def test_two_seeds_share_no_map_in_any_form():
    assert len({*vector_maps(0), *vector_maps(1), *vector_maps(2)}) == 3 * GAMES
    assert vector_maps(1) == vector_maps(np.int64(1)) == sb3_maps(1) == sb3_maps(0, models_seed=1)


def test_a_list_gives_each_slot_its_own_seed():
    seeds = [5, 0, 5, 9, 1, 2, 3, 4]
    singles = [gym.make(STRATEGY, info="numeric").reset(seed=seed)[1]["game_seed"] for seed in seeds]
    assert vector_maps(seeds) == vector_maps(np.array(seeds)) == sb3_maps(seeds) == singles
    assert vector_maps(5)[0] == singles[0]


@pytest.mark.parametrize("maps", [sb3_maps, vector_maps])
@pytest.mark.parametrize("seed", [-1, 1.5, "12345678", [1, 2], [0.5] * GAMES])
def test_what_is_no_seed_is_refused(maps, seed):
    with pytest.raises(ValueError, match="seed"):
        maps(seed)


def test_bytes_are_refused_for_sb3_with_the_reason():
    with pytest.raises(ValueError, match="unscaled"):
        hegemon.make_sb3_env(STRATEGY, dtype=np.uint8)


@pytest.mark.parametrize("game", [["duel", "islands"], {"map": {"width": [24, 64], "height": [16, 32]}}])
def test_the_frames_of_different_games_are_of_one_size(game):
    envs = gym.make_vec(COMMAND, 4, game=game, render_mode="rgb_array", fog=False)
    envs.reset(seed=0)
    assert len({match.game.grid.tiles for match in envs._episodes.batch.matches.values()}) > 1
    assert len({frame.shape for frame in envs.render()}) == 1


@pytest.mark.parametrize("make", [gym.make, hegemon.make_aec_env])
def test_the_frame_of_a_larger_position_is_as_large_as_any_other(make, tmp_path):
    hegemon.take_seat("islands").save(path := tmp_path / "p.json.gz")
    env = make(COMMAND, render_mode="rgb_array")
    env.reset(seed=0)
    usual = env.render().shape
    env.reset(options={"position": path})
    assert env.render().shape == usual


@pytest.mark.parametrize("make", [gym.make, hegemon.make_aec_env])
def test_a_position_must_agree_with_the_arguments_that_were_given(make, tmp_path):
    for name, ground in {"own": "g", "other": "p"}.items():
        (tmp_path / f"{name}.txt").write_text((ground * 20 + "\n") * 12)
    saved = {"max_turns": 30, "difficulty": 2, "map": tmp_path / "own.txt"}
    hegemon.take_seat(**saved).save(path := tmp_path / "p.json.gz")
    players = {} if make is gym.make else {"players": ["agent", "classic"]}
    make(COMMAND, **players, **saved).reset(options={"position": path})
    for name, value in {"max_turns": 10, "difficulty": 3, "map": tmp_path / "other.txt"}.items():
        with pytest.raises(ValueError, match=f"give it the same, or no {name}"):
            make(COMMAND, **players, **{name: value}).reset(options={"position": path})


def test_a_position_must_agree_with_the_seat_and_with_a_difficulty_set_later(tmp_path):
    hegemon.take_seat().save(path := tmp_path / "p.json.gz")
    with pytest.raises(ValueError, match="saved with seat=0"):
        gym.make(COMMAND, seat=1).reset(options={"position": path})
    env = gym.make(COMMAND).unwrapped
    env.set_difficulty(0)
    with pytest.raises(ValueError, match="saved with difficulty=3"):
        env.reset(options={"position": path})


@pytest.mark.parametrize(
    ("name", "value"), [("fog", "false"), ("fog", None), ("mask_in_observation", "no"), ("seat", 0.5)]
)
def test_an_argument_is_not_taken_for_another_value(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*, not"):
        gym.make(STRATEGY, **{name: value})


def test_options_for_more_games_than_there_are_are_refused():
    envs = hegemon.make_sb3_env(STRATEGY, 2)
    envs.set_options([{"game_seed": seed} for seed in range(3)])
    with pytest.raises(ValueError, match="each of the 2 games"):
        envs.reset()


def test_a_gamma_that_does_nothing_is_told_of():
    with pytest.warns(UserWarning, match="gamma"):
        gym.make(COMMAND, gamma=0.9)

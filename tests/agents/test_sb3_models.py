"""Any Stable-Baselines3 or sb3-contrib model plays as it was trained, or is refused with advice."""

import pickle

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib import QRDQN, TRPO, MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO, SAC
from stable_baselines3.common.policies import MultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

import hegemon
from hegemon.configs.games import load_game
from hegemon.play.match import Match, play_on
from hegemon.play.players import find_player
from hegemon.sim.checksum import checksum

STRATEGY, ORDERS = "Hegemon/Strategy-v0", "Hegemon/Orders-v0"
GAME = {"game": "siege", "max_turns": 6}
SMALL = {"net_arch": [8]}
BRIEF = {"n_steps": 4, "batch_size": 4}
REPLAYING = {"buffer_size": 8}


def trained(algorithm, env, policy="MultiInputPolicy", policy_kwargs=SMALL, **options):
    model = algorithm(policy, env, seed=0, policy_kwargs=dict(policy_kwargs), **options).learn(4)
    for weights in model.policy.parameters():  # so that what it does hangs on what it sees and remembers
        torch.nn.init.normal_(weights, std=0.3)
    model.save("mine.zip")
    return model


def games(env_id):
    return hegemon.make_sb3_env(env_id, seed=0, **GAME)


def by_the_library(model, env, seed):
    observation, info = env.reset(options={"game_seed": seed})
    state = None
    while "checksum" not in info:
        masks = {"action_masks": info["action_mask"]} if isinstance(model, MaskablePPO) else {}
        action, state = model.predict(observation, state, deterministic=True, **masks)
        observation, *_, info = env.step(action)
    return info["checksum"], info["illegal_actions"]


def check_plays_as_the_library_does(model, env):
    player = pickle.loads(pickle.dumps(find_player("mine.zip", greedy=True)))
    matches = [Match(load_game(**GAME), seed, [player, find_player("classic")], 0) for seed in range(3)]
    play_on(matches)
    ours = [(checksum(match.game), match.drivers[0].policy_seat.illegal_actions) for match in matches]
    assert ours == [by_the_library(model, env, seed) for seed in range(3)]
    return player


@pytest.mark.parametrize(
    ("algorithm", "env_id", "options"),
    [
        (PPO, ORDERS, BRIEF),
        (MaskablePPO, ORDERS, BRIEF),
        (MaskablePPO, STRATEGY, BRIEF),
        (A2C, STRATEGY, {}),
        (TRPO, ORDERS, BRIEF),
        (
            RecurrentPPO,
            ORDERS,
            BRIEF | {"policy": "MultiInputLstmPolicy", "policy_kwargs": SMALL | {"lstm_hidden_size": 8}},
        ),
        (DQN, ORDERS, REPLAYING),
        (QRDQN, ORDERS, REPLAYING | {"policy_kwargs": SMALL | {"n_quantiles": 2}}),
    ],
)
def test_a_model_plays_the_games_that_its_own_predict_plays(cli, algorithm, env_id, options):
    player = check_plays_as_the_library_does(trained(algorithm, games(env_id), **options), gym.make(env_id, **GAME))
    assert any("without the mask" in note for note in player.policy.notes) == (algorithm is not MaskablePPO)
    assert not player.modules


def test_normalised_rewards_and_keys_left_out_are_no_obstacle(cli):
    model = trained(PPO, VecNormalize(games(ORDERS), norm_obs=False), **BRIEF)
    check_plays_as_the_library_does(model, gym.make(ORDERS, **GAME))
    fewer = gym.wrappers.FilterObservation(gym.make(ORDERS, **GAME), ["local", "decision"])
    check_plays_as_the_library_does(trained(PPO, fewer, **BRIEF), fewer)


def test_a_model_that_observes_its_mask_is_given_it(cli):
    env = gym.make(ORDERS, mask_in_observation=True, **GAME)
    check_plays_as_the_library_does(trained(PPO, env, **BRIEF), env)


def test_a_feature_extractor_that_only_the_zip_holds_reaches_other_processes(cli):
    class Glance(BaseFeaturesExtractor):
        def __init__(self, space):
            super().__init__(space, space["decision"].shape[0])

        def forward(self, observations):
            return observations["decision"]

    model = trained(MaskablePPO, games(ORDERS), policy_kwargs=SMALL | {"features_extractor_class": Glance}, **BRIEF)
    assert check_plays_as_the_library_does(model, gym.make(ORDERS, **GAME)).modules == (__name__,)


def test_a_policy_that_acts_in_a_way_of_its_own_is_not_played_in_ours(cli):
    class Contrary(MultiInputActorCriticPolicy):
        def forward(self, obs, deterministic=False):
            actions, *rest = super().forward(obs, deterministic)
            return (actions + 1) % 2, *rest

    trained(PPO, games(ORDERS), Contrary, **BRIEF)
    assert "hegemon.Bot" in cli("play", "mine.zip", "--game", "siege").err


def single():
    return gym.make(ORDERS, **GAME)


def halved():
    return gym.wrappers.TransformObservation(single(), lambda seen: {key: seen[key] / 2 for key in seen}, None)


@pytest.mark.parametrize(
    ("algorithm", "env", "cause"),
    [
        (PPO, lambda: VecNormalize(games(ORDERS)), "normalised"),
        (DQN, lambda: VecNormalize(games(ORDERS), norm_obs_keys=["empire"]), "normalised"),
        (PPO, lambda: VecFrameStack(games(ORDERS), 2), "stacked"),
        (PPO, lambda: gym.wrappers.FrameStackObservation(single(), 2), "stacked"),
        (PPO, lambda: gym.wrappers.FlattenObservation(single()), "flattened"),
        (PPO, lambda: gym.wrappers.TimeAwareObservation(gym.wrappers.TimeLimit(single(), 99), flatten=False), "added"),
        (PPO, halved, "otherwise changed"),
        (SAC, lambda: gym.make("Pendulum-v1"), "no Hegemon environment"),
    ],
)
def test_a_model_from_behind_a_wrapper_is_refused_with_advice(cli, algorithm, env, cause):
    env = env()
    policy = "MultiInputPolicy" if isinstance(env.observation_space, gym.spaces.Dict) else "MlpPolicy"
    trained(algorithm, env, policy, **(BRIEF if algorithm is PPO else REPLAYING))
    result = cli("evaluate", "mine.zip", "--game", "siege", "--maps", 1)
    assert result.code == 2 and cause in result.err and "hegemon.Bot" in result.err


def test_bare_weights_point_to_bot(cli):
    torch.save({"weight": torch.zeros(1)}, "mine.pt")
    np.savez("mine.npz", weight=[0])
    for name in ("mine.pt", "mine.npz"):
        assert "subclass of hegemon.Bot" in cli("evaluate", name).err

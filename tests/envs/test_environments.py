import copy
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from episodes import follow_expert, game_of
from gymnasium.utils.env_checker import check_env
from invariants import check_invariants
from positions import EXPERTS, IDS, MELEE, PRESETS, played, random_legal, same

from hegemon.configs.games import load_game
from hegemon.configs.interfaces import interface_of
from hegemon.sim.checksum import checksum

STRATEGY, ORDERS, EMPIRE, COMMAND = IDS
every_id = pytest.mark.parametrize("env_id", IDS)


@every_id
@pytest.mark.parametrize("game", ["duel", "world", "siege", "campaign"])
def test_gymnasiums_checker(env_id, game):
    check_env(gym.make(env_id, game=game).unwrapped)


@every_id
@pytest.mark.parametrize("game", PRESETS)
def test_following_the_expert_gives_its_game(env_id, game):
    spec = load_game(game)
    if spec.scenario.deals and interface_of(env_id).version == 0:  # which declines offers that its expert would take
        game = {"base": game, "deals": False}
    seat, turns = spec.seats - 1 if spec.fixed_seat is None else 0, min(120, spec.scenario.max_turns)
    env = gym.make(env_id, game=game, ally="classic", max_turns=turns, fog=game != "islands" or env_id == COMMAND)
    _, _, info = follow_expert(env, env.reset(options={"game_seed": 5, "seat": seat})[1])
    names = ["classic" if other in spec.side_of(seat) else spec.opponent for other in range(spec.seats)]
    names[seat] = EXPERTS[env_id]
    assert info["checksum"] == checksum(played(game, 5, *names, studied=seat, max_turns=turns))
    assert info["illegal_actions"] == 0


def test_the_expert_can_be_any_script_and_its_proposals_change_nothing():
    advised, alone = gym.make(EMPIRE, expert="skirmish-rush"), gym.make(EMPIRE, expert=None)
    (first, info), (second, other) = (env.reset(options={"game_seed": 2, "seat": 0}) for env in (advised, alone))
    assert "expert_action" not in other
    while "outcome" not in info:
        assert same(first, second)
        second, *_, other = alone.step(info["expert_action"])
        first, *_, info = advised.step(info["expert_action"])
    assert info["checksum"] == other["checksum"] == checksum(played("duel", 2, "skirmish-rush", "classic"))


@every_id
def test_random_legal_play_keeps_the_invariants_and_stays_in_the_space(env_id):
    env, chance = gym.make(env_id, game=MELEE, opponent=["classic", "skirmish", "random"]), np.random.default_rng(0)
    for seed in range(4):
        observation, info = env.reset(seed=seed)
        while "outcome" not in info:
            assert observation in env.observation_space
            assert (
                np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
                and info["action_mask"].dtype == np.int8
            )
            observation, *_, info = env.step(random_legal(env, info["action_mask"], chance))
            check_invariants(game_of(env))
        assert info["illegal_actions"] == 0 and info["action_mask"].any()


@pytest.mark.parametrize("env_id", [ORDERS, EMPIRE, COMMAND])
def test_an_action_is_accepted_exactly_when_the_mask_allows_it(env_id):
    env, chance = gym.make(env_id, game=MELEE).unwrapped, np.random.default_rng(1)
    info = env.reset(seed=1)[1]
    for step in range(60):
        for action in range(env.action_space.n) if step % 3 == 0 else ():
            fork = copy.deepcopy(env._batch)
            fork.step(np.array([[action]]))
            assert fork.policy_seats[0].illegal_actions == 1 - info["action_mask"][action]
        *_, info = env.step(random_legal(env, info["action_mask"], chance))


def test_an_unavailable_strategy_acts_as_keeping():
    env = gym.make(STRATEGY, max_turns=5)
    endings = []
    for government in (0, 5):
        env.reset(seed=0)
        action = np.zeros(24, int)
        action[[0, 13, 19, 20]] = np.array([4, 2, 2, government]) * bool(government)
        endings.append([env.step(action)[4] for _ in range(5)][-1])
    assert endings[0]["checksum"] == endings[1]["checksum"] and endings[1]["illegal_actions"] == 0


@pytest.mark.parametrize("env_id", [ORDERS, EMPIRE, COMMAND])
def test_repeating_any_one_action_ends_the_episode(env_id):
    actions = np.arange(gym.make(env_id).action_space.n)
    envs = gym.make_vec(env_id, len(actions), game=MELEE, max_turns=2)
    envs.reset(seed=[0] * len(actions))
    ended = np.zeros(len(actions), bool)
    for _ in range(1500):
        ended |= envs.step(actions)[2]
        if ended.all():
            break
    assert ended.all()


@pytest.mark.parametrize("action", [-1, 70, 1.0, [1, 2], "wait", None])
def test_an_action_outside_the_space_raises(action):
    env = gym.make(ORDERS).unwrapped
    env.reset(seed=0)
    with pytest.raises(ValueError, match="Discrete"):
        env.step(action)


@every_id
def test_shaping_adds_only_a_constant_to_the_outcome(env_id):
    """The constant is minus the first potential, whatever is played. Yet along the way, growth is paid."""
    arguments = {"opponent": "idle", "max_turns": 40, "gamma": 0.99}

    def rewards_of(reward, choose):
        env, rewards = gym.make(env_id, reward=reward, **arguments), []
        _, info = env.reset(seed=3)
        first = env.unwrapped._batch.levels[0]
        while "outcome" not in info:
            _, paid, _, _, info = env.step(choose(env, info))
            rewards.append(paid)
        return np.array(rewards), first, {"win": 1, "draw": 0, "loss": -1}[info["outcome"]]

    def at_random(env, info):
        return random_legal(env, info["action_mask"], np.random.default_rng(info["turn"]))

    games = []
    for choose in (lambda _, info: info["expert_action"], at_random):
        (plain, first, outcome), (shaped, *_) = (rewards_of(reward, choose) for reward in ("outcome", "shaped"))
        assert plain[-1] == outcome and not plain[:-1].any()
        assert np.polyval((shaped - plain)[::-1], arguments["gamma"]) == pytest.approx(-first) and first > 0
        games.append(shaped)
    assert games[0][:-1].sum() > 0.01 and not np.array_equal(*games)


def test_a_reward_function_gets_both_observations():
    def reward(previous, observation, info):
        return float(previous["empire"][0] - observation["empire"][0])  # the share of the game that went by

    env = gym.make(STRATEGY, reward=reward, max_turns=20)
    assert follow_expert(env, env.reset(seed=0)[1])[1] == pytest.approx(1)


@every_id
@pytest.mark.parametrize("fork", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_fork_in_mid_turn_goes_on_identically_and_independently(env_id, fork):
    env = gym.make(env_id, opponent=["skirmish-rush", "sample_bots:Wanderer"], game="alliance", max_turns=90)
    *_, info = follow_expert(env, env.reset(seed=4)[1], 61)
    twin, drifter = fork(env), fork(env)
    drifter.unwrapped.reseed(1)
    endings = [follow_expert(each, info) for each in (twin, drifter, env)]
    assert same(endings[0][0], endings[2][0]) and endings[0][1] == endings[2][1]
    assert endings[0][2]["checksum"] == endings[2][2]["checksum"] != endings[1][2]["checksum"]
    assert same(twin.reset()[0], env.reset()[0])


def test_reset_draws_only_training_maps_and_both_seats():
    env, seeds, seats = gym.make(STRATEGY), set(), set()
    for seed in range(10):
        for given in (seed, None):
            env.reset(seed=given)
            seeds.add(game_of(env).seed), seats.add(game_of(env).studied)
    assert len(seeds) == 20 and min(seeds) >= 2**21 and seats == {0, 1}


def test_the_levers_matter():
    def mean_figures(plan, stance, build):
        action = np.zeros((20, 24), int)
        action[:, :14], action[:, 14:20], action[:, 22] = plan, stance, build
        envs = gym.make_vec(
            STRATEGY,
            20,
            opponent="idle",
            game={"base": "duel", "seats": [{"advances": ["Iron Working", "Bronze Working"]}] * 2},
        )
        envs.reset(seed=0)
        for _ in range(45):
            observation = envs.step(action)[0]
        defence, attack, cities = observation["strength"][:, 0, 0].mean(0)
        return {"cities": cities, "attack": attack, "defence": defence}

    expand, rush, dig_in = mean_figures(1, 1, 1), mean_figures(2, 1, 2), mean_figures(3, 1, 3)
    for best, measure in ((expand, "cities"), (rush, "attack"), (dig_in, "defence")):
        assert sorted(figures[measure] for figures in (expand, rush, dig_in))[1] < best[measure]


@every_id
def test_rendering(env_id):
    pictures, text = (gym.make(env_id, render_mode=mode) for mode in ("rgb_array", "ansi"))
    pictures.reset(seed=0), text.reset(seed=0)
    first = pictures.render()
    follow_expert(pictures, pictures.reset(seed=0)[1], 40)
    assert first.shape == (512, 768, 3) and first.dtype == np.uint8
    assert pictures.render().mean() > first.mean()  # the fog lifts
    assert text.render().startswith("Turn 0\n") and len(text.render().splitlines()) == 21


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "dual"}, "neither a file nor one of"),
        ({"opponent": "clasic"}, "did you mean 'classic'"),
        ({"opponent": []}, "empty"),
        ({"difficulty": 5}, "difficulty"),
        ({"seat": 2}, "seats are 0 to 1"),
        ({"reward": "dense"}, "'outcome', 'shaped', 'growth' or a function"),
        ({"gamma": 0}, "gamma"),
        ({"info": "numbers"}, "'numeric' or None"),
        ({"expert": "random"}, "expert is classic or a policy"),
        ({"game": []}, "list of games"),
        ({"game": ["duel", "siege"], "seat": 1}, "seat 0's"),
        ({"game": {"players": [2, 4]}, "seat": 2}, "seats are 0 to 1"),
        ({"maps": 0}, "maps is a whole number"),
        ({"maps": 2.5}, "maps is a whole number"),
        ({"observe": ["tiles"]}, "'map' and 'entities'"),
        ({"dtype": "int8"}, "'float32' or 'uint8'"),
        ({"game": "siege", "seat": 1}, "seat 0's"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        gym.make(STRATEGY, **arguments)


def test_importing_and_playing_loads_no_torch():
    code = (
        "import sys, gymnasium, hegemon; gymnasium.make('Hegemon/Orders-v0').reset(); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

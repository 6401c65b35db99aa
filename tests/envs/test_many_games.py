"""What every id takes for learning over many games: lists, ranges, maps, more keys, experts and positions."""

import gymnasium as gym
import numpy as np
import pytest
from episodes import follow_expert, game_of
from positions import EXPERTS, IDS, played, same
from sample_bots import Wanderer
from sb3_contrib import MaskablePPO
from seats import sum_of
from tiny_recipes import tiny

import hegemon
from hegemon.arena.measuring import plan_contest
from hegemon.configs.games import load_game
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum

STRATEGY, ORDERS, EMPIRE, COMMAND = IDS
every_id = pytest.mark.parametrize("env_id", IDS)
RANGED = {"base": "duel", "map": {"width": [20, 40], "height": [16, 24]}, "players": [2, 4], "max_turns": [10, 20]}


@every_id
def test_a_smaller_game_of_a_list_is_itself_in_the_north_west_corner(env_id):
    mixed = gym.make(env_id, game=["siege", "alliance", "duel"], observe=["map"], max_turns=30)
    names = set()
    for seed in range(16):
        observation, info = mixed.reset(options={"game_seed": seed, "seat": 0})
        name = mixed.unwrapped._batch.matches[0].spec.name
        alone = gym.make(env_id, game=name, observe=["map"], max_turns=30)
        plain = alone.reset(options={"game_seed": seed, "seat": 0})[0]
        for _ in range(10):
            assert observation in mixed.observation_space
            for key, array in plain.items():
                room = np.subtract(observation[key].shape, array.shape)
                assert np.array_equal(observation[key], np.pad(array, [(0, more) for more in room])), key
            plain = alone.step(info["expert_action"])[0]
            observation, _, over, _, info = mixed.step(info["expert_action"])
            if over:
                break
        names.add(follow_expert(mixed, info)[2]["game"])
    assert names == {"siege", "alliance", "duel"}


def test_each_game_of_a_list_has_its_own_rival_and_number():
    envs = gym.make_vec(COMMAND, 12, game=["duel", "defend"], info="numeric", workers=2)
    info = envs.reset(seed=0)[1]
    envs.close()
    assert set(info["game"]) == {0, 1} and np.array_equal(info["opponent"], info["game"])


def test_ranges_are_drawn_by_the_seed_and_reach_both_ends():
    spec = load_game(RANGED)
    games = [spec.drawn(seed) for seed in range(150)]
    assert {game.scenario.map.grid.width for game in games} == set(range(20, 41))
    assert {game.seats for game in games} == {2, 3, 4}
    assert load_game(spec.document).drawn(7).fingerprint == games[7].fingerprint != spec.fingerprint
    assert load_game(RANGED, max_turns=5).drawn(0).scenario.max_turns == 5


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"players": [4, 2]}, r"players: a range is .*\[least, most\]"),
        ({"map": {"width": [20, 30, 40]}}, "map.width: a range is"),
        ({"map": {"width": [4, 30]}}, "map.width: input should be greater"),
        ({"players": [2, 9]}, "players: input should be less"),
        ({"players": [2, 4], "alliances": [[0, 3]]}, "no seat 3"),
    ],
)
def test_a_bad_range_is_named(keys, message):
    with pytest.raises(ValueError, match=message):
        load_game(keys)


@every_id
def test_ranges_in_every_form(env_id):
    env, both = gym.make(env_id, game=RANGED, opponent=EXPERTS[env_id]), hegemon.make_aec_env(env_id, game=RANGED)
    for seed in range(4):
        observation, info = env.reset(options={"game_seed": seed, "seat": 1})
        assert observation in env.observation_space
        assert follow_expert(env, info)[2]["checksum"] == checksum(played(RANGED, seed, EXPERTS[env_id], studied=1))
        both.reset(options={"game_seed": seed})
        assert len(both.agents) == game_of(env).civilizations


def test_a_contest_on_ranges_judges_against_each_maps_own_equal(tmp_path):
    result = hegemon.evaluate("idle", vs="idle", game=RANGED, maps=30, out=tmp_path / "result")
    assert result["score"] == pytest.approx(result["even"]) and 0.25 < result["even"] < 0.5
    assert hegemon.take_seat(RANGED, seed=3).view.width == load_game(RANGED).drawn(3).scenario.map.grid.width


def test_training_on_a_list_with_ranges(cli):
    recipe = tiny(EMPIRE, game=["duel", RANGED])
    assert cli("train", recipe, "--out", "run").code == 0
    assert cli("train", recipe, "--out", "run", "--resume", "--steps", 600).code == 0
    assert "trained on duel and a game of" in cli("evaluate", "run", "--game", "siege", "--maps", 1).out


def test_maps_limits_the_seeds_and_a_vector_takes_a_list_of_them():
    envs = gym.make_vec(COMMAND, 40, maps=3, info="numeric")
    assert set(envs.reset(seed=0)[1]["game_seed"]) == {2**21, 2**21 + 1, 2**21 + 2}
    assert list(envs.reset(options={"game_seed": list(range(40))})[1]["game_seed"]) == list(range(40))
    with pytest.raises(ValueError, match="one entry for each"):
        envs.reset(options={"game_seed": [1, 2]})


@every_id
def test_bytes_and_more_keys_change_nothing_else(env_id):
    plain, full = gym.make(env_id), gym.make(env_id, observe=["entities", "map"], dtype="uint8")
    (floats, info), (as_bytes, _) = plain.reset(seed=0), full.reset(seed=0)
    for _ in range(30):
        assert as_bytes in full.observation_space and full.unwrapped.state() in full.unwrapped.state_space
        assert as_bytes.keys() - floats.keys() == {"map", "units", "cities"}
        assert all(np.array_equal(np.rint(255 * floats[key]), as_bytes[key]) for key in floats)
        as_bytes = full.step(info["expert_action"])[0]
        floats, *_, info = plain.step(info["expert_action"])


def test_the_map_and_the_entities_are_those_of_the_view(tmp_path):
    seat = hegemon.take_seat("modern")
    while not seat.view.foreign_cities:
        seat.play_out(turns=5)
    seat.save(tmp_path / "position")
    env = gym.make(COMMAND, game="modern", observe=["map", "entities"], dtype="uint8").unwrapped
    observation, view, names = (
        env.reset(options={"position": tmp_path / "position"})[0],
        seat.view,
        env.observation_names,
    )
    planes = dict(zip(names["map"], observation["map"], strict=True))
    assert np.array_equal(planes["terrain"].astype(int) - 1, view.map["terrain"])
    for name in ("road", "irrigation", "mine", "resource", "shore"):
        assert np.array_equal(planes[name] > 0, view.map[name] > 0), name
    for key, things in (("units", view.units + view.foreign_units), ("cities", view.cities + view.foreign_cities)):
        rows = observation[key][observation[key][:, 0] > 0]
        places = np.ceil(
            rows[:, [names[key].index("x"), names[key].index("y")]] / 255 * [view.width - 1, view.height - 1] - 0.01
        )
        assert sorted(map(tuple, places.tolist())) == sorted(thing.at for thing in things) and view.foreign_cities


class Mapper(hegemon.Bot):
    env_id = COMMAND
    env_arguments = {"observe": ["map"], "dtype": "uint8"}  # noqa: RUF012

    def act(self, observation, mask):
        assert observation["map"].dtype == np.uint8 and "units" not in observation
        return int(observation["map"].sum()) % mask.sum()


def test_a_model_plays_with_the_keys_and_the_room_that_it_was_trained_with(tmp_path):
    envs = hegemon.make_sb3_env(ORDERS, 2, game=["duel", "siege"], observe=["entities"])
    MaskablePPO("MultiInputPolicy", envs, n_steps=8, batch_size=16, n_epochs=1).learn(16).save(tmp_path / "model.zip")
    assert hegemon.evaluate(tmp_path / "model.zip", game="siege", maps=2)["games"] == 2


@pytest.mark.parametrize(
    ("env_id", "expert", "arguments"),
    [
        (STRATEGY, "ppo-strategy", {}),
        (STRATEGY, "random-strategy", {}),
        (ORDERS, "ppo-orders", {"dtype": "uint8"}),
        (Wanderer.env_id, "sample_bots:Wanderer", {}),
        (COMMAND, "test_many_games:Mapper", {"observe": ["map", "entities"]}),
    ],
)
def test_following_any_expert_gives_its_game(env_id, expert, arguments):
    expected = checksum(played("duel", 2, expert, "classic", max_turns=40))
    env = gym.make(env_id, expert=expert, max_turns=40, **arguments)
    both = hegemon.make_aec_env(env_id, players=["agent", "classic"], expert=expert, max_turns=40, **arguments)
    info = env.reset(options={"game_seed": 2, "seat": 0})[1]
    both.reset(options={"game_seed": 2})
    while "outcome" not in info:
        assert np.array_equal(both.last()[4]["expert_action"], info["expert_action"])
        both.step(info["expert_action"])
        info = env.step(info["expert_action"])[4]
    assert info["checksum"] == expected


@pytest.mark.parametrize(
    ("env_id", "expert", "reason"),
    [
        (COMMAND, "classic", "presses keys"),
        (ORDERS, "ppo-empire", "plays Hegemon/Empire"),
        (COMMAND, Mapper, "observe="),
    ],
)
def test_an_expert_that_cannot_answer_is_refused(env_id, expert, reason):
    with pytest.raises(ValueError, match=reason):
        gym.make(env_id, expert=expert)


@every_id
def test_any_id_can_do_without_an_expert(env_id):
    with_one, without = (gym.make(env_id, **given).reset(seed=0) for given in ({}, {"expert": None}))
    assert same(with_one[0], without[0]) and with_one[1].keys() - without[1].keys() == {"expert_action"}


@pytest.fixture
def position(tmp_path):
    seat = hegemon.take_seat("duel", "skirmish-turtle", seed=4, seat=1, max_turns=70)
    seat.play_out("classic", 30)
    seat.save(tmp_path / "position")
    return seat, {"position": tmp_path / "position"}


@every_id
def test_an_episode_from_a_position_goes_on_as_its_script_would(env_id, position):
    seat, options = position
    seat.play_out(EXPERTS[env_id])
    env = gym.make(env_id, game="islands")
    observation, info = env.reset(options=options)
    assert observation in env.observation_space
    assert info["turn"] == 30 or (env_id == ORDERS and 30 < info["turn"] < 35)  # there, a unit must need orders
    info = follow_expert(env, info)[2]
    assert [info[key] for key in ("checksum", "opponent", "game", "seat")] == [
        sum_of(seat),
        "skirmish-turtle",
        "duel",
        1,
    ]
    assert env.reset()[1]["turn"] == 0


def test_a_position_in_the_other_forms_and_against_another_rival(position):
    envs = gym.make_vec(COMMAND, 2, workers=2, opponent="marshal", info="numeric")
    info = envs.reset(options=position[1])[1]
    envs.close()
    assert [list(info[key]) for key in ("turn", "opponent", "game")] == [[30, 30], [0, 0], [-1, -1]]
    both = hegemon.make_aec_env(COMMAND)
    both.reset(options=position[1])
    for _ in both.agent_iter():
        *_, over, _, info = both.last()
        both.step(None if over else info["expert_action"])
    assert info["turn"] > 30


@pytest.mark.parametrize(
    ("arguments", "options", "reason"),
    [({"game": "siege"}, {}, "no room"), ({"fog": False}, {}, "fog=True"), ({}, {"seat": 0}, "its own seat")],
)
def test_a_position_that_does_not_fit_is_refused(position, arguments, options, reason):
    with pytest.raises(ValueError, match=reason):
        gym.make(EMPIRE, **arguments).reset(options=position[1] | options)


def test_a_network_as_the_rival_plays_the_game_of_a_contest_whatever_else_is_in_the_batch():
    game, seeds = {"base": "duel", "max_turns": 25}, [0, 1, 2]
    envs = gym.make_vec(COMMAND, 3, game=game, opponent="ppo-command")
    info, checksums = envs.reset(options={"game_seed": seeds, "seat": 0})[1], {}
    while len(checksums) < 3:
        *_, terminated, _, info = envs.step(info["expert_action"])
        checksums = {slot: info["checksum"][slot] for slot in terminated.nonzero()[0]} | checksums
    contest = plan_contest("evaluate", load_game(game), ["marshal"], "ppo-command", 0, 3, False)
    for seed in seeds:
        play_on([match := contest.deal(0, seed, 0)])
        assert checksums[seed] == checksum(match.game)

"""What a seat cannot see must change neither its observation nor its mask."""

import copy
from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest
from eager import Eager, calm_action, eager_action
from episodes import follow_expert, game_of
from positions import EXPERTS, IDS, MELEE, everything_in, random_legal, same
from sample_games import SPACE_RACE
from scrambling import scramble

import hegemon
from hegemon.play import players
from hegemon.play.drivers import observe


def fresh_view(batch):
    batch.policy_seats[0].briefed_on = -2  # or the turn's stored picture would pass for honest
    sight = observe(batch.policy_seats)
    return {"observation": sight.observations, "mask": sight.masks, "potential": sight.numbers[:, 2]}


@pytest.mark.parametrize("env_id", IDS)
@pytest.mark.parametrize("game", ["duel", "world", "alliance", pytest.param(MELEE | {"alliances": []}, id="melee")])
def test_hidden_things_do_not_show(env_id, game):
    env, chance, changes = (
        gym.make(env_id, game=game, observe=["map", "entities"]).unwrapped,
        np.random.default_rng(0),
        0,
    )
    info = env.reset(seed=2)[1]
    for _ in range(12):
        info = follow_expert(env, info, 9 if env_id == IDS[0] else 37)[2]
        if "outcome" in info:
            info = env.reset()[1]
        honest, altered = copy.deepcopy(env._batch), copy.deepcopy(env._batch)
        changes += scramble(altered.matches[0].game, info["seat"], chance)
        assert same(fresh_view(honest), fresh_view(altered))
        assert honest.states() != altered.states()
    assert changes > 20


@pytest.mark.parametrize("env_id", IDS[2:])
def test_nor_do_they_show_through_spaceships_and_offers(env_id):
    env, chance = gym.make(env_id, game=SPACE_RACE, opponent=Eager).unwrapped, np.random.default_rng(0)
    unlit = {"ship_progress", "ship_flying", "advances_ahead", "offers"}
    observation, info = env.reset(seed=0)
    while "outcome" not in info:
        view = env._batch.policy_seats[0].view
        if chance.random() < 0.1 or any(map(view.offer_from, range(view.civilizations))):
            honest, altered = copy.deepcopy(env._batch), copy.deepcopy(env._batch)
            scramble(altered.matches[0].game, view.seat, chance)
            assert same(fresh_view(honest), fresh_view(altered))
            shown = np.array(env.observation_names["empire"])[observation["empire"] > 0]
            unlit -= {name.partition(":")[2] for name in shown if name.startswith("rival")}
        usual = calm_action(env, observation) if env_id == IDS[3] else info["expert_action"]
        observation, *_, info = env.step(eager_action(env, observation, info["action_mask"], usual, chance))
    assert not unlit


@pytest.mark.parametrize("env_id", IDS)
def test_without_fog_the_observation_is_the_state(env_id):
    foggy, clear = (gym.make(env_id, fog=fog, game="siege").unwrapped for fog in (True, False))
    seen, all_seen = foggy.reset(seed=0)[0], clear.reset(seed=0)[0]
    state = foggy.state()
    if env_id == IDS[3]:  # what the staff has worked out stays as the seat has it
        noted = np.isin(foggy.observation_names["subject"], ["room", "room_overseas", "land_unknown", "sea_unknown"])
        assert np.array_equal(state["choices"], seen["choices"])
        assert np.array_equal(state["subject"][noted], seen["subject"][noted])
        state["choices"], state["subject"][noted] = all_seen["choices"], all_seen["subject"][noted]
    assert same(all_seen, state) and not same(all_seen, seen)


@pytest.mark.parametrize("env_id", IDS)
def test_the_view_is_the_same_from_either_seat(env_id, monkeypatch):
    lore = players.load_lore()  # with one leader, the script that builds for the agent is the same in both seats
    monkeypatch.setattr(players, "load_lore", lambda: replace(lore, leaders=lore.leaders[:1]))
    land = ["..............", ".gAgpfgggpgBg.", ".gghgggggggpg.", ".............."]
    ours = {"cities": [{"size": 3}], "units": [{"unit": "Legion", "at": [6, 1]}], "gold": 30}
    theirs = {"cities": [{"size": 2}], "units": [{"unit": "Phalanx", "at": [7, 2], "fortified": True}]}
    views = []
    for seat in (0, 1):
        text = "\n".join(land).replace("A", str(seat)).replace("B", str(1 - seat))
        game = {"map": {"text": text}, "seats": [theirs, ours] if seat else [ours, theirs]}
        env = gym.make(env_id, game=game, opponent="idle", **({"expert": None} if env_id == IDS[2] else {}))
        observation, info = env.reset(options={"game_seed": 0, "seat": seat})
        if env_id == IDS[1]:  # the unit's target is the script's, which has chance of its own
            observation["decision"][-6:] = info["action_mask"][-1] = 0
        views.append(observation | {"mask": info["action_mask"]})
    assert views[0]["strength"][1].any()
    assert same(*views)


@pytest.mark.parametrize("env_id", IDS)
def test_what_lies_just_out_of_sight_does_not_tint_what_is_in_sight(env_id):
    """A site's true value depends on the terrain and cities round it."""
    views = []
    for beyond, rival_city in (("gg", [9, 1]), ("gm", [3, 1])):
        text = "\n".join(f"g{middle}g{beyond}gggg{end}" for middle, end in ("gg", "01", "gg"))
        seats = [{}, {"cities": [{"at": rival_city}]}]
        env = gym.make(env_id, game={"map": {"text": text}, "seats": seats}, opponent="idle")
        observation, info = env.reset(options={"game_seed": 0, "seat": 0})
        views.append(observation | {"mask": info["action_mask"]})
    assert same(*views)


@pytest.mark.parametrize("env_id", IDS)
def test_observing_changes_nothing(env_id):
    env = gym.make(env_id, game="alliance").unwrapped
    info = env.reset(seed=1)[1]
    for _ in range(6):
        policy_seat = env._batch.policy_seats[0]
        before = everything_in(policy_seat)
        observe([policy_seat])
        policy_seat.unfogged()
        assert everything_in(policy_seat) == before
        info = follow_expert(env, info, 7)[2]


@pytest.mark.parametrize("env_id", IDS)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_pettingzoo_form_sees_what_the_gymnasium_form_sees(env_id, seat):
    env = gym.make(env_id, seat=seat, max_turns=12, opponent=EXPERTS[env_id]).unwrapped
    both = hegemon.make_aec_env(env_id, max_turns=12)
    observation, info = env.reset(options={"game_seed": 3})
    both.reset(options={"game_seed": 3})
    assert both.observe(f"player_{seat}")["fog_map"][env.observation_names["fog_map"].index("scouted")].any()
    while "outcome" not in info:
        while both.agent_selection != f"player_{seat}":
            both.step(both.infos[both.agent_selection]["expert_action"])
        assert same(both.observe(both.agent_selection), observation)
        both.step(info["expert_action"])
        observation, *_, info = env.step(info["expert_action"])


@pytest.mark.parametrize("game", ["world", pytest.param(MELEE, id="melee")])
def test_at_every_decision_a_seat_knows_what_lies_beside_its_units_and_cities(game):
    env, chance = gym.make(IDS[2], game=game).unwrapped, np.random.default_rng(0)
    info = env.reset(seed=0)[1]
    for step in range(1200):
        view, world = env._batch.policy_seats[0].view, game_of(env).world
        for centre in {thing.tile for thing in [*view.me.units, *view.me.cities]}:
            for tile in (tile for tile in view.grid.square(centre, 1) if tile >= 0):
                assert view.in_sight(tile) and view.intel.terrain[tile] == world.terrain[tile]
                assert view.units_on(tile) == game_of(env).stacks[tile]
                assert view.intel.has_city[tile] == game_of(env).has_city(tile)
        info = env.step(info["expert_action"] if step % 4 else random_legal(env, info["action_mask"], chance))[4]
        if "outcome" in info:
            info = env.reset()[1]

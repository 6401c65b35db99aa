"""A `Commander`, and `marshal`, wherever a player is asked for."""

import copy
import functools
import json
import pickle
import sys

import gymnasium as gym
import pytest
from paths import ROOT, SUPPORT
from positions import IDS, played
from sample_commanders import Dabbler
from seats import build_ship, in_talks, offer_to, sum_of, take_first_choices
from snippets import BLOCK

import hegemon
from hegemon.arena.replays.replay import read_replay
from hegemon.sim.checksum import checksum

DABBLER = "sample_commanders:Dabbler"
SHORT = ("--max-turns", 12)


def test_a_commander_plays_the_game_that_the_same_calls_on_a_seat_would():
    seat = hegemon.take_seat(seed=5, max_turns=25)
    take_first_choices(seat, 25)
    for name in (DABBLER, "sample_commanders:Punctual"):
        assert checksum(played("duel", 5, f"{name}:among=1", "classic", max_turns=25)) == sum_of(seat)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda seat: seat.save("position"), "cannot save the real game"),
        (lambda seat: seat.play_out(), "cannot call play_out"),
        (copy.deepcopy, "cannot copy the real game"),
        (pickle.dumps, "cannot copy the real game"),
        (lambda seat: (seat.end_turn(), seat.set_rates(5, 0)), "turn is over"),
        (lambda seat: [seat.end_turn() for _ in iter(lambda: seat.outcome, "win")], "play_turn plays one turn"),
    ],
)
def test_what_a_commander_may_not_do(call, reason):
    class Overreacher(hegemon.Commander):
        def play_turn(self, seat):
            call(seat)

    with pytest.raises(RuntimeError, match=f"Overreacher failed: .*{reason}"):
        played("duel", 0, Overreacher, "idle")


def test_each_seat_of_each_game_gets_an_instance_and_a_seed_of_its_own():
    met = []

    class Witness(hegemon.Commander):
        def reset(self, seed):
            self.seed = seed

        def play_turn(self, seat):
            met.append((self, self.seed, seat.view.seat))

    hegemon.evaluate(Witness, "idle", maps=1, game="alliance", max_turns=2)
    assert len(met) == 8 and len(set(met)) == len({seed for _, seed, _ in met}) == 4


def test_a_failing_commander_is_blamed_with_its_line(cli):
    result = cli("evaluate", "sample_commanders:Clumsy", "--maps", 1)
    message = " ".join(result.err.split())
    assert result.code != 0 and "unknown advance 'Alchemy'" in message and "sample_commanders.py, line" in message


def test_contests_give_the_same_in_workers_and_say_what_each_player_sees():
    here, there = (
        hegemon.evaluate(functools.partial(Dabbler, among=3), "marshal", maps=2, max_turns=3, workers=workers)
        for workers in (1, 2)
    )
    assert [entry["sees"] for entry in here["conditions"]] == ["only its view"] * 2
    assert all(here[key] == there[key] for key in here if "second" not in key)


def test_the_commands_take_commanders_and_marshal(cli, tmp_path):
    assert "marshal" in cli("list", "--json").json["players"]
    assert cli("play", f"{DABBLER}:among=3", "marshal", *SHORT, "--record", "game.json.gz").code == 0
    assert cli("view", "game.json.gz", "--out", "game.html").code == 0
    assert read_replay(tmp_path / "game.json.gz").players[1] == "marshal" and (tmp_path / "game.html").exists()
    assert cli("compare", DABBLER, "marshal", "--vs", "classic", "--maps", 2, *SHORT).code == 0
    assert cli("tournament", DABBLER, "marshal", "idle", "--maps", 2, *SHORT).code == 0


@pytest.mark.parametrize("env_id", IDS)
def test_a_commander_as_the_opponent_in_an_environment_that_is_copied(env_id):
    env = gym.make(env_id, opponent=Dabbler, max_turns=12, seat=1).unwrapped
    info = env.reset(seed=0)[1]
    info = env.step(info["expert_action"])[4]
    ends = []
    for each in (copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env):
        last = info
        while "outcome" not in last:
            last = each.step(last["expert_action"])[4]
        game = each._batch.matches[0].game
        ends.append(checksum(game))
    assert len(set(ends)) == 1 and game.players[0].cities


def test_a_commander_in_the_other_forms():
    vector = gym.make_vec(IDS[0], 2, opponent=[DABBLER, "sample_commanders:Punctual"], max_turns=4, workers=2)
    info = vector.reset(seed=0)[1]
    for _ in range(4):
        *_, ended, _, info = vector.step(info["expert_action"])
    vector.close()
    assert ended.all()
    both = hegemon.make_aec_env(IDS[0], players=[Dabbler, "agent"], max_turns=4)
    both.reset(seed=0)
    for agent in both.agent_iter():
        both.step(None if both.terminations[agent] else both.infos[agent]["expert_action"])
    assert both._match.game.turn == 4 and both._match.game.players[0].cities


def test_training_against_a_commander(cli, tmp_path):
    recipe = {
        "opponents": [DABBLER, "marshal"],
        "ppo": {"num_envs": 2, "n_steps": 4, "batch_size": 8},
        "max_turns": 2,
        "env": IDS[0],
        "steps": 1,
        "validation_maps": 1,
    }
    (tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
    result = cli("train", "recipe.yaml", "--out", "run")
    assert result.code == 0, result.err


@pytest.mark.parametrize(
    ("env_id", "expert"), [*((env_id, Dabbler) for env_id in IDS), *((env_id, "marshal") for env_id in IDS[:3])]
)
def test_whoever_commands_whole_turns_cannot_be_the_expert(env_id, expert):
    with pytest.raises(ValueError, match="gives a whole turn's orders at once"):
        gym.make(env_id, expert=expert)


@pytest.mark.slow
def test_a_commander_on_ray(isolated, tmp_path):
    arguments = ["evaluate", DABBLER, "--vs", "marshal", "--maps", 2, *SHORT, "--json"]
    command = [sys.executable, "-m", "hegemon", *arguments, "--ray", "local"]
    on_ray = json.loads(isolated(command, cwd=SUPPORT).splitlines()[-1])
    assert on_ray["score"] == hegemon.evaluate(DABBLER, "marshal", maps=2, max_turns=12)["score"]


def test_the_guides_commander_plays_on_where_there_are_deals_and_spaceships():
    guide = {}
    exec(BLOCK.search((ROOT / "docs" / "commander.md").read_text())[3], guide)
    seat = in_talks(spaceship=True)
    offer_to(seat, "peace", 50)
    build_ship(seat, 0, (4, 2, 3))
    guide["Charioteer"]().play_turn(seat)
    assert not {"talks", "offer", "spaceship"} & {subject.kind for subject in seat.waiting}


def test_the_guides_commander_beats_classic():
    guide = {}
    exec(BLOCK.search((ROOT / "docs" / "commander.md").read_text())[3], guide)
    assert hegemon.evaluate(guide["Charioteer"], "classic", maps=10, seed=5000)["score"] > 0.5

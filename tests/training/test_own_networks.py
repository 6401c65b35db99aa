"""A user's own network in a recipe, and its run as a player."""

import json
import shutil
import sys
from pathlib import Path

import gymnasium as gym
import pytest
import safetensors.torch
import sample_networks
import torch
from paths import FIXTURES, ROOT, SUPPORT
from run_folders import weights_of
from tiny_recipes import tiny

from hegemon.agents.networks.actor_critic import Spaces
from hegemon.agents.runs.record import read_run
from hegemon.configs.games import load_game
from hegemon.configs.recipe_files import load_recipe
from hegemon.play.players import find_player
from hegemon.training import trainer
from hegemon.training.collecting import rollouts

COMMAND, STRATEGY = "Hegemon/Command-v1", "Hegemon/Strategy-v0"
FLAT = {"class": "sample_networks:Flat"}
RUN = Path("run")
BRIEFLY = ("--maps", 1, "--max-turns", 3, "--json")


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(trainer.curves, "picture", lambda _: b"")


def test_it_imitates_plays_itself_resumes_and_teaches(cli):
    keys = {"network": FLAT | {"Hidden": 17}, "observe": ["Entities", "map"], "max_turns": 4}
    ppo = {"num_envs": 4, "n_steps": 8, "batch_size": 32, "optimizer": "muon"}
    recipe = tiny(COMMAND, steps=96, imitation={"share": 0.4}, self_play=0.5, ppo=ppo, **keys)
    assert cli("train", recipe, "--out", RUN).code == 0
    before = weights_of(RUN, "last")
    assert cli("train", recipe, "--out", RUN, "--resume", "--steps", 128, "--json").json["steps"] == 128
    assert not torch.equal(before, weights_of(RUN, "last"))
    assert read_run(RUN).recipe["network"] == keys["network"]
    assert cli("evaluate", RUN, *BRIEFLY).json["games"] == 2

    taught = {"imitation": {"share": 1, "cloning": 1, "expert": "run"}, "steps": 32, "ppo": ppo}
    assert cli("train", tiny(COMMAND, start_from="run", **taught, **keys), "--out", "pupil").code == 0
    assert "with observe: [map, entities]" in cli("train", tiny(COMMAND, **taught), "--out", "blind").err


def test_the_run_plays_as_the_class_does_with_its_weights(cli):
    cli("train", tiny(COMMAND, network=FLAT, observe=["map"], steps=64, max_turns=3), "--out", RUN)
    envs = gym.make_vec(COMMAND, 3, observe=["map"])
    observations, infos = envs.reset(seed=0)
    masks = infos["action_mask"]
    network = sample_networks.Flat(Spaces({key: rows.shape[1:] for key, rows in observations.items()}, {}, {}, 16))
    network.load_state_dict(safetensors.torch.load_file(RUN / "policy.safetensors"))
    given = {key: torch.tensor(rows) for key, rows in observations.items()}
    logits, values = network.eval()(given, torch.tensor(masks).bool())
    policy = find_player(RUN, greedy=True).policy
    answers = policy.answer(policy.layout_on(load_game("duel").scenario.map.grid), [None] * 3, observations, masks)
    assert answers.logits == pytest.approx(logits.detach().numpy(), abs=1e-6)
    assert answers.values == pytest.approx(values.detach().numpy().ravel(), abs=1e-6)


def test_it_gets_whole_maps_with_smaller_ones_padded_and_is_told_of_larger_ones(cli, monkeypatch):
    monkeypatch.setattr(rollouts, "MOST_DENSE_BLOCKS", 1)  # a built-in network would get only the known blocks
    assert cli("train", tiny(STRATEGY, network=FLAT, steps=64, max_turns=3), "--out", RUN).code == 0
    assert cli("evaluate", RUN, "--game", "siege", *BRIEFLY).code == 0
    refusal = cli("play", RUN, "--game", "world", "--max-turns", 3)
    assert refusal.code == 2 and "made for maps of up to 32 x 20 tiles" in refusal.err


def test_a_run_imports_nothing_until_the_user_names_it(cli, monkeypatch):
    shutil.copy(SUPPORT / "sample_networks.py", "vouched_for.py")
    cli("train", tiny(COMMAND, network={"class": "vouched_for:Flat"}, steps=64, max_turns=3), "--out", RUN)
    del sys.modules["vouched_for"]
    for command in (["evaluate", RUN, *BRIEFLY], ["train", tiny(COMMAND, opponents=["run"]), "--out", "other"]):
        refusal = cli(*command)
        assert refusal.code == 2 and "add --import vouched_for" in refusal.err and "vouched_for" not in sys.modules
    assert cli("evaluate", RUN, *BRIEFLY, "--import", "vouched_for").json["games"] == 2
    del sys.modules["vouched_for"]

    stored = json.loads((RUN / "run.json").read_text())
    (RUN / "run.json").write_text(json.dumps(stored | {"network": {"class": "pathlib:Path"}}))
    assert "not a subclass of hegemon.ActorCritic" in cli("play", RUN).err


@pytest.mark.parametrize("claim", [{"network": {"class": "stranger:Net"}}, {"opponents": ["stranger:Bot"]}])
def test_a_run_that_poses_as_a_shipped_recipes_cannot_bring_code_in(cli, claim):
    Path("stranger.py").write_text("open('imported', 'w').close()")
    shutil.copytree(FIXTURES / "format-1" / "run", RUN)
    stored = json.loads((RUN / "run.json").read_text())
    stored["recipe"] |= claim | {"description": load_recipe("strategy-duel").description}
    (RUN / "run.json").write_text(json.dumps(stored))
    refusal = cli("train", "strategy-duel", "--out", RUN, "--resume", "--steps", 10**6)
    assert "which strategy-duel does not have" in refusal.err and not Path("imported").exists()


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        ("sample_networks:Flat", "write it as {class: sample_networks:Flat}"),
        ({"class": "Flat"}, "is written module:Class"),
        ({"class": "nowhere:Flat"}, "No module named 'nowhere'"),
        ({"class": "sample_networks:Flta"}, "the module has no 'Flta'"),
        ({"class": "sample_networks:Plain"}, "not a subclass of hegemon.ActorCritic"),
        (FLAT | {"depth": 2}, "unexpected keyword argument 'depth'"),
        (FLAT | {"Hidden": float("inf")}, "'Hidden' must be text, a finite number"),
        (FLAT | {"Hidden": "many"}, "sample_networks.py, line"),
        *(
            ({"class": "sample_networks:Faulty", "fault": fault}, cause)
            for fault, cause in {
                "no values": "must return two tensors",
                "few logits": "logits have the shape (13, 4), and the masks (13, 16)",
                "many values": "values have the shape (13, 16), and must have (13,)",
                "squeezed": "values have the shape (), and must have (1,)",
                "nan": "not a number",
                "mixed rows": "with the other rows",
                "chance": "from call to call",
                "batch norm": "'norm' is a batch norm",
                "detached": "depend on no weight",
                "bad gradient": "the gradient of 'first.weight'",
                "not observed": "KeyError: 'map'",
            }.items()
        ),
    ],
)
def test_a_mistake_is_named_before_anything_is_trained(cli, network, cause):
    refusal = cli("train", tiny(COMMAND, network=network), "--out", RUN)
    assert refusal.code == 2 and cause in refusal.err and not RUN.exists()


def test_a_rollout_that_no_memory_holds_is_refused(cli):
    game = {"map": {"width": 512, "height": 512}}
    recipe = tiny(COMMAND, game=game, observe=["map"], ppo={"num_envs": 64, "n_steps": 4096})
    assert "lower num_envs or n_steps" in cli("train", recipe, "--out", RUN).err


def test_the_example_trains_and_plays_on_a_larger_map(cli):
    sys.path.append(str(ROOT / "examples"))
    example = load_recipe(ROOT / "examples" / "transformer.yaml").model_dump(include={"network", "observe"})
    assert cli("train", tiny(COMMAND, steps=64, max_turns=3, **example), "--out", RUN).code == 0
    assert cli("evaluate", RUN, "--game", "islands", "--import", "transformer", *BRIEFLY).json["games"] == 2

"""Whatever a recipe asks for is done or named, and a resumed run has all that it had."""

import json
import shutil
from pathlib import Path

import pytest
import torch
import yaml
from paths import FIXTURES
from run_folders import weights_of
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tiny_recipes import tiny

from hegemon.agents import SHIPPED
from hegemon.agents.runs.record import read_run
from hegemon.configs.files import packaged_names
from hegemon.configs.recipe_files import load_recipe
from hegemon.play.players import SCRIPTS, script_names, shipped_names
from hegemon.training import trainer
from hegemon.training.league import League
from hegemon.training.planning import plan_run

RUN = Path("run")


@pytest.fixture
def pools(monkeypatch):
    """For each rollout, the learner's weights and those of the different selves that it can meet."""
    seen, roll_out = [], trainer.Trainer._roll_out

    def spy(trainer):
        opponents = trainer.actors.here[0].games.batches[0].settings.opponents
        selves = {id(each): each.policy.network for each in opponents if each.policy}
        networks = [trainer.network, *selves.values()]
        seen.append([torch.nn.utils.parameters_to_vector(each.parameters()) for each in networks])
        return roll_out(trainer)

    monkeypatch.setattr(trainer.Trainer, "_roll_out", spy)
    return seen


def test_before_the_first_checkpoint_self_play_is_against_the_latest_weights(cli, pools):
    cli("train", tiny(self_play=1, checkpoints=1, steps=128), "--out", RUN)
    assert [torch.equal(*pool) for pool in pools] == [True, True] and not torch.equal(pools[0][0], pools[1][0])


def test_a_resumed_run_has_its_pool(cli, pools):
    cli("train", tiny(self_play=0.5, checkpoints=6, steps=384, max_turns=3), "--out", RUN)
    cli("train", "tiny.yaml", "--out", RUN, "--resume", "--steps", 448)
    expected = [weights_of(RUN, steps) for steps in range(128, 385, 64)]
    assert torch.equal(torch.stack(pools[-1][1:]), torch.stack(expected))


@pytest.mark.parametrize(("asked", "got"), [(0.01, 0.01), (0.33, 0.33), (0.99, 0.99), (1, 1), (1e-6, 1e-3)])
def test_a_share_of_self_play_is_not_rounded_away(asked, got):
    *selves, classic, idle = League({}, False, asked).tickets(["duel"], ["self"] * 3, ["classic", "idle"])
    assert sum(selves) / (sum(selves) + classic + idle) == pytest.approx(got) and classic == idle
    assert min(selves) > 0 and (classic > 0) == (asked < 1)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"curriculum": [1, 2, 3], "steps": 128}, "difficulty 3 gets none"),
        ({"imitation": {"share": 0.9}}, "PPO gets none"),
        ({"imitation": {"share": 0.1}}, "DAgger gets none"),
        ({"imitation": {"expert": "marshal"}}, "imitation.expert has no effect"),
        ({"imitation": {"anchor": 1, "cloning": 1}}, "imitation.cloning has no effect"),
        ({"imitation": {"share": 1, "anchor": 1}}, "imitation.anchor has no effect"),
        ({"game": "settle", "self_play": 0.5}, "self_play has no effect"),
        ({"league": True}, "league has no effect"),
        ({"opponents": ["classic", "idle", "random"]}, "validation_maps must be 3"),
    ],
)
def test_a_key_without_effect_is_named(cli, monkeypatch, keys, said):
    monkeypatch.setattr(trainer.Trainer, "run", lambda trainer: trainer.progress)
    (line,) = cli("train", tiny(**keys), "--out", RUN).err.splitlines()
    assert said in line


def test_every_key_of_a_shipped_recipe_has_its_effect():
    for name in packaged_names("recipes"):
        assert not plan_run(load_recipe(name), RUN, resume=False).notes, name


def test_no_curve_doubles_back_after_an_interruption(cli, monkeypatch):
    roll_out = trainer.Trainer._roll_out
    with monkeypatch.context() as patch:
        patch.setattr(trainer.Trainer, "_roll_out", lambda it: 1 / 0 if it.progress.steps == 320 else roll_out(it))
        with pytest.raises(ZeroDivisionError):
            trainer.train(load_recipe(tiny(steps=384)), RUN, False, lambda _: None)
    assert read_run(RUN).progress.steps == 192
    (RUN / "curves.png").unlink()
    cli("train", "tiny.yaml", "--out", RUN, "--resume")
    events, progress = EventAccumulator("run/tensorboard").Reload(), read_run(RUN).progress
    every = list(range(64, 385, 64))
    assert [event.step for event in events.Scalars("train/loss")] == every == [steps for steps, _ in progress.training]
    assert [event.step for event in events.Scalars("validation/score")] == [192, 384]
    assert (RUN / "curves.png").read_bytes() == trainer.curves.picture(progress)


def test_every_path_in_a_recipe_starts_from_its_folder(cli):
    Path("exp/first").mkdir(parents=True)
    Path("exp/duel").mkdir()
    for name in ("map.txt", "game.yaml", "rival.yaml"):
        Path("exp", name).touch()
    recipe = yaml.safe_load(Path(tiny()).read_text()) | {
        "game": ["duel", "game.yaml", {"Opponent": "rival.yaml", "map": {"file": "map.txt"}}],
        "opponents": ["first", "first@last", "first@1,024", "ppo-orders@last", "classic"],
        "imitation": {"expert": "first@last"},
        "map": "map.txt",
        "start_from": "duel",
    }
    Path("exp/recipe.yaml").write_text(yaml.safe_dump(recipe))
    read = load_recipe("exp/recipe.yaml")
    assert read.game == ["duel", "exp/game.yaml", {"Opponent": "exp/rival.yaml", "map": {"file": "exp/map.txt"}}]
    assert read.opponents == ["exp/first", "exp/first@last", "exp/first@1,024", "ppo-orders@last", "classic"]
    assert (read.imitation.expert, read.map, read.start_from) == ("exp/first@last", "exp/map.txt", "exp/duel")


@pytest.mark.parametrize("home", ["exp", "."])
def test_a_folder_beside_a_recipe_shadows_no_built_in_player(cli, home):
    built_in = [*SCRIPTS, *script_names(), *shipped_names(), "Marshal", "ppo-orders@last"]
    for name in built_in:
        Path(home, name.partition("@")[0]).mkdir(parents=True, exist_ok=True)
    recipe = yaml.safe_load(Path(tiny()).read_text()) | {
        "game": {"opponent": "marshal"},
        "opponents": [*built_in, "./marshal", "./ppo-orders@last"],
        "ally": "classic",
        "imitation": {"expert": "marshal"},
        "start_from": "ppo-strategy",
    }
    Path(home, "recipe.yaml").write_text(yaml.safe_dump(recipe))
    read = load_recipe(Path(home, "recipe.yaml"))
    assert read.opponents == [*built_in, f"{home}/marshal", f"{home}/ppo-orders@last"]
    assert (read.game, read.ally, read.start_from) == (recipe["game"], "classic", "ppo-strategy")
    assert read.imitation.expert == "marshal"


def test_a_run_counts_the_steps_of_all_that_it_started_from(cli):
    for name, start in (("a", None), ("b", "a"), ("c", "b")):
        cli("train", tiny(steps=64, start_from=start), "--out", name)
    shutil.rmtree("b")
    cli("train", "tiny.yaml", "--out", "c", "--resume", "--steps", 128)
    said = cli("evaluate", "c@last", "--maps", 1, "--max-turns", 1).out
    assert "for 256 steps in all, the last 128 steps on" in said


def test_steps_that_an_older_run_did_not_count_are_not_made_up(cli):
    shutil.copytree(FIXTURES / "format-1" / "run", "old")
    stored = json.loads(Path("old/run.json").read_text())
    stored["recipe"]["start_from"] = "gone"
    Path("old/run.json").write_text(json.dumps(stored))
    cli("train", tiny(steps=64, start_from="old", network={"width": 8}), "--out", RUN)
    for run in ("old", RUN):
        assert "whose steps are not known" in cli("evaluate", run, "--maps", 1, "--max-turns", 1).out


def test_a_shipped_policy_counts_the_steps_of_its_stages():
    for folder in SHIPPED.glob("ppo-*"):
        recipe, steps = load_recipe(folder.name), 0
        while recipe.start_from:
            recipe = load_recipe(Path(recipe.start_from).name)
            rollout = recipe.ppo.num_envs * recipe.ppo.n_steps
            steps += -(-recipe.steps // rollout) * rollout
        assert read_run(folder).earlier_steps == steps

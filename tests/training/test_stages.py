"""A recipe with `stages` is one run, whose games, rivals and settings change on the way."""

from pathlib import Path

import numpy as np
import pytest
import torch
from run_folders import weights_of
from tiny_recipes import tiny

from hegemon.agents.runs.record import read_run
from hegemon.configs.recipe_files import load_recipe
from hegemon.training import trainer
from hegemon.training.collecting.games import TrainingGames
from hegemon.training.collecting.mixture import Mixture
from hegemon.training.planning import games_of, plan_run

RUN = Path("run")
STAGES = [
    {"name": "main", "steps": 128, "imitation": {"share": 1}},
    {"name": "exploiter", "steps": 64, "opponents": ["main"]},
    {"steps": 128, "start_from": "main", "game": ["islands", "duel"], "shares": [1, 1]}
    | {"opponents": [["idle"], ["classic", "exploiter"]], "ppo": {"Learning rate": 0.01}},
]


def staged(stages=STAGES, **keys):
    return tiny(**{"steps": None, "stages": stages, "checkpoints": 1, "max_turns": 3, "critic": "state"} | keys)


def flat(network):
    return torch.nn.utils.parameters_to_vector(network.parameters()).detach()


@pytest.fixture
def rollouts(monkeypatch):
    """By the steps done before each: the weights, the learning rate, and each kind's game and rivals."""
    seen, roll_out = {}, trainer.Trainer._roll_out

    def spy(it):
        batches = it.actors.here[0].games.batches.values()
        kinds = {
            each.settings.specs[0].name: {rival.name: rival for rival in each.settings.opponents} for each in batches
        }
        seen[it.progress.steps] = flat(it.network), it.schedule.learning_rate(it.progress.steps), kinds
        return roll_out(it)

    monkeypatch.setattr(trainer.Trainer, "_roll_out", spy)
    return seen


def test_each_stage_has_its_own_games_rivals_schedule_and_first_weights(cli, rollouts):
    assert cli("train", staged(), "--out", RUN, "--json").json["steps"] == 320
    weights, rates, kinds = zip(*rollouts.values(), strict=True)
    assert rates == pytest.approx([0.002, 0.0011, 0.001, 0.01, 0.005])
    assert [{game: list(rivals) for game, rivals in each.items()} for each in kinds[1:4]] == [
        {"duel": ["classic"]},
        {"duel": ["main"]},
        {"islands": ["idle"], "duel": ["classic", "exploiter"]},
    ]
    main, exploiter = weights_of(RUN, 128), weights_of(RUN, 192)
    assert torch.equal(weights[2], main) and torch.equal(weights[3], main) and not torch.equal(main, exploiter)
    assert torch.equal(flat(kinds[2]["duel"]["main"].policy.network), main)
    assert torch.equal(flat(kinds[3]["duel"]["exploiter"].policy.network), exploiter)
    said = cli("evaluate", RUN, "--maps", 1, "--max-turns", 2).out
    assert "on duel and islands (max_turns 3) against the game's own rival, idle, classic and itself" in said


def test_the_policy_is_of_the_last_stage_even_if_an_earlier_one_validated_better(cli, monkeypatch):
    scores = iter([0.9, 0.5, 0.4, 0.3])
    monkeypatch.setattr(trainer.Trainer, "_score", lambda *_: next(scores))
    cli("train", staged([{"steps": 64}, {"steps": 192, "checkpoints": 3}]), "--out", RUN)
    assert read_run(RUN).progress.policy_steps == 128 and torch.equal(weights_of(RUN), weights_of(RUN, 128))


@pytest.mark.parametrize("stop", [128, 256])
def test_a_stopped_run_goes_on_in_its_stage(cli, monkeypatch, rollouts, stop):
    roll_out = trainer.Trainer._roll_out
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "SAVE_AFTER", 0)
        patch.setattr(trainer.Trainer, "_roll_out", lambda it: 1 / 0 if it.progress.steps == stop else roll_out(it))
        with pytest.raises(ZeroDivisionError):
            trainer.train(load_recipe(staged()), RUN, False, lambda _: None)
    assert cli("train", "tiny.yaml", "--out", RUN, "--resume", "--json").json["steps"] == 320
    assert [rate for _, rate, _ in rollouts.values()] == pytest.approx([0.002, 0.0011, 0.001, 0.01, 0.005])
    assert read_run(RUN).progress.stage_starts == [128, 192]
    assert not torch.equal(rollouts[256][0], weights_of(RUN, 128))  # `start_from` is not applied again


def test_a_stage_can_be_added_to_a_run_but_one_that_has_begun_cannot_be_changed(cli):
    cli("train", staged(STAGES[:1]), "--out", RUN)
    changed = [STAGES[0] | {"opponents": ["idle"]}, STAGES[1]]
    assert "has begun its stage 1" in cli("train", staged(changed), "--out", RUN, "--resume").err
    assert cli("train", staged(STAGES[:2]), "--out", RUN, "--resume", "--json").json["steps"] == 192
    assert "has done 192 steps already" in cli("train", "tiny.yaml", "--out", RUN, "--resume").err


def test_a_total_of_steps_is_shared_in_proportion_and_one_game_replaces_all():
    recipe = load_recipe(staged(), steps=3200, game="siege")
    assert [(stage.steps, stage.game, stage.shares) for stage in map(recipe.stage, range(3))] == [
        (1280, "siege", []),
        (1920, "siege", []),
        (3200, "siege", []),
    ]


@pytest.mark.parametrize(("name", "expert"), [("ppo-command", "finish"), ("ppo-strategy", "grown")])
def test_on_another_game_a_last_stage_still_learns_from_an_earlier_one(name, expert):
    recipe = load_recipe(name, game="siege")
    assert recipe.stage(len(recipe.stages) - 1).experts == [expert]


@pytest.mark.parametrize(("option", "game"), [((), "islands"), (("--game", "duel"), "duel")])
def test_a_resumed_run_keeps_to_the_games_that_it_was_begun_for(cli, option, game):
    cli("train", staged([{"steps": 64}, {"steps": 64, "game": "islands"}]), "--out", RUN, *option)
    assert cli("train", "tiny.yaml", "--out", RUN, "--resume", "--steps", 192).code == 0
    assert read_run(RUN).recipe["stages"][1]["game"] == game


@pytest.mark.parametrize(
    ("stage", "said"),
    [
        ({"steps": 64, "oponents": ["idle"]}, "did you mean 'opponents'"),
        ({"steps": 64, "network": {"width": 32}}, "a stage cannot have 'network'"),
        ({"opponents": ["idle"]}, "needs its steps"),
        ({"steps": 64, "name": "marshal"}, "the name marshal is taken"),
        ({"steps": 64, "start_from": "nobody"}, "names no earlier stage"),
        ({"steps": 64, "name": "last", "opponents": ["last"]}, "still to be trained"),
        ({"steps": 64, "name": "last", "imitation": {"expert": "last"}}, "still to be trained"),
        ({"steps": 64, "ppo": {"gamma": 2}}, "stage 2: ppo.gamma"),
        ({"steps": 64, "opponents": ["marshall"]}, "marshall"),
        ({"steps": 64, "imitation": {"expert": {"base": "marshal", "constants": {"armee": 1}}}}, "did you mean 'army'"),
        ({"steps": 64, "game": "agess"}, "agess"),
        ({"steps": 64, "opponents": [["idle"], []]}, "needs shares"),
    ],
)
def test_a_mistake_in_a_later_stage_is_named_before_any_training(cli, stage, said):
    refusal = cli("train", staged([{"steps": 64}, stage]), "--out", RUN)
    assert refusal.code == 2 and said in refusal.err and not (RUN / "run.json").exists()


def test_a_note_names_its_stage():
    (note,) = plan_run(load_recipe(staged([{"steps": 64}, {"steps": 64, "league": True}])), RUN, resume=False).notes
    assert note.startswith("Stage 2: league has no effect")


def test_each_game_has_its_own_expert_which_may_be_a_style_that_is_written_out():
    experts = ["marshal", {"base": "marshal", "forgo": ["government", "works"]}]
    keys = {"game": ["ages"] * 2, "shares": [1, 1], "imitation": {"share": 1, "expert": experts}}
    recipe = load_recipe(tiny("Hegemon/Command-v1", max_turns=60, opponents=["idle"], **keys))
    games = TrainingGames(recipe, Mixture(recipe, games_of(recipe)).kinds, [0, 1])
    games.reset([0, 0])
    players = [games.matches[slot].game.players[games.seats[slot]] for slot in (0, 1)]
    for _ in range(600):
        games.step(games.labels(), np.zeros(2))
    assert [player.government.name == "Despotism" for player in players] == [False, True]


def test_a_stage_learns_each_game_from_the_earlier_stage_that_it_names(cli, monkeypatch):
    experts, roll_out = {}, trainer.Trainer._roll_out

    def spy(it):
        experts[it.schedule.stage] = [batch.adviser for batch in it.actors.here[0].games.batches.values()]
        return roll_out(it)

    monkeypatch.setattr(trainer.Trainer, "_roll_out", spy)
    Path("second").mkdir()  # a folder beside the recipe does not stand in for a stage
    merge = {"game": ["duel", "islands"], "shares": [1, 1], "imitation": {"share": 1, "expert": ["second", "first"]}}
    stages = [{"name": "first", "steps": 64}, {"name": "second", "steps": 64}, {"steps": 128, **merge}]
    assert cli("train", staged(stages), "--out", RUN).code == 0
    second, first = (flat(adviser.policy.network) for adviser in experts[2])
    assert torch.equal(first, weights_of(RUN, 64)) and torch.equal(second, weights_of(RUN, 128))
    assert not torch.equal(first, second)


def test_a_shipped_recipes_name_runs_no_code_from_a_stored_stage(cli):
    description = load_recipe("strategy-duel").description
    cli("train", staged([{"steps": 64, "opponents": ["idle"]}], description=description), "--out", RUN)
    (RUN / "run.json").write_text((RUN / "run.json").read_text().replace('"idle"', '"planted:Bot"'))
    assert "was begun with planted:Bot" in cli("train", "strategy-duel", "--out", RUN, "--resume").err

"""The learner and its actors, against slow and obvious twins."""

import copy
import dataclasses

import gymnasium as gym
import numpy as np
import pytest
import torch
from positions import IDS
from sb3_contrib.common.maskable.distributions import MaskableCategoricalDistribution

from hegemon.agents import SHIPPED
from hegemon.agents.networks import layers as networks
from hegemon.agents.networks.architectures import build_network
from hegemon.agents.runs.checkpoints import load_checkpoint
from hegemon.configs.games import load_games
from hegemon.configs.recipes import Recipe
from hegemon.training.collecting.mixture import Mixture
from hegemon.training.collecting.rollouts import ObservationBuffer, Rollout
from hegemon.training.learning import learner
from hegemon.training.learning.focus import focused
from hegemon.training.learning.learner import Learner
from hegemon.training.learning.optimizers import orthogonalised
from hegemon.training.schedule import Schedule

COMMAND, CPU = IDS[3], torch.device("cpu")
PPO = {"num_envs": 8, "n_steps": 32, "batch_size": 256, "n_epochs": 1}


def rolled_out(ppo=PPO, **keys):
    """By two actors, both in this process."""
    recipe = Recipe(env=COMMAND, steps=10**6, workers=2, max_turns=12, network={"width": 32}, ppo=ppo, **keys)
    mixture = Mixture(recipe, load_games(recipe.game, None, None, recipe.max_turns))
    torch.manual_seed(0)
    network, buffer = build_network(mixture.layout, recipe.network), ObservationBuffer(mixture.layout, 8, 32)
    weights, parts = {name: tensor.numpy() for name, tensor in network.state_dict().items()}, []
    for make in mixture.actors(network, buffer):
        actor = make()
        actor.begin(0)
        parts.append(actor.roll_out(weights, [anchor > 0 for anchor in recipe.anchors], False, {}))
    return Schedule.of(recipe), network, buffer, Rollout.joined(parts)


def judged(network, buffer, rollout):
    logits, values = network(buffer.batch(np.arange(256), rollout.blocks, CPU))
    chances = MaskableCategoricalDistribution(16).proba_distribution(logits)
    chances.apply_masking(rollout.masks)
    return chances, values


def test_each_observation_lies_beside_what_was_made_of_it():
    _, network, buffer, rollout = rolled_out()
    chances, values = judged(network, buffer, rollout)
    assert values.tolist() == pytest.approx(rollout.values, abs=1e-6) and len(set(rollout.values)) > 200
    assert chances.log_prob(torch.tensor(rollout.actions[:, 0])).tolist() == pytest.approx(rollout.log_probs, abs=1e-5)


@pytest.mark.parametrize(("threads", "largest_part"), [(1, 1024), (2, 1024), (2, 64)])
def test_an_update_follows_the_textbooks_gradient(threads, largest_part, monkeypatch):
    monkeypatch.setattr(learner, "LARGEST_PART", largest_part)
    schedule, network, buffer, rollout = rolled_out(PPO | {"barrier": 0.2}, imitation={"anchor": 0.3})
    rollout.log_probs += np.random.default_rng(0).normal(0, 0.3, 256).astype(np.float32)  # so that some are clipped
    twin = copy.deepcopy(network)
    chances, values = judged(twin, buffer, rollout)
    actions, labels, old, advantages, returns = map(
        torch.tensor,
        (rollout.actions, rollout.labels, rollout.log_probs, rollout.advantages, rollout.values + rollout.advantages),
    )
    advantages = (advantages - advantages.mean()) / advantages.std()
    ratio = (chances.log_prob(actions[:, 0]) - old).exp()
    gain = torch.minimum(ratio * advantages, ratio.clamp(0.8, 1.2) * advantages)
    gain = gain + 0.005 * chances.entropy() + 0.3 * chances.log_prob(labels[:, 0]) - 0.5 * (values - returns) ** 2
    legal_logs = [logs[legal] for logs, legal in zip(chances.distribution.logits, rollout.masks, strict=True)]
    gain = gain + 0.2 * torch.stack([logs.mean() for logs in legal_logs])
    (-gain.mean()).backward()
    torch.nn.utils.clip_grad_norm_(twin.parameters(), 0.5)

    figures = Learner(schedule, network, [16], buffer, threads).update(rollout, 0)
    assert 0.3 < figures["train/clip_fraction"] < 0.7
    for ours, theirs in zip(network.parameters(), twin.parameters(), strict=True):
        expected = torch.zeros_like(theirs) if theirs.grad is None else theirs.grad  # only a carried policy uses all
        assert torch.allclose(ours.grad, expected, atol=1e-6)


def test_shares_divide_the_steps_and_each_game_counts_alike():
    games = [{"base": "duel", "opponent": "idle"}, {"base": "islands", "opponent": "marshal"}]
    schedule, network, buffer, rollout = rolled_out(game=games, shares=[3, 1])
    assert np.bincount(rollout.games).tolist() == [192, 64]
    assert {episode.game for episode in rollout.episodes} == {0, 1}
    rollout.advantages[rollout.games == 1] /= 100
    pupil = Learner(schedule, network, [16], buffer, 1)
    ((samples,),) = pupil._minibatches(rollout, None, learner._evening(rollout, None))
    spreads = [samples.advantages[rollout.games[samples.places] == game].std() for game in (0, 1)]
    assert spreads[0] == pytest.approx(spreads[1], rel=0.01)


def test_focus_draws_the_steps_that_teach_and_on_average_has_the_gradient_of_all():
    stream = np.random.default_rng(0)
    gradients = stream.normal(0.5, 1, 1000) * (stream.random(1000) < 0.1)  # nine steps in ten teach nothing
    drawn = [focused(abs(gradients), 100, stream) for _ in range(500)]
    estimates = [np.mean(gradients[places] * counts) for places, counts in drawn]
    blind = [stream.choice(gradients, 100, replace=False).mean() for _ in range(500)]
    assert np.mean(estimates) == pytest.approx(gradients.mean(), rel=0.03)
    assert np.std(estimates) < np.std(blind) / 3


def test_with_focus_an_update_reads_fewer_steps_and_goes_the_same_way():
    def gradient_with(focus):
        schedule, network, buffer, rollout = rolled_out(
            PPO | {"focus": focus, "batch_size": int(256 * focus), "vf_coef": 0}
        )
        rollout.advantages[:] = 0
        rollout.advantages[::16] = np.resize([1, -1], 16)
        assert (
            sum(
                len(parts[0].places)
                for parts in Learner(schedule, network, [16], buffer, 1)._minibatches(
                    rollout, learner.LossWeights(1, [0], 0, 0, 0), np.ones(256, np.float32)
                )
            )
            == 256 * focus
        )
        Learner(schedule, network, [16], buffer, 1).update(rollout, 0)
        return network.facts.weight.grad.flatten()

    assert torch.cosine_similarity(gradient_with(1), gradient_with(0.25), 0) > 0.95


def test_muon_multiplies_no_denormal_numbers():
    gradient = torch.randn(16, 40, generator=torch.Generator().manual_seed(0))
    gradient[:, 0] = 1e-40
    assert not orthogonalised(gradient)[:, 0].any()


def test_an_anchor_pulls_only_in_the_games_that_have_one():
    schedule, network, buffer, rollout = rolled_out(game=["duel", "duel"], shares=[1, 1], imitation={"anchor": [0, 1]})
    free = rollout.games == 0
    assert (rollout.labels == rollout.actions)[free].all() and (rollout.labels != rollout.actions)[~free].any()

    def gradient_with(labels):
        pupil = copy.deepcopy(network)
        Learner(schedule, pupil, [16], buffer, 1).update(dataclasses.replace(rollout, labels=labels), 0)
        return pupil.facts.weight.grad

    usual = gradient_with(rollout.labels)
    assert torch.equal(usual, gradient_with(rollout.labels * ~free[:, None]))
    assert not torch.allclose(usual, gradient_with(rollout.labels * free[:, None]))


def test_passing_over_empty_blocks_changes_no_answer(monkeypatch):
    envs = gym.make_vec(IDS[0], 3, game="world")
    batch = {key: torch.from_numpy(rows) for key, rows in envs.reset(seed=0)[0].items()}
    network = load_checkpoint(SHIPPED / "ppo-strategy").network
    assert batch["fog_map"][0, 0].numel() > networks.FEW_BLOCKS
    sparse = network(batch)
    monkeypatch.setattr(networks, "FEW_BLOCKS", 10**6)
    for ours, dense in zip(sparse, network(batch), strict=True):
        assert torch.allclose(ours, dense, atol=1e-4)


@pytest.mark.parametrize("shape", [(16, 40), (40, 16)])
def test_muon_keeps_a_gradients_directions_and_evens_their_lengths(shape):
    gradient = torch.randn(shape, generator=torch.Generator().manual_seed(0)) * torch.logspace(-1, 0, shape[1])
    left, lengths, right = torch.linalg.svd(gradient, full_matrices=False)
    evened = left.T @ orthogonalised(gradient) @ right.T
    assert lengths.max() > 4 * lengths.min() and torch.allclose(evened, evened.diag().diag(), atol=1e-3)
    assert 0.65 < evened.diag().min() < evened.diag().max() < 1.2

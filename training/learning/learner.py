"""Learning from a rollout: by imitation, or by PPO."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ...agents.inference.layers import Floats
from ...agents.networks.distribution import Choices, places_of
from ...agents.networks.layers import MASK, Network
from ..collecting.rollouts import ObservationBuffer, Rollout
from ..schedule import Schedule
from .focus import focused
from .optimizers import build_optimizer

LONGEST_GRADIENT = 0.5
LEAST_PART = 128  # samples; a smaller part of a minibatch is not worth a thread
LARGEST_PART = 1024  # on a CPU; a larger one leaves the cache


class LossWeights(NamedTuple):
    """The weight of each loss. With none for the policy, the actions that were played do not matter."""

    policy: float
    imitation: list[float]  # in each game of the mixture
    entropy: float
    barrier: float
    value: float


class Samples(NamedTuple):
    places: NDArray[np.int64]  # in the rollout
    advantages: Floats
    weights: Floats  # of the errors of the values
    counts: Floats  # what each counts for, in every loss


def _evening(rollout: Rollout, spreads: Floats | None) -> Floats:
    """Weights by which every game of a mixture counts alike, however small a difference one step makes in it."""
    weights = np.ones_like(rollout.advantages) if spreads is None else 1 / spreads
    for game in np.unique(rollout.games):
        own = rollout.games == game
        weights[own] /= (rollout.advantages[own] * weights[own]).std() + 1e-6
    return np.asarray(weights / weights.mean())


def _standardised(advantages: Floats, counts: Floats) -> Floats:
    offsets = advantages - np.average(advantages, weights=counts)
    variance = np.average(offsets**2, weights=counts) * len(counts) / (len(counts) - 1)
    return np.asarray(offsets / (np.sqrt(variance) + 1e-8), np.float32)


class Learner:
    """Each of `threads` works out the gradient of a part of a minibatch: torch's own would gain little here."""

    def __init__(
        self, schedule: Schedule, network: Network, choices: list[int], buffer: ObservationBuffer, threads: int
    ) -> None:
        self.schedule = schedule
        self.ppo = schedule.recipe.ppo
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network = network.to(self.device)
        self.weights = [weight for weight in network.parameters() if weight.requires_grad]
        self.optimizer = build_optimizer(self.ppo.optimizer, network)
        self.places = places_of(choices).to(self.device)
        self.buffer = buffer
        self.threads = threads if self.device.type == "cpu" else 1
        self.stream = np.random.default_rng(0)

    def update(self, rollout: Rollout, done: int, spreads: Floats | None = None) -> dict[str, float]:
        """`done` are the steps before this rollout, and `spreads` those of a `Critic`. Returns what there is to log."""
        schedule, ppo = self.schedule, self.ppo
        rate = schedule.learning_rate(done)
        loss_weights = LossWeights(
            1, schedule.imitation(done), schedule.entropy_bonus(done), schedule.barrier(done), ppo.vf_coef
        )
        if schedule.is_imitating(done):  # the critic learns along, so that PPO does not start from noise
            loss_weights = loss_weights._replace(policy=0)
        for group in self.optimizer.param_groups:
            group["lr"] = rate
        figures: list[dict[str, Tensor]] = []
        helpers = max(1, self.threads - 1)
        with ThreadPoolExecutor(helpers, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            for parts in self._minibatches(rollout, loss_weights, _evening(rollout, spreads)):
                judge, own = partial(self._gradient, rollout, loss_weights), len(parts) // self.threads or 1
                waiting = [pool.submit(judge, part) for part in parts[own:]]
                gradients, measures = zip(*map(judge, parts[:own]), *(part.result() for part in waiting), strict=True)
                self._descend(gradients)
                figures += measures
        returns = rollout.values + rollout.advantages
        return {
            "train/learning_rate": rate,
            "train/explained_variance": float(1 - rollout.advantages.var() / max(returns.var(), 1e-12)),
            **{f"train/{name}": float(torch.stack([each[name] for each in figures]).mean()) for name in figures[0]},
        }

    def _minibatches(self, rollout: Rollout, loss_weights: LossWeights, weights: Floats) -> Iterator[list[Samples]]:
        """Each in parts."""
        size = self.ppo.batch_size
        parts = max(1, min(self.threads, size // LEAST_PART))
        if self.device.type == "cpu":
            parts *= math.ceil(size / parts / LARGEST_PART)
        evened = rollout.advantages * weights
        for _ in range(self.ppo.n_epochs):
            drawn = self._draw(rollout, evened, loss_weights)
            for places, counts in zip(*(column.reshape(-1, size) for column in drawn), strict=True):
                samples = (places, _standardised(evened[places], counts), weights[places], counts)
                yield list(map(Samples, *(np.array_split(column, parts) for column in samples)))

    def _draw(
        self, rollout: Rollout, advantages: Floats, loss_weights: LossWeights
    ) -> tuple[NDArray[np.int64], Floats]:
        steps, size = len(advantages), self.ppo.batch_size
        if self.ppo.focus == 1:
            return self.stream.permutation(steps), np.ones(steps, np.float32)
        sizes = np.abs(_standardised(advantages, np.ones(steps, np.float32)))
        lessons = loss_weights.policy * sizes * -np.expm1(rollout.log_probs)
        lessons += np.array(loss_weights.imitation)[rollout.games] * -np.expm1(rollout.label_log_probs)
        return focused(lessons, size * math.ceil(self.ppo.focus * steps / size), self.stream)

    def _gradient(
        self, rollout: Rollout, loss_weights: LossWeights, samples: Samples
    ) -> tuple[tuple[Tensor, ...], dict[str, Tensor]]:
        def tensor(array: NDArray[np.generic]) -> Tensor:
            return torch.from_numpy(array).to(self.device)

        def mean(figure: Tensor) -> Tensor:
            return (figure * counts).mean()

        places, counts = samples.places, tensor(samples.counts)
        masks = tensor(rollout.masks[places])
        logits, values = self.network(self.buffer.batch(places, rollout.blocks, self.device) | {MASK: masks})
        choices = Choices(logits, masks, self.places)
        returns, weights = tensor(rollout.values[places] + rollout.advantages[places]), tensor(samples.weights)
        figures = {"value_loss": mean((values - returns).square() * weights)}
        loss = loss_weights.value * figures["value_loss"]
        if any(loss_weights.imitation):
            cross_entropy = -choices.log_prob(tensor(rollout.labels[places]))
            pull = tensor(np.array(loss_weights.imitation, np.float32)[rollout.games[places]]) * counts
            figures["imitation_loss"] = cross_entropy @ pull / pull.sum().clamp(min=1e-12)
            loss = loss + (pull * cross_entropy).mean()
        if loss_weights.policy:
            shift = choices.log_prob(tensor(rollout.actions[places])) - tensor(rollout.log_probs[places])
            ratio, advantages, clip = shift.exp(), tensor(samples.advantages), self.ppo.clip_range
            gain = torch.minimum(advantages * ratio, advantages * ratio.clamp(1 - clip, 1 + clip))
            figures["policy_gradient_loss"] = -mean(gain)
            figures["entropy_loss"] = -mean(choices.entropy())
            loss = loss + figures["policy_gradient_loss"] + loss_weights.entropy * figures["entropy_loss"]
            if loss_weights.barrier:
                figures["barrier_loss"] = -mean(choices.mean_log_prob())
                loss = loss + loss_weights.barrier * figures["barrier_loss"]
            with torch.no_grad():
                figures["approx_kl"] = mean(ratio - 1 - shift)
                figures["clip_fraction"] = mean((ratio - 1).abs() > clip)
        figures["loss"] = loss
        share = len(places) / self.ppo.batch_size
        gradient = torch.autograd.grad(loss * share, self.weights, materialize_grads=True)
        return gradient, {name: figure.detach() for name, figure in figures.items()}

    def _descend(self, gradients: tuple[tuple[Tensor, ...], ...]) -> None:
        for weight, first, *others in zip(self.weights, *gradients, strict=True):
            weight.grad = sum(others, first).contiguous()
        torch.nn.utils.clip_grad_norm_(self.weights, LONGEST_GRADIENT, foreach=True)
        self.optimizer.step()

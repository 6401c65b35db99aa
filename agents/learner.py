"""Learning from a rollout: by imitation, or by PPO."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from .networks import Network
from .optimizers import build_optimizer
from .policy import Choices, places_of
from .rollouts import Album, Rollout
from .schedule import Schedule

LONGEST_GRADIENT = 0.5
LEAST_PART = 128  # samples; a smaller part of a minibatch is not worth a thread


class Aims(NamedTuple):
    """The weight of each loss. With none for the policy, the actions that were played do not matter."""

    policy: float
    imitation: float
    entropy: float
    value: float


class Samples(NamedTuple):
    places: NDArray[np.int64]  # in the rollout
    advantages: NDArray[np.float32]
    weights: NDArray[np.float32]


class Learner:
    """Each of `threads` works out the gradient of a part of a minibatch: torch's own would gain little here."""

    def __init__(self, schedule: Schedule, network: Network, choices: list[int], album: Album, threads: int) -> None:
        self.schedule = schedule
        self.ppo = schedule.recipe.ppo
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network = network.to(self.device)
        self.weights = list(network.parameters())
        self.optimizer = build_optimizer(self.ppo.optimizer, network)
        self.places = places_of(choices).to(self.device)
        self.album = album
        self.threads = threads if self.device.type == "cpu" else 1
        self.stream = np.random.default_rng(0)

    def update(self, rollout: Rollout, done: int) -> dict[str, float]:
        """`done` are the steps before this rollout. Returns what there is to log."""
        schedule, ppo = self.schedule, self.ppo
        rate, size = schedule.learning_rate(done), ppo.batch_size
        aims = Aims(1, schedule.anchor(done), schedule.entropy_bonus(done), ppo.vf_coef)
        if schedule.is_lesson(done):  # the critic learns along, so that PPO does not start from noise
            aims, size = Aims(0, 1, 0, ppo.vf_coef), schedule.recipe.imitation.batch_size or size
        for group in self.optimizer.param_groups:
            group["lr"] = rate
        figures: list[dict[str, Tensor]] = []
        with ThreadPoolExecutor(self.threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            for first, *others in self._minibatches(rollout, size):
                judge = partial(self._gradient, rollout, aims, size)
                waiting = [pool.submit(judge, part) for part in others]
                gradients, measures = zip(judge(first), *(part.result() for part in waiting), strict=True)
                self._descend(gradients)
                figures += measures
        returns = rollout.values + rollout.advantages
        return {
            "train/learning_rate": rate,
            "train/explained_variance": float(1 - rollout.advantages.var() / max(returns.var(), 1e-12)),
            **{f"train/{name}": float(torch.stack([each[name] for each in figures]).mean()) for name in figures[0]},
        }

    def _minibatches(self, rollout: Rollout, size: int) -> Iterator[list[Samples]]:
        """Each in parts. Every game of a mixture counts alike, however small a difference one step makes in it."""
        spreads = {game: rollout.advantages[rollout.games == game].std() + 1e-6 for game in np.unique(rollout.games)}
        weights = np.zeros_like(rollout.advantages)
        for game, spread in spreads.items():
            weights[rollout.games == game] = 1 / spread
        weights /= weights.mean()
        parts = max(1, min(self.threads, size // LEAST_PART))
        for _ in range(self.ppo.n_epochs):
            for places in self.stream.permutation(len(weights)).reshape(-1, size):
                advantages = rollout.advantages[places] * weights[places]
                advantages = (advantages - advantages.mean()) / (advantages.std(ddof=1) + 1e-8)
                columns = (np.array_split(column, parts) for column in (places, advantages, weights[places]))
                yield list(map(Samples, *columns))

    def _gradient(
        self, rollout: Rollout, aims: Aims, size: int, samples: Samples
    ) -> tuple[tuple[Tensor, ...], dict[str, Tensor]]:
        def tensor(array: NDArray[np.generic]) -> Tensor:
            return torch.from_numpy(array).to(self.device)

        places = samples.places
        logits, values = self.network(self.album.batch(places, rollout.blocks, self.device))
        choices = Choices(logits, rollout.masks[places], self.places)
        estimates = {"value_loss": values}
        if critic := self.network.true_critic:
            estimates["true_value_loss"] = critic(values, rollout.truths[places])
        returns, weights = tensor(rollout.values[places] + rollout.advantages[places]), tensor(samples.weights)
        figures = {name: ((estimate - returns).square() * weights).mean() for name, estimate in estimates.items()}
        loss = aims.value * torch.stack(list(figures.values())).sum()
        if aims.imitation:
            figures["imitation_loss"] = -choices.log_chance(tensor(rollout.labels[places])).mean()
            loss = loss + aims.imitation * figures["imitation_loss"]
        if aims.policy:
            shift = choices.log_chance(tensor(rollout.actions[places])) - tensor(rollout.log_chances[places])
            ratio, advantages, clip = shift.exp(), tensor(samples.advantages), self.ppo.clip_range
            gain = torch.minimum(advantages * ratio, advantages * ratio.clamp(1 - clip, 1 + clip))
            figures["policy_gradient_loss"] = -gain.mean()
            figures["entropy_loss"] = -choices.entropy().mean()
            loss = loss + figures["policy_gradient_loss"] + aims.entropy * figures["entropy_loss"]
            with torch.no_grad():
                figures["approx_kl"] = (ratio - 1 - shift).mean()
                figures["clip_fraction"] = ((ratio - 1).abs() > clip).float().mean()
        figures["loss"] = loss
        gradient = torch.autograd.grad(loss * (len(places) / size), self.weights, materialize_grads=True)
        return gradient, {name: figure.detach() for name, figure in figures.items()}

    def _descend(self, gradients: tuple[tuple[Tensor, ...], ...]) -> None:
        for weight, first, *others in zip(self.weights, *gradients, strict=True):
            weight.grad = sum(others, first).contiguous()
        torch.nn.utils.clip_grad_norm_(self.weights, LONGEST_GRADIENT, foreach=True)
        self.optimizer.step()

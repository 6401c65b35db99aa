"""An actor plays its share of the training games with its own copy of the network, on one core."""

import copy
import time
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ...agents.networks.distribution import Choices, places_of
from ...agents.networks.layers import MASK, Network
from ...configs.recipes import Recipe
from ...envs.core.settings import Settings
from ...observations.policy_seat import SUBJECT, TURNS_ELAPSED
from ...play.players import Contender
from ..validation import Fixture, points_of
from .credit import Step, advantages_of
from .critic import Critic
from .games import TrainingGames
from .rollouts import Episode, ObservationBuffer, Rollout, as_floats, batch_of

Weights: TypeAlias = dict[str, NDArray[np.float32]]


def weights_of(module: nn.Module | None) -> Weights:
    """As they travel to an actor."""
    return {name: tensor.cpu().numpy() for name, tensor in module.state_dict().items()} if module else {}


def _take_on(module: nn.Module | None, weights: Weights) -> None:
    for name, tensor in module.state_dict().items() if module else ():
        tensor.copy_(torch.from_numpy(weights[name]))


def _by_slot(steps: Sequence[tuple[NDArray[Any], ...]]) -> list[NDArray[Any]]:
    """An array for each field of the steps, with a row for each slot."""
    return [np.stack(column, 1) for column in zip(*steps, strict=True)]


class Actor:
    def __init__(
        self,
        recipe: Recipe,
        kinds: Sequence[Settings],
        slots: list[int],
        first: int,
        network: Network,
        buffer: ObservationBuffer,
    ) -> None:
        """Its slots are those of the buffer from `first` on."""
        self.recipe = recipe
        self.games = TrainingGames(recipe, kinds, slots)
        self.slots = slice(first, first + len(slots))
        self.network = copy.deepcopy(network).cpu()
        self.critic = Critic() if recipe.critic == "state" else None
        self.buffer = buffer
        self.places = places_of(kinds[0].layout.choices)
        self.shapes = {key: field.shape for key, field in kinds[0].layout.fields.items()}
        self.stream = torch.Generator()
        torch.set_num_threads(1)  # whatever OMP_NUM_THREADS says

    def begin(self, seed: int) -> None:
        self.stream.manual_seed(seed + self.slots.start)
        self.games.reset(range(seed + self.slots.start, seed + self.slots.stop))

    def set_difficulty(self, difficulty: int) -> None:
        self.games.set_difficulty(difficulty)

    def set_opponents(self, members: Sequence[Sequence[Contender]] | None, tickets: Sequence[Sequence[int]]) -> None:
        self.games.set_opponents(members, tickets)

    def validate(self, player: Contender, fixtures: Sequence[Fixture]) -> list[list[float]]:
        return points_of(player, fixtures)

    def _think(self) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, the values and the states."""
        batch = batch_of(as_floats(self.games.observations), self.shapes)
        logits, values = self.network(batch | {MASK: torch.from_numpy(self.games.masks)})
        if self.critic is None or self.games.standings is None:
            return logits, values, values.new_zeros(len(values), 0)
        states = torch.column_stack([torch.from_numpy(self.games.standings.facts), values])
        return logits, self.critic(states)[0], states

    @torch.inference_mode()
    def roll_out(self, weights: Weights, taught: list[bool], expert_plays: bool, critic: Weights) -> Rollout:
        """`taught` says for each game of the mixture whether the expert's answers are needed."""
        _take_on(self.network, weights)
        _take_on(self.critic, critic)
        games, seconds = self.games, 0.0
        games.keep_expert(taught)
        is_taught = np.array(taught)[games.kinds, None]
        kept, steps, blocks = [], [], []
        episodes: list[Episode] = []
        for step in range(self.recipe.ppo.n_steps):
            blocks.append(self.buffer.keep(self.slots, step, games.observations))
            masks, subjects, seats = games.masks, games.numbers[:, SUBJECT], games.seats
            logits, values, states = self._think()
            choices = Choices(logits, masks, self.places)
            drawn = choices.draw(self.stream)
            labels = np.where(is_taught, games.labels(), drawn.numpy()) if any(taught) else drawn.numpy()
            actions = labels if expert_plays else drawn.numpy()

            started = time.perf_counter()
            rewards, ends, ended = games.step(actions, values.numpy())
            seconds += time.perf_counter() - started
            episodes += ended
            log_probs, turns = choices.log_prob(drawn).numpy(), games.numbers[:, TURNS_ELAPSED]
            agreement = choices.log_prob(torch.from_numpy(labels)).numpy() if any(taught) else log_probs
            kept.append((masks, actions, labels, log_probs, agreement, values.numpy(), states.numpy()))
            steps.append((subjects, values.numpy(), rewards, turns, ends, seats))

        masks, actions, labels, log_probs, agreement, estimates, seen = map(np.concatenate, _by_slot(kept))
        return Rollout(
            masks=masks,
            actions=actions,
            labels=labels,
            log_probs=log_probs,
            label_log_probs=agreement,
            values=estimates,
            states=seen,
            advantages=self._credit(_by_slot(steps)),
            games=games.kinds.repeat(len(steps)),
            blocks=[planes for slot in zip(*blocks, strict=True) for planes in slot],
            episodes=episodes,
            seconds=[seconds],
        )

    def _credit(self, columns: list[NDArray[Any]]) -> NDArray[np.float32]:
        """`columns` are the fields of `Step`."""
        ppo = self.recipe.ppo
        slots = zip(self._think()[1].tolist(), *(column.tolist() for column in columns), strict=True)
        advantages = [advantages_of(list(map(Step, *steps)), last, ppo.gamma, ppo.gae_lambda) for last, *steps in slots]
        return np.array(advantages, np.float32).ravel()

"""`hegemon.ActorCritic`: what a network of the user's own is given, and what it gives back."""

from dataclasses import dataclass

from torch import Tensor, nn


@dataclass(frozen=True)
class Spaces:
    """What an `ActorCritic` is made for.

    Attributes:
        shapes: Of each key of one observation, on the largest map of the recipe.
        observation_names: Those of each key's planes or columns, as on the environment.
        action_names: Those of the choices of each part of an action, as on the environment.
        actions: How many entries the mask has, and so how many logits are wanted.
    """

    shapes: dict[str, tuple[int, ...]]
    observation_names: dict[str, tuple[str, ...]]
    action_names: dict[str, tuple[str, ...]]
    actions: int


class ActorCritic(nn.Module):
    """A network of your own for `hegemon train`, which a recipe names as `network: {class: module:Class}`.

    It is made as `Class(spaces, **arguments)`, with a `Spaces` and the other keys of `network`. Its `__init__` begins
    with `super().__init__()`. It is always in `eval` mode, so dropout is off.
    """

    def forward(self, observations: dict[str, Tensor], masks: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, in the shape of `masks`, and a value for each row.

        Each tensor has a row for each decision. Observations are float32 from 0 to 1, and `masks` is True for the legal
        actions. The logits of the others are ignored. The answer for a row must follow from that row and the weights
        alone, since rows come from many games, in any order and from several threads.
        """
        raise NotImplementedError("a network must define forward(observations, masks)")

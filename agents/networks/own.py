"""A user's own network: finding its class, and holding it to the contract of `ActorCritic` at every call."""

import functools
import inspect
import sys
from typing import Any

from torch import Tensor

from ...configs.games import shared_grid
from ...configs.recipes import OwnNetworkForm
from ...observations.layout import Layout, layout_for
from ...sim.errors import InputError
from ...sim.map.grid import Grid
from ..user_classes import FAILURES, BotError, UserClass, import_module, signature_of
from .actor_critic import ActorCritic, Spaces
from .layers import MASK, Batch, Network

LIBRARIES = ("builtins", "torch", "hegemon")


def import_network(form: OwnNetworkForm) -> None:
    """For a recipe that the user has named. A run's record is no such thing."""
    import_module(form.module, f"network {form.name}")


def _class_of(form: OwnNetworkForm) -> UserClass:
    """A stored file can only pick among the networks that the user has imported. Looking runs no code."""
    if form.module not in sys.modules:
        raise InputError(
            f"its network is the class {form.name}, and Hegemon imports nothing on a file's word. If you trust that "
            f"module, add --import {form.module} to the command, or in Python import it first"
        )
    try:
        kind: Any = functools.reduce(inspect.getattr_static, form.path.split("."), sys.modules[form.module])
    except AttributeError:
        raise InputError(f"cannot load network {form.name}: the module has no '{form.path}'") from None
    if not (isinstance(kind, type) and issubclass(kind, ActorCritic)):
        raise InputError(f"network {form.name} is not a subclass of hegemon.ActorCritic")
    signature = signature_of(kind)
    try:
        signature.bind("spaces", **form.arguments)
    except TypeError as error:
        raise InputError(
            f"cannot make network {form.name}: {error}. It takes {signature}, "
            "and is given the spaces and then the other keys of the recipe's network"
        ) from None
    return UserClass(form.name, kind, form.arguments, "network")


class OwnNetwork(Network):
    """Its weights are stored under the user's own names, so that they also load straight into the user's class."""

    name = "own"

    def __init__(self, layout: Layout, form: OwnNetworkForm) -> None:
        super().__init__(layout, "everything")
        self.source = _class_of(form)
        self.observe = layout.observe
        self.width, self.height = layout.canvas.width, layout.canvas.height
        self.shapes = {key: field.shape for key, field in layout.fields.items()}
        spaces = Spaces(dict(self.shapes), dict(layout.observation_names), dict(layout.action_names), layout.mask_size)
        try:
            self.inner: ActorCritic = self.source.make(spaces).eval()
        except FAILURES as error:
            raise self.source.blame(error) from error

    def layout_on(self, grid: Grid) -> Layout:
        """A smaller map than that of training is padded, as it is in a list of games."""
        room = shared_grid(max(self.width, grid.width), max(self.height, grid.height), False)
        return layout_for(self.env_id, room, self.observe)

    def own_modules(self) -> tuple[str, ...]:
        names = {kind.__module__ for layer in self.inner.modules() for kind in type(layer).__mro__}
        return tuple(sorted(name for name in names if name.partition(".")[0] not in LIBRARIES))

    def state_dict(self) -> dict[str, Any]:  # type: ignore[override]
        return self.inner.state_dict()

    def load_state_dict(self, weights: dict[str, Tensor]) -> Any:  # type: ignore[override]
        return self.inner.load_state_dict(weights)

    def think(self, batch: Batch) -> tuple[Tensor, Tensor]:
        masks = batch[MASK].bool()
        try:
            answer = self.inner({key: batch[key].contiguous() for key in self.shapes}, masks.clone())
            return _checked(answer, masks)
        except FAILURES as error:
            raise BotError(f"{self.source.blame(error)}{self._word_on_size(batch)}") from error

    def _word_on_size(self, batch: Batch) -> str:
        if all(batch[key].shape[1:] == shape for key, shape in self.shapes.items()):
            return ""
        return f". It was made for maps of up to {self.width} x {self.height} tiles, and this one is larger"


def _checked(answer: Any, masks: Tensor) -> tuple[Tensor, Tensor]:
    if not (isinstance(answer, tuple | list) and len(answer) == 2 and all(isinstance(part, Tensor) for part in answer)):
        raise ValueError(f"forward must return two tensors, the logits and the values, and not {_in_words(answer)}")
    (logits, values), rows = answer, len(masks)
    if logits.shape != masks.shape:
        raise ValueError(f"its logits have the shape {tuple(logits.shape)}, and the masks {tuple(masks.shape)}")
    if values.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"its values have the shape {tuple(values.shape)}, and must have ({rows},): one for each row")
    logits, values = logits.float().masked_fill(~masks, 0), values.float().reshape(rows)
    if not (logits.isfinite().all() and values.isfinite().all()):
        raise ValueError("a value, or the logit of a legal action, is infinite or not a number")
    return logits, values


def _in_words(answer: Any) -> str:
    if isinstance(answer, tuple | list):
        return f"({', '.join(type(part).__name__ for part in answer)})"
    return type(answer).__name__

"""A user's Stable-Baselines3 or sb3-contrib model as a player. It plays as it was trained, or is refused.

A .zip holds no wrapper. It does hold the spaces and the last observation of training, and those show whether one
stood between the model and the game.
"""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray

from ...configs.games import shared_grid
from ...configs.interfaces import INTERFACES
from ...observations.columns import FULL
from ...observations.layout import EXTRAS, Layout, Observation, layout_for
from ...sim.errors import InputError
from ...sim.map.grid import BLOCK, Grid
from ..bots import Answers, BotError, Loaded, Policy
from ..networks.sampling import draw_actions, stream_from
from ..user_classes import FAILURES, cause_of

MASK = "action_mask"  # the key that mask_in_observation adds
LIBRARIES = ("torch", "stable_baselines3", "sb3_contrib")
UNNEEDED = dict.fromkeys(("learning_rate", "lr_schedule", "clip_range", "clip_range_vf", "exploration_schedule"))
ADVICE = "Load the model in a subclass of hegemon.Bot, and do there what training did (docs/own-network.md)"


@dataclass
class Memory:
    stream: np.random.Generator
    lstm: NDArray[np.float32] | None  # actor and critic x hidden and cell x layers x units


class ModelPolicy(Policy):
    def __init__(self, path: Path, env_id: str, model: Any, greedy: bool) -> None:
        from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
        from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
        from sb3_contrib.qrdqn.policies import QRDQNPolicy
        from stable_baselines3.dqn.policies import DQNPolicy

        self.path = path
        self.env_id = env_id
        self.model = model
        self.greedy = greedy
        keys = set(model.observation_space)
        self.observe = ("map",) * ("map" in keys) + ("entities",) * bool(keys & {"units", "cities"})
        self.is_masked = isinstance(model, MaskableActorCriticPolicy)
        self.is_recurrent = isinstance(model, RecurrentActorCriticPolicy)
        self.is_q_network = isinstance(model, DQNPolicy | QRDQNPolicy)
        if not self.is_q_network and not hasattr(model, "action_dist"):
            raise InputError(f"{path} holds a {type(model).__name__}, and Hegemon cannot tell how that acts. {ADVICE}")
        self.notes = ("is a .zip, which does not record its game or arguments: it plays with the default sight.",)
        self.notes += ("was unpickled, which runs any code that its .zip holds.",)
        if not self.is_masked:
            self.notes += ("was trained without the mask, and plays without it.",)
        if self.is_q_network:
            self.notes += ("takes its best action, without the exploration of its training.",)
        elif greedy:
            self.notes += ("takes its likeliest action, and in training it drew one.",)

    def __reduce__(self) -> tuple[Any, ...]:
        """Classes from the script that trained it exist only in the .zip, and pickle looks for them by name."""
        return _unpacked, (cloudpickle.dumps(vars(self)),)

    def layout_on(self, grid: Grid) -> Layout:
        """A smaller map than that of training is padded, as it is in a list of games."""
        shapes = {key: space.shape for key, space in self.model.observation_space.items()}
        height, width = grid.height, grid.width
        if "map" in shapes:
            height, width = shapes["map"][1:]
        elif "fog_map" in shapes and layout_for(self.env_id, grid).block_keys:
            height, width = (BLOCK * blocks for blocks in shapes["fog_map"][1:])
        room = shared_grid(max(width, grid.width), max(height, grid.height), False)
        return layout_for(self.env_id, room, self.observe)

    def begin(self, layout: Layout, seed: int) -> Memory:
        for key, space in self.model.observation_space.items():
            shape = (layout.mask_size,) if key == MASK else layout.fields[key].shape
            if space.shape != shape:
                raise InputError(
                    f"{self.path} was trained with '{key}' of shape {space.shape}, and this game's is {shape}: "
                    "play it on a map no larger than it was trained on"
                )
        if not self.is_recurrent:
            return Memory(np.random.default_rng(seed), None)
        layers, _, units = self.model.lstm_hidden_state_shape
        return Memory(np.random.default_rng(seed), np.zeros((2, 2, layers, units), np.float32))

    def reseeded(self, memory: Memory, seed: int) -> Memory:
        return replace(memory, stream=np.random.default_rng(seed))

    def stored(self, memory: Memory) -> Any:
        return {
            "stream": memory.stream.bit_generator.state,
            "lstm": None if memory.lstm is None else memory.lstm.tolist(),
        }

    def restored(self, memory: Memory, stored: Any) -> Memory:
        lstm = None if memory.lstm is None else np.array(stored["lstm"], np.float32).reshape(memory.lstm.shape)
        return Memory(stream_from(stored["stream"]), lstm)

    def answer(
        self, layout: Layout, memories: Sequence[Memory], observation: Observation, masks: NDArray[np.int8]
    ) -> Answers:
        given = {key: masks.copy() if key == MASK else observation[key] for key in self.model.observation_space}
        try:
            with torch.inference_mode():
                if self.is_q_network:
                    return Answers(layout.checked_actions(self.model.predict(given, deterministic=True)[0], len(masks)))
                batch = {key: torch.from_numpy(rows) for key, rows in given.items()}
                logits, values = self._logits_and_values(memories, batch, masks)
        except FAILURES as error:
            raise BotError(f"{self.path} failed: {cause_of(error)}. {ADVICE}") from error
        streams = None if self.greedy else [memory.stream for memory in memories]
        return Answers(draw_actions(layout, logits, streams), logits, values)

    def _logits_and_values(
        self, memories: Sequence[Memory], batch: dict[str, torch.Tensor], masks: NDArray[np.int8]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32] | None]:
        """Through `forward`, as in training, whatever a subclass has made of it. It leaves its distribution behind."""
        if self.is_recurrent:
            actions, values = self._step_lstm(memories, batch)
        else:
            options = {"action_masks": masks.astype(bool)} if self.is_masked else {}
            actions, values = self.model(batch, deterministic=True, **options)[:2]
        distribution = self.model.action_dist
        parts = getattr(distribution, "distributions", None) or getattr(distribution, "distribution", None)
        if parts is None or not torch.equal(distribution.mode().flatten(), actions.flatten()):
            raise ValueError("its actions do not come from its action_dist")
        logits = torch.cat([part.logits for part in (parts if isinstance(parts, list) else [parts])], 1)
        has_one_critic = isinstance(values, torch.Tensor) and values.numel() == len(masks)
        return logits.numpy(), values.flatten().numpy() if has_one_critic else None

    def _step_lstm(self, memories: Sequence[Memory], batch: dict[str, torch.Tensor]) -> Any:
        from sb3_contrib.common.recurrent.type_aliases import RNNStates

        before = torch.from_numpy(np.stack([np.asarray(memory.lstm) for memory in memories], 3))
        states = RNNStates(tuple(before[0]), tuple(before[1]))
        actions, values, _, states = self.model(batch, states, torch.zeros(len(memories)), deterministic=True)
        after = torch.stack([torch.stack(pair) for pair in states]).numpy()
        for place, memory in enumerate(memories):
            memory.lstm = after[:, :, :, place].copy()
        return actions, values


def _unpacked(packed: bytes) -> ModelPolicy:
    policy = ModelPolicy.__new__(ModelPolicy)
    vars(policy).update(cloudpickle.loads(packed))
    return policy


def load_model(path: Path, greedy: bool) -> Loaded:
    from stable_baselines3.common.save_util import load_from_zip_file

    from .private import last_observations

    content = path.read_bytes()
    try:
        saved: Any
        # It unpickles; and, unlike `load`, it seeds nothing.
        saved, weights, _ = load_from_zip_file(io.BytesIO(content), custom_objects=UNNEEDED, device="cpu")
        seen, acted = saved["observation_space"], saved["action_space"]
        with torch.random.fork_rng([]):
            model = saved["policy_class"](seen, acted, lambda _: 0.0, **saved["policy_kwargs"])
        model.load_state_dict(weights["policy"])
    except FAILURES as error:
        raise InputError(
            f"cannot load {path} as a Stable-Baselines3 model ({cause_of(error)}). "
            "If it has classes of your own, their module must be importable and as it was in training"
        ) from None
    if not all(tensor.isfinite().all() for tensor in model.parameters()):
        raise InputError(f"{path} is damaged: some weights are not numbers")
    layout = _layout_of(path, seen, acted)
    last, original = last_observations(saved)
    if wrapper := _changed_space(seen, layout) or _changed_values(last, original):
        raise InputError(f"{path} was trained on {wrapper}, and a .zip does not hold the wrapper. {ADVICE}")
    policy = ModelPolicy(path, layout.env_id, model.eval(), greedy)
    if last is None:
        policy.notes += ("holds no observation from training, so a wrapper that changed them would go unnoticed.",)
    modules = {type(layer).__module__ for layer in model.modules()}
    own = sorted(module for module in modules if module.partition(".")[0] not in LIBRARIES)
    return Loaded(policy, hashlib.sha256(content).hexdigest()[:16], tuple(own))


def _layout_of(path: Path, seen: spaces.Space[Any], actions: spaces.Space[Any]) -> Layout:
    """Two versions of an id may share their actions, and are then told apart by what they observe."""
    layouts = (Layout(env_id, observe=EXTRAS) for env_id in INTERFACES)
    acting = [layout for layout in layouts if layout.action_space() == actions]
    if not acting:
        raise InputError(f"{path} acts in {actions}, which is no Hegemon environment's space. {ADVICE}")
    return next((layout for layout in acting if not _changed_space(seen, layout)), acting[0])


def _changed_space(seen: spaces.Space[Any], layout: Layout) -> str | None:
    """Keys may have been left out, and the map may have had another size."""
    if not isinstance(seen, spaces.Dict):
        return "observations that were flattened into one array"
    for key, space in seen.items():
        if key == MASK:
            if space.shape != (layout.mask_size,):
                return f"a stacked or reshaped '{key}'"
            continue
        if key not in layout.fields or not isinstance(space, spaces.Box):
            return f"observations with an added key '{key}'"
        shape = layout.fields[key].shape
        larger = Layout(layout.env_id, shared_grid(32, 24, False), EXTRAS).fields[key].shape
        if len(space.shape) != len(shape) or any(
            theirs != ours for theirs, ours, grown in zip(space.shape, shape, larger, strict=True) if ours == grown
        ):
            return f"stacked frames or reshaped observations ('{key}' has the shape {space.shape})"
        if space != spaces.Box(0, 1, space.shape, np.float32):
            return f"normalised or rescaled observations ('{key}' is not float32 from 0 to 1)"
    return None


def _changed_values(last: Observation | None, original: Observation | None) -> str | None:
    """The game's own values are whole steps from 0 to 1. `VecNormalize` of rewards alone leaves them so."""
    if last is None:
        return None if original is None else "observations that may have been normalised"
    for key, values in last.items():
        if key != MASK and not np.allclose(values * FULL, np.clip(np.rint(values * FULL), 0, FULL), rtol=0, atol=1e-3):
            return "observations that were normalised (as by VecNormalize) or otherwise changed"
    return None

"""A run folder. Each file in it is written whole or not at all, and loading one runs no code.

run.json                       what was trained, on what, and how far it has got
policy.safetensors             the weights that scored best on the validation maps
resume.safetensors             the latest weights and optimizer, with the progress that they belong to
checkpoints/STEPS.safetensors  the weights that were validated after so many steps
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import safetensors
import safetensors.torch
import torch
from torch import Tensor, nn

from ...configs.files import MEGABYTE, read_bytes, write_whole
from ...configs.games import fingerprint_of, load_games, shared_grid
from ...configs.interfaces import interface_of
from ...configs.recipes import NetworkForm
from ...observations.layout import Layout
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from .. import SHIPPED
from ..bots import Training
from ..networks.architectures import build_network
from ..networks.carrying import carry_over
from ..networks.layers import Network
from .record import Progress, Run, read_run
from .seeds import is_folder_of_runs, runs_in

POLICY = "policy.safetensors"
RESUME = "resume.safetensors"
CHECKPOINTS = "checkpoints"
LARGEST_WEIGHTS = 256 * MEGABYTE


def as_bytes(tensors: dict[str, Tensor]) -> bytes:
    """Of copies, since the library refuses weights that two layers share."""
    return safetensors.torch.save(
        {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
    )


def write_tensors(path: Path, tensors: dict[str, Tensor]) -> None:
    write_whole(path, as_bytes(tensors))


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return safetensors.torch.load(read_bytes(path, LARGEST_WEIGHTS))
    except (safetensors.SafetensorError, KeyError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def load_weights(network: nn.Module, weights: dict[str, Tensor], source: Path) -> None:
    try:
        network.load_state_dict(weights)
    except RuntimeError as error:
        raise InputError(f"{source} does not fit the network: {str(error).splitlines()[1].strip()[:200]}") from None
    # A buffer may hold an infinity, as a mask for attention does.
    if any(each.isnan().any() for each in weights.values()) or any(each.isinf().any() for each in network.parameters()):
        raise InputError(f"{source} is damaged: some weights are not numbers")


def check_layout(run: Run, layout: Layout, folder: Path) -> None:
    if run.env_id != layout.env_id:
        raise InputError(f"{folder} was trained on {run.env_id}, not {layout.env_id}")
    for section, present in layout.describe().items():
        stored = run.layout.get(section, {})
        for key in [*present, *stored]:
            theirs, ours = stored.get(key, []), present.get(key, [])
            if theirs != ours:
                changed = sorted(set(theirs) ^ set(ours))
                difference = f"only one of them has {', '.join(changed[:5])}" if changed else "the order differs"
                raise InputError(
                    f"{folder} was made for another layout than {run.env_id}: in {section} '{key}', {difference}"
                )


@dataclass
class Checkpoint:
    run: Run
    network: Network
    path: Path  # the file that the weights came from
    steps: int  # that they were trained for


def training_of(checkpoint: Checkpoint) -> Training:
    """A shipped policy is part of this release and is measured under its rules, so it calls for no note about them."""
    run, steps = checkpoint.run, checkpoint.steps
    if SHIPPED not in checkpoint.path.parents:
        return Training(run.recipe, steps, run.rules_at(steps), run.game_hash, run.earlier_steps)
    games = load_games(*(run.recipe[key] for key in ("game", "map", "difficulty", "max_turns")))
    return Training(run.recipe, steps, RULES_VERSION, fingerprint_of(games), run.earlier_steps)


def checkpoint_path(folder: Path, steps: int) -> Path:
    return folder / CHECKPOINTS / f"{steps}.safetensors"


def weights_files(folder: Path, run: Run) -> dict[int, Path]:
    """Where the run has weights, by their steps."""
    progress = run.progress
    places = [
        (progress.steps, folder / RESUME),
        (progress.policy_steps, folder / POLICY),
        *((steps, checkpoint_path(folder, steps)) for steps, _ in progress.validation),
    ]
    return {steps: path for steps, path in places if path.is_file()}


def _weights_at(folder: Path, run: Run, at: Literal["last"] | int | None) -> tuple[dict[str, Tensor], Path, int]:
    if at is None:
        return read_tensors(folder / POLICY), folder / POLICY, run.progress.policy_steps
    files = weights_files(folder, run)
    wanted = run.progress.steps if at == "last" else at
    path = folder / RESUME if at == "last" and (folder / RESUME).is_file() else files.get(wanted)
    if path is None:
        kept = ", ".join(map(str, sorted(files))) or "none"
        raise InputError(f"{folder} has no weights from step {wanted}: the steps that it has are {kept}")
    tensors = read_tensors(path)
    if path.name != RESUME:
        return tensors, path, wanted
    steps = _progress_in(tensors, path).steps  # it is written before run.json, and so may be ahead of it
    if at not in ("last", steps):
        raise InputError(f"{folder} no longer has the weights from step {at}: its latest are from step {steps}")
    return _part_of(tensors, "network"), path, steps


def _one_run(folder: Path) -> Run:
    if is_folder_of_runs(folder):
        raise InputError(f"{folder} is a folder of runs, and here one run is wanted, such as {runs_in(folder)[0]}")
    return read_run(folder)


def load_checkpoint(folder: Path, at: Literal["last"] | int | None = None) -> Checkpoint:
    """The weights that validated best, the latest ones, or those from so many steps."""
    run = _one_run(folder)
    layout = Layout(run.env_id, shared_grid(*run.map_size, False), tuple(run.observe))
    check_layout(run, layout, folder)
    try:
        with torch.random.fork_rng([]):  # loading an opponent must not move the learner's stream
            network = build_network(layout, run.network)
    except InputError as error:
        raise InputError(f"{folder}: {error}") from None
    if run.network_name != network.name:
        raise InputError(f"{folder} holds the network '{run.network_name}', which this Hegemon does not have")
    weights, path, steps = _weights_at(folder, run, at)
    load_weights(network, weights, path)
    return Checkpoint(run, network.eval(), path, steps)


def start_from(folder: Path, network: Network, layout: Layout) -> Run:
    """Give the network the policy of a run on the same id, or on an earlier version of it."""
    run, wanted = _one_run(folder), layout.interface
    trained = interface_of(run.env_id)
    if trained.name == wanted.name and trained.version < wanted.version and isinstance(run.network, NetworkForm):
        carried = build_network(layout, run.network)
        carry_over(load_checkpoint(folder).network, carried)
        weights = carried.state_dict()
    else:
        check_layout(run, layout, folder)
        weights = read_tensors(folder / POLICY)
    load_weights(network, weights, folder / POLICY)
    return run


def _part_of(state: dict[str, Tensor], part: str) -> dict[str, Tensor]:
    return {name.removeprefix(f"{part}/"): tensor for name, tensor in state.items() if name.startswith(f"{part}/")}


def _progress_in(state: dict[str, Tensor], path: Path) -> Progress:
    try:
        return Progress.model_validate_json(state["progress"].numpy().tobytes())
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path} is damaged: it does not say how far the run had got") from None


def saved_progress(folder: Path) -> Progress | None:
    """How far the run can be resumed from."""
    path = folder / RESUME
    return _progress_in(read_tensors(path), path) if path.exists() else None


def save_training_state(
    folder: Path, parts: dict[str, nn.Module], optimizer: torch.optim.Optimizer, progress: Progress
) -> None:
    """`parts` are the network, and any critic of its own."""
    tensors = {f"{part}/{name}": tensor for part in parts for name, tensor in parts[part].state_dict().items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{number}/{name}": tensor for name, tensor in state.items()}
    tensors["progress"] = torch.tensor(list(progress.model_dump_json().encode()), dtype=torch.uint8)
    write_tensors(folder / RESUME, tensors)


def load_training_state(folder: Path, parts: dict[str, nn.Module], optimizer: torch.optim.Optimizer | None) -> Progress:
    path = folder / RESUME
    tensors = read_tensors(path)
    for part, module in parts.items():
        load_weights(module, _part_of(tensors, part), path)
    if optimizer is None:
        return _progress_in(tensors, path)
    try:
        states: dict[int, dict[str, Tensor]] = {}
        for name, tensor in tensors.items():
            if name.startswith("optimizer/"):
                _, number, field = name.split("/")
                states.setdefault(int(number), {})[field] = tensor
        optimizer.load_state_dict(optimizer.state_dict() | {"state": states})
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return _progress_in(tensors, path)

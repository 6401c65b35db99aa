"""Running a recipe: the curriculum, self-play, validation and checkpoints round the actors and the learner."""

import collections
import contextlib
import copy
import importlib.metadata
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch

from ..agents import SHIPPED
from ..agents.networks.architectures import build_network
from ..agents.networks.layers import Network
from ..agents.networks.own import OwnNetwork, import_network
from ..agents.runs import checkpoints
from ..agents.runs.checkpoints import POLICY, RESUME
from ..agents.runs.playing import TrainedPolicy
from ..agents.runs.record import RUN, Progress, Run, read_run, write_run
from ..configs.claims import claimed
from ..configs.files import MEGABYTE, is_vacant, remove_drafts, write_whole
from ..configs.games import GameSpec, fingerprint_of, load_games
from ..configs.recipes import OwnNetworkForm, Recipe
from ..envs.core.processes import Pool
from ..play.players import Contender, script_for, shipped_names
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from . import curves, resuming
from .collecting.mixture import Mixture
from .collecting.rollouts import Episode, ObservationBuffer, Rollout
from .learning.learner import Learner
from .schedule import Schedule
from .trial import try_out
from .unused import without_effect
from .validation import fixtures_for

SAVE_AFTER = 30.0  # seconds; the next update to end is then saved
CHECKPOINT_SPACE = 1024 * MEGABYTE
RECENT_GAMES = 400
PAST_SELVES = 5
FINEST_SHARE = 1000  # of `self_play`, as one in so many: opponents are drawn from a list

Reporter = Callable[[Progress], None]


class Plan(NamedTuple):
    schedule: Schedule
    specs: tuple[GameSpec, ...]
    earlier: Run | None  # what the folder holds, if this is a resumption
    notes: list[str]  # for the user
    is_done: bool = False


def train(recipe: Recipe, folder: Path, resume: bool, report: Reporter) -> Progress:
    with claimed(folder):
        plan = plan_run(recipe, folder, resume)
        for text in plan.notes:
            _note(text)
        progress = carry_out(plan, folder, report)
    if plan.is_done:
        _note(f"The run has done {progress.steps:,} steps already. To train it further, give more with --steps.")
    return progress


def plan_run(recipe: Recipe, folder: Path, resume: bool) -> Plan:
    """It refuses what would harm the folder, and changes nothing."""
    specs = load_games(recipe.game, recipe.map, recipe.difficulty, recipe.max_turns)
    schedule, earlier, notes = Schedule.of(recipe), None, []
    if resume:
        earlier = read_run(folder)
        resuming.check_same_job(earlier, recipe, specs, folder)
        done, planned = resuming.steps_saved(earlier, folder), resuming.schedule_of(earlier, folder)
        if recipe.steps <= done == earlier.progress.steps:
            return Plan(planned, specs, earlier, [], is_done=True)
        schedule = planned.stretched(recipe, done)
        notes = resuming.notes_on(earlier, specs[0], planned, schedule, done)
    elif not is_vacant(folder):
        raise InputError(f"{folder} is not empty: choose another --out, or add --resume to carry on the run in it")
    return Plan(schedule, specs, earlier, [*notes, *without_effect(schedule, specs)])


def carry_out(plan: Plan, folder: Path, report: Reporter) -> Progress:
    """In a folder that the caller has claimed."""
    schedule, specs, earlier, _, is_done = plan
    if earlier and is_done:
        return earlier.progress
    if isinstance(schedule.recipe.network, OwnNetworkForm):
        import_network(schedule.recipe.network)  # first, since a rival or the expert may be a run of the same
    remove_drafts(folder)
    with _one_thread(), contextlib.closing(Trainer(schedule, specs, folder, earlier, report)) as trainer:
        return trainer.run()


@contextlib.contextmanager
def _one_thread() -> Iterator[None]:
    """Each core has an actor, or a part of a minibatch, to itself."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _note(text: str) -> None:
    print(text, file=sys.stderr)


def _pool(selves: Sequence[Contender], rivals: Sequence[Contender], self_play: float) -> list[Contender]:
    """A list to draw from, of which the selves have their share. Neither kind is rounded away."""
    bounded = self_play if self_play == 1 else min(max(self_play, 1 / FINEST_SHARE), 1 - 1 / FINEST_SHARE)
    own, whole = Fraction(bounded).limit_denominator(FINEST_SHARE).as_integer_ratio()
    return [*selves] * (own * len(rivals)) + [*rivals] * ((whole - own) * len(selves))


class Trainer:
    def __init__(
        self, schedule: Schedule, specs: tuple[GameSpec, ...], folder: Path, earlier: Run | None, report: Reporter
    ) -> None:
        self.schedule = schedule
        self.recipe = recipe = schedule.recipe
        self.specs = specs
        self.folder = folder
        self.earlier = earlier  # what the folder held, if this is a resumption
        self.report = report
        self.mixture = Mixture(recipe, specs)
        self.layout = self.mixture.layout
        self.past_selves: list[Contender] = []
        self.earlier_steps = earlier.earlier_steps if earlier else 0
        self.recent: dict[int, collections.deque[Episode]] = {}  # the latest games of each kind
        self.progress = Progress()
        self.figures: dict[str, float] = {}  # to be logged

        torch.manual_seed(recipe.seed)
        self.network = build_network(self.layout, recipe.network)
        if isinstance(self.network, OwnNetwork):
            try_out(self.network, recipe, self.mixture.kinds)
        if earlier:
            checkpoints.check_layout(earlier, self.layout, folder)
        if recipe.start_from and not (folder / RESUME).exists():
            source = SHIPPED / recipe.start_from if recipe.start_from in shipped_names() else Path(recipe.start_from)
            start = checkpoints.start_from(source, self.network, self.layout)
            self.earlier_steps = (
                None if start.earlier_steps is None else start.earlier_steps + start.progress.policy_steps
            )
        buffer = ObservationBuffer(self.layout, recipe.ppo.num_envs, recipe.ppo.n_steps, recipe.has_own_network)
        self.actors = Pool(self.mixture.actors(self.network, buffer), first_here=True)
        self.learner = Learner(schedule, self.network, self.layout.choices, buffer, self.actors.size)

    def run(self) -> Progress:
        if self.earlier and (self.folder / RESUME).exists():
            self._restore(self.earlier)
        progress = self.progress
        self.started = time.perf_counter() - progress.seconds
        # Streams that depend on the steps done, so that a resumed run does not replay its opening maps.
        seed = int(np.random.SeedSequence([self.recipe.seed, progress.steps]).generate_state(1)[0])
        self.learner.stream = np.random.default_rng(seed)
        self._set_the_games(has_new_checkpoint=True)
        self.actors.ask("begin", seed)  # a bad map fails before anything is written
        self._save()
        if progress.steps < self.recipe.steps:
            with curves.tensorboard_log(self.folder / "tensorboard", progress.steps) as log:
                self._learn(log)
        return progress

    def close(self) -> None:
        self.actors.close()

    def _learn(self, log: curves.Log) -> None:
        progress = self.progress
        while (done := progress.steps) < self.recipe.steps:
            rollout = self._roll_out()
            self.figures = self.learner.update(rollout, done)
            progress.steps += len(rollout.actions)
            self._take_note(rollout, done)
            self._after_update(done, log)

    def _roll_out(self) -> Rollout:
        done = self.progress.steps
        weights = {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}
        taught = [weight > 0 for weight in self.schedule.imitation(done)]
        return Rollout.joined(self.actors.ask("roll_out", weights, taught, self.schedule.expert_plays(done)))

    def _restore(self, earlier: Run) -> None:
        progress = checkpoints.load_training_state(self.folder, self.network, self.learner.optimizer)
        self.progress = progress
        if earlier.rules_version != RULES_VERSION:
            progress.earlier_rules.setdefault(earlier.rules_version, progress.steps)
            progress.policy_score = None
        if progress.validation and progress.policy_score is None:
            # Its score was counted in another way, so a new policy could displace a better one, or never displace it.
            is_latest = progress.policy_steps == progress.steps
            best = self.network if is_latest else checkpoints.load_checkpoint(self.folder).network
            progress.policy_score = self._score(best)

    def _take_note(self, rollout: Rollout, before: int) -> None:
        progress = self.progress
        progress.environment_seconds += fmean(rollout.seconds)
        self.figures["time/fps"] = progress.steps / (time.perf_counter() - self.started)
        for episode in rollout.episodes:
            self.recent.setdefault(episode.game, collections.deque(maxlen=RECENT_GAMES)).append(episode)
        if not self.recent:
            return
        means = {kind: np.mean(episodes, axis=0)[1:].tolist() for kind, episodes in self.recent.items()}
        score, reward, steps = np.mean(list(means.values()), axis=0).tolist()
        self.figures |= {"rollout/score": score, "rollout/ep_rew_mean": reward, "rollout/ep_len_mean": steps}
        if self.recipe.shares:
            self.figures |= {f"games/{self.mixture.name_of(kind)}": mean[0] for kind, mean in means.items()}
        if progress.steps * 200 // self.recipe.steps > before * 200 // self.recipe.steps:
            progress.training.append((progress.steps, round(score, 4)))

    def _after_update(self, before: int, log: curves.Log) -> None:
        progress, recipe = self.progress, self.recipe
        stage, last_stage = (
            min(steps, recipe.steps) * recipe.checkpoints // recipe.steps for steps in (progress.steps, before)
        )
        if stage > last_stage:
            self._validate()
            self._keep_checkpoint()
        if any(steps == progress.steps for steps, _ in progress.training[-1:] + progress.validation[-1:]):
            progress.clock.append((progress.steps, round(time.perf_counter() - self.started, 2)))
        self._set_the_games(has_new_checkpoint=stage > last_stage)
        log(self.figures, progress.steps)  # before the save, since a resumption does not come back to this step
        if stage > last_stage or time.perf_counter() - self.started > progress.seconds + SAVE_AFTER:
            self._save()
        self.report(progress)

    def _as_player(self, network: Network) -> Contender:
        policy = TrainedPolicy(self.recipe.env, copy.deepcopy(network).cpu(), self.recipe.fog, False)
        return Contender("self", script_for(self.recipe.env), policy)

    def _set_the_games(self, has_new_checkpoint: bool) -> None:
        if (difficulty := self.schedule.difficulty(self.progress.steps)) is not None:
            self.actors.ask("set_difficulty", difficulty)
        if self.recipe.self_play and (has_new_checkpoint or not self.past_selves):
            self.past_selves = [self._as_player(network) for network in self._last_checkpoints()]
            selves = self.past_selves or [self._as_player(self.network)]
            pools = [_pool(selves, kind.opponents, self.recipe.self_play) for kind in self.mixture.kinds]
            self.actors.ask("set_opponents", pools)

    def _last_checkpoints(self) -> Iterator[Network]:
        """From the folder, so that a resumed run has the same."""
        paths = [checkpoints.checkpoint_path(self.folder, steps) for steps, _ in self.progress.validation]
        for path in [path for path in paths if path.is_file()][-PAST_SELVES:]:
            network = copy.deepcopy(self.network)
            checkpoints.load_weights(network, checkpoints.read_tensors(path), path)
            yield network

    def _score(self, network: Network) -> float:
        player, actors = self._as_player(network), self.actors.size
        fixtures = fixtures_for(self.specs, self.mixture.rivals, self.recipe.validation_maps, self.mixture.ally)
        fixtures.sort(key=lambda fixture: self.specs.index(fixture.spec))  # so that each actor gets some of each game
        shares = self.actors.ask_each("validate", [(player, fixtures[actor::actors]) for actor in range(actors)])
        return round(fmean(points for share in shares for seats in share for points in seats), 4)

    def _validate(self) -> None:
        progress, score = self.progress, self._score(self.network)
        self.figures["validation/score"] = score
        if progress.policy_score is None or score >= progress.policy_score:
            progress.policy_steps, progress.policy_score = progress.steps, score
        progress.validation.append((progress.steps, score))

    def _keep_checkpoint(self) -> None:
        """Every one, unless they would not fit the space together: then every second, or third, and so on."""
        weights = self.network.state_dict()
        size = sum(tensor.nbytes for tensor in weights.values())
        if len(self.progress.validation) % math.ceil(self.recipe.checkpoints * size / CHECKPOINT_SPACE) == 0:
            checkpoints.write_tensors(checkpoints.checkpoint_path(self.folder, self.progress.steps), weights)

    def _save(self) -> None:
        progress = self.progress
        progress.seconds = time.perf_counter() - self.started
        if not progress.validation:
            progress.policy_steps = progress.steps
        run = Run(
            hegemon=importlib.metadata.version("hegemon"),
            rules_version=RULES_VERSION,
            game_hash=fingerprint_of(self.specs),
            game=dict(self.specs[0].settings)
            if len(self.specs) == 1
            else {"games": [spec.settings for spec in self.specs]},
            env_id=self.recipe.env,
            fog=self.recipe.fog,
            network_name=self.network.name,
            network=self.recipe.network,
            map_size=(self.layout.canvas.width, self.layout.canvas.height),
            observe=self.recipe.observe,
            layout=self.layout.describe(),
            recipe=self.recipe.model_dump(mode="json"),
            imitation_steps=self.schedule.imitation_steps,
            earlier_steps=self.earlier_steps,
            progress=progress,
        )
        # In an order that can be resumed after any of them: a resumption saves first, which writes what was left out.
        if not (self.folder / RUN).exists():
            write_run(self.folder, run)
        checkpoints.save_training_state(self.folder, self.network, self.learner.optimizer, progress)
        if progress.policy_steps == progress.steps:
            checkpoints.write_tensors(self.folder / POLICY, self.network.state_dict())
        if progress.validation:
            with contextlib.suppress(PermissionError):  # on Windows, a viewer that shows it must not stop the run
                write_whole(self.folder / "curves.png", curves.picture(progress))
        write_run(self.folder, run)

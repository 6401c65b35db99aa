"""Running a recipe: the curriculum, self-play, validation and checkpoints round the actors and the learner."""

import collections
import contextlib
import copy
import importlib.metadata
import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from ..agents import SHIPPED
from ..agents.networks.architectures import build_network
from ..agents.networks.layers import Network
from ..agents.runs import checkpoints
from ..agents.runs.checkpoints import POLICY, RESUME, RUN, Progress, Run
from ..agents.runs.playing import TrainedPolicy
from ..configs.claims import claimed
from ..configs.files import MEGABYTE, is_vacant, remove_drafts, write_whole
from ..configs.games import GameSpec, fingerprint_of, load_games
from ..configs.recipes import Recipe
from ..play.players import Contender, script_for, shipped_names
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from . import curves, resuming
from .collecting.actor_pool import ActorPool
from .collecting.mixture import Mixture
from .collecting.rollouts import Episode, ObservationBuffer, Rollout
from .learning.learner import Learner
from .schedule import Schedule
from .validation import fixtures_for

SAVE_AFTER = 30.0  # seconds; the next update to end is then saved
CHECKPOINT_SPACE = 1024 * MEGABYTE
RECENT_GAMES = 400
PAST_SELVES = 5
POOL = 20  # opponents are drawn from a list this long, which sets the grain of `self_play`

Reporter = Callable[[Progress], None]


def train(recipe: Recipe, folder: Path, resume: bool, report: Reporter) -> Progress:
    specs = load_games(recipe.game, recipe.map, recipe.difficulty, recipe.max_turns)
    schedule, earlier = Schedule.of(recipe), None
    with claimed(folder):
        if resume:
            earlier = checkpoints.read_run(folder)
            resuming.check_same_job(earlier, recipe, specs, folder)
            done, planned = resuming.steps_saved(earlier, folder), resuming.schedule_of(earlier, folder)
            if recipe.steps <= done == earlier.progress.steps:
                _note(f"The run has done {done:,} steps already. To train it further, give more with --steps.")
                return earlier.progress
            schedule = planned.stretched(recipe, done)
            for text in resuming.notes_on(earlier, planned, schedule, done):
                _note(text)
        elif not is_vacant(folder):
            raise InputError(f"{folder} is not empty: choose another --out, or add --resume to carry on the run in it")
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
        self.past_selves: collections.deque[Contender] = collections.deque(maxlen=PAST_SELVES)
        self.recent: dict[int, collections.deque[Episode]] = {}  # the latest games of each kind
        self.progress = Progress()
        self.figures: dict[str, float] = {}  # to be logged

        torch.manual_seed(recipe.seed)
        self.network = build_network(self.layout, recipe.network)
        if earlier:
            checkpoints.check_layout(earlier, self.layout, folder)
        if recipe.start_from and not (folder / RESUME).exists():
            source = SHIPPED / recipe.start_from if recipe.start_from in shipped_names() else Path(recipe.start_from)
            checkpoints.check_layout(checkpoints.read_run(source), self.layout, source)
            checkpoints.load_weights(self.network, checkpoints.read_tensors(source / POLICY), source / POLICY)
        buffer = ObservationBuffer(self.layout, recipe.ppo.num_envs, recipe.ppo.n_steps)
        self.actors = ActorPool(self.mixture.actors(self.network, buffer))
        self.learner = Learner(schedule, self.network, self.layout.choices, buffer, self.actors.size)

    def run(self) -> Progress:
        if self.earlier and (self.folder / RESUME).exists():
            self._restore(self.earlier)
        progress = self.progress
        self.started = time.perf_counter() - progress.seconds
        # Streams that depend on the steps done, so that a resumed run does not replay its opening maps.
        seed = int(np.random.SeedSequence([self.recipe.seed, progress.steps]).generate_state(1)[0])
        self.learner.stream = np.random.default_rng(seed)
        self._set_the_games(remember_self=progress.steps > 0)
        self.actors.ask("begin", seed)  # a bad map fails before anything is written
        self._save()
        if progress.steps < self.recipe.steps:
            with curves.tensorboard_log(self.folder / "tensorboard") as log:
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
            self._after_update(done)
            log(self.figures, progress.steps)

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

    def _after_update(self, before: int) -> None:
        progress, recipe = self.progress, self.recipe
        stage, last_stage = (
            min(steps, recipe.steps) * recipe.checkpoints // recipe.steps for steps in (progress.steps, before)
        )
        if stage > last_stage:
            self._validate()
            self._keep_checkpoint()
        self._set_the_games(remember_self=stage > last_stage)
        if stage > last_stage or time.perf_counter() - self.started > progress.seconds + SAVE_AFTER:
            self._save()
        self.report(progress)

    def _as_player(self, network: Network) -> Contender:
        policy = TrainedPolicy(self.recipe.env, copy.deepcopy(network).cpu(), self.recipe.fog, False)
        return Contender("self", script_for(self.recipe.env), policy)

    def _set_the_games(self, remember_self: bool) -> None:
        recipe = self.recipe
        if (difficulty := self.schedule.difficulty(self.progress.steps)) is not None:
            self.actors.ask("set_difficulty", difficulty)
        if recipe.self_play and remember_self:
            self.past_selves.append(self._as_player(self.network))
            selves = max(1, round(POOL * recipe.self_play))
            pools = [
                [*self.past_selves] * (selves * len(rivals)) + [*rivals] * ((POOL - selves) * len(self.past_selves))
                for rivals in (kind.opponents for kind in self.mixture.kinds)
            ]
            self.actors.ask("set_opponents", pools)

    def _score(self, network: Network) -> float:
        player, actors = self._as_player(network), self.actors.size
        fixtures = fixtures_for(self.specs, self.mixture.rivals, self.recipe.validation_maps)
        fixtures.sort(key=lambda fixture: self.specs.index(fixture.spec))  # so that each actor gets some of each game
        shares = self.actors.ask_each("validate", [(player, fixtures[actor::actors]) for actor in range(actors)])
        return round(fmean(points for share in shares for seats in share for points in seats), 4)

    def _validate(self) -> None:
        progress, score = self.progress, self._score(self.network)
        self.figures["validation/score"] = score
        if progress.policy_score is None or score >= progress.policy_score:
            progress.policy_steps, progress.policy_score = progress.steps, score
        progress.validation.append((progress.steps, score))
        write_whole(self.folder / "curves.png", curves.picture(progress))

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
            layout=self.layout.describe(),
            recipe=self.recipe.model_dump(mode="json"),
            imitation_steps=self.schedule.imitation_steps,
            progress=progress,
        )
        # In an order that can be resumed after any of them: a resumption saves first, which writes what was left out.
        if not (self.folder / RUN).exists():
            checkpoints.write_run(self.folder, run)
        checkpoints.save_training_state(self.folder, self.network, self.learner.optimizer, progress)
        if progress.policy_steps == progress.steps:
            checkpoints.write_tensors(self.folder / POLICY, self.network.state_dict())
        checkpoints.write_run(self.folder, run)

"""Running a recipe: the curriculum, self-play, validation and checkpoints round the learner."""

import collections
import contextlib
import copy
import importlib.metadata
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from stable_baselines3.common.logger import Logger

from ..configs.claims import claimed
from ..configs.files import MEGABYTE, is_vacant, remove_drafts, write_whole
from ..configs.games import GameSpec, fingerprint_of, largest_grid, load_games
from ..configs.recipes import Recipe
from ..envs.core.settings import usual_expert
from ..envs.factories import make_sb3_env
from ..envs.sb3_private import BetweenUpdates, begin_at
from ..play.layout import layout_for
from ..play.players import SHIPPED, Contender, find_player, script_for, shipped_names
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from . import checkpoints, curves, resuming
from .architectures import build_network
from .checkpoints import POLICY, RESUME, RUN, Progress, Run
from .learner import Learner
from .networks import Network
from .playing import TrainedPolicy
from .schedule import Schedule
from .training_env import TrainingEnv
from .validation import validation_score

SAVE_AFTER = 30.0  # seconds; the next update to end is then saved
CHECKPOINT_SPACE = 1024 * MEGABYTE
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
        trainer = Trainer(schedule, specs, folder, earlier, report)
        with contextlib.closing(trainer.games):
            return trainer.run()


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
        self.layout = layout_for(recipe.env, largest_grid(specs))
        if not recipe.opponents and len({spec.opponent for spec in specs}) > 1:
            raise InputError("the recipe's games have different rivals of their own, so it must name its opponents")
        self.opponents = [find_player(name) for name in recipe.opponents or [specs[0].opponent]]
        self.past_selves: collections.deque[Contender] = collections.deque(maxlen=PAST_SELVES)
        self.progress = Progress()

        torch.manual_seed(recipe.seed)
        self.network = build_network(self.layout, recipe.network.width, recipe.network.sees)
        if earlier:
            checkpoints.check_layout(earlier, self.layout, folder)
        if recipe.start_from and not (folder / RESUME).exists():
            source = SHIPPED / recipe.start_from if recipe.start_from in shipped_names() else Path(recipe.start_from)
            checkpoints.check_layout(checkpoints.read_run(source), self.layout, source)
            checkpoints.load_weights(self.network, checkpoints.read_tensors(source / POLICY), source / POLICY)
        expert = find_player(recipe.imitation.expert)
        if expert.policy and (expert.policy.env_id, expert.policy.fog) != (recipe.env, recipe.fog):
            raise InputError(f"the expert {expert.name} does not play {recipe.env} with fog={recipe.fog}")
        if expert.policy and (expert.policy.observe, expert.policy.dtype) != ((), "float32"):
            raise InputError(f"the expert {expert.name} needs other observations than a recipe trains on")
        self.games = make_sb3_env(
            recipe.env,
            recipe.ppo.num_envs,
            opponent=self.opponents,
            reward="growth" if recipe.reward == "growth" else "outcome",
            expert=expert if expert.policy is None else usual_expert(recipe.env),
            **recipe.model_dump(include={"game", "map", "difficulty", "max_turns", "fog", "workers"}),
        )
        self.env = TrainingEnv(self.games, recipe, self.layout, expert.policy)
        self.learner = Learner(schedule, self.env, self.network)

    def run(self) -> Progress:
        if self.earlier and (self.folder / RESUME).exists():
            self._restore(self.earlier)
        done = self.progress.steps
        # Streams that depend on the steps done, so that a resumed run does not replay its opening maps.
        self.learner.set_random_seed(int(np.random.SeedSequence([self.recipe.seed, done]).generate_state(1)[0]))
        self.learner.num_timesteps = done
        self.env.seconds = self.progress.environment_seconds
        self.started = time.perf_counter() - self.progress.seconds
        self._set_the_games(remember_self=done > 0)
        begin_at(self.learner, self.env.reset())  # a bad map fails before anything is written
        self._save()
        if done < self.recipe.steps:
            self.learner.set_logger(Logger(None, [curves.TensorBoardLog(self.folder / "tensorboard")]))
            self.learner.learn(self.recipe.steps - done, BetweenUpdates(self._after_update), reset_num_timesteps=False)
            self.learner.logger.dump(self.learner.num_timesteps)
        return self.progress

    def _restore(self, earlier: Run) -> None:
        progress = checkpoints.load_training_state(self.folder, self.network, self.learner.policy.optimizer)
        self.progress = progress
        if earlier.rules_version != RULES_VERSION:
            progress.earlier_rules.setdefault(earlier.rules_version, progress.steps)
            progress.policy_score = None
        if progress.validation and progress.policy_score is None:
            # Its score was counted in another way, so a new policy could displace a better one, or never displace it.
            is_latest = progress.policy_steps == progress.steps
            best = self.network if is_latest else checkpoints.load_checkpoint(self.folder).network
            progress.policy_score = self._score(best)

    def _after_update(self) -> None:
        progress, recipe = self.progress, self.recipe
        before, progress.steps = progress.steps, self.learner.num_timesteps
        stage, last_stage = (
            min(steps, recipe.steps) * recipe.checkpoints // recipe.steps for steps in (progress.steps, before)
        )
        if recent := self.env.recent_points:
            self.learner.logger.record("rollout/score", fmean(recent))
            if progress.steps * 200 // recipe.steps > before * 200 // recipe.steps:
                progress.training.append((progress.steps, round(fmean(recent), 4)))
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
            self.games.set_difficulty(difficulty)
        if recipe.self_play and remember_self:
            self.past_selves.append(self._as_player(self.network))
            selves = max(1, round(POOL * recipe.self_play))
            pool = list(self.past_selves) * (selves * len(self.opponents))
            self.games.set_opponent(pool + self.opponents * ((POOL - selves) * len(self.past_selves)))

    def _score(self, network: Network) -> float:
        return validation_score(self.specs, self._as_player(network), self.opponents, self.recipe.validation_maps)

    def _validate(self) -> None:
        progress, score = self.progress, self._score(self.network)
        self.learner.logger.record("validation/score", score)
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
        progress.environment_seconds = self.env.seconds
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
            lesson_steps=self.schedule.lesson_steps,
            progress=progress,
        )
        # In an order that can be resumed after any of them: a resumption saves first, which writes what was left out.
        if not (self.folder / RUN).exists():
            checkpoints.write_run(self.folder, run)
        checkpoints.save_training_state(self.folder, self.network, self.learner.policy.optimizer, progress)
        if progress.policy_steps == progress.steps:
            checkpoints.write_tensors(self.folder / POLICY, self.network.state_dict())
        checkpoints.write_run(self.folder, run)

"""Running a recipe: the curriculum, self-play, validation and checkpoints round the learner."""

import collections
import copy
import importlib.metadata
import io
import math
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from matplotlib.figure import Figure
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure

from ..configs.files import MEGABYTE, fill_form, is_vacant, write_whole
from ..configs.games import load_game
from ..configs.recipes import Recipe
from ..envs.factories import make_sb3_env
from ..play.match import FIRST_VALIDATION_SEED, POINTS, Match, fair_seats, layout_for, line_up, play_on
from ..play.players import SHIPPED, Contender, classic, find_player, shipped_names
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from . import checkpoints
from .checkpoints import POLICY, RESUME, RUN, Progress, Run
from .learner import Learner
from .networks import build_network
from .playing import TrainedPolicy
from .training_env import TrainingEnv

SAVE_EVERY = 30.0  # seconds; the most that a crash can cost
CHECKPOINT_SPACE = 1024 * MEGABYTE
PAST_SELVES = 5
POOL = 20  # opponents are drawn from a list this long, which sets the grain of `self_play`

Reporter = Callable[[Progress], None]


def train(recipe: Recipe, folder: Path, resume: bool, report: Reporter) -> Progress:
    if resume:
        _check_resumable(recipe, folder)
    elif not is_vacant(folder):
        raise InputError(f"{folder} is not empty: choose another --out, or add --resume to carry on the run in it")
    trainer = Trainer(recipe, folder, report)
    try:
        return trainer.run()
    finally:
        trainer.close()


def _check_resumable(recipe: Recipe, folder: Path) -> None:
    run = checkpoints.read_run(folder)
    stored = fill_form(Recipe, run.recipe, folder / RUN)
    for key in Recipe.model_fields.keys() - {"steps", "workers", "description", "map", "game"}:
        if getattr(stored, key) != getattr(recipe, key):
            raise InputError(f"{folder} was begun with {key} = {getattr(stored, key)}, not {getattr(recipe, key)}")
    if run.game_hash != load_game(recipe.game, recipe.map, recipe.difficulty, recipe.max_turns).fingerprint:
        raise InputError(f"{folder} was begun on another game or map")
    if run.rules_version != RULES_VERSION:
        raise InputError(f"{folder} was begun under version {run.rules_version} of the rules: use start_from instead")


class Trainer(BaseCallback):
    def __init__(self, recipe: Recipe, folder: Path, report: Reporter) -> None:
        super().__init__()
        self.recipe = recipe
        self.folder = folder
        self.report = report
        self.spec = load_game(recipe.game, recipe.map, recipe.difficulty, recipe.max_turns)
        self.layout = layout_for(recipe.env, self.spec.scenario.map.grid)
        self.opponents = [find_player(name) for name in recipe.opponents or [self.spec.opponent]]
        self.past_selves: collections.deque[Contender] = collections.deque(maxlen=PAST_SELVES)
        self.recent: collections.deque[float] = collections.deque(maxlen=400)
        self.progress = Progress()

        torch.manual_seed(recipe.seed)
        self.network = build_network(self.layout, recipe.network.width, recipe.network.sees)
        if recipe.start_from and not (folder / RESUME).exists():
            source = SHIPPED / recipe.start_from if recipe.start_from in shipped_names() else Path(recipe.start_from)
            checkpoints.check_layout(checkpoints.read_run(source), self.layout, source)
            checkpoints.load_weights(self.network, checkpoints.read_tensors(source / POLICY), source / POLICY)
        expert = find_player(recipe.imitation.expert)
        if expert.policy and (expert.policy.env_id, expert.policy.fog) != (recipe.env, recipe.fog):
            raise InputError(f"the expert {expert.name} does not play {recipe.env} with fog={recipe.fog}")
        self.games = make_sb3_env(
            recipe.env,
            recipe.ppo.num_envs,
            opponent=self.opponents,
            reward="outcome",
            expert=expert if expert.policy is None else "classic",
            **recipe.model_dump(include={"game", "map", "difficulty", "max_turns", "fog", "workers"}),
        )
        self.env = TrainingEnv(self.games, recipe, self.layout, expert.policy)
        self.learner = Learner(recipe, self.env, self.network)

    def run(self) -> Progress:
        if (self.folder / RESUME).exists():
            self.progress = checkpoints.load_training_state(self.folder, self.network, self.learner.policy.optimizer)
        done = self.progress.steps
        # Streams that depend on the steps done, so that a resumed run does not replay its opening maps.
        self.learner.set_random_seed(int(np.random.SeedSequence([self.recipe.seed, done]).generate_state(1)[0]))
        self.learner.num_timesteps = done
        self.env.seconds = self.progress.environment_seconds
        self.started = time.perf_counter() - self.progress.seconds
        self._set_the_games(remember_self=done > 0)
        self.learner._last_obs = self.env.reset()  # type: ignore[assignment]  # a bad map fails before anything is written
        self.learner._last_episode_starts = np.ones(self.games.num_envs, bool)
        self._save()
        if done < self.recipe.steps:
            self.learner.set_logger(configure(str(self.folder / "tensorboard"), ["tensorboard"]))
            self.learner.learn(self.recipe.steps - done, self, reset_num_timesteps=False)
        return self.progress

    def close(self) -> None:
        self.games.close()
        if hasattr(self.learner, "_logger"):
            self.learner.logger.close()

    def _on_step(self) -> bool:
        for slot in np.flatnonzero(self.locals["dones"]):
            self.recent.append(POINTS[self.locals["infos"][slot]["outcome"]])
        return True

    def _on_rollout_start(self) -> None:
        self._after_update()

    def _on_training_end(self) -> None:
        self._after_update()
        self.logger.dump(self.learner.num_timesteps)

    def _after_update(self) -> None:
        progress, recipe = self.progress, self.recipe
        before, progress.steps = progress.steps, self.learner.num_timesteps
        stage, last_stage = (
            min(steps, recipe.steps) * recipe.checkpoints // recipe.steps for steps in (progress.steps, before)
        )
        if self.recent:
            self.logger.record("rollout/score", fmean(self.recent))
            if progress.steps * 200 // recipe.steps > before * 200 // recipe.steps:
                progress.training.append((progress.steps, round(fmean(self.recent), 4)))
        if stage > last_stage:
            self._validate()
            self._keep_checkpoint()
        self._set_the_games(remember_self=stage > last_stage)
        if stage > last_stage or time.perf_counter() - self.started > progress.seconds + SAVE_EVERY:
            self._save()
        self.report(progress)

    def _as_player(self) -> Contender:
        network = copy.deepcopy(self.network).cpu()
        return Contender("self", classic, TrainedPolicy(self.recipe.env, network, self.recipe.fog, False))

    def _set_the_games(self, remember_self: bool) -> None:
        recipe = self.recipe
        if recipe.curriculum:
            stage = self.progress.steps * len(recipe.curriculum) // recipe.steps
            self.games.set_difficulty(recipe.curriculum[min(stage, len(recipe.curriculum) - 1)])
        if recipe.self_play and remember_self:
            self.past_selves.append(self._as_player())
            selves = max(1, round(POOL * recipe.self_play))
            pool = list(self.past_selves) * (selves * len(self.opponents))
            self.games.set_opponent(pool + self.opponents * ((POOL - selves) * len(self.past_selves)))

    def _validate(self) -> None:
        """On maps that training never draws and that are never reported. The opponents take turns."""
        player, points = self._as_player(), []
        seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + self.recipe.validation_maps)
        for first in range(0, len(seeds), 128):
            games = [
                (
                    Match(
                        self.spec,
                        seed,
                        line_up(self.spec, seat, player, self.opponents[seed % len(self.opponents)]),
                        seat,
                    ),
                    seat,
                )
                for seed in seeds[first : first + 128]
                for seat in fair_seats(self.spec, seed)
            ]
            play_on(match for match, _ in games)
            points += [POINTS[match.outcome(seat)] for match, seat in games]
        progress, score = self.progress, round(fmean(points), 4)
        self.logger.record("validation/score", score)
        if all(score >= earlier for _, earlier in progress.validation):
            progress.policy_steps = progress.steps
        progress.validation.append((progress.steps, score))
        write_whole(self.folder / "curves.png", _curves(progress))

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
            game_hash=self.spec.fingerprint,
            env_id=self.recipe.env,
            fog=self.recipe.fog,
            network_name=self.network.name,
            network=self.recipe.network,
            layout=self.layout.describe(),
            recipe=self.recipe.model_dump(mode="json"),
            progress=progress,
        )
        if not (self.folder / RUN).exists():
            checkpoints.write_run(self.folder, run)  # first of all, for it is what makes the folder resumable
        if progress.policy_steps == progress.steps:
            checkpoints.write_tensors(self.folder / POLICY, self.network.state_dict())
        checkpoints.save_training_state(self.folder, self.network, self.learner.policy.optimizer, progress)
        checkpoints.write_run(self.folder, run)


def _curves(progress: Progress) -> bytes:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for points, style, label in (
        (progress.training, "-", "training games"),
        (progress.validation, "o-", "validation maps"),
    ):
        axes.plot([steps for steps, _ in points], [score for _, score in points], style, label=label)
    axes.set(xlabel="steps", ylabel="score (win 1, draw ½)", ylim=(0, 1), xlim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, dpi=100)
    return picture.getvalue()

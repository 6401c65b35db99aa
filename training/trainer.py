"""Running a recipe: its stages, curriculum, league, validation and checkpoints round the actors and the learner."""

import collections
import contextlib
import importlib.metadata
import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import nn

from ..agents import SHIPPED
from ..agents.networks.architectures import build_network
from ..agents.networks.layers import Network
from ..agents.networks.own import OwnNetwork
from ..agents.runs import checkpoints
from ..agents.runs.checkpoints import POLICY, RESUME
from ..agents.runs.record import RUN, Progress, Run, write_run
from ..configs.claims import claimed
from ..configs.files import MEGABYTE, remove_drafts, write_whole
from ..configs.games import fingerprint_of, largest_grid
from ..configs.recipes import Recipe
from ..envs.core.processes import Pool
from ..observations.layout import layout_for
from ..play.players import Contender, shipped_names
from ..sim.checksum import RULES_VERSION
from . import curves
from .collecting.actor import weights_of
from .collecting.critic import Critic, CriticLearner
from .collecting.mixture import Mixture, rivals_in
from .collecting.rollouts import Episode, ObservationBuffer, Rollout
from .league import League
from .learning.learner import Learner
from .planning import Plan, games_of, plan_run
from .selves import Selves
from .trial import try_out
from .validation import fixtures_for

SAVE_AFTER = 30.0  # seconds; the next update to end is then saved
CHECKPOINT_SPACE = 1024 * MEGABYTE
RECENT_GAMES = 400

Reporter = Callable[[Progress], None]


def train(recipe: Recipe, folder: Path, resume: bool, report: Reporter) -> Progress:
    with claimed(folder):
        plan = plan_run(recipe, folder, resume)
        for text in plan.notes:
            _note(text)
        progress = carry_out(plan, folder, report)
    if plan.is_done:
        _note(f"The run has done {progress.steps:,} steps already. To train it further, give more with --steps.")
    return progress


def carry_out(plan: Plan, folder: Path, report: Reporter) -> Progress:
    """In a folder that the caller has claimed."""
    if plan.earlier and plan.is_done:
        return plan.earlier.progress
    remove_drafts(folder)
    while True:
        with _one_thread(), contextlib.closing(Trainer(plan, folder, report)) as trainer:
            progress = trainer.run()
        if plan.is_last_stage:
            return progress
        plan = plan_run(plan.recipe, folder, resume=True)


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
    """Of one stage. Validation is on the games and rivals of the whole recipe, so that all stages can be compared."""

    def __init__(self, plan: Plan, folder: Path, report: Reporter) -> None:
        self.whole, self.schedule = plan.recipe, plan.schedule
        self.recipe = recipe = plan.schedule.recipe
        self.specs = games_of(self.whole)
        self.folder = folder
        self.earlier = earlier = plan.earlier
        self.report = report
        self.past_selves: list[Contender] = []
        self.earlier_steps = earlier.earlier_steps if earlier else 0
        self.recent: dict[int, collections.deque[Episode]] = {}  # the latest games of each kind
        self.progress = Progress()
        self.figures: dict[str, float] = {}  # to be logged

        stages = map(self.whole.stage, range(len(self.whole.stages)))
        room = largest_grid([*self.specs, *(spec for stage in stages for spec in games_of(stage))])
        self.layout = layout_for(recipe.env, room, tuple(recipe.observe))
        torch.manual_seed(recipe.seed)
        self.network = build_network(self.layout, recipe.network)
        self.critic = CriticLearner(Critic()) if recipe.critic == "state" else None
        self.parts: dict[str, nn.Module] = {"network": self.network} | (
            {"critic": self.critic.critic} if self.critic else {}
        )
        starts = [*earlier.progress.stage_starts, self.schedule.first] if earlier else []
        self.selves = Selves(self.whole, folder, self.network, starts[: self.schedule.stage])
        self.mixture = Mixture(recipe, games_of(recipe), self.selves.stages_among(recipe.players_named), room)
        self.examiners = rivals_in(self.whole, self.specs) if self.whole.stages else self.mixture.rivals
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
        self.learner = Learner(self.schedule, self.network, self.layout.choices, buffer, self.actors.size)

    def run(self) -> Progress:
        if self.earlier and (self.folder / RESUME).exists():
            self._restore(self.earlier)
        progress = self.progress
        self.league = League(progress.league, self.recipe.league, self.recipe.self_play)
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
            spreads = self.critic.critic.spreads(rollout.states) if self.critic else None
            self.figures = self.learner.update(rollout, done, spreads)
            if self.critic:
                self.critic.update(rollout.states, rollout.values + rollout.advantages, self.learner.stream)
            progress.steps += len(rollout.actions)
            self._take_note(rollout, done)
            self._after_update(done, log)

    def _roll_out(self) -> Rollout:
        done = self.progress.steps
        weights, critic = weights_of(self.network), weights_of(self.parts.get("critic"))
        taught = [weight > 0 for weight in self.schedule.imitation(done)]
        return Rollout.joined(self.actors.ask("roll_out", weights, taught, self.schedule.expert_plays(done), critic))

    def _restore(self, earlier: Run) -> None:
        stage = self.schedule.stage
        is_new_stage = len(earlier.progress.stage_starts) < stage
        optimizer = None if is_new_stage else self.learner.optimizer
        progress = self.progress = checkpoints.load_training_state(self.folder, self.parts, optimizer)
        if is_new_stage:
            progress.stage_starts[stage - 1 :] = [progress.steps]
            if name := self.whole.stages[stage]["start_from"]:
                self.network.load_state_dict(self.selves.after(name).state_dict())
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
        self.league.note(rollout.episodes)
        for episode in rollout.episodes:
            self.recent.setdefault(episode.game, collections.deque(maxlen=RECENT_GAMES)).append(episode)
        if not self.recent:
            return
        means = {
            kind: np.mean([(each.points, each.reward, each.steps) for each in episodes], axis=0).tolist()
            for kind, episodes in self.recent.items()
        }
        score, reward, steps = np.mean(list(means.values()), axis=0).tolist()
        self.figures |= {"rollout/score": score, "rollout/ep_rew_mean": reward, "rollout/ep_len_mean": steps}
        if self.recipe.shares:
            self.figures |= {f"games/{self.mixture.name_of(kind)}": mean[0] for kind, mean in means.items()}
        if progress.steps * 200 // self.whole.steps > before * 200 // self.whole.steps:
            progress.training.append((progress.steps, round(score, 4)))

    def _after_update(self, before: int, log: curves.Log) -> None:
        progress, recipe = self.progress, self.recipe
        is_due = self.schedule.part(progress.steps, recipe.checkpoints) > self.schedule.part(before, recipe.checkpoints)
        if is_due:
            self._validate()
            self._keep_checkpoint()
        if any(steps == progress.steps for steps, _ in progress.training[-1:] + progress.validation[-1:]):
            progress.clock.append((progress.steps, round(time.perf_counter() - self.started, 2)))
        self._set_the_games(has_new_checkpoint=is_due)
        log(self.figures, progress.steps)  # before the save, since a resumption does not come back to this step
        if is_due or time.perf_counter() - self.started > progress.seconds + SAVE_AFTER:
            self._save()
        self.report(progress)

    def _set_the_games(self, has_new_checkpoint: bool) -> None:
        if (difficulty := self.schedule.difficulty(self.progress.steps)) is not None:
            self.actors.ask("set_difficulty", difficulty)
        if self.recipe.self_play or self.recipe.league:
            self._set_the_rivals(bool(self.recipe.self_play) and (has_new_checkpoint or not self.past_selves))

    def _set_the_rivals(self, has_new_selves: bool) -> None:
        kinds, members = self.mixture.kinds, None
        if has_new_selves:
            self.past_selves = self.selves.recent(steps for steps, _ in self.progress.validation)
            selves = self.past_selves or [self.selves.as_player(self.network)]
            members = [[*selves, *kind.opponents] for kind in kinds]
        names = [each.name for each in self.past_selves] or ["self"] * bool(self.recipe.self_play)
        tickets = [
            self.league.tickets([spec.name for spec in kind.specs], names, [rival.name for rival in kind.opponents])
            for kind in kinds
        ]
        self.actors.ask("set_opponents", members, tickets)

    def _score(self, network: Network) -> float:
        player, actors = self.selves.as_player(network), self.actors.size
        fixtures = fixtures_for(self.specs, self.examiners, self.recipe.validation_maps, self.mixture.ally)
        fixtures.sort(key=lambda fixture: self.specs.index(fixture.spec))  # so that each actor gets some of each game
        shares = self.actors.ask_each("validate", [(player, fixtures[actor::actors]) for actor in range(actors)])
        return round(fmean(points for share in shares for seats in share for points in seats), 4)

    def _validate(self) -> None:
        progress, score = self.progress, self._score(self.network)
        self.figures["validation/score"] = score
        is_from_an_earlier_stage = self.schedule.stage > 0 and progress.policy_steps <= self.schedule.first
        if progress.policy_score is None or score >= progress.policy_score or is_from_an_earlier_stage:
            progress.policy_steps, progress.policy_score = progress.steps, score
        progress.validation.append((progress.steps, score))

    def _keep_checkpoint(self) -> None:
        """Every one, unless they would not fit the space together: then every second, or third, and so on.

        The last of a stage is always kept, since a later stage may name it.
        """
        weights = self.network.state_dict()
        size = sum(tensor.nbytes for tensor in weights.values())
        count = sum(self.whole.stage(number).checkpoints for number in range(len(self.whole.stages) or 1))
        ends_a_stage = self.whole.stages and self.progress.steps >= self.recipe.steps
        if ends_a_stage or len(self.progress.validation) % math.ceil(count * size / CHECKPOINT_SPACE) == 0:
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
            recipe=self.whole.model_dump(mode="json"),
            imitation_steps=self.schedule.imitation_steps,
            earlier_steps=self.earlier_steps,
            progress=progress,
        )
        # In an order that can be resumed after any of them: a resumption saves first, which writes what was left out.
        if not (self.folder / RUN).exists():
            write_run(self.folder, run)
        checkpoints.save_training_state(self.folder, self.parts, self.learner.optimizer, progress)
        is_handed_on = progress.steps == self.schedule.first > 0  # the weights may now be those of an earlier stage
        if progress.policy_steps == progress.steps and not is_handed_on:
            checkpoints.write_tensors(self.folder / POLICY, self.network.state_dict())
        if progress.validation:
            with contextlib.suppress(PermissionError):  # on Windows, a viewer that shows it must not stop the run
                write_whole(self.folder / "curves.png", curves.picture(progress))
        write_run(self.folder, run)

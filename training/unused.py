"""What a recipe asks for, and its run will not do. A short trial of a long recipe is fair, so none of it is refused."""

from collections.abc import Iterator, Sequence

from ..configs.games import GameSpec
from ..configs.recipes import Recipe
from .schedule import Schedule


def without_effect(schedule: Schedule, specs: Sequence[GameSpec]) -> Iterator[str]:
    recipe = schedule.recipe
    yield from _too_short(schedule)
    usual = Recipe(env=recipe.env, steps=1).imitation
    if not recipe.imitation.share:
        for key in ("cloning", "learning_rate") if any(recipe.anchors) else ("cloning", "learning_rate", "expert"):
            if getattr(recipe.imitation, key) != getattr(usual, key):
                yield f"imitation.{key} has no effect, since imitation.share is 0."
    if recipe.imitation.share == 1 and any(recipe.anchors):
        yield "imitation.anchor has no effect, since imitation.share is 1."
    if recipe.observe and not (recipe.has_own_network or recipe.imitation.share or any(recipe.anchors)):
        yield "observe has no effect but to slow the run, since only a network of your own reads those keys."
    if all(len(spec.side_of(0)) == spec.seats for spec in specs):
        for key in ("opponents", "self_play", "league", "lead_bonus"):
            if getattr(recipe, key):
                yield f"{key} has no effect, since the game has no rival."
    elif recipe.league and not recipe.self_play and len(set(recipe.all_opponents)) < 2:
        yield "league has no effect, since there is only one rival to draw."


def left_out_of_validation(recipe: Recipe, specs: Sequence[GameSpec]) -> Iterator[str]:
    rivals = max(1, *(len(recipe.opponents_in(game)) for game in range(len(specs))))
    if recipe.validation_maps < (needed := len(specs) * rivals):
        yield f"Validation leaves out some games or opponents: to play them all, validation_maps must be {needed}."


def _too_short(schedule: Schedule) -> Iterator[str]:
    """A schedule changes only between rollouts."""
    recipe, imitation = schedule.recipe, schedule.recipe.imitation
    rollout = recipe.ppo.num_envs * recipe.ppo.n_steps
    starts = range(schedule.first, recipe.steps, rollout)
    reason = f"gets none of the rollouts, which have {rollout:,} steps each. Give more steps."
    if imitation.share < 1 and schedule.is_imitating(starts[-1]):
        yield f"After imitation, PPO {reason}"
    taught = [done for done in starts if schedule.is_imitating(done)]
    if taught and imitation.cloning < 1 and schedule.expert_plays(taught[-1]):
        yield f"After cloning, DAgger {reason}"
    for difficulty in sorted(set(recipe.curriculum) - set(map(schedule.difficulty, starts))):
        yield f"The curriculum's difficulty {difficulty} {reason}"

"""What changes over a run. All of it follows from the steps done, so a resumed run picks it up where it was."""

from dataclasses import dataclass

from ..configs.recipes import Recipe


@dataclass(frozen=True)
class Schedule:
    """Of one stage, which in most recipes is the whole run. All steps count from the beginning of the run."""

    recipe: Recipe  # of the stage
    imitation_steps: float  # at which PPO takes over
    stage: int = 0
    first: int = 0

    @staticmethod
    def of(whole: Recipe, stage: int = 0, first: int = 0) -> "Schedule":
        recipe = whole.stage(stage)
        if recipe.steps <= first and stage > 0:  # the stage before has run over, to the end of its rollout
            recipe = recipe.model_copy(update={"steps": first + 1})
        return Schedule(recipe, first + recipe.imitation.share * (recipe.steps - first), stage, first)

    def stretched(self, whole: Recipe, done: int) -> "Schedule":
        """To another total of steps. Imitation that is over stays over, or it would undo what PPO has learnt."""
        anew = Schedule.of(whole, self.stage, self.first)
        if anew.recipe.imitation.share < 1 and not self.is_imitating(done):
            return Schedule(anew.recipe, self.imitation_steps, self.stage, self.first)
        return anew

    def part(self, done: int, parts: int) -> int:
        """How many are over, of so many equal parts of the stage."""
        return (min(done, self.recipe.steps) - self.first) * parts // (self.recipe.steps - self.first)

    def is_imitating(self, done: int) -> bool:
        return done < self.imitation_steps

    def expert_plays(self, done: int) -> bool:
        return done - self.first < self.recipe.imitation.cloning * (self.imitation_steps - self.first)

    def left(self, done: int) -> float:
        """The share of PPO's steps that is still to come."""
        if done >= self.recipe.steps:
            return 0.0
        return 1 - (done - self.imitation_steps) / (self.recipe.steps - self.imitation_steps)

    def learning_rate(self, done: int) -> float:
        if self.is_imitating(done):
            past = (done - self.first) / (self.imitation_steps - self.first)
            return self.recipe.imitation.learning_rate * (1 - 0.9 * past)
        return self.recipe.ppo.learning_rate * self.left(done)

    def entropy_bonus(self, done: int) -> float:
        return 0.0 if self.is_imitating(done) else self.recipe.ppo.ent_coef * self.left(done)

    def barrier(self, done: int) -> float:
        return 0.0 if self.is_imitating(done) else self.recipe.ppo.barrier * self.left(done)

    def imitation(self, done: int) -> list[float]:
        """The weight of the expert's answers in each game of the mixture."""
        return [1.0 if self.is_imitating(done) else anchor for anchor in self.recipe.anchors]

    def difficulty(self, done: int) -> int | None:
        levels = self.recipe.curriculum
        return levels[min(self.part(done, len(levels)), len(levels) - 1)] if levels else None

"""What changes over a run. All of it follows from the steps done, so a resumed run picks it up where it was."""

from dataclasses import dataclass

from ..configs.recipes import Recipe


@dataclass(frozen=True)
class Schedule:
    recipe: Recipe
    imitation_steps: float  # of imitation, before PPO takes over

    @staticmethod
    def of(recipe: Recipe) -> "Schedule":
        return Schedule(recipe, recipe.imitation.share * recipe.steps)

    def stretched(self, recipe: Recipe, done: int) -> "Schedule":
        """To another total of steps. Imitation that is over stays over, or it would undo what PPO has learnt."""
        if recipe.imitation.share < 1 and not self.is_imitating(done):
            return Schedule(recipe, self.imitation_steps)
        return Schedule.of(recipe)

    def is_imitating(self, done: int) -> bool:
        return done < self.imitation_steps

    def expert_plays(self, done: int) -> bool:
        return done < self.recipe.imitation.cloning * self.imitation_steps

    def left(self, done: int) -> float:
        """The share of PPO's steps that is still to come."""
        if done >= self.recipe.steps:
            return 0.0
        return 1 - (done - self.imitation_steps) / (self.recipe.steps - self.imitation_steps)

    def learning_rate(self, done: int) -> float:
        if self.is_imitating(done):
            return self.recipe.imitation.learning_rate * (1 - 0.9 * done / self.imitation_steps)
        return self.recipe.ppo.learning_rate * self.left(done)

    def entropy_bonus(self, done: int) -> float:
        return 0.0 if self.is_imitating(done) else self.recipe.ppo.ent_coef * self.left(done)

    def barrier(self, done: int) -> float:
        return 0.0 if self.is_imitating(done) else self.recipe.ppo.barrier * self.left(done)

    def imitation(self, done: int) -> list[float]:
        """The weight of the expert's answers in each game of the mixture."""
        return [1.0 if self.is_imitating(done) else anchor for anchor in self.recipe.anchors]

    def difficulty(self, done: int) -> int | None:
        stages = self.recipe.curriculum
        return stages[min(done * len(stages) // self.recipe.steps, len(stages) - 1)] if stages else None

"""Running a recipe: collecting steps, learning from them, and keeping what was learnt."""

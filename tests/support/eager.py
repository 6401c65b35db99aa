"""Playing for all that version 1 of the ids has added, whatever the scripts think of it."""

import numpy as np

import hegemon
from hegemon.observations.layout import Layout

OLD_ROWS = Layout("Hegemon/Command-v0").observation_names["choices"]
OLD_ACTIONS = Layout("Hegemon/Empire-v0").action_names["action"]


def eager_action(names, observation, mask, otherwise, chance):
    """A part of the ship whenever it can, and half the time any other new action. `names` is an env or a bot."""
    if "choices" in observation:
        columns = dict(zip(names.observation_names["choices"], observation["choices"].T > 0, strict=True))
        new = [
            rows for name, rows in columns.items() if name.startswith(("purpose:", "more_")) and name not in OLD_ROWS
        ]
        is_part, is_new = columns["part"], np.any(new, 0)
    else:
        actions = np.array(names.action_names["action"])
        is_part, is_new = np.char.startswith(actions, "production:SS"), ~np.isin(actions, OLD_ACTIONS)
    wanted = np.flatnonzero(mask * (is_part | is_new & (chance.random() < 0.5)))
    return chance.choice(wanted) if len(wanted) else otherwise


def calm_action(names, observation):
    """In Command: a unit pauses, a city turns the page, and all else stays as it is."""
    columns = list(map(names.observation_names["choices"].index, ("purpose:pause", "purpose:more", "present")))
    return int((observation["choices"][:, columns] @ [3, 2, 1]).argmax())


class Eager(hegemon.Bot):
    env_id = "Hegemon/Command-v1"

    def reset(self, seed):
        self.chance = np.random.default_rng(seed)

    def act(self, observation, mask):
        return eager_action(self, observation, mask, calm_action(self, observation), self.chance)

"""A recipe that trains in a moment."""

from pathlib import Path

import yaml
from positions import IDS


def tiny(env_id=IDS[0], **changes):
    recipe = {
        "env": env_id,
        "max_turns": 10,
        "steps": 256,
        "checkpoints": 2,
        "validation_maps": 2,
        "network": {"width": 16},
    }
    Path("tiny.yaml").write_text(
        yaml.safe_dump(recipe | {"ppo": {"num_envs": 4, "n_steps": 16, "batch_size": 32}} | changes)
    )
    return "tiny.yaml"

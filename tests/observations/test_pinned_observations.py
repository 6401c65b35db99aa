"""A released id gives the same bytes in every form. Run this file to pin them again after a change of rules."""

import json

import pytest
from observation_hashes import PINNED, hashes
from paths import FIXTURES

PINS = FIXTURES / "observations.json"


@pytest.mark.parametrize(("env_id", "form"), [(env_id, form) for env_id, forms in PINNED.items() for form in forms])
def test_observations_and_masks_have_not_moved(env_id, form):
    assert hashes(env_id, form) == json.loads(PINS.read_text())[env_id][form.__name__]


if __name__ == "__main__":
    pins = {env_id: {form.__name__: hashes(env_id, form) for form in forms} for env_id, forms in PINNED.items()}
    PINS.write_text(json.dumps(pins, indent=1) + "\n")

import os
import sys

import pytest
from paths import ROOT


@pytest.mark.slow
def test_the_rllib_example_trains_with_masks_on_remote_runners(isolated, tmp_path):
    example = ROOT / "examples" / "rllib_masked.py"
    printed = isolated([sys.executable, example], env=os.environ | {"ITERATIONS": "2", "HOME": str(tmp_path)})
    assert "steps 2048, mean return" in printed  # a runner that took a masked action would have raised

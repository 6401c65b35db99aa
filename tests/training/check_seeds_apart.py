"""Seeds of a user's network in other processes, each of which has to start torch. `make check` runs this."""

import shutil
from pathlib import Path

from paths import SUPPORT
from tiny_recipes import tiny


def test_cores_and_ray_train_the_runs_that_one_process_does(cli, no_route_out):
    shutil.copy(SUPPORT / "sample_networks.py", "only_here.py")
    recipe = tiny("Hegemon/Command-v1", network={"class": "only_here:Flat"}, observe=["map"], self_play=0.5, steps=128)
    ways = {"here": ["--workers", 1], "cores": ["--workers", 2], "ray": ["--ray", "local"]}
    for name, options in ways.items():
        result = cli("train", recipe, "--seeds", 2, "--out", name, *options)
        assert result.code == 0, result.err
    for seed in ("seed-0", "seed-1"):
        assert len({Path(name, seed, "policy.safetensors").read_bytes() for name in ways}) == 1
    scoring = ("evaluate", "ray/seed-1", "--import", "only_here", "--maps", 2, "--max-turns", 10, "--json")
    assert cli(*scoring, "--ray", "local").json["score"] == cli(*scoring).json["score"]


def test_two_workers_share_one_run(cli):
    recipe = tiny("Hegemon/Command-v1", network={"class": "sample_networks:Flat"}, self_play=0.5, steps=128, workers=2)
    assert cli("train", recipe, "--out", "run", "--json").json["steps"] == 128

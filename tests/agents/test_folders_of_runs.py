import shutil

import pytest
from paths import FIXTURES

from hegemon.agents.runs.record import Progress
from hegemon.agents.runs.seeds import runs_in, seed_folder, write_seeds
from hegemon.sim.errors import InputError


def test_a_folder_of_runs_stands_for_all_its_seeds_or_for_none(tmp_path):
    write_seeds(tmp_path, [3, 4])
    shutil.copytree(FIXTURES / "format-1" / "run", seed_folder(tmp_path, 3))
    with pytest.raises(InputError, match="lists seed-4, but"):
        runs_in(tmp_path)
    shutil.copytree(tmp_path / "seed-3", tmp_path / "seed-4")
    assert runs_in(tmp_path) == [tmp_path / "seed-3", tmp_path / "seed-4"]
    assert runs_in(tmp_path / "seed-3") == [tmp_path / "seed-3"]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ('"format": 2, "seeds": [0]', "has format 2"),
        ('"format": 1, "seeds": []', "at least 1"),
        ('"format": 1, "seeds": [1, 1]', "a seed twice"),
        ('"format": 1, "seeds": ["../elsewhere"]', "valid integer"),
        ('"format": 1, "seeds": [', "damaged"),
    ],
)
def test_a_bad_list_of_seeds_is_refused(tmp_path, contents, cause):
    (tmp_path / "seeds.json").write_text(f'{{"kind": "folder of runs", {contents}}}')
    with pytest.raises(InputError, match=cause):
        runs_in(tmp_path)


def test_a_score_has_its_time_also_in_a_run_that_noted_none():
    assert Progress(steps=400, seconds=8).seconds_at(100) == 2
    noted = Progress(steps=400, seconds=8, clock=[(100, 5), (200, 6)])
    assert [noted.seconds_at(steps) for steps in (50, 100, 300)] == [2.5, 5, 7]

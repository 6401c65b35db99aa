"""Several runs as one method: in contests, as curves, and the checkpoints of one run against each other."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest
from paths import FIXTURES
from PIL import Image
from sb3_contrib import MaskablePPO

import hegemon
from hegemon.agents.runs.seeds import write_seeds
from hegemon.arena.contests import statistics
from hegemon.arena.contests.methods import listed_in
from hegemon.arena.measuring import plan_contest
from hegemon.arena.results.summary import CANNOT_TELL, summarize
from hegemon.configs.games import load_game
from hegemon.web.report import pages

BRIEF = ("--maps", 2, "--max-turns", 3)


def folder_of_runs(name, scores=(0.2, 0.3, 0.7), **recipe):
    """Copies of a stored run, which has checkpoints at 512 and 1,024 steps. `scores` are those of the second."""
    for seed, score in enumerate(scores):
        shutil.copytree(FIXTURES / "release-0.3.0" / "run", f"{name}/seed-{seed}")
        change(f"{name}/seed-{seed}", "recipe", seed=seed, **recipe)
        change(f"{name}/seed-{seed}", "progress", validation=[[512, 0.1], [1024, score]], seconds=60 * (seed + 1))
    write_seeds(Path(name), range(len(scores)))
    return name


def change(run, part, **values):
    path = Path(run, "run.json")
    stored = json.loads(path.read_text())
    path.write_text(json.dumps(stored | {part: stored[part] | values}))


def rows_from(scores):
    """Of pairings x maps."""
    return [
        {"pairing": pairing, "player": f"run {pairing}", "rival": "classic", "seed": seed, "points": points}
        | {"outcome": "draw", "masked": [[0, 1], [0, 1]]}
        for pairing, each in enumerate(scores)
        for seed, points in enumerate(each)
    ]


def test_a_folder_of_runs_and_a_list_of_them_are_one_method(cli):
    folder_of_runs("ppo")
    runs = [f"ppo/seed-{seed}" for seed in range(3)]
    whole = cli("evaluate", "ppo", *BRIEF, "--json").json
    assert whole["player"] == "ppo (3 runs)" and [run["player"] for run in whole["runs"]] == runs
    for given in (runs, [", ".join(runs)]):
        assert cli("evaluate", *given, *BRIEF, "--json").json["runs"] == whole["runs"]
    assert "trained for 512 or 1,024 steps on" in cli("evaluate", "ppo/seed-0@512", "ppo/seed-1@1024", *BRIEF).out
    early = hegemon.evaluate("ppo@512", maps=1, max_turns=2)
    assert [entry["trained"][:13] for entry in early["conditions"][:3]] == ["for 512 steps"] * 3


def test_commas_part_paths_and_nothing_else(cli):
    for name in ("a", "b", "c,d"):
        Path(name).mkdir()
    assert listed_in("a@1,024,b@last,gone") == ["a@1,024", "b@last", "gone"]
    for whole in ("c,d", "a@1,024", "bot:Mine:files=[x,a,b]", "llm:model=m,address=here"):
        assert listed_in(whole) == [whole]


def test_two_methods_are_compared_and_shown_again(cli, monkeypatch):
    monkeypatch.setattr(pages, "as_html", lambda replay, back: replay.checksum)
    command = ("compare", folder_of_runs("wide"), folder_of_runs("narrow", (0, 0)), *BRIEF, "--out", "out")
    result = cli(*command, "--json").json
    assert [len(result[side]["runs"]) for side in "ab"] == [3, 2] and result["b"]["games"] == 8
    assert result["difference"] == 0 and result["probability_of_improvement"] == 0.5  # they have the same weights
    assert cli("report", "out", "--json").json == result
    shown = cli("report", "out").out
    assert "probability of improvement" in shown and shown.count(" sees ") == 3 and shown.count("was trained on") == 2
    assert all(
        words in Path("out/report.html").read_text() for words in ("narrow (2 runs)", "of improvement", "seed-2")
    )


def test_a_comparison_needs_the_seeds_to_agree_as_well_as_the_maps(cli):
    methods = [folder_of_runs("a"), folder_of_runs("b")]
    contest = replace(plan_contest("compare", load_game("duel"), methods, None, 0, 1, False), seeds=range(200))

    def compared(*runs):
        return summarize(contest, rows_from([[score] * 200 for score in runs]), [])

    steady, lucky = compared(0.61, 0.6, 0.59, 0.41, 0.4, 0.39), compared(1, 0.4, 0.4, 0.5, 0.4, 0.3)
    assert steady["difference"] == pytest.approx(0.2) == lucky["difference"]
    assert steady["verdict"].startswith("a (3 runs) does better than b (3 runs)") and CANNOT_TELL in lucky["verdict"]
    assert (steady["probability_of_improvement"], lucky["probability_of_improvement"]) == (1, 6 / 9)
    assert steady["probability_interval"][0] < 0.5 < statistics.improvement([[0.6] * 200] * 4, [[0.4] * 200] * 4)[1][0]


def test_models_are_a_method(cli):
    envs = hegemon.make_sb3_env("Hegemon/Strategy-v0")
    for seed in range(2):
        MaskablePPO("MultiInputPolicy", envs, seed=seed).save(f"{seed}.zip")
    result = hegemon.compare(["0.zip", Path("1.zip")], "classic", maps=1, max_turns=3)
    assert result["a"]["player"] == "the method of 0.zip (2 runs)" and "runs" not in result["b"]
    assert cli("compare", "0.zip,1.zip", "classic", "--maps", 1, "--max-turns", 3, "--json").json == result
    folder_of_runs("ppo")
    for given, reason in (
        ("0.zip,0.zip", "two of these are the same"),
        ("0.zip,2.zip", "'2.zip' is no known name and no file"),
        ("0.zip,ppo", "cannot be reported together"),
        ("0.zip,classic", "classic is not a run folder or a .zip model"),
        ("ppo,ppo/seed-0", "different seeds"),
    ):
        assert reason in cli("evaluate", given).err


@pytest.mark.parametrize("command", [["evaluate"], ["compare", "classic"], ["gauntlet"]])
def test_a_seed_that_is_unfinished_or_missing_is_named(cli, command):
    folder_of_runs("ppo")
    change("ppo/seed-2", "progress", steps=512)
    result = cli(*command, "ppo")
    assert result.code == 2 and f"{Path('ppo/seed-2')} is unfinished, at 512 of 1,024 steps" in result.err
    shutil.rmtree("ppo/seed-1")
    assert f"{Path('ppo/seed-1')} holds no run" in cli(*command, "ppo").err


def test_curves_give_the_mean_and_its_band_as_numbers_and_pictures(cli):
    methods = [folder_of_runs("a", (0.4, 0.5, 0.6)), folder_of_runs("b") + "/seed-2"]
    outs = [part for name in ("c.csv", "c.png", "c.PDF", "c.svg") for part in ("--out", name)]
    result = cli("curves", *methods, "--label", "=$a^$", "--label", "_b", *outs, "--json")
    _, last, _, alone = result.json["points"]
    assert (last["steps"], last["minutes"], last["runs"], last["seed_2"]) == (1024, 2, 3, 0.6)
    assert [last["low"], last["mean"], last["high"]] == pytest.approx([0.2516, 0.5, 0.7484], abs=1e-4)
    assert (alone["mean"], alone["low"], result.json["notes"]) == (0.7, None, [])
    rows = list(csv.DictReader(Path("c.csv").read_text().splitlines()))
    assert [row["method"] for row in rows] == ["'=$a^$"] * 2 + ["_b"] * 2 and float(rows[1]["low"]) == last["low"]
    assert Image.open("c.png").width == 1650 and b"/Type3" not in Path("c.PDF").read_bytes()
    assert "_b (1 seed)" in Path("c.svg").read_text()
    ranged = cli("curves", "a", "--band", "range", "--out", "c.csv", "--json").json["points"][1]
    assert (ranged["low"], ranged["high"]) == (0.4, 0.6)


def test_curves_say_what_would_mislead_and_refuse_what_cannot_be_drawn(cli):
    folder_of_runs("a")
    folder_of_runs("b", opponents=["marshal"])
    change("a/seed-1", "progress", steps=512, validation=[[512, 0.1]])
    result = cli("curves", "a", "b", "--out", "c.csv", "--json")
    assert [point["steps"] for point in result.json["points"]] == [512, 512, 1024]
    assert "seed-1 is unfinished" in result.err and "different games, rivals or rules" in result.err
    change("a/seed-1", "progress", validation=[])
    for arguments, reason in (
        (["a"], "seed-1 has no validation score yet"),
        (["a/seed-0,b/seed-1"], "one recipe"),
        (["classic"], "not a run folder"),
        (["a", "b", "--label", "one"], "once for each method"),
        (["b", "--out", "d.txt"], "must end in"),
    ):
        result = cli("curves", *arguments, "--out", "d.png")
        assert result.code == 2 and reason in result.err and not Path("d.png").exists()


def test_one_run_in_a_tournament_plays_its_checkpoints(cli, monkeypatch):
    monkeypatch.setattr(pages, "as_html", lambda replay, back: replay.checksum)
    shutil.copytree(FIXTURES / "release-0.3.0" / "run", "run")
    result = cli("tournament", "run", *BRIEF, "--out", "out", "--json").json
    assert {rating["player"] for rating in result["ratings"]} == {"run@512", "run@1024"}
    assert result["verdict"].startswith("Do later checkpoints beat earlier ones?")
    assert "later against earlier" in cli("report", "out").out and "cross-play" in Path("out/report.html").read_text()
    assert "cross_play" not in cli("tournament", "run@512", "run@1024", "idle", *BRIEF, "--json").json
    assert str(Path("ppo/seed-0")) in cli("tournament", folder_of_runs("ppo")).err


def test_cross_play_goes_by_steps_and_names_a_setback(cli, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 20)
    shutil.copytree(FIXTURES / "release-0.3.0" / "run", "run")
    shutil.copy("run/checkpoints/512.safetensors", "run/checkpoints/256.safetensors")
    change("run", "progress", validation=[[256, 0], [512, 0], [1024, 0]])
    contest = plan_contest("tournament", load_game("duel"), ["run@512", "run@1024", "run@256"], None, 0, 100, False)
    of_the_first = [0.7, 0.9, 0.8]  # 512 against 1024, 512 against 256, 1024 against 256
    summary = summarize(contest, rows_from([[score] * 100 for score in of_the_first]), [])
    assert summary["cross_play"]["score"] == pytest.approx(fmean([0.3, 0.9, 0.8]))
    assert summary["verdict"] == (
        "Later checkpoints beat earlier ones on the whole. run@1024 loses to the earlier run@512. "
        "run@512 is the strongest."
    )

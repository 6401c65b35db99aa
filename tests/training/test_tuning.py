import itertools
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from paths import SUPPORT

from hegemon.configs.styles import constants_of, load_style
from hegemon.play.match import FIRST_TRAINING_SEED, FIRST_VALIDATION_SEED
from hegemon.training.tuning import tuner
from hegemon.training.tuning.parameters import Parameter
from hegemon.training.tuning.search import POPULATION, Search
from hegemon.training.tuning.trials import Field

BOT = "sample_commanders:Latecomer"
TINY = ("--max-turns", 2, "--vs", "idle")


@pytest.fixture
def trials(monkeypatch):
    """Those that are played. Each takes a second by the tuner's clock, so no test depends on the machine's speed."""
    played, play = [], Field.play
    monkeypatch.setattr(Field, "play", lambda field, trial: played.append(trial) or play(field, trial))
    monkeypatch.setattr(tuner, "time", SimpleNamespace(monotonic=lambda: len(played)))
    return played


def searched(parameters, chance_to_win, generations, seed=0):
    stream = np.random.default_rng(seed)
    search = Search(parameters, stream)
    for _ in range(generations):
        search.advance(lambda candidates: [stream.binomial(8, chance_to_win(each)) / 8 for each in candidates])
    return search.values_at(search.mean)


@pytest.mark.parametrize("seed", range(3))
def test_a_known_best_is_found_through_the_luck_of_the_games(seed):
    def chance_to_win(values):
        return 0.9 / (1 + ((values["cities"] - 8) / 2) ** 2 + ((values["rate"] - 0.002) / 0.003) ** 2)

    found = searched([Parameter("cities", 2, 2, 10), Parameter("rate", 0.009, 0.0, 0.01)], chance_to_win, 40, seed)
    assert found["cities"] == 8 and found["rate"] == pytest.approx(0.002, abs=0.0007)


def test_one_parameter_of_two_values_can_be_tuned():
    assert searched([Parameter("bold", 0, 0, 1)], lambda values: 0.3 + 0.4 * values["bold"], 30) == {"bold": 1}


def test_among_many_parameters_the_one_that_counts_moves_and_the_rest_stay_near():
    parameters = [Parameter(str(number), 30, 0, 100) for number in range(80)]
    found = list(searched(parameters, lambda values: values["0"] / 100, 40).values())
    assert found[0] > 65 and np.median(np.abs(np.subtract(found[1:], 30))) < 8


def test_games_that_all_end_alike_change_nothing():
    assert searched([Parameter("a", 3, 0, 9), Parameter("b", 0.25, 0.0, 1.0)], lambda _: 1, 5) == {"a": 3, "b": 0.25}


def test_a_search_starts_at_the_present_value_and_every_value_has_an_equal_stretch():
    for start in range(-3, 8):
        parameter = Parameter("", start, -3, 7)
        assert parameter.value_at(parameter.first_position) == start
    assert [Parameter("", 0, 2, 4).value_at(sixth / 6 + 0.01) for sixth in range(7)] == [2, 2, 3, 3, 4, 4, 4]
    assert [repr(Parameter("", 0, 2, 4.0).value_at(position)) for position in (0, 1 / 3, 1)] == ["2.0", "2.667", "4.0"]


def test_a_commander_learns_not_to_dawdle_and_its_new_name_plays(cli, trials):
    player, match = f"{BOT}:motto='a,b'", ("--vs", f"{BOT}:delay=3", "--max-turns", 20)
    result = cli("tune", player, "--param", "delay=0:20", *match, "--minutes", 2, "--out", "best.txt", "--json").json
    assert result["values"]["delay"] < 10 and result["before"]["score"] == 0 < result["gain"]["interval"][0]
    assert Path("best.txt").read_text() == f"{player},delay={result['values']['delay']}\n"
    check = (*match, "--seed", FIRST_VALIDATION_SEED, "--maps", result["maps"])
    for player, key in ((result["player"], "after"), (BOT, "before")):
        scored = cli("evaluate", player, *check, "--json").json
        assert (scored["score"], *scored["interval"]) == pytest.approx((result[key]["score"], *result[key]["interval"]))


def test_a_generation_shares_fresh_training_maps_in_every_game_against_every_rival(cli, trials):
    games = ("--game", "duel", "--game", "siege", "--vs", "random", *TINY)
    result = cli("tune", "marshal-war", *games, "--minutes", 1, "--out", "mine.yaml", "--json").json
    searching, scoring = trials[:51], trials[51:]
    lots = [(maps, len(list(lot))) for maps, lot in itertools.groupby(trial.maps for trial in searching)]
    assert [size for _, size in lots] == [POPULATION, POPULATION, 3] and result["generations"] == 2
    assert all([pairing for pairing, _ in maps] == [0, 1, 2, 3] for maps, _ in lots)
    seeds = {seed for maps, _ in lots for _, seed in maps}
    assert len(seeds) == 12 and min(seeds) >= FIRST_TRAINING_SEED
    assert all(FIRST_VALIDATION_SEED <= seed < FIRST_TRAINING_SEED for trial in scoring for _, seed in trial.maps)
    assert result["games"] == 51 * 6, "a duel is played from both seats, and a siege from one"
    assert load_style(result["player"]).constants == result["values"]
    assert cli("play", result["player"], "idle", "--max-turns", 2).code == 0


def test_param_limits_a_style_to_the_constants_named(cli, trials):
    name = next(iter(constants_of(load_style("marshal-war"))))
    Path("base.yaml").write_text("base: marshal\nforgo: wonders\n")
    cli("tune", "base.yaml", "--param", name, *TINY, "--minutes", 0.5, "--out", "mine.yaml")
    tuned = load_style("mine.yaml")
    assert tuned.constants.keys() == {f"{aim}.{name}" for aim in ("war", "growth", "space")}
    assert tuned.forgo == ["wonders"]


def test_a_stopped_tuning_carries_on_and_a_finished_one_plays_no_more(cli, trials, monkeypatch):
    command = ("tune", BOT, "--param", "spare=0:1.0", *TINY, "--out", "best.txt", "--json")
    with monkeypatch.context() as patch:
        play = Field.play
        patch.setattr(Field, "play", lambda *given: play(*given) if len(trials) < 30 else sys.exit(130))
        assert cli(*command, "--minutes", 1).code == 130
    assert json.loads(Path("best.txt.tuning/search.json").read_text())["generations"] == 1
    result = cli(*command, "--minutes", 1).json
    assert (result["generations"], result["games"]) == (2, 51 * 8) and trials[30].maps != trials[0].maps
    played = len(trials)
    assert cli(*command, "--minutes", 1).json == result and len(trials) == played
    assert cli(*command, "--minutes", 1.5).json["generations"] == 3
    assert "another tuning (it differs in: rivals" in cli(*command, "--vs", "random").err.replace("games, ", "")


@pytest.mark.slow
def test_workers_and_ray_tune_too(cli, isolated):
    command = ["tune", BOT, "--param", "delay=0:8", *map(str, TINY), "--minutes", "0.001", "--json", "--out"]
    here = cli(*command, "here", "--workers", 2).json
    on_ray = isolated(
        ["env", f"PYTHONPATH={SUPPORT}", sys.executable, "-m", "hegemon", *command, "ray", "--ray", "local"]
    )
    assert here["before"]["score"] == json.loads(on_ray)["before"]["score"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classic"], "cannot be tuned"),
        ([BOT], "--param cities=2:10"),
        ([BOT, "--param", "delay"], "with its range"),
        ([BOT, "--param", "dely=1:2"], "unexpected keyword argument 'dely'"),
        *(
            ([BOT, "--param", f"delay={ends}"], "two numbers")
            for ends in ("3", "4:2", "1:nan", "0:inf", "a:b", "1:2:3")
        ),
        ([BOT, "--param", "delay=1:2", "--param", "delay=1:3"], "given twice"),
        (["marshal", "--param", "nonsense"], "no constant 'nonsense'"),
        (["marshal", "--param", "*=0:0.5"], "takes whole numbers from"),
        (["marshal", "--minutes", "nan"], "--minutes is a number above 0"),
        (["marshal", "--out", "mine.json"], "a style is a .yaml file"),
        (["marshal", "--out", "kept.yaml"], "exists already"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(cli, arguments, message):
    Path("kept.yaml").write_text("precious")
    result = cli("tune", "--out", "mine.yaml", *arguments)
    assert result.code == 2 and message in result.err
    assert [path.read_text() for path in Path().iterdir()] == ["precious"]

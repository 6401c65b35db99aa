import csv
import functools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from paths import FIXTURES, SUPPORT
from PIL import Image
from positions import hegemon_command, played

import hegemon
from hegemon.arena.contests import executors
from hegemon.arena.replays.replay import read_replay
from hegemon.arena.results.reading import read_result
from hegemon.configs.files import packaged, write_whole
from hegemon.play.pictures.snapshot import snapshot
from hegemon.scripts.speed import freeciv
from hegemon.scripts.speed import suite as benchmarks
from hegemon.sim.checksum import checksum
from hegemon.web.viewer.export import snapshots

WITH_BOTS = os.environ | {"PYTHONPATH": str(SUPPORT)}
RECORD = {"maps", "games", "wins", "draws", "losses", "score", "interval"}


def test_play(cli):
    games = cli("play", "classic", "random", "--games", 2, "--seed", 7, "--seat", 1, "--json").lines
    assert [(game["seed"], game["winner"]) for game in games] == [(7, 1), (8, 1)]
    assert games[0].keys() >= {"seed", "turns", "winner", "cause", "checksum", "seconds", "players"}
    assert list(games[0]["players"][1]) == [
        "name", "alive", "score", "cities", "units", "advances", "government", "continents", "cities_captured",
    ]  # fmt: skip
    assert games[0]["checksum"] == checksum(played("duel", 7, "random", "classic", studied=1))


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["classic", "idle", "--game", "alliance", "--seat", 1], "idle classic idle classic"),
        (["classic", "random", "idle", "--game", "alliance"], "classic random idle idle"),
        (["classic", "idle", "--game", "world", "--seat", 2], "idle idle classic idle idle idle idle"),
        (["classic", "--game", "settle"], "classic"),
    ],
)
def test_who_sits_where(cli, arguments, names):
    assert [
        player["name"] for player in cli("play", *arguments, "--max-turns", 1, "--json").json["players"]
    ] == names.split()


def test_evaluate(cli):
    result = cli("evaluate", "classic", "--vs", "idle", "--maps", 10, "--json").json
    assert result.keys() >= RECORD
    assert (result["maps"], result["games"], result["wins"], result["score"]) == (10, 20, 20, 1)
    assert 0.5 < result["interval"][0] < 1 and result["verdict"] == "classic is stronger than idle."
    assert cli("evaluate", "classic", "--game", "settle", "--maps", 5, "--json").json["games"] == 5


@pytest.mark.parametrize(("player", "rival", "rank"), [("classic", "idle", 1), ("idle", "classic", 7)])
def test_mean_rank(cli, player, rival, rank):
    result = cli("evaluate", player, "--vs", rival, "--game", "world", "--maps", 3, "--max-turns", 30, "--json").json
    assert (result["mean_rank"], result["even"]) == (rank, 1 / 7)


def test_version(cli):
    assert cli("--version").out == f"hegemon {hegemon.__version__}\n"


def test_compare(cli):
    result = cli("compare", "classic", "random", "--vs", "classic", "--maps", 20, "--json").json
    assert result["a"].keys() >= RECORD and result["a"]["score"] == 0.5
    assert result["interval"][0] > 0 and result["difference"] == result["a"]["score"] - result["b"]["score"]
    assert "cannot tell at this sample size" in cli("compare", "classic", "skirmish-boom", "--maps", 2).out


def test_tournament(cli):
    ratings = cli("tournament", "random", "classic", "skirmish-rush", "--maps", 30, "--json").json["ratings"]
    assert [rating["player"] for rating in ratings] == ["skirmish-rush", "classic", "random"]
    assert ratings[1]["elo"] == 0 and ratings[2]["interval"][0] < ratings[2]["elo"] < ratings[2]["interval"][1] < 0


def test_a_given_map_is_said_not_to_be_held_out(cli):
    Path("valley.txt").write_text("g0gggggggg1g\ngggggggggggg\n")
    assert "not held out" in cli("evaluate", "classic", "--map", "valley.txt", "--maps", 2).out


MIXED = ("compare", "sample_bots:Wanderer", "skirmish", "--vs", "classic", "--maps", 60, "--max-turns", 40)


def test_two_workers_give_the_same_rows(cli):
    for workers in (1, 2):
        assert cli(*MIXED, "--workers", workers, "--out", workers).code == 0
    assert Path("1/games.csv").read_text() == Path("2/games.csv").read_text()
    assert len(Path("1/games.csv").read_text().splitlines()) == 241


@pytest.mark.parametrize(
    ("bot", "code", "message"),
    [("Crasher", 1, "a worker process has died.*SIGKILL"), ("Quitter", 2, "Quitter failed: it called sys.exit")],
)
def test_a_player_that_fails_in_a_worker_gives_one_message(cli, bot, code, message):
    result = cli("compare", f"sample_bots:{bot}", "idle", "--maps", 1, "--max-turns", 2, "--workers", 2)
    assert (result.code, result.out) == (code, "") and re.fullmatch(f"hegemon: .*{message}.*\n", result.err)


ON_RAY = """
import contextlib, sys
from hegemon.arena.contests import executors
from hegemon.scripts.main import main

executors.RAY_RETRIES = 1
with executors.connected("local"), contextlib.redirect_stderr(sys.stdout):  # starting Ray is what takes the time
    for line in sys.argv[1:]:
        sys.argv = ["hegemon", *line.split(), "--ray", "local"]
        try:
            main()
        except SystemExit as ending:
            print("exit", ending.code)
"""


def test_ray_gives_the_same_rows_though_it_loses_a_worker_and_says_why_it_gives_up(cli, isolated):
    Path("doom").touch()
    mixed = " ".join(map(str, MIXED)).replace("Wanderer", "Doomed")
    failing = [f"evaluate sample_bots:{bot} --maps 1" for bot in ("Clumsy", "Crasher")]
    command = [sys.executable, "-c", ON_RAY, f"{mixed} --out ray --json", *failing]
    lines = isolated(command, env=WITH_BOTS | {"DOOM": str(Path("doom").resolve())}).splitlines()
    assert not Path("doom").exists()
    assert [line for line in lines if line.startswith("exit")] == ["exit 0", "exit 2", "exit 1"]
    raised, died = (line for line in lines if line.startswith("hegemon:"))
    assert "Clumsy failed: ZeroDivisionError" in raised and "sample_bots.py, line" in raised
    assert "died in each of 2 tries at sample_bots:Crasher against classic on seeds 0 to 0" in died
    cli(*mixed.split(), "--out", "here")
    assert Path("ray/games.csv").read_text() == Path("here/games.csv").read_text()


def test_an_interrupted_run_carries_on_from_its_finished_games(cli, monkeypatch):
    play, chunks = executors.play_chunk, []

    def counted(contest, chunk):
        chunks.append(chunk)
        if len(chunks) == 3:
            raise KeyboardInterrupt
        return play(contest, chunk)

    command = ("compare", "random", *MIXED[2:])
    whole = cli(*command, "--json").json
    monkeypatch.setattr(executors, "play_chunk", counted)
    assert cli(*command, "--out", "out").code == 130
    assert cli(*command, "--out", "out", "--json").json == whole
    assert len(chunks) == 6 + 1


def test_results_are_never_mixed_or_overwritten(cli):
    shutil.copy(packaged("personalities") / "rush.yaml", "mine.yaml")
    command = ("evaluate", "mine.yaml", "--maps", 2, "--out", "out")
    assert cli(*command).code == 0
    assert "another measurement (its first_seed is 0)" in cli(*command, "--seed", 5).err
    shutil.copy(packaged("personalities") / "boom.yaml", "mine.yaml")
    assert "player_hashes" in cli(*command).err
    assert "not empty" in cli("evaluate", "classic", "--out", ".").err


def test_a_name_like_a_formula_stays_text_in_the_csv(cli):
    shutil.copy(packaged("personalities") / "rush.yaml", '=1+"1".yaml')
    cli("evaluate", '=1+"1".yaml', "--maps", 1, "--out", "out")
    with open("out/games.csv", newline="") as file:
        assert next(csv.DictReader(file))["player"] == '\'=1+"1".yaml'


def test_a_replay_holds_what_happened_and_is_small(cli):
    result = cli("play", "classic", "skirmish", "--game", "world", "--record", "game.replay", "--json").json
    game, replay = played("world", 0, "classic", "skirmish"), read_replay(Path("game.replay"))
    assert result["checksum"] == replay.checksum == checksum(game) and len(replay.frames) == 401
    *_, last = snapshots(replay, 1000)
    truth = snapshot(game, None)
    assert (
        (last.terrain == truth.terrain).all()
        and (last.features == truth.features).all()
        and last.cities == truth.cities
    )
    assert {stack[:2] for stack in last.stacks} == {stack[:2] for stack in truth.stacks}
    cli("view", "game.replay", "--out", "game.html")
    assert max(Path(name).stat().st_size for name in ("game.replay", "game.html")) < 5_000_000


def test_files_of_the_first_release_still_open(cli):
    stored = FIXTURES / "format-1"
    assert (
        cli("view", stored / "siege.replay", "--out", "a.html").code
        == cli("view", stored / "siege.replay", "--out", "a.gif").code
        == 0
    )
    assert Image.open("a.gif").n_frames > 3
    assert read_result(stored / "result" / "result.json")["games"] == 4
    game = cli("play", stored / "run", "classic", "--game", stored / "game.yaml", "--json").json
    assert game["players"][0]["name"] == str(stored / "run") and game["cause"] in ("score", "conquest", "goal", "time")


def test_map_and_list(cli):
    figures = cli("map", "islands", "--png", "map.png", "--json").json
    assert (figures["width"], figures["land_regions"], len(figures["starts"])) == (40, 2, 2)
    assert Image.open("map.png").width > 1000
    assert all(name in cli("list").out for name in ("skirmish-naval", "llm:model=", "crossing", "strategy-duel"))


def test_bench(cli, monkeypatch):
    small = {"num_envs": 4, "n_steps": 16, "batch_size": 64}
    monkeypatch.setattr(benchmarks, "load_recipe", functools.partial(benchmarks.load_recipe, ppo=small))
    monkeypatch.setattr(benchmarks, "MANY_GAMES", 8)
    monkeypatch.setattr(benchmarks, "HELD_GAMES", 16)
    monkeypatch.setattr(benchmarks, "WORLD_TURNS", 40)
    monkeypatch.setattr(benchmarks, "GROWTH_GAMES", 2)
    briefly = ("bench", "--seconds", 0.01, "--no-freeciv", "--json")
    figures = cli(*briefly).json | cli(*briefly, "--only", "games", "--beside", sys.executable).json
    assert {
        "world_turns",
        "orders_v0_over_cartpole",
        "world_turns_over_beside",
        "marshal_ages_game_milliseconds",
        "duel_copy_in_turns",
        "ten_worlds_turn_14_piece_microseconds",
    } <= figures.keys()
    assert min(figure for name, figure in figures.items() if "megabytes" not in name) > 0  # a few games may add none


def test_a_build_that_lacks_a_game_or_an_id_is_left_out_of_that_figure(capfd):
    for work, arguments in ((benchmarks.playing, ("classic", "no-such-game")), (benchmarks.stepping, ("Orders-v9", 1))):
        with benchmarks._in_another_build(Path(sys.executable), work, *arguments) as next_slice:
            assert next_slice() == next_slice() == {}
        assert "is left out of a figure" in capfd.readouterr().err


@pytest.mark.skipif(not Path("/usr/games/freeciv-server").exists(), reason="Freeciv is not installed")
def test_a_finished_freeciv_game_is_timed():
    assert freeciv.freeciv_turns_per_second(3) > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play clasic", "did you mean 'classic'"),
        ("play classic --game nowhere", "neither a file nor one of"),
        ("play classic --map nowhere.sav", "cannot read nowhere.sav"),
        ("play classic --seat 2", "seats are 0 to 1"),
        ("play idle idle idle", "3 players are named"),
        ("play classic --difficulty 9", "--difficulty"),
        ("play classic --max-turns 99999", "max_turns"),
        ("play classic --seed 99999999999999999999", "seed"),
        ("play classic --colour", "--colour"),
        ("play .", "not a run folder"),
        ("play junk", "not a player"),
        ("play nowhere:Bot", "cannot load bot nowhere:Bot"),
        ("play json:JSONDecoder", "not a subclass of hegemon.Bot"),
        ("play sample_bots:Clumsy", "bot sample_bots:Clumsy failed"),
        ("play sample_bots:Quitter", "it called sys.exit(0)"),
        ("play sample_bots:ShortFlock", "expected 1 action(s)"),
        ("play sample_bots:Unbound", "must be a classmethod"),
        ("play sample_bots:Wanderer:speed=2", "unexpected keyword argument 'speed'"),
        ("play sample_bots:Wisher:wonders", "key=value"),
        ("play sample_bots:Wisher:a=1,a=2", "given twice"),
        ("play sample_bots:Wisher:a=[1,2", "begins like a Python literal"),
        ("evaluate classic idle", "Give a rival as --vs"),
        ("evaluate classic --out junk", "is a file"),
        ("report nowhere", "not a result folder"),
        ("play classic --record junk/a", "junk"),
        ("evaluate classic --maps 0", "--maps"),
        ("tournament classic", "two or more"),
        ("tournament classic idle --game world", "two sides"),
        ("tournament classic idle --difficulty 1", "difficulty 3"),
        ("view junk --out a.html", "not a replay"),
        ("view junk --out a.png", ".html or .gif"),
        ("map duel --neighbours 6", "4 or 8"),
        ("map duel --classes mine", "--classes"),
        ("train nothing --out run", "recipe 'nothing'"),
        ("train strategy-duel --out .", "not empty"),
        ("train strategy-duel --out run --resume", "not a run folder"),
        ("demo --out .", "not empty"),
    ],
)
def test_bad_input_gets_one_message_and_exit_code_2(cli, arguments, message):
    Path("junk").write_text("junk")
    result = cli(*arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err.splitlines()[-1]
    assert [path.name for path in Path().iterdir()] == ["junk"]


def test_ctrl_c_leaves_no_child(tmp_path):
    command = [
        sys.executable,
        "-m",
        "hegemon",
        "evaluate",
        "classic",
        "--maps",
        "99999",
        "--workers",
        "2",
        "--out",
        tmp_path / "out",
    ]
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.PIPE, text=True, preexec_fn=heed)
    try:
        while not list(tmp_path.glob("out/games/*.json")) and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=30)[1]  # its children hold the pipe open too
        assert "Traceback" not in said and "To carry on, run the same command again." in said
        assert process.returncode == 130
    finally:
        process.kill()


def test_a_full_disk_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "a", "earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_whole(tmp_path / "a", "later")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "earlier")]


def test_progress_stays_off_standard_output(tmp_path):
    assert json.loads(hegemon_command("evaluate", "classic", "--maps", 2, "--json", cwd=tmp_path).stdout)["games"] == 4

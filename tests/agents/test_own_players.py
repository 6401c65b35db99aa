"""A user's own classes and runs as players, from the command and from Python."""

import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import sample_bots
from paths import FIXTURES
from positions import hegemon_command

import hegemon
from hegemon.agents.user_classes import parse_arguments
from hegemon.arena.contests.plan import play_chunk
from hegemon.arena.measuring import plan_contest
from hegemon.configs.games import load_game

RELEASED = FIXTURES / "release-0.1.0"
SHORT = {"maps": 3, "max_turns": 30}


def checksums(player, max_turns=30):
    contest = plan_contest("evaluate", load_game(max_turns=max_turns), [player], None, 0, 3, False)
    return [row["checksum"] for row in play_chunk(contest, *contest.chunks())]


def test_act_batch_answers_many_games_at_once_and_plays_the_same_games(cli):
    assert checksums(sample_bots.Flock) == checksums(sample_bots.Wanderer)
    assert max(sample_bots.Flock.batches) == 6


def test_a_subclass_that_changes_act_is_not_played_by_its_parents_act_batch(cli):
    assert checksums(sample_bots.Straggler, max_turns=3) == checksums(sample_bots.Sleeper, max_turns=3)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("a=1,b=1e-3,c=true,d=None,e=-2", {"a": 1, "b": 0.001, "c": True, "d": None, "e": -2}),
        (r"weights=C:\runs\a=1.pt, name = 007 ,", {"weights": r"C:\runs\a=1.pt", "name": "007"}),
        (
            "sizes=[64,64],text='a,b=2',digits='1',empty=",
            {"sizes": [64, 64], "text": "a,b=2", "digits": "1", "empty": ""},
        ),
    ],
)
def test_arguments_are_read_as_typed(text, arguments):
    assert repr(parse_arguments(text, "")) == repr(arguments)


def test_arguments_reach_the_constructor_by_name_and_by_partial(cli):
    named = checksums("sample_bots:Wisher:build=wonders,research=military")
    assert named == checksums(partial(sample_bots.Wisher, build="wonders", research="military"))
    assert named != checksums("sample_bots:Wisher")


def test_the_functions_return_what_the_commands_print(cli):
    options = ("--vs", "idle", "--maps", 3, "--max-turns", 30, "--seed", 4, "--difficulty", 1, "--json")
    given = SHORT | {"vs": "idle", "seed": 4, "difficulty": 1}
    assert hegemon.evaluate(sample_bots.Wanderer, **given) == cli("evaluate", "sample_bots:Wanderer", *options).json
    assert hegemon.compare("classic", "random", **given) == cli("compare", "classic", "random", *options).json


@pytest.mark.parametrize(
    ("player", "options", "message"),
    [
        (sample_bots.Wanderer(), {}, "not an instance"),
        (dict, {}, "not a subclass of hegemon.Bot"),
        ([], {}, "empty"),
        ("classic", {"maps": 0}, "maps is a whole number"),
        ("classic", {"maps": 2.5}, "maps is a whole number"),
        ("classic", {"workers": 0}, "workers is a whole number"),
    ],
)
def test_bad_arguments_raise_value_error(player, options, message):
    with pytest.raises(ValueError, match=message):
        hegemon.evaluate(player, **options)


SCRIPT = """
import hegemon
print("begun")
WISH = "wonders"

class Mine(hegemon.Bot):
    def act(self, observation, mask):
        return [names.index(WISH) if part == "build" else 0 for part, names in self.action_names.items()]

here, spread = (hegemon.compare(Mine, "idle", maps=2, max_turns=30, workers=workers) for workers in (1, 2))
assert here == spread and here["a"]["player"] == "__main__:Mine"
"""


def test_a_script_needs_no_main_guard_for_workers_to_play_its_classes(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "begun\n", "")


CHATTY = """
import os
import hegemon
print("imported")

class B(hegemon.Bot):
    def act(self, observation, mask):
        print("thinking")
        os.write(1, b"from a library")
        return [0] * len(self.action_names)
"""


def test_a_bot_that_prints_leaves_the_json_whole_even_from_a_module_of_one_letter(tmp_path):
    (tmp_path / "c.py").write_text(CHATTY)
    done = hegemon_command("evaluate", "c:B", "--maps", 1, "--max-turns", 2, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["games"] == 2
    assert all(words in done.stderr for words in ("imported", "thinking", "from a library"))


def test_play_too_keeps_prints_out_of_its_json(cli):
    Path("chatty.py").write_text(CHATTY)
    assert len(cli("play", "chatty:B", "--games", 2, "--max-turns", 2, "--json").lines) == 2


def test_a_module_that_exits_when_imported_is_a_failure(cli):
    Path("parser_at_top.py").write_text("raise SystemExit")
    result = cli("evaluate", "parser_at_top:Mine")
    assert result.code == 2 and "it called sys.exit()" in result.err


def test_a_runs_weights_are_picked_by_their_steps(cli):
    from hegemon.agents.runs.checkpoints import POLICY, checkpoint_path, read_tensors, write_tensors
    from hegemon.play.players import find_player

    run = Path(shutil.copytree(RELEASED / "run", "r@1"))
    for steps, scale in ((512, 2), (None, 3)):
        weights = {name: tensor * scale for name, tensor in read_tensors(run / POLICY).items()}
        write_tensors(checkpoint_path(run, steps) if steps else run / POLICY, weights)
    best, last, early = (find_player(name) for name in ("r@1", "r@1@last", "r@1@512"))
    assert last.fingerprint == "e925f4f04473b9e1"  # as the release's result has it
    assert len({best.fingerprint, last.fingerprint, early.fingerprint}) == 3
    assert "trained for 512 steps" in cli("evaluate", "r@1@512", "--maps", 1, "--max-turns", 2).out
    assert "the steps that it has are 512, 1024" in cli("play", "r@1@7").err
    assert "'last' or a number" in cli("play", "r@1@latest").err


IDLER = "import hegemon\nclass Mine(hegemon.Commander):\n    def play_turn(self, seat):\n        pass\n"


@pytest.mark.parametrize(
    ("file", "module"), [("code.py", "code"), ("time.py", "time"), ("wave.py", "wave"), ("json/__init__.py", "json")]
)
def test_a_bots_file_with_the_name_of_another_module_is_told_so(cli, file, module):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(IDLER)
    sys.path[:] = [place for place in sys.path if place]  # as the installed command has it
    result = cli("play", f"{module}:Mine", "classic", "--max-turns", 2)
    assert result.code == 2 and f"{file} has the same name as another module" in result.err


ANNOTATED = """
import dataclasses, functools, typing, hegemon
if typing.TYPE_CHECKING:
    from pathlib import Path

class Mine(hegemon.Commander):
    folder: Path
    def __init__(self, weights: Path | None = None):
        pass
    def play_turn(self, seat: Path) -> Path:
        pass

@dataclasses.dataclass
class Data(Mine):
    weights: Path | None = None

hegemon.compare(Mine, Data, maps=1, max_turns=2, workers=2)
"""


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older versions evaluate an annotation at once")
def test_annotations_may_name_what_only_a_type_checker_imports():
    subprocess.run([sys.executable, "-c", ANNOTATED], check=True, timeout=120)

"""The player `llm`, against a mock server on loopback."""

import itertools
import json
import re
import time
from pathlib import Path

import gymnasium as gym
import pytest
from model_server import ADVANCE, completion, serving_model

import hegemon
from hegemon.agents.bots import BotError
from hegemon.play.players import find_player
from hegemon.play.text.tools import TOOLS

KEY = "sk-not-a-real-key-0123456789"
SHORT = ("--game", "ages", "--max-turns", 12, "--vs", "idle")


@pytest.fixture
def model(monkeypatch, tmp_path):
    pytest.importorskip("openai")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HEGEMON_API_KEY", raising=False)
    with serving_model() as served:
        yield served


def in_turn(*answers):
    """And from then on it only advances."""
    queue = itertools.chain(answers, itertools.repeat(ADVANCE))
    return lambda _: next(queue)


def played(model, *answers, options="", max_turns=12):
    """What the result says of one game from seat 0."""
    model.answer = in_turn(*answers)
    game = {"base": "settle", "max_turns": max_turns}
    return hegemon.evaluate(model.player + options, "idle", game=game, maps=1)["conditions"][0]


def told(request):
    return "\n".join(message["content"] for message in request["messages"])


def test_a_result_has_the_usage_the_control_and_a_transcript_of_each_game(model, cli):
    orders = completion(("act", {"orders": ["research Monarchy", "<script>fly</script>"]}), reasoning_content="Hmm <b>")
    model.answer = lambda request: orders if len(request["messages"]) == 2 else ADVANCE
    result = cli("evaluate", model.player, *SHORT, "--maps", 2, "--out", "out", "--json").json
    entry, asked = result["conditions"][0], len(model.requests)
    usage = entry["usage"]
    assert (usage["calls"], usage["input_tokens"], usage["output_tokens"]) == (asked, 100 * asked, 7 * asked)
    assert (usage["games"], usage["orders"], usage["refused_orders"]) == (4, 8, 4)
    assert 0 < entry["own_share"] < 1
    lengths = [len(request["messages"]) for request in model.requests]
    assert all(later in (2, earlier + 2) for earlier, later in itertools.pairwise(lengths))  # one game at a time
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == list(TOOLS)

    alone = cli("evaluate", "llm:model=none", *SHORT, "--maps", 2, "--json").json
    assert result["control"] == {key: alone[key] for key in result["control"]}
    assert alone["conditions"][0]["own_share"] == 0

    links = re.findall(r'href="(transcripts/[^"]+)"', Path("out/report.html").read_text())
    assert len(links) == 4
    transcript = Path("out", links[0]).read_text()
    assert "&lt;script&gt;fly" in transcript and "Hmm &lt;b&gt;" in transcript and "<script>" not in transcript
    assert list(Path("out/replays").glob("*.html"))
    again = cli("evaluate", model.player, *SHORT, "--maps", 2, "--out", "out")
    assert "its control" in again.out and "a model that only advances" in again.out
    assert len(model.requests) == asked  # neither the replays nor the second run asked anything


@pytest.mark.parametrize("out", [("--out", "out"), ()], ids=["with a folder", "without"])
def test_a_failure_is_never_scored_and_no_answer_is_paid_for_twice(model, cli, out):
    whole = cli("evaluate", model.player, *SHORT, "--maps", 2, "--json").json
    needed = len(model.requests)
    model.requests.clear()
    model.answer = lambda _: ADVANCE if len(model.requests) < needed - 2 else (500, {"error": "overloaded"})
    stopped = cli("evaluate", model.player + ",retries=2", *SHORT, "--maps", 2, *out)
    assert stopped.code != 0 and not stopped.out and not Path("out/result.json").exists()
    assert "overloaded" in stopped.err and "Run the same command again" in stopped.err
    assert len(model.requests) == needed  # all but three were answered, and one was tried three times

    model.requests.clear()
    model.answer = lambda _: ADVANCE
    assert cli("evaluate", model.player, *SHORT, "--maps", 2, *out, "--json").json == whole
    assert len(model.requests) == 3
    assert not list(Path().glob("runs/unfinished/*"))


def test_a_rate_limit_is_waited_out_as_the_server_asks(model, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    usage = played(model, (429, {}, {"retry-after-ms": "7000"}), (503, {}), (200, {"error": "no"}))["usage"]
    assert waits[0] == pytest.approx(7, abs=0.1) and len(waits) == 3
    assert usage["answers"] == len(model.requests) - 3 and usage["unusable_answers"] == 0


def test_an_answer_that_is_cut_off_or_only_reasons_is_no_order(model):
    order = ("act", {"orders": ["research Pottery"]})
    usage = played(
        model,
        completion(order, finish="length"),
        completion(content='<think>act(["1a"])</think>', finish="stop", reasoning_content="secret 1a"),
        completion(content="1a", finish="stop"),
    )["usage"]
    assert (usage["unusable_answers"], usage["orders"], usage["own_decisions"], usage["forced_advances"]) == (
        3,
        0,
        0,
        1,
    )
    assert "was cut off" in told(model.requests[1]) and "the game has gone on" in told(model.requests[3])
    assert "secret" not in json.dumps(model.requests[3]) and "think" not in json.dumps(model.requests[3]["messages"])


def test_bad_calls_are_refused_and_those_after_advance_wait_for_it(model):
    calls = [("reset", {}), ("act", "{broken"), ("look", {"where": 1}), ("advance", {"turns": 1}), ("status", "")]
    assert played(model, completion(*calls))["usage"]["refused_orders"] == 3
    sent_back, *replies = model.requests[1]["messages"][2:]
    assert [json.loads(call["function"]["arguments"]) for call in sent_back["tool_calls"]][1] == {}
    assert [reply["tool_call_id"] for reply in replies] == ["c0", "c1", "c2", "c3", "c4"]
    assert [reply["content"][:7] for reply in replies] == ["Refused"] * 3 + ["Turn 1 "] * 2


def test_the_context_is_bounded_and_the_notes_outlast_it(model):
    note = completion(("act", {"orders": ["note Go west."]}))
    usage = played(
        model, note, *[completion(("rules", {"topic": "wonders"}))] * 12, options=",context=13000,answers=9"
    )["usage"]
    assert max(len(json.dumps(request["messages"][1:])) for request in model.requests) < 13_500
    assert "Your notes: Go west." in model.requests[-1]["messages"][1]["content"]
    assert any("Bring your notes up to date" in told(request) for request in model.requests)
    assert usage["forced_advances"] == 1  # since it never advanced


def test_the_key_goes_to_the_server_and_nowhere_else(model, cli, monkeypatch):
    monkeypatch.setenv("HEGEMON_API_KEY", KEY + "\n")
    model.answer = in_turn(
        completion(("act", {"orders": [f"note {KEY}"]}), content=KEY), (401, {"error": f"bad {KEY}"})
    )
    runs = [cli("evaluate", model.player, *SHORT, "--maps", 1, "--out", "out") for _ in range(2)]
    assert [run.code != 0 for run in runs] == [True, False] and "HEGEMON_API_KEY" in runs[0].err
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"
    written = [path.read_bytes() for path in Path().rglob("*") if path.is_file()]
    assert not any(KEY.encode() in text for text in [*written, *((run.out + run.err).encode() for run in runs)])


def test_an_account_with_openai_is_not_told_to_another_server_and_no_redirect_is_followed(model, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    with serving_model() as other, pytest.raises(BotError, match="307"):
        played(model, (307, {}, {"Location": other.address + "/chat/completions"}))
    assert KEY not in str(model.headers[0]) and not other.requests


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("llm", "needs a model"),
        ("llm:model=m", "no default address"),
        ("llm:model=m,address=localhost:8080", "must be a URL"),
        (f"llm:model=m,address=http://me:{KEY}@127.0.0.1/v1", "HEGEMON_API_KEY"),
        (f"llm:model=m,address=http://127.0.0.1/v1?key={KEY}", "HEGEMON_API_KEY"),
        (f"llm:model=m,address=http://127.0.0.1/v1,api_key={KEY}", "HEGEMON_API_KEY"),
        ("llm:model=m,adress=http://127.0.0.1/v1", "did you mean 'address'"),
        ("llm:model=none,delegate=cities", "units, none or all"),
    ],
)
def test_a_bad_name_is_refused_without_repeating_a_key(name, message):
    with pytest.raises(ValueError, match=message) as refusal:
        find_player(name)
    assert KEY not in str(refusal.value)


def test_a_name_is_read_as_it_is_typed(model):
    typed = f" LLM: Model = org/Name:1.10 , address={model.address}/chat/completions/, delegate=None, retries=9,"
    assert find_player(typed).name == f"llm:model=org/Name:1.10,address={model.address},delegate=none"


def test_it_is_a_rival_in_an_environment_and_goes_on_in_a_saved_game(model, recwarn):
    env = gym.make("Hegemon/Strategy-v0", opponent=model.player, max_turns=3)
    env.reset(seed=0)
    env.step(env.action_space.sample())
    assert model.requests

    model.answer = in_turn(completion(("act", {"orders": ["note Remember."]})))
    seat = hegemon.take_seat("ages", model.player, max_turns=20)
    seat.end_turn()
    seat.save("game.json.gz")
    hegemon.take_seat(position="game.json.gz", opponent=model.player).play_out("idle")
    assert "note Remember." in json.dumps(model.requests[-1]) and not [w for w in recwarn if "lost" in str(w.message)]


def test_the_control_that_delegates_all_plays_as_marshal(cli):
    games = [
        cli("play", name, "classic", "--game", "ages", "--max-turns", 40, "--json").json
        for name in ("llm:model=none,delegate=all", "marshal")
    ]
    assert games[0]["checksum"] == games[1]["checksum"]


def test_a_model_that_never_calls_a_tool_plays_the_game_of_its_control(model, cli):
    model.answer = lambda _: completion(content="I would research Pottery.", finish="stop")
    names = (model.player + ",answers=1", "llm:model=none")
    games = [cli("play", name, "classic", "--game", "ages", "--max-turns", 25, "--json").json for name in names]
    assert games[0]["checksum"] == games[1]["checksum"]

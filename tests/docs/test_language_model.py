"""The language-model example, against a mock server on loopback."""

import contextlib
import itertools
import json
import runpy
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from paths import ROOT

import hegemon

EXAMPLE = runpy.run_path(str(ROOT / "examples" / "language_model.py"))


def saying(text):
    return json.dumps({"choices": [{"message": {"content": text}}]}).encode()


@pytest.fixture
def serve(monkeypatch):
    """Gives the replies in a cycle: a body, a status, or None for one that never comes."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.asked.append((self.path, self.headers["Authorization"], question))
            reply = next(server.replies)
            if reply is None:
                over.wait()
                return
            self.send_response_only(reply if isinstance(reply, int) else 200)
            self.end_headers()
            with contextlib.suppress(OSError):
                self.wfile.write(b"" if isinstance(reply, int) else reply)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()

    def commander(*replies, **arguments):
        server.replies, server.asked = itertools.cycle(replies), []
        return EXAMPLE["LanguageModel"](f"http://127.0.0.1:{server.server_port}/v1/", **arguments), server.asked

    yield commander
    over.set()
    server.shutdown()
    server.server_close()


def test_good_answers_are_followed(serve, monkeypatch):
    monkeypatch.setenv("HEGEMON_API_KEY", "sesame")
    commander, asked = serve(saying("<think>2 or 3?</think> **6**"), saying("I choose number 1."), model="tiny")
    seat = hegemon.take_seat()
    page, sixth = seat.view.text(), seat.choices("research")[5].option
    commander.play_turn(seat)
    assert seat.view.researching == sixth and len(seat.view.cities) == 1 and +commander.counts == {"followed": 2}
    path, key, question = asked[1]
    assert (path, key, question["model"]) == ("/v1/chat/completions", "Bearer sesame", "tiny")
    assert (
        question["messages"][1]["content"].startswith(page)
        and "\n1. Found a city" in question["messages"][1]["content"]
    )


@pytest.mark.parametrize(
    ("replies", "result"),
    [
        ([saying("Attack!"), saying("Either 1 or 2"), saying("1.5"), saying(None)], "malformed"),
        ([b"<html>", b"[]", b'{"choices": []}', b" " * (2 << 20)], "malformed"),
        ([saying("0"), saying("-1"), saying("99")], "illegal"),
        ([500, 429], "failed"),
        ([None], "late"),
    ],
)
def test_useless_answers_are_counted_and_decide_nothing(serve, capsys, replies, result):
    commander, _ = serve(*replies, seconds=0.05 if result == "late" else 60)
    seat = hegemon.take_seat()
    for _ in range(2):
        commander.play_turn(seat)
    assert +commander.counts == {result: 4} and f"4 {result}" in capsys.readouterr().err
    assert seat.view.researching is None and not seat.view.cities


def test_the_address_must_be_given():
    with pytest.raises(TypeError, match="address"):
        EXAMPLE["LanguageModel"]()
    with pytest.raises(ValueError, match="http://"):
        EXAMPLE["LanguageModel"]("localhost:8080")

"""`hegemon mcp`, through the official client."""

import asyncio
import re
import sys

import pytest

import hegemon
from hegemon.arena.replays.replay import read_replay
from hegemon.configs.games import load_game
from hegemon.play.players import find_player
from hegemon.play.text.tools import TOOLS

mcp = pytest.importorskip("mcp")

from hegemon.web.mcp import Table, make_server, opened  # noqa: E402

ORDERS = {"orders": ["research Monarchy", "plan Temple, 2 Settlers", "note Keep calm."]}


async def reply(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result
    return result.content[0].text


def test_a_game_over_standard_input_goes_on_after_a_restart_and_leaves_a_replay(tmp_path):
    command = ["-m", "hegemon", "mcp", "--vs", "classic", "--seed", "3", "--max-turns", "12"]
    server = mcp.StdioServerParameters(command=sys.executable, args=command, cwd=tmp_path)
    twin = hegemon.TextGame("ages", "classic", 3, max_turns=12)

    async def play():
        async with mcp.Client(server) as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == list(TOOLS)
            assert "labels" in tools[4].description and list(tools[4].input_schema["properties"]) == ["orders"]
            assert await reply(client, "act", **ORDERS) == twin.act(**ORDERS)
            at_once = await asyncio.gather(*(reply(client, "advance", turns=1) for _ in range(4)))
            assert sorted(at_once) == [twin.advance(1) for _ in range(4)]
            rates = await reply(client, "look", at="rates")
            assert rates == twin.look("rates")
        async with mcp.Client(server) as client:
            assert await reply(client, "status") == twin.status()
            label = re.findall(r"\[(\w+)\]", rates)[-1]
            assert await reply(client, "act", orders=label) == twin.act(label)
            while twin.outcome is None:
                assert (await reply(client, "advance")).startswith(twin.advance())
            assert await reply(client, "status") == twin.status()

    asyncio.run(play())
    (path,) = tmp_path.glob("runs/games/*/replay.json.gz")
    replay = read_replay(path)
    assert replay.players == ["mcp", "classic"] and [frame.turn for frame in replay.frames] == list(range(13))


def test_a_call_that_cannot_be_saved_is_taken_back_and_a_game_is_open_only_once(tmp_path, monkeypatch):
    table = Table(load_game("ages"), find_player("idle"), 0, "units")

    def full(*_):
        raise OSError("no space left")

    async def play(game):
        async with mcp.Client(make_server(game)) as client:
            with monkeypatch.context() as patch:
                patch.setattr(hegemon.Seat, "save", full)
                failed = await client.call_tool("advance", {"turns": 3})
            assert failed.is_error and "no space left" in failed.content[0].text
            assert (await reply(client, "status")).startswith("Turn 0 of")

    with opened(table, tmp_path) as game:
        asyncio.run(play(game))
        with pytest.raises(ValueError, match="open already"), opened(table, tmp_path):
            pass

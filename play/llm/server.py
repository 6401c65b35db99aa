"""Asking a model's server for one answer. The `openai` package retries rate limits and passing errors."""

import functools
import importlib.util
import inspect
import json
import os
import time
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from ...agents.user_classes import BotError
from ...sim.errors import InputError
from ..text.phrases import clipped
from ..text.tools import TOOLS, Tools
from .settings import KEY_VARIABLE, Settings

if TYPE_CHECKING:
    import openai

Message = dict[str, Any]

CUT_OFF = ("length", "content_filter")
SHORTEST_SECRET = 8  # a shorter key is a placeholder, such as "x", which would be found in every answer


class ServerError(BotError):
    """The server gave no answer. That says nothing about the model, so the game is not scored."""


class Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None


class Call(BaseModel, extra="allow"):  # some servers want their own fields back
    id: str | None = None
    function: Function


class Answer(BaseModel):
    content: str = ""
    reasoning: str = ""
    calls: list[Call] = []
    is_cut_off: bool = False
    input_tokens: int = 0
    output_tokens: int = 0


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    reasoning_content: Any = None
    reasoning: Any = None
    tool_calls: list[Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def check_installed() -> None:
    if importlib.util.find_spec("openai") is None:
        raise InputError("the player llm needs the package openai: install Hegemon with the extra [openai]")


@functools.cache
def tool_schemas() -> list[dict[str, Any]]:
    methods = [getattr(Tools.__new__(Tools), name) for name in TOOLS]
    return [
        {
            "type": "function",
            "function": {
                "name": method.__name__,
                "description": inspect.getdoc(method),
                "parameters": TypeAdapter(method).json_schema(),
            },
        }
        for method in methods
    ]


@functools.cache
def _client(settings: Settings, key: str) -> "openai.OpenAI":
    """It speaks to the named address alone, and tells that nothing of an account with OpenAI."""
    import openai

    unsent = ["OpenAI-Organization", "OpenAI-Project"]
    return openai.OpenAI(
        base_url=settings.address,
        api_key=key or "none",
        timeout=settings.seconds,
        max_retries=settings.retries,
        default_headers=dict.fromkeys(unsent, openai.omit),  # type: ignore[arg-type]
        http_client=openai.DefaultHttpxClient(follow_redirects=False),
    )


def ask(settings: Settings, messages: list[Message]) -> Answer:
    import openai

    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ServerError(f"{KEY_VARIABLE} holds a line break or another character that no key has")
    options = settings.model_dump(include={"model", "max_tokens", "temperature", "tool_choice"}, exclude_none=True)
    body = options | {"messages": messages, "tools": tool_schemas()}
    for attempt in range(settings.retries + 1):
        try:
            text = _hidden(key, _client(settings, key).post("/chat/completions", body=body, cast_to=str))
        except openai.OpenAIError as error:
            status = getattr(error, "status_code", None)
            cause = f"error {status}: {getattr(error, 'body', None)}" if status else str(error)
            advice = f". The key comes from the variable {KEY_VARIABLE}" * (status == 401)
            advice += ". A smaller context= sends less" * (status in (400, 413) and "context" in cause.lower())
            raise _failure(settings, _hidden(key, cause), advice) from None
        if answer := _answer_in(text):
            return answer
        time.sleep(min(8, 2**attempt / 2) * (attempt < settings.retries))  # a gateway may send its error as a success
    raise _failure(settings, f"its reply is no chat completion: {text}", "")


def _hidden(key: str, text: str) -> str:
    """A server may quote the key back."""
    for spelling in (key, json.dumps(key)[1:-1], key.replace("/", r"\/")) * (len(key) >= SHORTEST_SECRET):
        text = text.replace(spelling, "[key]")
    return text


def _failure(settings: Settings, cause: str, advice: str) -> ServerError:
    cause = clipped(" ".join(cause.split()), 300).rstrip(".")
    return ServerError(f"the server of {settings.model} at {settings.address} failed: {cause}{advice}")


def _answer_in(text: str) -> Answer | None:
    try:
        completion = _Completion.model_validate_json(text)
    except ValidationError:
        return None
    choice, usage = completion.choices[0], completion.usage or _Usage()
    if choice.finish_reason in ("error", "abort"):
        return None
    content = choice.message.content or ""
    return Answer(
        content=content if isinstance(content, str) else "".join(str(part.get("text", "")) for part in content),
        reasoning=str(choice.message.reasoning_content or choice.message.reasoning or ""),
        calls=choice.message.tool_calls or [],
        is_cut_off=choice.finish_reason in CUT_OFF,
        input_tokens=usage.prompt_tokens or 0,
        output_tokens=usage.completion_tokens or 0,
    )

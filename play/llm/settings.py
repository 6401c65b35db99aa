"""The arguments in the name `llm:model=NAME,address=URL`."""

import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from ...configs.files import Form, fill_form, suggest
from ...sim.errors import InputError
from ..text.desk import allowance_from
from ..text.notebook import Allowance

KEY_VARIABLE = "HEGEMON_API_KEY"
CONTROL = "none"  # as the model: one that only advances, and needs no server
FORM = "llm:model=NAME,address=URL"
PATIENCE = ("seconds", "retries")  # these change no game, so a contest may go on with others


class Settings(Form):
    model: str
    address: str | None = None
    delegate: Allowance = "units"
    context: int = Field(default=40_000, ge=13_000, le=10_000_000)  # characters. The least holds two long replies
    answers: int = Field(default=30, ge=1, le=1000)  # in one turn, after which the game goes on
    max_tokens: int | None = Field(default=None, ge=1)
    temperature: float | None = Field(default=None, ge=0)
    tool_choice: Literal["auto", "required"] | None = None
    seconds: float = Field(default=600, gt=0, le=86_400)
    retries: int = Field(default=5, ge=0, le=100)

    _allowance = field_validator("delegate", mode="before")(allowance_from)

    @field_validator("address")
    @classmethod
    def _check_address(cls, address: str) -> str:
        parts = urlsplit(address)
        if "@" in address or parts.query or parts.fragment:
            raise ValueError(f"results store it, so it may hold no password or query: put a key in {KEY_VARIABLE}")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("it must be a URL, such as http://127.0.0.1:8080/v1")
        return address.rstrip("/").removesuffix("/chat/completions")

    @model_validator(mode="after")
    def _check_server(self) -> Self:
        if self.address is None and not self.is_control:
            raise ValueError(f"there is no default address, so name the server's: {FORM}")
        return self

    @property
    def is_control(self) -> bool:
        return self.model.lower() == CONTROL

    @property
    def name(self) -> str:
        given = self.model_dump(exclude_defaults=True, exclude=set(PATIENCE))
        return "llm:" + ",".join(f"{key}={value}" for key, value in given.items())


def is_llm(name: str) -> bool:
    """A module of the user's that is called llm has a class after its colon, and no `=`."""
    return re.match(r"\s*llm(:?\s*$|:\s*[\w-]*\s*=)", name, re.IGNORECASE) is not None


def settings_from(name: str) -> Settings:
    """No message repeats a value, which may be a key."""
    given: dict[str, str] = {}
    for piece in filter(str.strip, name.partition(":")[2].split(",")):
        key, equals, value = (part.strip().strip("\"'") for part in piece.partition("="))
        key = key.lower().replace("-", "_")
        if not equals or not value or key in given:
            raise InputError(f"llm takes each argument once, with a value: {FORM}")
        if key.endswith(("key", "token")) and key != "max_token":
            raise InputError(f"results store a player's name, so llm takes its key from the variable {KEY_VARIABLE}")
        if key not in Settings.model_fields:
            raise InputError(f"llm has no argument '{key:.20}'{suggest(key, Settings.model_fields)}")
        given[key] = value
    if "model" not in given:
        raise InputError(f"llm needs a model and its server: {FORM}")
    return fill_form(Settings, given, "llm")

"""A model's game, answer by answer. The same answers give the same game, so it can be played again without a server."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel

from ...agents.user_classes import BotError
from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, write_whole
from .server import Answer, Message

KIND = "transcript"
FORMAT = 1
LARGEST = 256 * MEGABYTE


class DivergedError(BotError):
    """A finished measurement's game has gone otherwise than its transcript."""


class Step(BaseModel):
    told: list[str]  # what the model had not yet been sent
    digest: str  # of the whole request
    answer: Answer


class Transcript(BaseModel):
    kind: str = KIND
    format: int = FORMAT
    player: str
    steps: list[Step] = []


def read_transcript(path: Path) -> Transcript:
    return fill_form(Transcript, parse_stored(read_bytes(path, LARGEST), path, KIND, FORMAT), f"{path} is damaged")


class Scribe:
    """Gives the stored answers while the requests are the stored ones, and then stores each new answer as it comes."""

    def __init__(self, path: Path, player: str, is_closed: bool) -> None:
        self.path = path
        self.is_closed = is_closed  # the result is written, so nothing may be asked or changed
        self.transcript = read_transcript(path) if path.exists() else Transcript(player=player)
        self.place = 0

    def answer(self, messages: list[Message], told: list[str], ask: Callable[[], Answer]) -> Answer:
        steps, digest = self.transcript.steps, hashlib.sha256(json.dumps(messages).encode()).hexdigest()[:16]
        if self.place == len(steps) or steps[self.place].digest != digest:
            if self.is_closed:
                raise DivergedError(f"this game goes otherwise than {self.path} has it: choose another --out")
            steps[self.place :] = [Step(told=told, digest=digest, answer=ask())]
            write_whole(self.path, self.transcript.model_dump_json(indent=1))
        self.place += 1
        return steps[self.place - 1].answer

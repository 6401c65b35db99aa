"""The Commander that holds the tools for a model. It keeps everything in its memory, so saved games go on."""

import inspect
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from ...agents.user_classes import BotError, UserClass
from ..seat.commander import Commander
from ..seat.seat import Seat
from ..text import advancing, manual, pages
from ..text.desk import Desk, sit_down
from ..text.notebook import Notebook
from ..text.phrases import listed, page
from ..text.reading import quoted
from ..text.tools import HOW_TO_PLAY, TOOLS, Tools
from . import server
from .conversation import LONGEST_ARGUMENTS, ON_NOTES, Conversation, arguments_of, as_sent_back
from .server import Answer, Call, Function
from .settings import CONTROL, Settings, settings_from
from .transcript import Scribe

MOST_CALLS = 12  # of one answer
MOST_UNUSABLE = 3  # answers in a row, after which the game goes on
ONLY_ADVANCING = Answer(calls=[Call(function=Function(name="advance"))])


class Usage(BaseModel):
    answers: int = 0
    unusable_answers: int = 0  # cut off, or without a call
    calls: int = 0
    forced_advances: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Mind(BaseModel):
    book: Notebook
    conversation: Conversation
    usage: Usage = Usage()
    calls: list[tuple[str, str, dict[str, Any] | None]] = []  # still to be made: the id, the tool, its arguments
    is_travelling: bool = False
    travelling_for: str | None = None  # the id of the call. None if the model made none


class LentTools(Tools):
    """A Commander is handed one turn at a time, so `advance` only ends this one, and is answered in a later."""

    has_left = False

    def _travel(self) -> str:
        advancing.close_turn(self._desk)
        self.has_left = True
        return ""


class LanguageModel(Commander):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.scribe: Scribe | None = None

    def usage(self) -> dict[str, int]:
        if not self.memory:  # the game ended before its first turn
            return {}
        tally = self.memory["book"]["tally"]
        decisions = {f"{whose}_decisions": tally[whose] for whose in ("own", "delegated", "left")}
        return {
            **self.memory["usage"],
            "orders": tally["orders"],
            "refused_orders": tally["refused"],
            **decisions,
        }

    def play_turn(self, seat: Seat) -> None:
        mind = Mind.model_validate(self.memory) if self.memory else self._begin(seat)
        try:
            self._play(mind, Desk(seat, mind.book))
        finally:
            self.memory = mind.model_dump(mode="json")

    def _begin(self, seat: Seat) -> Mind:
        desk = sit_down(seat, self.settings.delegate)
        system, opening = page(HOW_TO_PLAY, ON_NOTES, manual.introduction(desk)), pages.position(desk)
        return Mind(book=desk.book, conversation=Conversation(system=system, opening=opening, unsent=[system, opening]))

    def _play(self, mind: Mind, desk: Desk) -> None:
        if mind.is_travelling:
            if not advancing.open_turn(desk):
                advancing.close_turn(desk)
                return
            mind.conversation.reply(advancing.report(desk), mind.travelling_for)
            mind.is_travelling = False
        tools, answers, unusable = LentTools(desk), 0, 0
        while not tools.has_left and desk.seat.outcome is None:
            if mind.calls:
                mind.travelling_for, name, arguments = mind.calls.pop(0)
                mind.usage.calls += 1
                if reply := _called(tools, name, arguments):
                    mind.conversation.reply(reply, mind.travelling_for)
            elif answers < self.settings.answers and unusable < MOST_UNUSABLE:
                answers += 1
                unusable = 0 if self._listen(mind, desk) else unusable + 1
            else:
                mind.conversation.reply("You have not called advance, so the game has gone on.")
                mind.travelling_for = None
                mind.usage.forced_advances += 1
                tools.advance()
        mind.is_travelling = tools.has_left

    def _listen(self, mind: Mind, desk: Desk) -> bool:
        """Whether the answer was of use. Only its calls count, and only if it is whole."""
        conversation, usage = mind.conversation, mind.usage
        answer = self._answer(conversation, desk)
        usage.answers += 1
        usage.input_tokens += answer.input_tokens
        usage.output_tokens += answer.output_tokens
        made = [] if answer.is_cut_off else answer.calls[:MOST_CALLS]
        calls = [as_sent_back(call, usage.calls + place) for place, call in enumerate(made)]
        conversation.hear(answer, calls)
        mind.calls = [
            (str(sent.id), sent.function.name, arguments_of(call)) for sent, call in zip(calls, made, strict=True)
        ]
        if not calls:
            usage.unusable_answers += 1
            why = "was cut off" if answer.is_cut_off else "called no tool"
            conversation.reply(f"Your answer {why}, so nothing was done. Call one of: {listed(TOOLS)}.")
        return bool(calls)

    def _answer(self, conversation: Conversation, desk: Desk) -> Answer:
        messages = conversation.messages(self.settings.context, lambda: pages.position(desk))
        if self.settings.is_control:
            answer = ONLY_ADVANCING
        elif self.scribe:
            answer = self.scribe.answer(messages, conversation.unsent, lambda: server.ask(self.settings, messages))
        else:
            answer = server.ask(self.settings, messages)
        conversation.unsent = []
        return answer


def _called(tools: Tools, name: str, arguments: dict[str, Any] | None) -> str:
    """A call that cannot be made counts as a refused order."""
    if name not in TOOLS:
        reason = f"There is no tool {quoted(name)}. Valid: {listed(TOOLS)}"
    elif arguments is None:
        reason = f"The arguments must be a JSON object of at most {LONGEST_ARGUMENTS:,} characters"
    else:
        signature = inspect.signature(getattr(tools, name))
        try:
            signature.bind(**arguments)
        except TypeError:
            reason = f"The arguments of {name} are: {listed(signature.parameters)}"
        else:
            return str(getattr(tools, name)(**arguments))
    tally = tools._desk.book.tally
    tally.orders, tally.refused = tally.orders + 1, tally.refused + 1
    return f"Refused: {reason}."


@dataclass(frozen=True, eq=False)
class ModelClass(UserClass):
    """The player is ours and not the user's, so a failure is the server's, and is told as it is."""

    @property
    def settings(self) -> Settings:
        settings: Settings = self.arguments["settings"]
        return settings

    @property
    def control(self) -> "ModelClass":
        """The same delegation, with a model that only advances."""
        return _class_of(Settings(model=CONTROL, delegate=self.settings.delegate))

    def blame(self, error: BaseException) -> BotError:
        return type(error)(str(error)) if isinstance(error, BotError) else super().blame(error)


def model_class(name: str) -> ModelClass:
    settings = settings_from(name)
    if not settings.is_control:
        server.check_installed()
    return _class_of(settings)


def _class_of(settings: Settings) -> ModelClass:
    return ModelClass(settings.name, LanguageModel, {"settings": settings})

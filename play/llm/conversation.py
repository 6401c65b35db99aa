"""What a model is sent: the rules, a page to start from, and as many of the latest exchanges as its context holds."""

import json
import re
from collections.abc import Callable

from pydantic import BaseModel

from ..text.phrases import clipped
from .server import Answer, Call, Function, Message

ON_NOTES = (
    "Only tool calls count, so make one in every answer. Older messages are dropped from time to time. Keep what you "
    "must remember in your notes, with the order `note TEXT`."
)
REMINDER = "\n(Older messages will soon be dropped. Bring your notes up to date.)"
DROPPED = "Older messages have been dropped. This is the position now, and your latest calls follow.\n"
LONGEST_REMARK = 1500  # characters of an answer's text that are sent back
LONGEST_ARGUMENTS = 4000
THOUGHTS = re.compile(r"<think>.*?(</think>|$)|^.*</think>", re.DOTALL)


class Conversation(BaseModel):
    system: str
    opening: str
    exchanges: list[list[Message]] = []  # each is an answer, and the replies to it
    unsent: list[str] = []
    is_reminded: bool = False

    def messages(self, context: int, position: Callable[[], str]) -> list[Message]:
        """Much is dropped at once, so that most requests begin as the last did, and a server can use its cache."""
        if self._size() > context:
            self.opening, self.exchanges, self.is_reminded = DROPPED + position(), self.exchanges[-1:], False
            self.unsent.append(self.opening)
            if self._size() > context:
                self.exchanges = []
        elif self.exchanges and not self.is_reminded and self._size() > context * 3 // 4:
            self.exchanges[-1][-1]["content"] += REMINDER
            self.unsent.append(REMINDER.strip())
            self.is_reminded = True
        start = [{"role": "system", "content": self.system}, {"role": "user", "content": self.opening}]
        return [*start, *(message for exchange in self.exchanges for message in exchange)]

    def _size(self) -> int:
        return len(self.opening) + len(json.dumps(self.exchanges))

    def hear(self, answer: Answer, calls: list[Call]) -> None:
        """Without its reasoning."""
        remark = clipped(THOUGHTS.sub("", answer.content).strip(), LONGEST_REMARK)
        message: Message = {"role": "assistant", "content": remark or ("" if calls else "(No answer.)")}
        if calls:
            message["tool_calls"] = [call.model_dump() | {"type": "function"} for call in calls]
        self.exchanges.append([message])

    def reply(self, text: str, call: str | None = None) -> None:
        """To a call, by its id; or unasked."""
        exchange = self.exchanges[-1]
        if call is not None:
            exchange.append({"role": "tool", "tool_call_id": call, "content": text})
        elif exchange[-1]["role"] == "assistant":
            exchange.append({"role": "user", "content": text})
        else:
            exchange[-1]["content"] += f"\n{text}"  # some models' templates allow no two messages in a row from us
        self.unsent.append(text)


def arguments_of(call: Call) -> dict[str, object] | None:
    given = call.function.arguments or {}
    try:
        arguments = json.loads(given) if isinstance(given, str) else given
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) and len(str(given)) <= LONGEST_ARGUMENTS else None


def as_sent_back(call: Call, number: int) -> Call:
    """A server refuses a history in which a call has no id, or arguments that are not JSON."""
    function = Function(name=clipped(call.function.name, 64), arguments=json.dumps(arguments_of(call) or {}))
    return call.model_copy(update={"id": call.id or f"call{number:05}", "function": function})

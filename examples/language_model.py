"""A Commander that lets a language model decide, through any server that speaks OpenAI's chat API.

    cd examples
    hegemon play language_model:LanguageModel:address=http://127.0.0.1:8080/v1,model=NAME classic --max-turns 20

There is no default address. If the server wants a key, put it in the environment variable HEGEMON_API_KEY.

The model gets the turn's page and one subject's choices, and answers with a number. A subject whose answer is of no
use is left undecided, so the score is the model's own. The counts go to standard error after each turn.
"""

import http.client
import json
import os
import re
import sys
import time
import urllib.parse
import urllib.request
from collections import Counter

import hegemon

BRIEF = (
    "You are playing a game like Civilization. Settlers found cities, cities make units, and units guard, explore and "
    "conquer. You are shown the game and some numbered choices. Answer with the number of the best choice, and no more."
)
LARGEST_REPLY = 1 << 20  # bytes
MOST_PAGES = 5  # of one subject's choices, or a model that always asks for more would never end its turn
RESULTS = ("followed", "malformed", "illegal", "late", "failed")


class LanguageModel(hegemon.Commander):
    def __init__(self, address: str, model: str = "", seconds: float = 60, max_tokens: int = 16) -> None:
        if urllib.parse.urlsplit(address).scheme not in ("http", "https"):
            raise ValueError(f"the address must begin with http:// or https://, and '{address}' does not")
        self.url = address.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self.settings = {"model": str(model), "max_tokens": max_tokens, "temperature": 0}
        self.seconds = seconds
        self.counts = Counter(dict.fromkeys(RESULTS, 0))

    def play_turn(self, seat: hegemon.Seat) -> None:
        view = seat.view
        page = view.text()  # the same all turn, so that the server need read it only once
        for subject in seat.waiting:
            for _ in range(MOST_PAGES):
                choices = seat.choices(subject)
                number = 1 if len(choices) == 1 else self.pick(page, str(subject), [str(each) for each in choices])
                if number is None:
                    break
                seat.choose(choices[number - 1])
                if choices[number - 1].purpose != "more":
                    break
        print(f"Turn {view.turn}:", ", ".join(f"{self.counts[each]} {each}" for each in RESULTS), file=sys.stderr)

    def pick(self, page: str, subject: str, choices: list[str]) -> int | None:
        """The number of a choice, from 1; or None, if the answer is of no use."""
        listed = "\n".join(f"{number}. {choice}" for number, choice in enumerate(choices, 1))
        try:
            number = number_in(self.ask(f"{page}\nChoices for {subject}:\n{listed}\nWhich number do you choose?"))
            result = "followed" if 1 <= number <= len(choices) else "illegal"
        except (OSError, http.client.HTTPException) as error:
            result = "late" if isinstance(getattr(error, "reason", error), TimeoutError) else "failed"
            if result == "failed" and not self.counts["failed"]:
                print(f"{self.url} failed: {error}", file=sys.stderr)
        except (ValueError, LookupError, TypeError, RecursionError):
            result = "malformed"
        self.counts[result] += 1
        return number if result == "followed" else None

    def ask(self, question: str) -> str:
        messages = [{"role": "system", "content": BRIEF}, {"role": "user", "content": question}]
        body = json.dumps(self.settings | {"messages": messages}).encode()
        request = urllib.request.Request(self.url, body, {"Content-Type": "application/json"})
        if key := os.environ.get("HEGEMON_API_KEY"):
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        deadline, reply = time.monotonic() + self.seconds, b""
        with urllib.request.urlopen(request, timeout=self.seconds) as response:
            while len(reply) <= LARGEST_REPLY and (piece := response.read1(LARGEST_REPLY)):
                reply += piece
                if time.monotonic() > deadline:  # a reply that trickles in never trips the socket's timeout
                    raise TimeoutError
        answer: str = json.loads(reply)["choices"][0]["message"]["content"]
        return answer


def number_in(answer: str) -> int:
    """The one that the answer begins with, or else the only one in it. A model's thinking aloud does not count."""
    words = re.sub(r"<think>.*?(</think>|$)", "", answer, flags=re.DOTALL)
    if first := re.match(r"[\s*`\"']*(-?\d+)(?!\.?\d)", words):
        return int(first[1])
    (number,) = set(re.findall(r"-?\d+(?:\.\d+)?", words))
    return int(number)

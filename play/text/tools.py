"""The seven tools. Their docstrings are what a model reads."""

import functools
import re
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from ...configs.files import tidy
from ...configs.styles import STYLE_NAMES
from ...sim.errors import InputError
from ..seat.arguments import is_whole
from ..seat.delegation import CITIES, GROUPS, UNITS
from ..seat.seat import Named
from . import advancing, decisions, manual, pages, standing
from .desk import DELEGABLE, Desk
from .orders import LABEL, give
from .phrases import LONGEST_REPLY, clipped, listed, page, sentence, some
from .reading import NUMBER, RefusalError, any_city, own_cities, pieces, quoted, units_in

P = ParamSpec("P")

TOOLS = ("rules", "status", "look", "decisions", "act", "delegate", "advance")
HOW_TO_PLAY = (
    "Play a strategy game through the tools, to its end, and try to win. Give orders with `act`, and let time pass "
    "with `advance`, which tells what changed and what waits. Standing orders (`research`, `plan`, `adopt`, `spend`, "
    "`science most`) let you advance many turns at once. `rules` explains any word."
)
MOST_ORDERS = 100
LONGEST_ORDER = 1200  # characters
TAKEN_BACK = ("none", "me", "myself", "nobody", "null")


def _tool(method: Callable[Concatenate["Tools", P], str]) -> Callable[Concatenate["Tools", P], str]:
    """Calls that come at once take turns, and a refusal is a reply like any other."""

    @functools.wraps(method)
    def tool(self: "Tools", /, *arguments: P.args, **keywords: P.kwargs) -> str:
        with self._desk.seat._host.lock:
            try:
                return method(self, *arguments, **keywords)
            except RefusalError as refusal:
                return _refused(refusal)

    return tool


def _refused(refusal: InputError) -> str:
    return "Refused: " + sentence(re.sub(r"\b(this|the) seat\b", "your empire", str(refusal)))


class Tools:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @_tool
    def rules(self, topic: str = "") -> str:
        """Explain the game. Call it with no topic first, for how to play, how to win and all the orders.

        Args:
            topic: Any unit, building, advance, government, mission or term; or a list, such as "buildings" or
                "advances".
        """
        return manual.rules_on(self._desk, _words(topic))

    @_tool
    def status(self) -> str:
        """Your empire, its rivals, the race to each ending, your standing orders and your notes, on one page."""
        return pages.status(self._desk)

    @_tool
    def look(self, at: str = "map") -> str:
        """Look closely at one thing, or at the map round a place.

        Args:
            at: A place such as "(12, 5)", a city's name, "unit 7", "player 1", "map", "rates", "cities", "units",
                "foreign cities" or "foreign units".
        """
        return pages.look(self._desk, _words(at))

    @_tool
    def decisions(self) -> str:
        """What waits for your decision, each with labelled choices for `act`. Any may be left alone."""
        if self._desk.seat.outcome:
            return pages.ending(self._desk)
        return page(decisions.listing(self._desk, LONGEST_REPLY - 300)) or "Nothing waits for you. Call advance."

    @_tool
    def act(self, orders: list[str] | str) -> str:
        """Give orders. No time passes. Each gets its result, or why it was refused, and the rest go on.

        Args:
            orders: A list of this turn's labels, such as "3b", or orders in words, such as "research Monarchy",
                "build Temple, Library in CITY", "plan 1 defender per city, 3 Settlers, Temple", "science 70",
                "adopt Monarchy", "peace 1", "attack CITY", "order 2 defenders to guard CITY" or "note TEXT".
        """
        desk, given = self._desk, _orders_in(orders)
        if desk.seat.outcome:
            return pages.ending(desk)
        room = min(700, (LONGEST_REPLY - 200) // len(given) - 1)
        results = [clipped(f"{clipped(order, room // 4 + 10)} -> {_result(desk, order)}", room) for order in given]
        if desk.seat.outcome:
            return page(results, pages.ending(desk))
        waiting = decisions.needs(desk)
        return page(results, f"Still waiting: {decisions.in_brief(waiting)}." * bool(waiting))

    @_tool
    def delegate(self, matters: list[str] | str, style: str = "marshal") -> str:
        """Leave matters to a scripted player, as far as this game allows, or take them back.

        Args:
            matters: Any of "units", "cities" and "state", or single ones such as "unit 7" or a city's name.
            style: "marshal", "marshal-war", "marshal-growth" or "marshal-space"; or "none" to take them back.
        """
        desk, name = self._desk, tidy(_words(style) or "none").replace(" ", "-")
        if desk.seat.outcome:
            return pages.ending(desk)
        if name not in (*STYLE_NAMES, *TAKEN_BACK):
            raise RefusalError(f"there is no style called {quoted(name)}", [*STYLE_NAMES, "none"])
        named = [each for order in _orders_in(matters) for words in pieces(order) for each in _matters(desk, words)]
        allowed = DELEGABLE[desk.book.allowance]
        if name in STYLE_NAMES and (barred := [group for group, _ in named if group not in allowed]):
            raise RefusalError(f"this game leaves {barred[0]} to you, and does not let you delegate that", allowed)
        desk.seat.delegate([matter for _, matter in named], name if name in STYLE_NAMES else None)
        return f"Delegated: {pages.delegated(desk)}."

    @_tool
    def advance(self, turns: int = 10) -> str:
        """End the turn, and play on until something needs you. Tells what changed, and what waits.

        Args:
            turns: The most turns to play.
        """
        if self._desk.seat.outcome:
            return pages.ending(self._desk)
        if not (is_whole(turns) or isinstance(turns, str | float)) or not re.fullmatch(
            r"0*[1-9]\d{0,9}(\.0)?", str(turns)
        ):
            raise RefusalError(f"turns is a whole number from 1, not {quoted(str(turns))}", ["1", "10"])
        advancing.set_out(self._desk, int(float(turns)))
        return self._travel()

    def _travel(self) -> str:
        advancing.close_turn(self._desk)
        while not advancing.open_turn(self._desk):
            advancing.close_turn(self._desk)
        return advancing.report(self._desk)


def _words(given: Any) -> str:
    text = "" if given is None else str(given)
    if len(text) > LONGEST_ORDER:
        raise RefusalError(f"that has {len(text):,} characters, and the limit is {LONGEST_ORDER:,}")
    return _printable(text)


def _printable(text: str) -> str:
    """On one line, and without what could not be stored as UTF-8."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _orders_in(given: Any) -> list[str]:
    """One text may hold several: on lines of their own, parted by semicolons, or as a row of labels."""
    texts = list(given) if isinstance(given, list | tuple) else [] if given is None else [given]
    orders: list[str] = []
    for text in map(str, texts[: MOST_ORDERS + 1]):
        text = text[: MOST_ORDERS * LONGEST_ORDER]
        for line in [text] if text.lstrip().lower().startswith("note") else re.split("[\n;]", text):
            line = _printable(line).strip("`\"'")
            is_row = re.fullmatch(rf"(?:[\[\], \"']*{NUMBER}[a-zA-Z]\b)+[\]\"']*", line[:LONGEST_ORDER])
            orders += ["".join(label) for label in LABEL.findall(line)] if is_row else [line] * bool(line)
    if not 0 < len(orders) <= MOST_ORDERS:
        raise RefusalError(f"give a list of 1 to {some(MOST_ORDERS, 'order')}. The tool rules lists their forms")
    return orders


def _result(desk: Desk, order: str) -> str:
    if desk.seat.outcome:
        return "Not given, since the game is over."
    desk.book.tally.orders += 1
    known = len(desk.view.events)
    try:
        done = give(desk, _words(order))
    except InputError as refusal:
        desk.book.tally.refused += 1
        return _refused(refusal)
    told = [] if desk.seat.outcome else standing.carry_out(desk)
    return " ".join([sentence(done), *(event.text for event in desk.view.events[known:]), *told])


def _matters(desk: Desk, words: str) -> list[tuple[str, Named]]:
    """Each with its group."""
    if tidy(words) in ("all", "everything"):
        return [(group, group) for group in GROUPS]
    if tidy(words) in GROUPS:
        return [(tidy(words), tidy(words))]
    if any_city(desk.view, words):
        return [(CITIES, city) for city in own_cities(desk.view, words)]
    try:
        return [(UNITS, unit) for unit in units_in(desk.view, words)]
    except RefusalError:
        raise RefusalError(
            f"{quoted(words)} is none of {listed(GROUPS)}, and no unit or city of yours", GROUPS
        ) from None

"""Orders in words. Each is read whole before anything is changed, and is then carried out or refused."""

import re
from collections.abc import Callable
from string import ascii_lowercase

from ...configs.files import tidy
from ...sim.errors import InputError
from ..seat.arguments import KEYS, MISSIONS
from ..seat.handbook import smallest_ship
from ..seat.records.names import At
from ..seat.records.things import City, Matter, Term, Unit, term_in_words
from .decisions import choice_in_words
from .desk import Desk
from .manual import FORMS, FUTURE
from .notebook import Wish
from .phrases import listed, place, some, time_of
from .production import ROLES, item_for, turns_for, would_empty
from .reading import (
    NUMBER,
    RefusalError,
    foreign_city,
    name_in,
    nearest,
    own_cities,
    pieces,
    place_in,
    quoted,
    rival_in,
    units_in,
    units_named,
)
from .standing import may_attack

LABEL = re.compile(rf"\b({NUMBER})([a-z])\b", re.IGNORECASE)
LONGEST_NOTES = 1000  # characters
LONGEST_LIST = 50  # of a queue, the plan or the research goals
NOTHING = ("nothing", "none")
SYNONYMS = {
    r"(?:declare|make|want|go to) (war|peace)\b": r"\1",
    r"(?:make|produce|queue)\b": "build",
    r"(?:study|goal)\b": "research",
    r"(?:government|revolution)\b": "adopt",
    r"set (?=science|luxury|rates)": "",
    r"notes\b": "note",
    r"send\b": "order",
}
DEEDS = "|".join(name.replace("_", "[ _-]?") for name in sorted((*MISSIONS, *KEYS), key=len, reverse=True))
UNIT_ORDER = re.compile(rf"(?P<who>.+?)(?::| to)? (?P<deed>{DEEDS}|move to)(?: (?:at |in |to )?(?P<where>.+))?", re.I)


def give(desk: Desk, order: str) -> str:
    """Returns what was done, or raises InputError."""
    if len(labels := LABEL.findall(order)) == 1 and LABEL.match(order.lstrip("[ ")):
        return _take(desk, int(labels[0][0]), labels[0][1].lower())
    for pattern, plain in SYNONYMS.items():
        order = re.sub(f"^{pattern}", plain, order, flags=re.IGNORECASE)
    verb, _, rest = order.partition(" ")
    verb = verb.lower().rstrip(":.")
    if verb in VERBS:
        return VERBS[verb](desk, rest.strip() if verb == "note" else rest.strip(" ."))
    if UNIT_ORDER.fullmatch(order):
        return _order(desk, order)
    raise RefusalError(
        "that is no label and no order", [*_some_labels(desk)[:1], *map(FORMS.__getitem__, nearest(verb, FORMS, 3))]
    )


def _some_labels(desk: Desk) -> list[str]:
    return [f"{number}a" for number, labels in desk.book.labels.items() if labels]


def _take(desk: Desk, number: int, letter: str) -> str:
    labels = desk.book.labels.get(number)
    if labels is None:
        reason = "that label is from an earlier turn" if number < desk.book.next_number else "there is no such label"
        raise RefusalError(f"{reason}, and the tool decisions lists today's", _some_labels(desk))
    if letter not in ascii_lowercase[: len(labels)]:
        raise RefusalError("there is no such label", (f"{number}{each}" for each in ascii_lowercase[: len(labels)]))
    label = labels[ascii_lowercase.index(letter)]
    if isinstance(label, str):
        return give(desk, label)
    (unit,) = units_in(desk.view, str(label[0]))
    choice = next((each for each in desk.counsel.choices(unit) if list(each._key) == label[1:]), None)
    if choice is None:
        raise RefusalError(f"{unit.type} {unit.id} no longer has that choice", [f"look at unit {unit.id} for today's"])
    desk.seat.choose(choice)
    _note_orders(desk, [unit])
    return f"{unit.type} {unit.id}: {choice_in_words(choice)}"


def _wishes(desk: Desk, words: str, valid: list[str]) -> list[Wish]:
    wishes = []
    for piece in _short(pieces(words) or [""]):
        parts = re.fullmatch(rf"(?:({NUMBER}) ?x? )?(.*?)( (?:per|in each|in every) city)?", piece, re.IGNORECASE)
        assert parts is not None
        item = name_in(parts[2], [*ROLES, *desk.rules.units, *desk.rules.buildings], "unit or building", valid)
        count = int(parts[1]) if parts[1] else 1 if parts[3] else None
        if count == 0:
            raise RefusalError(f"leave {item} out, in place of asking for 0")
        wishes.append(Wish(item=item, count=count, per_city=bool(parts[3])))
    return wishes


def _short(entries: list[str]) -> list[str]:
    if len(entries) > LONGEST_LIST:
        raise RefusalError(f"a list has at most {LONGEST_LIST} entries")
    return entries


def _build(desk: Desk, words: str) -> str:
    what, _, where = re.sub(" (?:at|in) ", " in ", words, flags=re.IGNORECASE).partition(" in ")
    view, rules = desk.view, desk.rules
    cities = own_cities(view, where)
    if tidy(what) in NOTHING:
        desk.standing.queues |= {city.id: [] for city in cities}
        return f"the queue is cleared in {_names(cities)}"
    wishes = _wishes(desk, what, list(cities[0].can_build))
    queue = _short([wish.item for wish in wishes for _ in range(min(wish.count or 1, LONGEST_LIST + 1))])
    able = [city for city in cities if item_for(rules, city, queue[0])]
    if not able:
        valid = (f"build {item} in {cities[0].name}" for item in nearest(queue[0], cities[0].can_build))
        raise RefusalError(desk.why_not_build(cities[0], queue[0]), valid)
    if len(able) > 1 and (
        wonder := next((item for item in queue if rules.buildings.get(item, {}).get("wonder")), None)
    ):
        raise RefusalError(f"{wonder} is a wonder, which only one city can have", [f"build {wonder} in {able[0].name}"])
    for city in able:
        desk.standing.queues[city.id] = list(queue)
        desk.credit(city)
    then = f", then {listed(queue[1:], 8)}" * (len(queue) > 1)
    if len(cities) > 1:
        unable = [city for city in cities if city not in able]
        return f"{_names(able)} will build {queue[0]}{then}" + f". {_names(unable)} cannot, and go on" * bool(unable)
    item = item_for(rules, able[0], queue[0]) or ""
    if would_empty(desk, view, able[0], item):
        return f"{able[0].name} builds {item} once they would not empty it{then}"
    return f"{able[0].name} builds {item} ({time_of(turns_for(rules, able[0], item))}){then}"


def _names(cities: list[City]) -> str:
    return listed((city.name for city in cities), 6)


def _plan(desk: Desk, words: str) -> str:
    wishes = [] if tidy(words) in NOTHING else _wishes(desk, words, [])
    for wish in wishes:
        if wish.item in desk.rules.buildings and (wish.per_city or wish.item not in smallest_ship(desk.rules)):
            wish.count, wish.per_city = None, False
    desk.standing.plan = wishes
    return "cities with an empty queue now follow this plan" if wishes else "there is no plan now"


def _buy(desk: Desk, words: str) -> str:
    view = desk.view
    what, _, where = words.rpartition(" in ")
    cities = own_cities(view, where.removeprefix("in "))
    valid = [f"buy {each.name} ({each.making}, {each.price} gold)" for each in view.cities if each.can_buy]
    if len(cities) > 1:
        raise RefusalError("buy in one city at a time", [*valid[:4], FORMS["spend"]])
    (city,) = cities
    if what and name_in(what, [*desk.rules.units, *desk.rules.buildings], "unit or building") != city.making:
        raise RefusalError(f"{city.name} is building {city.making}, and can buy only that", [f"buy {city.name}"])
    _or_else(lambda: desk.seat.buy(city), valid)
    desk.book.bought.append(city.id)
    desk.credit(Matter("treasury"))
    return f"{city.name} bought {city.making} for {city.price} gold, and has it next turn"


def _or_else(attempt: Callable[[], object], valid: list[str]) -> None:
    try:
        attempt()
    except InputError as refusal:
        raise RefusalError(str(refusal), valid) from None


def _spend(desk: Desk, words: str) -> str:
    if tidy(words) in NOTHING:
        desk.standing.reserve = None
        return "gold is kept"
    found = re.fullmatch(rf"(?:gold )?(?:above|over) ({NUMBER})(?: gold)?", tidy(words))
    if found is None:
        raise RefusalError("say how much gold to keep", ["spend above 50", "spend nothing"])
    desk.standing.reserve = int(found[1])
    return f"each turn, gold above {int(found[1])} buys what cities have begun"


def _research(desk: Desk, words: str) -> str:
    view = desk.view
    if tidy(words) in NOTHING:
        desk.standing.goals = []
        return "there is no research goal now"
    unknown = [name for name in desk.rules.advances if name not in view.advances] or [FUTURE]
    named = [
        name_in(each, [*desk.rules.advances, FUTURE], "advance", unknown) for each in _short(pieces(words) or [""])
    ]
    goals = [name for name in dict.fromkeys(named) if name not in view.advances]
    if not goals:
        raise RefusalError(
            f"you know {listed(named)} already", (f"research {name}" for name in view.can_research or unknown)
        )
    desk.standing.goals = goals
    desk.book.shown = [key for key in desk.book.shown if key != "research"]
    desk.credit(Matter("research"))
    way = list(dict.fromkeys([view.researching or "", *(step for goal in goals for step in desk.seat.way_to(goal))]))
    return f"research goes: {listed(filter(None, way), 8)}"


def _rates(desk: Desk, words: str) -> str:
    numbers = re.findall(NUMBER, words)
    if len(numbers) != 2 or re.search("tax|luxur.*science", words, re.IGNORECASE):
        raise RefusalError("give science and then luxury, in per cent", ["rates 60 20", "science 60", "luxury 20"])
    return _split_trade(desk, _tenths(numbers[0], "science"), _tenths(numbers[1], "luxury"), False)


def _science(desk: Desk, words: str) -> str:
    view = desk.view
    if "luxur" in words.lower():
        return _rates(desk, words)
    if tidy(words) in ("most", "max"):
        desk.standing.most_science = True
        desk.credit(Matter("rates"))
        return "each turn, science gets as much of trade as the treasury allows"
    return _split_trade(desk, _tenths(words, "science"), view.luxury_rate, False)


def _luxury(desk: Desk, words: str) -> str:
    luxury = _tenths(words, "luxury")
    return _split_trade(desk, min(desk.view.science_rate, 10 - luxury), luxury, desk.standing.most_science)


def _tenths(words: str, rate: str) -> int:
    found = re.fullmatch(rf"(?:to )?({NUMBER}) ?%?", tidy(words))
    share = int(found[1]) if found else 55
    if share % 10 or share > 100:
        near = [10 * share] if share < 10 else [min(100, share // 10 * 10), min(100, share // 10 * 10 + 10)]
        raise RefusalError("a rate is 0 to 100 per cent, in steps of 10", (f"{rate} {each}" for each in set(near)))
    return share // 10


def _split_trade(desk: Desk, science: int, luxury: int, most_science: bool) -> str:
    if science + luxury > 10:
        valid = [f"rates {10 * science} {100 - 10 * science}", f"rates {100 - 10 * luxury} {10 * luxury}"]
        raise RefusalError(f"science at {10 * science}% and luxury at {10 * luxury}% come to more than 100%", valid)
    desk.seat.set_rates(science, luxury)
    desk.standing.most_science = most_science
    desk.credit(Matter("rates"))
    gold, bulbs = desk.counsel.revenue(science, luxury)
    return f"science {10 * science}%, luxury {10 * luxury}%: {bulbs} science and {gold:+} gold a turn"


def _adopt(desk: Desk, words: str) -> str:
    view, governments = desk.view, desk.rules.governments
    name = name_in(words, [each for each in governments if each != "Anarchy"], "government")
    desk.standing.government = name if name != view.government or name in view.can_adopt else None
    desk.credit(Matter("government"))
    if name == view.government:
        return f"{name} stays"
    anarchy = f"after {some(desk.rules.constants.anarchy_turns, 'turn')} of Anarchy"
    if name in view.can_adopt:
        return f"{name} comes {anarchy}"
    needs = governments[name].needs
    when = f"on turn {desk.counsel.next_review()}" if needs in (None, *view.advances) else f"once you know {needs}"
    return f"the revolution begins {when}, and {name} comes {anarchy}"


def _stance(stance: str) -> Callable[[Desk, str], str]:
    def take(desk: Desk, words: str) -> str:
        rival = rival_in(desk.view, words)
        valid = [f"{stance} {each.id}" for each in desk.view.rivals if each.stance]
        _or_else(lambda: desk.seat.set_stance(rival, stance), valid)
        desk.credit(Matter("stance", rival.id))
        now = next(each for each in desk.view.rivals if each.id == rival.id)
        if now.relation == stance:
            return f"you are at {stance} with player {rival.id}"
        if stance == "peace":
            return f"you want peace with player {rival.id}, which comes when it wants that too"
        bound = f" after the {some(now.peace_binds, 'turn')} for which a deal binds you" * (now.peace_binds > 0)
        return f"you have given player {rival.id} notice: the peace ends with a chance of one in three a turn{bound}"

    return take


def _offer(desk: Desk, words: str) -> str:
    view = desk.view
    valid = [
        f"offer {each.id} {' for '.join(map(term_in_words, choice.option))}"
        for each in view.rivals
        for choice in desk.counsel.choices(Matter("talks", each.id))
        if choice.purpose == "offer"
    ]
    parts = re.fullmatch(rf"((?:to )?(?:player )?{NUMBER}(?! gold):? )?(.+) for (.+)", tidy(words))
    if parts is None:
        raise RefusalError("say to whom, what you give and what you ask", valid or [FORMS["offer"]])
    rival, give, ask = rival_in(view, (parts[1] or "").strip(": ")), _term(desk, parts[2]), _term(desk, parts[3])
    _or_else(lambda: desk.seat.offer(rival, give, ask), valid)
    desk.credit(Matter("talks", rival.id))
    return f"player {rival.id} answers in its next turn"


def _term(desk: Desk, words: str) -> Term:
    gold = re.fullmatch(rf"({NUMBER})(?: gold)?", words)
    return int(gold[1]) if gold else name_in(words, ["peace", *desk.rules.advances], "advance")


def _answer(accept: bool) -> Callable[[Desk, str], str]:
    def answer(desk: Desk, words: str) -> str:
        offers = desk.view.offers
        if not offers:
            raise RefusalError("no offer waits for an answer")
        words = re.sub(r"^(the )?offer ?", "", tidy(words))
        rival = offers[0].rival if len(offers) == 1 and not words else rival_in(desk.view, words).id
        offer = next((each for each in offers if each.rival == rival), None)
        if offer is None:
            raise RefusalError(f"player {rival} has made no offer", (f"decline {each.rival}" for each in offers))
        _or_else(lambda: desk.seat.answer(offer, accept), [f"decline {rival}"])
        desk.credit(Matter("offer", rival))
        return "accepted" if accept else "declined"

    return answer


def _launch(desk: Desk, words: str) -> str:
    if not re.fullmatch(r"(the |my )?(space ?)?(ship)?( ?now)?", tidy(words)):
        raise RefusalError("this order takes no more words, and launches at once", ["launch"])
    desk.seat.launch()
    desk.credit(Matter("spaceship"))
    return "launched"


def _attack(desk: Desk, words: str) -> str:
    view = desk.view
    if tidy(words) in NOTHING:
        desk.standing.attacks = {}
        return "units end the assaults that they are on, and are not sent again"
    where, _, who = tidy(words).partition(" with ")
    city = foreign_city(view, where)
    if not may_attack(view, city):
        raise RefusalError(f"you are not at war with player {city.owner}", [f"war {city.owner}"])
    sent, unable = _send(desk, units_in(view, who or "attackers", city.at), "assault", city.at)
    desk.standing.attacks.setdefault(city.id, []).extend(unit.id for unit in sent)
    steps = min(view.steps(unit, city) for unit in sent)
    return f"{units_named(sent)} will attack {city.name} until it falls, the nearest from {some(steps, 'tile')}{unable}"


def _order(desk: Desk, words: str) -> str:
    parts = UNIT_ORDER.fullmatch(words)
    if parts is None:
        deeds = nearest(words.rpartition(" to ")[2].partition(" ")[0], (*MISSIONS, *KEYS))
        raise RefusalError(f"{quoted(words)} names no mission or key", [FORMS["order"], *deeds])
    view = desk.view
    squeezed = re.sub("[ _-]", "", parts["deed"].lower()).replace("moveto", "goto")
    deed = next(name for name in (*MISSIONS, *KEYS) if name.replace("_", "") == squeezed)
    at = place_in(view, parts["where"]) if parts["where"] else None
    if (deed in KEYS and at) or (deed == "go_to" and not at):
        reason = f"{deed} acts where the unit stands" if at else "go_to needs a place"
        raise RefusalError(
            reason, [f"order {parts['who']} to go_to {place(at or (view.width // 2, view.height // 2))}"]
        )
    sent, unable = _send(desk, units_in(view, parts["who"], at), deed, at)
    return f"{units_named(sent)}: {deed}{f' {place(at)}' if at else ''}{unable}"


def _send(desk: Desk, units: list[Unit], deed: str, at: At | None) -> tuple[list[Unit], str]:
    """Those who have taken the order, and words on any who could not."""
    sent, refusals = [], []
    for unit in units:
        try:
            desk.seat.order(unit, deed, at)
            sent.append(unit)
        except InputError as refusal:
            refusals.append(str(refusal).replace(", so say where with `at`", ", so name one"))
    if not sent:
        missions = [name for name, why in desk.counsel.refusals(units[0], at or units[0].at).items() if not why]
        where = f" {place(at)}" if at else ""
        raise RefusalError(
            refusals[0],
            (f"order {units[0].id} to {name}{where}" for name in missions if name != deed and (at or name != "go_to")),
        )
    _note_orders(desk, sent)
    return sent, f". {some(len(refusals), 'unit')} could not: {refusals[0]}" if refusals else ""


def _note_orders(desk: Desk, units: list[Unit]) -> None:
    """A unit that has new orders leaves the attack that it was in."""
    ids = {unit.id for unit in units}
    left = {city: [each for each in sent if each not in ids] for city, sent in desk.standing.attacks.items()}
    desk.standing.attacks = {city: sent for city, sent in left.items() if sent}
    for unit in units:
        desk.credit(unit)


def _note(desk: Desk, words: str) -> str:
    if len(words) > LONGEST_NOTES:
        raise RefusalError(f"notes have at most {LONGEST_NOTES} characters, and these have {len(words)}")
    desk.book.notes = words
    return "status shows these notes in place of the earlier ones"


VERBS: dict[str, Callable[[Desk, str], str]] = {
    "research": _research,
    "build": _build,
    "plan": _plan,
    "buy": _buy,
    "spend": _spend,
    "science": _science,
    "luxury": _luxury,
    "rates": _rates,
    "adopt": _adopt,
    "peace": _stance("peace"),
    "war": _stance("war"),
    "offer": _offer,
    "accept": _answer(True),
    "decline": _answer(False),
    "attack": _attack,
    "order": _order,
    "launch": _launch,
    "note": _note,
}

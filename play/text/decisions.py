"""What waits for the model, and the labelled choices for it."""

import re
from collections import Counter
from dataclasses import dataclass
from string import ascii_lowercase

from ..seat.choices import Choice
from ..seat.handbook import smallest_ship
from ..seat.records.things import City, Matter, Rival, Unit, term_in_words
from ..seat.subjects import Asker
from ..seat.view import View
from .desk import Desk, name_of
from .manual import with_uses
from .notebook import Label
from .phrases import listed, place, some, time_of
from .production import ROLES, SETTLERS, is_idle, item_for, turns_for, would_empty
from .standing import can_afford, government_question

ASKED_ONCE = ("research", "government", "spaceship")  # if the model lets one pass, the same one stops the game no more
MOST_BUILDINGS = 3  # among a city's choices, those that gain it most for their cost
MOST_OFFERS = 7
MOST_MOVES = 6  # of a unit's choices
# A seat's words for a unit's choice leave some numbers bare.
MEASURES = {
    r"site worth (\d+)": r"site \1% as good as rich Grassland",
    r"(?<=turn)(s?), worth (\d+), (?=\d+% risk)": r"\1, gains \2 tenths of trade a turn, ",
    r"^(Subvert.*), worth (\d+)": r"\1, a prize of \2 shields",
    r"^(Open a trade route.*), worth \d+": r"\1",
    r"a threat of (\d+)": r"a threat of \1 attack points",
    r"an army of (\d+), (\d+) defending": r"\1 attacking against \2 defending",
    r"(\d+)% risk": r"\1% risk of being killed",
}


@dataclass(frozen=True)
class Need:
    asker: Asker
    key: str  # the same for as long as it is the same question
    is_urgent: bool  # the others are gathered for some turns, to spare calls


Options = list[tuple[Label, str]]


def needs(desk: Desk) -> list[Need]:
    """Matters of state, then cities, then units."""
    view, waiting = desk.view, desk.seat.waiting[:]
    found = [need for each in waiting if isinstance(each, Matter) and (need := _need_of(desk, view, each))]
    for city in view.cities:
        if is_idle(desk, view, city):
            is_fatal = city.turns == 1 and would_empty(desk, view, city, city.making)
            found.append(Need(city, name_of(city) + " empties" * is_fatal, is_fatal))
    return found + [Need(each, name_of(each), True) for each in waiting if isinstance(each, Unit)]


def _need_of(desk: Desk, view: View, matter: Matter) -> Need | None:
    """A seat also asks about its rates, gold and stances every few turns, which the model can change when it likes."""
    match matter.kind:
        case "research":
            return Need(matter, "research", True)
        case "offer" | "talks":
            return Need(matter, f"{matter} on turn {view.turn}", True)
        case "spaceship" if view.spaceship:
            return Need(matter, f"spaceship {view.spaceship.flight}", True)
        case "government" if desk.standing.government is None:
            return Need(matter, government_question(view), True)
        case "stance" if desk.counsel.is_newly_met(_rival(view, matter)):
            return Need(matter, str(matter), True)
        case "rates" if not desk.standing.most_science and not can_afford(view, view.income - view.upkeep):
            return Need(matter, "rates", False)
    return None


def _rival(view: View, matter: Matter) -> Rival:
    return next(each for each in view.rivals if each.id == matter.rival)


def in_brief(found: list[Need]) -> str:
    kinds = Counter(need.asker.kind for need in found)
    matters = [str(need.asker).replace("spaceship", "the launch") for need in found if isinstance(need.asker, Matter)]
    return listed([*matters, *(some(kinds[kind], kind) for kind in ("city", "unit") if kinds[kind])])


def listing(desk: Desk, room: int, only_new: bool = False) -> list[str]:
    """As many as there is room for, and a count of the rest. With `only_new`, cities and units are listed once."""
    lines, rest = [], []
    for need in needs(desk):
        is_old = only_new and need.key in desk.book.shown and not isinstance(need.asker, Matter)
        line = "" if is_old or room < 0 else labelled(desk, *_question(desk, need.asker))
        room -= len(line) + bool(line)
        if line and room >= 0:
            lines.append(line)
            desk.book.shown += [need.key] * (need.key not in desk.book.shown)
        else:
            rest.append(need)
    advice = "Call decisions once those above are decided" if room < 0 and lines else "Call decisions for the choices"
    return lines + [f"- Not listed: {in_brief(rest)}. {advice}."] * bool(rest)


def labelled(desk: Desk, heading: str, options: Options) -> str:
    book, options = desk.book, options[: len(ascii_lowercase)]
    labels = [label for label, _ in options]
    number = next((number for number, known in book.labels.items() if known == labels), book.next_number)
    book.labels[number], book.next_number = labels, max(book.next_number, number + 1)
    choices = "; ".join(
        f"[{number}{letter}] {words}" for letter, (_, words) in zip(ascii_lowercase, options, strict=False)
    )
    return f"- {heading}: {choices}" if choices else f"- {heading}."


def _question(desk: Desk, asker: Asker) -> tuple[str, Options]:
    if isinstance(asker, Unit):
        return f"{asker.type} {asker.id} at {place(asker.at)}", unit_options(desk, asker, MOST_MOVES)
    if isinstance(asker, City):
        return _city_question(desk, asker)
    return matter_question(desk, asker)


def unit_options(desk: Desk, unit: Unit, most: int) -> Options:
    """The likeliest, and always the one to stay."""
    choices = [choice for choice in desk.seat.choices(unit) if choice.purpose != "more"]
    kept = [choice for rank, choice in enumerate(choices) if rank < most or choice.purpose == "pause"]
    return [([unit.id, *choice._key], choice_in_words(choice)) for choice in kept]


def choice_in_words(choice: Choice) -> str:
    words = str(choice)
    for bare, measured in MEASURES.items():
        words = re.sub(bare, measured, words)
    return words.replace(":", ",", 1)


def _city_question(desk: Desk, city: City) -> tuple[str, Options]:
    view, rules = desk.view, desk.rules
    fate = "stores its shields" if city.making not in city.can_build else f"goes on with {city.making}"
    fate += ", which empties it" * would_empty(desk, view, city, city.making)
    facts = [f"size {city.size}", f"{some(len(city.garrison), 'unit')} inside"]
    facts += [f"threatened by {some(city.threat, 'attack point')}"] * (city.threat > 0)
    facts += ["stalled, since the support of its units takes all its shields"] * (city.shields <= 0)
    heading = f"{city.name} ({listed(facts)}) {fate} unless it builds"
    offered = sorted(desk.counsel.choices(city), key=lambda choice: -choice.worth / max(1, choice.cost))
    rows = [rules.buildings[each.option] for each in offered if each.option in rules.buildings.keys() - {"Palace"}]
    rows = [row for row in rows if row.name in city.can_build]
    parts = [row.name for row in rows if row.name in smallest_ship(rules)]
    buildings = [row.name for row in rows if not row.wonder and row.name not in parts]
    wonders = [row.name for row in sorted(rows, key=lambda row: row.cost) if row.wonder]
    units = [item_for(rules, city, word) for word in (SETTLERS, *ROLES)]
    safe = [item for item in units if item and not would_empty(desk, view, city, item)]
    items = [*parts, *buildings[:MOST_BUILDINGS], *safe, *wonders[:1]]
    times = [f", {time_of(turns)}" if (turns := turns_for(rules, city, item)) else "" for item in items]
    return heading, [(f"build {item} in {city.name}", item + time) for item, time in zip(items, times, strict=True)]


def matter_question(desk: Desk, matter: Matter) -> tuple[str, Options]:
    view, choices = desk.view, desk.counsel.choices(matter)
    match matter.kind:
        case "research":
            cost = f"{view.bulbs_needed} science each, {time_of(choices[0].turns)}"
            return f"Research ({cost}; a distant goal saves being asked)", [
                (f"research {each.option}", with_uses(desk, each.option, 3)) for each in choices
            ]
        case "government":
            return f"Government, which can next be changed on turn {desk.counsel.next_review()}", [
                (f"adopt {each.option}", _government(view, each)) for each in choices
            ]
        case "rates":
            return f"Rates, with {view.gold} gold in hand", [
                ("science most", "as much science as gold allows"),
                *map(_rates, choices),
            ]
        case "spaceship":
            wait, launch = choices
            more = f" (a booster, for {wait.cost} more shields, would save {some(wait.worth, 'turn')})"
            late = ", which is too late to win" * (launch.odds == 0)
            return "Your spaceship is ready" + more * (wait.worth > 0), [
                ("launch", f"launch, to arrive on turn {view.turn + launch.turns}{late}")
            ]
    return _diplomacy(view, matter, choices)


def _government(view: View, choice: Choice) -> str:
    verb = "keep" if choice.option == view.government else "adopt"
    return (
        f"{verb} {choice.option} (a turn's output worth {choice.worth} trade, "
        f"{some(choice.cost, 'shield')} to support units, {some(choice.threat, 'citizen')} to calm)"
    )


def _rates(choice: Choice) -> tuple[Label, str]:
    science, luxury = (10 * rate for rate in choice.option)
    return (
        f"rates {science} {luxury}",
        f"science {science}%, luxury {luxury}% ({choice.strength} science and {choice.worth:+} gold a turn, "
        f"{some(choice.threat, 'citizen')} off work)",
    )


def _diplomacy(view: View, matter: Matter, choices: list[Choice]) -> tuple[str, Options]:
    rival, first = _rival(view, matter), choices[0]
    who = f"player {rival.id}"
    forces = f"at {rival.relation}; armies: yours {first.strength} strength points, theirs {first.threat} as seen"
    if matter.kind == "stance":
        return f"Stance towards {who} ({forces})", [(f"{each} {rival.id}", f"want {each}") for each in ("peace", "war")]
    if matter.kind == "offer":
        give, ask = map(term_in_words, first.option)
        answers = [choice.purpose for choice in choices]
        heading = f"Player {rival.id} offers you {give}, and asks for {ask} ({forces})"
        return heading, [(f"{answer} {rival.id}", answer) for answer in answers]
    theirs = [name for name in rival.advances or () if name not in view.advances]
    ours = [name for name in view.advances if name not in (rival.advances or ())]
    terms = [" for ".join(map(term_in_words, choice.option)) for choice in choices if choice.purpose == "offer"]
    heading = f"Talks with {who}, this turn only (only it knows: {listed(theirs, 8)}; only you: {listed(ours, 8)})"
    return heading, [(f"offer {rival.id} {each}", f"offer {each}") for each in terms[:MOST_OFFERS]]

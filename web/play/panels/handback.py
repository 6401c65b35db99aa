"""What Marshal has changed, as it hands back the whole seat or one matter."""

from dataclasses import asdict
from typing import Any

from ....play.seat.records.names import counted
from .offers import Offer
from .standing import Standing, rates_in_words

EVERYTHING = "everything"


def report(matter: str, before: Standing, now: Standing) -> dict[str, Any] | None:
    """None if a single matter is as it was."""
    changes = {
        "gold": _of_gold(before, now),
        "research": _of_research(before, now),
        "state": _of_state(before, now),
        "units": _of_units(before, now),
        "cities": [line for number in now.cities for line in _of_city(number, before, now)],
    }
    single = {f"city:{number}": _of_city(number, before, now) for number in now.cities}
    told = changes.values() if matter == EVERYTHING else [(changes | single).get(matter, [])]
    lines = [line for lines in told for line in lines]
    if not lines and matter != EVERYTHING:
        return None
    has_rates = matter in (EVERYTHING, "gold")
    science, luxury = before.rates
    undoing = Offer(
        "Put the rates back",
        f"To {rates_in_words(science, luxury)}.",
        {"do": "set_rates", "science": science, "luxury": luxury},
    )
    return {
        "since": before.turn,
        "changes": lines,
        "warnings": ["Science is at 0%, so research stands still."] * (has_rates and now.rates[0] == 0),
        "offers": [asdict(undoing)] * (has_rates and before.rates != now.rates),
    }


def _of_gold(before: Standing, now: Standing) -> list[str]:
    rates = f"It set {rates_in_words(*now.rates)}. You had {rates_in_words(*before.rates)}."
    gold = f"Your gold went from {before.gold} to {now.gold}."
    return [rates] * (before.rates != now.rates) + [gold] * (before.gold != now.gold)


def _of_research(before: Standing, now: Standing) -> list[str]:
    learnt = [name for name in now.advances if name not in before.advances]
    has_begun = now.researching not in (None, before.researching)
    return [f"You learnt {', '.join(learnt)}."] * bool(learnt) + [f"It began on {now.researching}."] * has_begun


def _of_state(before: Standing, now: Standing) -> list[str]:
    government = f"The government went from {before.government} to {now.government}."
    stances = [
        f"It wants {stance} with Player {rival}."
        for rival, stance in now.stances.items()
        if stance not in (None, before.stances.get(rival))
    ]
    launch = ["It launched your spaceship."] * (now.has_launched and not before.has_launched)
    return [government] * (before.government != now.government) + stances + launch


def _of_units(before: Standing, now: Standing) -> list[str]:
    new, gone = len(set(now.units) - set(before.units)), len(set(before.units) - set(now.units))
    gained = [city.name for number, city in now.cities.items() if number not in before.cities]
    lost = [city.name for number, city in before.cities.items() if number not in now.cities]
    lines = [f"You have {counted(len(now.units), 'unit')}: {new} new, and {gone} lost or used up."] * bool(new or gone)
    return lines + [f"You {verb} {', '.join(names)}." for verb, names in (("gained", gained), ("lost", lost)) if names]


def _of_city(number: int, before: Standing, now: Standing) -> list[str]:
    city, earlier = now.cities[number], before.cities.get(number)
    built = [name for name in city.buildings if not earlier or name not in earlier.buildings]
    deeds = [f"got {', '.join(built)}"] * bool(built)
    if city.making not in city.buildings and (not earlier or earlier.making != city.making):
        deeds.append(f"is making {city.making}" + (f" in place of {earlier.making}" if earlier else ""))
    return [f"{city.name} {', and '.join(deeds)}."] * bool(deeds)

"""All that the play page is told of a game under way. It is made from the seat's view, and never from the game."""

from dataclasses import asdict
from typing import Any

from ....play.seat import handbook
from ....play.seat.counsel import Counsel
from ....play.seat.records.names import counted
from ....play.seat.records.things import City, Matter, Rival, Unit
from ....play.seat.seat import Seat
from ....play.seat.subjects import Asker
from ....play.seat.view import View
from ...map.scene import scene_of
from . import offers, race
from .affairs import MATTERS, is_stalled, rival_of
from .offers import turns_in_words
from .places import path_of
from .subjects import asker_named, name_of, portfolios_left
from .urgency import can_wait

DOING = {
    "go_to": "On its way",
    "explore": "Exploring",
    "settle": "Going to settle",
    "improve": "Improving the land",
    "guard": "Guarding",
    "rally": "Gathering",
    "assault": "On an assault",
    "ferry": "Serving as a ferry",
    "trade": "Going to trade",
    "subvert": "Going to subvert",
    "hold": "Holding",
    "fortifying": "Digging in",
    "fortified": "Fortified",
    "sentry": "Asleep",
    "working": "At work",
    "travelling": "On its way",
}
TITLES = {
    "research": "Research",
    "government": "Government",
    "rates": "Science and gold",
    "treasury": "Buy with gold",
    "spaceship": "Spaceship",
    "stance": "Player {rival}",
    "talks": "Talks with Player {rival}",
    "offer": "Offer from Player {rival}",
}
RELATIONS = {"war": "At war", "peace": "At peace", "allied": "Your ally"}
FIELDS = ("seat", "turn", "max_turns", "gold", "science", "science_rate", "luxury_rate", "government", "researching")


def overview(seat: Seat, style: str = "marshal") -> dict[str, Any]:
    view, counsel = seat.view, Counsel(seat)
    waiting = sorted(seat.waiting, key=lambda asker: isinstance(asker, Matter))  # a newcomer begins on the map
    return {name: getattr(view, name) for name in FIELDS} | {
        "race": list(map(asdict, race.lanes(view, counsel))),
        "delegated": portfolios_left(counsel),
        "research_goal": seat.research_goal,
        "net_gold": view.income - view.upkeep,
        "research_turns": _research_turns(view),
        "is_stalled": is_stalled(view, counsel),
        "scene": scene_of(view),
        "waiting": [_entry(view, each) | {"can_wait": can_wait(seat, counsel, each, style)} for each in waiting],
        "units": [_own_entry(view, counsel, unit) for unit in view.units],
        "cities": [_own_entry(view, counsel, city) for city in view.cities],
        "rivals": [_entry(view, Matter("stance", rival.id)) for rival in view.rivals],
        "rivals_left": _rivals_left(view),
    }


def _entry(view: View, asker: Asker) -> dict[str, Any]:
    """A subject in a list."""
    entry = {"subject": name_of(asker), "kind": asker.kind}
    if isinstance(asker, Unit):
        return entry | {"title": asker.type, "status": _doing(view, asker), "at": asker.at}
    if isinstance(asker, City):
        making = f"making {asker.making}" + f" ({turns_in_words(asker.turns)})" * (asker.turns is not None)
        doing = f"has finished {asker.making}" if asker.making in asker.buildings else making
        status = f"Size {asker.size}, {'rioting' if asker.rioting else doing}"
        return entry | {"title": asker.name, "status": status, "at": asker.at}
    if asker.rival is not None:
        return entry | {
            "title": TITLES[asker.kind].format(rival=asker.rival),
            "status": _standing(rival_of(view, asker)),
            "id": asker.rival,
        }
    return entry | {"title": TITLES[asker.kind], "status": ""}


def _own_entry(view: View, counsel: Counsel, own: Unit | City) -> dict[str, Any]:
    return _entry(view, own) | {"id": own.id, "is_delegated": counsel.is_delegated(own)}


def _rivals_left(view: View) -> str:
    left = [rival for rival in view.rivals if rival.alive and rival.relation != "allied"]
    at_war = sum(rival.met and rival.relation == "war" for rival in left)
    return f"{at_war} at war" if at_war else str(len(left))


def _standing(rival: Rival) -> str:
    if not rival.alive:
        return "Out of the game"
    if not rival.met and rival.relation == "war":
        return "Not met yet"
    offer = ", and you offer peace" * (rival.relation == "war" and rival.stance == "peace")
    return RELATIONS[rival.relation] + offer + ", which you are breaking" * rival.notice_given


def _doing(view: View, unit: Unit) -> str:
    doing = DOING.get(unit.mission or unit.activity) or ("Awaits orders" if unit.moves else "Has moved")
    place = (
        "" if unit.target in (None, unit.at) else f": {offers.place_in_words(view, unit.at, unit.target or unit.at)}"
    )
    return doing + place + ", aboard a ship" * unit.aboard


def _research_turns(view: View) -> int | None:
    return max(1, -(-(view.bulbs_needed - view.bulbs) // view.science)) if view.science else None


def subject(seat: Seat, name: str, style: str = "marshal") -> dict[str, Any]:
    view, counsel = seat.view, Counsel(seat)
    asker = asker_named(view, name)
    advice, first_page, listed = seat.advice(asker, style), seat.choices(asker), []
    for choice in counsel.choices(asker) if seat.outcome is None else ():
        if choice.purpose == "move":  # the pad of direct orders has the steps
            continue
        offer = offers.for_choice(view, counsel, choice)
        offer.is_advised = choice == advice
        offer.is_folded = choice not in first_page and not offer.is_advised
        listed.append(asdict(offer))
    panel = _entry(view, asker) | {"offers": listed}
    if isinstance(asker, Unit):
        return panel | _own_entry(view, counsel, asker) | _unit(seat, counsel, asker, listed)
    if isinstance(asker, City):
        return panel | _own_entry(view, counsel, asker) | _city(view, counsel, asker)
    return panel | MATTERS[asker.kind](view, counsel, asker) | {"related": _dealings(view, asker)}


def _dealings(view: View, matter: Matter) -> list[dict[str, Any]]:
    """The other matters that are open with its rival."""
    is_open = {
        "offer": any(offer.rival == matter.rival for offer in view.offers),
        "talks": any(rival.id == matter.rival and rival.can_offer for rival in view.rivals),
    }
    return [_entry(view, Matter(kind, matter.rival)) for kind in is_open if is_open[kind] and kind != matter.kind]


def _unit(seat: Seat, counsel: Counsel, unit: Unit, listed: list[dict[str, Any]]) -> dict[str, Any]:
    view, kind = seat.view, seat.rules.units[unit.type]
    facts = [("Attack", unit.attack), ("Defence", unit.defence), ("Moves left", f"{unit.moves:.2g}")]
    keys = [asdict(offers.for_key(unit, key)) for key in counsel.keys(unit)]
    titles = {offer["title"].removesuffix(" here") for offer in listed}
    is_crossing = unit.target is not None and counsel.is_across_water(unit, unit.target)
    return {
        "about": handbook.use_of(kind) + " A veteran, half as strong again." * unit.veteran,
        "warnings": [offers.about_crossing(view, unit)] * (is_crossing and not unit.aboard),
        "question": "What should it do? Choose, or pick a tile.",
        "facts": facts + [("Fuel", counted(unit.fuel, "turn"))] * (unit.domain == "air"),
        "steps": [asdict(offers.for_step(view, counsel, unit, step)) for step in counsel.steps(unit)],
        "keys": [key for key in keys if key["title"].removesuffix(" here") not in titles],
        "route": [] if unit.target is None else path_of(seat, unit, unit.target) or [unit.at, unit.target],
    }


def _city(view: View, counsel: Counsel, city: City) -> dict[str, Any]:
    food, shields = counsel.food_to_grow(city), counsel.shields_to_finish(city)
    yields = [("Food", f"{city.food:+}"), ("Shields", f"{city.shields:+}"), ("Trade", f"{city.trade:+}")]
    moods = [("Happy", str(city.happy)), ("Unhappy", str(city.unhappy))]
    growth = turns_in_words(max(0, -(-(food - city.food_stored) // city.food)) + 1) if city.food > 0 else ""
    warnings = {
        "It riots, and makes nothing. Units in it, a Temple or luxuries calm its citizens.": city.rioting,
        "It eats more food than it grows, and will shrink.": city.food < 0,
        "Enemies are near.": city.threat > 0,
        "No unit defends it.": not any(unit.attack and unit.at == city.at for unit in view.units),
    }
    buying = offers.Offer(f"Buy {city.making} for {city.price} gold", "", {"do": "buy", "city": city.id})
    buying.question = f"{offers.EMPTIES} Buy?" * (city.making == "Settlers" and city.size == 1 < len(view.cities))
    return {
        "about": f"It has: {', '.join(city.buildings)}." if city.buildings else "",
        "question": "What should it make?",
        "warnings": [words for words, holds in warnings.items() if holds],
        "facts": yields * bool(city.food or city.shields or city.trade) + moods * bool(city.happy or city.unhappy),
        "meters": [
            (f"Food to grow{f', {growth}' if growth else ''}", city.food_stored, food),
            *[(f"Shields for {city.making}", city.shields_stored, shields)] * (city.making not in city.buildings),
        ],
        "buying": asdict(buying) if city.can_buy else None,
        "worked": counsel.worked_tiles(city),
        "footnote": "Its citizens pick their own tiles to work, which are outlined on the map.",
    }

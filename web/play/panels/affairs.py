"""The panels of the matters of state."""

from collections.abc import Callable
from typing import Any

from ....play.seat import handbook
from ....play.seat.counsel import Counsel
from ....play.seat.records.names import counted
from ....play.seat.records.things import Matter, Rival, term_in_words
from ....play.seat.view import View
from ....sim.rules.records import MOST_GOLD
from .race import spaceship_panel

STALLED = "No science comes in at the present rates, so research stands still."


def is_stalled(view: View, counsel: Counsel) -> bool:
    """No science comes in, though some could. A first city's only trade is rounded to gold."""
    now, most = (counsel.revenue(rate, view.luxury_rate)[1] for rate in (view.science_rate, 10 - view.luxury_rate))
    return now == 0 < most


def is_running_out(view: View) -> bool:
    return view.gold + 2 * (view.income - view.upkeep) < 0


def rival_of(view: View, matter: Matter) -> Rival:
    return next(rival for rival in view.rivals if rival.id == matter.rival)


def _research(view: View, counsel: Counsel, _: Matter) -> dict[str, Any]:
    if view.researching is None:
        about = "Your cities' science buys advances, which allow better units and buildings."
        return {"about": about, "question": "What should be researched?", "has_tree": True}
    about = handbook.about_advance(counsel.rules, view.researching, bool(view.spaceship))
    return {
        "about": f"{view.researching} is under way, and must be finished first. {about}",
        "warnings": [f"{STALLED} Pick Gold, at the top, to change the rates."] * is_stalled(view, counsel),
        "meters": [(f"Science for {view.researching}", view.bulbs, view.bulbs_needed)],
        "has_tree": True,
    }


def _government(view: View, counsel: Counsel, _: Matter) -> dict[str, Any]:
    present = counsel.rules.governments[view.government]
    if view.can_adopt:
        return {"status": view.government, "question": "How should your cities be governed?"}
    turn = counsel.next_review()
    return {
        "status": view.government,
        "about": handbook.about_government(present),
        "footnote": f"Research opens other governments. The next chance to change is on turn {turn}.",
    }


def _rates(view: View, counsel: Counsel, _: Matter) -> dict[str, Any]:
    running_out = "Your gold is running out. When it is gone, cities sell their buildings."
    return {
        "status": f"{view.gold} gold. Last turn: taxes {view.income}, upkeep of buildings {view.upkeep}",
        "about": "Your cities' trade is split into science, gold, and luxuries that keep citizens happy.",
        "question": "Or take one of these",
        "warnings": [running_out] * is_running_out(view) + [STALLED] * is_stalled(view, counsel),
        "rates": [view.science_rate, view.luxury_rate],
        "revenue": [[counsel.revenue(science, luxury) for science in range(11 - luxury)] for luxury in range(11)],
    }


def _treasury(view: View, counsel: Counsel, _: Matter) -> dict[str, Any]:
    return {"status": f"{view.gold} gold", "about": "Gold can finish what a city is making.", "question": "Buy what?"}


def _forces(view: View, rival: Rival) -> dict[str, Any]:
    def might(owner: int) -> int:
        return sum(row.attack + row.defence for row in view.strength if row.owner == owner)

    cities = sum(city.owner == rival.id for city in view.foreign_cities)
    facts = [("Your forces", might(view.seat)), ("Theirs, as seen", might(rival.id)), ("Cities seen", cities)]
    return {
        "facts": facts + [("Their points", rival.score)] * (rival.score is not None),
        "footnote": "Forces are the sum of the units' attack and defence.",
    }


def _stance(view: View, counsel: Counsel, matter: Matter) -> dict[str, Any]:
    rival = rival_of(view, matter)
    if not rival.alive:
        about = "It has no city and no Settlers left."
    elif rival.relation == "allied":
        about = "Allies share their sight, and may shelter in each other's cities."
    elif not rival.met:
        about = "There is nothing to decide until you have met."
    elif rival.stance is None:
        about = "This game has no diplomacy."
    elif rival.relation == "peace":
        about = "Either of you can end the peace."
    else:
        about = "Strangers are at war. Peace comes when both players want it."
    about += f" A deal binds the peace for {counted(rival.peace_binds, 'more turn')}." * (rival.peace_binds > 0)
    return _forces(view, rival) | {"about": f"{about} {_state_of_talks(rival)}".strip(), "question": "Peace or war?"}


def _state_of_talks(rival: Rival) -> str:
    if rival.offered:
        return f"You have offered {' for '.join(map(term_in_words, rival.offered))}, and they answer in their turn."
    if rival.can_offer:
        return "You can make them one offer this turn."
    return f"You can next make them an offer on turn {rival.next_talks}." * (rival.next_talks is not None)


def _talks(view: View, counsel: Counsel, matter: Matter) -> dict[str, Any]:
    rival = rival_of(view, matter)
    panel = _forces(view, rival) | {"about": _state_of_talks(rival) or "There are no talks with this player."}
    if not rival.can_offer:
        return panel
    theirs, peace = rival.advances or (), ["peace"] * (rival.stance is not None)
    later = (
        "These are the last talks." if rival.next_talks is None else f"The next talks are on turn {rival.next_talks}."
    )
    return panel | {
        "about": f"{panel['about']} {later} {handbook.about_peace(counsel.rules) * bool(peace)}".strip(),
        "question": "Or take one of these",
        "terms": {
            "rival": rival.id,
            "give": {"named": peace + [name for name in view.advances if name not in theirs], "gold": view.gold},
            "ask": {"named": peace + [name for name in theirs if name not in view.advances], "gold": MOST_GOLD},
        },
    }


def _offer(view: View, counsel: Counsel, matter: Matter) -> dict[str, Any]:
    panel = _forces(view, rival_of(view, matter))
    offer = next((each for each in view.offers if each.rival == matter.rival), None)
    if offer is None:
        return panel | {"about": "No offer of theirs waits for an answer."}
    is_dear = isinstance(offer.ask, int) and offer.ask > view.gold
    about = f"They would give {term_in_words(offer.give)}, and ask {term_in_words(offer.ask)} of you."
    is_demand = offer.give == "peace" != offer.ask and rival_of(view, matter).relation == "peace"
    return panel | {
        "about": about + " It is a demand for tribute, and to decline may bring war." * is_demand,
        "warnings": [f"You have only {view.gold} gold." if is_dear else "You know that already."]
        * (not offer.can_accept),
        "question": "Your answer? To give none is to decline.",
    }


MATTERS: dict[str, Callable[[View, Counsel, Matter], dict[str, Any]]] = {
    "research": _research,
    "government": _government,
    "rates": _rates,
    "treasury": _treasury,
    "spaceship": lambda view, counsel, _: spaceship_panel(view, counsel),
    "stance": _stance,
    "talks": _talks,
    "offer": _offer,
}

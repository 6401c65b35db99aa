"""The buttons of the play page: each is a thing that could be done, in plain words, with the order that does it."""

from dataclasses import dataclass
from typing import Any

from ....play.seat import handbook
from ....play.seat.choices import Choice
from ....play.seat.counsel import Battle, Counsel, Step
from ....play.seat.records.names import At, counted
from ....play.seat.records.things import City, Matter, Unit, term_in_words
from ....play.seat.view import View
from ....staff.choices.cities import NEVER_DONE
from .subjects import name_of

KEYS = {
    "wait": ("Skip this turn", "It stays where it is."),
    "found_city": ("Found a city here", "Uses up the Settlers. In a city, they join it."),
    "fortify": ("Fortify", "Digs in, and defends half as well again."),
    "sentry": ("Sleep", "Until an enemy comes beside it. In a port it boards the next ship."),
    "road": ("Build a road", "For faster travel, and trade on open land. On a road, a railroad."),
    "irrigate": ("Irrigate", "For more food. It clears forest, swamp and jungle."),
    "mine": ("Dig a mine", "For more shields. On open land it plants a forest."),
    "fortress": ("Build a fortress", "Units in it defend twice as well."),
    "pillage": ("Pillage", "Destroys works on this tile."),
    "unload": ("Wake the passengers", "So that they can step ashore."),
    "make_home": ("Make this city its home", "A unit's home city pays for it."),
    "disband": ("Disband", "The unit is gone for good."),
    "open_route": ("Open a trade route", "Uses up the Caravan."),
    "help_wonder": ("Help to build the wonder", "Uses up the Caravan."),
    "sabotage": ("Sabotage the city beside it", "Destroys a building or its shields. Uses up the Diplomat."),
    "incite": ("Buy the city beside it", "Fails if your gold falls short, or it is a capital."),
    "bribe": ("Buy the unit beside it", "Fails if your gold falls short."),
}
MISSIONS = {
    "assault": ("Assault", "Goes there and attacks. Before a city it waits for the others that you send."),
    "subvert": ("Subvert", "Buys it if your gold suffices; or else steals an advance, or sabotages."),
    "trade": ("Trade", "Opens a trade route, or helps with a wonder."),
    "go_to": ("Go", "It finds its way, and asks again when it arrives or an enemy comes near."),
    "settle": ("Settle", "Founds a city, or joins yours."),
    "improve": ("Improve the land", "Builds the roads, irrigation or mines that pay."),
    "ferry": ("Land the passengers", "Sails to the shore and puts them on land."),
    "guard": ("Guard", "Digs in, and stays."),
    "rally": ("Gather", "Waits for the others that you send, and then asks again."),
    "explore": ("Explore", "Finds its own way into the unknown."),
}
STEPS = {
    "move": ("Move {way}", ""),
    "attack": ("Attack now", ""),
    "capture": ("Take the city", "Nobody defends it. It loses a citizen."),
    "steal": ("Steal an advance", "Uses up the Diplomat."),
    "trade": ("Open a trade route", "Uses up the Caravan."),
    "trample": ("Ride the Nomads down", "They are harmless, and nobody will mind."),
}
# A choice's title and what it means, where the seat's own words are too terse for a newcomer.
# The fields are its facts, and those that `_words` adds.
PURPOSES = {
    "found": ("Found a city {place}", "The site rates {worth}, where 100 is good land."),
    "join": ("Join {city}", "Adds a citizen, and uses up the Settlers."),
    "work": ("{key[0]} {place}", "{key[1]}"),
    "scout": MISSIONS["explore"],
    "garrison": ("Guard {city}", "Digs in there, and stays."),
    "gather": ("Gather in {city}", "Waits there for others, to march together."),
    "storm": ("Assault {city}", "{defenders} known. The odds are of taking it {company}."),
    "charge": ("Attack {city} without waiting", "{defenders} known. The odds are of its own battle."),
    "strike": ("Attack {victims} {place}", "The loser of a battle dies."),
    "fall_back": ("Fall back to {city}", ""),
    "rebase": ("Fly to a base {place}", ""),
    "carry": ("Serve as a ferry", "Carries the units that you send across the water. {worth} waiting."),
    "open_trade": ("Open a trade route to {city}", "Brings gold and trade, and uses up the Caravan."),
    "aid_wonder": ("Help {city} to build {option}", "{cost} shields are missing."),
    "intrigue": ("Subvert the enemy {place}", MISSIONS["subvert"][1]),
    "pause": ("Hold here", "Asks again in a few turns."),
    "disband": KEYS["disband"],
    "search": ("Search {land} for new cities", "One could have been founded in {worth} places since you looked."),
    "sweep": ("Explore to the {way}", "Keeps to that direction."),
    "garrison_ally": ("Guard your ally's {city}", "Digs in there, and stays. {defenders} known."),
    "gather_at_ally": ("Gather in your ally's {city}", "Waits there for others, to march together."),
    "pillage": ("Pillage {place}", "Undoes {worth} turns of the enemy's work."),
    "fortress": ("Build a fortress {place}", KEYS["fortress"][1]),
    "rehome": (
        "Make {city} its home",
        "Goes there. A unit's home city pays for it, and that one has {strength} to spare.",
    ),
    "land": ("Land {passengers} {place}", MISSIONS["ferry"][1]),
    "no_offer": ("Make no offer", ""),
    "decline": ("Decline", ""),
    "save": ("Keep the gold", ""),
    "buy": ("Buy {option} in {city}", "For {cost} gold, it is finished next turn."),
    "set_rates": (
        "Science {science}%, gold {tax}%, luxuries {luxury}%",
        "{strength} science and {worth:+} gold a turn.",
    ),
}
SURE = "Disband this unit? It is gone for good."
EMPTIES = "It would take the last citizen, and the city would be gone."
RAZES = "It has only one, so it would be destroyed."


@dataclass
class Offer:
    title: str
    detail: str
    order: dict[str, Any]
    at: At | None = None
    turns: str = ""
    odds: int | None = None
    warning: str = ""
    question: str = ""  # to be answered before the order is sent
    unit_type: str | None = None  # for a picture
    kind: str = ""  # of a step
    is_advised: bool = False
    is_folded: bool = False  # seldom wanted


def turns_in_words(turns: int | None) -> str:
    return "never" if turns is None or turns >= NEVER_DONE else counted(turns, "turn") if turns else "now"


def city_at(view: View, at: At | None) -> str | None:
    cities = {city.at: city.name for city in view.foreign_cities} | {city.at: city.name for city in view.cities}
    return None if at is None else cities.get(at)


def place_in_words(view: View, start: At, at: At) -> str:
    """Exactly, so that no two places read the same."""
    if at == start:
        return "here"
    if city := city_at(view, at):
        return f"at {city}"
    east, south = at[0] - start[0], at[1] - start[1]
    if view.wrap:
        east = (east + view.width // 2) % view.width - view.width // 2
    down, across = "south" if south > 0 else "north", "east" if east > 0 else "west"
    if not east or not south or abs(east) == abs(south):
        way = "-".join([down] * bool(south) + [across] * bool(east))
        return f"{counted(view.steps(start, at), 'tile')} {way}"
    return f"{counted(abs(south), 'tile')} {down} and {abs(east)} {across}"


def about_crossing(view: View, unit: Unit) -> str:
    if unit.aboard:
        return "Its ship takes it there."
    ferries = {name for name, kind in view.unit_types.items() if kind.role == "transport"}
    if any(each.type in ferries for each in view.units):
        return "That is across water: a ship of yours will fetch it, once one is free."
    if port := next((city for city in view.cities if city.making in ferries), None):
        return f"That is across water: the {port.making} that {port.name} is making will fetch it."
    return "That is across water, and it needs a ship to fetch it: make one in a port."


def for_choice(view: View, counsel: Counsel, choice: Choice) -> Offer:
    subject = choice.subject
    if isinstance(subject, City):
        return _for_item(view, counsel, choice, subject)
    if choice.purpose == "study":
        about = handbook.about_advance(counsel.rules, choice.option, bool(view.spaceship))
        turns = turns_in_words(choice.turns) if view.science else ""
        return Offer(choice.option, about, {"do": "research", "advance": choice.option}, turns=turns)
    order = {"do": "choose", "subject": name_of(subject), "purpose": choice.purpose}
    offer = Offer(*_words(view, counsel, choice), order | {"at": choice.at, "option": choice.option}, choice.at)
    if isinstance(subject, Unit):
        _add_errand(offer, choice)
        _add_crossing(offer, view, counsel, subject, choice.by_sea)
    elif choice.purpose == "launch":
        offer.warning = "It would arrive too late to win." * (choice.odds == 0)
        offer.question = (
            "Launch the spaceship? No part can be added afterwards, and everybody learns where your capital is."
        )
    elif choice.purpose == "buy" and choice.risk:
        offer.warning = EMPTIES
    elif choice.purpose in ("set_rates", "adopt") and choice.threat:
        offer.warning = f"{counted(choice.threat, 'citizen')} would be too unhappy to work."
    return offer


def _add_errand(offer: Offer, choice: Choice) -> None:
    offer.turns = turns_in_words(choice.turns) + ", by sea" * choice.by_sea if choice.turns else ""
    offer.detail += f" {choice.sent} sent already." * (choice.sent > 0)
    if choice.purpose in ("storm", "strike", "charge"):
        offer.odds = choice.odds
    elif choice.purpose == "disband":
        offer.question = SURE
    elif choice.purpose in ("work", "pause", "pillage", "fortress") and choice.risk:
        offer.warning = f"An enemy could attack it there, with odds of {choice.risk}%."
    elif choice.threat:
        offer.warning = "Enemies are near there."


def _add_crossing(offer: Offer, view: View, counsel: Counsel, unit: Unit, by_sea: bool = False) -> None:
    if offer.at and unit.domain == "land" and (by_sea or counsel.is_across_water(unit, offer.at)):
        offer.detail = f"{offer.detail} {about_crossing(view, unit)}".strip()


def _words(view: View, counsel: Counsel, choice: Choice) -> tuple[str, str]:
    subject, option = choice.subject, choice.option
    if choice.purpose == "adopt":
        about = handbook.about_government(counsel.rules.governments[option])
        about += f" Your cities' output would rate {choice.worth}."
        is_kept = option == view.government
        return f"Keep {option}" if is_kept else f"Change to {option}", about + " Anarchy comes first." * (not is_kept)
    if choice.purpose == "take_stance" and isinstance(subject, Matter) and subject.rival is not None:
        return _stance_words(view, subject.rival, option)
    if choice.purpose in ("offer", "accept"):
        return _deal_words(view, counsel, choice)
    if choice.purpose in ("launch", "postpone"):
        return _launch_words(view, choice)
    if choice.purpose not in PURPOSES:
        return str(choice), ""
    science, luxury = option if choice.purpose == "set_rates" else (0, 0)
    victims = [unit for unit in view.foreign_units if unit.at == choice.at and unit.in_sight]
    place = place_in_words(view, subject.at, choice.at) if isinstance(subject, Unit) and choice.at else ""
    facts = {name: getattr(choice, name) for name in ("option", "cost", "worth", "strength")} | {
        "place": place,
        "city": city_at(view, choice.at),
        "land": "this land" if choice.at is None else f"the land {place}",
        "way": str(option).replace("_", "-"),
        "passengers": counted(choice.strength, "passenger"),
        "key": KEYS.get(option),
        "defenders": counted(choice.cost, "defender"),
        "company": "alone"
        if choice.strength == 1
        else f"with an army of {choice.strength} ({100 - choice.risk}% alone)",
        "victims": f"the {victims[0].type}" if len(victims) == 1 else f"{len(victims)} units",
        "science": 10 * science,
        "luxury": 10 * luxury,
        "tax": 10 * (10 - science - luxury),
    }
    title, detail = PURPOSES[choice.purpose]
    return title.format(**facts), detail.format(**facts)


def _deal_words(view: View, counsel: Counsel, choice: Choice) -> tuple[str, str]:
    give, ask = choice.option
    gained = ask if choice.purpose == "offer" else give
    about = (
        handbook.about_advance(counsel.rules, gained, bool(view.spaceship)) if gained in counsel.rules.advances else ""
    )
    if choice.purpose == "accept":
        return "Accept", f"{about} {handbook.about_peace(counsel.rules) * ('peace' in choice.option)}".strip()
    return "Offer a treaty of peace" if give == ask else f"Offer {term_in_words(give)} for {term_in_words(ask)}", about


def _launch_words(view: View, choice: Choice) -> tuple[str, str]:
    if choice.purpose == "launch":
        return (
            "Launch",
            f"It flies for {counted(choice.turns, 'turn')}, and arrives on turn {view.turn + choice.turns}.",
        )
    if choice.worth == 0:
        return "Not yet", "More parts would not shorten the flight at once."
    return "Not yet", f"Parts for {choice.cost} more shields would take {counted(choice.worth, 'turn')} off the flight."


def _stance_words(view: View, rival: int, stance: str) -> tuple[str, str]:
    other = next(each for each in view.rivals if each.id == rival)
    if other.relation == "war":
        if stance == "war":
            return "Stay at war", "You can attack each other."
        title = "Keep offering peace" if other.stance == "peace" else "Offer peace"
        return title, "It begins once they want it too. Until then you are at war."
    if stance == "war":
        return "Break the peace", "It takes a few turns before you can attack."
    return "Keep the peace", "They may still break it."


def _for_item(view: View, counsel: Counsel, choice: Choice, city: City) -> Offer:
    item = choice.option
    return Offer(
        f"Keep making {item}" if item == city.making else item,
        handbook.about_item(counsel.rules, item),
        {"do": "build", "city": city.id, "item": item},
        turns=turns_in_words(choice.turns) if choice.turns < NEVER_DONE else f"{choice.cost} shields",
        warning=EMPTIES * (item == "Settlers" and choice.risk == 100),
        unit_type=item if item in view.unit_types else None,
    )


def for_key(unit: Unit, key: str) -> Offer:
    return Offer(*KEYS[key], {"do": "order", "unit": unit.id, "order": key}, question=SURE * (key == "disband"))


def for_step(view: View, counsel: Counsel, unit: Unit, step: Step) -> Offer:
    title, detail = STEPS[step.kind]
    order = {"do": "order", "unit": unit.id, "order": step.key}
    offer = Offer(title.format(way=step.key.replace("_", "-")), detail, order, step.at, kind=step.kind)
    if step.kind == "attack" and (battle := counsel.battle(unit, step.at)):
        offer.odds, offer.detail = battle.odds, _battle_words(battle)
        offer.warning = "With less than a move left it strikes more weakly." * (unit.moves < 1)
    elif step.kind == "capture":
        offer.warning = RAZES * any(city.at == step.at and city.size == 1 for city in view.foreign_cities)
    return offer


def for_mission(view: View, counsel: Counsel, unit: Unit, mission: str, at: At) -> Offer:
    title, detail = MISSIONS[mission]
    place = "here" if at == unit.at else "from there" if mission == "explore" else "there"
    order = {"do": "order", "unit": unit.id, "order": mission, "at": at}
    offer = Offer(f"{title} {place}", detail, order, at)
    if mission == "assault":
        offer.title = f"Assault {city_at(view, at) or 'them'}"
        if battle := counsel.battle(unit, at):
            offer.odds, offer.detail = battle.odds, f"{_battle_words(battle)} {detail}"
    _add_crossing(offer, view, counsel, unit)
    return offer


def _battle_words(battle: Battle) -> str:
    words = f"Attack {battle.attack:.3g} against defence {battle.defence:.3g}, with cover. The loser dies."
    if battle.is_city:
        words += f" The city has {counted(battle.defenders, 'defender')}{', as far as you know' * battle.is_guess}."
    return words

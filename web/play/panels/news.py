"""What has happened: the view's events, and what a comparison with the seat's last standing shows."""

from itertools import zip_longest

from pydantic import BaseModel

from ....play.seat.records.names import At
from ....play.seat.records.news import Event
from ....play.seat.view import View
from .standing import Standing, rates_in_words

DEEDS = ("won", "captured", "theft", "sabotage", "bribe", "launch", "arrival")  # good for whoever does them
MISHAPS = ("lost", "ship_lost", "riot", "sold", "perished", "destroyed", "eliminated", "war")
GREAT = ("captured", "destroyed", "eliminated", "contact", "peace", "war", "deal", "no_deal")
GREAT_IN_SPACE = ("apollo", "launch", "ship_lost", "arrival")


class Item(BaseModel):
    turn: int
    text: str
    at: At | None = None
    kind: str = ""  # of its event, or "rates"
    tone: str = ""  # good, bad or warn
    is_great: bool = False  # the page stops for it


def news_since(before: Standing | None, view: View, is_marshals_doing: bool) -> list[Item]:
    told = before.events if before and before.turn == view.turn else []  # within a turn the events only grow
    news = [_of_event(view, event) for event, text in zip_longest(view.events, told) if event and event.text != text]
    if before:
        news += _ruins(before, view) + _of_cities(before, view) * (view.turn > before.turn)
    if before and is_marshals_doing and before.rates != (rates := (view.science_rate, view.luxury_rate)):
        tone = "warn" * (view.science_rate == 0)
        news.append(Item(turn=view.turn, text=f"Marshal set {rates_in_words(*rates)}.", kind="rates", tone=tone))
    return news


def _of_event(view: View, event: Event) -> Item:
    is_friend = event.seat in (view.seat, *(rival.id for rival in view.rivals if rival.relation == "allied"))
    tone = "" if event.kind not in DEEDS + MISHAPS else "good" if is_friend == (event.kind in DEEDS) else "bad"
    text = event.text
    is_at_war = any(rival.id in (event.seat, event.other) and rival.relation == "war" for rival in view.rivals)
    if event.kind == "contact" and is_at_war:
        text += " You are at war until both of you want peace."
    is_great = event.kind in GREAT + GREAT_IN_SPACE
    return Item(turn=event.turn, text=text, at=event.at, kind=event.kind, tone=tone, is_great=is_great)


def _ruins(before: Standing, view: View) -> list[Item]:
    """Only its owner is told of a city's end, so no event tells of one that the seat destroys, or finds in ruins."""
    known = {city.id for city in view.cities} | {city.id for city in view.foreign_cities}
    gone = [city for number, city in before.foreign_cities.items() if number not in known]
    return [Item(turn=view.turn, text=f"{city.name} is no more.", at=city.at, is_great=True) for city in gone]


def _of_cities(before: Standing, view: View) -> list[Item]:
    news, newest = [], max(before.units, default=0)
    wonders = [event.detail for event in view.events]  # which have events of their own
    for city in view.cities:
        if earlier := before.cities.get(city.id):
            made = [unit.type for unit in view.units if unit.id > newest and unit.home == city.id]
            made += [name for name in city.buildings if name not in (*earlier.buildings, *wonders)]
            deeds = [f"finished {name}" for name in made]
            if city.size != earlier.size:
                deeds.append(f"{'grew' if city.size > earlier.size else 'shrank'} to size {city.size}")
            news += [Item(turn=view.turn, text=f"{city.name} {', and '.join(deeds)}.", at=city.at)] * bool(deeds)
    return news

"""How a seat stood at one moment. News, and what Marshal has changed, are told by comparing two of these."""

from pydantic import BaseModel

from ....play.seat.records.names import At
from ....play.seat.view import View


class CityStanding(BaseModel):
    name: str
    at: At
    size: int
    making: str = ""
    buildings: tuple[str, ...] = ()


class Standing(BaseModel):
    turn: int
    events: list[str]
    gold: int
    rates: tuple[int, int]  # science and luxury
    government: str
    researching: str | None
    advances: tuple[str, ...]
    units: list[int]
    cities: dict[int, CityStanding]
    foreign_cities: dict[int, CityStanding]
    stances: dict[int, str | None]
    has_launched: bool


def standing_in(view: View) -> Standing:
    return Standing(
        turn=view.turn,
        events=[event.text for event in view.events],
        gold=view.gold,
        rates=(view.science_rate, view.luxury_rate),
        government=view.government,
        researching=view.researching,
        advances=view.advances,
        units=[unit.id for unit in view.units],
        cities={city.id: CityStanding.model_validate(city, from_attributes=True) for city in view.cities},
        foreign_cities={
            city.id: CityStanding.model_validate(city, from_attributes=True) for city in view.foreign_cities
        },
        stances={rival.id: rival.stance for rival in view.rivals},
        has_launched=any(ship.seat == view.seat for ship in view.spaceship.launches) if view.spaceship else False,
    )


def rates_in_words(science: int, luxury: int) -> str:
    return f"science {10 * science}%, gold {10 * (10 - science - luxury)}%, luxuries {10 * luxury}%"

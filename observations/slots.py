"""An observation is from the seat's own side: rivals follow in the order of play, continents in the order found."""

from typing import Final

from mypy_extensions import i64

from ..sim.fog.view import View
from ..sim.map.regions import LAST_CONTINENT
from ..sim.numbers import NONE, SeatNumber
from ..sim.state.scenario import MOST_CIVILIZATIONS

RIVALS: Final[i64] = MOST_CIVILIZATIONS - 1
CONTINENTS: Final[i64] = LAST_CONTINENT


def rival_in_slot(view: View, slot: i64) -> SeatNumber:
    return (view.seat + 1 + slot) % view.civilizations if slot < view.civilizations - 1 else NONE


def slot_of_rival(view: View, rival: SeatNumber) -> i64:
    return (rival - view.seat - 1) % view.civilizations

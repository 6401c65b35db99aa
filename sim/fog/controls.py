"""The view's counterpart: all that a seat in command of its whole turn can do, in any order.

Each is an answer that the turn would have accepted when it asked, so nothing here gives a seat more than that order.
Only an offer is freer: it may have any terms, where the turn asks for one of a few.
"""

from typing import final

from mypy_extensions import i64, mypyc_attr

from ..errors import InputError
from ..mechanics.deals import answer_offer, make_offer
from ..mechanics.diplomacy import PEACE, WAR, take_stance
from ..mechanics.endings import settle_fates
from ..mechanics.government import revolt
from ..mechanics.orders import GO_TO, give_order
from ..mechanics.production import buy
from ..mechanics.research import begin_research
from ..mechanics.spaceship import launch
from ..numbers import SeatNumber, bit
from ..state.objects import City, Unit
from ..state.talks import Offer
from .view import View


@final
@mypyc_attr(acyclic=True)
class Controls:
    def __init__(self, view: View) -> None:
        self._game = view._game
        self._view = view
        self._me = view.me

    def _allow(self, legal: bool, what: str) -> None:
        if not legal or not self._view.is_in_command():
            raise InputError(f"{what} is not legal now")

    def press(self, unit: Unit, key: i64) -> None:
        able = unit.alive and unit.owner == self._me.seat and unit.moves > 0
        self._allow(able and 0 <= key < GO_TO and self._view.can_order(unit, key), "that key")
        give_order(self._game, unit, key)
        if self._game.shaken:
            settle_fates(self._game)

    def call(self, unit: Unit) -> None:
        """Have a resting unit ask for orders, as at the roll call."""
        self._allow(unit.owner == self._me.seat, "calling that unit")
        unit.called = True

    def review(self, city: City) -> None:
        self._allow(city.owner == self._me.seat, "reviewing that city")
        city.needs_orders = True

    def build(self, city: City, item: i64) -> None:
        self._allow(
            city.owner == self._me.seat and (item == city.item or self._view.can_build(city, item)), "that item"
        )
        city.item = item
        city.needs_orders = False

    def buy(self, city: City) -> None:
        self._allow(city.owner == self._me.seat and self._view.can_buy(city), "buying")
        buy(self._game, self._me, city)
        city.needs_orders = False

    def research(self, advance: i64) -> None:
        self._allow(self._view.can_research(advance), "that advance")
        begin_research(self._game, self._me, advance)

    def set_rates(self, science: i64, luxury: i64) -> None:
        self._allow(science >= 0 and luxury >= 0 and science + luxury <= 10, "that split of trade")
        self._me.science_rate = science
        self._me.luxury_rate = luxury

    def adopt(self, government: i64) -> None:
        self._allow(self._view.is_government_review() and self._view.can_adopt(government), "that government")
        if government != self._me.government.id:
            revolt(self._game, self._me, government)

    def take_stance(self, rival: SeatNumber, stance: i64) -> None:
        self._allow(self._view.has_stance_towards(rival) and (stance == PEACE or stance == WAR), "that stance")
        self._me.stance_due &= ~bit(rival)
        take_stance(self._game, self._me, rival, stance)

    def launch(self) -> None:
        self._allow(self._view.can_launch(), "a launch")
        launch(self._game, self._me)

    def offer(self, offer: Offer) -> None:
        self._allow(self._view.can_offer(offer), "that offer")
        make_offer(self._game, self._me, offer)

    def answer(self, rival: SeatNumber, accepts: bool) -> None:
        is_waiting = 0 <= rival < self._view.civilizations and self._view.offer_from(rival) is not None
        self._allow(is_waiting and (not accepts or self._view.can_accept(rival)), "that answer")
        answer_offer(self._game, self._me, rival, accepts)
        if self._game.shaken:
            settle_fates(self._game)

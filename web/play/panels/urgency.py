"""Which of the subjects that wait the page stops for. It offers the others, and plays on past them."""

from ....play.seat.counsel import Counsel
from ....play.seat.records.things import City, Unit
from ....play.seat.seat import Seat
from ....play.seat.subjects import Asker
from ....play.seat.view import View
from .affairs import is_running_out, is_stalled, rival_of

FAR_BELOW = 2  # tenths of trade


def can_wait(seat: Seat, counsel: Counsel, asker: Asker, style: str) -> bool:
    """Whether it only comes round by the calendar, with nothing amiss that Marshal can see."""
    if isinstance(asker, Unit) or asker.kind in ("research", "offer", "spaceship"):
        return False
    view, advice = seat.view, seat.advice(asker, style)
    assert advice is not None
    if isinstance(asker, City):
        is_under_way = asker.shields_stored > asker.shields > 0
        return is_under_way and advice.option == asker.making and not asker.threat
    match asker.kind:
        case "stance":
            return not counsel.is_newly_met(rival_of(view, asker))
        case "rates":
            return not _are_amiss(view, counsel, *advice.option)
        case "government":
            return bool(advice.option == view.government)
    return advice.purpose in ("no_offer", "save")  # talks, and the treasury


def _are_amiss(view: View, counsel: Counsel, science: int, luxury: int) -> bool:
    """Against Marshal's rates. While it too would have no science, research is stalled on purpose."""
    is_low = max(science - view.science_rate, luxury - view.luxury_rate) >= FAR_BELOW
    return is_low or is_running_out(view) or (view.science_rate > 0 and is_stalled(view, counsel))

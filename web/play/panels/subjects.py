"""How the page names a subject: `unit:3`, `city:412`, `stance:1`, or a matter such as `research`."""

from ....play.seat.arguments import MATTERS, shown
from ....play.seat.counsel import Counsel
from ....play.seat.records.things import WITH_A_RIVAL, Matter
from ....play.seat.subjects import Asker
from ....play.seat.view import View
from ....sim.errors import InputError

# What can be left to Marshal as a whole, each as `Seat.delegate` names it. "state" is then whatever else there is.
PORTFOLIOS = {
    "units": ["units"],
    "cities": ["cities"],
    "gold": ["rates", "treasury"],
    "research": ["research"],
    "state": ["state"],
}


def portfolios_left(counsel: Counsel) -> list[str]:
    return [name for name, matters in PORTFOLIOS.items() if counsel.is_delegated(matters[0])]


def name_of(asker: Asker) -> str:
    if not isinstance(asker, Matter):
        return f"{asker.kind}:{asker.id}"
    return asker.kind if asker.rival is None else f"{asker.kind}:{asker.rival}"


def asker_named(view: View, name: str) -> Asker:
    """Another player's unit or city gets the same answer as one that does not exist."""
    dealings = [Matter(kind, rival.id) for kind in WITH_A_RIVAL for rival in view.rivals]
    askers: list[Asker] = [*view.units, *view.cities, *map(Matter, MATTERS), *dealings]
    for asker in askers:
        if name_of(asker) == name:
            return asker
    raise InputError(f"{shown(name)} is none of your units, cities or matters of state")

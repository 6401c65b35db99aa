"""From a model's words to the things that they name, or to a refusal that offers the nearest valid ones."""

import difflib
import re
from collections.abc import Callable, Iterable, Sequence

from ...configs.files import tidy
from ...sim.errors import InputError
from ..seat.records.names import At
from ..seat.records.things import City, ForeignCity, Rival, Unit
from ..seat.view import View
from .phrases import clipped, listed

NUMBER = r"[0-9]{1,6}"
PLACE = re.compile(rf"[(\[]?\s*(-?{NUMBER})\s*[, ]\s*(-?{NUMBER})\s*[)\]]?")
GROUPS: dict[str, Callable[[Unit], bool]] = {
    "units": lambda unit: True,
    "attackers": lambda unit: unit.role == "attack",
    "defenders": lambda unit: unit.role == "defend",
    "ships": lambda unit: unit.domain == "sea",
    "aircraft": lambda unit: unit.domain == "air",
    "idle units": lambda unit: unit.mission is None,
}


class RefusalError(InputError):
    def __init__(self, reason: str, valid: Iterable[str] = ()) -> None:
        valid = list(valid)
        super().__init__(reason + f". Valid: {' | '.join(valid[:6])}" * bool(valid))


def quoted(words: str) -> str:
    return f"'{clipped(' '.join(words.split()), 60)}'"


def nearest(words: str, names: Iterable[str], count: int = 4) -> list[str]:
    """Those that hold the words come first."""
    words = tidy(words)[:60]
    likeness = {name: (words in tidy(name), difflib.SequenceMatcher(None, words, tidy(name)).ratio()) for name in names}
    return sorted(likeness, key=lambda name: likeness[name], reverse=True)[:count]


def _stem(words: str) -> str:
    """Without an article, a plural's s or punctuation."""
    return re.sub(r"^(the|an?) |[^\w ]|s$", "", tidy(words.replace("-", " ")).strip("'\". "))


def matching(words: str, names: Iterable[str]) -> str | None:
    stem = _stem(words)
    return next((name for name in names if _stem(name) == stem), None)


def name_in(words: str, names: Iterable[str], what: str, valid: Iterable[str] | None = None) -> str:
    """If only some of the names are `valid` now, a refusal offers those."""
    names = list(names)
    if name := matching(words, names):
        return name
    offered = dict.fromkeys([*difflib.get_close_matches(words[:60].title(), names, 1), *nearest(words, valid or names)])
    raise RefusalError(f"there is no {what} called {quoted(words)}" if words else f"name the {what}", offered)


def pieces(words: str) -> list[str]:
    return [
        piece for piece in re.split(r"\s*(?:,\s*(?:and |then )?| and | then )\s*", words.strip(), flags=re.I) if piece
    ]


def place_in(view: View, words: str) -> At:
    """Two numbers, or a city's name."""
    if found := PLACE.fullmatch(words.strip()):
        x, y = int(found[1]), int(found[2])
        if not (0 <= x < view.width and 0 <= y < view.height):
            raise RefusalError(f"({x}, {y}) is off the map: x is 0 to {view.width - 1}, and y 0 to {view.height - 1}")
        return x, y
    cities: list[City | ForeignCity] = [*view.cities, *view.foreign_cities]
    if city := _city_among(cities, words):
        return city.at
    example = f"({view.width // 2}, {view.height // 2})"
    raise RefusalError(f"{quoted(words)} is no place", [*nearest(words, (city.name for city in cities)), example])


def _city_among(cities: Sequence[City | ForeignCity], words: str) -> City | ForeignCity | None:
    """By its name, its place, or both."""
    name = re.sub(r"^city | at .*", "", tidy(words)).strip("'\". ")
    found = PLACE.fullmatch(name)
    at = found and (int(found[1]), int(found[2]))
    return next((city for city in cities if tidy(city.name) == name or city.at == at), None)


def any_city(view: View, words: str) -> City | ForeignCity | None:
    return _city_among([*view.cities, *view.foreign_cities], words)


def own_cities(view: View, words: str) -> list[City]:
    if not view.cities:
        raise RefusalError("you have no city yet", ["order Settlers to settle"])
    if tidy(words) in ("all", "all cities", "every city") or (not words and len(view.cities) == 1):
        return list(view.cities)
    cities = []
    for name in [words] if PLACE.fullmatch(words) else pieces(words) or [""]:
        city = _city_among(view.cities, name)
        if not isinstance(city, City):
            reason = f"you have no city called {quoted(name)}" if name else "name the city"
            raise RefusalError(reason, [*nearest(name, (each.name for each in view.cities)), "all"])
        cities.append(city)
    return list(dict.fromkeys(cities))


def foreign_city(view: View, words: str) -> ForeignCity:
    city = _city_among(view.foreign_cities, words)
    if not isinstance(city, ForeignCity):
        known = nearest(words, (each.name for each in view.foreign_cities))
        raise RefusalError(
            f"you know of no foreign city called {quoted(words)}" if known else "you know of no foreign city", known
        )
    return city


def rival_in(view: View, words: str) -> Rival:
    """With one rival, it need not be named."""
    found = re.fullmatch(rf"(?:(?:with|on|to|from|against) )?(?:(?:player|rival) ?)?({NUMBER})?", tidy(words))
    rivals = [each for each in view.rivals if found and found[1] in (None, str(each.id))]
    if len(rivals) != 1:
        reason = f"{quoted(words)} names no rival" if view.rivals else "this game has no rivals"
        raise RefusalError(reason, (f"player {each.id}" for each in view.rivals))
    return rivals[0]


def units_in(view: View, words: str, towards: At | None = None) -> list[Unit]:
    """Units by id, or a type or a group. A number before those takes so many, the nearest first."""
    words = tidy(words)
    if by_id := re.fullmatch(rf"([^0-9]*?) ?#?({NUMBER}(?:(?:, ?|,? and | ){NUMBER})*)", words):
        return [_unit_numbered(view, int(number)) for number in dict.fromkeys(re.findall(NUMBER, by_id[2]))]
    parts = re.fullmatch(rf"(?:all(?: |$)|({NUMBER}) )?(.*?)(?:(?:^| )(?:in|at|from) (.+))?", words)
    assert parts is not None
    count, kind, where = parts.groups()
    name = name_in(kind or "units", [*GROUPS, *view.unit_types], "type or group of units", _kinds(view))
    units = [unit for unit in view.units if (GROUPS[name](unit) if name in GROUPS else unit.type == name)]
    if where:
        at = place_in(view, where)
        units = [unit for unit in units if unit.at == at]
    if not units or int(count or 1) == 0:
        raise RefusalError(f"you have no {name}{' there' * bool(where)}", _kinds(view))
    units.sort(key=lambda unit: view.steps(unit, towards) if towards else 0)
    return units[: int(count)] if count else units


def _kinds(view: View) -> list[str]:
    groups = [name for name in ("attackers", "defenders") if any(map(GROUPS[name], view.units))]
    return [*groups, *dict.fromkeys(unit.type for unit in view.units)]


def _unit_numbered(view: View, number: int) -> Unit:
    closest = sorted(view.units, key=lambda unit: abs(unit.id - number))
    if not closest or closest[0].id != number:
        raise RefusalError(f"you have no unit {number}", (f"{unit.type} {unit.id}" for unit in closest[:4]))
    return closest[0]


def units_named(units: Sequence[Unit]) -> str:
    return listed((f"{unit.type} {unit.id}" for unit in units), 6)

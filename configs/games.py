"""Presets and game files, resolved into scenarios."""

import dataclasses
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from ..sim.map.grid import Grid
from ..sim.rules.records import Pace, Rules
from ..sim.state.scenario import (
    BORDERS,
    LAYOUTS,
    NO_GOAL,
    MapPlan,
    Scenario,
)
from ..sim.state.teams import ALLIES, REGARDS
from .files import fill_form, look_up, packaged_names, packaged_or_path, read_yaml, tidy_keys
from .game_file import GameForm, MapForm, PaceForm
from .maps.map_file import check_starts
from .maps.reading import read_map
from .maps.text import as_rows, parse_text_map
from .ranges import Ranges, drawn_from, filled_in, ranges_in
from .rule_changes import laid_over, read_rule_changes
from .rules import RuleChanges, changed_rules, load_rules
from .scenarios import Resolver

GameSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
MOST_GAMES = 256


@dataclass(frozen=True)
class GameSpec:
    name: str
    description: str
    scenario: Scenario
    fingerprint: str  # of all that bears on play, the map's tiles included
    opponent: str
    fixed_seat: int | None
    settings: Mapping[str, Any]  # all that the fingerprint is of, as JSON data for results and replays
    rules: Rules
    rule_changes: RuleChanges  # what makes them differ from the tables, as plain data
    document: dict[str, Any]  # plain data that needs no other file, from which `load_game` makes this game again
    ranges: Ranges = dataclasses.field(default_factory=dict)  # if there are any, the scenario has the most of each

    def drawn(self, seed: int) -> "GameSpec":
        """The game of one seed."""
        if not self.ranges:
            return self
        return _game_from(self.name, json.dumps(filled_in(self.document, drawn_from(self.ranges, seed))))

    def as_known(self, scenario: Scenario) -> "GameSpec":
        """For an imagined game, whose position file must hold nothing of the true one that its seat does not know."""
        grid = scenario.map.grid
        document = {key: value for key, value in self.document.items() if key not in ("seats", "relationships")}
        document["players"] = self.seats
        document["relationships"] = [
            {"seat": each.seat, "towards": each.other, "regard": REGARDS[each.regard]}
            for each in scenario.relationships
        ]
        if self.has_fixed_map:
            document["map"] = {"text": "\n".join(["wrap: true"] * grid.wrap + ["g" * grid.width] * grid.height)}
        return replace(self, scenario=scenario, document=document)

    def at_difficulty(self, difficulty: int) -> "GameSpec":
        return replace(self, scenario=replace(self.scenario, difficulty=difficulty))

    @property
    def is_even(self) -> bool:
        return set(self.ranges.get("difficulty", [self.scenario.difficulty])) == {EVEN_DIFFICULTY}

    @property
    def fewest_seats(self) -> int:
        return self.ranges["players"][0] if "players" in self.ranges else self.seats

    @property
    def seats(self) -> int:
        return len(self.scenario.seats)

    @property
    def has_fixed_map(self) -> bool:
        return bool(self.scenario.map.terrain)

    def side_of(self, seat: int) -> list[int]:
        """The seats that start with the very same allies as this one, each counting itself."""
        seats = range(self.seats)
        regard = {(each, each): ALLIES for each in seats} | {
            (entry.seat, entry.other): entry.regard
            for entry in self.scenario.relationships
            if not entry.team and not entry.other_team
        }
        allies = [[regard.get((one, other)) == regard.get((other, one)) == ALLIES for other in seats] for one in seats]
        return [other for other in seats if allies[other] == allies[seat]]

    def check_seat(self, seat: int) -> int:
        if not 0 <= seat < self.fewest_seats:
            raise InputError(f"seat {seat} is not in '{self.name}', whose seats are 0 to {self.fewest_seats - 1}")
        if self.scenario.goal != NO_GOAL and seat != 0:
            raise InputError(f"the goal of '{self.name}' is seat 0's, so seat {seat} cannot be the one studied")
        return seat

    def __deepcopy__(self, memo: object) -> "GameSpec":
        return self


def load_game(
    game: GameSource = "duel",
    map: str | os.PathLike[str] | None = None,
    difficulty: int | None = None,
    max_turns: int | None = None,
) -> GameSpec:
    if isinstance(game, Mapping):
        name, source, folder, document = "custom", "game", Path(), tidy_keys(game)
    elif isinstance(game, str | os.PathLike):
        path = packaged_or_path(game, "presets", "game")
        name, folder, document = path.stem, path.parent, tidy_keys(read_yaml(path))
        source = f"game '{name}'" if isinstance(game, str) and game.lower() == name else str(path)
    else:
        raise InputError(f"game must be a preset's name, a path or a dict, not {game!r}")

    document = _over_base(document)
    if map is not None:
        document["map"], folder = {"file": os.fspath(map)}, Path()
    document |= tidy_keys({"difficulty": difficulty, "max_turns": max_turns})
    ranges = ranges_in(document, source)
    if not ranges:
        return _resolved(name, document, folder, source)
    _, spec = (
        _resolved(name, filled_in(document, {key: ends[end] for key, ends in ranges.items()}), folder, source)
        for end in (0, 1)
    )
    listed = {key: list(ends) for key, ends in ranges.items()}
    return replace(
        spec,
        fingerprint=_hash_of([spec.fingerprint, listed]),
        settings=filled_in(spec.settings, listed),
        document=filled_in(spec.document, listed),
        ranges=ranges,
    )


def load_games(
    games: GameSource | Sequence[GameSource],
    map: str | os.PathLike[str] | None = None,
    difficulty: int | None = None,
    max_turns: int | None = None,
) -> tuple[GameSpec, ...]:
    """One game, or a list."""
    listed = games if isinstance(games, Sequence) and not isinstance(games, str) else [games]
    if not 1 <= len(listed) <= MOST_GAMES:
        raise InputError(f"a list of games has from 1 to {MOST_GAMES} entries, not {len(listed)}")
    return tuple(load_game(game, map, difficulty, max_turns) for game in listed)


@lru_cache(maxsize=32)
def _game_from(name: str, document: str) -> GameSpec:
    return _resolved(name, json.loads(document), Path(), f"game '{name}'")


def _hash_of(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _resolved(name: str, document: dict[str, Any], folder: Path, source: str) -> GameSpec:
    form = fill_form(GameForm, document, source)
    plan = _map_plan(form.map, folder, source)
    try:
        scenario = Resolver(form, plan).scenario()
        changes = read_rule_changes(form.rules)
        is_usual = not changes and form.pace == PaceForm()
        rules = load_rules() if is_usual else changed_rules(changes, Pace(**form.pace.model_dump()))
        _check_cities(scenario, rules)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None

    played = _played(form, changes)
    tiles = [plan.grid.width, plan.grid.wrap, plan.terrain, plan.starts]
    spec = GameSpec(
        name=name,
        description=form.description,
        scenario=scenario,
        fingerprint=_hash_of([played, tiles]),
        opponent=form.opponent,
        fixed_seat=0 if form.goal else form.seat,
        settings=json.loads(json.dumps(played | ({"map": _given_map(plan)} if plan.terrain else {}))),
        rules=rules,
        rule_changes=changes,
        document=_whole_document(form, plan, changes),
    )
    if form.seat is not None:
        spec.check_seat(form.seat)
    return spec


def _check_cities(scenario: Scenario, rules: Rules) -> None:
    most = rules.constants.most_cities
    for number, seat in enumerate(scenario.seats):
        if len(seat.cities) > most:
            raise InputError(f"seats.{number}.cities: there are {len(seat.cities)}, and most_cities is {most}")


def _played(form: GameForm, changes: RuleChanges) -> dict[str, Any]:
    """Stored runs and results know their game by a hash of this, so a new key may show only in a game that uses it."""
    played = form.model_dump(
        exclude={"description": True, "opponent": True, "rules": True, "map": {"file", "text", "starts"}}
    )
    for key in ("pace", "spaceship", "deals"):
        if getattr(form, key) == GameForm.model_fields[key].default:
            del played[key]
    return played | ({"rules": changes} if changes else {})


def _given_map(plan: MapPlan) -> dict[str, Any]:
    """In the letters of a text map."""
    width = plan.grid.width
    return {
        "rows": as_rows(plan.terrain, width),
        "starts": [[tile % width, tile // width] for tile in plan.starts],
        "wrap": plan.grid.wrap,
        "spacing": plan.spacing,
    }


def _whole_document(form: GameForm, plan: MapPlan, changes: RuleChanges) -> dict[str, Any]:
    document = {"format": form.format} | form.model_dump(mode="json", exclude_defaults=True, exclude={"rules"})
    if changes:
        document["rules"] = changes
    if plan.terrain:
        given = _given_map(plan)
        text = "\n".join(["wrap: true"] * given.pop("wrap") + given.pop("rows"))
        document["map"] = {"text": text} | given
    return document


def _over_base(document: dict[str, Any]) -> dict[str, Any]:
    """A file that names a preset as its `base` gives only what differs, also within `map`, `pace` and `rules`."""
    if "base" not in document:
        return document
    name = look_up(str(document.pop("base")), {name: name for name in packaged_names("presets")}, "base preset")
    base = read_yaml(packaged_or_path(name, "presets", "game"))
    if isinstance(document.get("map"), Mapping):
        changes = tidy_keys(document["map"])
        if not {"file", "text"} & {*changes, *base["map"]}:
            document["map"] = base["map"] | changes
    if "goal" in document:  # which takes the place of the base's ways to win
        base = base | {"spaceship": False}
    for key in {"pace", "rules"} & document.keys():
        document[key] = laid_over(base.get(key), document[key])
    return base | document


@lru_cache(maxsize=8)
def shared_grid(width: int, height: int, wrap: bool) -> Grid:
    return Grid(width, height, wrap)


def fingerprint_of(specs: Sequence[GameSpec]) -> str:
    return "+".join(spec.fingerprint for spec in specs)


def largest_grid(specs: Sequence[GameSpec]) -> Grid:
    """One in which the map of every game has room."""
    grids = [spec.scenario.map.grid for spec in specs]
    return shared_grid(max(grid.width for grid in grids), max(grid.height for grid in grids), grids[0].wrap)


def _map_plan(form: MapForm, folder: Path, source: str) -> MapPlan:
    drawing = (LAYOUTS.index(form.layout), BORDERS.index(form.border), form.land, form.shallows, form.spacing)
    if form.file is None and form.text is None:
        return MapPlan(shared_grid(form.width, form.height, form.wrap), [], [], *drawing)
    given = (
        read_map(folder / form.file)
        if form.file is not None
        else parse_text_map(form.text or "", f"{source}: map.text")
    )
    if form.starts and given.starts:
        raise InputError(f"{source}: map: give the starts as digits in the text or as 'starts', not both")
    try:
        places = given.starts or check_starts(form.starts, given.width, given.height)
    except InputError as error:
        raise InputError(f"{source}: map.starts: {error}") from None
    starts = [y * given.width + x for x, y in places]
    return MapPlan(shared_grid(given.width, given.height, given.wrap), given.terrain, starts, *drawing)

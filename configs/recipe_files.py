"""Reading a recipe from its file: the paths in it, and the options that override it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..sim.errors import InputError
from .files import fill_form, packaged, packaged_names, packaged_or_path, read_yaml, tidy, tidy_keys
from .games import load_game
from .players import is_built_in
from .recipes import OwnNetworkForm, Recipe, drop_the_shares

TUTORS = "hegemon.agents.tutor:"
DEFAULTS_KEPT = ("reward", "ally")  # a release has changed their defaults, and a run goes on as it began


def load_recipe(name: str | os.PathLike[str], begun: dict[str, Any] | None = None, /, **changes: Any) -> Recipe:
    """`changes` that are not None replace the file's values. Paths in a file start from its folder.

    A shipped recipe may have been tuned since a run was `begun` with it. It then stands for the one of that time.
    """
    path = packaged_or_path(name, "recipes", "recipe")
    kept = {key: begun[key] for key in DEFAULTS_KEPT if begun and key in begun}
    recipe = fill_form(Recipe, kept | tidy_keys(read_yaml(path)), path)
    if path.parent == packaged("recipes"):
        if begun and begun.get("description") == recipe.description:
            recipe = fill_form(Recipe, begun | {"workers": recipe.workers}, "the run's recipe")
            _check_runs_no_code(recipe, name)
        elif changes.get("map") and not changes.get("game") and (isinstance(recipe.game, list) or recipe.stages):
            # The others may have more players than the map has room for.
            changes["game"] = recipe.games[0]

    fields = recipe.model_dump()
    fields["map"] = _located(recipe.map, path.parent)
    for key in ("start_from", "ally"):
        fields[key] = _located_player(fields[key], path.parent)
    for part in (fields, *fields["stages"]):
        _locate_games_and_players(part, path.parent, recipe.stage_names)
    if isinstance(game := changes.get("game"), str | dict) and not _is_only_repeated(game, begun):
        _make_way_for(game, fields, recipe)
    return fill_form(Recipe, fields | {key: value for key, value in changes.items() if value is not None}, "option")


def _locate_games_and_players(fields: dict[str, Any], folder: Path, stages: list[str | None]) -> None:
    """Of a recipe, or of a stage."""
    if "game" in fields:
        fields["game"] = _located_game(fields["game"], folder)
    if "opponents" in fields:
        fields["opponents"] = _located_player(fields["opponents"], folder, stages)
    if "expert" in fields.get("imitation", {}):
        fields["imitation"]["expert"] = _located_player(fields["imitation"]["expert"], folder, stages)


def _is_only_repeated(game: object, begun: dict[str, Any] | None) -> bool:
    """A resumption gives the run's game again. If that had replaced those of the stages, they would all name it."""
    if not begun or game != begun["game"]:
        return False
    return any(stage.get("game") != game for stage in begun.get("stages", []))


def _make_way_for(game: object, fields: dict[str, Any], recipe: Recipe) -> None:
    if len(recipe.shares) > 1:
        drop_the_shares(fields, recipe)
    for number, stage in enumerate(fields["stages"]):
        stage["game"] = game
        for key in ("shares", "cut_after"):
            stage.pop(key, None)
        was, imitation = recipe.stage(number), stage.get("imitation", {})
        if was.opponents_by_game:
            stage.pop("opponents", None)
        if isinstance(imitation.get("expert"), list):
            # A stage that gathers what earlier ones have learnt must not unlearn it from a script.
            earlier = [expert for expert in imitation.pop("expert") if expert in recipe.stage_names]
            imitation |= {"expert": earlier[0]} if earlier else {}
        if "anchor" in imitation:
            imitation["anchor"] = min(was.anchors)


def _check_runs_no_code(stored: Recipe, shipped: object) -> None:
    """The user has named only a shipped recipe, and none of those has a class or a model from elsewhere."""
    players = [stored.ally]
    for number, part in enumerate(_parts_of(stored)):
        players += [str(tidy_keys(game).get("opponent", "classic")) for game in part.games if isinstance(game, dict)]
        players += [name for name in part.players_named if name not in stored.stage_names[:number]]
    foreign = [name for name in players if not (is_built_in(name) or name == "self" or name.startswith(TUTORS))]
    foreign += [stored.network.name] if isinstance(stored.network, OwnNetworkForm) else []
    if foreign:
        raise InputError(f"the run was begun with {foreign[0]}, which {shipped} does not have: name its own recipe")


def check_games_run_no_code(resumed: Recipe, named: Recipe) -> None:
    """A resumption takes its game from the run's folder. Only a game that the user has `named` may bring in code."""
    own = [game for part in _parts_of(named) for game in part.games]
    for part in _parts_of(resumed):
        for number, game in enumerate(part.games):
            if game not in own and not part.opponents_in(number):
                rival = load_game(game, part.map).opponent
                if ":" in rival or rival.strip().lower().endswith(".zip"):
                    raise InputError(f"the run was begun on a game against {rival}: to load that, give --game again")


def _parts_of(recipe: Recipe) -> Iterator[Recipe]:
    yield recipe
    yield from map(recipe.stage, range(len(recipe.stages)))


def _located(name: Any, folder: Path) -> Any:
    """From the folder, if that has such a file, or such a run before an `@`."""
    if not isinstance(name, str):
        return name
    run = name.rpartition("@")[0]
    return str(folder / name) if os.path.exists(folder / name) or (run and os.path.isdir(folder / run)) else name


def _located_player(name: Any, folder: Path, stages: Sequence[str | None] = ()) -> Any:
    """As on the command line, `marshal` is the built-in player, and `./marshal` a folder of that name."""
    if isinstance(name, list):
        return [_located_player(each, folder, stages) for each in name]
    if not isinstance(name, str) or is_built_in(name) or name in stages:
        return name
    located = _located(name, folder)
    return name if is_built_in(located) else located  # in the working folder, a `Path` drops the `./`


def _located_game(game: Any, folder: Path) -> Any:
    """A game that is written out in the recipe may name a map's file and a rival."""
    if isinstance(game, list):
        return [_located_game(each, folder) for each in game]
    if isinstance(game, str):
        return game if tidy(game) in packaged_names("presets") else _located(game, folder)
    located = dict(game)
    for key, value in game.items():
        if tidy(str(key)) == "opponent":
            located[key] = _located_player(value, folder)
        elif tidy(str(key)) == "file":
            located[key] = _located(value, folder)
        elif tidy(str(key)) == "map" and isinstance(value, dict):
            located[key] = _located_game(value, folder)
    return located

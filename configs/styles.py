"""Styles of `marshal`, as users write them: a shipped one as the `base`, and the constants that differ from it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, NamedTuple, Self

import pydantic

from ..baselines.marshal.style import AIMS, FORGONE, Doctrine, Style
from .files import Form, Format, fill_form, look_up, packaged_or_path, read_yaml, tidy_keys
from .rules import one_of

FOLDER = "personalities/marshal"
MARSHAL = "marshal"
STYLE_NAMES = (MARSHAL, *(f"{MARSHAL}-{aim}" for aim in AIMS))


class Constant(NamedTuple):
    value: int
    least: int
    most: int
    meaning: str


def _declared(record: Any) -> dict[str, Mapping[str, Any]]:
    return {each.name: each.metadata for each in fields(record) if each.metadata}


@cache
def _names_for(base: str) -> dict[str, Mapping[str, Any]]:
    """`marshal` has its own constants, and each of its styles' as `war.army`. A bare name then means all three."""
    if base != MARSHAL:
        return _declared(Style)
    prefixed = {f"{aim}.{name}": bounds for aim in AIMS for name, bounds in _declared(Style).items()}
    return _declared(Doctrine) | _declared(Style) | prefixed


class StyleForm(Form):
    format: Format = 1
    description: str = ""
    base: Annotated[str, one_of(STYLE_NAMES, "style")]
    constants: dict[str, int] = {}
    forgo: list[Annotated[str, one_of(FORGONE, "part of the game")]] = []

    @pydantic.field_validator("constants", mode="before")
    @classmethod
    def _tidy_names(cls, given: Any) -> Any:
        return tidy_keys(given) if isinstance(given, Mapping) else given

    @pydantic.field_validator("forgo", mode="before")
    @classmethod
    def _one_or_many(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @pydantic.model_validator(mode="after")
    def _check_constants(self) -> Self:
        for name, value in self.constants.items():
            bounds = look_up(name, _names_for(self.base), f"constant of {self.base}")
            if not bounds["least"] <= value <= bounds["most"]:
                raise ValueError(f"constants.{name} is from {bounds['least']} to {bounds['most']}, not {value}")
        return self


def is_style(document: Mapping[Any, Any]) -> bool:
    """Or else a personality file is a team player's."""
    return not tidy_keys(document).keys().isdisjoint({"base", "constants", "forgo"})


def load_style(name: str | os.PathLike[str]) -> StyleForm:
    path = packaged_or_path(name, FOLDER, "style")
    return fill_form(StyleForm, read_yaml(path), path)


@cache
def _shipped(name: str) -> dict[str, int]:
    return load_style(name).constants


def _values(form: StyleForm) -> Iterator[tuple[str, int]]:
    for name, value in _shipped(form.base).items():
        yield name, form.constants.get(name, value)
    for aim in AIMS if form.base == MARSHAL else ():
        for name, value in _shipped(f"{MARSHAL}-{aim}").items():
            yield f"{aim}.{name}", form.constants.get(f"{aim}.{name}", form.constants.get(name, value))


def constants_of(form: StyleForm) -> dict[str, Constant]:
    """All that it plays by."""
    return {name: Constant(value, **_names_for(form.base)[name]) for name, value in _values(form)}


def changed(form: StyleForm, constants: Mapping[str, int]) -> StyleForm:
    return fill_form(StyleForm, form.model_dump() | {"constants": form.constants | dict(constants)}, "a style")


def style_text(form: StyleForm) -> str:
    """A file that spells out the form's own constants, each with its range and meaning."""
    lines = [f"format: {form.format}"]
    lines += [f"description: {pydantic.TypeAdapter(str).dump_json(form.description).decode()}"] * bool(form.description)
    lines += [f"base: {form.base}"] + [f"forgo: [{', '.join(form.forgo)}]"] * bool(form.forgo) + ["constants:"]
    for name, bounds in _names_for(form.base).items():
        if name in form.constants:
            entry = f"  {name}: {form.constants[name]}"
            lines.append(f"{entry:28}  # {bounds['least']} to {bounds['most']}. {bounds['meaning']}")
    return "\n".join(lines) + "\n"


def doctrine_of(form: StyleForm) -> Doctrine:
    values = dict(_values(form))
    forgone = sum(1 << place for place, part in enumerate(FORGONE) if part in form.forgo)
    styles = []
    for aim, word in enumerate(AIMS):
        if form.base in (MARSHAL, f"{MARSHAL}-{word}"):
            prefix = f"{word}." if form.base == MARSHAL else ""
            styles.append(Style(aim, forgone, **{name: values[prefix + name] for name in _declared(Style)}))
    return Doctrine(styles, **{name: values.get(name, 0) for name in _declared(Doctrine)})


@cache
def shipped_doctrine(name: str = MARSHAL) -> Doctrine:
    return doctrine_of(load_style(name))

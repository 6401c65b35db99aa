"""The two kinds of player that can be tuned: a style of `marshal`, and a user's class with numeric arguments."""

import fnmatch
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ...agents.user_classes import CLASS_NAME, import_class, parse_arguments, signature_of
from ...configs.files import read_yaml, suggest
from ...configs.styles import STYLE_NAMES, changed, constants_of, is_style, load_style, style_text
from ...play.llm.settings import is_llm
from ...play.players import USER_BASES, Contender, find_player, is_planner, style_player
from ...sim.errors import InputError
from .parameters import Parameter, Range, Values

YAML = (".yaml", ".yml")


class TunableStyle:
    def __init__(self, name: str, ranges: Mapping[str, Range | None], out: Path) -> None:
        if out.suffix.lower() not in YAML:
            raise InputError(f"a style is a .yaml file, and --out {out} is none")
        self.out = out
        self.form = load_style(name)
        constants = constants_of(self.form)
        chosen = {}
        for pattern, ends in (ranges or {"*": None}).items():
            # A bare name means that constant in each of `marshal`'s styles, as it does in a file.
            found = fnmatch.filter(constants, pattern.lower()) or fnmatch.filter(constants, f"*.{pattern.lower()}")
            if not found:
                raise InputError(f"{name} has no constant '{pattern}'{suggest(pattern, constants)}")
            for each in found:
                value, least, most, _ = constants[each]
                if ends and not all(isinstance(end, int) and least <= end <= most for end in ends):
                    raise InputError(f"--param {pattern}: {each} takes whole numbers from {least} to {most}")
                chosen[each] = Parameter(each, value, *(ends or (least, most)))
        self.parameters = list(chosen.values())
        self.identity: Any = [self.form.base, self.form.forgo, {key: each.value for key, each in constants.items()}]

    def _changed(self, values: Values) -> Any:
        return changed(self.form, {name: int(value) for name, value in values.items()})

    def player(self, values: Values) -> Contender:
        return style_player(str(self.out), self._changed(values))

    def name(self, values: Values) -> str:
        return str(self.out)

    def text(self, values: Values) -> str:
        return style_text(self._changed(values))


class TunableClass:
    """An argument starts at the value in the player's name, or at its default, or in the middle of its range."""

    def __init__(self, name: str, ranges: Mapping[str, Range | None]) -> None:
        ends = {key: each for key, each in ranges.items() if each}
        if not ranges or len(ends) < len(ranges):
            raise InputError(f"name each argument of {name} that is to be tuned with its range: --param cities=2:10")
        module, path, *listed = name.split(":", 2)
        self.path = f"{module}:{path}"
        self.given = parse_arguments("".join(listed), name)
        middles = {key: Parameter(key, least, least, most).value_at(0.5) for key, (least, most) in ends.items()}
        self.kind: Callable[..., Any] = import_class(self.name(middles), USER_BASES).kind
        declared = signature_of(self.kind).parameters
        defaults = {key: each.default for key, each in declared.items() if each.default is not each.empty}
        self.given |= {key: middles[key] for key in ends if key not in self.given and key not in defaults}
        starts = {key: value for key, value in (defaults | self.given).items() if isinstance(value, int | float)}
        self.parameters = [Parameter(key, starts.get(key, middles[key]), *ends[key]) for key in ends]
        self.identity: Any = [self.name({}), find_player(self.name({})).fingerprint]

    def player(self, values: Values) -> Contender:
        return find_player(partial(self.kind, **(self.given | dict(values))))

    def name(self, values: Values) -> str:
        listed = ",".join(f"{key}={value!r}" for key, value in (self.given | dict(values)).items())
        return f"{self.path}:{listed}".removesuffix(":")

    def text(self, values: Values) -> str:
        return self.name(values) + "\n"


Tunable = TunableStyle | TunableClass


def find_tunable(name: str, ranges: Mapping[str, Range | None], out: Path) -> Tunable:
    is_yaml = os.path.isfile(name) and Path(name).suffix.lower() in YAML
    if name.strip().lower() in STYLE_NAMES or (is_yaml and is_style(read_yaml(Path(name)))):
        return TunableStyle(name, ranges, out)
    if CLASS_NAME.fullmatch(name) and not is_planner(name) and not is_llm(name):
        return TunableClass(name, ranges)
    raise InputError(
        f"'{name}' cannot be tuned: give one of {', '.join(STYLE_NAMES)}, a style's file, or your own module:Class"
    )

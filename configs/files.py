"""Reading what users write, and writing files whole or not at all."""

import difflib
import json
import os
from collections.abc import Iterable, Mapping
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, TypeVar

import pydantic
import yaml

from ..sim.errors import InputError

MEGABYTE = 1 << 20
LARGEST_YAML = MEGABYTE
MOST_YAML_VALUES = 50_000  # aliases can make a small file stand for billions
NO_BREAK_SPACE = "\xa0".encode()  # comes with text pasted from a web page, and looks like a space

T = TypeVar("T")
M = TypeVar("M", bound=pydantic.BaseModel)


def packaged(folder: str) -> Path:
    return Path(str(resources.files(__package__))) / folder


def packaged_names(folder: str) -> list[str]:
    return sorted(path.stem for path in packaged(folder).glob("*.yaml"))


def packaged_or_path(name: str | os.PathLike[str], folder: str, what: str) -> Path:
    """A shipped YAML file by its name, or the user's own by its path."""
    shipped = packaged_names(folder)
    if isinstance(name, str) and name.strip().lower() in shipped:
        return packaged(folder) / f"{name.strip().lower()}.yaml"
    if not os.path.isfile(name):
        raise InputError(f"{what} '{name}' is neither a file nor one of {', '.join(shipped)}")
    return Path(name)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // MEGABYTE} MB")
    return content


def write_whole(path: Path, content: str | bytes) -> None:
    """A crash or a full disk leaves the earlier file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_vacant(folder: Path) -> bool:
    """Whether a folder can be written to without overwriting anything. Drafts left by a crash do not count."""
    return not folder.exists() or (folder.is_dir() and all(path.name.endswith(".part") for path in folder.iterdir()))


def parse_stored(content: bytes, path: Path, what: str, newest: int) -> dict[str, Any]:
    """A JSON document that Hegemon wrote, with its format checked."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a {what}, or is damaged: {error}") from None
    if not isinstance(document, dict) or document.get("kind") != what or not isinstance(document.get("format"), int):
        raise InputError(f"{path} is not a {what}")
    if document["format"] > newest:
        raise InputError(f"{path} has format {document['format']}, and this Hegemon reads up to {newest}: upgrade it")
    return document


def tidy(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def look_up(name: str, table: Mapping[str, T], what: str) -> T:
    """Whatever its letter case."""
    for key, value in table.items():
        if tidy(key) == tidy(name):
            return value
    raise InputError(f"unknown {what} '{name}'{suggest(name, table)}")


def suggest(name: str, known: Iterable[str]) -> str:
    names = {tidy(key): key for key in known}
    close = difflib.get_close_matches(tidy(name), names, n=1)
    if close:
        return f": did you mean '{names[close[0]]}'?"
    return f": choose from {', '.join(names.values())}" if len(names) <= 20 else ""


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML keeps the last of two equal keys without a word."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if tidy(key.value) in seen:
                    raise InputError(f"line {key.start_mark.line + 1}: the key '{key.value}' is given twice")
                seen.add(tidy(key.value))
        return super().construct_mapping(node, deep)


def _check_size(root: yaml.Node) -> None:
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            nodes.extend(value for _, value in node.value)
        elif isinstance(node, yaml.SequenceNode):
            nodes.extend(node.value)
        if len(nodes) > MOST_YAML_VALUES:
            raise InputError(f"it holds more than the limit of {MOST_YAML_VALUES} values")


def read_yaml(path: Path) -> dict[str, Any]:
    content = read_bytes(path, LARGEST_YAML).replace(NO_BREAK_SPACE, b" ")
    try:
        loader = _Loader(content)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise InputError("it must hold lines of the form 'key: value'")
        _check_size(root)
        document: dict[str, Any] = loader.construct_document(root)
        return document
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{path}: {line}{error.problem}") from None
    except yaml.reader.ReaderError:
        raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _known_format(number: int) -> int:
    if number != 1:
        raise ValueError(f"this Hegemon reads format 1, not {number}")
    return number


Format = Annotated[int, pydantic.AfterValidator(_known_format)]


class Form(pydantic.BaseModel):
    """A part of a user's file. Keys may be in any letter case, and one left empty is left out."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, given: Any) -> Any:
        return tidy_keys(given) if isinstance(given, Mapping) else given


def tidy_keys(given: Mapping[Any, Any]) -> dict[str, Any]:
    return {
        tidy(str(key)).replace(" ", "_").replace("-", "_"): value for key, value in given.items() if value is not None
    }


def fill_form(form: type[M], document: Any, source: object) -> M:
    try:
        return form.model_validate(document)
    except pydantic.ValidationError as failure:
        error = failure.errors()[0]
        field = ".".join(str(part) for part in error["loc"])
        problem = "unknown key" if error["type"] == "extra_forbidden" else error["msg"].removeprefix("Value error, ")
        raise InputError(f"{source}: {field + ': ' if field else ''}{problem[0].lower()}{problem[1:]}") from None

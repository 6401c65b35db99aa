"""Reading what users write, and writing files whole or not at all."""

import contextlib
import copy
import difflib
import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, TypeVar

import pydantic
from ruamel import yaml

from ..sim.errors import InputError

MEGABYTE = 1 << 20
PLAINER = {"extra_forbidden": "unknown key", "model_type": "input should be a dictionary of keys and values"}
LARGEST_YAML = MEGABYTE
MOST_YAML_VALUES = 50_000  # aliases can make a small file stand for billions
DEEPEST_YAML = 32
PATIENCE = 10 if sys.platform == "win32" else 0  # seconds, for another program to close a file
NO_BREAK_SPACE = "\xa0"  # comes with text pasted from a web page, and looks like a space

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


def _patiently(action: Callable[[], T]) -> T:
    """Windows refuses to replace or delete a file that is open, and to open one that is being replaced."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with _patiently(lambda: path.open("rb")) as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // MEGABYTE} MB")
    return content


@contextlib.contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts a file's name on the system's errors: that of a full disk has none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_whole(path: Path, content: str | bytes) -> None:
    """A crash or a full disk leaves the earlier file as it was. Of two that write it at once, one wins whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_native_id()}.part")
    with blaming(path):
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, path)
        finally:
            _discard(draft)


def _replace(draft: Path, path: Path) -> None:
    try:
        _patiently(lambda: draft.replace(path))
    except PermissionError as error:
        raise PermissionError(
            error.errno, f"{error.strerror}. If another program has it open, close it there"
        ) from None


def _discard(draft: Path) -> None:
    with contextlib.suppress(PermissionError):  # a virus scanner has it open. It does no harm, and goes next time
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Those that killed processes left in a folder that this one has claimed."""
    for draft in folder.rglob(".*.[0-9]*.part"):
        _discard(draft)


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


def _tidy_key(key: object) -> str:
    return tidy(str(key).replace("-", " ")).replace(" ", "_")


def _check_count(values: int) -> None:
    if values > MOST_YAML_VALUES:
        raise InputError(f"it holds more than the limit of {MOST_YAML_VALUES} values")


class _Composer(yaml.composer.Composer):
    """Stops at the limit, without parsing the rest."""

    values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.values += index is not None  # keys have none
        _check_count(self.values)
        return super().compose_node(parent, index)


def _check_nodes(root: yaml.Node) -> None:
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise InputError(f"line {key.start_mark.line + 1}: a key must be a word")
                if _tidy_key(key.value) in seen:
                    raise InputError(f"line {key.start_mark.line + 1}: the key '{key.value}' is given twice")
                seen.add(_tidy_key(key.value))
                nodes.append(value)
        elif isinstance(node, yaml.SequenceNode):
            nodes.extend(node.value)
        _check_count(len(nodes))


def _blanks_as_spaces(text: str) -> str:
    """A tab that indents is left for the parser to refuse, since its depth depends on the editor."""
    lines = []
    for line in re.split("\r\n?|\n", text.replace(NO_BREAK_SPACE, " ")):
        words = line.lstrip(" \t")
        indent = len(line) - len(words) if words and not words.startswith("#") else 0
        lines.append(line[:indent] + line[indent:].replace("\t", " "))
    return "\n".join(lines)


@lru_cache(maxsize=32)  # parsing a personality takes as long as half a game
def _parse_yaml(text: str) -> dict[str, Any]:
    reader = yaml.YAML(typ="safe", pure=True)
    reader.Composer, reader.max_depth = _Composer, DEEPEST_YAML
    root = reader.compose(text)
    if not isinstance(root, yaml.MappingNode):
        raise InputError("it must hold lines of the form 'key: value'")
    _check_nodes(root)
    document: dict[str, Any] = reader.constructor.construct_document(root)
    return document


def read_yaml(path: Path) -> dict[str, Any]:
    """By YAML 1.2, in which `050` is fifty and `yes` a word, which a form takes as true where that fits."""
    content = read_bytes(path, LARGEST_YAML)
    try:
        text = _blanks_as_spaces(content.decode(json.detect_encoding(content)))  # YAML has JSON's encodings
        return copy.deepcopy(_parse_yaml(text))
    except (yaml.composer.MaxDepthExceededError, RecursionError):
        raise InputError(f"{path} is nested too deeply") from None
    except yaml.error.MarkedYAMLError as error:
        raise InputError(f"{path}: {_explain(error, text)}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}: line {line} holds the unprintable character U+{error.character:04X}") from None
    except (ValueError, LookupError, AssertionError) as error:  # from a value that belies its tag, or a %YAML line
        raise InputError(f"{path}: {error}") from None


def _explain(error: yaml.error.MarkedYAMLError, text: str) -> str:
    number = error.problem_mark.line
    line = text.split("\n")[min(number, text.count("\n"))]
    if line.startswith("```"):
        return f"line {number + 1} is a Markdown fence, which is no part of YAML: delete it"
    if re.match(" *\t", line):
        return f"line {number + 1} is indented with a tab, which YAML forbids: use spaces"
    return f"line {number + 1}: {', '.join(filter(None, (error.context, error.problem)))}"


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

    @pydantic.field_validator("*", mode="wrap")
    @classmethod
    def _refuse_truths_as_numbers(cls, given: Any, validate: pydantic.ValidatorFunctionWrapHandler) -> Any:
        read = validate(given)
        if _counts_a_truth(given, read):
            raise ValueError("input should be a number, not true or false")
        return read


def _counts_a_truth(given: Any, read: Any) -> bool:
    """Whether true or false was taken for a number, as pydantic would let it be."""
    if isinstance(given, Mapping) and isinstance(read, Mapping):
        return any(map(_counts_a_truth, given.values(), read.values()))
    if isinstance(given, list | tuple) and isinstance(read, list | tuple):
        return any(map(_counts_a_truth, given, read))
    return isinstance(given, bool) and type(read) in (int, float)


def tidy_keys(given: Mapping[Any, Any]) -> dict[str, Any]:
    tidied = {}
    for key, value in given.items():
        if value is not None:
            if _tidy_key(key) in tidied:
                raise InputError(f"the key '{key}' is given twice")
            tidied[_tidy_key(key)] = value
    return tidied


def fill_form(form: type[M], document: Any, source: object) -> M:
    try:
        return form.model_validate(document)
    except pydantic.ValidationError as failure:
        error = failure.errors()[0]
        field = ".".join(str(part) for part in error["loc"])
        problem = PLAINER.get(error["type"]) or error["msg"].removeprefix("Value error, ")
        raise InputError(f"{source}: {field + ': ' if field else ''}{problem[0].lower()}{problem[1:]}") from None

"""Choosing a reader by a file's name."""

import warnings
from pathlib import Path

from ...sim.errors import InputError
from ..files import MEGABYTE, read_bytes
from .freeciv import read_freeciv
from .map_file import MapFile
from .text import parse_text_map
from .zero_ad import read_zero_ad


def read_map(path: Path) -> MapFile:
    read = _read(path)
    if read.approximations:
        warnings.warn(f"{path} is approximated: {'; '.join(read.approximations)}", stacklevel=1)
    return read


def _read(path: Path) -> MapFile:
    suffixes = [suffix.lower() for suffix in path.suffixes[-2:]]
    if ".sav" in suffixes or suffixes[-1:] in ([".gz"], [".xz"], [".zst"], [".bz2"]):
        return read_freeciv(path)
    if suffixes[-1:] in ([".pmp"], [".xml"]):
        return read_zero_ad(path)
    try:
        return parse_text_map(read_bytes(path, MEGABYTE).decode("utf-8-sig"), str(path))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text, nor named as a Freeciv .sav or a 0 A.D. .pmp") from None

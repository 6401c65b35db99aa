"""An interface on a map of some size: its spaces, and the name of every plane, column and action in them."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..configs.games import shared_grid
from ..configs.interfaces import interface_of
from ..configs.rules import load_rules, numbers_of
from ..sim.errors import InputError
from ..sim.map.grid import Grid
from ..sim.rules.records import ITEMS
from .columns import BLOCKS, FULL, NEARBY, ROWS, TILES, WINDOW, Key
from .encoders.canvas import Canvas
from .encoders.command import CommandEncoder
from .encoders.empire import EmpireEncoder
from .encoders.encoder import Encoder
from .encoders.orders import OrdersEncoder
from .encoders.strategy import StrategyEncoder
from .keys.blocks import NEARBY_SIDE
from .keys.window import SIDE

ENCODERS: dict[str, Encoder] = {
    "strategy": StrategyEncoder(),
    "orders": OrdersEncoder(),
    "empire": EmpireEncoder(),
    "command": CommandEncoder(),
}
ANY_GRID = shared_grid(16, 12, False)  # for what does not depend on the map's size
EXTRAS = ("map", "entities")
DTYPES = ("float32", "uint8")
PER_BYTE = np.float32(1 / FULL)

Observation: TypeAlias = dict[str, NDArray[Any]]


def checked_extras(observe: Any) -> tuple[str, ...]:
    listed = [] if observe is None else observe if isinstance(observe, list | tuple | set | frozenset) else [observe]
    if not all(isinstance(name, str) and name in EXTRAS for name in listed):
        raise InputError(f"observe is a list of 'map' and 'entities', not {observe!r}")
    return tuple(name for name in EXTRAS if name in listed)


def checked_dtype(dtype: Any) -> str:
    for name in DTYPES:
        if np.dtype(name) == dtype if isinstance(dtype, type | np.dtype) else name == dtype:
            return name
    raise InputError(f"dtype is 'float32' or 'uint8', not {dtype!r}")


@dataclass(frozen=True)
class Field:
    """One key of an observation. `names` label its planes if it is a picture, and otherwise its last axis."""

    shape: tuple[int, ...]
    names: tuple[str, ...]


def rule_rows() -> dict[str, list[str]]:
    items = [load_rules().item_name(item) for item in range(ITEMS)]
    return {"governments": list(numbers_of("governments")), "advances": list(numbers_of("advances")), "items": items}


def _field(key: Key, version: int, grid: Grid) -> Field:
    names = tuple(key.table.names(rule_rows(), version))
    if key.form == ROWS:
        return Field((*key.rows, len(names)), names)
    sides = {
        BLOCKS: (grid.blocks_high, grid.blocks_wide),
        TILES: (grid.height, grid.width),
        WINDOW: (SIDE, SIDE),
        NEARBY: (NEARBY_SIDE, NEARBY_SIDE),
    }
    return Field((len(names), *sides[key.form]), names)


class Layout:
    def __init__(
        self, env_id: str, grid: Grid = ANY_GRID, observe: tuple[str, ...] = (), dtype: str = "float32"
    ) -> None:
        self.interface = interface_of(env_id)
        self.env_id = self.interface.id
        self.observe = observe
        self.dtype = dtype
        encoder, version = ENCODERS[self.interface.encoder], self.interface.version
        self.canvas = Canvas(encoder, version, grid.width, grid.height, "map" in observe, "entities" in observe)
        self.fields = {key.name: _field(key, version, grid) for key in self.canvas.contents()}
        self.block_keys = [key.name for key in self.canvas.contents() if key.form == BLOCKS]
        self.action_names = encoder.action_names(rule_rows(), version)
        self.choices = [len(names) for names in self.action_names.values()]
        self.mask_size = sum(self.choices)
        self.spans: dict[str, slice] = {}
        self.size = 0
        for key, field in self.fields.items():
            self.spans[key] = slice(self.size, self.size + math.prod(field.shape))
            self.size = self.spans[key].stop

    @cached_property
    def observation_names(self) -> dict[str, tuple[str, ...]]:
        return {key: field.names for key, field in self.fields.items()}

    def observation_space(self) -> spaces.Dict:
        top, dtype = (FULL, np.uint8) if self.dtype == "uint8" else (1, np.float32)
        return spaces.Dict({key: spaces.Box(0, top, field.shape, dtype) for key, field in self.fields.items()})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.choices) if len(self.choices) > 1 else spaces.Discrete(self.choices[0])

    def unpack(self, rows: NDArray[np.uint8], dtype: str | None = None) -> Observation:
        """From the encoders' bytes, for one game or for a batch, into arrays that are the caller's own."""
        scaled = rows.astype(dtype or self.dtype, order="C")
        if scaled.itemsize > 1:
            scaled *= PER_BYTE
        lead = rows.shape[:-1]
        return {key: scaled[..., self.spans[key]].reshape(lead + field.shape) for key, field in self.fields.items()}

    def describe(self) -> dict[str, Any]:
        """All that a network depends on, which leaves out the map's size."""
        return {
            "observation": {key: list(names) for key, names in self.observation_names.items()},
            "actions": {part: list(names) for part, names in self.action_names.items()},
        }

    def checked_actions(self, actions: Any, games: int) -> NDArray[np.int64]:
        """A row for each game. An action outside the space raises."""
        given = np.asarray(actions)
        parts = len(self.choices)
        if given.dtype.kind not in "iu" or given.size != games * parts or (parts > 1 and given.shape[-1] != parts):
            raise ValueError(f"expected {games} action(s) in {self.action_space()}, got {actions!r}")
        rows = given.reshape(games, parts).astype(np.int64, copy=False)
        if np.count_nonzero(rows.view(np.uint64) >= self._bounds):  # a negative number turns into a huge one
            raise ValueError(f"action outside {self.action_space()}: {actions!r}")
        return rows

    @cached_property
    def _bounds(self) -> NDArray[np.uint64]:
        return np.array(self.choices, np.uint64)

    def __deepcopy__(self, memo: object) -> "Layout":
        return self


def layout_for(env_id: str, grid: Grid, observe: tuple[str, ...] = (), dtype: str = "float32") -> Layout:
    """The very same object wherever the shapes are the same, so that such games can be batched."""
    unsized = _layout(env_id, ANY_GRID.width, ANY_GRID.height, observe, dtype)
    is_sized = unsized.block_keys or "map" in observe
    return _layout(env_id, grid.width, grid.height, observe, dtype) if is_sized else unsized


@lru_cache(maxsize=256)
def _layout(env_id: str, width: int, height: int, observe: tuple[str, ...], dtype: str) -> Layout:
    return Layout(env_id, shared_grid(width, height, False), observe, dtype)

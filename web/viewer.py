"""A replay as one HTML file that works offline, or as a GIF."""

import base64
import gzip
import io
from collections.abc import Iterator
from importlib import resources
from typing import Any

import jinja2
import numpy as np
from PIL import Image

from ..arena.replay import Replay, notes_on
from ..play import painting
from ..play.snapshot import Snapshot
from .scene import PALETTE

MOST_GIF_FRAMES = 100
GIF_FRAME_MS = 120
PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(str(resources.files(__package__) / "pages")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
PAGES.globals["palette"] = PALETTE


def page(template: str, **values: Any) -> str:
    return PAGES.get_template(template).render(**values)


def _planes(replay: Replay) -> tuple[np.ndarray, np.ndarray]:
    shape = replay.height, replay.width
    return np.reshape(replay.terrain, shape), np.reshape(replay.features, shape)


def as_html(replay: Replay) -> str:
    """The land is painted here, and all that changes is drawn by the page. Names reach it only as packed data."""
    terrain, features = _planes(replay)
    size = max(4, min(40, 2048 // max(terrain.shape)))
    land = io.BytesIO()
    painting.paint_terrain(terrain, np.zeros_like(features), size).save(land, "WEBP", quality=85)
    art = {
        "tile": size,
        "terrain": painting.TERRAIN_COLOURS,
        "seats": painting.seat_colours(len(replay.players)),
        "glyphs": painting.ROLE_GLYPHS,
        "scenery": painting.SCENERY,
    }
    return page(
        "viewer.html",
        title=f"{replay.game}, seed {replay.seed}",
        notes=notes_on(replay),
        art=art,
        land=base64.b64encode(land.getvalue()).decode(),
        replay=base64.b64encode(gzip.compress(replay.model_dump_json().encode(), mtime=0)).decode(),
    )


def snapshots(replay: Replay, every: int) -> Iterator[Snapshot]:
    """Of every so many frames, and of the last."""
    terrain, features = _planes(replay)
    units = {}
    for place, frame in enumerate(replay.frames):
        for tile, ground, works, _ in frame.tiles:
            terrain.flat[tile], features.flat[tile] = ground, works
        units.update({unit[0]: unit for unit in frame.units})
        for number in frame.gone:
            units.pop(number, None)
        if place % every == 0 or place == len(replay.frames) - 1:
            stacks: dict[int, tuple[int, int, int, int]] = {}
            for _, tile, owner, kind, *_ in sorted(units.values(), key=lambda unit: replay.unit_types[unit[3]][3]):
                stacks[tile] = (tile, owner, replay.unit_types[kind][1], 1 + (tile in stacks))
            cities = [(tile, owner, size, walls, capital) for tile, owner, size, _, walls, capital, _ in frame.cities]
            yield Snapshot(frame.turn, len(replay.players), terrain, features, cities, list(stacks.values()))


def as_gif(replay: Replay) -> bytes:
    pictures = [painting.paint(position) for position in snapshots(replay, -(-len(replay.frames) // MOST_GIF_FRAMES))]
    # One palette for all, so that only what moves is stored again.
    sample = Image.fromarray(np.vstack([np.asarray(pictures[place]) for place in (0, len(pictures) // 2, -1)]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=[GIF_FRAME_MS] * len(rest) + [2500], loop=0)
    return gif.getvalue()

"""A replay as one HTML file that works offline, or as a GIF."""

import base64
import gzip
import io
import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

from ...arena.replays.replay import Replay, notes_on
from ...configs.interfaces import INTERFACES
from ...configs.rules import load_rules
from ...play.pictures import painting
from ...play.pictures.snapshot import Snapshot
from ...play.seat.handbook import about_points, smallest_ship
from ...play.seat.records.names import city_name
from ...play.seat.records.rulebook import rulebook_of
from ...sim.map.regions import ISLETS
from ...sim.rules.records import ROLES
from ...sim.state.events import FELT, PUBLIC
from ..map.tree import tree_of
from ..premise import Premise, premise_of
from ..templates import page
from .verdict import names_of, verdict_on

MOST_GIF_FRAMES = 100
GIF_FRAME_MS = 120


def as_html(replay: Replay, back: tuple[str, str] | None = None) -> str:
    """`back` is the address and the name of the page that leads here.

    Names reach the page as packed data, which it only ever sets as text.
    """
    headline, reasons = verdict_on(replay)
    premise = premise_of(replay.game_settings, int(replay.seed))
    words = {
        "names": names_of(replay),
        "cities": {tile: city_name(tile) for tile in sorted(_city_tiles(replay))},
        "headline": headline,
        "reasons": reasons,
        "felt": FELT,
        "public": PUBLIC,
        "roles": ROLES,
        "islets": ISLETS,
        "experts": {row.id: row.expert for row in INTERFACES.values()},
        "game": _about_the_game(premise),
    }
    data = b'{"words":%b,"replay":%b}' % (json.dumps(words).encode(), replay.as_json())
    return page(
        "viewer/page/viewer.html",
        title=f"{replay.game}, seed {replay.seed}",
        back=back,
        premise=premise and premise.lines(),
        notes=notes_on(replay),
        packed=base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode(),
    )


def _about_the_game(premise: Premise | None) -> dict[str, Any]:
    """What every player knows of it from the start."""
    if premise is None:
        return {"tree": tree_of(rulebook_of(load_rules()), False)}
    rules = premise.rulebook()
    return {
        "tree": tree_of(rules, premise.spaceship),
        "max_turns": premise.max_turns,
        "goal": premise.goal and premise.goal.model_dump() | {"words": premise.goal.words()},
        "sides": premise.sides(),
        "points": about_points(rules)[0],
        "smallest_ship": smallest_ship(rules) if premise.spaceship else None,
        "has_deals": premise.deals,
    }


def _city_tiles(replay: Replay) -> set[int]:
    """A city may have come and gone between two frames, or have been seen before the first."""
    tiles = set()
    for frame in replay.frames:
        tiles |= {city[0] for city in frame.cities}
        tiles |= {city[0] for seat in frame.seats if seat.view for city in seat.view.cities}
        tiles |= {tile for what, _, _, tile, _ in frame.events if what in ("founded", "captured", "destroyed")}
    return tiles


def snapshots(replay: Replay, every: int) -> Iterator[Snapshot]:
    """Of every so many frames, and of the last."""
    shape = replay.height, replay.width
    terrain, features = np.reshape(replay.terrain, shape), np.reshape(replay.features, shape)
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

"""A map's figures, and a picture of its terrain, passability and regions."""

import colorsys
import io
from typing import Any

import numpy as np
from librt.vecs import vec
from mypy_extensions import i8
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ...configs.games import load_game, shared_grid
from ...configs.maps.map_file import MapFile
from ...sim.map import passability
from ...sim.map.regions import Regions
from ...sim.numbers import NONE
from ...sim.rules.rows import RIVER, VOID
from ...sim.setup.opening import new_game
from . import painting
from .snapshot import plane

CODE_COLOURS = {
    passability.FORBIDDEN_CODE: ("forbidden", "#5c0f14"),
    passability.LAND_CODE: ("land", "#3fa34d"),
    passability.SHALLOW_CODE: ("shore", "#bfe3a0"),
    passability.GAP_CODE: ("ford", "#8fd8ff"),
    passability.DEEP_CODE: ("deep", "#173f86"),
    passability.STEEP_CODE: ("steep", "#e0413c"),
}
PANEL = 640
MARGIN = 28


def map_of_game(source: str, seed: int) -> MapFile:
    spec = load_game(source).drawn(seed)
    game = new_game(spec.rules, spec.scenario, seed, [], NONE)
    grid = game.grid
    starts = [(grid.xs[player.start], grid.ys[player.start]) for player in game.players[: game.civilizations]]
    return MapFile(grid.width, grid.height, grid.wrap, plane(game.grid, game.world.terrain).ravel().tolist(), starts)


class MapReport:
    def __init__(self, source: MapFile, diagonals: bool, hannibal: bool) -> None:
        self.source = source
        grid = shared_grid(source.width, source.height, source.wrap)
        given = [*source.words, passability.BORDER] if source.words else [*source.terrain, VOID]
        words = vec[i8](given) if source.words else passability.words_for(grid, vec[i8](given))
        self.regions = Regions(grid, words, diagonals, hannibal)
        self.words = plane(grid, words)
        self.land = plane(grid, self.regions.land.of)
        self.water = plane(grid, self.regions.water.of)

    def figures(self) -> dict[str, Any]:
        source = self.source
        return {
            "width": source.width,
            "height": source.height,
            "wrap": source.wrap,
            "land_tiles": int(np.count_nonzero(self.land)),
            "water_tiles": int(np.count_nonzero(self.water)),
            "land_regions": self.regions.land.count,
            "water_regions": self.regions.water.count,
            "river_tiles": source.rivers or source.terrain.count(RIVER),
            "shallow_tiles": int(np.count_nonzero(self.land * self.water)),
            "border_tiles": int(np.count_nonzero(self.words == passability.BORDER)),
            "starts": [list(start) for start in source.starts],
            "approximations": list(source.approximations),
        }

    def picture(self) -> bytes:
        size = max(1, PANEL // max(self.words.shape))
        terrain = np.reshape(self.source.terrain, self.words.shape)
        panels = [painting.paint_terrain(terrain, np.zeros_like(terrain), size), self._passability(), self._regions()]
        width, height = panels[0].size
        picture = Image.new("RGB", (3 * width + 4 * 8, height + 2 * MARGIN), painting.NIGHT)
        draw, font = ImageDraw.Draw(picture), ImageFont.load_default(14)
        titles = (
            "Terrain and starts",
            "Passability",
            f"{self.regions.land.count} land and {self.regions.water.count} water regions",
        )
        for place, (title, panel) in enumerate(zip(titles, panels, strict=True)):
            left = 8 + place * (width + 8)
            picture.paste(panel.resize((width, height), Image.Resampling.NEAREST), (left, MARGIN))
            draw.text((left, MARGIN // 2), title, "white", font, "lm")
        for x, y in self.source.starts:
            centre = 8 + (x + 0.5) * size, MARGIN + (y + 0.5) * size
            draw.ellipse((centre[0] - 5, centre[1] - 5, centre[0] + 5, centre[1] + 5), "white", painting.INK, 2)
        for place, (name, colour) in enumerate(CODE_COLOURS.values()):
            left, middle = width + 16 + 88 * place, height + MARGIN * 3 // 2
            draw.rectangle((left, middle - 5, left + 10, middle + 5), colour)
            draw.text((left + 15, middle), name, "white", font, "lm")
        png = io.BytesIO()
        picture.save(png, "PNG")
        return png.getvalue()

    def _passability(self) -> Image.Image:
        palette = [
            ImageColor.getrgb(CODE_COLOURS[passability.terrain_code(word)][1]) for word in range(passability.BORDER + 1)
        ]
        return Image.fromarray(np.array(palette, np.uint8)[self.words])

    def _regions(self) -> Image.Image:
        """Land is light and water dark; what is both is half-way."""

        def shades(count: int, first: float, lightness: float) -> np.ndarray:
            hues = [colorsys.hls_to_rgb((first + 0.381966 * label) % 1, lightness, 0.65) for label in range(count)]
            return np.asarray(np.multiply([(0, 0, 0), *hues], 255))

        colours = (
            shades(self.regions.land.count, 0.25, 0.68)[self.land]
            + shades(self.regions.water.count, 0.6, 0.27)[self.water]
        )
        return Image.fromarray((colours / (1 + (self.land * self.water > 0))[..., None]).astype(np.uint8))

"""Pictures of a position. Tiles and pieces are drawn once, large, then shrunk and kept."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from ...sim.map.grid import DX, DY
from ...sim.map.world import FORTRESS, HUT, IRRIGATION, MINE, RAILROAD, ROAD
from ...sim.rules import rows
from .snapshot import Snapshot

Points = list[tuple[float, float]]

TERRAIN_COLOURS = (
    "#e3cf93", "#bcc273", "#86b85f", "#5f9c55", "#a3a868", "#9a937f", "#b4bda8", "#e8eef0", "#6f9c86", "#4f9460",
    "#2c5c8a", "#7db86a", "#4a8fb5", "#6f6a66", "#11161d",
)  # fmt: skip
SEAT_COLOURS = ("#2f6fed", "#e5383b", "#ffc21a", "#b14aed", "#13c4c4", "#f4f4f4", "#ff7b1c")
BARBARIAN_COLOUR = "#2a1d1d"
CIVILIAN_COLOUR = "#a58a68"
NIGHT = "#11161d"
INK = "#16202b"

# Outlines on a tile of 32, in the order of the roles: wagon, sword, shield, warship, plane, sail, coin.
ROLE_GLYPHS: tuple[Points, ...] = (
    [(10, 21), (10, 15), (13, 11), (19, 11), (22, 15), (22, 21)],
    [(16, 7), (18, 10), (18, 18), (21, 18), (21, 20), (17, 20), (17, 25), (15, 25), (15, 20), (11, 20), (11, 18),
     (14, 18), (14, 10)],
    [(10, 10), (16, 8.5), (22, 10), (21.5, 18), (16, 24), (10.5, 18)],
    [(8, 17), (13, 17), (13, 12), (19, 12), (19, 17), (24, 17), (21, 22), (11, 22)],
    [(16, 8), (18, 14), (24, 18), (17.5, 18), (19, 24), (13, 24), (14.5, 18), (8, 18), (14, 14)],
    [(9, 19), (15, 19), (15, 8), (22, 17), (17, 17), (17, 19), (23, 19), (20, 23), (12, 23)],
    [(16, 9), (23, 16), (16, 23), (9, 16)],
)  # fmt: skip
TREE: Points = [(0, -7), (5, 4), (-5, 4)]
# By terrain: a colour, an outline, and where its copies stand.
SCENERY: dict[int, tuple[str, Points, Points]] = {
    rows.FOREST: ("#336b3c", TREE, [(9, 11), (23, 13), (15, 23)]),
    rows.JUNGLE: ("#2a6b45", [(0, -5), (6, -2), (4, 4), (-4, 4), (-6, -2)], [(10, 10), (22, 15), (12, 24)]),
    rows.HILLS: ("#83884c", [(-8, 4), (-4, -2), (0, -4), (4, -2), (8, 4)], [(12, 12), (20, 22)]),
    rows.MOUNTAINS: ("#6b6558", [(-12, 10), (-2, -11), (3, -2), (6, -5), (13, 10)], [(16, 17)]),
    rows.PEAKS: ("#d9dde0", [(-12, 11), (-4, -8), (0, -2), (4, -13), (13, 11)], [(16, 17)]),
    rows.SWAMP: ("#47756a", [(-4, 0), (4, 0), (4, 1.5), (-4, 1.5)], [(10, 10), (22, 16), (12, 23)]),
    rows.DESERT: ("#cdb676", [(-5, 1), (0, -1.5), (5, 1), (0, 0)], [(11, 11), (21, 22)]),
}
SUPERSAMPLE = 4
WIDEST = 1280
CAPTION = 32


def seat_colours(civilizations: int) -> list[str]:
    return [*SEAT_COLOURS[:civilizations], BARBARIAN_COLOUR, CIVILIAN_COLOUR]


def tile_size(width: int, height: int) -> int:
    """Even, so that video encoders take the picture as it is."""
    return max(2, min(24, WIDEST // max(width, height)) // 2 * 2)


def is_light(colour: str) -> bool:
    return sum(ImageColor.getrgb(colour)[:2]) > 400


class _Stencil:
    """A tile to draw on, in coordinates from 0 to 32."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.scale = size * SUPERSAMPLE / 32
        self.image = Image.new("RGBA", (size * SUPERSAMPLE,) * 2)
        self.draw = ImageDraw.Draw(self.image)

    def scaled(self, points: Points, x: float = 0, y: float = 0) -> Points:
        return [((x + dx) * self.scale, (y + dy) * self.scale) for dx, dy in points]

    def polygon(self, points: Points, colour: str, x: float = 0, y: float = 0) -> None:
        self.draw.polygon(self.scaled(points, x, y), colour)

    def spokes(self, directions: int, colour: str, width: float) -> None:
        for direction in range(8):
            if directions >> direction & 1:
                line = self.scaled([(16, 16), (16 + 17 * int(DX[direction]), 16 + 17 * int(DY[direction]))])
                self.draw.line(line, colour, round(width * self.scale))
        self.draw.ellipse(self.scaled([(-width / 2,) * 2, (width / 2,) * 2], 16, 16), colour)

    def finished(self) -> Image.Image:
        return self.image.resize((self.size,) * 2, Image.Resampling.BOX)


@lru_cache(maxsize=8192)
def _scenery(size: int, ground: int, features: int, river: int, road: int) -> Image.Image:
    stencil = _Stencil(size)
    if features & IRRIGATION:
        for y in (8, 14, 20, 26):
            stencil.polygon([(5, 0), (27, 0), (27, 1.6), (5, 1.6)], "#4c8f4a88", 0, y - 1)
    if ground == rows.RIVER:
        stencil.spokes(river, "#4a9fd8", 5)
    colour, outline, places = SCENERY.get(ground, ("", [], []))
    for place in places:
        stencil.polygon(outline, colour, *place)
    if features & ROAD:
        stencil.spokes(road, "#3b3632" if features & RAILROAD else "#8d6b42", 1.8)
    if features & MINE:
        stencil.polygon([(-4, 3), (-3, -2), (0, -4), (3, -2), (4, 3)], "#2e2a26", 24, 9)
    if features & FORTRESS:
        stencil.draw.rectangle(stencil.scaled([(4, 4), (28, 28)]), None, "#5b5349", round(2 * stencil.scale))
    if features & HUT:
        stencil.polygon([(0, -7), (8, 0), (5, 0), (5, 6), (-5, 6), (-5, 0), (-8, 0)], "#7a4d24", 16, 16)
    return stencil.finished()


@lru_cache(maxsize=1024)
def _stack(size: int, colour: str, role: int, several: bool) -> Image.Image:
    stencil = _Stencil(size)
    for shift in (3, 0) if several else (0,):
        stencil.draw.ellipse(stencil.scaled([(4, 4), (28, 28)], shift, shift), colour, INK, round(1.5 * stencil.scale))
    stencil.polygon(ROLE_GLYPHS[role], INK if is_light(colour) else "white")
    return stencil.finished()


@lru_cache(maxsize=1024)
def _city(size: int, colour: str, population: int, walls: bool, capital: bool) -> Image.Image:
    stencil = _Stencil(size)
    edge = "#d8d2c4" if walls else INK
    stencil.draw.rounded_rectangle(
        stencil.scaled([(1, 1), (31, 31)]), 5 * stencil.scale, colour, edge, round((4 if walls else 2) * stencil.scale)
    )
    font = ImageFont.load_default(max(1, 19 * stencil.scale))
    ink = INK if is_light(colour) else "white"
    stencil.draw.text(
        stencil.scaled([(16, 17)])[0], str(population), ink, font, "mm", stroke_width=round(0.5 * stencil.scale)
    )
    if capital:
        stencil.polygon([(1, 1), (12, 1), (1, 12)], "#ffe27a")
    return stencil.finished()


def _links(joined: np.ndarray, directions: range) -> np.ndarray:
    """For each tile, a bit for each direction in which its neighbour is set."""
    padded = np.pad(joined, 1)
    height, width = joined.shape
    links = np.zeros(joined.shape, int)
    for direction in directions:
        x, y = 1 + DX[direction], 1 + DY[direction]
        links |= padded[y : y + height, x : x + width].astype(int) << direction
    return links


def _smooth(mask: np.ndarray, size: int, blur: float) -> Image.Image:
    image = Image.fromarray(mask.astype(np.uint8) * 255).resize(
        (mask.shape[1] * size, mask.shape[0] * size), Image.Resampling.NEAREST
    )
    return image.filter(ImageFilter.GaussianBlur(blur * size))


def paint_terrain(terrain: np.ndarray, features: np.ndarray, size: int) -> Image.Image:
    palette = np.array([ImageColor.getrgb(colour) for colour in TERRAIN_COLOURS], np.uint8)
    extent = terrain.shape[1] * size, terrain.shape[0] * size
    wet = np.isin(terrain, (rows.OCEAN, rows.SHALLOWS))

    def fields(shown: np.ndarray) -> Image.Image:
        image = Image.fromarray(palette[shown]).resize(extent, Image.Resampling.NEAREST)
        return image.filter(ImageFilter.GaussianBlur(size / 8))

    picture = fields(np.where(wet, terrain, rows.OCEAN))
    picture.paste("#4f93b8", mask=_smooth(~wet & (terrain != rows.VOID), size, 0.5))
    coast = _smooth(~wet, size, 0.22)  # thresholding the blur rounds the corners off
    picture.paste("#e6dcae", mask=coast.point(lambda level: min(255, max(0, (level - 84) * 12))))
    picture.paste(
        fields(np.where(wet, rows.PLAINS, terrain)),
        mask=coast.point(lambda level: min(255, max(0, (level - 120) * 12))),
    )

    rivers = _links(wet | (terrain == rows.RIVER), range(0, 8, 2)) * (terrain == rows.RIVER)
    paved = features & ROAD != 0
    roads = _links(paved, range(8))
    for diagonal in range(1, 8, 2):  # a corner that two straight pieces already turn needs no third
        roads &= ~(((roads >> diagonal - 1 | roads >> (diagonal + 1) % 8) & 1) << diagonal)
    shown = features & (IRRIGATION | MINE | ROAD | RAILROAD | FORTRESS | HUT)
    for y, x in np.argwhere(~wet).tolist():
        tile = _scenery(size, int(terrain[y, x]), int(shown[y, x]), int(rivers[y, x]), int(roads[y, x] * paved[y, x]))
        picture.paste(tile, (x * size, y * size), tile)
    return picture


def paint(position: Snapshot, caption: str = "") -> Image.Image:
    height, width = position.terrain.shape
    size = tile_size(width, height)
    colours = seat_colours(position.civilizations)
    board = paint_terrain(position.terrain, position.features, size)
    if position.known is not None:
        board.paste(NIGHT, mask=_smooth(~position.known, size, 0.08).point(lambda level: min(255, 3 * level)))
    pieces = {tile: _stack(size, colours[owner], role, count > 1) for tile, owner, role, count in position.stacks}
    pieces |= {tile: _city(size, colours[owner], *looks) for tile, owner, *looks in position.cities}
    for tile, piece in pieces.items():
        board.paste(piece, (tile % width * size, tile // width * size), piece)

    picture = Image.new("RGB", (board.width, board.height + CAPTION), NIGHT)
    picture.paste(board)
    draw, font, middle = ImageDraw.Draw(picture), ImageFont.load_default(15), board.height + CAPTION // 2
    draw.text((10, middle), f"Turn {position.turn}   {caption}", "#dfe6ee", font, "lm")
    for seat in range(position.civilizations):
        cities = sum(city[1] == seat for city in position.cities)
        x = board.width - 50 * (position.civilizations - seat)
        draw.rounded_rectangle((x, middle - 6, x + 12, middle + 6), 3, colours[seat])
        draw.text((x + 18, middle), str(cities), "#dfe6ee", font, "lm")
    return picture


def framed(picture: Image.Image, width: int, height: int) -> Image.Image:
    """In the middle of a picture as large as that of a map of so many tiles, and shrunk if it must be."""
    size = tile_size(width, height)
    frame = Image.new("RGB", (width * size, height * size + CAPTION), NIGHT)
    picture.thumbnail(frame.size)
    frame.paste(picture, ((frame.width - picture.width) // 2, (frame.height - picture.height) // 2))
    return frame

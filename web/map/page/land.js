// The ground: terrain, coasts, and what has been built on it. A tile is drawn in coordinates from 0 to 32.

const TERRAIN = PALETTE.terrain.map(([name]) => name);
const GROUND_COLOURS = PALETTE.terrain.map(([, colour]) => colour);
const [OCEAN, RIVER, SHALLOWS] = ["Ocean", "River", "Shallows"].map((name) => TERRAIN.indexOf(name));
const UNSEEN = -1;
const VEIL = "#141c2870"; // over what is out of sight
const FEATURES = ["road", "railroad", "irrigation", "mine", "fortress", "hut", "resource"];
const [ROAD, RAILROAD, IRRIGATION, MINE, FORTRESS, HUT, RESOURCE] = FEATURES.map((_, bit) => 1 << bit);
const DIRECTIONS = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const DETAILS = [6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256]; // the sizes, in device pixels, at which tiles are painted
const PATCH = 256; // the ground is painted in squares of about this many pixels, which are kept until they change
const MOST_PATCHES = 400;

const isWet = (ground) => ground === OCEAN || ground === SHALLOWS;

function copies(pen, places, draw) {
  for (const [x, y] of places) {
    pen.translate(x, y);
    draw();
    pen.translate(-x, -y);
  }
}

function mountain(pen, rock, shade, snow) {
  fill(pen, "M1 28L13 4L19 14L23 10L31 28Z", rock);
  fill(pen, "M13 4L19 14L21 28H12L15 15ZM23 10L31 28H25Z", shade);
  fill(pen, snow, "#f4f6f7");
}

const SCENERY = {
  Desert: (pen) => stroke(pen, "M4 12Q9 6 14 11Q16 13 19 12M13 24Q18 18 23 23Q25 25 28 24", "#b8995a", 1.4),
  Plains: (pen) => stroke(pen, "M6 10H12M19 15H26M9 23H16", "#979c4c", 1.4),
  Grassland: (pen) => copies(pen, [[10, 12], [22, 23]], () => stroke(pen, "M-3 -3L-1.5 0M0 -4.5V0M3 -3L1.5 0", "#5f9444", 1.2)),
  Forest: (pen) => copies(pen, [[9, 10], [23, 12], [15, 22]], () => {
    stroke(pen, "M0 4V7", "#4a3a22", 1.6);
    fill(pen, "M0 -8L4 -2H2.5L6 5H-6L-2.5 -2H-4Z", "#27603a");
  }),
  Hills: (pen) => copies(pen, [[12, 14], [20, 26]], () => {
    fill(pen, "M-10 0Q-5 -9 0 -9Q5 -9 10 0Z", "#7d7f43");
    fill(pen, "M-10 0Q-5 -9 0 -9Q3 -7 2 0Z", "#c3bf7e");
  }),
  Mountains: (pen) => mountain(pen, "#7b7466", "#575146", "M13 4L16 9L13 11L10 10Z"),
  Peaks: (pen) => mountain(pen, "#4b4a4f", "#302f35", "M13 4L19 14L23 10L27 19L22 17L18 21L14 17L10 20L6 18Z"),
  Tundra: (pen) => fill(pen, disc(8, 9, 1.5) + disc(12, 11, 1) + disc(23, 13, 1.6) + disc(11, 23, 1.6) + disc(22, 24, 1.1), "#7d8a78"),
  Arctic: (pen) => copies(pen, [[10, 11], [22, 22]], () => stroke(pen, "M0 -4V4M-3.5 -2L3.5 2M-3.5 2L3.5 -2", "#a4c0d0", 1.1)),
  Swamp: (pen) => copies(pen, [[10, 13], [21, 25]], () => {
    stroke(pen, "M-6 1H6", "#a4d2d4", 2);
    stroke(pen, "M-3 0L-4 -5M0 0V-8M3 0L4 -5", "#2f5648", 1.3);
  }),
  Jungle: (pen) => copies(pen, [[10, 9], [22, 18]], () => {
    stroke(pen, "M0 0Q2 5 0 11", "#54401f", 1.5);
    stroke(pen, "M0 0Q-4 -2 -7 2M0 0Q4 -2 7 2M0 0Q-2 -5 -5 -4M0 0Q2 -5 5 -4", "#b5dd6e", 2);
  }),
  Shallows: (pen) => {
    fill(pen, "M10 1H22Q31 1 31 10V22Q31 31 22 31H10Q1 31 1 22V10Q1 1 10 1Z", "#6db0cf99");
    fill(pen, disc(9, 10, 1.3) + disc(21, 8, 1.3) + disc(16, 16, 1.3) + disc(24, 21, 1.3) + disc(10, 23, 1.3), "#eee3b4");
  },
};

// `ways` has a bit for each of the eight directions.
function spokes(ways, reach = 16) {
  return DIRECTIONS.map(([dx, dy], way) => (ways >> way & 1 ? `M16 16l${reach * dx} ${reach * dy}` : "")).join("") || "M13 16H19";
}

function river(ways) {
  const ends = DIRECTIONS.filter((_, way) => ways >> way & 1).map(([dx, dy]) => `${16 + 16 * dx} ${16 + 16 * dy}`);
  return ends.length === 2 ? `M${ends[0]}Q16 16 ${ends[1]}` : spokes(ways);
}

function paintScenery(pen, ground, features, rivers, roads) {
  if (features & IRRIGATION) stroke(pen, "M6 7H26M6 13H26M6 19H26M6 25H26", "#3f8fa877", 1.3);
  else if (ground === OCEAN && !features) stroke(pen, "M8 17Q12 13 16 17Q20 13 24 17", "#ffffff22", 1.3);
  if (!(features & IRRIGATION) || TERRAIN[ground] === "Hills") SCENERY[TERRAIN[ground]]?.(pen);
  if (ground === RIVER) stroke(pen, river(rivers), "#4a9bd0", 5);
  if (features & RAILROAD) {
    stroke(pen, spokes(roads), "#2f2b28", 3);
    stroke(pen, spokes(roads), "#e9e4da", 1.2, [3, 4]);
  } else if (features & ROAD) stroke(pen, spokes(roads), "#7d5a33", 1.9);
  if (features & MINE) {
    fill(pen, "M18 13V8Q18 3 24 3Q30 3 30 8V13Z", "#d9c9a0");
    fill(pen, "M20.5 13V8.5Q20.5 5.5 24 5.5Q27.5 5.5 27.5 8.5V13Z", "#221e1b");
  }
  if (features & FORTRESS) stroke(pen, "M2 2H8V4H24V2H30V8H28V24H30V30H24V28H8V30H2V24H4V8H2Z", "#453f37", 2);
  if (features & RESOURCE) outlined(pen, "M7 21L10.5 25L7 29L3.5 25Z", isWet(ground) ? "#c9c98c" : "#ffe07a", "#5b4a1688", 0.9);
  if (features & HUT) {
    outlined(pen, "M10 16H22V24H10Z", "#ead7a8", "#4a3015", 1);
    outlined(pen, "M16 6L25 17H7Z", "#a5672a", "#4a3015", 1);
    fill(pen, "M14.5 19H17.5V24H14.5Z", "#4a3015");
  }
}

// Where four tiles meet, some are inside a shape and the rest outside. This gives its rounded edge, and its inside.
function rounded(inside) {
  const has = (corner) => inside >> corner % 4 & 1;
  const count = has(0) + has(1) + has(2) + has(3);
  const curve = ([dx, dy]) => `M${16 + 24 * dx} 16H${16 + 16 * dx}Q16 16 16 ${16 + 16 * dy}V${16 + 24 * dy}`;
  const quarter = (corner) => `${curve(corner)}H${16 + 24 * corner[0]}Z`;
  const whole = "M-8 -8H40V40H-8Z";
  if (count === 2 && has(0) !== has(2)) {
    const [dx, dy] = has(0) === has(1) ? [0, has(0) ? -24 : 24] : [has(0) ? -24 : 24, 0];
    const edge = dx ? "M16 -8V40" : "M-8 16H40";
    return [edge, `${edge}l${dx} ${dy}${dx ? "V-8" : "H-8"}Z`];
  }
  const odd = CORNERS.filter((_, corner) => has(corner) === (count === 1 ? 1 : 0));
  return [odd.map(curve).join(""), (count === 1 ? "" : whole) + odd.map(quarter).join("")];
}

function paintCoast(pen, wet) {
  const [edge, water] = rounded(wet);
  fill(pen, water, GROUND_COLOURS[OCEAN]);
  pen.globalCompositeOperation = "source-atop";
  for (const width of [26, 18, 10]) stroke(pen, edge, "#69b4d63a", width);
  pen.globalCompositeOperation = "source-over";
  stroke(pen, edge, "#e9dfb0", 2.4);
}

function tileAt({ width, height, wrap }, x, y) {
  if (y < 0 || y >= height || (!wrap && (x < 0 || x >= width))) return -1;
  return y * width + ((x % width) + width) % width;
}

class Land {
  constructor() {
    this.patches = new Map();
    this.showings = 0;
  }

  show(scene) {
    this.scene = scene;
    this.showings++;
    this.small = this.veil = this.extent = null;
  }

  // The smallest block of tiles that holds all that has been seen.
  explored() {
    if (this.extent) return this.extent;
    const { width, height, wrap, terrain } = this.scene;
    const [columns, rows] = [new Uint8Array(width), new Uint8Array(height)];
    for (let tile = 0; tile < terrain.length; tile++) if (terrain[tile] !== UNSEEN) columns[tile % width] = rows[Math.floor(tile / width)] = 1;
    const cut = wrap ? Math.max(0, columns.indexOf(0)) : 0; // a map that wraps is cut open where nothing has been seen
    const turned = [...columns.slice(cut), ...columns.slice(0, cut)];
    const [west, east, north, south] = [turned, rows].flatMap((seen) => [seen.indexOf(1), seen.lastIndexOf(1)]);
    return (this.extent = { middle: [cut + (west + east) / 2, (north + south) / 2], wide: east - west + 1, high: south - north + 1 });
  }

  // A pixel to a tile.
  miniature() {
    const { terrain } = this.scene;
    return (this.small ??= planePicture(this.scene, (tile) => GROUND_COLOURS[terrain[tile]]));
  }

  outOfSight() {
    const { terrain, in_sight: inSight } = this.scene;
    return (this.veil ??= planePicture(this.scene, (tile) => terrain[tile] !== UNSEEN && !inSight[tile] && VEIL));
  }

  // One copy of the map, whose corner is at (left, top). All is in device pixels.
  draw(pen, left, top, size) {
    const { width, height } = this.scene;
    if (size < 4) return drawPlane(pen, this.miniature(), left, top, size);
    const detail = DETAILS.find((each) => each >= size) ?? DETAILS.at(-1);
    const side = Math.ceil(PATCH / detail);
    const first = (edge) => Math.max(0, Math.floor(-edge / size / side) * side);
    for (let y = first(top); y < height && top + y * size < pen.canvas.height; y += side) {
      for (let x = first(left); x < width && left + x * size < pen.canvas.width; x += side) {
        const [wide, high] = [Math.min(side, width - x), Math.min(side, height - y)];
        const [x0, y0, x1, y1] = [left + x * size, top + y * size, left + (x + wide) * size, top + (y + high) * size].map(Math.round);
        pen.drawImage(this.patch(x, y, wide, high, detail), x0, y0, x1 - x0, y1 - y0);
      }
    }
  }

  patch(left, top, wide, high, detail) {
    const key = [left, top, wide, high, detail].join();
    const patch = this.patches.get(key) ?? {};
    if (patch.checked !== this.showings) {
      const content = this.content(left, top, wide, high);
      if (content !== patch.content) patch.picture = this.paint(left, top, wide, high, detail);
      Object.assign(patch, { content, checked: this.showings });
    }
    this.patches.delete(key); // so that the map's order is that of the latest use
    this.patches.set(key, patch);
    if (this.patches.size > MOST_PATCHES) this.patches.delete(this.patches.keys().next().value);
    return patch.picture;
  }

  content(left, top, wide, high) {
    const { terrain, features } = this.scene;
    const codes = [];
    for (let y = top - 1; y <= top + high; y++) {
      for (let x = left - 1; x <= left + wide; x++) {
        const tile = tileAt(this.scene, x, y);
        codes.push(tile < 0 ? 0 : (terrain[tile] + 2) << 8 | features[tile]);
      }
    }
    return String.fromCharCode(...codes);
  }

  paint(left, top, wide, high, size) {
    const { terrain, features } = this.scene;
    const pen = blank(wide * size, high * size);
    pen.translate(-left * size, -top * size);
    const groundAt = (x, y) => terrain[tileAt(this.scene, x, y)];
    const sweep = (extra, visit) => {
      for (let y = top; y < top + high + extra; y++) for (let x = left; x < left + wide + extra; x++) visit(x, y);
    };
    const meeting = (x, y) => [groundAt(x - 1, y - 1), groundAt(x, y - 1), groundAt(x, y), groundAt(x - 1, y)];
    const bits = (values, holds) => values.reduce((sum, value, place) => sum | holds(value, place) << place, 0);
    const onCorner = (x, y, key, paint) => pen.drawImage(sprite(key, size, paint), (x - 0.5) * size, (y - 0.5) * size);

    sweep(0, (x, y) => {
      const ground = groundAt(x, y);
      if (ground === UNSEEN) return;
      pen.fillStyle = GROUND_COLOURS[isWet(ground) ? OCEAN : ground];
      pen.fillRect(x * size, y * size, size, size);
    });
    sweep(1, (x, y) => {
      // A tile that is unseen or off the map is taken to be like its neighbour, so that no coast is made up.
      const four = meeting(x, y).map((_, corner, all) => [0, 1, 3, 2].map((turn) => all[corner ^ turn]).find((ground) => ground >= 0));
      if (four[0] === undefined) return;
      const wet = bits(four, isWet);
      four.forEach((ground, corner) => {
        const [next, opposite, last] = [1, 2, 3].map((turn) => four[(corner + turn) % 4]);
        if (isWet(next) || isWet(last) || next === ground || !(isWet(ground) || (next === last && next === opposite))) return;
        const [dx, dy] = CORNERS[corner];
        onCorner(x, y, `corner ${corner} ${next}`, (pen) => fill(pen, `M${16 + 16 * dx} 16Q16 16 16 ${16 + 16 * dy}V16Z`, GROUND_COLOURS[next]));
      });
      if (wet !== 0 && wet !== 15) onCorner(x, y, `coast ${wet}`, (pen) => paintCoast(pen, wet));
    });
    sweep(0, (x, y) => {
      const [ground, works] = [groundAt(x, y), features[tileAt(this.scene, x, y)] & (size < 24 ? RESOURCE - 1 : 2 * RESOURCE - 1)];
      if (ground === UNSEEN || (ground === OCEAN && !works && (x * 7 + y * 11) % 9)) return;
      const links = (holds) => bits(DIRECTIONS, ([dx, dy], way) => holds(tileAt(this.scene, x + dx, y + dy), way));
      const rivers = ground === RIVER ? links((tile, way) => way % 2 === 0 && (terrain[tile] === RIVER || isWet(terrain[tile]))) : 0;
      const paved = works & ROAD ? links((tile) => features[tile] & ROAD) : 0;
      const roads = paved & ~(0b10101010 & (paved << 1 | paved >> 1 | paved << 7)); // a corner that is already turned needs no diagonal
      const picture = sprite(`tile ${ground} ${works} ${rivers} ${roads}`, size, (pen) => paintScenery(pen, ground, works, rivers, roads));
      pen.drawImage(picture, x * size, y * size);
    });
    if (size >= 24) {
      pen.fillStyle = "#0b152014";
      for (let x = left; x < left + wide; x++) pen.fillRect(x * size, top * size, 1, high * size);
      for (let y = top; y < top + high; y++) pen.fillRect(left * size, y * size, wide * size, 1);
    }
    sweep(0, (x, y) => groundAt(x, y) === UNSEEN && pen.clearRect(x * size, y * size, size, size));
    return pen.canvas;
  }
}

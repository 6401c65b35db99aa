// Drawing a position. Everything on a tile is drawn in coordinates from 0 to 32.

const INK = "#16202b";
const PLANS = { 0: ["develop", "#3ddc84"], 1: ["attack", "#ff4d4d"], 2: ["defend", "#4da3ff"], 5: ["overseas", "#ffd84d"] };
const ROLE_COLOURS = ["#3ddc84", "#ff4d4d", "#4da3ff", "#c77dff", "#ffffff", "#ffd84d", "#ff9f43"];
const DIRECTIONS = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

class Painter {
  constructor(canvas, land, position) {
    Object.assign(this, { land, position, pen: canvas.getContext("2d") });
    canvas.width = land.width;
    canvas.height = land.height;
  }

  on(tile) {
    const [x, y] = this.position.xy(tile);
    this.pen.setTransform(ART.tile / 32, 0, 0, ART.tile / 32, x * ART.tile, y * ART.tile);
  }

  fill(tile, colour) {
    this.on(tile);
    this.pen.fillStyle = colour;
    this.pen.fillRect(0, 0, 32, 32);
  }

  polygon(points, colour, x = 0, y = 0) {
    this.pen.beginPath();
    for (const [dx, dy] of points) this.pen.lineTo(x + dx, y + dy);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  outline(trace, fill, stroke, width) {
    this.pen.beginPath();
    trace(this.pen);
    Object.assign(this.pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, lineCap: "round" });
    if (fill) this.pen.fill();
    this.pen.stroke();
  }

  line(dx, dy, colour, width) {
    this.outline((pen) => { pen.moveTo(16, 16); pen.lineTo(16 + dx, 16 + dy); }, null, colour, width);
  }

  arrow(from, to, colour) {
    const { width, wrap } = this.position.replay;
    const [[x0, y0], [x1, y1]] = [this.position.xy(from), this.position.xy(to)];
    const dx = wrap ? x1 - x0 - width * Math.round((x1 - x0) / width) : x1 - x0;
    this.on(from);
    this.line(32 * dx, 32 * (y1 - y0), colour, 2);
  }

  text(words, colour, size, x = 16, y = 17) {
    Object.assign(this.pen, { fillStyle: colour, font: `bold ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    this.pen.fillText(words, x, y);
  }

  inkOn(colour) {
    return parseInt(colour.slice(1, 3), 16) + parseInt(colour.slice(3, 5), 16) > 400 ? INK : "white";
  }

  // `shown` says which tiles' pieces may be drawn; `layers` is the set of overlays that are on.
  draw(seat, layers, shown) {
    this.pen.resetTransform();
    this.pen.drawImage(this.land, 0, 0);
    this.position.terrain.forEach((_, tile) => this.ground(tile));
    for (const layer of ["regions", "passability", "plans", "fog_map", "fog"]) if (layers.has(layer)) this[layer](seat, shown);
    for (const layer of ["targets", "teams"]) if (layers.has(layer)) this[layer](seat);
    const stacks = this.position.stacks();
    for (const [tile, units] of stacks) if (shown(tile) && !this.position.cities.some((city) => city.tile === tile)) this.stack(tile, units);
    for (const city of this.position.cities) if (shown(city.tile)) this.city(city, stacks.has(city.tile));
    for (const [what, , , tile] of this.position.frame.events) {
      if (!["won", "lost", "captured", "destroyed", "nuclear"].includes(what) || !shown(tile)) continue;
      this.on(tile);
      this.outline((pen) => pen.arc(16, 16, what === "nuclear" ? 48 : 20, 0, 7), null, "#fff3b0", 3);
    }
  }

  ground(tile) {
    const { terrain, features, replay } = this.position;
    if (terrain[tile] !== replay.terrain[tile]) {
      this.on(tile);
      this.outline((pen) => pen.roundRect(2, 2, 28, 28, 8), ART.terrain[terrain[tile]], "transparent", 1);
      const [colour, shape, places] = ART.scenery[terrain[tile]] ?? [, , []];
      for (const place of places) this.polygon(shape, colour, ...place);
    }
    const works = features[tile];
    if (!(works & (RESOURCE - 1))) return;
    this.on(tile);
    if (works & IRRIGATION) for (const y of [7, 13, 19, 25]) this.polygon([[5, 0], [27, 0], [27, 1.6], [5, 1.6]], "#4c8f4a88", 0, y);
    if (works & ROAD) {
      const paved = DIRECTIONS.map(([dx, dy]) => features[this.position.shifted(tile, dx, dy)] & ROAD);
      const colour = works & RAILROAD ? "#3b3632" : "#8d6b42";
      this.line(0.1, 0, colour, 3);
      DIRECTIONS.forEach(([dx, dy], way) => {
        if (paved[way] && !(way % 2 && (paved[way - 1] || paved[(way + 1) % 8]))) this.line(16 * dx, 16 * dy, colour, 1.8);
      });
    }
    if (works & MINE) this.polygon([[-4, 3], [-3, -2], [0, -4], [3, -2], [4, 3]], "#2e2a26", 24, 9);
    if (works & FORTRESS) this.outline((pen) => pen.rect(4, 4, 24, 24), null, "#5b5349", 2);
    if (works & HUT) this.polygon([[0, -7], [8, 0], [5, 0], [5, 6], [-5, 6], [-5, 0], [-8, 0]], "#7a4d24", 16, 16);
  }

  stack(tile, units) {
    const colour = ART.seats[units[0].owner];
    this.on(tile);
    for (const shift of units.length > 1 ? [3, 0] : [0]) this.outline((pen) => pen.arc(16 + shift, 16 + shift, 11.5, 0, 7), colour, INK, 1.5);
    this.polygon(ART.glyphs[units[0].role], this.inkOn(colour));
  }

  city({ tile, owner, size, walls, capital, riot }, manned) {
    const colour = ART.seats[owner];
    this.on(tile);
    this.outline((pen) => pen.roundRect(2, 2, 28, 28, 5), colour, walls ? "#d8d2c4" : manned ? INK : colour, walls ? 4 : 2);
    if (capital) this.polygon([[1, 1], [12, 1], [1, 12]], "#ffe27a");
    this.text(riot ? "!" : size, this.inkOn(colour), 18);
  }

  regions() {
    const { land_regions: land, water_regions: water } = this.position.replay;
    land.forEach((region, tile) => {
      if (region) this.fill(tile, `hsl(${region * 137} 80% 60% / .6)`);
      else if (water[tile]) this.fill(tile, `hsl(${180 + ((water[tile] * 37) % 100)} 70% 25% / .6)`);
    });
  }

  passability() {
    this.position.passability.forEach((word, tile) => {
      const [walk, sail] = [!(word & 17), !(word & 33)];
      this.fill(tile, walk && sail ? "#7fd4ffb0" : sail ? "#0b2f6bb0" : !walk ? "#c0262db0" : word & 2 ? "#d99a00b0" : "#2fa84fb0");
    });
  }

  plans(seat) {
    const plans = new Map(this.position.frame.seats[seat].tables.map(([continent, , , , plan]) => [continent, PLANS[plan]]));
    this.position.replay.land_regions.forEach((region, tile) => {
      if (plans.get(region)) this.fill(tile, plans.get(region)[1] + "66");
    });
  }

  fog_map(seat) {
    const { fogMaps, blocksWide, replay } = this.position;
    for (const [block, marks] of fogMaps[seat]) {
      if (!marks) continue;
      this.on(BLOCK * (Math.floor(block / blocksWide) * replay.width + (block % blocksWide)));
      this.outline((pen) => pen.rect(1, 1, 126, 126), marks & 1 ? "#ffffff44" : "#ffffff18", "#ffffffaa", 1.5);
      ROLE_COLOURS.forEach((colour, role) => {
        if (marks & (2 << role)) this.outline((pen) => pen.arc(10 + 14 * role, 10, 5, 0, 7), colour, INK, 1);
      });
    }
  }

  fog(seat, shown) {
    this.position.scouted[seat].forEach((known, tile) => {
      if (!shown(tile)) this.fill(tile, known ? "#11161d70" : "#11161d");
    });
  }

  targets(seat) {
    for (const unit of this.position.units.values()) {
      if (unit.owner === seat && unit.destination >= 0) this.arrow(unit.tile, unit.destination, ROLE_COLOURS[unit.role] + "cc");
    }
    for (const [tile, kind, priority] of this.position.frame.seats[seat].targets) {
      this.on(tile);
      this.outline((pen) => pen.arc(16, 16, 12 + 2 * priority, 0, 7), null, ROLE_COLOURS[kind], 2.5);
    }
  }

  teams(seat) {
    for (const [id, , , target] of this.position.frame.seats[seat].teams) {
      for (const unit of this.position.units.values()) {
        if (unit.team !== id) continue;
        if (target >= 0) this.arrow(unit.tile, target, teamColour(id));
        this.on(unit.tile);
        this.outline((pen) => pen.arc(16, 16, 17, 0, 7), null, teamColour(id), 5);
      }
    }
  }
}

function teamColour(id) {
  return `hsl(${id * 137} 100% 75%)`;
}

// One picture of the map: the ground, the marks under the pieces, the pieces, their names, and the marks over them.

const MARK_COLOURS = { accent: "#ffffff", good: "#5df08f", bad: "#ff5a52", warn: "#ffd84d" }; // the ground is the same in both themes
const SMALLEST_NAMED_TILE = 9;
const SMALLEST_TILE_WITH_WORK = 26;

const colourOfMark = ({ colour = "accent" }) => MARK_COLOURS[colour] ?? colour;
const isClear = ([x, y, w, h], boxes) => boxes.every(([a, b, c, d]) => x >= a + c || a >= x + w || y >= b + d || b >= y + h);
const square = ({ x, y }, half) => `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}Z`;

function rays(x, y, reach) {
  return DIRECTIONS.map(([dx, dy]) => {
    const [east, south] = [dx, dy].map((step) => (step * reach) / Math.hypot(dx, dy));
    return `M${x + east} ${y + south}l${0.4 * east} ${0.4 * south}`;
  }).join("");
}

class Painter {
  constructor(canvas, camera) {
    Object.assign(this, { camera, pen: canvas.getContext("2d"), land: new Land(), tints: new WeakMap() });
  }

  draw({ scene, stacks, cities, marks, selection, cursor, hovered }) {
    const { pen, camera } = this;
    const all = [...marks.values()].flat();
    Object.assign(this, { scene, stacks, cities, pinned: [] });
    this.ratio = pen.canvas.width / camera.width;
    pen.reset();
    this.ground(all.filter((mark) => mark.plane));
    pen.scale(this.ratio, this.ratio);
    for (const kind of ["tile", "area", "path"]) for (const mark of all) if (mark[kind]) this[kind](mark);
    if (hovered) stroke(pen, square(camera.pointOf(hovered), camera.size / 2), "#ffffffaa", 1.5);
    this.names();
    for (const [tile, units] of stacks) if (!cities.has(tile)) this.stack(units[0], units);
    for (const [tile, city] of cities) this.city(city, stacks.get(tile));
    if (selection) this.selected(selection, stacks.get(tileAt(scene, ...selection.at)));
    for (const kind of ["ring", "burst", "pin"]) for (const mark of all) if (mark[kind]) this[kind](mark);
    if (cursor) this.edged(square(camera.pointOf(cursor), Math.max(5, camera.size / 2)), "#ffffff", 2, [5, 3]);
  }

  // A map that wraps is cut open at the point furthest from the middle of the screen, so no tile shows twice.
  ground(planes) {
    const { pen, camera, land, ratio, scene } = this;
    const size = camera.size * ratio;
    const [wide, middle] = [scene.width * size, pen.canvas.width / 2];
    const [left, top] = [middle - camera.x * size, pen.canvas.height / 2 - camera.y * size];
    pen.save();
    pen.rect(Math.round(scene.wrap ? middle - wide / 2 : left), Math.round(top), Math.round(wide), Math.round(scene.height * size));
    pen.clip();
    for (const edge of scene.wrap ? [left - wide, left, left + wide] : [left]) {
      if (edge >= Math.min(2 * middle, middle + wide / 2) && scene.wrap) continue;
      if (edge + wide <= Math.max(0, middle - wide / 2) && scene.wrap) continue;
      land.draw(pen, edge, top, size);
      if (scene.in_sight) drawPlane(pen, land.outOfSight(), edge, top, size);
      for (const mark of planes) {
        if (!this.tints.has(mark)) this.tints.set(mark, planePicture(scene, mark.plane));
        drawPlane(pen, this.tints.get(mark), edge, top, size);
      }
    }
    pen.strokeStyle = "#80889055";
    pen.lineWidth = 2 * ratio;
    pen.stroke();
    pen.restore();
  }

  piece(paint, { at, owner }, look, wide) {
    const point = this.camera.pointOf(at);
    if (!this.camera.shows(point, -wide)) return;
    const picture = pieceSprite(paint, ownerOf(owner, this.scene), look, wide, this.ratio);
    const corner = (middle) => Math.round(middle * this.ratio - picture.width / 2) / this.ratio;
    this.pen.drawImage(picture, corner(point.x), corner(point.y), picture.width / this.ratio, picture.width / this.ratio);
  }

  stack(top, units) {
    const count = units.filter((unit) => unit.owner === top.owner && unit.seen === top.seen).length;
    this.piece(paintUnit, top, unitLook(top, count), Math.round(Math.max(5, this.camera.size * 0.86, Math.min(13, this.camera.size * 1.1))));
  }

  get citySize() {
    return Math.round(Math.max(this.camera.size * 0.88, Math.min(18, 7 + this.camera.size * 0.8)));
  }

  city(city, units = []) {
    this.piece(paintCity, city, cityLook(city, garrisonOf(city, units)), this.citySize);
  }

  // The larger cities are named first, and a name that would cover another, or a city, is left out. It goes
  // above its city if that keeps it clear of units.
  names() {
    const { pen, camera, citySize } = this;
    if (camera.size < SMALLEST_NAMED_TILE) return;
    const font = clamp(camera.size * 0.36, 10, 14);
    const shown = this.scene.cities.map((city) => [city, camera.pointOf(city.at)]).filter(([, point]) => camera.shows(point, -60));
    const taken = shown.map(([, { x, y }]) => [x - citySize / 2, y - citySize / 2, citySize, citySize]);
    const units = Array.from(this.stacks.values(), ([{ at }]) => camera.pointOf(at)).map(({ x, y }) => [x - 4, y - 4, 8, 8]);
    for (const [city, { x, y }] of shown.sort(([a], [b]) => !!b.capital - !!a.capital || b.size - a.size)) {
      const lines = [[city.name, font, "#ffffff", 700], [city.making, font - 1.5, "#ffe9a8", 500]];
      for (let count = city.making && camera.size >= SMALLEST_TILE_WITH_WORK ? 2 : 1; count > 0; count--) {
        const wide = Math.max(...lines.slice(0, count).map(([words, size, , weight]) => (setFont(pen, size, weight), pen.measureText(words).width)));
        const high = count * font + 3;
        const tops = [y + citySize * 0.62, y - citySize * 0.68 - high];
        const free = tops.map((top) => [x - wide / 2 - 3, top, wide + 6, high]).filter((each) => isClear(each, taken));
        const box = free.find((each) => isClear(each, units)) ?? free[0];
        if (!box) continue;
        taken.push(box);
        this.plate(box, "#101820b8");
        lines.slice(0, count).forEach(([words, ...style], line) => write(pen, words, x, box[1] + 1.5 + (line + 0.5) * font, ...style));
        break;
      }
    }
  }

  plate(box, colour) {
    this.pen.beginPath();
    this.pen.roundRect(...box, 4);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  selected({ at, id }, units = []) {
    const unit = id === undefined ? undefined : units.find((each) => each.id === id);
    if (unit) this.stack(unit, units);
    const { x, y } = this.camera.pointOf(at);
    const half = Math.max(9, this.camera.size * 0.6);
    const brackets = CORNERS.map(([dx, dy]) => `M${x + dx * half * 0.45} ${y + dy * half}H${x + dx * half}V${y + dy * half * 0.45}`);
    this.edged(brackets.join(""), MARK_COLOURS.warn, 3);
  }

  // A dark edge keeps a line clear on any ground.
  edged(path, colour, width, dashes) {
    stroke(this.pen, path, "#101820b0", width + 2, dashes);
    stroke(this.pen, path, colour, width, dashes);
  }

  tile(mark) {
    this.area({ ...mark, area: [...mark.tile, 1, 1] });
  }

  area(mark) {
    const { pen, camera } = this;
    const [left, top, wide, high] = mark.area;
    const { x, y } = camera.pointOf([left + (wide - 1) / 2, top + (high - 1) / 2]);
    const [w, h] = [wide * camera.size - 2, high * camera.size - 2];
    const path = `M${x - w / 2} ${y - h / 2}h${w}v${h}h${-w}Z`;
    pen.globalAlpha = mark.dashed ? 0 : 0.3;
    fill(pen, path, colourOfMark(mark));
    pen.globalAlpha = 1;
    stroke(pen, path, colourOfMark(mark), 1.2, mark.dashed ? [4, 3] : []);
  }

  path(mark) {
    const { camera, scene } = this;
    if (mark.path.length < 2) return;
    const points = [camera.pointOf(mark.path[0])];
    mark.path.slice(1).forEach(([x, y], place) => {
      const [fromX, fromY] = mark.path[place];
      points.push({ x: points[place].x + camera.eastward(fromX, x) * camera.size, y: points[place].y + (y - fromY) * camera.size });
    });
    const [from, to] = points.slice(-2);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const back = (reach, turn = 0) => `${to.x - reach * Math.cos(angle + turn)} ${to.y - reach * Math.sin(angle + turn)}`;
    const [width, head] = [clamp(camera.size / 12, 1.5, 3), clamp(camera.size / 3, 6, 12)];
    const line = `M${points.slice(0, -1).map(({ x, y }) => `${x} ${y}`).join("L")}L${back(head / 2)}`;
    const seam = scene.wrap ? camera.pointOf(mark.path.at(-1)).x - to.x : 0;
    for (const shift of Math.abs(seam) > 1 ? [0, seam] : [0]) {
      this.pen.translate(shift, 0);
      this.edged(line, colourOfMark(mark), width, mark.dashed ? [6, 4] : []);
      outlined(this.pen, `M${back(0)}L${back(head, 0.5)}L${back(head, -0.5)}Z`, colourOfMark(mark), INK, 1);
      this.pen.translate(-shift, 0);
    }
  }

  ring(mark) {
    const { x, y } = this.camera.pointOf(mark.ring);
    this.edged(disc(x, y, Math.max(7, this.camera.size * 0.62) * (mark.scale ?? 1)), colourOfMark(mark), 2, mark.dashed ? [5, 3] : []);
  }

  burst(mark) {
    const { x, y } = this.camera.pointOf(mark.burst);
    this.edged(rays(x, y, Math.max(8, this.camera.size * 0.55) * (mark.scale ?? 1)), colourOfMark({ colour: "warn", ...mark }), 2.2);
  }

  pin(mark) {
    const { pen, camera } = this;
    const { x, y } = camera.pointOf(mark.pin);
    const tile = tileAt(this.scene, ...mark.pin);
    const isCovered = this.stacks.has(tile) || this.cities.has(tile);
    const middle = isCovered ? y - Math.max(8, camera.size / 2) - 6 : y;
    setFont(pen, 11);
    const wide = Math.max(16, pen.measureText(mark.text).width + 8);
    const box = [x - wide / 2 - 1, middle - 9, wide + 2, 18];
    if (mark.optional && !isClear(box, this.pinned)) return;
    this.pinned.push(box);
    this.plate(box, INK);
    this.plate([x - wide / 2, middle - 8, wide, 16], colourOfMark(mark));
    write(pen, mark.text, x, middle, 11, inkOn(colourOfMark(mark)));
  }

  overview(canvas) {
    const { camera, scene } = this;
    const size = 176 / Math.max(scene.width, scene.height);
    const pen = Object.assign(canvas, { width: scene.width * size, height: scene.height * size }).getContext("2d");
    pen.drawImage(this.land.miniature(), 0, 0, canvas.width, canvas.height);
    for (const { at: [x, y], owner } of scene.cities) {
      outlined(pen, square({ x: (x + 0.5) * size, y: (y + 0.5) * size }, 2), ownerOf(owner, scene).colour, INK, 0.6);
    }
    const [wide, high] = [camera.width, camera.height].map((room) => (room / camera.size) * size);
    for (const turn of scene.wrap ? [-1, 0, 1] : [0]) {
      const frame = `M${(camera.x + turn * scene.width) * size - wide / 2} ${camera.y * size - high / 2}h${wide}v${high}h${-wide}Z`;
      stroke(pen, frame, INK, 3);
      stroke(pen, frame, "#ffffff", 1.5);
    }
  }
}

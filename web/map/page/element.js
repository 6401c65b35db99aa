// The map as a page uses it. map.js describes the scene, the marks and the events.

const BUTTON_ICONS = {
  "Zoom in": "M12 5V19M5 12H19",
  "Zoom out": "M5 12H19",
  "Whole map": "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15",
  Legend: "M7.5 8.5Q7.5 4 12 4T16.5 8Q16.5 10.5 14 11.7T12 15.5M12 20V20.1",
};
const FRAMED_TILE = 44; // the largest size at which it first shows what has been seen

class GameMap extends EventTarget {
  constructor(root, { tooltip = true, describe } = {}) {
    super();
    Object.assign(this, { root, tooltip, describe, marks: new Map(), camera: new Camera(), cursor: [0, 0], hovered: null });
    this.canvas = Object.assign(element("canvas", "map-canvas"), {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The map. The arrows move a cursor, Enter picks its tile, plus and minus zoom, and 0 shows the whole map.",
    });
    this.inset = Object.assign(element("canvas", "map-overview"), { hidden: true, ariaHidden: "true" });
    this.tip = Object.assign(element("div", "map-tip card"), { hidden: true });
    this.key = Object.assign(element("div", "map-key card"), { hidden: true, tabIndex: 0, role: "region", ariaLabel: "Legend" });
    this.voice = Object.assign(element("div", "visually-hidden"), { ariaLive: "polite" });
    const actions = [() => this.zoom(ZOOM_STEP), () => this.zoom(1 / ZOOM_STEP), () => this.fit(), () => this.toggleLegend()];
    this.buttons = element("div", "map-buttons", ...Object.entries(BUTTON_ICONS).map(([title, path], place) => {
      const innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
      return Object.assign(element("button", ""), { type: "button", title, ariaLabel: title, innerHTML, onclick: actions[place] });
    }));
    root.classList.add("game-map");
    root.prepend(this.canvas, this.inset, this.tip, this.buttons, this.key, this.voice);
    root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.key.hidden) return;
      this.toggleLegend();
      event.preventDefault();
    });
    this.painter = new Painter(this.canvas, this.camera);
    new ResizeObserver(() => this.resized()).observe(root);
  }

  show(scene) {
    const isFirst = !this.scene;
    const isNew = isFirst || scene.width !== this.scene.width || scene.height !== this.scene.height;
    const tileOf = ({ at }) => tileAt(scene, ...at);
    const inOrder = scene.units.toSorted((a, b) => (b.seen ?? 1e9) - (a.seen ?? 1e9) || (b.defence ?? 0) - (a.defence ?? 0));
    this.scene = this.camera.scene = scene;
    this.stacks = Map.groupBy(inOrder, tileOf);
    this.cities = new Map(scene.cities.map((city) => [tileOf(city), city]));
    this.painter.land.show(scene);
    if (isFirst) for (const follow of [followPointers, followKeys]) follow(this);
    if (isNew) {
      this.cursor = [scene.width >> 1, scene.height >> 1];
      this.isFramed = false;
      this.resized();
    }
    this.voice.textContent = ""; // it spoke of another scene
    this.showTip();
    this.redraw();
  }

  at([x, y]) {
    const { terrain, features, in_sight: inSight } = this.scene;
    const tile = tileAt(this.scene, x, y);
    const [city = null, units = []] = [this.cities.get(tile), this.stacks.get(tile)];
    return {
      at: [x, y],
      terrain: TERRAIN[terrain[tile]] ?? null,
      features: FEATURES.filter((_, bit) => features[tile] >> bit & 1),
      inSight: !inSight || !!inSight[tile],
      city,
      units,
      garrison: city ? garrisonOf(city, units) : 0,
    };
  }

  select(at, id) {
    this.selection = at && { at, id };
    this.cursor = at ?? this.cursor;
    this.redraw();
  }

  mark(name, marks) {
    this.marks.set(name, marks ?? []);
    this.redraw();
  }

  reveal(at) {
    const { camera } = this;
    if (!camera.showsAll && !camera.shows(camera.pointOf(at), Math.min(1.5 * camera.size, camera.width / 4, camera.height / 4))) this.centre(at);
  }

  centre([x, y], size) {
    this.camera.moveTo(x + 0.5, y + 0.5, size);
    this.moved();
  }

  fit() {
    this.camera.moveTo(this.scene.width / 2, this.scene.height / 2, 0);
    this.moved();
  }

  // All that has been seen, as large as it fits.
  frame() {
    if (!this.scene.terrain.includes(UNSEEN)) return this.fit();
    const { middle, wide, high } = this.painter.land.explored();
    this.centre(middle, Math.min(FRAMED_TILE, this.camera.sizeFor(wide + 2, high + 2)));
  }

  zoom(factor) {
    const { camera } = this;
    const anchor = this.hasCursor ? this.cursor : this.selection?.at;
    const point = anchor && camera.pointOf(anchor);
    camera.zoomAbout(factor, point && camera.shows(point, 0) ? point : { x: camera.width / 2, y: camera.height / 2 });
    this.moved();
  }

  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  pointOf(at) {
    const [{ x, y }, box] = [this.camera.pointOf(at), this.canvas.getBoundingClientRect()];
    return { x: box.left + x, y: box.top + y };
  }

  legend() {
    return legendOf(this.scene);
  }

  toggleLegend() {
    this.key.hidden = !this.key.hidden;
    this.buttons.lastChild.ariaPressed = !this.key.hidden;
    this.key.replaceChildren(this.key.hidden ? "" : this.legend());
  }

  // The rest is for the component's own files.

  act(type, at, via) {
    if (!at) return;
    this.cursor = at;
    this.showCursor(via === "keyboard");
    this.dispatchEvent(new CustomEvent(type, { detail: { ...this.at(at), via } }));
  }

  hover(at, via) {
    if (String(at) === String(this.hovered)) return;
    this.hovered = at;
    this.showTip();
    this.redraw();
    this.dispatchEvent(new CustomEvent("hover", { detail: at && { ...this.at(at), via } }));
  }

  showCursor(shown) {
    if (this.hasCursor && !shown) this.hover(null);
    this.hasCursor = shown;
    this.redraw();
  }

  moveCursor(dx, dy) {
    const { width, height, wrap } = this.scene;
    const [x, y] = this.cursor;
    this.cursor = [wrap ? (x + dx + width) % width : clamp(x + dx, 0, width - 1), clamp(y + dy, 0, height - 1)];
    this.showCursor(true);
    this.reveal(this.cursor);
    this.hover(this.cursor, "keyboard");
    this.voice.textContent = this.linesOn(this.cursor).join(". ");
  }

  linesOn(at) {
    const spot = this.at(at);
    const lines = describeSpot(spot, this.scene);
    return this.describe?.(spot, lines) ?? lines;
  }

  showTip() {
    const { tip, camera, hovered } = this;
    tip.hidden = !(this.tooltip && hovered);
    if (tip.hidden) return;
    tip.replaceChildren(...this.linesOn(hovered).map((line) => element("div", "", line)));
    const { x, y } = camera.pointOf(hovered);
    const gap = camera.size / 2 + 8;
    const beside = (middle, extent, room) => Math.max(0, middle + gap + extent <= room ? middle + gap : middle - gap - extent);
    tip.style.translate = `${beside(x, tip.offsetWidth, camera.width)}px ${beside(y, tip.offsetHeight, camera.height)}px`;
  }

  moved() {
    this.hover(null);
    this.redraw();
  }

  resized() {
    const { camera, canvas, scene, root: { clientWidth: width, clientHeight: height } } = this;
    if (!scene || !width || !height) return;
    const showedAll = camera.showsAll;
    Object.assign(camera, { width, height });
    Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
    if (this.isFramed) camera.moveTo(camera.x, camera.y, showedAll ? 0 : camera.size);
    else this.frame();
    this.isFramed = true;
    this.draw();
  }

  redraw() {
    this.request ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.request);
    this.request = null;
    if (!this.isFramed) return;
    this.painter.draw({ ...this, cursor: this.hasCursor && this.cursor });
    const { middle, wide, high } = this.painter.land.explored();
    this.inset.hidden = this.camera.size < 1.3 * this.camera.smallest || this.camera.holds(middle, wide, high);
    if (!this.inset.hidden) this.painter.overview(this.inset);
  }
}

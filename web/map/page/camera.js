// Which part of the map is on the screen. Places are in tiles, and points in CSS pixels from the element's corner.

const LARGEST_TILE = 96;
const MARGIN = 12; // round the whole map, for the pieces on its edge

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

class Camera {
  constructor() {
    Object.assign(this, { x: 0, y: 0, size: 1, width: 0, height: 0 });
  }

  // The size of a tile at which so many fit on the screen.
  sizeFor(wide, high) {
    return clamp(Math.min((this.width - MARGIN) / wide, (this.height - MARGIN) / high), 0.1, LARGEST_TILE);
  }

  get smallest() {
    return this.sizeFor(this.scene.width, this.scene.height);
  }

  get showsAll() {
    return this.size <= this.smallest * 1.001;
  }

  moveTo(x, y, size = this.size) {
    const { width, height, wrap } = this.scene;
    this.size = clamp(size, this.smallest, LARGEST_TILE);
    // Zoomed in, it may go a little past the edge, so that no tile is stuck under a button.
    const within = (centre, tiles, room) => {
      const slack = tiles * this.size <= room ? 0 : (tiles * this.size - room) / 2 + 56;
      return clamp(centre, tiles / 2 - slack / this.size, tiles / 2 + slack / this.size);
    };
    this.x = wrap ? ((x % width) + width) % width : within(x, width, this.width);
    this.y = within(y, height, this.height);
  }

  zoomAbout(factor, point) {
    const size = clamp(this.size * factor, this.smallest, LARGEST_TILE);
    const shift = 1 / this.size - 1 / size;
    this.moveTo(this.x + (point.x - this.width / 2) * shift, this.y + (point.y - this.height / 2) * shift, size);
  }

  // The short way round a map that wraps.
  eastward(from, to) {
    const { width, wrap } = this.scene;
    return wrap ? to - from - width * Math.round((to - from) / width) : to - from;
  }

  // Of a tile's centre.
  pointOf([x, y]) {
    return { x: this.width / 2 + this.eastward(this.x, x + 0.5) * this.size, y: this.height / 2 + (y + 0.5 - this.y) * this.size };
  }

  placeOf(point) {
    const { width, wrap } = this.scene;
    const east = (point.x - this.width / 2) / this.size;
    const tile = tileAt(this.scene, Math.floor(this.x + east), Math.floor(this.y + (point.y - this.height / 2) / this.size));
    return tile < 0 || (wrap && Math.abs(east) > width / 2) ? null : [tile % width, Math.floor(tile / width)];
  }

  // Whether a block of tiles is wholly on the screen.
  holds(middle, wide, high) {
    const { x, y } = this.pointOf(middle);
    return [-0.5, 0.5].every((way) => this.shows({ x: x + way * wide * this.size, y: y + way * high * this.size }, 0));
  }

  shows(point, margin) {
    return point.x >= margin && point.x <= this.width - margin && point.y >= margin && point.y <= this.height - margin;
  }
}

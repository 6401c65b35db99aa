// The position at a frame, built up from the replay's changes.

const [ROAD, RAILROAD, IRRIGATION, MINE, FORTRESS, HUT, RESOURCE] = [1, 2, 4, 8, 16, 32, 64];
const BLOCK = 4;

class Position {
  constructor(replay) {
    this.replay = replay;
    this.blocksWide = Math.ceil(replay.width / BLOCK);
    this.rewind();
  }

  rewind() {
    const { terrain, features, passability, frames } = this.replay;
    Object.assign(this, { terrain: [...terrain], features: [...features], passability: [...passability] });
    this.units = new Map();
    this.scouted = frames[0].seats.map(() => new Uint8Array(terrain.length));
    this.fogMaps = frames[0].seats.map(() => new Map());
    this.place = -1;
  }

  seek(place) {
    if (place < this.place) this.rewind();
    while (this.place < place) this.apply(this.replay.frames[++this.place]);
  }

  apply(frame) {
    this.frame = frame;
    for (const [tile, ...values] of frame.tiles) [this.terrain[tile], this.features[tile], this.passability[tile]] = values;
    for (const [id, tile, owner, type, team, destination] of frame.units) {
      const [name, role, attack, defence, sight] = this.replay.unit_types[type];
      this.units.set(id, { tile, owner, team, destination, name, role, attack, defence, sight });
    }
    for (const id of frame.gone) this.units.delete(id);
    this.cities = frame.cities.map(([tile, owner, size, item, walls, capital, riot]) => ({ tile, owner, size, item, walls, capital, riot }));
    frame.seats.forEach((seat, number) => {
      for (const tile of seat.scouted) this.scouted[number][tile] = 1;
      for (const [block, marks] of seat.fog_map) this.fogMaps[number].set(block, marks);
    });
  }

  xy(tile) {
    return [tile % this.replay.width, Math.floor(tile / this.replay.width)];
  }

  shifted(tile, dx, dy) {
    const { width, height, wrap } = this.replay;
    const [x, y] = this.xy(tile);
    if (y + dy < 0 || y + dy >= height || (!wrap && (x + dx < 0 || x + dx >= width))) return -1;
    return (y + dy) * width + ((x + dx + width) % width);
  }

  // The tiles that a seat and its allies have in sight.
  inSight(seat) {
    const sight = new Set();
    const lends = (owner) => owner === seat || this.frame.seats[owner]?.regard[seat] === 2;
    for (const { tile, owner, sight: reach = 2 } of [...this.cities, ...this.units.values()]) {
      if (!lends(owner)) continue;
      for (let dy = -reach; dy <= reach; dy++) for (let dx = -reach; dx <= reach; dx++) sight.add(this.shifted(tile, dx, dy));
    }
    return sight;
  }

  // By tile, the best defender first.
  stacks() {
    const stacks = new Map();
    for (const unit of [...this.units.values()].sort((a, b) => b.defence - a.defence)) {
      stacks.set(unit.tile, [...(stacks.get(unit.tile) ?? []), unit]);
    }
    return stacks;
  }
}

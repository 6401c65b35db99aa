// The game at one frame, built up from the replay's changes: all of it, or one seat's side.
// The rest of the page reads a position and never the replay, so this file is where the fog is kept.

const [UNSEEN, NOWHERE, IN_SIGHT, ALLIED] = [-1, -1, -1, 2];
const [OBSTRUCTED, BESIDE_CITY, NO_WALKING, NO_SAILING] = [1, 2, 16, 32]; // bits of the passability map
const CITY_SIGHT = 2;
const MEMORY_TURNS = 24;

// A row that has only its first entry is removed.
function absorb(table, rows = []) {
  for (const each of rows) each.length > 1 ? table.set(each[0], each) : table.delete(each[0]);
}

class Position {
  #replay;

  constructor(replay, words) {
    const { width, height, wrap, frames, players, policies, format } = replay;
    this.#replay = replay;
    Object.assign(this, { width, height, wrap, words, policies, side: null, place: Infinity, frames: frames.length });
    this.seats = players.map((_, seat) => seat);
    this.isOld = format < 2;
    this.hasGoal = ["goal", "time", "defeat"].includes(replay.cause);
    this.types = replay.unit_types.map(([type, role, attack, defence, sight]) => ({ type, role, attack, defence, sight }));
  }

  // The turn at whose end a frame was taken. The first frame has none.
  turnAt(place) {
    const { frames } = this.#replay;
    return place ? Math.max(frames[place - 1].turn, frames[place].turn - 1) : null;
  }

  get turn() {
    return this.turnAt(this.place);
  }

  xy(tile) {
    return [tile % this.width, Math.floor(tile / this.width)];
  }

  tileOf([x, y]) {
    return y * this.width + x;
  }

  steps([x0, y0], [x1, y1]) {
    const across = Math.abs(x1 - x0);
    return Math.max(this.wrap ? Math.min(across, this.width - across) : across, Math.abs(y1 - y0));
  }

  around([x, y], reach) {
    const tiles = [];
    for (let row = Math.max(0, y - reach); row <= Math.min(this.height - 1, y + reach); row++) {
      for (let column = x - reach; column <= x + reach; column++) {
        if (this.wrap || (column >= 0 && column < this.width)) tiles.push(row * this.width + ((column + this.width) % this.width));
      }
    }
    return tiles;
  }

  seek(place) {
    if (place < this.place) this.rewind();
    while (this.place < place) this.apply(this.#replay.frames[++this.place]);
    return this;
  }

  rewind() {
    const { terrain, features, passability } = this.#replay;
    this.place = -1;
    this.world = { terrain: Int8Array.from(terrain), features: Uint8Array.from(features), passability: Uint8Array.from(passability), units: new Map() };
    this.memories = this.seats.map(() => ({ missions: new Map(), blocks: new Map() }));
    this.out = new Set();
  }

  apply(frame) {
    const { terrain, features, passability, units } = this.world;
    for (const [tile, ...values] of frame.tiles) [terrain[tile], features[tile], passability[tile]] = values;
    absorb(units, frame.units);
    for (const id of frame.gone) units.delete(id);
    this.memories.forEach(({ missions, blocks }, seat) => {
      absorb(missions, frame.seats[seat].missions);
      absorb(blocks, frame.seats[seat].fog_map);
    });
    for (const [what, seat] of frame.events) if (what === "eliminated") this.out.add(seat);
    if (this.place > 0) return;
    // A record may begin in mid-game, when some are out already.
    const owners = new Set([...frame.cities.map((city) => city[1]), ...frame.units.map((unit) => unit[2])]);
    for (const seat of this.seats) if (!owners.has(seat)) this.out.add(seat);
  }

  // Whether a seat's own affairs may be shown.
  knows(seat) {
    return this.side === null || seat === this.side;
  }

  // The last frame of which anything may be told.
  get horizon() {
    return this.side === null ? this.frames - 1 : this.place;
  }

  standing(seat, place = this.place) {
    if (!this.knows(seat)) return null;
    const { score: points, gold, advances, government, regard } = this.#replay.frames[place].seats[seat];
    return { points, gold, advances, government, regard };
  }

  events() {
    return this.#replay.frames[this.place].events.map(([what, seat, other, tile, detail]) => ({ what, seat, other, tile, detail }));
  }

  cities() {
    return this.#replay.frames[this.place].cities.map(([tile, owner, size, item, walls, capital, rioting]) => (
      { at: this.xy(tile), name: this.words.cities[tile], owner, size, making: this.#replay.item_names[item], walls, capital, rioting }
    ));
  }

  units() {
    return Array.from(this.world.units.values(), ([id, tile, owner, type, team, destination]) => {
      const [, mission, target] = this.memories[owner]?.missions.get(id) ?? [];
      return { ...this.types[type], id, at: this.xy(tile), owner, team, destination, mission, target };
    });
  }

  ground() {
    return { terrain: this.world.terrain, features: this.world.features, in_sight: null };
  }

  scene() {
    const { width, height, wrap } = this;
    return { width, height, wrap, players: this.words.names, ...this.ground(), cities: this.cities(), units: this.units() };
  }

  lands() {
    return this.#replay.land_regions;
  }

  seas() {
    return this.#replay.water_regions;
  }

  passability() {
    return this.world.passability;
  }

  // Whether the replay has any of these for a seat: missions, decisions, plans, targets or teams.
  holds(seat, kind) {
    const has = (told) => (kind === "plans" ? told.tables.some((land) => land[4] >= 0) : told[kind]?.length);
    return this.#replay.frames.some((frame) => has(frame.seats[seat]));
  }

  decisions(seat, place = this.place) {
    return (this.knows(seat) && this.#replay.frames[place].seats[seat].decisions) || [];
  }

  blocks(seat) {
    return this.knows(seat) ? [...this.memories[seat].blocks.values()] : [];
  }

  // A script makes these from the true map, so a side has none. A Strategy policy's plans are its own.
  schemes(seat) {
    const { tables, targets = [], teams = [] } = this.#replay.frames[this.place].seats[seat];
    const plans = new Map(tables.map(([land, , , , plan]) => [land, plan]));
    const lands = this.#replay.land_regions;
    const planOn = (tile) => plans.get(Math.min(lands[tile], this.words.islets));
    if (this.side === null) return { planOn, targets, teams };
    return seat === this.side && seat in this.policies ? { planOn, targets: [], teams: [] } : null;
  }
}

class Side extends Position {
  #replay;

  constructor(replay, words, seat) {
    super(replay, words);
    this.#replay = replay;
    this.side = seat;
  }

  rewind() {
    super.rewind();
    const tiles = this.width * this.height;
    const planes = { terrain: new Int8Array(tiles).fill(UNSEEN), features: new Uint8Array(tiles), in_sight: new Uint8Array(tiles) };
    this.view = { planes, guessed: new Set(), cities: new Map(), units: new Map() };
  }

  apply(frame) {
    super.apply(frame);
    const { terrain, features, in_sight: inSight } = this.view.planes;
    const { tiles = [], sight = [], cities, units } = frame.seats[this.side].view ?? this.guess(frame);
    for (const [tile, ...values] of tiles) [terrain[tile], features[tile]] = values;
    for (const tile of sight) inSight[tile] ^= 1;
    absorb(this.view.cities, cities);
    absorb(this.view.units, units);
  }

  // An older replay has only the tiles that were explored, so sight is worked out from where the seat's pieces stand.
  guess(frame) {
    const { world, view, side } = this;
    const lends = (owner) => owner === side || frame.seats[owner]?.regard[side] === ALLIED;
    const units = [...world.units.values()];
    const inSight = new Set([
      ...frame.cities.filter((city) => lends(city[1])).flatMap(([tile]) => this.around(this.xy(tile), CITY_SIGHT)),
      ...units.filter((unit) => lends(unit[2])).flatMap(([, tile]) => this.around(this.xy(tile), 1)),
    ]);
    const isSighted = ([, tile, owner]) => inSight.has(tile) && owner !== side && owner <= this.seats.length;
    const before = this.turnAt(Math.max(0, this.place - 1)) ?? 0;
    const aged = (known) => [...known.slice(0, -1), known.at(-1) === IN_SIGHT ? before : known.at(-1)];
    const wasInSight = view.guessed;
    view.guessed = inSight;
    return {
      tiles: [...inSight, ...(frame.seats[side].scouted ?? [])].map((tile) => [tile, world.terrain[tile], world.features[tile]]),
      sight: [...wasInSight, ...inSight],
      cities: [
        ...[...view.cities.values()].map((city) => (inSight.has(city[0]) ? [city[0]] : aged(city))),
        ...frame.cities.filter(([tile, owner]) => inSight.has(tile) && owner !== side).map(([tile, owner, size, , walls]) => (
          [tile, owner, size, walls, units.filter((unit) => unit[1] === tile).length, IN_SIGHT]
        )),
      ],
      units: [
        ...[...view.units.values()].map(aged).map((unit) => (inSight.has(unit[1]) || this.turn - unit[4] >= MEMORY_TURNS ? [unit[0]] : unit)),
        ...units.filter(isSighted).map((unit) => [...unit.slice(0, 4), IN_SIGHT]),
      ],
    };
  }

  // As in sim/state/events.py. What a script notes of its teams is no part of a view.
  events() {
    return super.events().filter(({ what, seat, other }) => (
      seat === this.side ? what !== "team" && what !== "stalled" : this.words.public.includes(what) || (other === this.side && this.words.felt.includes(what))
    ));
  }

  cities() {
    const own = super.cities().filter(({ owner }) => owner === this.side);
    return own.concat(Array.from(this.view.cities.values(), ([tile, owner, size, walls, defenders, seen]) => (
      { at: this.xy(tile), name: this.words.cities[tile], owner, size, walls, defenders, seen: seen === IN_SIGHT ? null : seen }
    )));
  }

  units() {
    const isOwnOrder = this.side in this.policies;
    const own = super.units().filter(({ owner }) => owner === this.side);
    return [
      ...own.map((unit) => ({ ...unit, destination: isOwnOrder ? unit.destination : NOWHERE })),
      ...Array.from(this.view.units.values(), ([, tile, owner, type, seen]) => (
        { ...this.types[type], at: this.xy(tile), owner, seen: seen === IN_SIGHT ? null : seen }
      )),
    ];
  }

  ground() {
    return this.view.planes;
  }

  // Numbered afresh, since the game's numbers go by size.
  lands() {
    const numbers = new Map([[0, 0]]);
    return super.lands().map((land, tile) => {
      if (this.view.planes.terrain[tile] === UNSEEN) return 0;
      if (!numbers.has(land)) numbers.set(land, numbers.size);
      return numbers.get(land);
    });
  }

  // Two stretches are one sea only once the water between them has been seen.
  seas() {
    const isOpen = super.seas().map((sea, tile) => sea && this.view.planes.terrain[tile] !== UNSEEN);
    const seas = isOpen.map(() => 0);
    let found = 0;
    seas.forEach((_, first) => {
      if (!isOpen[first] || seas[first]) return;
      seas[first] = ++found;
      for (const waiting = [first]; waiting.length; ) {
        for (const tile of this.around(this.xy(waiting.pop()), 1)) {
          if (!isOpen[tile] || seas[tile]) continue;
          seas[tile] = found;
          waiting.push(tile);
        }
      }
    });
    return seas;
  }

  passability() {
    const words = Uint8Array.from(this.#replay.passability, (word) => word & ~BESIDE_CITY);
    for (const { at } of this.cities()) for (const tile of this.around(at, 1)) words[tile] |= BESIDE_CITY;
    return words;
  }
}

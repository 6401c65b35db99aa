// The game at one frame, built up from the replay's changes. side.js has what one seat knew of it.
// The rest of the page reads a position and never the replay, so these two files are where the fog is kept.

const [UNSEEN, NOWHERE, IN_SIGHT, NEVER] = [-1, -1, -1, -1];
const [AT_WAR, AT_PEACE, ALLIED] = [0, 1, 2];
const [OBSTRUCTED, BESIDE_CITY, NO_WALKING, NO_SAILING] = [1, 2, 16, 32]; // bits of the passability map

// A row that has only its first entry is removed.
function absorb(table, rows = []) {
  for (const each of rows) each.length > 1 ? table.set(each[0], each) : table.delete(each[0]);
}

// Ships arrive before anybody moves in their turn, so the last frame holds the end of one turn and the start of the next.
function withArrivalsApart(replay) {
  const last = replay.frames.at(-1);
  const count = last.events.filter(([what]) => what === "arrival").length;
  if (!count) return replay;
  const seats = last.seats.map((seat) => ({ ...seat, decisions: [], view: seat.view && { has_fog: seat.view.has_fog } }));
  const arrival = { ...last, seats, events: last.events.slice(-count), event_turns: undefined };
  return { ...replay, frames: [...replay.frames.slice(0, -1), { ...last, events: last.events.slice(0, -count) }, arrival] };
}

class Position {
  #replay;
  #made = new Map();

  constructor(replay, words) {
    const { width, height, wrap, frames, players, policies, format } = replay;
    this.#replay = replay;
    Object.assign(this, { width, height, wrap, words, policies, side: null, place: Infinity, frames: frames.length, firstTurn: frames[0].turn });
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

  // The frames that the timeline has room for.
  get span() {
    return this.frames;
  }

  // Whether the frame is new enough to hold research, buildings and spaceships.
  get isDetailed() {
    return this.#replay.frames[this.place].seats[0].units_made !== undefined;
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
    this.world = { terrain: Int8Array.from(terrain), features: Uint8Array.from(features), passability: Uint8Array.from(passability), units: new Map(), buildings: new Map() };
    this.memories = this.seats.map(() => ({ missions: new Map(), blocks: new Map(), advances: new Map() }));
    this.out = new Set();
  }

  apply(frame) {
    const { terrain, features, passability, units, buildings } = this.world;
    for (const [tile, ...values] of frame.tiles) [terrain[tile], features[tile], passability[tile]] = values;
    absorb(units, frame.units);
    for (const id of frame.gone) units.delete(id);
    absorb(buildings, frame.buildings);
    this.memories.forEach(({ missions, blocks, advances }, seat) => {
      for (const name of frame.seats[seat].known ?? []) advances.set(name, null);
      absorb(missions, frame.seats[seat].missions);
      absorb(blocks, frame.seats[seat].fog_map);
    });
    for (const { what, seat, detail, turn } of this.allEvents()) {
      if (what === "eliminated") this.out.add(seat);
      if (what === "advance") this.memories[seat]?.advances.set(detail, turn);
    }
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
    const { gold, advances, government, regard, study, units_made: unitsMade } = this.#replay.frames[place].seats[seat];
    return { gold, advances, government, regard, study, unitsMade };
  }

  points(seat, place = this.place) {
    return this.#replay.frames[place].seats[seat].score;
  }

  // `known` gives the turn on which each was learnt, or null if that is not known. `seen` is the turn that it is all as of.
  advances(seat) {
    return { known: this.memories[seat].advances, seen: null };
  }

  get goalProgress() {
    return this.#replay.frames[this.place].goal_progress ?? null;
  }

  // The race for space is public.
  get isRaceOpen() {
    return !!this.#replay.frames[this.place].is_race_open;
  }

  ship(seat) {
    const [structurals, components, modules, arrival, site] = this.#replay.frames[this.place].seats[seat].ship ?? [0, 0, 0, NEVER];
    const flight = arrival === NEVER ? null : { arrival, at: this.xy(site), city: this.words.cities[site] };
    return { parts: [structurals, components, modules], flight };
  }

  allEvents() {
    const { events, event_turns: turns } = this.#replay.frames[this.place];
    return events.map(([what, seat, other, tile, detail], number) => ({ what, seat, other, tile, detail, turn: turns?.[number] ?? this.turn }));
  }

  events() {
    return this.allEvents().map((event) => (event.what === "destroyed" ? this.blamed(event) : event));
  }

  // The record of a city's end does not name who did it, but the unit that stands there does, or the attack just before.
  blamed(event) {
    const { seat, tile } = event;
    const blow = this.allEvents().findLast((each) => each.tile === tile && each.other === seat && ["won", "nuclear"].includes(each.what));
    const isIntruder = ({ owner, seen, at }) => owner !== seat && owner <= this.seats.length && seen == null && this.tileOf(at) === tile;
    const culprit = this.units().find(isIntruder)?.owner ?? blow?.seat;
    return culprit === undefined ? event : { ...event, what: "razed", seat: culprit, other: seat };
  }

  cities() {
    const { frames, item_names: items } = this.#replay;
    return frames[this.place].cities.map(([tile, owner, size, item, walls, capital, rioting]) => {
      const buildings = this.world.buildings.get(tile)?.slice(1).map((each) => items[each]);
      return { at: this.xy(tile), name: this.words.cities[tile], owner, size, making: items[item], walls, capital, rioting, buildings };
    });
  }

  // Each unit and building that was new to a seat as a turn ended, up to the horizon.
  made(seat) {
    if (!this.#made.has(seat)) this.#made.set(seat, this.knows(seat) ? this.allMade(seat) : []);
    return this.#made.get(seat).filter(({ place }) => place <= this.horizon);
  }

  allMade(seat) {
    const { frames, item_names: items } = this.#replay;
    const [ids, buildings] = [new Set(), new Map()];
    const holds = (frame, tile) => frame?.cities.some((city) => city[0] === tile && city[1] === seat);
    return frames.flatMap((frame, place) => {
      const before = frames[place - 1];
      const units = frame.units.filter(([id, , owner]) => owner === seat && !ids.has(id) && ids.add(id));
      const own = (frame.buildings ?? []).filter(([tile]) => holds(frame, tile) && holds(before, tile) && "units_made" in before.seats[seat]);
      const added = own.flatMap(([tile, ...now]) => now.filter((item) => !buildings.get(tile)?.includes(item, 1)));
      absorb(buildings, frame.buildings);
      return before ? [...units.map((unit) => ({ place, name: this.types[unit[3]].type, isUnit: true })), ...added.map((item) => ({ place, name: items[item] }))] : [];
    });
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
    const told = (this.knows(seat) && this.#replay.frames[place].seats[seat].decisions) || [];
    const option = ([words, target, probability]) => ({ words: this.withNames(words), target, probability });
    const isCompared = this.expertOf(seat) !== null;
    return told.map(([subject, tile, value, allowed, options, topic = "", instead]) => ({
      place, turn: this.turnAt(place), subject: this.withNames(subject), at: tile === NOWHERE ? null : this.xy(tile), value, allowed, topic,
      options: options.map(option), instead: instead && isCompared ? option(instead) : null,
    }));
  }

  // The script that a policy is compared with.
  expertOf(seat) {
    return this.words.experts[this.policies[seat]] ?? null;
  }

  // A replay's own words call players by their seats.
  withNames(words) {
    return words.replace(/\bplayer (\d)\b/g, (all, seat) => this.words.names[seat] ?? all);
  }

  blocks(seat) {
    return this.knows(seat) ? [...this.memories[seat].blocks.values()] : [];
  }

  // A script makes these from the true map, so a side has none. A Strategy policy's plans are its own.
  schemes(seat) {
    const { tables, targets = [], teams = [] } = this.#replay.frames[this.place].seats[seat];
    const plans = new Map(tables.map(([land, , , , plan]) => [land, plan]));
    const lands = this.#replay.land_regions;
    const own = [...this.cities(), ...this.units()].filter(({ owner }) => owner === seat);
    const held = new Set(own.map(({ at }) => lands[this.tileOf(at)]));
    // All the smallest lands share one plan, which is in force only where the seat has something.
    const planOn = (tile) => (held.has(lands[tile]) ? plans.get(Math.min(lands[tile], this.words.islets)) : undefined);
    if (this.side === null) return { planOn, targets, teams };
    return seat === this.side && seat in this.policies ? { planOn, targets: [], teams: [] } : null;
  }
}

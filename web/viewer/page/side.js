// One seat's side of a position: what it knew at that frame, and nothing of any later one.

const CITY_SIGHT = 2;
const MEMORY_TURNS = 24;
const GUESSED_SPAN = 100; // frames

class Side extends Position {
  #replay;

  constructor(replay, words, seat) {
    super(replay, words);
    this.#replay = replay;
    this.side = seat;
  }

  // It knows the turn limit, and not when the game will end. The oldest replays do not hold the limit.
  get span() {
    const { frames, turns_per_frame: stride } = this.#replay;
    const limit = this.words.game.max_turns;
    if (!limit) return GUESSED_SPAN * Math.ceil((this.place + 1) / GUESSED_SPAN);
    return Math.max(this.place, Math.ceil((limit - frames[0].turn) / stride)) + 1;
  }

  rewind() {
    super.rewind();
    const tiles = this.width * this.height;
    const planes = { terrain: new Int8Array(tiles).fill(UNSEEN), features: new Uint8Array(tiles), in_sight: new Uint8Array(tiles) };
    this.view = { planes, guessed: new Set(), cities: new Map(), units: new Map(), lost: new Map(), talks: new Map() };
  }

  apply(frame) {
    super.apply(frame);
    const { terrain, features, in_sight: inSight } = this.view.planes;
    const { tiles = [], sight = [], cities, units, talks = [] } = frame.seats[this.side].view ?? this.guess(frame);
    this.view.citiesBefore = new Set(this.view.cities.keys());
    for (const [tile, ...values] of tiles) [terrain[tile], features[tile]] = values;
    for (const tile of sight) inSight[tile] ^= 1;
    absorb(this.view.cities, cities);
    absorb(this.view.units, units);
    for (const [rival, turn, advances] of talks) {
      this.view.talks.set(rival, { known: new Map([...(this.view.talks.get(rival)?.known ?? []), ...advances.map((name) => [name, null])]), seen: turn });
    }
    this.keepLostCities(frame);
  }

  // The views of older replays drop a city that the seat loses, though it was told who took it.
  keepLostCities(frame) {
    const { lost, cities, planes } = this.view;
    for (const tile of lost.keys()) if (planes.in_sight[tile]) lost.delete(tile);
    for (const { what, seat, other, tile, turn } of this.allEvents()) {
      const before = this.#replay.frames[this.place - 1]?.cities.find((city) => city[0] === tile);
      if (what === "captured" && other === this.side) lost.set(tile, [tile, seat, Math.max(1, (before?.[2] ?? 1) - 1), false, undefined, turn]);
      if (what === "destroyed" && seat === this.side) lost.delete(tile);
    }
    for (const tile of lost.keys()) {
      if (cities.has(tile) || frame.cities.some((city) => city[0] === tile && city[1] === this.side)) lost.delete(tile);
    }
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
  isNews({ what, seat, other }) {
    const { side, words } = this;
    return seat === side ? what !== "team" && what !== "stalled" : words.public.includes(what) || (other === side && words.felt.includes(what));
  }

  // Nobody tells it that it has destroyed a city, but it sees the city gone.
  events() {
    const { cities, citiesBefore } = this.view;
    return this.allEvents().flatMap((event) => {
      if (event.what !== "destroyed") return this.isNews(event) ? event : [];
      const told = this.blamed(event);
      return this.isNews(event) || (told.seat === this.side && citiesBefore.has(event.tile) && !cities.has(event.tile)) ? told : [];
    });
  }

  // A seat that plays with fog off is told everybody's.
  points(seat, place = this.place) {
    return seat === this.side || this.#replay.frames[place].seats[this.side].view?.has_fog === false ? super.points(seat, place) : null;
  }

  // It learns a rival's in talks.
  advances(seat) {
    return seat === this.side ? super.advances(seat) : (this.view.talks.get(seat) ?? null);
  }

  get goalProgress() {
    return this.words.game.sides?.[0].includes(this.side) ? super.goalProgress : null;
  }

  // What classic would have done comes from the true map.
  expertOf(seat) {
    return super.expertOf(seat) === "classic" ? null : super.expertOf(seat);
  }

  cities() {
    const own = super.cities().filter(({ owner }) => owner === this.side);
    return own.concat([...this.view.cities.values(), ...this.view.lost.values()].map(([tile, owner, size, walls, defenders, seen]) => (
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

// The side panel, the controls and the keys. Names are only ever set as text.

const $ = (id) => document.getElementById(id);
const LAYERS = ["fog", "regions", "passability", "fog_map", "plans", "targets", "teams"];
const TELLINGS = {
  founded: () => "founds a city",
  captured: (other) => `takes a city from ${other}`,
  destroyed: () => "loses a city for good",
  eliminated: () => "is out",
  contact: (other) => `meets ${other}`,
  peace: (other) => `makes peace with ${other}`,
  war: (other) => `ends its peace with ${other}`,
  advance: (_, detail) => `learns ${detail}`,
  wonder: (_, detail) => `completes ${detail}`,
  government: (_, detail) => `turns to ${detail}`,
  won: (other, detail) => `wins an attack on ${other} (${detail.replace("/", " against ")})`,
  lost: (other, detail) => `loses an attack on ${other} (${detail.replace("/", " against ")})`,
  riot: () => "has a riot",
  hut: (_, detail) => `finds ${detail} in a hut`,
  barbarians: (_, detail) => `comes ${detail}`,
  team: (_, detail) => `sends out its team ${detail}`,
  stalled: (_, detail) => `cannot build its team ${detail}`,
  sold: (_, detail) => `has to sell a ${detail}`,
  perished: (_, detail) => `loses a ${detail} far from home`,
};

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function swatch(colour) {
  const node = element("i");
  node.style.background = colour;
  return node;
}

function fillTable(id, heads, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, ...[cell].flat())));
  $(id).replaceChildren(row("th", heads), ...rows.map((cells) => row("td", cells)));
}

class Viewer {
  constructor(replay, land) {
    this.replay = replay;
    const shared = new Set(replay.players).size < replay.players.length;
    this.names = [...replay.players.map((name, seat) => (shared ? `${name} ${seat}` : name)), "the horde", "the civilians"];
    this.position = new Position(replay);
    this.painter = new Painter($("map"), land, this.position);
    this.layers = new Set();
    this.buildControls();
    this.show(0);
  }

  buildControls() {
    const { players, winners, cause, frames } = this.replay;
    const victors = winners.map((seat) => `${players[seat]} (seat ${seat})`).join(" and ");
    $("ending").textContent = `Ends on turn ${frames.at(-1).turn} by ${cause}. ${victors ? `Won by ${victors}.` : "Nobody wins."}`;
    $("seat").append(...players.map((name, seat) => new Option(`${seat}: ${name}`, seat)));
    for (const layer of LAYERS) {
      const box = Object.assign(element("input"), { type: "checkbox", id: `layer-${layer}` });
      box.onchange = () => { this.layers[box.checked ? "add" : "delete"](layer); this.show(); };
      $("switches").append(element("label", box, ` ${layer}`));
    }
    $("scrubber").max = frames.length - 1;
    $("scrubber").oninput = () => this.show(+$("scrubber").value);
    $("seat").onchange = () => this.show();
    $("play").onclick = () => this.setPlaying(!this.timer);
    $("speed").onchange = () => this.setPlaying(!!this.timer);
    $("map").onpointermove = (event) => this.hover(event);
    $("map").onpointerleave = () => { $("tip").hidden = true; };
    document.onkeydown = (event) => this.press(event);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? 10 : 1;
    const jump = { ArrowLeft: -stride, ArrowRight: stride, Home: -Infinity, End: Infinity }[event.key];
    if (jump) this.show(this.position.place + jump);
    else if (event.key === " " && event.target.type !== "checkbox") this.setPlaying(!this.timer);
    else if (event.key.toLowerCase() === "f") $("layer-fog").click();
    else if (/^\d$/.test(event.key) && event.key < this.replay.players.length) { $("seat").value = event.key; this.show(); }
    else return;
    event.preventDefault();
  }

  setPlaying(playing) {
    clearInterval(this.timer);
    const atEnd = () => this.position.place === this.replay.frames.length - 1;
    if (playing && atEnd()) this.show(0);
    this.timer = playing && setInterval(() => (atEnd() ? this.setPlaying(false) : this.show(this.position.place + 1)), 1000 / $("speed").value);
    $("play").textContent = playing ? "Pause" : "Play";
  }

  show(place = this.position.place) {
    this.position.seek(Math.max(0, Math.min(place, this.replay.frames.length - 1)));
    const seat = +$("seat").value;
    const sight = this.layers.has("fog") && this.position.inSight(seat);
    this.shown = (tile) => !sight || sight.has(tile);
    this.painter.draw(seat, this.layers, this.shown);
    $("scrubber").value = this.position.place;
    $("turn").textContent = `Turn ${this.position.frame.turn}`;
    this.fillPanel(seat);
  }

  fillPanel(chosen) {
    const { frame, cities, place } = this.position;
    const named = (seat) => [swatch(ART.seats[seat]), this.names[seat]];
    fillTable("players", ["", "Score", "Cities", "Might", "Adv.", "Gold"], this.replay.players.map((_, seat) => {
      const { score, might, advances, gold } = frame.seats[seat];
      return [named(seat), score, cities.filter((city) => city.owner === seat).length, might, advances, gold];
    }));
    fillTable("tables", ["Continent", "Defence", "Attack", "Cities", "Plan"], frame.seats.flatMap(({ tables }, seat) =>
      tables.map(([continent, ...figures]) => [[swatch(ART.seats[seat]), continent], ...figures.slice(0, 3), PLANS[figures[3]]?.[0] ?? ""]),
    ).sort((a, b) => a[0][1] - b[0][1]));
    const teams = frame.seats[chosen].teams;
    $("teams-part").hidden = !teams.length;
    fillTable("teams", ["", "Doing"], teams.map(([id, name, doing]) => [[swatch(teamColour(id)), name], doing]));

    const events = this.replay.frames.slice(Math.max(0, place - 30), place + 1).flatMap(({ turn, events }) => events.map((event) => [turn, ...event]));
    $("events").replaceChildren(...events.slice(-40).reverse().map(([turn, what, seat, other, , detail]) => {
      const telling = Object.hasOwn(TELLINGS, what) ? TELLINGS[what](this.names[other], detail) : `${what} ${detail} (${this.names[other]})`;
      return element("li", `${turn} `, ...named(seat), ` ${telling}`);
    }));
  }

  hover(event) {
    const { width, height, terrain_names: grounds, item_names: items, land_regions: land, water_regions: water } = this.replay;
    const box = $("map").getBoundingClientRect();
    const x = Math.min(width - 1, Math.floor(((event.clientX - box.left) / box.width) * width));
    const y = Math.min(height - 1, Math.floor(((event.clientY - box.top) / box.height) * height));
    const tile = y * width + x;
    const { terrain, features, passability, cities, frame } = this.position;
    const works = ["road", "railroad", "irrigation", "mine", "fortress", "hut", "resource"].filter((_, bit) => features[tile] & (1 << bit));
    const lines = [
      `(${x}, ${y}) ${[grounds[terrain[tile]], ...works].join(", ")}`,
      `land region ${land[tile] || "none"}, water region ${water[tile] || "none"}, word ${passability[tile]}`,
    ];
    for (const { owner, size, item, capital, walls, riot } of cities.filter((city) => city.tile === tile && this.shown(tile))) {
      const marks = `${walls ? ", walled" : ""}${riot ? ", rioting" : ""}`;
      lines.push(`${capital ? "Capital" : "City"} of ${this.names[owner]} (${frame.seats[owner].government}), size ${size}${marks}`, `building ${items[item]}`);
    }
    for (const unit of (this.shown(tile) && this.position.stacks().get(tile)) || []) lines.push(`${unit.name} ${unit.attack}/${unit.defence} of ${this.names[unit.owner]}`);
    Object.assign($("tip"), { hidden: false, textContent: lines.join("\n") });
    $("tip").style.left = `${Math.min(event.clientX + 14, innerWidth - $("tip").offsetWidth)}px`;
    $("tip").style.top = `${Math.min(event.clientY + 14, innerHeight - $("tip").offsetHeight)}px`;
  }
}

async function start() {
  const bytes = Uint8Array.from(atob(PACKED), (letter) => letter.charCodeAt(0));
  const replay = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const land = Object.assign(new Image(), { src: LAND });
  await land.decode();
  window.viewer = new Viewer(replay, land);
}

start();

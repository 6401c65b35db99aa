// What the map's pictures mean, and a tile in words.

const WORKS = [
  [ROAD, "Road: quicker travel"],
  [ROAD | RAILROAD, "Railroad: quicker still"],
  [IRRIGATION, "Irrigation: more food"],
  [MINE, "Mine: more production"],
  [FORTRESS, "Fortress: better defence"],
  [HUT, "Hut: a surprise for who enters"],
  [RESOURCE, "Resource: a richer tile"],
];

function legendOf(scene) {
  const part = (title, width, entries) => [
    element("h3", "", title),
    element("ul", width, ...entries.map(([picture, words]) => element("li", "", picture, words))),
  ];
  const unit = (traits, count = 1) => unitIcon(unitLook({ type: "Phalanx", ...traits }, count), ownerOf(0, scene));
  const city = (traits) => Art.city({ owner: 0, size: 4, ...traits }, scene);
  const veiled = groundIcon("Grassland");
  fill(veiled.getContext("2d"), "M0 0H32V32H0Z", VEIL);
  const burst = (colour) => icon("mark", (pen) => [[INK, 4], [MARK_COLOURS[colour], 2.2]].forEach((line) => stroke(pen, rays(16, 16, 9), ...line)));
  return element(
    "div",
    "legend",
    ...part("Owners, each with a colour and a shape", "", scene.players.map((name, seat) => [Art.owner(seat, scene), name])),
    ...part("Cities and stacks", "wide", [
      [city({}), "A city of size 4"],
      [city({ defenders: 2 }), "With 2 units inside"],
      [city({ capital: true }), "A capital"],
      [city({ walls: true }), "With walls"],
      [city({ rioting: true }), "Rioting, so it makes nothing"],
      [unit({}, 3), "3 units; the best defender shows"],
      [burst("warn"), "A battle"],
      [burst("bad"), "A city lost, or a nuclear blast"],
      ...(scene.units.some((each) => "veteran" in each) ? [[unit({ veteran: true }), "A veteran"], [unit({ activity: "fortified" }), "Fortified"]] : []),
      ...(scene.units.some((each) => "spent" in each) ? [[unit({ spent: true }), "No moves left"]] : []),
      ...(scene.in_sight ? [[unit({ seen: 0 }), "As last seen; it may have gone"], [veiled, "Explored, but out of sight"]] : []),
    ]),
    ...part("Terrain", "", TERRAIN.filter((name) => name !== "Void").map((name) => [groundIcon(name), name])),
    ...part("On the land", "wide", WORKS.map(([features, words]) => [groundIcon("Plains", features), words])),
    ...part("Units", "", Object.keys(GLYPHS).map((type) => [Art.unit(type, 0, scene), type])),
    element("h3", "", "Moving the map"),
    element("p", "", "Drag to move it, and scroll or pinch to zoom. While the map has the keyboard, the arrows move a cursor, Enter picks its tile, + and − zoom, and 0 shows the whole map."),
  );
}

function describeSpot({ at, terrain, features, city, units }, scene) {
  const lastSeen = ({ seen }) => (seen == null ? "" : `, as seen on turn ${seen}`);
  const lines = [];
  if (city) {
    const traits = [`Size ${city.size}`, city.capital && "capital", city.walls && "walls", city.rioting && "rioting"].filter(Boolean);
    lines.push(`${city.name} (${scene.players[city.owner]})`, traits.join(", ") + lastSeen(city));
    if (city.making) lines.push(`Building ${city.making}`);
  }
  for (const [words, alike] of Map.groupBy(units, (unit) => `${unit.type} (${scene.players[unit.owner]})${lastSeen(unit)}`)) {
    lines.push(alike.length > 1 ? `${alike.length} × ${words}` : words);
  }
  return [...lines, `${[terrain ?? "Unexplored", ...features].join(", ")} at (${at.join(", ")})`];
}

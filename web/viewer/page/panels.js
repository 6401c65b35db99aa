// Beside the map: the players, and the tabs for the log, the cities and the strength table.

const RELATIONS = [[ALLIED, "allied with"], [AT_PEACE, "at peace with"], [AT_WAR, "at war with"]];
const PAGE = 25; // entries
const LISTING = new Intl.ListFormat("en-GB");

const placeButton = (viewer, name, at, ...words) => button("plain", name, () => viewer.visit({ at }), ...words);

function fillPlayers(viewer) {
  const { position, scene, seat: chosen } = viewer;
  const { regard, government } = position.standing(chosen);
  const rows = position.seats.map((seat) => {
    const standing = position.standing(seat);
    const count = (things) => `${things.filter(({ owner }) => owner === seat).length}${standing ? "" : "?"}`;
    const name = make("span", button("plain", `seat ${seat}`, () => viewer.choose(seat), nameOf(seat, scene)));
    if (position.out.has(seat)) name.append(" ", make("small", "out"));
    const advances = standing?.advances ?? `${position.advances(seat)?.known.size ?? ""}?`;
    const cells = [position.points(seat) ?? "?", count(scene.cities), count(scene.units), advances, standing?.gold ?? "?"];
    const line = row("td", [name, ...cells]);
    line.className = `${position.out.has(seat) ? "out" : ""} ${seat === chosen ? "chosen" : ""}`;
    return line;
  });
  refill($("players"), row("th", ["Player", "Points", "Cities", "Units", "Advances", "Gold"]), rows);

  const rivals = position.seats.filter((seat) => seat !== chosen && !position.out.has(seat));
  const relations = RELATIONS.flatMap(([level, words]) => {
    const names = rivals.filter((seat) => regard[seat] === level).map((seat) => scene.players[seat]);
    return names.length ? `${words} ${LISTING.format(names)}` : [];
  });
  const affairs = [`under ${government}`, ...relations].join("; ") + (rivals.length && !relations.length ? ", and knows no living rival" : "");
  $("standing").textContent = `${scene.players[chosen]} is ${position.out.has(chosen) ? "out of the game" : affairs}.`;
}

const tenseOf = ({ place }, position) => (place === position.place ? "now" : place > position.place ? "later" : "earlier");

function entryLine(viewer, entry, ...content) {
  return make("li", button(`entry.${tenseOf(entry, viewer.position)}`, `${entry.place} ${entry.text}`, () => viewer.visit(entry), ...content));
}

const datedLine = (viewer, entry, ...more) => entryLine(viewer, entry, make("span.when", entry.turn), make("span", told(entry, viewer.scene), ...more));

// The entries round the present turn, since a long game has many thousands.
function paged(viewer, entries, noun, lineOf) {
  const present = entries.findLastIndex(({ place }) => place <= viewer.position.place) + 1;
  const [first, end] = [Math.max(0, present - viewer.reach.earlier), present + viewer.reach.later];
  const more = (way, left) => left > 0 && button("", way, () => viewer.extendList(way), `Show ${way} ${noun}s (${left} more)`);
  return [more("earlier", first), make("ol.paged", entries.slice(first, end).map(lineOf)), more("later", entries.length - end)];
}

// Every word of a search must be there, in any order.
function searchFor(input) {
  const words = input.value.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

function logPanel(viewer) {
  const [topic, seat, fits] = [$("log-kind").value, $("log-seat").value, searchFor($("log-words"))];
  const entries = viewer.log.filter((entry) => (
    (!topic || entry.topic === topic) && (!seat || entry.seat === +seat || entry.other === +seat) && fits(entry.text)
  ));
  return [
    muted(entries.length ? `${counted(entries.length, "event")}, by turn. Pick one to go to its turn and place.` : "No event fits."),
    ...paged(viewer, entries, "event", (entry) => datedLine(viewer, entry)),
  ];
}

function citiesPanel(viewer) {
  const { scene, seat } = viewer;
  const cities = scene.cities.toSorted((a, b) => (b.owner === seat) - (a.owner === seat) || a.owner - b.owner || b.size - a.size);
  if (!cities.length) return [muted("There is no city yet. Settlers found them.")];
  const inside = (city) => (city.seen != null && city.defenders === undefined ? "?" : viewer.map.at(city.at).garrison);
  const lines = [...Map.groupBy(cities, ({ owner }) => owner)].flatMap(([owner, own]) => [
    make("tr.heading", Object.assign(make("th", nameOf(owner, scene)), { colSpan: 4 })),
    ...own.map((city) => {
      const traits = [city.capital && "capital", city.walls && "walls", city.rioting && "rioting", city.seen != null && `seen on turn ${city.seen}`];
      const name = [placeButton(viewer, city.name, city.at, city.name), make("small.muted.below", traits.filter(Boolean).join(", "))];
      return row("td", [name, city.size, inside(city), city.making ?? "?"]);
    }),
  ]);
  return [muted("A city's size is its number of citizens. It builds one thing at a time."), make("table.words", row("th", ["City", "Size", "Units", "Building"]), lines)];
}

function strengthPanel(viewer) {
  const { position, scene } = viewer;
  const lands = position.lands();
  const pieces = [...scene.units.filter(({ owner }) => owner <= position.seats.length), ...scene.cities];
  const regions = regionsOf(position, lands);
  const table = [...Map.groupBy(pieces, ({ at }) => lands[position.tileOf(at)])].sort(([a], [b]) => (a || Infinity) - (b || Infinity)).map(([land, there]) => [
    land,
    [...Map.groupBy(there, ({ owner }) => owner)].sort(([a], [b]) => a - b).map(([owner, own]) => (
      { owner, attack: sum(own, (piece) => piece.attack ?? 0), defence: sum(own, (piece) => piece.defence ?? 0), cities: own.filter((piece) => piece.name).length }
    )),
  ]);
  const full = Math.max(1, most(table.flatMap(([, rows]) => rows.flatMap(({ attack, defence }) => [attack, defence]))));
  const examples = position.types.filter(({ type }) => ["Militia", "Phalanx", "Chariot"].includes(type));
  const heading = (land) => {
    if (!land) return position.side === null ? "At sea" : "At sea, or on a tile never seen";
    const { at, size } = regions.get(land);
    return placeButton(viewer, `land ${land}`, at, `Land ${land}, ${counted(size, "tile")}${position.side === null ? "" : " explored"}`);
  };
  return [
    muted(
      "Who is how strong on each land, which is all that a unit can walk across. Attack and defence are summed over a player's units there: ",
      examples.map(({ type, attack, defence }) => `a ${type} counts ${attack} and ${defence}`).join(", "),
      `. A full bar is ${full}.`,
      position.side !== null && ` Of the others it counts the units seen in the last ${MEMORY_TURNS} turns, and the cities as last seen.`,
    ),
    make("table.words", row("th", ["Player", "Attack", "Defence", "Cities"]), table.flatMap(([land, rows]) => [
      make("tr.heading", Object.assign(make("th", heading(land)), { colSpan: 4 })),
      ...rows.map(({ owner, attack, defence, cities }) => row("td", [nameOf(owner, scene), meter(attack / full, attack), meter(defence / full, defence), cities])),
    ])),
  ];
}

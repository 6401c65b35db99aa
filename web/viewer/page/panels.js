// Beside the map: the players, and the tabs for the story, the log, the cities and the strength table.

const RELATIONS = [[ALLIED, "allied with"], [1, "at peace with"], [0, "at war with"]];
const LOG_PAGE = 25;
const LISTING = new Intl.ListFormat("en-GB");

const muted = (...words) => make("p.muted", ...words);
const placeButton = (viewer, name, at, ...words) => button("plain", name, () => viewer.visit({ at }), ...words);

function fillPlayers(viewer) {
  const { position, scene, seat: chosen } = viewer;
  const { regard, government } = position.standing(chosen);
  const rows = position.seats.map((seat) => {
    const standing = position.standing(seat);
    const count = (things) => `${things.filter(({ owner }) => owner === seat).length}${standing ? "" : "?"}`;
    const name = make("span", button("plain", `seat ${seat}`, () => viewer.choose(seat), nameOf(seat, scene)));
    if (position.out.has(seat)) name.append(" ", make("small", "out"));
    const cells = [standing?.points ?? "?", count(scene.cities), count(scene.units), standing?.advances ?? "?", standing?.gold ?? "?"];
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
  const affairs = [`under ${government}`, ...relations].join("; ") + (rivals.length && !relations.length ? ", and has met no rival" : "");
  $("standing").textContent = `${scene.players[chosen]} is ${position.out.has(chosen) ? "out of the game" : affairs}.`;
}

function entryLine(viewer, entry, ...content) {
  const { position } = viewer;
  const when = entry.place === position.place ? "now" : entry.place > position.place ? "later" : "";
  return make("li", button(`entry.${when}`, `${entry.place} ${entry.text}`, () => viewer.visit(entry), ...content));
}

function storyPanel(viewer) {
  const { position, scene, moments, seat } = viewer;
  const opening = position.side === null ? position.words.reasons.map((reason) => make("p", reason)) : [
    make("p", `This is the game as ${scene.players[seat]} knows it, up to this turn. Dim tiles are out of its sight, and hollow pieces are where it last saw them. In the table above, a figure with a ? counts only what it has seen.`),
    position.isOld && make("p.note", "This replay is too old to hold the players' views, so sight is worked out from where the player's pieces stood."),
  ];
  return [
    ...opening,
    make("h2", "Turning points"),
    !moments.length && muted("There are none so far."),
    make("ol", moments.map((entry, number) => (
      entryLine(viewer, entry, momentNumber(number, entry, scene), make("span", make("span.muted", `Turn ${position.turnAt(entry.place)}: `), toldMoment(entry, scene)))
    ))),
  ];
}

// The entries round the present turn, since a long game has many thousands.
function logPanel(viewer) {
  const { position, scene, logReach } = viewer;
  const [topic, seat, words] = [$("log-kind").value, $("log-seat").value, $("log-words").value.trim().toLowerCase()];
  const entries = viewer.log.filter((entry) => (
    (!topic || entry.topic === topic) && (!seat || entry.seat === +seat || entry.other === +seat) && entry.text.toLowerCase().includes(words)
  ));
  const present = entries.findLastIndex(({ place }) => place <= position.place) + 1;
  const [first, end] = [Math.max(0, present - logReach.earlier), present + logReach.later];
  const more = (way, left) => left > 0 && button("", way, () => viewer.extendLog(way), `Show ${way} events (${left} more)`);
  return [
    muted(entries.length ? `${counted(entries.length, "event")}, by turn. Pick one to go to its turn and place.` : "No event fits."),
    more("earlier", first),
    make("ol", entries.slice(first, end).map((entry) => entryLine(viewer, entry, make("span.when", position.turnAt(entry.place)), told(entry, scene)))),
    more("later", entries.length - end),
  ];
}

function citiesPanel(viewer) {
  const { scene, seat } = viewer;
  const cities = scene.cities.toSorted((a, b) => (b.owner === seat) - (a.owner === seat) || a.owner - b.owner || b.size - a.size);
  if (!cities.length) return [muted("There is no city yet. Settlers found them.")];
  const inside = (city) => city.defenders ?? viewer.map.at(city.at).units.length;
  const lines = [...Map.groupBy(cities, ({ owner }) => owner)].flatMap(([owner, own]) => [
    make("tr.heading", Object.assign(make("th", nameOf(owner, scene)), { colSpan: 4 })),
    ...own.map((city) => {
      const traits = [city.capital && "capital", city.walls && "walls", city.rioting && "rioting", city.seen != null && `seen on turn ${city.seen}`];
      const name = [placeButton(viewer, city.name, city.at, city.name), " ", make("small.muted", traits.filter(Boolean).join(", "))];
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

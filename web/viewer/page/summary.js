// What the chosen player built, learnt and attacked up to the horizon, and where a policy differed from its script.

const tallied = (names) => [...Map.groupBy(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length).map(([name, all]) => (
  all.length > 1 ? `${all.length}\u00a0×\u00a0${name}` : name
)).join(", ");

function summaryPart(viewer) {
  const { position, seat } = viewer;
  const own = viewer.log.filter((entry) => entry.seat === seat);
  const learnt = own.filter(({ what }) => what === "advance");
  return [
    muted(position.side === null ? "Over the whole game." : "Up to this turn."),
    ...differencesPart(viewer),
    make("h2", "What it built"),
    ...builtPart(viewer, own),
    make("h2", "What it learnt"),
    learnt.length ? make("p", "In this order: ", learnt.map(({ detail }) => detail).join(", "), ".") : muted("No advance."),
    make("h2", "What it attacked"),
    ...attacksPart(viewer, own),
    ...valuePart(viewer),
  ];
}

function builtPart({ position, seat }, own) {
  const { true: units = [], false: buildings = [] } = Object.groupBy(position.made(seat), ({ isUnit }) => !!isUnit);
  const unseen = position.standing(seat, position.horizon).unitsMade - position.standing(seat, 0).unitsMade - units.length;
  const cities = own.filter(({ what }) => what === "founded").length;
  const lists = [
    ["Cities", cities && `${cities} founded`],
    ["Units", tallied(units.map(({ name }) => name)) + (unseen > 0 ? `${units.length ? ", and " : ""}${unseen} lost within a turn` : "")],
    ["Buildings", tallied(buildings.map(({ name }) => name))],
    ["Spaceship", tallied(own.filter(({ what }) => what === "part").map(({ detail }) => detail))],
  ].filter(([, words]) => words);
  return [
    ...lists.map(([title, words]) => make("p", make("b", `${title}: `), words, ".")),
    muted(lists.length ? "Units from huts and bribes count too." : "Nothing.", !position.isDetailed && " This replay is too old to hold buildings."),
  ];
}

function attacksPart({ scene }, own) {
  const blows = own.filter(({ what, other }) => ["won", "lost", "captured", "razed", "nuclear"].includes(what) && other >= 0);
  if (!blows.length) return [muted("Nobody.")];
  const rows = [...Map.groupBy(blows, ({ other }) => other)].map(([victim, entries]) => {
    const count = (...kinds) => entries.filter(({ what }) => kinds.includes(what)).length;
    return row("td", [nameOf(victim, scene), entries[0].turn, count("won", "lost", "nuclear"), count("won", "nuclear"), count("captured", "razed")]);
  });
  return [make("table", row("th", ["Whom", "From turn", "Attacks", "Won", "Cities taken"]), rows), muted("A city that it destroyed counts as taken.")];
}

function differencesPart(viewer) {
  const { position, seat, held } = viewer;
  if (!held.has("decisions")) return [];
  const [expert, compared] = [position.expertOf(seat), decisionsSoFar(viewer).filter(({ topic }) => topic)];
  if (!position.isDetailed) return [muted("This replay is too old to hold what a script would have done in its place.")];
  if (expert === null) return [muted("It is compared with classic, which reads the true map. Turn off “Only what it knows” to see where they differ.")];
  const rows = [...Map.groupBy(compared, ({ topic }) => topic)].sort(([, a], [, b]) => b.length - a.length).map(([topic, decisions]) => {
    const differed = decisions.filter(({ instead }) => instead).length;
    const name = button("plain.link", `matter ${topic}`, () => viewer.findDifferences(topic), Object.hasOwn(MATTERS, topic) ? MATTERS[topic] : topic);
    return row("td", [name, decisions.length, meter(differed / decisions.length, differed)]);
  });
  return [
    make("h2", `Where it differed from ${expert}`),
    muted(`At each decision, ${expert} was asked what it would do in the same position. Pick a row to see those where it would have done otherwise.`),
    make("table", row("th", ["Decision", "Asked", "Differed"]), rows),
  ];
}

function valuePart(viewer) {
  const values = [];
  for (const { place, value } of decisionsSoFar(viewer)) values[place] ??= value;
  if (!values.some((value) => value != null)) return [];
  const { place, span } = viewer.position;
  const picture = chart([{ values, colour: "var(--accent)" }], span, (low, high) => `Value (${low.toFixed(2)} to ${high.toFixed(2)}) by turn`);
  picture.append(styled(make("i.needle"), { left: `${(100 * place) / Math.max(1, span - 1)}%` }));
  return [
    make("h2", "What it expected"),
    muted("A network's value is its own estimate of the reward still to come, in the units that it was trained with.", values[place] != null && make("b", ` This turn: ${values[place].toFixed(2)}.`)),
    picture,
  ];
}

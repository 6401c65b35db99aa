// The tab for how near each player is to each ending, and for the offers that were made on the way.

function racePanel(viewer) {
  const { position } = viewer;
  const { goal, max_turns: limit, smallest_ship: smallest, has_deals: hasDeals } = position.words.game;
  const left = limit - (position.turn === null ? position.firstTurn : position.turn + 1);
  const isOver = position.place === position.frames - 1 && viewer.outcomeOf(0) !== null;
  const tooOld = make("p.note", "This replay is too old to hold its game's settings.");
  if (!limit && position.hasGoal) return [tooOld];
  return [
    !limit ? tooOld : make("p", isOver ? "The game has ended." : `Of ${counted(limit, "turn")}, ${left} ${left === 1 ? "is" : "are"} left.`),
    ...(goal ? goalPart(viewer, goal) : [
      ...(smallest ? spacePart(viewer, smallest) : []),
      ...(position.seats.length > 1 ? conquestPart(viewer) : []),
      ...pointsPart(viewer),
    ]),
    ...(hasDeals ? offersPart(viewer) : []),
  ];
}

// A row for each player that is still in, with a bar for its share of the most that anybody has.
function standings({ position, scene }, amountOf, wordsOf) {
  const living = position.seats.filter((seat) => !position.out.has(seat));
  const full = Math.max(1, most(living.map((seat) => amountOf(seat) ?? 0)));
  return make("table.race", position.seats.map((seat) => (
    row("td", [nameOf(seat, scene), living.includes(seat) ? meter((amountOf(seat) ?? 0) / full, wordsOf(seat)) : make("span.muted", "knocked out")])
  )));
}

function goalPart({ position, scene }, { kind, amount, words }) {
  const progress = position.goalProgress;
  const unit = kind === "explore" ? "%" : "";
  return [
    make("h2", "The goal"),
    make("p", nameOf(0, scene), ` must ${words} ${kind === "hold" ? "until" : "before"} the turns run out.`),
    kind !== "hold" && progress !== null && meter(Math.min(1, progress / amount), `${progress}${unit} of ${amount}${unit}`),
  ];
}

function conquestPart(viewer) {
  const { position, scene } = viewer;
  const cities = (seat) => scene.cities.filter(({ owner }) => owner === seat).length;
  return [
    make("h2", "Conquest"),
    muted("A player is knocked out when it has no city and no Settlers. The last side left wins."),
    standings(viewer, cities, (seat) => counted(cities(seat), "city", "cities") + (position.knows(seat) ? "" : " that it knows of")),
  ];
}

function pointsPart(viewer) {
  const { position } = viewer;
  const { sides = [], points } = position.words.game;
  return [
    make("h2", "Points"),
    muted("When the turns run out, the side with the most wins. ", sides.some((side) => side.length > 1) && "Allies add theirs up. ", points),
    standings(viewer, (seat) => position.points(seat), (seat) => (position.points(seat) === null ? "not known" : counted(position.points(seat), "point"))),
  ];
}

function spacePart(viewer, smallest) {
  const { position, scene } = viewer;
  const needs = Object.entries(smallest);
  const way = new Set(position.words.game.tree.filter((advance) => advance.for_space).map(({ name }) => name));
  for (const name of way) for (const need of position.words.game.tree.find((advance) => advance.name === name).needs) way.add(need);

  const stageOf = (seat) => {
    const [{ parts, flight }, advances] = [position.ship(seat), position.advances(seat)];
    if (flight) return flightOf(viewer, seat, flight);
    const built = sum(needs.map(([, need], kind) => Math.min(need, parts[kind])), Number);
    const learnt = advances && [...way].filter((name) => advances.known.has(name)).length;
    const asOf = advances?.seen != null ? `, on turn ${advances.seen}` : "";
    const lost = viewer.log.findLast((entry) => entry.what === "ship_lost" && entry.seat === seat && entry.place <= position.place);
    return [
      advances ? meter(learnt / way.size, `${learnt} of ${way.size} advances${asOf}`) : meter(0, "advances not known"),
      position.isRaceOpen && meter(built / sum(needs, ([, need]) => need), `${built} of ${sum(needs, ([, need]) => need)} parts`),
      built > 0 && make("small.below.muted", needs.map(([name, need], kind) => `${name.replace("SS ", "")} ${parts[kind]}/${need}`).join(", ")),
      !!lost && make("small.below.note", `It lost a ship with its capital on turn ${lost.turn}.`),
    ];
  };
  return [
    make("h2", "Spaceship"),
    muted(
      "The first ship to arrive wins, and one is lost if its owner's capital falls. ",
      position.isRaceOpen ? "More parts than the least make it faster." : "Nobody can build parts until somebody has the Apollo Program.",
    ),
    make("table.race", position.seats.filter((seat) => !position.out.has(seat)).map((seat) => row("td", [nameOf(seat, scene), stageOf(seat)]))),
  ];
}

function flightOf(viewer, seat, { arrival, at, city }) {
  const { position, log } = viewer;
  const launched = log.findLast((entry) => entry.what === "launch" && entry.seat === seat && entry.place <= position.place)?.turn;
  const turn = position.turn ?? position.firstTurn;
  const words = turn >= arrival ? `Arrived on turn ${arrival}` : `In flight, to arrive on turn ${arrival}`;
  return [
    meter(launched === undefined ? 0 : (turn - launched) / (arrival - launched), words),
    make("small.below.muted", "Launched from ", placeButton(viewer, `site ${seat}`, at, city), launched !== undefined && ` on turn ${launched}`, "."),
    arrival > position.words.game.max_turns && make("small.below.note", "The turns will run out first."),
  ];
}

// A label over each capital whose fall would stop a ship.
function launchSites(position) {
  return position.seats.map((seat) => position.ship(seat).flight).filter(Boolean).map(({ at, arrival }) => (
    { pin: at, text: `Ship arrives on turn ${arrival}`, colour: "warn" }
  ));
}

// Those up to this turn, each with its answer if that has come. A player has one at a time to each rival.
function offersOf({ position, log }) {
  const [offers, waiting] = [[], new Map()];
  for (const entry of log.filter(({ topic, place }) => topic === "deals" && place <= position.place)) {
    const pair = `${entry.seat} ${entry.other}`;
    if (entry.what === "offer") offers.push(waiting.set(pair, { entry, answer: null }).get(pair));
    else if (waiting.has(pair)) waiting.get(pair).answer = entry;
  }
  return offers;
}

function offersPart(viewer) {
  const offers = offersOf(viewer);
  const fate = (answer) => (!answer ? make("b.note", "Not yet answered.") : answer.what === "deal" ? make("b.good", "Accepted.") : make("b.muted", "Declined."));
  const accepted = offers.filter(({ answer }) => answer?.what === "deal").length;
  return [
    make("h2", "Offers"),
    muted(offers.length ? `${counted(offers.length, "offer")} so far, ${accepted} of them accepted. The latest come first${offers.length > PAGE ? ", and the log has all" : ""}.` : "None has been made so far."),
    make("ol", offers.slice(-PAGE).reverse().map(({ entry, answer }) => datedLine(viewer, entry, " ", fate(answer)))),
  ];
}

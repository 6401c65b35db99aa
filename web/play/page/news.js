// What has happened: the view's events, and what a comparison with the last view shows of the cities.

const MOST_FRESH = 4;
const MOST_NEWS = 400;
const FIGHTS = ["won", "lost", "nuclear"];
const GREAT_EVENTS = ["captured", "destroyed", "eliminated", "contact", "peace", "war", "apollo", "launch", "ship_lost", "arrival", "deal", "no_deal"];

const isRecent = (item) => item.turn >= game.state.turn - 1; // a position may bring older news with it

function toneOf({ kind, seat }, state) {
  const isOwn = seat === state.seat;
  if (["won", "captured", "theft", "sabotage", "bribe"].includes(kind)) return isOwn ? "good" : "bad";
  if (kind === "launch") return state.own_seats.includes(seat) ? "good" : "warn";
  if (kind === "lost" || kind === "ship_lost") return isOwn ? "bad" : "good";
  return ["riot", "sold", "perished", "war", "destroyed"].includes(kind) ? "bad" : "";
}

function cityNews(before, state) {
  const newest = Math.max(0, ...before.units.map((unit) => unit.id));
  return state.cities.flatMap((city) => {
    const earlier = before.cities.find((each) => each.id === city.id);
    if (!earlier) return [];
    const units = state.units.filter((unit) => unit.id > newest && unit.home === city.id).map((unit) => unit.title);
    const isTold = (name) => earlier.buildings.includes(name) || state.events.some((event) => event.detail === name);
    const made = [...units, ...city.buildings.filter((name) => !isTold(name))];
    const deeds = made.map((name) => `finished ${name}`);
    if (city.size !== earlier.size) deeds.push(`${city.size > earlier.size ? "grew" : "shrank"} to size ${city.size}`);
    return deeds.length > 0 ? [{ turn: state.turn, at: city.at, text: `${city.title} ${deeds.join(", and ")}.` }] : [];
  });
}

// Only its owner is told of a city's end, so there is no event for one that the seat has destroyed, or found in ruins.
function ruins(before, state) {
  const standing = new Set(state.scene.cities.map((city) => city.id));
  const gone = before.scene.cities.filter((city) => city.owner !== state.seat && !standing.has(city.id));
  return gone.map(({ at, name }) => ({ turn: state.turn, kind: "destroyed", at, text: `${name} is no more.` }));
}

function newsSince(before, state) {
  // Within a turn the list of events only grows.
  const told = before?.turn === state.turn ? before.events : [];
  const events = state.events.filter((event, place) => event.text !== told[place]?.text);
  const isNextTurn = before?.turn === state.turn - 1;
  return [
    ...events.map((event) => ({ ...event, tone: toneOf(event, state) })),
    ...(before ? ruins(before, state) : []),
    ...(isNextTurn ? cityNews(before, state) : []),
  ];
}

function newsItem({ text: words, tone, at }) {
  const show = () => {
    map.centre(at);
    map.mark("pointed", [{ ring: at, dashed: true }]);
  };
  return make("li", { className: tone ?? "" }, at ? button("button", show, words) : words);
}

// The weightiest and then the latest, in the order in which they happened.
function showFreshNews() {
  const weight = (item) => (GREAT_EVENTS.includes(item.kind) ? 3 : item.tone ? 2 : item.kind ? 1 : 0);
  const fresh = game.isRunning || game.state.ending ? game.fresh.filter(isRecent) : game.fresh;
  const shown = fresh.toReversed().toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_FRESH);
  const more = fresh.length - shown.length;
  fill(
    $("fresh"),
    fresh.filter((item) => shown.includes(item)).map(newsItem),
    more > 0 && text("li.muted", button("button", () => open("news"), `And ${more} more`)),
  );
  map.mark("fights", game.state.events.filter((event) => FIGHTS.includes(event.kind) && isRecent(event)).map(({ at }) => ({ burst: at, colour: "warn" })));
}

function newsPage() {
  const turns = [...Map.groupBy(game.news, (item) => item.turn)].sort(([a], [b]) => b - a);
  return [
    title("News", "Since this page was opened", null, true),
    turns.length === 0 && text("p.muted", "Nothing has happened yet."),
    turns.map(([turn, items]) => [text("h3", `Turn ${turn}`), text("ul.news", items.map(newsItem))]),
  ];
}

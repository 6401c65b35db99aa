// The game in words: an entry for each event.

const TOPICS = {
  captures: "Cities captured or destroyed",
  founding: "Cities founded",
  battles: "Battles",
  diplomacy: "War and peace",
  deals: "Offers and their answers",
  progress: "Advances and wonders",
  space: "The race for space",
  troubles: "Riots and raiders",
  other: "Huts, trade and teams",
};
// By kind of event: its topic, its weight as a turning point, and its words.
const TELLINGS = {
  founded: ["founding", 1, "{who} founded {city}."],
  captured: ["captures", 5, "{who} captured {title}{city} from {whom}."],
  destroyed: ["captures", 4, "{who} lost {title}{city}, which is no more."],
  razed: ["captures", 4, "{who} destroyed {whose} {title}{city}."],
  eliminated: ["captures", 10, "{who} was knocked out, with no city and no Settlers left."],
  won: ["battles", 0, "{own} {attacker} attacked {whose} {defender} {where}, and won."],
  lost: ["battles", 0, "{own} {attacker} attacked {whose} {defender} {where}, and died."],
  nuclear: ["battles", 7, "{who} set off a nuclear weapon {where}."],
  bribe: ["battles", 1, "{who} bribed {whose} {detail} {where}."],
  theft: ["battles", 2, "{own} Diplomat stole an advance from {whom} in {city}."],
  sabotage: ["battles", 1, "{own} Diplomat sabotaged {city}, a city of {whom}."],
  contact: ["diplomacy", 2, "{who} met {whom}."],
  hostile_contact: ["diplomacy", 2, "{who} met {whom}, and they were at war from the start."],
  peace: ["diplomacy", 3, "{who} made peace with {whom}."],
  war: ["diplomacy", 4, "{who} ended its peace with {whom}."],
  provoked: ["diplomacy", 4, "{who} went to war with {whom}, who had attacked it {where}."],
  offer: ["deals", 0, "{who} offered {whom} {detail}."],
  deal: ["deals", 2, "{whom} accepted {own} offer of {detail}."],
  no_deal: ["deals", 0, "{whom} declined {own} offer of {detail}."],
  apollo: ["space", 5, "{who} opened the race for space, with the Apollo Program."],
  part: ["space", 0, "{who} added an {detail} to its spaceship."],
  launch: ["space", 9, "{who} launched its spaceship from {city}, to arrive on turn {detail}."],
  ship_lost: ["space", 9, "{who} lost its spaceship with its capital."],
  arrival: ["space", 12, "{own} spaceship arrived."],
  advance: ["progress", 0, "{who} learnt {detail}."],
  wonder: ["progress", 3, "{who} completed a wonder in {city}: {detail}."],
  government: ["progress", 2, "{who} changed its government to {detail}."],
  lead: ["progress", 6, "{who} took the lead in points{detail}."],
  riot: ["troubles", 0, "{own} city {city} began to riot."],
  sold: ["troubles", 0, "{who} ran out of gold, and sold the {detail} in {city}."],
  perished: ["troubles", 0, "{own} {detail} perished {where}, too far from safety."],
  barbarians: ["troubles", 0, "{who} appeared {where}, {detail}."],
  hut: ["other", 0, "{who} entered a hut {where}, and found {detail}."],
  trade: ["other", 0, "{own} Caravan opened a trade route to {city}."],
  team: ["other", 0, "{who} sent out its team “{detail}”."],
  stalled: ["other", 0, "{who} could not build its team “{detail}”."],
};
const NEAR = 6;

// Every event that a position's side knows of, in order. It leaves the position at the last frame.
function logOf(position) {
  const log = [];
  let before = [];
  for (let place = 0; place < position.frames; place++) {
    const [events, after] = [position.seek(place).events(), position.cities()];
    const capitals = new Map(before.filter(({ capital }) => capital).map(({ owner, at }) => [owner, position.tileOf(at)]));
    for (const event of events) {
      const wasCapital = losesCapital(event, capitals, after);
      log.push(entryOf(position, { ...event, what: kindOf(position, event), wasCapital, place }, before, after));
    }
    before = after;
  }
  return log;
}

// Strangers are at war unless the game's file says otherwise, and no event tells of that.
function kindOf(position, { what, seat, other, tile }) {
  const isAtWar = (one, rival) => position.standing(one)?.regard[rival] === AT_WAR;
  if (what === "contact" && (isAtWar(seat, other) || isAtWar(other, seat))) return "hostile_contact";
  return what === "war" && tile !== NOWHERE ? "provoked" : what;
}

// `capitals` has each seat's as the turn began, and loses those that fall. A seat may move its own before a later one strikes.
function losesCapital({ what, seat, other, tile }, capitals, after) {
  const loser = what === "destroyed" ? seat : ["captured", "razed"].includes(what) ? other : null;
  const hasMoved = seat > loser && after.some(({ owner, capital }) => owner === loser && capital);
  return capitals.get(loser) === tile && capitals.delete(loser) && !hasMoved;
}

function entryOf(position, { what, seat, other, tile, detail, wasCapital = false, place, turn }, before = [], after = []) {
  const [topic, weight, telling] = Object.hasOwn(TELLINGS, what) ? TELLINGS[what] : ["other", 0, "{who}: {what} {detail}"];
  const at = tile === NOWHERE ? null : position.xy(tile);
  const [attacker, defender] = detail.split("/");
  const possessive = (owner) => ({ seat: owner, ending: position.words.names[owner]?.endsWith("s") ? "'" : "'s" });
  const blanks = {
    what, detail, attacker, defender, who: { seat }, whom: { seat: other }, own: possessive(seat), whose: possessive(other),
    title: what === "razed" ? (wasCapital ? "capital " : "city ") : wasCapital ? "the capital " : "",
    city: position.words.cities[tile],
    where: telling.includes("{where}") && whereabouts(position, at, before, after),
  };
  const parts = telling.split(/{(\w+)}/).map((piece, number) => (number % 2 ? blanks[piece] : piece));
  const text = parts.map((part) => (part?.seat === undefined ? part : position.words.names[part.seat] + (part.ending ?? ""))).join("");
  return { what, seat, other, at, detail, place, turn, topic, weight, wasCapital, parts, text };
}

function whereabouts(position, at, before, after) {
  if (!at) return "";
  const steps = (city) => position.steps(at, city.at);
  const city = before.find((each) => steps(each) === 0) ?? after.reduce((best, each) => (!best || steps(each) < steps(best) ? each : best), null);
  if (city && steps(city) === 0) return `in ${city.name}`;
  return `at (${at.join(", ")})${city && steps(city) <= NEAR ? `, near ${city.name}` : ""}`;
}

function told(entry, scene) {
  return make("span", entry.parts.map((part) => (part?.seat === undefined ? part : nameOf(part.seat, scene, part.ending))));
}

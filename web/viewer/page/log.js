// The game in words: each event, and the turning points among them.

const TOPICS = {
  cities: "Cities won and lost",
  battles: "Battles",
  diplomacy: "War, peace and deals",
  progress: "Advances and wonders",
  space: "The race for space",
  troubles: "Riots and raiders",
  other: "Huts, trade and teams",
};
// By kind of event: its topic, its weight as a turning point, and its words.
const TELLINGS = {
  founded: ["cities", 1, "{who} founded {city}."],
  captured: ["cities", 5, "{who} captured {city} from {whom}."],
  destroyed: ["cities", 4, "{who} lost {city}, which is no more."],
  razed: ["cities", 4, "{who} destroyed {whose} {city}."],
  eliminated: ["cities", 10, "{who} was knocked out, with no city and no Settlers left."],
  won: ["battles", 0, "{own} {attacker} attacked {whose} {defender} {where}, and won."],
  lost: ["battles", 0, "{own} {attacker} attacked {whose} {defender} {where}, and died."],
  nuclear: ["battles", 7, "{who} set off a nuclear weapon {where}."],
  bribe: ["battles", 1, "{who} bribed {whose} {detail} {where}."],
  theft: ["battles", 2, "{own} Diplomat stole an advance from {whom} in {city}."],
  sabotage: ["battles", 1, "{own} Diplomat sabotaged {city}, a city of {whom}."],
  contact: ["diplomacy", 2, "{who} met {whom}."],
  peace: ["diplomacy", 3, "{who} made peace with {whom}."],
  war: ["diplomacy", 4, "{who} ended its peace with {whom}."],
  provoked: ["diplomacy", 4, "{who} went to war with {whom}, who had attacked it {where}."],
  offer: ["diplomacy", 0, "{who} offered {whom} {detail}."],
  deal: ["diplomacy", 2, "{whom} accepted {own} offer of {detail}."],
  no_deal: ["diplomacy", 0, "{whom} declined {own} offer of {detail}."],
  apollo: ["space", 5, "{who} opened the race for space, with the Apollo Program."],
  part: ["space", 0, "{who} added an {detail} to its spaceship."],
  launch: ["space", 9, "{who} launched its spaceship from {city}, to arrive on turn {detail}."],
  ship_lost: ["space", 9, "{who} lost its spaceship with its capital."],
  arrival: ["space", 10, "{own} spaceship arrived."],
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
const [FIRST_CONTACT, FIRST_BATTLE, CAPITAL, LASTING_LEAD] = [4.5, 4.5, 8, 9]; // weights
const SLIGHT = 3; // lighter events are turning points only in a game that has few others
const [FEWEST_MOMENTS, MOST_MOMENTS] = [5, 12];
const NEAR = 6;

// Every event that a position's side knows of, in order. It leaves the position at the last frame.
function logOf(position) {
  const log = [];
  let before = [];
  for (let place = 0; place < position.frames; place++) {
    const [events, cities] = [position.seek(place).events(), position.cities()];
    events.forEach((event, number) => log.push(entryOf(position, sharpened(position, event, events.slice(0, number)), before, cities)));
    before = cities;
  }
  const stress = (weight, holds) => Object.assign(log.find(holds) ?? {}, { weight });
  stress(FIRST_CONTACT, ({ what }) => what === "contact");
  const battle = stress(FIRST_BATTLE, ({ what, seat, other }) => ["won", "lost"].includes(what) && Math.max(seat, other) < position.seats.length);
  battle.preface = "The first battle between players: ";
  return [...log, ...changesOfLead(position)].sort((a, b) => a.place - b.place);
}

// The record of a city's end does not name who did it, but the unit that stands there does, or the attack just before.
function sharpened(position, event, earlier) {
  const { what, seat, tile } = event;
  if (what === "war" && tile !== NOWHERE) return { ...event, what: "provoked" };
  if (what !== "destroyed") return event;
  const blow = earlier.findLast((each) => each.tile === tile && each.other === seat && ["won", "nuclear"].includes(each.what));
  const isIntruder = ({ owner, seen, at }) => owner !== seat && owner <= position.seats.length && seen == null && position.tileOf(at) === tile;
  const culprit = position.units().find(isIntruder)?.owner ?? blow?.seat;
  return culprit === undefined ? event : { ...event, what: "razed", seat: culprit, other: seat };
}

function entryOf(position, { what, seat, other, tile, detail }, before = [], after = [], place = position.place) {
  const [topic, weight, telling] = Object.hasOwn(TELLINGS, what) ? TELLINGS[what] : ["other", 0, "{who}: {what} {detail}"];
  const at = tile === NOWHERE ? null : position.xy(tile);
  const wasCapital = weight > 1 && topic === "cities" && before.some((city) => city.capital && position.tileOf(city.at) === tile);
  const [attacker, defender] = detail.split("/");
  const title = what === "razed" ? (wasCapital ? "capital " : "city ") : wasCapital ? "the capital " : "";
  const possessive = (owner) => ({ seat: owner, ending: position.words.names[owner]?.endsWith("s") ? "'" : "'s" });
  const blanks = {
    what, detail, attacker, defender, who: { seat }, whom: { seat: other }, own: possessive(seat), whose: possessive(other),
    city: title + position.words.cities[tile],
    where: telling.includes("{where}") && whereabouts(position, at, before, after),
  };
  const parts = telling.split(/{(\w+)}/).map((piece, number) => (number % 2 ? blanks[piece] : piece));
  const text = parts.map((part) => (part?.seat === undefined ? part : position.words.names[part.seat] + (part.ending ?? ""))).join("");
  return { what, seat, other, at, place, topic, weight: wasCapital ? CAPITAL : weight, parts, text };
}

function whereabouts(position, at, before, after) {
  if (!at) return "";
  const steps = (city) => position.steps(at, city.at);
  const city = before.find((each) => steps(each) === 0) ?? after.reduce((best, each) => (!best || steps(each) < steps(best) ? each : best), null);
  if (city && steps(city) === 0) return `in ${city.name}`;
  return `at (${at.join(", ")})${city && steps(city) <= NEAR ? `, near ${city.name}` : ""}`;
}

// Those after which the side that took the lead stayed ahead for a twelfth of the game, or to its end.
function changesOfLead(position) {
  if (position.side !== null || position.hasGoal) return [];
  const alliesOf = (seat, place) => position.seats.filter((other) => (
    other === seat || (position.standing(seat, place).regard[other] === ALLIED && position.standing(other, place).regard[seat] === ALLIED)
  ));
  // Where alliances overlap, each plays for itself.
  const sideOf = (seat, place) => alliesOf(seat, place).filter((ally) => `${alliesOf(ally, place)}` === `${alliesOf(seat, place)}`);
  const spells = [];
  for (let place = 0; place < position.frames; place++) {
    const points = position.seats.map((seat) => sum(sideOf(seat, place), (each) => position.standing(each, place).points));
    const [seat, held] = [points.indexOf(most(points)), spells.at(-1)?.seat];
    if (held === undefined || points[seat] > points[held]) spells.push({ seat, place });
  }
  const lasting = spells.filter(({ place }, number) => (spells[number + 1]?.place ?? Infinity) - place >= position.frames / 12);
  return lasting.flatMap((spell, number) => {
    if (!number || lasting[number - 1].seat === spell.seat) return [];
    const isFinal = spell === spells.at(-1);
    const detail = (sideOf(spell.seat, spell.place).length > 1 ? ", counting its allies'" : "") + (isFinal ? ", and kept it" : "");
    const event = { what: "lead", seat: spell.seat, other: NOWHERE, tile: NOWHERE, detail };
    return { ...entryOf(position, event, [], [], spell.place), ...(isFinal && { weight: LASTING_LEAD }) };
  });
}

// The weightiest events. Of several that come close together, the lesser ones are left out.
function turningPoints(log, frames) {
  const chosen = [];
  for (const entry of log.filter(({ weight }) => weight).sort((a, b) => b.weight - a.weight)) {
    if (chosen.length >= (entry.weight < SLIGHT ? FEWEST_MOMENTS : MOST_MOMENTS)) break;
    const isApart = ({ place }) => Math.abs(place - entry.place) >= frames / 25;
    if (entry.weight >= CAPITAL || chosen.every(isApart)) chosen.push(entry);
  }
  return log.filter((entry) => chosen.includes(entry));
}

function told(entry, scene) {
  return make("span", entry.parts.map((part) => (part?.seat === undefined ? part : nameOf(part.seat, scene, part.ending))));
}

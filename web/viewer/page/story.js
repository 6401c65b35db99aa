// The turning points among the log's entries, and the tab that tells them.

// Weights, beside those of log.js. From DECISIVE up an event is told however close it comes to another.
const [SLIGHT, FIRST_BATTLE, DECISIVE, CAPITAL, LASTING_LEAD, FIRST] = [3, 4.5, 8, 8, 9, 11];
const MOST_OF_A_KIND = 3;
const [FEWEST_MOMENTS, MOST_MOMENTS] = [5, 12]; // slight events only fill a story up to the fewest

// The log, with the changes of lead, and with the weight that each entry has for coming first.
function weighed(position, log) {
  const between = (...kinds) => log.find(({ what, seat, other }) => kinds.includes(what) && Math.max(seat, other) < position.seats.length) ?? {};
  const first = (thing) => `The first ${thing}${position.side === null ? "" : " that it knew of"}: `;
  for (const entry of log) if (entry.wasCapital) entry.weight = CAPITAL;
  between("contact", "hostile_contact").weight = FIRST;
  between("peace").weight = between("war", "provoked").weight = DECISIVE;
  Object.assign(between("won", "lost"), { weight: FIRST_BATTLE, preface: first("battle between players") });
  Object.assign(between("captured", "razed"), { weight: FIRST, preface: first("city destroyed by a player") });
  Object.assign(between("captured"), { weight: FIRST, preface: first("capture between players") });
  return [...log, ...changesOfLead(position)].sort((a, b) => a.place - b.place);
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
    const points = position.seats.map((seat) => sum(sideOf(seat, place), (each) => position.points(each, place)));
    const [seat, held] = [points.indexOf(most(points)), spells.at(-1)?.seat];
    if (held === undefined || points[seat] > points[held]) spells.push({ seat, place });
  }
  const lasting = spells.filter(({ place }, number) => (spells[number + 1]?.place ?? Infinity) - place >= position.frames / 12);
  return lasting.flatMap((spell, number) => {
    if (!number || lasting[number - 1].seat === spell.seat) return [];
    const isFinal = spell === spells.at(-1);
    const detail = (sideOf(spell.seat, spell.place).length > 1 ? ", counting its allies'" : "") + (isFinal ? ", and kept it" : "");
    const event = { what: "lead", seat: spell.seat, other: NOWHERE, tile: NOWHERE, detail, place: spell.place, turn: position.turnAt(spell.place) };
    return { ...entryOf(position, event), ...(isFinal && { weight: LASTING_LEAD }) };
  });
}

// The weightiest events. Of several that come close together, the lesser ones are left out.
function turningPoints(log, span) {
  const chosen = [];
  for (const entry of log.filter(({ weight }) => weight).sort((a, b) => b.weight - a.weight)) {
    if (chosen.length >= (entry.weight < SLIGHT ? FEWEST_MOMENTS : MOST_MOMENTS)) break;
    const isApart = ({ place }) => Math.abs(place - entry.place) >= span / 25;
    const isFresh = chosen.filter(({ what }) => what === entry.what).length < MOST_OF_A_KIND;
    if (entry.weight >= DECISIVE || (isFresh && chosen.every(isApart))) chosen.push(entry);
  }
  return log.filter((entry) => chosen.includes(entry));
}

function momentNumber(number, { seat }, scene, node = make("span")) {
  node.classList.add("number");
  node.append(number + 1);
  return styled(node, { background: Art.colour(seat, scene), color: Art.ink(seat, scene) });
}

const toldMoment = (entry, scene) => make("span", make("span.muted", `Turn ${entry.turn}: `), entry.preface, told(entry, scene));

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
    make("ol", moments.map((entry, number) => entryLine(viewer, entry, momentNumber(number, entry, scene), toldMoment(entry, scene)))),
  ];
}

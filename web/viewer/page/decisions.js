// The tab for what the chosen player has in mind: a policy's decisions, a staff's missions, or a script's schemes.

const DUTIES = {
  Strategy: "sets the strategy once a turn, and the classic script carries it out",
  Orders: "gives each unit its orders, and the classic script runs the cities",
  Empire: "makes every decision, one key at a time",
  Command: "makes every decision, from short lists of choices",
};
const interfaceOf = (envId) => /^Hegemon\/(\w+)-v/.exec(envId)?.[1];

function decisionsPanel(viewer) {
  const { position, scene, seat, held } = viewer;
  const parts = [
    seat in position.policies && policyPart(viewer),
    held.has("missions") && missionsPart(viewer),
    !(seat in position.policies) && ["plans", "teams"].some((kind) => held.has(kind)) && schemesPart(viewer),
  ].filter(Boolean).flat();
  return [
    position.isOld && make("p.note", "This replay is too old to hold a policy's decisions, or missions. If this player is a policy, any plans here are those of the script beside it."),
    ...(parts.length ? parts : [muted(`The replay holds nothing of what ${scene.players[seat]} had in mind.`)]),
  ];
}

function policyPart(viewer) {
  const { position, scene, seat } = viewer;
  const decisions = position.decisions(seat);
  const values = Array.from({ length: position.horizon + 1 }, (_, place) => position.decisions(seat, place)[0]?.[2]);
  const isOneAction = interfaceOf(position.policies[seat]) === "Strategy";
  const valuePart = () => {
    const picture = chart([{ values, colour: "var(--accent)" }], position.frames, (low, high) => `Value by turn, from ${low.toFixed(2)} to ${high.toFixed(2)}`);
    picture.append(styled(make("i.needle"), { left: `${(100 * position.place) / (position.frames - 1)}%` }));
    const now = values[position.place];
    return [muted("Its value is its own estimate of the reward still to come, in the units that it was trained with.", now != null && make("b", ` This turn: ${now.toFixed(2)}.`)), picture];
  };
  const hasProbabilities = decisions.some(([, , , , [[, , probability]]]) => probability !== null);
  return [
    make("p", nameOf(seat, scene), ` ${DUTIES[interfaceOf(position.policies[seat])] ?? "is a policy"}.`),
    ...(values.some((value) => value != null) ? valuePart() : []),
    make("h2", position.turn === null ? "Step on to see its decisions" : `${counted(decisions.length, "decision")} on turn ${position.turn}`),
    decisions.length > 0 && muted(hasProbabilities ? "First what it did, then the likeliest of the rest, each with the probability that it gave." : "This player gives no probabilities."),
    ...decisions.map(([subject, tile, value, allowed, options], number) => make(
      "div.decision",
      make(
        "div",
        tile === NOWHERE ? make("span", withNames(subject, scene)) : placeButton(viewer, `decision ${number}`, position.xy(tile), subject),
        make("span.muted", `${allowed} allowed`, value !== null && !isOneAction && `, value ${value.toFixed(2)}`),
      ),
      make("ol", options.map(([words, , probability], rank) => make(
        "li",
        probability !== null && meter(probability, percent(probability)),
        make("span", withNames(words, scene), !rank && options.length > 1 && make("b", " (done)")),
      ))),
    )),
  ];
}

function missionsPart(viewer) {
  const { position, scene, seat } = viewer;
  const rows = missionsOf(position, scene, seat).map(({ mission, at, units }) => {
    const types = [...Map.groupBy(units, ({ type }) => type)].map(([type, alike]) => (alike.length > 1 ? `${alike.length} × ${type}` : type));
    const place = viewer.map.at(at).city?.name ?? `(${at.join(", ")})`;
    return row("td", [Object.assign(make("span.unbroken", mission), { title: missionOf(mission)[1] }), placeButton(viewer, `${mission} ${at}`, at, place), types.join(", ")]);
  });
  return [
    make("h2", "Missions of ", nameOf(seat, scene)),
    muted("A mission is a standing order, which a unit carries out over many turns."),
    rows.length ? make("table.words", row("th", ["Mission", "Place", "Units"]), rows) : muted("It has none just now."),
  ];
}

function schemesPart(viewer) {
  const { position, scene, seat, held } = viewer;
  const schemes = position.schemes(seat);
  if (!schemes) return [muted(TRUE_MAP)];
  const listed = (title, words, heads, rows) => [
    make("h2", title, nameOf(seat, scene)),
    muted(words),
    rows.length ? make("table.words", row("th", heads), rows.map((cells) => row("td", cells))) : muted("It has none just now."),
  ];
  const place = (name, tile) => tile >= 0 && placeButton(viewer, name, position.xy(tile), viewer.map.at(position.xy(tile)).city?.name ?? `(${position.xy(tile).join(", ")})`);
  const plans = [...regionsOf(position, position.lands())].flatMap(([land, { at }]) => {
    const plan = PLANS[schemes.planOn(position.tileOf(at))];
    return plan ? [[placeButton(viewer, `land ${land}`, at, `Land ${land}`), `${plan[0]}: ${plan[2]}`]] : [];
  });
  const targets = schemes.targets.map(([tile, role, priority], number) => [place(`target ${number}`, tile), position.words.roles[role], priority]);
  const teams = schemes.teams.map(([id, name, doing, target]) => [name, doing, scene.units.filter(({ team }) => team === id).length, place(`team ${id}`, target)]);
  return [
    ...(held.has("plans") ? listed("Plans of ", "One for each land, which sets what its cities there prefer to build.", ["Land", "Plan"], plans) : []),
    ...(held.has("targets") ? listed("Targets of ", "Places where it wants a unit of some role. A higher priority comes first.", ["Place", "Role", "Priority"], targets) : []),
    ...(held.has("teams") ? listed("Teams of ", "Groups of units that are built, gathered and sent out together.", ["Team", "Doing", "Units", "Target"], teams) : []),
  ];
}

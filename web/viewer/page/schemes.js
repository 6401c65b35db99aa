// What a script or a staff has in mind on one turn: missions, plans, targets and teams.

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

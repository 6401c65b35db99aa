// The tab for what each player knows and studies. Where there is room, its tree takes the place of the map.

const NARROW = matchMedia("(max-width: 860px), (max-height: 480px)"); // as in viewer.css

function advancesPanel(viewer) {
  const { position, scene, seat: chosen, tree, pickedAdvance: picked } = viewer;
  const knowers = (name) => position.seats.filter((seat) => position.advances(seat)?.known.has(name));
  const studyOf = (seat) => position.standing(seat)?.study ?? [];
  const students = (name) => position.seats.filter((seat) => studyOf(seat)[0] === name);
  const emblem = (seat, kind, words) => Object.assign(make(`span.${kind}`, Art.owner(seat, scene)), { title: `${scene.players[seat]} ${words}` });
  const badge = (name) => [...knowers(name).map((seat) => emblem(seat, "knower", "knows it")), ...students(name).map((seat) => emblem(seat, "student", "studies it"))];
  const { known } = position.advances(chosen);
  tree.show({ known: known.keys(), researching: studyOf(chosen)[0], picked, badge });

  const progressOf = (seat) => {
    const [advances, [name, gathered, cost]] = [position.advances(seat), studyOf(seat)];
    if (position.out.has(seat)) return make("span.muted", "knocked out");
    if (!position.knows(seat)) return make("span.muted", advances ? `knew ${advances.known.size} at the talks on turn ${advances.seen}` : "not known");
    return name ? meter(Math.min(1, gathered / cost), `${name}: ${gathered} of ${cost}`) : make("span.muted", position.isDetailed ? "studies nothing" : "not recorded");
  };
  return [
    make("h2", "What each studies"),
    make("table.race", position.seats.map((seat) => row("td", [nameOf(seat, scene), progressOf(seat)]))),
    muted(
      `An advance is a technology, and a bar is the science gathered for one. The tree ticks those that ${scene.players[chosen]} knows. `,
      "A player's shape stands on each that it knows, and with a ring on the one that it studies. Pick an advance to see the way to it.",
    ),
    known.size < position.standing(chosen).advances && make("p.note", "This replay is too old to hold the advances that the players began with."),
    NARROW.matches && viewer.treeHolder,
    !!picked && pickedPart(viewer, picked, knowers(picked)),
  ];
}

function pickedPart({ position, scene, seat: chosen, tree }, picked, knowers) {
  const { needs, allows } = position.words.game.tree.find(({ name }) => name === picked);
  const when = (seat) => position.advances(seat).known.get(picked);
  const lacking = tree.wayTo(picked).length;
  return make(
    "div.picked",
    make("h2", picked),
    make("p", needs.length > 0 && `Needs ${LISTING.format(needs)}. `, allows.length > 0 && `Allows ${LISTING.format(allows)}.`),
    make("ul", knowers.map((seat) => make("li", nameOf(seat, scene), when(seat) === null ? " knows it." : ` learnt it on turn ${when(seat)}.`))),
    lacking > 0 && make("p", nameOf(chosen, scene), ` is ${counted(lacking, "advance")} from it.`),
  );
}

// The tab for what the chosen player did and had in mind: a summary, one turn, or a search of a policy's decisions.

const DUTIES = {
  Strategy: "sets the strategy once a turn, and the classic script carries it out",
  Orders: "gives each unit its orders, and the classic script runs the cities",
  Empire: "makes every decision, one key at a time",
  Command: "makes every decision, from short lists of choices",
};
const MATTERS = {
  order: "Orders to units",
  wake: "Waking units",
  production: "What to build",
  buy: "What to buy",
  research: "What to research",
  government: "Government",
  rates: "Science, luxuries and taxes",
  stance: "War or peace",
  offer: "What to offer",
  answer: "Answers to offers",
  launch: "The launch",
  review: "What to be asked about",
  plan: "Plans for lands",
  "build favour": "What cities favour",
  "research favour": "What research favours",
};
const SCOPES = { summary: "Summary", turn: "This turn", all: "All turns" };
const interfaceOf = (envId) => /^Hegemon\/(\w+)-v/.exec(envId)?.[1];
const gathered = new WeakMap();

// All of the chosen player's, up to the horizon.
function decisionsSoFar({ position, seat }) {
  if (gathered.get(position)?.seat !== seat) gathered.set(position, { seat, frames: [] });
  const { frames } = gathered.get(position);
  while (frames.length <= position.horizon) frames.push(position.decisions(seat, frames.length));
  return frames.slice(0, position.horizon + 1).flat();
}

function fillDecisionFilters({ position, seat, held, scope }) {
  const expert = position.expertOf(seat);
  const isCompared = expert !== null && position.isDetailed;
  for (const choice of $("scopes").children) {
    Object.assign(choice, { ariaPressed: choice.name === scope, hidden: choice.name === "all" && !held.has("decisions") });
  }
  $("decision-search").hidden = !held.has("decisions");
  $("decision-matter").hidden = !position.isDetailed;
  $("differs").parentElement.hidden = !isCompared;
  $("expert").textContent = isCompared ? expert : "";
}

function fitsTheFilters() {
  const fits = searchFor($("decision-words"));
  const matter = !$("decision-matter").hidden && $("decision-matter").value;
  const mustDiffer = !$("differs").parentElement.hidden && $("differs").checked;
  return ({ subject, topic, options, instead }) => (!matter || topic === matter) && (instead || !mustDiffer) && fits(`${subject} ${options[0].words}`);
}

function decisionsPanel(viewer) {
  const { position, scene, seat, held, scope } = viewer;
  fillDecisionFilters(viewer);
  const isPolicy = seat in position.policies;
  const duty = isPolicy && make("p", nameOf(seat, scene), ` ${DUTIES[interfaceOf(position.policies[seat])] ?? "is a policy"}.`);
  if (scope === "summary") return [duty, ...summaryPart(viewer)];
  if (scope === "all") return searchPart(viewer);
  const parts = [
    isPolicy && turnPart(viewer),
    held.has("missions") && missionsPart(viewer),
    !isPolicy && ["plans", "teams"].some((kind) => held.has(kind)) && schemesPart(viewer),
  ].filter(Boolean).flat();
  return [
    position.isOld && make("p.note", "This replay is too old to hold a policy's decisions, or missions. If this player is a policy, any plans here are those of the script beside it."),
    ...(parts.length ? parts : [muted(`The replay holds nothing of what ${scene.players[seat]} had in mind.`)]),
  ];
}

function turnPart(viewer) {
  const { position, seat } = viewer;
  const all = position.decisions(seat);
  const shown = all.filter(fitsTheFilters());
  const count = `${shown.length < all.length ? `${shown.length} of ` : ""}${counted(all.length, "decision")}`;
  return [
    make("h2", position.turn === null ? "Step on to see its decisions" : `${count} on turn ${position.turn}`),
    shown.length > 0 && howToRead(shown[0]),
    make("ol", shown.map((decision, number) => decisionCard(viewer, decision, number))),
  ];
}

function searchPart(viewer) {
  const found = decisionsSoFar(viewer).filter(fitsTheFilters());
  return [
    muted(found.length ? `${counted(found.length, "decision")}, by turn. Pick one to go to its turn and place.` : "No decision fits."),
    ...paged(viewer, found, "decision", (decision) => decisionCard(viewer, decision, found.indexOf(decision))),
  ];
}

function howToRead({ options: [{ probability }] }) {
  return muted(probability === null ? "This player gives no probabilities." : "First what it chose, then the likeliest of the rest. A bar is the probability that it gave.");
}

function decisionCard(viewer, decision, number) {
  const { position, seat, scope } = viewer;
  const { subject, turn, allowed, value, options: [taken, ...others], instead } = decision;
  // After a colon come the facts that the choice was shown with.
  const line = (kind, { words, probability }, opening) => {
    const [deed, ...facts] = words.split(": ");
    const said = make("span", opening && make("b", opening), deed, facts.length > 0 && make("small.below", facts.join(": ")));
    return make(`li.${kind}`, probability !== null && meter(probability, percent(probability)), said);
  };
  const title = button("plain", `decision ${number}`, () => viewer.visit(decision), scope === "all" && make("span.muted", `Turn ${turn}: `), subject);
  const hope = value !== null && `; it expected a reward of ${value.toFixed(2)}`;
  return make(
    `li.decision.${scope === "all" ? tenseOf(decision, position) : ""}`,
    title,
    make("small.below.muted", `Out of ${counted(allowed, "choice")}`, hope),
    make(
      "ol",
      line("taken", taken, "Chose: "),
      instead && line("instead", instead, `${position.expertOf(seat)} would have chosen: `),
      scope === "turn" && others.filter(({ words }) => words !== instead?.words).map((option) => line("", option)),
    ),
  );
}

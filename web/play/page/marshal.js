// Marshal's help: which ending it plays for, what is left to it, and what it has changed.

const AIMS = { spaceship: "marshal-space", conquest: "marshal-war", points: "marshal-growth" };
const PORTFOLIOS = {
  units: "Units",
  cities: "What cities make",
  gold: "Gold: the rates, and buying",
  research: "Research, while you have no goal",
  state: "Government, rivals and all else",
};

const handOver = (turns) => playOn((played) => ({ do: "hand_over", goes_on: played > 0 }), turns);

function delegationBox(matter, checked, words) {
  const onchange = ({ target }) => take({ order: { do: "delegate", matter, wanted: target.checked }, stays: true });
  return text("p", make("label", {}, make("input", { type: "checkbox", checked, onchange }), ` ${words}`));
}

function aimField() {
  const { race, style } = game.state;
  const aims = race.filter((lane) => AIMS[lane.ending]).map((lane) => new Option(capitalised(lane.ending), AIMS[lane.ending]));
  const onchange = () => take({ order: { do: "restyle", style: select.value }, stays: true });
  const select = make("select", { onchange }, new Option("Whichever looks best", "marshal"), aims);
  select.value = style;
  return aims.length > 0 && make("label.field", {}, "It plays for", select);
}

function turnsForm() {
  const { turn, max_turns: last } = game.state;
  const turns = make("input", { type: "number", min: 1, max: last - turn, value: Math.min(game.turnsToHand, last - turn), required: true, ariaLabel: "Turns" });
  const onsubmit = (event) => {
    event.preventDefault();
    handOver((game.turnsToHand = turns.valueAsNumber));
  };
  return make("form.turns", { onsubmit }, turns, make("button", {}, "Play so many turns"));
}

function marshalPage() {
  const { delegated, cities, units } = game.state;
  const toggle = make("input", { type: "checkbox", checked: game.wantsAdvice, onchange: () => wantAdvice(toggle.checked) });
  const singles = Object.entries({ cities, units }).flatMap(([group, own]) => own.filter((entry) => entry.is_delegated && !delegated.includes(group)));
  return [
    title("Marshal", "A computer player that sees only what you see", null, true),
    aimField(),
    text("p", make("label", {}, toggle, " Mark the choice that Marshal would take")),
    text("h3", "Leave to Marshal, as each turn ends"),
    Object.entries(PORTFOLIOS).map(([matter, words]) => delegationBox(matter, delegated.includes(matter), words)),
    singles.map((entry) => delegationBox(entry.subject, true, entry.title)),
    text("p.muted", "To leave it one city or unit, open that."),
    text("h3", "Let Marshal play everything"),
    turnsForm(),
    numberedOffers([
      { title: "The rest of this turn", action: () => handOver(1) },
      { title: "The rest of the game", action: () => handOver(Infinity) },
    ]),
    text("p.muted", "You can stop it after any turn, and it then says what it has changed."),
  ];
}

function handbackPage() {
  const { since, changes, warnings, offers } = game.state.handback;
  return [
    title("Marshal hands back", `What has changed since turn ${since}`),
    warnings.map((warning) => text("p.warn", warning)),
    numberedOffers([{ title: "Carry on", action: goBack }, ...offers.map((offer) => ({ ...offer, stays: false }))]),
    changes.length > 0 ? text("ul.news", changes.map((change) => text("li", change))) : text("p", "Nothing of note."),
  ];
}

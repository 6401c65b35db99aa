// The explanation with which each new game begins, and which is also the help.

const SHARES = [
  { leaves: [], heading: "Everything", detail: "Every unit, city and matter of state. In a long game that is a great deal." },
  { leaves: ["units", "gold"], heading: "Cities, research and rivals", detail: "Marshal moves your units and minds your gold." },
  { leaves: ["units", "gold", "cities"], heading: "Research and rivals", detail: "Marshal runs your cities too, and you can step in. Best for a first long game." },
];

function showHelp(isAsking = false) {
  const { game: name, about, goal, race, played_by: names } = game.state;
  const others = names.map((_, seat) => seat).filter((seat) => !game.state.own_seats.includes(seat));
  const hasAims = race.some((lane) => AIMS[lane.ending]);
  const aim = (value, heading, detail) => tickBox({ type: "radio", name: "style", value, checked: value === "marshal" }, heading, detail);
  const share = ({ heading, detail }, value) => {
    const isLong = race.some((lane) => lane.ending === "spaceship");
    return tickBox({ type: "radio", name: "share", value, checked: value === (isLong ? SHARES.length - 1 : 0) }, heading, detail);
  };
  const fieldset = (legend, ...ticks) => make("fieldset.ticks", {}, text("legend", legend), ticks);
  $("help-title").textContent = about ? `${capitalised(name)}: ${about[0].toLowerCase()}${about.slice(1)}` : name;
  fill($("goal"), text("strong", goal), others.length > 0 && ` Also playing: ${others.map(playerOf).join(", ")}.`);
  fill(
    $("briefing"),
    hasAims && !isAsking && text("ul", race.map((lane) => text("li", text("b", `${lane.title}. `), lane.rule))),
    hasAims && isAsking && [
      fieldset(
        "Which way will you try to win? Marshal, your adviser, follows it.",
        race.map((lane) => aim(AIMS[lane.ending], lane.title, lane.rule)),
        aim("marshal", "Whichever looks best", "Marshal judges as the game goes."),
      ),
      fieldset("What will you decide yourself? The button “Marshal…” changes both later.", SHARES.map(share)),
    ],
  );
  return answerOf($("help"));
}

async function briefIfNew() {
  if (game.state?.is_briefed !== false || game.state.ending || $("help").open || game.isBehind) return;
  await showHelp(true);
  const answers = new FormData($("briefing"));
  const order = { do: "brief", style: answers.get("style") ?? "marshal", leaves: SHARES[answers.get("share") ?? 0].leaves };
  await take({ order, stays: false });
}

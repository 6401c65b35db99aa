// The panels that are about the whole game.

const CAUSES = {
  conquest: "Only one side is left.",
  score: "The turns ran out, so points decide.",
  spaceship: "A spaceship has arrived.",
  goal: "You reached the goal.",
  time: "The turns ran out before you reached the goal.",
  defeat: "You lost what you had to keep.",
  eliminated: "You have no city and no Settlers left.",
};
const OUTCOMES = { win: "You have won", draw: "It is a draw", loss: "You have lost" };

function playerOf(seat) {
  const { own_seats: own, played_by: names } = game.state;
  return own.includes(seat) ? (own.length > 1 ? `Player ${seat} (you)` : "You") : `Player ${seat} (${names[seat]})`;
}

function restPage() {
  const optional = game.state.waiting.filter((entry) => entry.can_wait);
  const ways = [
    { title: "End the turn", detail: "The others move, and your cities work.", action: endTurn },
    { title: "Go on until something happens", detail: "Ends turns until there is news or a decision.", action: playUntilNeeded },
  ];
  return [
    title("Nothing needs a decision", "Your units go on with their orders when you end the turn."),
    numberedOffers(game.state.delegated.includes("units") ? ways.toReversed() : ways),
    optional.length > 0 && [text("h3", "If you like"), subjectList(optional)],
    text("p.muted", "Pick any of your cities or units on the map to give it new orders."),
  ];
}

function endingPage() {
  const { ending, scene, turn } = game.state;
  const row = (points, seat) => {
    const name = text("td", Art.owner(seat, scene), " ", playerOf(seat), ending.winners.includes(seat) && text("b.good", " won"));
    return make("tr", {}, name, text("td", points));
  };
  const sums = ending.cause === "score" && ending.winners.length > 1 ? " Allies add theirs up." : "";
  return [
    title(OUTCOMES[ending.outcome], `On turn ${turn}. ${CAUSES[ending.cause]}${sums}`),
    make("table.standings", {}, make("tr", {}, text("th", "Player"), text("th", "Points")), ending.points.map(row)),
    text("p", "The replay shows the whole game, with all that the fog hid."),
    text("div.row", make("a.button", { href: "replay", target: "_blank" }, "Watch the replay"), button("button", newGame, "Play again"), button("button", toTheStart, "Another game")),
  ];
}

function goalPage() {
  const { goal, race, turn, max_turns: last } = game.state;
  const section = ({ ending, title: heading, rule, status, alarm, details }) => [
    text("h3", heading, text("span.muted", ` · ${status}`)),
    text("p.warn", alarm),
    ending === "goal" ? text("p", "Points have no bearing on it.") : text("p", rule),
    details.map((words) => text("p.muted", words)),
    ending === "spaceship" && text("div.row", subjectButton({ subject: "spaceship", title: "Step by step" })),
  ];
  return [title("How to win", `${counted(last - turn, "turn")} left`, null, true), text("p", goal), race.map(section)];
}

function empirePage() {
  const { cities, units } = game.state;
  return [
    title("Cities and units", "", null, true),
    [text("h3", counted(cities.length, "city", "cities")), subjectList(cities)],
    [text("h3", counted(units.length, "unit")), subjectList(units)],
  ];
}

function rivalsPage() {
  const entries = game.state.rivals.map((rival) => ({ ...rival, title: playerOf(rival.id) }));
  return [title("Rivals", entries.length === 0 && "This game has none", null, true), subjectList(entries)];
}

function menuPage() {
  const { game: name, saved_in: folder, restart, repeats } = game.state;
  return [
    title("This game", name, null, true),
    numberedOffers([
      { title: "How to play", action: () => showHelp() },
      { title: "Download this position", detail: "A file to go on from, or to hand to an agent. It holds all that the fog hides.", action: downloadPosition },
      { title: "New game", detail: repeats ? "From the same position." : "On the next map.", action: newGame },
      { title: "Start screen", detail: "Another game or rival, or a saved game. This one stays saved.", action: toTheStart },
    ]),
    text("p.muted", `Every order is saved in ${folder}. If the server stops, ${restart} goes on with this game.`),
  ];
}

const PAGES = {
  rest: restPage,
  ending: endingPage,
  marshal: marshalPage,
  handback: handbackPage,
  goal: goalPage,
  empire: empirePage,
  rivals: rivalsPage,
  menu: menuPage,
  news: newsPage,
};

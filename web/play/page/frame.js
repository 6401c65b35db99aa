// What is always on the screen: the affairs of state, the race to each ending, the queue of decisions and the buttons at the foot.

function showAffairs() {
  const { state } = game;
  const pace = state.is_stalled ? "stalled" : state.research_turns && counted(state.research_turns, "turn");
  const research = state.researching ? state.researching + (pace ? ` (${pace})` : "") : state.delegated.includes("research") ? "Marshal will choose" : "None";
  const cells = [
    ["news", state.own_seats.length > 1 ? `Player ${state.seat} · news` : "Turn · news", `${state.turn} of ${state.max_turns}`],
    ["rates", "Gold", `${state.gold} (${signed(state.net_gold)})`],
    ["research", `Research · science ${10 * state.science_rate}%`, research],
    ["government", "Government", state.government],
    ["empire", "Cities · units", `${state.cities.length} · ${state.units.length}`],
    ["rivals", "Rivals", state.rivals_left],
    ["menu", "Help and game", "Menu"],
  ];
  const cell = ([name, label, value]) => Object.assign(button("button", () => open(name), text("small", label), text("b", value)), { name });
  fill($("affairs"), cells.map(cell));
  document.title = `Hegemon, turn ${state.turn}`;
}

function showRace() {
  const lane = ({ ending, title: heading, status, share, alarm }) => {
    const words = [text("small", heading), text("b", status), text("small.warn", alarm)];
    const node = button("button", () => open(ending === "spaceship" ? ending : "goal"), words, make("progress", { value: share, ariaHidden: true }));
    return Object.assign(node, { name: ending });
  };
  fill($("race"), game.state.race.map(lane));
}

function showQueue() {
  const { state } = game;
  const chip = (entry) => {
    const node = Object.assign(subjectButton(entry), { ariaCurrent: entry.subject === game.shown });
    node.classList.toggle("can-wait", entry.can_wait);
    return node;
  };
  const words = state.ending ? "The game is over" : game.isRunning ? "Playing on…" : needs().length > 0 ? `${needs().length} to decide:` : "All decided";
  const whose = state.own_seats.length > 1 && !state.ending && text("span", Art.owner(state.seat, state.scene), " ", text("b", `Player ${state.seat}'s turn.`));
  fill($("queue"), whose, text("span.muted", words), !game.isRunning && state.waiting.toSorted((a, b) => a.can_wait - b.can_wait).map(chip));
  $("queue").scrollLeft = 0;
  $("queue").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function showFooter() {
  for (const id of ["next", "marshal", "end-turn"]) $(id).hidden = game.isRunning;
  $("stop").hidden = !game.isRunning;
  $("stop").parentNode.hidden = !!game.state.ending;
  $("next").disabled = !needs().some((entry) => entry.subject !== game.shown);
  $("end-turn").classList.toggle("primary", needs().length === 0);
}

function showAlert(words) {
  $("alert").textContent = words;
  $("alert").hidden = !words;
}

function showPanel(build) {
  const hadFocus = document.activeElement.closest("#sheet, #queue, #affairs, #race");
  Object.assign(game, { tag: game.state.tag, numbered: [] });
  for (const layer of ["panel", "pointed"]) map.mark(layer, null);
  if (!game.panel) map.select(null);
  fill($("panel"), build());
  $("desk").dataset.shown = game.shown;
  $("sheet").scrollTop = 0;
  showAffairs();
  showRace();
  showQueue();
  showFooter();
  showFreshNews();
  if (hadFocus) $("panel").querySelector("h2").focus({ preventScroll: true });
}

// The map's events, the buttons at the foot and the keyboard.

function pickTile(at) {
  const own = ownAt(at).filter((entry) => entry.subject !== game.shown);
  const isAgain = isAt(game.place ?? {}, at);
  if (own.length > 0 && (isAgain || game.panel?.kind !== "unit")) open(own[0].subject);
  else if (isAgain && ownAt(at).length === 0 && game.numbered.length > 0) repeat(game.numbered[0]);
  else openPlace(at);
}

// Only a plain move is made at once. An attack waits until its odds have been seen.
async function sendToTile(at) {
  await openPlace(at);
  const [first] = game.numbered;
  if (isAt(game.place ?? {}, at) && (first?.kind === "move" || first?.order.order === "go_to")) take(first);
}

function actionOf({ key, code }) {
  const step = PAD.find(([, , letter, digit]) => (code.startsWith("Numpad") ? code === `Numpad${digit}` : key.toLowerCase() === letter));
  if (step) return game.panel?.kind === "unit" && (() => pressPad(step[0]));
  const offer = game.numbered[(code.match(/^Digit(\d)$/)?.[1] ?? key) - 1];
  if (offer) return () => take(offer);
  return { n: openNext, t: endTurn, h: showHelp, "?": showHelp, escape: game.isRunning ? stop : goBack }[key.toLowerCase()];
}

function pressKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !game.state || document.querySelector("dialog[open]")) return;
  if (event.target.closest("form") && event.key !== "Escape") return; // digits and letters are typed there
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    if (!event.repeat) action();
  } else if (event.key.startsWith("Arrow") && !event.target.closest("#map, input")) {
    event.preventDefault();
    map.focus();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", event));
  }
}

function stop() {
  game.isRunning = false;
}

function listen() {
  map.addEventListener("pick", ({ detail }) => pickTile(detail.at));
  map.addEventListener("order", ({ detail }) => sendToTile(detail.at));
  // The number pad moves the unit, with or without Num Lock, so the map must not take it for arrows.
  document.addEventListener("keydown", (event) => /^Numpad[1-9]$/.test(event.code) && pressKey(event), { capture: true });
  document.addEventListener("keydown", pressKey);
  $("next").onclick = openNext;
  $("marshal").onclick = () => open("marshal");
  $("end-turn").onclick = once(endTurn);
  $("stop").onclick = stop;
  for (const answer of document.querySelectorAll("dialog button[value]")) answer.onclick = () => answer.closest("dialog").close(answer.value);
}

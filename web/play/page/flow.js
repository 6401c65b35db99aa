// Giving orders, and deciding what to show next.

const TURN_MS = 120; // the least for which a turn is shown while the game plays on
const READING_MS = 400;
const LONGEST_WAIT = 25; // turns
const [TILES_ACROSS, LARGEST_OPENING_TILE] = [10, 54];
const HALTED = "It did not get there. A tired unit may fail on rough ground, and none can slip along beside a foreign unit.";

const map = new GameMap($("map"));
const game = {
  state: null, // as the server last gave it
  tag: null, // of the state that the panel was drawn for, which an order quotes
  shown: null, // the name of a subject, or of one of PAGES
  panel: null, // the server's account of that subject
  place: null, // the tile that is shown over it
  numbered: [], // the offers that the digits take
  told: {}, // by seat, the number of the last news that it was shown. With --ally self the seats take turns
  fresh: [], // what the last order brought
  isBusy: false,
  isRunning: false, // turn after turn
  isBehind: false, // the server has been lost, and the page has not caught up since
  showsKeys: false,
  turnsToHand: 10,
  wantsAdvice: localStorage.getItem("hegemon-advice") !== "no",
};

function lose() {
  game.isBehind = true;
  showLost(`Your game is saved. Run ${game.state?.restart ?? "the same command"} again, and this page goes on by itself.`);
}

// The answer must be about the state that the page shows.
async function lookUp(path) {
  const answer = await request(path);
  if (answer.tag !== game.state.tag) throw new Stale("The game has moved on in another tab.");
  return answer;
}

// Not by a link to the server, since a browser notes beside a download where it came from, and that holds the secret.
const downloadPosition = () =>
  attempt(async () => {
    const href = URL.createObjectURL(await request("position", { read: (response) => response.blob() }));
    make("a", { href, download: `hegemon-turn-${game.state.turn}.json.gz` }).click();
  });

// One thing at a time. What is pressed meanwhile is dropped, since it was meant for a panel that is going.
async function attempt(task) {
  if (game.isBusy) return;
  game.isBusy = document.body.ariaBusy = true;
  try {
    showAlert("");
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    game.isRunning = false;
    if (error instanceof Lost) return lose();
    await catchUp(game.place || error instanceof Stale ? undefined : game.shown).catch(() => game.state && showFooter());
    showAlert(error.message);
  } finally {
    game.isBusy = document.body.ariaBusy = false;
    briefIfNew();
  }
}

const needs = () => game.state.waiting.filter((entry) => !entry.can_wait);
const isWaiting = (name) => needs().some((entry) => entry.subject === name);
const whatIsNext = () => (game.state.ending ? "ending" : (needs()[0]?.subject ?? "rest"));
const reportOrNext = () => (game.state.handback && !game.state.ending ? "handback" : whatIsNext());

function accept(state) {
  if (game.state?.saved_in !== state.saved_in) game.told = {};
  const isNewSeat = !(state.seat in game.told) || game.state.seat !== state.seat;
  const told = game.told[state.seat] ?? 0;
  if (isNewSeat) game.fresh = [];
  game.state = state;
  game.fresh = withoutOldRates([...game.fresh, ...state.news.filter((item) => item.number > told)]);
  game.told[state.seat] = state.news.at(-1)?.number ?? told;
  map.show(state.scene);
  const home = state.cities[0] ?? state.units[0];
  if (isNewSeat && home) map.centre(home.at, Math.min(LARGEST_OPENING_TILE, $("map").clientWidth / TILES_ACROSS));
}

async function show(name) {
  const page = PAGES[name];
  const panel = page ? null : await lookUp(`subjects/${name}`);
  const news = name === "news" && (await lookUp("news"));
  Object.assign(game, { shown: name, panel, place: null });
  showPanel(() => (page ? page(news) : subjectPanel(panel)));
  if (panel?.at) map.reveal(panel.at);
  if (name === "ending") map.frame();
}

async function catchUp(name) {
  const [state, tag] = [await request("state"), game.state?.tag];
  if (state.tag !== tag) {
    game.fresh = [];
    accept(state);
  }
  await show((state.tag === tag && name) || reportOrNext());
  game.isBehind = false;
}

const send = async (order) => accept(await request("orders", { body: { tag: game.tag, order } }));
const toTheStart = () => location.assign("start");

function open(name) {
  return attempt(() => {
    game.fresh = [];
    return show(name);
  });
}

const goBack = () => open(game.place ? game.shown : whatIsNext());

function openNext() {
  const names = needs().map((entry) => entry.subject);
  return open(names[(names.indexOf(game.shown) + 1) % names.length] ?? whatIsNext());
}

function openPlace(at) {
  return attempt(async () => {
    const unit = game.panel?.kind === "unit" ? `?unit=${game.shown}` : "";
    Object.assign(game, { place: { at, ...(await lookUp(`places/${at.join("/")}${unit}`)), since: performance.now() }, fresh: [] });
    showPanel(() => placePanel(game.place));
  });
}

// The same tile or key again. So soon, it was a double click or a hurried walk, and the odds have not been read.
function repeat(offer) {
  if (offer.odds == null || performance.now() - game.place.since > READING_MS) take(offer);
}

async function take(offer) {
  if (game.isBusy) return;
  if (offer.action) return offer.action();
  const { shown, state } = game;
  // Whoever has opened a city or a matter unasked stays there, to see what the order did.
  const stays = offer.stays ?? (game.panel?.kind !== "unit" && !isWaiting(shown));
  if (offer.question && !(await ask(offer.question, "Yes"))) return;
  await attempt(async () => {
    game.fresh = [];
    await send(offer.order);
    const unit = game.state.units.find((entry) => entry.subject === shown);
    if (offer.kind === "move" && unit && !isAt(unit, offer.at)) game.fresh.push({ text: HALTED, tone: "warn" });
    await show(game.state.handback ? "handback" : stays && !game.state.ending ? shown : whatFollows(shown, state.waiting));
  });
}

// The subject itself if it still waits, or a city that it has just founded; or else the queue goes on from its place.
function whatFollows(name, earlierQueue) {
  const earlier = earlierQueue.map((entry) => entry.subject);
  const risen = needs().map((entry) => entry.subject).filter((each) => !earlier.includes(each));
  return [name, ...risen, ...earlier.slice(earlier.indexOf(name) + 1)].find(isWaiting) ?? whatIsNext();
}

async function endTurn() {
  const left = needs().length;
  if (game.isBusy || game.state.ending) return;
  if (left > 0 && !(await ask(`${counted(left, "thing needs", "things need")} a decision. End the turn anyway?`, "End turn"))) return;
  await playOn(() => ({ do: "end_turn" }), 1);
}

// Each turn is an order of its own, so it is saved and shown, and the next can be held back.
function playOn(orderAfter, turns, isEnough = () => false) {
  return attempt(async () => {
    Object.assign(game, { isRunning: turns > 1, fresh: [] });
    if (game.isRunning) Object.assign(game, { panel: null, place: null });
    for (let played = 1; ; played += 1) {
      const order = orderAfter(played - 1);
      if (game.isRunning) showPanel(() => title(`Turn ${game.state.turn}`, order.do === "hand_over" ? "Marshal is playing for you" : "Time passes"));
      await Promise.all([send(order), game.isRunning && new Promise((resolve) => setTimeout(resolve, TURN_MS))]);
      if (!game.isRunning || played >= turns || game.state.ending || isEnough()) break;
    }
    game.isRunning = false;
    await show(reportOrNext());
  });
}

// Whoever has left the units to Marshal need not stop for each of their battles.
function playUntilNeeded() {
  const isWorthAStop = (item) => item.is_great || (item.kind && item.kind !== "rates" && !game.state.delegated.includes("units"));
  return playOn(() => ({ do: "end_turn" }), LONGEST_WAIT, () => needs().length > 0 || game.fresh.some(isWorthAStop));
}

async function newGame() {
  if (game.state.ending || (await ask("Leave this game for a new one? It stays among the saved games on the start screen.", "New game"))) {
    await playOn(() => ({ do: "new_game" }), 1);
  }
}

function wantAdvice(wanted) {
  game.wantsAdvice = wanted;
  localStorage.setItem("hegemon-advice", wanted ? "yes" : "no");
}

// A server that was started again without options has no game open, and is asked for this page's.
async function reopen() {
  await request("resume", { body: { saved: game.state?.saved_as ?? "" } }).catch((error) => (error instanceof Lost ? lose() : toTheStart()));
}

// For what another tab has done, and for a server that goes or returns. The page does not change under a dialog, whose
// answer would then be given to a game that it was not about.
async function keepUp() {
  if (document.hidden) return;
  const known = game.state?.tag;
  const answer = await heartbeat();
  if (answer instanceof Lost) return lose();
  showLost();
  if (answer instanceof Refusal) return showAlert(answer.message);
  if (answer.tag === null) return reopen();
  const isIdle = !answer.is_busy && !game.isBusy && !document.querySelector("dialog[open]") && known === game.state?.tag;
  if (isIdle && (answer.tag !== known || game.isBehind)) await attempt(() => catchUp(game.shown));
}

async function start() {
  listen();
  await attempt(catchUp);
  setInterval(keepUp, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", keepUp);
}

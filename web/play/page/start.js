// The start screen. It can only choose among what the server lists. This file is a template, which joins the parts.

"use strict";
(() => {
{% include "play/page/dom.js" %}
{% include "play/page/server.js" %}

const MOST_SHOWN = 4; // saved games, before the rest are folded away
const LOST = "Run hegemon serve again, and this page goes on by itself.";
const form = $("new");
let catalogue, chosen;

async function attempt(task) {
  document.body.ariaBusy = true;
  $("alert").hidden = true;
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Lost) showLost(LOST);
    else Object.assign($("alert"), { textContent: error.message, hidden: false });
  } finally {
    document.body.ariaBusy = false;
  }
}

function play(path, body) {
  if (document.body.ariaBusy === "true") return;
  attempt(async () => {
    await request(path, { body });
    location.assign("./");
  });
}

function savedButton({ name, when, game, turn, players, is_over: isOver, error }) {
  const rivals = [...new Set(players)].filter((player) => player !== "seat").join(", ");
  const time = new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const heading = error ? name : game + (rivals && ` with ${rivals}`);
  const words = make("span.words", {}, text("b", heading), text("small.muted", error ?? `${isOver ? "Ended on turn" : "Turn"} ${turn} · ${time}`));
  const node = button("button.offer", () => play("resume", { saved: name }), words, !error && text("span.advised", isOver ? "Look" : "Go on"));
  return Object.assign(node, { disabled: !!error, title: name });
}

function showSaved() {
  const buttons = catalogue.saved.map(savedButton);
  const older = buttons.splice(MOST_SHOWN);
  $("saved").hidden = buttons.length === 0;
  fill(
    $("saved"),
    text("h2", "Saved games"),
    text("div.offers", buttons),
    older.length > 0 && make("details", {}, text("summary", `${older.length} older`), text("div.offers", older)),
  );
}

function showForm() {
  for (const { name, is_task: isTask } of catalogue.games) {
    const properties = { type: "radio", name: "game", value: name, onchange: followGame };
    $(isTask ? "tasks" : "games").append(tickBox(properties, name));
  }
  const group = ([label, players]) => make("optgroup", { label }, players.map(({ name }) => new Option(name, name)));
  fill(form.rival, [...Map.groupBy(catalogue.rivals, (rival) => rival.group)].map(group));
  fill(form.ally, Object.entries(catalogue.allies).map(([name, words]) => new Option(words, name)));
  form.game.value = catalogue.games[0].name;
  form.hidden = false;
  followGame();
}

// What the person has set stays, unless this game's own differs from the last one's.
function followGame() {
  const game = catalogue.games.find(({ name }) => name === form.game.value);
  for (const field of ["rival", "difficulty"]) if (game[field] !== chosen?.[field]) form[field].value = game[field];
  chosen = game;
  $("about-game").textContent = `${game.about && `${game.about}. `}It lasts at most ${counted(game.turns, "turn")}.`;
  [$("rivalry").hidden, $("alliance").hidden] = [!game.has_rivals, !game.has_allies];
  if (!game.has_allies) form.ally.selectedIndex = 0;
  followRival();
}

function followRival() {
  $("about-rival").textContent = catalogue.rivals.find(({ name }) => name === form.rival.value).about;
  form.querySelector(".primary").textContent = `Begin ${form.game.value}${$("rivalry").hidden ? "" : ` against ${form.rival.value}`}`;
}

async function load() {
  catalogue = await request("catalogue");
  $("back").hidden = !catalogue.has_game;
  showSaved();
  showForm();
}

async function keepUp() {
  if (document.hidden) return;
  const isLost = (await heartbeat()) instanceof Lost;
  showLost(isLost ? LOST : undefined);
  if (!isLost && !catalogue && document.body.ariaBusy === "false") attempt(load);
}

form.rival.onchange = followRival;
form.onsubmit = (event) => {
  event.preventDefault();
  play("begin", { game: form.game.value, rival: form.rival.value, ally: form.ally.value, difficulty: +form.difficulty.value });
};
attempt(load);
setInterval(keepUp, LOOK_EVERY_MS);
})();

// The panel of a unit, a city or a matter of state, and that of a tile.

// Row by row: the order, its arrow, its letter and its key on the number pad.
const PAD = [
  ["north_west", "↖", "q", 7], ["north", "↑", "w", 8], ["north_east", "↗", "e", 9],
  ["west", "←", "a", 4], ["wait", "Skip", "s", 5], ["east", "→", "d", 6],
  ["south_west", "↙", "z", 1], ["south", "↓", "x", 2], ["south_east", "↘", "c", 3],
];

const ownAt = (at) => [...game.state.cities, ...game.state.units].filter((entry) => isAt(entry, at));

function subjectPanel(panel) {
  const offers = game.wantsAdvice ? panel.offers.toSorted((a, b) => b.is_advised - a.is_advised) : panel.offers;
  const others = panel.at ? ownAt(panel.at).filter((entry) => entry.subject !== panel.subject) : [];
  const [isUnit, waits] = [panel.kind === "unit", isWaiting(panel.subject)];
  const leaving = panel.at && !game.state.ending && delegationBox(panel.subject, panel.is_delegated, `Leave this ${panel.kind} to Marshal`);
  const parts = [
    title(panel.title, isUnit && waits ? "Awaits orders" : panel.status, pictureOf(panel), !waits),
    text("p", panel.about),
    panel.warnings?.map((warning) => text("p.warn", warning)),
    text("dl.facts", panel.facts?.map(([name, value]) => make("div", {}, text("dt", name), text("dd", value)))),
    text("ul.news", panel.ships?.map(newsItem)),
    text("ol.stages", panel.stages?.map(([words, isDone]) => text(isDone ? "li.done" : "li", words, isDone && text("b.good", " ✓ Done")))),
    panel.meters?.map(([name, value, max]) => {
      return make("label.gauge", {}, text("span.muted", name), make("progress", { max, value }), text("span", `${value} / ${max}`));
    }),
    panel.buying && text("div.row", button("button", () => take({ ...panel.buying, stays: true }), panel.buying.title)),
    panel.rates && !game.state.ending && rateSliders(panel),
    panel.has_tree && !game.state.ending && treeButton(),
    panel.terms && !game.state.ending && termsForm(panel.terms),
    !isUnit && leaving,
    offers.length > 0 && [text("h3", panel.question), numberedOffers(offers)],
    isUnit && offers.length > 0 && [directOrders(panel), leaving],
    others.length > 0 && [text("h3", "Also on this tile"), text("div.row", others.map(subjectButton))],
    panel.related?.length > 0 && [text("h3", "Also with this player"), text("div.row", panel.related.map(subjectButton))],
    text("p.muted", panel.footnote),
  ];
  map.select(panel.at ?? null, isUnit ? panel.id : undefined);
  map.mark("panel", isUnit ? unitMarks(panel) : panel.worked?.map((tile) => ({ area: [...tile, 1, 1], colour: "#fff" })));
  return parts;
}

function unitMarks(panel) {
  const pins = new Map();
  game.numbered.forEach(({ at }, place) => {
    const others = pins.get(String(at))?.text;
    if (at && !isAt(panel, at)) pins.set(String(at), { pin: at, text: `${others ? `${others}, ` : ""}${place + 1}` });
  });
  for (const { at, odds } of panel.steps) {
    if (odds != null) pins.set(String(at), { pin: at, text: `${odds}%`, colour: colourOfOdds(odds) });
  }
  return [...(panel.route.length > 1 ? [{ path: panel.route, dashed: true }] : []), ...pins.values()];
}

const padOffer = (panel, order) => [...panel.steps, ...panel.keys].find((offer) => offer.order.order === order);

// Anything but a plain move is first shown, with its odds.
function pressPad(order) {
  const offer = padOffer(game.panel, order);
  if (!offer) showAlert(game.panel.keys.length > 0 ? "It cannot step that way." : "It has no moves left.");
  else if (!offer.kind || offer.kind === "move") take(offer);
  else if (isAt(game.place ?? {}, offer.at)) repeat(offer);
  else openPlace(offer.at);
}

function directOrders(panel) {
  if (panel.keys.length === 0) return text("p.muted", "It has no moves left, so what you choose begins next turn.");
  const pad = PAD.map(([order, arrow, letter]) => {
    const offer = padOffer(panel, order);
    const properties = { type: "button", disabled: !offer, ariaLabel: order.replace("_", "-"), onclick: once(() => pressPad(order)) };
    return make("button", properties, arrow, " ", offer?.odds != null ? `${offer.odds}%` : order !== "wait" && text("kbd", letter.toUpperCase()));
  });
  const keys = panel.keys.filter((offer) => offer.order.order !== "wait").map((offer) => offerButton(offer));
  const properties = { open: game.showsKeys, ontoggle: (event) => (game.showsKeys = event.target.open) };
  return make("details", properties, text("summary", "Direct orders"), text("div.pad", pad), text("div.offers", keys));
}

function rateSliders({ rates, revenue }) {
  const slider = (value) => make("input", { type: "range", min: 0, max: 10, value, oninput: (event) => follow(event.target) });
  const [science, luxury] = rates.map(slider);
  const [shares, forecast] = [[make("output"), make("output"), make("output")], make("p", { ariaLive: "polite" })];
  function follow(moved) {
    const other = moved === science ? luxury : science;
    other.value = Math.min(other.value, 10 - moved.value);
    const [gold, bulbs] = revenue[luxury.value][science.value];
    [science.value, luxury.value, 10 - science.value - luxury.value].forEach((tenths, place) => (shares[place].value = `${10 * tenths}%`));
    forecast.textContent = `That is ${bulbs} science and ${signed(gold)} gold a turn.`;
  }
  follow(science);
  const apply = () => take({ order: { do: "set_rates", science: +science.value, luxury: +luxury.value } });
  return [
    make("label.rate", {}, "Science", science, shares[0]),
    make("label.rate", {}, "Luxuries", luxury, shares[1]),
    make("div.rate", {}, "Gold", text("span.muted", "The rest"), shares[2]),
    forecast,
    button("button", apply, "Set these rates"),
  ];
}

// One half of a deal: peace, an advance, or so much gold.
function termField(label, { named, gold }) {
  const kinds = [...named, ...(gold > 0 ? ["gold"] : [])].map((name) => make("option", { value: name }, capitalised(name)));
  const amount = make("input", { type: "number", min: 1, max: gold, value: Math.min(50, gold), required: true, ariaLabel: `${label}, in gold` });
  const follow = () => (amount.hidden = amount.disabled = kind.value !== "gold");
  const kind = make("select", { onchange: follow, required: true, ariaLabel: label }, kinds);
  follow();
  return { row: make("div.term", {}, label, kind, amount), read: () => (amount.hidden ? kind.value : amount.valueAsNumber) };
}

function termsForm({ rival, give, ask }) {
  const [given, asked] = [termField("You give", give), termField("You ask", ask)];
  const onsubmit = (event) => {
    event.preventDefault();
    take({ order: { do: "offer", rival, gives: given.read(), asks: asked.read() } });
  };
  return make("form", { onsubmit }, given.row, asked.row, make("button", {}, "Make this offer"));
}

function placePanel(place) {
  const [spot, own, unit] = [map.at(place.at), ownAt(place.at), game.panel?.kind === "unit" && game.panel];
  const lines = map.linesOn(place.at);
  const others = own.filter((entry) => entry.subject !== unit?.subject);
  map.mark("panel", [{ ring: place.at }, ...(place.route.length > 1 ? [{ path: place.route }] : [])]);
  return [
    title(lines.at(-1), spot.terrain && !spot.inSight && "As you last saw it", spot.terrain && Art.terrain(spot.terrain), true),
    own.length === 0 && text("p", lines.slice(0, -1).map((line) => text("div", line))),
    text("p.muted", place.about),
    others.length > 0 && [text("h3", "Look at"), text("div.row", others.map(subjectButton))],
    unit && !game.state.ending && [
      text("h3", `Orders for your ${unit.title}`),
      place.offers.length > 0 ? numberedOffers(place.offers) : text("p.warn", place.refusal),
      place.offers.length > 0 && own.length === 0 && text("p.muted", "Picking the tile again gives the first of these."),
    ],
  ];
}

// The pieces that the panels are made of.

const signed = (number) => (number < 0 ? `${number}` : `+${number}`);
const isAt = (thing, at) => String(thing.at) === String(at);
const colourOfOdds = (odds) => (odds >= 65 ? "good" : odds >= 40 ? "warn" : "bad");

function title(heading, status, picture, back) {
  const words = make("div", {}, make("h2", { tabIndex: -1 }, heading), text("div.muted", status));
  return make("div.title", {}, picture, words, back && button("button", goBack, "Back"));
}

function pictureOf({ kind, title: name, id, at }) {
  const { scene, seat } = game.state;
  if (kind === "unit") return Art.unit(name, seat, scene);
  return kind === "city" ? Art.city(map.at(at).city, scene) : ["stance", "talks", "offer"].includes(kind) && Art.owner(id, scene);
}

function subjectButton(entry) {
  return button("button", () => open(entry.subject), pictureOf(entry), entry.title);
}

function subjectList(entries) {
  const row = (entry) => {
    const words = make("span.words", {}, text("b", entry.title), text("small.muted", entry.status));
    return button("button.offer", () => open(entry.subject), pictureOf(entry), words);
  };
  return text("div.offers", entries.map(row));
}

// An offer comes from the server with its `order`, or is the page's own and has an `action`.
function offerButton(offer, number) {
  const node = button(
    "button.offer",
    () => take(offer),
    number && text("kbd", String(number)),
    offer.unit_type && Art.unit(offer.unit_type, game.state.seat, game.state.scene),
    make(
      "span.words",
      {},
      text("b", offer.title),
      offer.is_advised && game.wantsAdvice && [" ", text("span.advised", "★ Marshal's pick")],
      text("small.muted", offer.detail),
      text("small.warn", offer.warning),
    ),
    text("span.aside", offer.odds != null && text(`b.${colourOfOdds(offer.odds)}`, `${offer.odds}% to win`), text("small.muted", offer.turns)),
  );
  if (offer.at) {
    node.onpointerenter = node.onfocus = () => map.mark("pointed", [{ ring: offer.at, dashed: true }]);
    node.onpointerleave = node.onblur = () => map.mark("pointed", null);
  }
  return node;
}

const MOST_NUMBERED = 9;

// Up to nine have a digit, and the rest are folded away.
function numberedOffers(offers) {
  game.numbered = offers.filter((offer) => !offer.is_folded).slice(0, MOST_NUMBERED);
  const rest = offers.filter((offer) => !game.numbered.includes(offer)).map((offer) => offerButton(offer));
  return [
    text("div.offers", game.numbered.map((offer, place) => offerButton(offer, place + 1))),
    rest.length > 0 && make("details", {}, text("summary", `${rest.length} more`), text("div.offers", rest)),
  ];
}

function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

function ask(question, yes) {
  $("question-text").textContent = question;
  $("question").querySelector(".primary").textContent = yes;
  return answerOf($("question"));
}

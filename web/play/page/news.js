// What has happened. The server keeps the news, and numbers it.

const MOST_FRESH = 4;
const FIGHTS = ["won", "lost", "nuclear"];

const isRecent = (item) => item.turn >= game.state.turn - 1;
const withoutOldRates = (items) => items.filter((item) => item.kind !== "rates" || item === items.findLast(({ kind }) => kind === "rates"));

function newsItem({ text: words, tone, at }) {
  const show = () => {
    map.centre(at);
    map.mark("pointed", [{ ring: at, dashed: true }]);
  };
  return make("li", { className: tone ?? "" }, at ? button("button", show, words) : words);
}

// The weightiest and then the latest, in the order in which they happened.
function showFreshNews() {
  const weight = (item) => (item.is_great ? 3 : item.tone ? 2 : item.kind ? 1 : 0);
  const fresh = game.isRunning || game.state.ending ? game.fresh.filter(isRecent) : game.fresh;
  const shown = fresh.toReversed().toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_FRESH);
  const more = fresh.length - shown.length;
  fill(
    $("fresh"),
    fresh.filter((item) => shown.includes(item)).map(newsItem),
    more > 0 && text("li.muted", button("button", () => open("news"), `And ${more} more`)),
  );
  map.mark("fights", game.state.news.filter((item) => FIGHTS.includes(item.kind)).map(({ at }) => ({ burst: at, colour: "warn" })));
}

function newsPage({ news }) {
  const turns = [...Map.groupBy(news, (item) => item.turn)].sort(([a], [b]) => b - a);
  return [
    title("News", "", null, true),
    turns.length === 0 && text("p.muted", "Nothing has happened yet."),
    turns.map(([turn, items]) => [text("h3", `Turn ${turn}`), text("ul.news", items.map(newsItem))]),
  ];
}

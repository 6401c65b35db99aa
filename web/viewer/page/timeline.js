// Under the map: each player's points through the game, and the turning points.

const MARK_PIXELS = 20;
const FEWEST_LANES = 2;

function fillTimeline(viewer) {
  const { position, scene, moments } = viewer;
  const share = (place) => place / Math.max(1, position.span - 1);
  const turn = position.turn === null ? "Start" : `Turn ${position.turn}`;
  Object.assign($("scrubber"), { max: position.span - 1, value: position.place, ariaValueText: turn });
  $("turn").textContent = turn;
  $("needle").style.left = `${100 * share(position.place)}%`;

  const latest = moments.findLast(({ place }) => place <= position.place);
  refill($("latest"), latest ? toldMoment(latest, scene) : make("span.muted", "Press Play, drag along the chart, or pick a numbered turning point."));

  const [width, drawn] = [$("moments").clientWidth, `${position.side} ${position.horizon} ${innerWidth}`];
  if ($("timeline").dataset.drawn === drawn) return;
  $("timeline").dataset.drawn = drawn;
  const lanes = lanesOf(moments.map(({ place }) => width * share(place)));
  $("moments").style.setProperty("--lanes", Math.max(FEWEST_LANES, most(lanes) + 1));
  refill($("moments"), moments.map((entry, number) => {
    const title = `Turn ${entry.turn}: ${entry.preface ?? ""}${entry.text}`;
    const mark = Object.assign(button("", title, () => viewer.visit(entry)), { title, ariaLabel: title });
    mark.style.setProperty("--lane", lanes[number]);
    return styled(momentNumber(number, entry, scene, mark), { left: `${100 * share(entry.place)}%` });
  }));
  const lines = position.seats.filter((seat) => position.points(seat) !== null).map((seat) => {
    const points = Array.from({ length: position.horizon + 1 }, (_, place) => position.points(seat, place));
    const out = viewer.log.find((entry) => entry.what === "eliminated" && entry.seat === seat);
    return { values: points.slice(0, out && out.place + 1), colour: Art.colour(seat, scene), badge: Art.owner(seat, scene) };
  });
  const reach = position.side !== null && position.words.game.max_turns ? ", to the limit" : "";
  refill($("points"), chart(lines, position.span, (low, high) => `Points (${low} to ${high}) by turn${reach}`));
}

// Each mark stands right over its turn, so one that would cover another goes above it.
function lanesOf(xs) {
  const ends = [];
  return xs.map((x) => {
    const lane = [...ends, -Infinity].findIndex((end) => x - end >= MARK_PIXELS);
    ends[lane] = x;
    return lane;
  });
}

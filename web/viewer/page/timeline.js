// Under the map: each player's points through the game, and the turning points.

const MARK_PIXELS = 22;

function momentNumber(number, { seat }, scene, node = make("span")) {
  node.classList.add("number");
  node.append(number + 1);
  return styled(node, { background: Art.colour(seat, scene), color: Art.ink(seat, scene) });
}

const toldMoment = (entry, scene) => make("span", entry.preface, told(entry, scene));

function fillTimeline(viewer) {
  const { position, scene, moments } = viewer;
  const along = (place) => `${(100 * place) / Math.max(1, position.frames - 1)}%`;
  const turn = position.turn === null ? "Start" : `Turn ${position.turn}`;
  Object.assign($("scrubber"), { max: position.frames - 1, value: position.place, ariaValueText: turn });
  $("turn").textContent = turn;
  $("needle").style.left = along(position.place);

  const latest = moments.findLastIndex(({ place }) => place <= position.place);
  const hint = "Press Play, drag along the chart, or pick a numbered turning point.";
  refill($("latest"), latest < 0 ? make("span.muted", hint) : [make("span.muted", `Turn ${position.turnAt(moments[latest].place)}: `), toldMoment(moments[latest], scene)]);

  const drawn = `${position.side} ${position.horizon}`;
  if ($("timeline").dataset.drawn === drawn) return;
  $("timeline").dataset.drawn = drawn;
  refill($("moments"), moments.map((entry, number) => {
    const title = `Turn ${position.turnAt(entry.place)}: ${entry.preface ?? ""}${entry.text}`;
    const mark = Object.assign(button("", title, () => viewer.visit(entry)), { title, ariaLabel: title });
    const clearOfLater = moments.slice(number).map(({ place }, after) => `${along(place)} - ${after * MARK_PIXELS}px`);
    return styled(momentNumber(number, entry, scene, mark), { left: `max(${number * MARK_PIXELS}px, min(${clearOfLater}))` });
  }));
  const lines = position.seats.filter((seat) => position.knows(seat)).map((seat) => {
    const points = Array.from({ length: position.horizon + 1 }, (_, place) => position.standing(seat, place).points);
    const out = viewer.log.find((entry) => entry.what === "eliminated" && entry.seat === seat);
    return { values: points.slice(0, out && out.place + 1), colour: Art.colour(seat, scene), badge: Art.owner(seat, scene) };
  });
  refill($("points"), chart(lines, position.frames, (low, high) => `Points, from ${low} to ${high}`));
}

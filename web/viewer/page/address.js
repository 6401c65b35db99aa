// The page's state in its address, as in #turn=60&player=1&fog&overlay=missions&tab=log&at=12,7, so that a link or a reload keeps it.

const FILTERS = { events: "log-kind", of: "log-seat", find: "log-words", matter: "decision-matter", search: "decision-words" };
const ADDRESS_EVERY = 400; // milliseconds, since browsers refuse a page that changes it much more often

function addressOf({ position, seat, tab, scope, picked, pickedAdvance }) {
  const state = {
    turn: position.turn,
    player: seat,
    fog: position.side !== null,
    overlay: $("overlay").value,
    tab: tab !== "story" && tab,
    show: tab === "decisions" && scope,
    at: picked?.join(","),
    advance: pickedAdvance,
    ...Object.fromEntries(Object.entries(FILTERS).map(([key, id]) => [key, $(id).value])),
    differs: $("differs").checked,
  };
  const given = Object.entries(state).filter(([, value]) => value || value === 0);
  return `#${given.map(([key, value]) => (value === true ? key : `${key}=${encodeURIComponent(value).replaceAll("%2C", ",")}`)).join("&")}`;
}

// Whatever does not fit this replay is left out.
function followAddress(viewer, address) {
  const link = new URLSearchParams(new URL(address).hash.slice(1));
  const { position, position: { seats, frames, policies, width, height, words } } = viewer;
  const among = (table, key) => (Object.hasOwn(table, link.get(key)) ? link.get(key) : null);
  const places = [...Array(frames).keys()].slice(1);
  const [x, y] = /^\d+,\d+$/.test(link.get("at")) ? link.get("at").split(",").map(Number) : [];
  for (const [key, id] of Object.entries(FILTERS)) {
    $(id).value = link.get(key) ?? "";
    if ($(id).selectedIndex < 0) $(id).value = "";
  }
  for (const key of ["fog", "differs"]) $(key).checked = link.has(key);
  position.seek(/^\d+$/.test(link.get("turn")) ? (places.find((place) => position.turnAt(place) >= +link.get("turn")) ?? frames - 1) : 0);
  viewer.tab = among(PANELS, "tab") ?? "story";
  viewer.scope = among(SCOPES, "show");
  viewer.pickedAdvance = words.game.tree.find(({ name }) => name === link.get("advance"))?.name;
  viewer.choose(seats.find((seat) => link.get("player") === `${seat}`) ?? seats.find((seat) => seat in policies) ?? 0, link.get("overlay"));
  viewer.pick(x < width && y < height ? [x, y] : null);
  if (viewer.picked) viewer.map.reveal(viewer.picked);
}

function keepAddress(viewer) {
  let timer = null;
  const write = () => {
    clearTimeout(timer);
    timer = null;
    if (addressOf(viewer) !== location.hash) history.replaceState(null, "", addressOf(viewer));
  };
  viewer.changed = () => (timer ??= setTimeout(write, ADDRESS_EVERY));
  for (const kind of ["click", "keyup", "change", "pointerup"]) addEventListener(kind, write);
  addEventListener("hashchange", ({ newURL }) => {
    viewer.setPlaying(false);
    followAddress(viewer, newURL);
  });
  $("copy").onclick = async () => {
    write();
    try {
      await navigator.clipboard.writeText(location.href);
      $("copied").textContent = "The link to this moment is copied.";
    } catch {
      $("copied").textContent = "The browser refused. Copy the link from its address bar.";
    }
    setTimeout(() => ($("copied").textContent = ""), 3000);
  };
}

// The page's state and its controls.

const PANELS = {
  story: storyPanel, race: racePanel, log: logPanel, decisions: decisionsPanel, advances: advancesPanel, cities: citiesPanel, strength: strengthPanel,
};
const INTENTIONS = ["decisions", "missions", "targets", "teams", "plans"];
const FIGHTS = { won: "warn", lost: "warn", captured: "bad", razed: "bad", destroyed: "bad", nuclear: "bad" };
const SMALL_TILE = 10; // in pixels: at less, turning the fog on zooms in on what is known
const VISITED_TILE = 30; // going to a place zooms in this far

class Viewer {
  constructor({ replay: recorded, words }) {
    const replay = withArrivalsApart(recorded);
    this.positionOf = (side) => (side === null ? new Position(replay, words) : new Side(replay, words, side));
    this.outcomeOf = (seat) => (!replay.cause ? null : replay.winners.includes(seat) ? "won" : "did not win");
    this.map = new GameMap($("map"), { describe: (spot, lines) => this.describe(spot, lines) });
    this.treeHolder = $("tree");
    this.tree = new AdvanceTree(this.treeHolder, words.game.tree);
    this.logs = new Map();
    this.position = this.positionOf(null).seek(0);
    this.buildControls(words.names);
    followKeyboard(this);
    keepAddress(this);
    followAddress(this, location.href);
  }

  buildControls(names) {
    const options = (entries) => entries.map(([value, words]) => new Option(words, value));
    $("seat").append(...options(this.position.seats.map((seat) => [seat, names[seat]])));
    $("log-kind").append(...options([["", "All events"], ...Object.entries(TOPICS)]));
    $("log-seat").append(...options([["", "All players"], ...names.slice(0, -1).entries()]));
    $("decision-matter").append(...options([["", "All decisions"], ...Object.entries(MATTERS)]));
    $("scopes").append(...Object.entries(SCOPES).map(([scope, words]) => button("", scope, () => this.openScope(scope), words)));
    $("tabs").append(...Object.keys(PANELS).map((tab) => (
      Object.assign(button("", tab, () => this.openTab(tab), tab[0].toUpperCase() + tab.slice(1)), { role: "tab" })
    )));
    $("seat").onchange = $("fog").onchange = () => this.choose(+$("seat").value);
    $("overlay").onchange = () => this.show();
    $("log-filters").oninput = () => this.fillPanel();
    $("decision-search").oninput = () => this.openScope("all");
    $("scrubber").oninput = () => this.show(+$("scrubber").value);
    $("play").onclick = () => this.setPlaying(!this.timer);
    $("speed").onchange = () => this.setPlaying(!!this.timer);
    $("back").onclick = () => this.step(-1);
    $("forward").onclick = () => this.step(1);
    $("help-button").onclick = () => $("help").showModal();
    $("spot-close").onclick = () => this.pick(null);
    $("panel").onpointerdown = () => this.setPlaying(false); // or what is pressed would be replaced under the pointer
    this.map.addEventListener("pick", ({ detail }) => this.pick(detail.at));
    this.tree.addEventListener("pick", ({ detail }) => {
      this.pickedAdvance = detail === this.pickedAdvance ? undefined : detail;
      this.fillPanel(true);
    });
    addEventListener("resize", () => fillTimeline(this));
    NARROW.onchange = () => this.fillPanel();
  }

  // The player that the overlays and the Decisions tab are about, and whose side is shown if the fog is on.
  choose(seat, overlay = $("overlay").value) {
    const [{ place, side: before }, side] = [this.position, $("fog").checked ? seat : null];
    this.seat = $("seat").value = seat;
    this.position = this.positionOf(side);
    if (!this.logs.has(side)) this.logs.set(side, weighed(this.position, logOf(this.position)));
    this.held = new Set(INTENTIONS.filter((kind) => this.position.holds(seat, kind)));
    if (this.scope === "all" && !this.held.has("decisions")) this.scope = "summary";
    const offered = Object.entries(OVERLAYS).filter(([, { needs }]) => !needs || this.held.has(needs));
    $("overlay").replaceChildren(new Option("None", ""), ...offered.map(([name, { title }]) => new Option(title, name)));
    $("overlay").value = offered.some(([name]) => name === overlay) ? overlay : INTENTIONS.includes(overlay) ? this.intention() : "";
    this.show(place);
    if (side !== before) this.keepInView();
  }

  // The overlay that says most about what the chosen player is up to.
  intention() {
    const isStrategy = this.seat in this.position.policies && this.held.has("plans");
    return isStrategy ? "plans" : (INTENTIONS.find((kind) => this.held.has(kind)) ?? "");
  }

  keepInView() {
    const { camera } = this.map;
    const own = [...this.scene.cities, ...this.scene.units].filter(({ owner }) => owner === this.position.side);
    if (own.length && (camera.size < SMALL_TILE || !own.some(({ at }) => camera.shows(camera.pointOf(at), 0)))) this.map.frame();
  }

  show(place = this.position.place, { keepScroll = false } = {}) {
    const { position, map } = this;
    position.seek(Math.max(0, Math.min(place, position.frames - 1)));
    this.scene = position.scene();
    this.log = this.logs.get(position.side).filter((entry) => entry.place <= position.horizon);
    this.moments = turningPoints(this.log, position.span);
    this.overlay = OVERLAYS[$("overlay").value]?.draw(position, this.scene, this.seat);
    map.show(this.scene);
    map.mark("overlay", this.overlay?.marks);
    map.mark("fights", this.log.filter((entry) => entry.place === position.place && Object.hasOwn(FIGHTS, entry.what) && entry.at).map(({ what, at }) => (
      { burst: at, colour: FIGHTS[what], scale: what === "nuclear" ? 2.5 : 1 }
    )));
    map.mark("ships", launchSites(position));
    $("headline").textContent = this.headline();
    this.fillKey();
    this.fillSpot();
    fillTimeline(this);
    fillPlayers(this);
    this.fillPanel(keepScroll);
  }

  headline() {
    const { position: { side, place, frames, words }, scene } = this;
    if (side === null) return words.headline;
    const outcome = place === frames - 1 && this.outcomeOf(side);
    return outcome ? `The game is over, and ${scene.players[side]} ${outcome}.` : `What ${scene.players[side]} knows`;
  }

  fillKey() {
    const { words = "", scale = [] } = this.overlay ?? {};
    $("key").hidden = !words;
    refill($("key"), make("p", words), make("ul.muted", scale.map(([colour, meaning]) => (
      make("li", colour && styled(make("i.swatch"), { background: colour }), meaning)
    ))));
    // It only grows while one overlay is on, or the map would jump about as the game plays.
    const shown = `${$("overlay").value} ${innerWidth}`;
    if ($("key").dataset.shown !== shown) $("key").style.minHeight = "";
    $("key").style.minHeight = `${$("key").offsetHeight}px`;
    $("key").dataset.shown = shown;
  }

  describe({ at, city, units }, lines) {
    const { position } = this;
    const errands = units.filter(({ mission }) => mission).map(({ type, mission, target }) => (
      `${type}: ${mission}${target === NOWHERE ? "" : ` at (${position.xy(target).join(", ")})`}`
    ));
    return [...lines, city?.buildings && `Has ${city.buildings.join(", ")}`, ...new Set(errands), this.overlay?.about?.(position.tileOf(at))].flat().filter(Boolean);
  }

  pick(at) {
    this.picked = at;
    this.map.select(at);
    this.fillSpot();
    this.changed();
  }

  fillSpot() {
    $("spot").hidden = !this.picked;
    refill($("spot-lines"), this.picked && this.map.linesOn(this.picked).map((line) => make("div", line)));
  }

  // To an entry's turn and place, or to whichever of them it has.
  visit({ place, at }) {
    this.setPlaying(false);
    const top = document.activeElement.closest("#panel") && document.activeElement.getBoundingClientRect().top;
    this.show(place, { keepScroll: true });
    if (top) $("panel").scrollTop += document.activeElement.getBoundingClientRect().top - top;
    this.pick(at);
    if (at) this.map.centre(at, Math.max(VISITED_TILE, this.map.camera.size));
    $("map").scrollIntoView({ block: "nearest" });
  }

  openTab(tab) {
    this.tab = tab;
    if (tab === "decisions" && !$("overlay").value) $("overlay").value = this.intention();
    $("panel").scrollTop = 0;
    this.show();
  }

  openScope(scope) {
    this.scope = scope;
    $("panel").scrollTop = 0;
    this.fillPanel();
  }

  findDifferences(matter) {
    [$("decision-matter").value, $("decision-words").value, $("differs").checked] = [matter, "", true];
    this.openScope("all");
  }

  fillPanel(keepScroll) {
    const panel = $("panel");
    if (!keepScroll) this.reach = { earlier: PAGE, later: PAGE };
    if (this.tab === "decisions") this.scope ??= this.position.place ? "turn" : "summary";
    for (const tab of $("tabs").children) tab.ariaSelected = tab.name === this.tab;
    $("log-filters").hidden = this.tab !== "log";
    $("decision-filters").hidden = this.tab !== "decisions";
    this.treeHolder.hidden = this.tab !== "advances";
    if (!NARROW.matches && !$("map").contains(this.treeHolder)) $("map").append(this.treeHolder);
    refill(panel, PANELS[this.tab](this));
    if (!keepScroll && panel.querySelector(".paged")) {
      const present = [...panel.querySelectorAll(".paged :is(.now, .earlier)")].at(-1);
      panel.scrollTop = present ? present.offsetTop - 0.6 * panel.clientHeight : 0;
    }
    this.changed();
  }

  extendList(way) {
    const below = $("panel").scrollHeight - $("panel").scrollTop;
    this.reach[way] += 5 * PAGE;
    this.fillPanel(true);
    if (way === "earlier") $("panel").scrollTop = $("panel").scrollHeight - below;
  }

  step(turns) {
    this.setPlaying(false);
    this.show(this.position.place + turns);
  }

  setPlaying(playing) {
    const isAtEnd = () => this.position.place === this.position.frames - 1;
    const advance = () => (isAtEnd() ? this.setPlaying(false) : this.show(this.position.place + 1));
    clearInterval(this.timer);
    if (playing && isAtEnd()) this.show(0);
    this.timer = playing && setInterval(advance, 1000 / $("speed").value);
    $("play").textContent = playing ? "Pause" : "Play";
  }
}

async function start() {
  const bytes = Uint8Array.from(atob(PACKED), (letter) => letter.charCodeAt(0));
  window.viewer = new Viewer(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
}

start();

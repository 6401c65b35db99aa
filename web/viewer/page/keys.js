// The keyboard's shortcuts. They work wherever the focus is, but in a search, and for the arrows on the map's cursor.

function followKeyboard(viewer) {
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  // Or the list would go on taking letters and arrows, in a browser that lets no page stop that.
  document.addEventListener("change", ({ target }) => !isTabbing && target.matches("select") && target.blur());
  document.addEventListener("keydown", (event) => {
    const { target, key, shiftKey } = event;
    isTabbing ||= key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey || $("help").open) return;
    if (target.type === "search") return key === "Enter" && $("panel").focus();
    if (target === viewer.map.canvas && viewer.map.hasCursor && key.startsWith("Arrow")) return;
    // Whoever came to a control with Tab works it with Space, unless it is the tab that is open already.
    if (key === " " && isTabbing && target.matches("select, button:not([aria-selected=true]), [type=checkbox]")) return;
    const action = actionFor(viewer, key.length === 1 ? key.toLowerCase() : key, shiftKey ? 10 : 1);
    if (!action) return;
    action();
    event.preventDefault();
  }, { capture: true });
}

function actionFor(viewer, key, stride) {
  const { map, moments, position: { place, seats } } = viewer;
  const leap = (entry) => entry && viewer.visit(entry);
  const tabs = Object.keys(PANELS);
  return {
    " ": () => viewer.setPlaying(!viewer.timer),
    ArrowLeft: () => viewer.step(-stride),
    ArrowRight: () => viewer.step(stride),
    ",": () => viewer.step(-1),
    ".": () => viewer.step(1),
    Home: () => viewer.step(-Infinity),
    End: () => viewer.step(Infinity),
    "[": () => leap(moments.findLast((entry) => entry.place < place)),
    "]": () => leap(moments.find((entry) => entry.place > place)),
    p: () => viewer.choose((viewer.seat + 1) % seats.length),
    f: () => $("fog").click(),
    o: () => {
      $("overlay").selectedIndex = ($("overlay").selectedIndex + 1) % $("overlay").length;
      viewer.show();
    },
    t: () => viewer.openTab(tabs[(tabs.indexOf(viewer.tab) + 1) % tabs.length]),
    c: () => $("copy").click(),
    m: () => {
      map.focus();
      map.moveCursor(0, 0);
    },
    Escape: () => {
      if (!map.key.hidden) return map.toggleLegend();
      map.canvas.blur();
      viewer.pick(null);
    },
    "+": () => map.zoom(1.5),
    "=": () => map.zoom(1.5),
    "-": () => map.zoom(1 / 1.5),
    0: () => map.fit(),
    l: () => map.toggleLegend(),
    "?": () => $("help").showModal(),
  }[key];
}

// Mouse, touch and keys, turned into the map's own actions.

const DRAG_PIXELS = 6;
const LONG_PRESS_MS = 500;
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const ZOOM_STEP = 1.5;

function followPointers(map) {
  const { canvas, camera } = map;
  const pointers = new Map();
  let press = null; // a pointer that is down, and has not yet moved or been held
  const pointOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const via = (event) => (event.pointerType === "mouse" ? "mouse" : "touch");
  const endPress = () => {
    clearTimeout(press?.timer);
    press = null;
  };
  const grip = () => {
    const [first, second = first] = pointers.values();
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread: Math.hypot(first.x - second.x, first.y - second.y) };
  };

  canvas.onpointerdown = (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    endPress();
    if (pointers.size > 1) return;
    press = { point, action: { 0: "pick", 2: "order" }[event.button] };
    if (via(event) === "mouse") return;
    press.timer = setTimeout(() => {
      endPress();
      map.act("order", camera.placeOf(point), "touch");
    }, LONG_PRESS_MS);
  };
  canvas.onpointermove = (event) => {
    const point = pointOf(event);
    if (!pointers.has(event.pointerId)) return map.hover(camera.placeOf(point), via(event));
    if (press && Math.hypot(point.x - press.point.x, point.y - press.point.y) < DRAG_PIXELS) return;
    endPress();
    const before = grip();
    pointers.set(event.pointerId, point);
    const after = grip();
    camera.moveTo(camera.x - (after.x - before.x) / camera.size, camera.y - (after.y - before.y) / camera.size);
    if (before.spread && after.spread) camera.zoomAbout(after.spread / before.spread, after);
    canvas.classList.add("dragged");
    map.moved();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const action = event.type === "pointerup" && press?.action;
    endPress();
    pointers.delete(event.pointerId);
    canvas.classList.remove("dragged");
    if (action) map.act(action, camera.placeOf(pointOf(event)), via(event));
  };
  canvas.onpointerleave = (event) => map.hover(null, via(event));
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1); // a touchpad's pinch comes with Ctrl, in small steps
    camera.zoomAbout(2 ** (-clamp(pixels, -200, 200) / 300), pointOf(event));
    map.moved();
  }, { passive: false });

  map.inset.onpointerdown = map.inset.onpointermove = (event) => {
    if (!event.buttons) return;
    map.inset.setPointerCapture(event.pointerId);
    camera.moveTo((event.offsetX / map.inset.clientWidth) * map.scene.width, (event.offsetY / map.inset.clientHeight) * map.scene.height);
    map.moved();
  };
}

function followKeys(map) {
  map.canvas.onkeydown = (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (Object.hasOwn(ARROWS, event.key)) map.moveCursor(...ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
    else if (event.key === "Enter") map.act(event.shiftKey ? "order" : "pick", map.cursor, "keyboard");
    else if (event.key === "+" || event.key === "=") map.zoom(ZOOM_STEP);
    else if (event.key === "-") map.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") map.fit();
    else return;
    event.preventDefault();
  };
  map.canvas.onfocus = () => map.showCursor(map.canvas.matches(":focus-visible"));
  map.canvas.onblur = () => map.showCursor(false);
}

// The small pieces that the panels are made of. Whatever comes from a replay is only ever set as text.

const $ = (id) => document.getElementById(id);
const counted = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;
const sum = (things, amountOf) => things.reduce((total, thing) => total + amountOf(thing), 0);
const most = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);

// `kind` is a tag, and after it any classes, as in "p.muted".
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

// `name` tells it from the other buttons, so that it keeps the focus when its panel is filled again.
function button(kind, name, onclick, ...children) {
  return Object.assign(make(`button.${kind}`, ...children), { name, onclick });
}

function refill(holder, ...children) {
  const focused = holder.contains(document.activeElement) && document.activeElement.name;
  holder.replaceChildren(...make("div", ...children).childNodes);
  if (focused) ([...holder.querySelectorAll("button")].find(({ name }) => name === focused) ?? holder).focus({ preventScroll: true });
}

const muted = (...words) => make("p.muted", ...words);
const row = (tag, cells) => make("tr", cells.map((cell) => make(tag, cell)));
const nameOf = (seat, scene, ending) => make("span.name", Art.owner(seat, scene), scene.players[seat], ending);
const meter = (share, words) => make("span.meter", styled(make("i"), { width: `${100 * share}%` }), words);

// Each line has `values` by frame, which may have gaps, and perhaps a `badge` for its end. A casing keeps any colour visible.
function chart(lines, frames, caption) {
  const values = lines.flatMap((line) => line.values).filter((value) => value != null);
  const [low, high] = [Math.min(0, -most(values.map((value) => -value))), Math.max(0, most(values))];
  const point = (value, place) => [(100 * place) / Math.max(1, frames - 1), (100 * (high - value)) / (high - low || 1)];
  const holder = make("div.chart");
  holder.innerHTML = `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${"<g><polyline/><polyline/></g>".repeat(lines.length)}</svg>`;
  lines.forEach(({ values, colour, badge }, number) => {
    const points = values.flatMap((value, place) => (value == null ? [] : [point(value, place)]));
    const [casing, line] = holder.firstChild.children[number].children;
    for (const each of [casing, styled(line, { stroke: colour })]) each.setAttribute("points", points.join(" "));
    if (badge && points.length) holder.append(styled(badge, { left: `${points.at(-1)[0]}%`, top: `calc(16px + (100% - 19px) * ${points.at(-1)[1] / 100})` }));
  });
  holder.append(make("small", caption(low, high)));
  return holder;
}

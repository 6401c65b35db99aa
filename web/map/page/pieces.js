// Units and cities, and the same pictures as small elements for a page's panels.

const PIECE_ROOM = 1.4; // a piece's picture is this much wider than the piece, for its corners and badges
const PAPER = "#f7f1e0";
const SMALLEST_GLYPH = 11; // in pixels; below these a piece is drawn without its glyph, or its badges
const SMALLEST_BADGE = 19;

function ownerOf(seat, scene) {
  const beyond = seat - (scene.players.length - 2);
  if (beyond < 0) return { colour: PALETTE.seats[seat], shape: SEAT_SHAPES[seat] };
  return { colour: [PALETTE.barbarians, PALETTE.nomads][beyond], shape: [BARBARIAN_SHAPE, NOMAD_SHAPE][beyond] };
}

// What is only remembered is hollow, with a broken edge.
function paintEmblem(pen, { colour, shape }, remembered) {
  stroke(pen, shape, INK, remembered ? 2.6 : 4);
  fill(pen, shape, remembered ? "#dcdedf" : colour);
  stroke(pen, shape, remembered ? colour : "#ffffff", remembered ? 3 : 1.3, remembered ? [5, 2.2] : []);
  return remembered ? "#4a5462" : inkOn(colour);
}

function paintCount(pen, count, x, y) {
  outlined(pen, disc(x, y, 4.7), INK, "#ffffff", 0.8);
  write(pen, count, x, y, count > 9 ? 6 : 7.6, "#ffffff");
}

function paintUnit(pen, owner, { type, count, remembered, spent, veteran, fortified, detail }) {
  if (count > 1) placed(pen, 18.4, 18.4, 21, () => paintEmblem(pen, owner, remembered));
  placed(pen, 16, 16, 21, () => {
    const ink = paintEmblem(pen, owner, remembered);
    const [solid, lines] = Object.hasOwn(GLYPHS, type) ? GLYPHS[type] : [disc(12, 12, 5), ""];
    if (detail > 0) {
      placed(pen, 12, 12, 17.5, () => {
        fill(pen, solid, ink);
        stroke(pen, lines, ink, 2.1);
      });
    }
    if (spent) fill(pen, owner.shape, "#39424e88");
  });
  if (detail < 2) return;
  if (fortified) outlined(pen, "M3 29V22.5H5.4V24.5H7.4V22.5H9.8V24.5H11.8V22.5H14.2V29Z", "#cfcabd", INK, 0.8);
  if (veteran) outlined(pen, "M2.5 7L6.5 3.5L10.5 7V10L6.5 6.7L2.5 10Z", "#ffd84d", INK, 0.8);
  if (count > 1) paintCount(pen, count, 26, 26);
}

function paintCity(pen, owner, { size, walls, capital, rioting, count, remembered, detail }) {
  const houses = "M3 26V12L7.5 7L11 11V7.5L16 2L21 7.5V11L24.5 7L29 12V26Z";
  stroke(pen, houses, INK, 2.4);
  fill(pen, houses, remembered ? "#c3c5c4" : PAPER);
  outlined(pen, "M2.5 12.5L7.5 7L12 12.5ZM10.5 8L16 2L21.5 8ZM20 12.5L24.5 7L29.5 12.5Z", owner.colour, INK, 0.8);
  if (walls) outlined(pen, "M1 29V16H4V18.5H6.5V16H9.5V18.5H22.5V16H25.5V18.5H28V16H31V29Z", "#8b8a86", INK, 1.1);
  placed(pen, 16, 20, detail < 2 ? 19 : 16, () => write(pen, size, 12, 12, size > 9 ? 14 : 18, paintEmblem(pen, owner, remembered)));
  if (capital) placed(pen, 6, 6, 11, () => outlined(pen, STAR, "#ffd84d", INK, 2));
  if (rioting) placed(pen, 26.5, 6.5, 12, () => outlined(pen, FLAME, "#ff6a2b", INK, 2));
  if (count && detail === 2) paintCount(pen, count, 26.8, 26.8);
}

function pieceSprite(paint, owner, look, pixelsWide, ratio) {
  const full = { ...look, detail: (pixelsWide >= SMALLEST_GLYPH) + (pixelsWide >= SMALLEST_BADGE) };
  const key = `${paint.name} ${owner.colour} ${Object.values(full)}`;
  return sprite(key, Math.round(pixelsWide * PIECE_ROOM * ratio), (pen) => paint(pen, owner, full));
}

function unitLook(unit, count) {
  const fortified = unit.activity === "fortified";
  return { type: unit.type, count, remembered: unit.seen != null, spent: !!unit.spent, veteran: !!unit.veteran, fortified };
}

// Units that were once seen on a city's tile are not inside it.
function garrisonOf(city, units) {
  return city.defenders ?? units.filter(({ seen }) => seen == null).length;
}

function cityLook(city, count) {
  return { size: city.size, walls: !!city.walls, capital: !!city.capital, rioting: !!city.rioting, count, remembered: city.seen != null };
}

function icon(className, paint) {
  const pen = blank(96, 96);
  pen.scale(3, 3);
  paint(pen);
  return Object.assign(pen.canvas, { className: `art ${className}`, ariaHidden: "true" });
}

function unitIcon(look, owner) {
  return icon("unit", (pen) => {
    if (look.count === 1) pen.transform(1.22, 0, 0, 1.22, -3.5, -3.5);
    paintUnit(pen, owner, { ...look, detail: 2 });
  });
}

const ownerIcons = new Map();

// Not a canvas, since a page's lists have hundreds of them.
function ownerIcon({ colour, shape }) {
  if (!ownerIcons.has(colour)) {
    const innerHTML = `<svg class="art owner" viewBox="-3 -3 30 30" aria-hidden="true"><path d="${shape}" fill="${colour}"/></svg>`;
    ownerIcons.set(colour, Object.assign(element("span", ""), { innerHTML }).firstChild);
  }
  return ownerIcons.get(colour).cloneNode(true);
}

function groundIcon(name, features = 0) {
  const ground = TERRAIN.indexOf(name);
  return icon("ground", (pen) => {
    fill(pen, "M0 0H32V32H0Z", GROUND_COLOURS[ground]);
    paintScenery(pen, ground, features, 0b00010100, 0b01000100);
  });
}

const Art = {
  colour: (seat, scene) => ownerOf(seat, scene).colour,
  ink: (seat, scene) => inkOn(ownerOf(seat, scene).colour),
  owner: (seat, scene) => ownerIcon(ownerOf(seat, scene)),
  unit: (type, seat, scene) => unitIcon(unitLook({ type }, 1), ownerOf(seat, scene)),
  city: (city, scene) => icon("city", (pen) => paintCity(pen, ownerOf(city.owner, scene), { ...cityLook(city, city.defenders), detail: 2 })),
  terrain: (name) => groundIcon(name),
};

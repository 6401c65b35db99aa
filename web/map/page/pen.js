// The few ways in which anything is drawn. Paths are in SVG's notation.

const INK = "#16202b";
const MOST_SPRITES = 4000;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function blank(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path), "evenodd");
}

function stroke(pen, path, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap: dashes.length ? "butt" : "round" });
  pen.setLineDash(dashes);
  pen.stroke(new Path2D(path));
}

function outlined(pen, path, colour, edge, width) {
  fill(pen, path, colour);
  stroke(pen, path, edge, width);
}

function setFont(pen, size, weight = 700) {
  Object.assign(pen, { font: `${weight} ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "alphabetic" });
}

function write(pen, words, x, y, size, colour, weight) {
  setFont(pen, size, weight);
  pen.fillStyle = colour;
  pen.fillText(words, x, y + 0.36 * size);
}

// Draws what is given on a square of 24 as a square of `size` round (x, y).
function placed(pen, x, y, size, draw) {
  pen.save();
  pen.transform(size / 24, 0, 0, size / 24, x - size / 2, y - size / 2);
  draw();
  pen.restore();
}

const sprites = new Map();

// A square picture, painted once in coordinates from 0 to 32.
function sprite(name, size, paint) {
  const key = `${size} ${name}`;
  if (!sprites.has(key)) {
    if (sprites.size >= MOST_SPRITES) sprites.clear();
    const pen = blank(size, size);
    pen.scale(size / 32, size / 32);
    paint(pen);
    sprites.set(key, pen.canvas);
  }
  return sprites.get(key);
}

const pixels = new Map();

function pixelOf(colour) {
  if (!pixels.has(colour)) {
    const pen = blank(1, 1);
    fill(pen, "M0 0H1V1H0Z", colour);
    pixels.set(colour, new Uint32Array(pen.getImageData(0, 0, 1, 1).data.buffer)[0]);
  }
  return pixels.get(colour);
}

// A pixel to a tile, which is clear where `colourOf` gives nothing.
function planePicture({ width, height }, colourOf) {
  const image = new ImageData(width, height);
  const words = new Uint32Array(image.data.buffer);
  for (let tile = 0; tile < words.length; tile++) {
    const colour = colourOf(tile);
    if (colour) words[tile] = pixelOf(colour);
  }
  const pen = blank(width, height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

function drawPlane(pen, picture, left, top, size) {
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, left, top, picture.width * size, picture.height * size);
  pen.imageSmoothingEnabled = true;
}

function inkOn(colour) {
  const [red, green, blue] = new Uint8Array(Uint32Array.of(pixelOf(colour)).buffer);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? INK : "#ffffff";
}

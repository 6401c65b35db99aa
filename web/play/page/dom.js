// Making elements. Text only ever goes in as text.

const $ = (id) => document.getElementById(id);
const counted = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// `selector` is a tag and its classes, such as "p.muted". What is false or empty among the children is left out.
function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...present(children));
  return node;
}

const fill = (node, ...children) => node.replaceChildren(...present(children));
const text = (selector, ...children) => present(children).length > 0 && make(selector, {}, ...children);

// The second half of a double click would land on whatever has taken the button's place.
const once = (action) => (event) => event.detail < 2 && action();
const button = (selector, action, ...children) => make(selector, { type: "button", onclick: once(action) }, ...children);

const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

// A radio button or a checkbox, with its words.
function tickBox(properties, heading, detail) {
  const words = make("span.words", {}, text("b", heading), text("small.muted", detail));
  return make("label.tick", {}, make("input", properties), words);
}

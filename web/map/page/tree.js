// The tree of advances, which the viewer and the play page share. It needs tree.css, and nothing of the map.
//
//   const tree = new AdvanceTree(element, advances);
//   tree.show({ known, researching, goal, picked, badge });
//
// `advances` is plain data, as web/map/tree.py makes it: a list of { name, needs, allows, for_space }.
// All that `show` takes is optional.
//   known         names
//   researching   a name
//   goal, picked  names. The way to the picked one is marked, or else the way to the goal
//   badge(name)   nodes or text to put in that advance's box, such as who knows it
//
// The event "pick" (click, tap or Enter) has the name as its `detail`. The tree fits any width, and its element scrolls.

class AdvanceTree extends EventTarget {
  #advances;
  #boxes = new Map();
  #known = new Set();
  #way = new Set();
  #lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");

  constructor(element, advances) {
    super();
    this.#advances = new Map(advances.map((advance) => [advance.name, advance]));
    const tiers = this.#tiers().map((tier) => this.#node("div", "tree-tier", ...tier.map((advance) => this.#box(advance))));
    const sheet = this.#node("div", "tree-sheet", this.#lines, ...tiers);
    this.#lines.ariaHidden = true;
    element.classList.add("advance-tree");
    element.replaceChildren(sheet);
    new ResizeObserver(() => this.#drawLines()).observe(sheet);
  }

  show({ known = [], researching, goal, picked, badge = () => [] } = {}) {
    this.#known = new Set(known);
    this.#way = new Set(this.wayTo(picked ?? goal));
    for (const [name, box] of this.#boxes) {
      const isOpen = this.#advances.get(name).needs.every((need) => this.#known.has(need));
      const standing = this.#known.has(name) ? "known" : name === researching ? "under way" : isOpen ? "open" : "later";
      Object.assign(box, { ariaLabel: `${name}, ${standing}${name === goal ? ", the goal" : ""}`, ariaCurrent: name === picked });
      box.dataset.standing = standing;
      box.classList.toggle("on-the-way", this.#way.has(name));
      box.classList.toggle("goal", name === goal);
      box.lastChild.replaceChildren(...[badge(name)].flat());
    }
    this.#drawLines();
  }

  // The advance and all that it needs, but for what is known.
  wayTo(name) {
    const way = new Set(this.#advances.has(name) && !this.#known.has(name) ? [name] : []);
    for (const each of way) {
      for (const need of this.#advances.get(each).needs) if (!this.#known.has(need)) way.add(need);
    }
    return [...way];
  }

  reveal(name) {
    this.#boxes.get(name)?.scrollIntoView({ block: "center" });
  }

  // Each advance stands in the first tier below all that it needs, and as near under those as it can.
  #tiers() {
    const [tiers, across] = [[], new Map()];
    const middleOf = ({ needs }) => needs.reduce((sum, need) => sum + across.get(need), 0) / (needs.length || 1);
    const isNext = ({ name, needs }) => !across.has(name) && needs.every((need) => across.has(need));
    for (let tier; (tier = [...this.#advances.values()].filter(isNext)).length > 0; ) {
      tiers.push(tier.sort((a, b) => middleOf(a) - middleOf(b)));
      tier.forEach(({ name }, place) => across.set(name, place - (tier.length - 1) / 2));
    }
    return tiers;
  }

  #box({ name, allows, for_space: isForSpace }) {
    const words = [this.#node("b", "", name), this.#node("small", "", allows.join(", ")), this.#node("span", "tree-badge")];
    const box = this.#node("button", `tree-box${isForSpace ? " for-space" : ""}`, ...words);
    const onclick = () => this.dispatchEvent(new CustomEvent("pick", { detail: name }));
    this.#boxes.set(name, Object.assign(box, { type: "button", name, title: allows.join(", "), onclick }));
    return box;
  }

  #node(tag, className, ...children) {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...children);
    return node;
  }

  #drawLines() {
    const middle = (box) => box.offsetLeft + box.offsetWidth / 2;
    const line = (need, name) => {
      const [from, to] = [this.#boxes.get(need), this.#boxes.get(name)];
      const [top, bottom] = [from.offsetTop + from.offsetHeight, to.offsetTop];
      const path = document.createElementNS(this.#lines.namespaceURI, "path");
      path.setAttribute("d", `M${middle(from)} ${top}C${middle(from)} ${top + 18} ${middle(to)} ${bottom - 18} ${middle(to)} ${bottom}`);
      path.classList.toggle("on-the-way", this.#way.has(name));
      return path;
    };
    const markedLast = [...this.#advances.values()].sort((a, b) => this.#way.has(a.name) - this.#way.has(b.name));
    this.#lines.replaceChildren(...markedLast.flatMap(({ name, needs }) => needs.map((need) => line(need, name))));
  }
}

// The report's tree of advances. Each box has a line for each side that ever knew it, with that side's mark from the key.

const tree = new AdvanceTree(document.getElementById("tree"), LEARNING);
const marks = document.querySelectorAll("#advances .key svg");
const known = LEARNING.filter(({ learnt }) => learnt.some(([share]) => share >= 0.5)).map(({ name }) => name);

function badge(name) {
  return LEARNING.find((advance) => advance.name === name).learnt.flatMap(([share, turn], camp) => {
    if (!share) return [];
    const line = Object.assign(document.createElement("span"), { className: "learnt", title: marks[camp].parentElement.textContent.trim() });
    line.append(marks[camp].cloneNode(true), `${share < 0.005 ? "<1" : Math.round(100 * share)}%, turn ${turn}`);
    return line;
  });
}

tree.show({ known, badge });

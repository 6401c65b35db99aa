// The tree of advances, in which the person picks a research goal.

const FAR_GOAL = 15; // advances
const NO_PICK = "Pick an advance to see the way to it. With a goal, you research that way without being asked.";

async function openTree() {
  let answer;
  await attempt(async () => (answer = await lookUp("advances")));
  if (!answer) return;
  const { advances, about, known } = answer;
  const { researching, research_goal: goal } = game.state;
  const tree = new AdvanceTree($("tree"), advances);
  const aimFor = (advance) => {
    $("advances").close();
    take({ order: { do: "aim_for", advance } });
  };
  const pick = (name) => {
    tree.show({ known, researching, goal, picked: name });
    const steps = tree.wayTo(name).length;
    const way = steps === 0 ? " is known. " : ` takes ${counted(steps, "advance")}. `;
    const warning = steps >= FAR_GOAL && text("span.warn", " So far a goal passes by advances that would pay on the way.");
    fill($("picked"), name ? [text("b", name), way, text("span.muted", about[name]), warning] : NO_PICK);
    Object.assign($("aim"), { hidden: steps === 0, textContent: name === goal ? "Drop this goal" : `Aim for ${name}`, onclick: () => aimFor(name === goal ? null : name) });
  };
  tree.addEventListener("pick", ({ detail }) => pick(detail));
  pick(goal ?? undefined);
  $("advances").showModal();
  tree.reveal(researching ?? advances.find(({ name }) => !known.includes(name))?.name);
}

function treeButton() {
  const { research_goal: goal } = game.state;
  const detail = goal ? `Your goal is ${goal}. Change it, or drop it.` : "See what leads where, and pick a goal to research towards.";
  return text("div.offers", offerButton({ title: "The tree of advances", detail, action: openTree }));
}

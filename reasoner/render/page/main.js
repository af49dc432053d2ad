// Ties clicks and keys to the question.
import { afterClick, answer } from "./question.js";
import { element, nodeShapes, show } from "./view.js";

/** @type {import("./types.js").Model} */
const model = JSON.parse(element("model").textContent ?? "");
let asked = model.question;

/** @param {import("./types.js").Question} question */
function ask(question) {
  asked = question;
  show(model, question, question.source.length && question.target.length ? answer(model, question) : null);
}

nodeShapes.forEach((shape, node) => {
  if (model.selected.includes(node)) return;
  const choose = (/** @type {Event} */ event) => {
    const isSoft = model.acceptsSoft && /** @type {MouseEvent | KeyboardEvent} */ (event).shiftKey;
    event.preventDefault();
    ask(afterClick(asked, node, isSoft ? "soft" : "given"));
  };
  shape.addEventListener("click", choose);
  shape.addEventListener("keydown", (event) => {
    if (["Enter", " "].includes(/** @type {KeyboardEvent} */ (event).key)) choose(event);
  });
});
element("clear").addEventListener("click", () => ask({ source: [], target: [], given: [], soft: [] }));
element("soft").hidden = !model.acceptsSoft;
ask(asked);

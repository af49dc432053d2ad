// Shows a question and its answer. Names are only ever set as text.
import { PARTS, partOf } from "./question.js";

const BADGES = { source: "X", target: "Y", given: "given", soft: "soft evidence" };
/** @type {Record<string, string>} */
const ARROWS = {
  "tail head": "→",
  "head tail": "←",
  "head head": "↔",
  "tail tail": "—",
  "circle head": "∘→",
  "head circle": "←∘",
  "circle circle": "∘–∘",
  "circle tail": "∘—",
  "tail circle": "—∘",
};

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const nodeShapes = [...document.querySelectorAll("#drawing .node")];
const edgeShapes = [...document.querySelectorAll("#drawing .edge")];

/**
 * @param {import("./types.js").Model} model
 * @param {import("./types.js").Question} question
 * @param {import("./types.js").Answer | null} result Null until both X and Y are chosen.
 */
export function show(model, question, result) {
  nodeShapes.forEach((shape, node) => {
    const part = partOf(question, node);
    const badge = model.selected.includes(node) ? "selected" : part ? BADGES[part] : "";
    for (const name of PARTS) shape.classList.toggle(name, name === part);
    shape.setAttribute("aria-label", badge ? `${model.names[node]}, ${badge}` : model.names[node]);
    /** @type {Element} */ (shape.querySelector(".badge")).textContent = badge.replace(" evidence", "");
  });
  const trails = result?.trails ?? [];
  element("verdict").textContent = result ? verdict(model, question, result.separated) : "";
  element("verdict").className = result?.separated ? "separated" : "connected";
  element("hint").textContent = result
    ? "Click other nodes to condition on them. Click a node again to let it go."
    : `Click a node to make it ${question.source.length ? "Y" : "X"}.`;
  element("paths").hidden = !trails.length;
  element("more").hidden = result?.isComplete ?? true;
  element("no-paths").hidden = !result || result.separated || Boolean(model.routes);
  element("trails").replaceChildren(...trails.map((trail) => trailItem(model, trail, trails)));
  markEdges(model, trails);
}

/**
 * @param {import("./types.js").Model} model
 * @param {import("./types.js").Question} question
 * @param {boolean} separated
 */
function verdict(model, question, separated) {
  const names = (/** @type {number[]} */ nodes) => nodes.map((node) => model.names[node]).join(", ");
  const known = [...question.given, ...model.selected];
  const given = known.length ? `, given ${names(known)}` : "";
  const soft = question.soft.length ? `, with soft evidence on ${names(question.soft)}` : "";
  const relation = `${question.source.length > 1 ? "are" : "is"} ${separated ? "separated from" : "connected to"}`;
  return `${names(question.source)} ${relation} ${names(question.target)}${given}${soft}.`;
}

/**
 * Whether every arrow points from X towards Y.
 * @param {import("./types.js").Trail} trail
 */
function isCausal(trail) {
  return trail.marks.every(([near, far]) => near === "tail" && far === "head");
}

/**
 * Pointing at one trail in the list shows it alone.
 * @param {import("./types.js").Model} model
 * @param {import("./types.js").Trail} trail
 * @param {import("./types.js").Trail[]} all
 */
function trailItem(model, trail, all) {
  const item = document.createElement("li");
  const steps = trail.marks.map((marks, step) => `${ARROWS[marks.join(" ")] ?? "–"} ${model.names[trail.nodes[step + 1]]}`);
  item.textContent = [model.names[trail.nodes[0]], ...steps].join(" ");
  item.className = isCausal(trail) ? "causal" : "biasing";
  item.tabIndex = 0;
  for (const event of ["pointerenter", "focus"]) item.addEventListener(event, () => markEdges(model, [trail]));
  for (const event of ["pointerleave", "blur"]) item.addEventListener(event, () => markEdges(model, all));
  return item;
}

/**
 * @param {import("./types.js").Model} model
 * @param {import("./types.js").Trail[]} trails
 */
function markEdges(model, trails) {
  for (const shape of edgeShapes) shape.classList.remove("causal", "biasing");
  for (const trail of trails) {
    trail.marks.forEach((marks, step) => {
      const edge = model.edgeOf[[trail.nodes[step], ...marks, trail.nodes[step + 1]].join(" ")];
      edgeShapes[edge]?.classList.add(isCausal(trail) ? "causal" : "biasing");
    });
  }
}

// The reader's question: how a click changes it, and what the rules answer.
import { derive } from "./program.js";
import { shortestTrails } from "./routes.js";

/** @type {import("./types.js").Part[]} */
export const PARTS = ["source", "target", "given", "soft"];

/**
 * @param {import("./types.js").Question} question
 * @param {number} node
 */
export function partOf(question, node) {
  return PARTS.find((part) => question[part].includes(node));
}

/**
 * A node that has a part loses it. Any other becomes X or Y if there is none, and otherwise gets the part `evidence`.
 * @param {import("./types.js").Question} question
 * @param {number} node
 * @param {"given" | "soft"} evidence
 * @returns {import("./types.js").Question}
 */
export function afterClick(question, node, evidence) {
  const had = partOf(question, node);
  if (had) return { ...question, [had]: question[had].filter((other) => other !== node) };
  const part = !question.source.length ? "source" : !question.target.length ? "target" : evidence;
  return { ...question, [part]: [...question[part], node] };
}

/**
 * @param {import("./types.js").Model} model
 * @param {import("./types.js").Question} question
 * @returns {import("./types.js").Answer}
 */
export function answer(model, question) {
  const facts = PARTS.flatMap((part) => question[part].map((node) => model.atoms[part][node]));
  const holding = derive(model.strata, facts);
  const separated = !question.target.some((node) => holding.has(model.atoms.connected[node]));
  return { separated, ...(model.routes ? shortestTrails(model.routes, holding) : { trails: [], isComplete: true }) };
}

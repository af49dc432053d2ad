// The question that clicks on the canvas put together.

/**
 * The marked exposure and outcome, given the nodes marked adjusted.
 * @param {import("./types.js").View} view
 * @returns {import("./types.js").Question}
 */
export function markedQuestion(view) {
  const [x, y, given] = ["exposure", "outcome", "adjusted"].map((role) => view.nodes.filter((node) => node.roles.includes(role)).map((node) => node.name));
  return { x, y, given };
}

/**
 * @param {import("./types.js").Question} question
 * @param {(names: string[]) => string[]} change
 */
export function withEachPart({ x, y, given }, change) {
  return { x: change(x), y: change(y), given: change(given) };
}

/**
 * A node that has a part loses it. Any other becomes X or Y if there is none, and is otherwise given.
 * @param {import("./types.js").Question} question
 * @param {string} name
 */
export function afterClick(question, name) {
  if (Object.values(question).flat().includes(name)) return withEachPart(question, (names) => names.filter((other) => other !== name));
  const part = !question.x.length ? "x" : !question.y.length ? "y" : "given";
  return { ...question, [part]: [...question[part], name] };
}

/**
 * Each part as the language writes a set.
 * @param {import("./types.js").Question} question
 * @param {import("./types.js").View} view
 */
export function spelled(question, view) {
  const spellings = new Map(view.nodes.map((node) => [node.name, node.spelled]));
  const [x, y, given] = [question.x, question.y, question.given].map((names) => `{${names.map((name) => spellings.get(name)).join(", ")}}`);
  return { x, y, given, isWhole: question.x.length > 0 && question.y.length > 0 };
}

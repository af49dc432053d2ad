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
function withEachPart({ x, y, given }, change) {
  return { x: change(x), y: change(y), given: change(given) };
}

/**
 * If one node's name has taken the place of another's, it is the same node: renamed, by any means, or renamed back.
 * @param {import("./types.js").View} before
 * @param {import("./types.js").View} after
 * @returns {(names: string[]) => string[]}
 */
function renaming(before, after) {
  const changed = before.nodes.map((node, number) => [node.name, after.nodes[number]?.name]).filter(([from, to]) => from !== to);
  if (before.nodes.length !== after.nodes.length || changed.length !== 1) return (names) => names;
  const [[from, to]] = changed;
  return (names) => names.map((name) => (name === from ? to : name));
}

/**
 * The question once the model has changed. It follows the roles that changed, and keeps the rest of the user's choice.
 * @param {import("./types.js").Question} question
 * @param {import("./types.js").View} before
 * @param {import("./types.js").View} after
 */
export function afterChange(question, before, after) {
  const renamed = renaming(before, after);
  const [asked, was, is] = [withEachPart(question, renamed), withEachPart(markedQuestion(before), renamed), markedQuestion(after)];
  const free = new Set(after.nodes.filter((node) => !node.roles.includes("selected")).map((node) => node.name));
  const take = (/** @type {string[]} */ names) => names.filter((name) => free.delete(name));
  const end = (/** @type {"x" | "y"} */ part) => take(JSON.stringify(was[part]) === JSON.stringify(is[part]) ? asked[part] : is[part]);
  const kept = asked.given.filter((name) => is.given.includes(name) || !was.given.includes(name));
  return { x: end("x"), y: end("y"), given: take([...kept, ...is.given.filter((name) => !was.given.includes(name))]) };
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
 * @param {import("./types.js").Question} question
 * @param {string} name
 * @param {boolean} isGiven
 */
export function withGiven(question, name, isGiven) {
  const others = withEachPart(question, (names) => names.filter((other) => other !== name));
  return isGiven ? { ...others, given: [...others.given, name] } : others;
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

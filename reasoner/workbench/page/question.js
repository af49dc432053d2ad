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
 * If one name has taken another's place among the nodes and in all its edges, it is the same node, renamed.
 * @param {import("./types.js").View} before
 * @param {import("./types.js").View} after
 * @returns {(names: string[]) => string[]}
 */
function renaming(before, after) {
  const changed = before.nodes.map((node, number) => [node.name, after.nodes[number]?.name]).filter(([from, to]) => from !== to);
  const [from, to] = changed[0] ?? [];
  const rename = (/** @type {string} */ name) => (name === from ? to : name);
  const edges = before.edges.map(([a, arrow, b]) => [rename(a), arrow, rename(b)]);
  const isRenaming = changed.length === 1 && before.nodes.length === after.nodes.length && same(edges, after.edges);
  return (names) => (isRenaming ? names.map(rename) : names);
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {import("./types.js").Question} question */
export function isWhole({ x, y }) {
  return x.length > 0 && y.length > 0;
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
  const usable = new Set(after.nodes.filter((node) => !node.roles.includes("selected")).map((node) => node.name));
  const x = (same(was.x, is.x) ? asked.x : is.x).filter((name) => usable.has(name));
  const y = (same(was.y, is.y) ? asked.y : is.y).filter((name) => usable.has(name) && !x.includes(name));
  const kept = asked.given.filter((name) => is.given.includes(name) || !was.given.includes(name));
  const given = new Set([...kept, ...is.given.filter((name) => !was.given.includes(name))]);
  return { x, y, given: [...given].filter((name) => usable.has(name) && !x.includes(name) && !y.includes(name)) };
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
  return { x, y, given, isWhole: isWhole(question) };
}

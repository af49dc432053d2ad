// What the tabs hold. Most show the words that the command line would print.
import { faultText, inPageWords, make } from "./dom.js";
import { work } from "./server.js";

/** @typedef {import("./panels.js").Actions} Actions */

/** @param {string} words */
export function say(words) {
  return [make("p", {}, words)];
}

/** @param {{error?: import("./types.js").Fault}} reply */
export function failure(reply) {
  return reply.error ? [error(faultText(reply.error))] : [];
}

/** @param {string} text */
function error(text) {
  return make("pre", { className: "error" }, inPageWords(text));
}

/** @param {string} text A line that is too long goes on below its own start. A table scrolls instead. */
function printed(text) {
  if (/\S {2,}\S/.test(text)) return make("pre", { className: "table" }, text);
  const lines = text.split("\n").map((line) => {
    const made = make("div", {}, `${line.trimStart()}\n`);
    made.style.marginLeft = `${line.length - line.trimStart().length}ch`;
    return made;
  });
  return make("pre", {}, ...lines);
}

/** @param {string} text One whose columns hold words, which can wrap. */
function wrappedTable(text) {
  const rows = text.split("\n").map((line) => {
    const cells = line.trim().split(/ {2,}/);
    return make("tr", {}, ...cells.map((cell) => make("td", { colSpan: cells.length === 1 ? 3 : 1 }, cell)));
  });
  return make("table", { className: "words" }, ...rows);
}

/**
 * @param {number} shown
 * @param {boolean} hasMore
 */
function count(shown, hasMore) {
  if (!hasMore) return shown || "none";
  return shown ? `at least ${shown}, the shortest first` : "none among the shortest";
}

/**
 * @param {import("./types.js").Explanation} explanation
 * @param {Actions} actions
 */
export function reasons({ lists, reason }, { markPaths }) {
  const item = (/** @type {import("./types.js").Path} */ path) => {
    // A line must not break inside an arrow.
    const words = path.text.split(" ").flatMap((word) => [make("span", {}, word), " "]);
    const details = make("details", {}, make("summary", {}, ...words));
    const why = path.reasons.join("\n") || "A single edge has no node to block it.";
    details.addEventListener("toggle", () => details.append(printed(why)), { once: true });
    const made = make("li", { className: path.causal ? "causal" : "biasing" }, details);
    for (const event of ["pointerenter", "focusin"]) made.addEventListener(event, () => markPaths([path]));
    for (const event of ["pointerleave", "focusout"]) made.addEventListener(event, () => markPaths(null));
    return made;
  };
  const listed = lists.flatMap(({ title, paths, hasMore }) => [
    make("h2", {}, `${title}: ${count(paths.length, hasMore)}`),
    make("ul", {}, ...paths.map(item)),
  ]);
  return [...listed, make("h2", {}, "Why"), printed(reason)];
}

/**
 * @param {string} words
 * @param {import("./types.js").Question} question
 * @param {Actions} actions
 */
function choice(words, question, { ask }) {
  return make("button", { type: "button", className: "choice", ariaLabel: words, onclick: () => ask(question) }, words);
}

/**
 * @param {string} text
 * @param {string[] | null} questions Null for those in the text.
 * @param {Actions} actions
 */
export async function answers(text, questions, actions, title = "") {
  const reply = await work("panel", "ask", { text, questions }, "panel");
  if (!reply.answers) return failure(reply);
  /** @type {{question: string, text: string, kind: string, choices: import("./types.js").Choice[]}[]} */
  const found = reply.answers;
  if (!found.length) return say("Type a question above. Those that the text has after ? or assert are answered here too.");
  return found.flatMap((answer) => [
    make("h2", {}, title || answer.question),
    (answer.kind === "error" ? error : answer.kind === "roles" ? wrappedTable : printed)(answer.text),
    ...answer.choices.map((one) => choice(`Condition on ${one.text}`, one.question, actions)),
  ]);
}

/**
 * @param {string} text
 * @param {Actions} actions
 */
export async function implications(text, actions) {
  const reply = await work("panel", "implications", { text }, "panel");
  if (!reply.choices) return failure(reply);
  /** @type {import("./types.js").Choice[]} */
  const found = reply.choices;
  if (!found.length) return say("The model implies no independence between observed nodes, so no such test can contradict it.");
  return [
    make("h2", {}, "Independencies that data could contradict"),
    ...say("Click one to see it on the canvas."),
    ...(reply.selected.length ? say(`Selected, and so given in each: ${reply.selected.join(", ")}.`) : []),
    ...found.map((one) => choice(one.text, one.question, actions)),
    ...(reply.hasMore ? say(`These are the first ${found.length}. For all: reasoner list FILE --minimal`) : []),
  ];
}

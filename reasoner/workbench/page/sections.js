// What the tabs hold. Most show the words that the command line would print.
import { faultText, make } from "./dom.js";
import { work } from "./server.js";

/** @typedef {import("./panels.js").Actions} Actions */

/** @param {string} words */
export function say(words) {
  return [make("p", {}, words)];
}

/** @param {{error?: import("./types.js").Fault}} reply */
export function failure(reply) {
  return reply.error ? [make("pre", { className: "error" }, faultText(reply.error))] : [];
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

/**
 * @param {import("./types.js").Explanation} explanation
 * @param {Actions} actions
 */
export function reasons({ lists, reason }, { markPaths }) {
  const item = (/** @type {import("./types.js").Path} */ path) => {
    // A line must not break inside an arrow.
    const words = path.text.split(" ").flatMap((word) => [make("span", {}, word), " "]);
    const made = make("li", { className: path.causal ? "causal" : "biasing", tabIndex: 0 }, ...words);
    for (const event of ["pointerenter", "focus"]) made.addEventListener(event, () => markPaths([path]));
    for (const event of ["pointerleave", "blur"]) made.addEventListener(event, () => markPaths(null));
    return made;
  };
  const listed = lists.flatMap(({ title, paths, hasMore }) => [
    make("h2", {}, `${title}: ${hasMore ? `the ${paths.length} shortest` : paths.length || "none"}`),
    make("ul", {}, ...paths.map(item)),
  ]);
  return [make("h2", {}, "Why"), printed(reason), ...listed];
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
  /** @type {{question: string, text: string, isError: boolean, choices: import("./types.js").Choice[]}[]} */
  const found = reply.answers;
  if (!found.length) return say("Type a question above. Those that the text has after ? or assert are answered here too.");
  return found.flatMap((answer) => [
    make("h2", {}, title || answer.question),
    answer.isError ? make("pre", { className: "error" }, answer.text) : printed(answer.text),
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
    ...found.map((one) => choice(one.text, one.question, actions)),
    ...(reply.hasMore ? say(`These are the first ${found.length}. For all: reasoner list FILE --minimal`) : []),
  ];
}

/** A check takes long, so a click on the canvas does not start it again. */
export class DataCheck {
  /** @param {Actions} actions */
  constructor(actions) {
    this.edit = actions.edit;
    this.checked = "";
  }

  /**
   * @param {string} text
   * @param {string} file
   */
  async section(text, file) {
    if (this.checked !== JSON.stringify([text, file])) {
      this.checked = JSON.stringify([text, file]);
      this.report = work("panel", "check", { text, file }, "panel");
    }
    const { report } = this;
    const reply = await report;
    if ((reply.cancelled || reply.error) && report === this.report) this.forget();
    if (!reply.html) return failure(reply);
    /** @type {{edge: import("./types.js").Edge, action: string}[]} */
    const suggestions = reply.suggestions;
    const buttons = suggestions.map(({ edge, action }) => {
      const change = { join: [edge], part: action === "reverse" ? [edge.toReversed()] : [] };
      const words = `${action === "reverse" ? "Reverse to" : "Add"} ${edge.join(" ")}`;
      return make("button", { type: "button", className: "choice", onclick: () => this.edit(change) }, words);
    });
    // The report's HTML is the server's, in which all text from the data is escaped.
    const [verdict, ...rest] = make("div", { innerHTML: reply.html }).firstElementChild?.children ?? [];
    return [verdict, ...buttons, ...rest, ...reply.notes.flatMap(say)];
  }

  forget() {
    this.checked = "";
  }
}

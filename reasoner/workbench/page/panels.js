// The tabs beside the canvas. Each shows the words that the command line would print.
import { element, faultText, make } from "./dom.js";
import { spelled } from "./question.js";
import { work } from "./server.js";

const TABS = ["Paths", "Effect", "Implications", "Ask", "Beliefs", "Data", "Rules"];

/**
 * @typedef {object} Setting
 * @property {string} text The last text that could be read.
 * @property {import("./types.js").View} view
 * @property {import("./types.js").Question} question
 * @property {import("./types.js").Explanation | null} explanation
 */

export class Panels {
  /**
   * @param {() => Setting} setting
   * @param {(paths: import("./types.js").Path[]) => void} markPaths
   * @param {(change: object) => void} edit
   */
  constructor(setting, markPaths, edit) {
    this.setting = setting;
    this.markPaths = markPaths;
    this.edit = edit;
    this.tab = TABS[0];
    this.typed = this.shown = "";
    this.buttons = TABS.map((tab) => make("button", { type: "button", role: "tab", onclick: () => this.choose(tab) }, tab));
    document.querySelector("nav")?.append(...this.buttons);
    element("data").addEventListener("change", () => this.refresh());
    element("question-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.typed = element("question").value.trim();
      this.refresh();
    });
  }

  /** @param {string} tab */
  choose(tab) {
    this.tab = tab;
    this.refresh();
  }

  async refresh() {
    const { tab } = this;
    const setting = this.setting();
    for (const button of this.buttons) button.ariaSelected = String(button.textContent === tab);
    for (const controls of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tab]"))) controls.hidden = controls.dataset.tab !== tab;
    const turn = (this.turn = Symbol());
    element("panel").ariaBusy = "true";
    const content = await this.content(tab, setting);
    if (turn !== this.turn) return;
    element("panel").ariaBusy = "false";
    element("panel").replaceChildren(...content);
  }

  /**
   * @param {string} tab
   * @param {Setting} setting
   * @returns {Promise<Node[]> | Node[]}
   */
  content(tab, { text, view, question, explanation }) {
    const { x, y, given, isWhole } = spelled(question, view);
    const say = (/** @type {string} */ words) => [make("p", {}, words)];
    if (!view.nodes.length) return say("Add a node, or write a model on the left, such as: rain -> wet");
    if (view.fault && tab !== "Rules") return say("The rules do not accept this graph. Mend it, or choose others under Rules.");
    switch (tab) {
      case "Effect": {
        if (!isWhole) return say("Choose X and Y on the canvas, or mark an exposure and an outcome.");
        const effect = `${x} -> ${y}`;
        const titles = ["What to adjust for", "Is the given set enough?", "Formula", "Instruments", "Roles"];
        return answers(text, [`adjust ${effect}`, `adjust ${effect} | ${given}`, `identify ${effect}`, `instruments ${effect}`, `roles ${effect}`], titles);
      }
      case "Implications":
        return answers(text, ["minimal * _||_ * | *"], ["Independencies that data could contradict"]);
      case "Ask":
        return answers(text, this.typed ? [this.typed] : null);
      case "Beliefs":
        return view.hasTables ? answers(text, [`beliefs | ${given}`], ["Given nodes count as true. For other states, use Ask: beliefs | a = high, not b"]) : say("This model has no probability tables. Write rows such as P(rain) = 0.2, or open the example wet_lawn.");
      case "Data":
        return element("data").value ? this.checked(text, element("data").value) : say("Choose a table, to test the model against it.");
      default:
        return explanation ? this.reasons(explanation) : [];
    }
  }

  /** @param {import("./types.js").Explanation} explanation */
  reasons({ paths, reason, hasMore }) {
    const items = paths.map((path) => {
      // A line must not break inside an arrow.
      const words = `${path.causal ? "Causal" : "Biasing"}: ${path.text}`.split(" ").flatMap((word) => [make("span", {}, word), " "]);
      const item = make("li", { className: path.causal ? "causal" : "biasing", tabIndex: 0 }, ...words);
      for (const event of ["pointerenter", "focus"]) item.addEventListener(event, () => this.markPaths([path]));
      for (const event of ["pointerleave", "blur"]) item.addEventListener(event, () => this.markPaths(paths));
      return item;
    });
    const open = [make("h2", {}, hasMore ? `The ${paths.length} shortest open paths` : "Open paths"), make("ul", {}, ...items)];
    return [make("h2", {}, "Why"), make("pre", {}, reason), ...(paths.length ? open : [])];
  }

  /**
   * @param {string} text
   * @param {string} file
   */
  async checked(text, file) {
    if (this.shown !== JSON.stringify([text, file])) {
      this.shown = JSON.stringify([text, file]);
      this.report = work("panel", "check", { text, file }, "panel");
    }
    const reply = await this.report;
    if (reply.cancelled || reply.error) this.shown = "";
    if (!reply.html) return failure(reply);
    /** @type {{edge: import("./types.js").Edge, action: string}[]} */
    const suggestions = reply.suggestions;
    const buttons = suggestions.map(({ edge, action }) => {
      const change = { join: [edge], part: action === "reverse" ? [edge.toReversed()] : [] };
      return make("button", { type: "button", onclick: () => this.edit(change) }, `${action === "reverse" ? "Reverse to" : "Add"} ${edge.join(" ")}`);
    });
    // The report's HTML is the server's, in which all text from the data is escaped.
    const [verdict, ...rest] = make("div", { innerHTML: reply.html }).firstElementChild?.children ?? [];
    return [verdict, ...buttons, ...rest, ...reply.notes.map((/** @type {string} */ note) => make("p", {}, note))];
  }
}

/** @param {{error?: import("./types.js").Fault}} reply */
function failure(reply) {
  return reply.error ? [make("pre", { className: "error" }, faultText(reply.error))] : [];
}

/**
 * @param {string} text
 * @param {string[] | null} questions Null for those in the text.
 * @param {string[]} titles
 */
async function answers(text, questions, titles = []) {
  const reply = await work("panel", "ask", { text, questions }, "panel");
  if (!reply.answers) return failure(reply);
  /** @type {{question: string, text: string, isError: boolean}[]} */
  const found = reply.answers;
  if (!found.length) return [make("p", {}, "Type a question above. Those that the text has after ? or assert are answered here too.")];
  return found.flatMap((answer, number) => [
    make("h2", {}, titles[number] ?? answer.question),
    make("pre", { className: answer.isError ? "error" : /\S {2,}\S/.test(answer.text) ? "table" : "" }, answer.text),
  ]);
}

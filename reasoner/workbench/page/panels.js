// The tabs beside the canvas. Each is a series of sections, which are shown as they come.
import { Beliefs } from "./beliefs.js";
import { DataPanel } from "./data.js";
import { element, make } from "./dom.js";
import { spelled } from "./question.js";
import { answers, implications, reasons, say } from "./sections.js";
import { cancel } from "./server.js";

const TABS = ["Paths", "Effect", "Implications", "Ask", "Beliefs", "Data", "Rules"];

/**
 * @typedef {object} Actions
 * @property {(paths: import("./types.js").Path[] | null) => void} markPaths Null marks all the open ones.
 * @property {(change: object) => void} edit
 * @property {(question: import("./types.js").Question) => void} ask
 */

export class Panels {
  /**
   * @param {import("./types.js").Shown} shown
   * @param {Actions} actions
   */
  constructor(shown, actions) {
    this.shown = shown;
    this.actions = actions;
    this.tab = TABS[0];
    this.typed = "";
    this.beliefs = new Beliefs(actions);
    this.data = new DataPanel(actions.edit, () => this.refresh());
    this.buttons = TABS.map((tab) => make("button", { type: "button", role: "tab", onclick: () => this.choose(tab) }, tab));
    document.querySelector("nav")?.append(...this.buttons);
    element("question-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.typed = element("question").value.trim();
      this.refresh();
    });
  }

  /** @param {string} tab */
  choose(tab) {
    this.tab = tab;
    this.data.forget(); // The next line ends a check that is still running.
    cancel("panel");
    element("panel").replaceChildren();
    this.refresh();
  }

  /**
   * What a picture could show, each with its words. That of the open tab comes first.
   * @returns {[string, string][]}
   */
  pictureQuestions() {
    const { shown } = this;
    const { x, y, given, isWhole } = spelled(shown.question, shown.view);
    const offers = [
      { tab: "Paths", isOffered: Boolean(shown.explanation?.lists.length), question: `paths open ${x}, ${y} | ${given}`, words: "The open paths" },
      { tab: "Paths", isOffered: isWhole, question: `${x} _||_ ${y} | ${given}`, words: "The verdict and its reason" },
      { tab: "Effect", isOffered: isWhole, question: `adjust ${x} -> ${y} | ${given}`, words: "Whether the given set is valid" },
      { tab: "Beliefs", isOffered: shown.view.hasTables, question: this.beliefs.question(shown), words: "The beliefs" },
      { tab: "Ask", isOffered: Boolean(this.typed), question: this.typed, words: this.typed },
    ].filter((one) => one.isOffered);
    offers.sort((a, b) => Number(b.tab === this.tab) - Number(a.tab === this.tab));
    return offers.map(({ question, words }) => [question, words]);
  }

  refreshPaths() {
    if (this.tab === "Paths" || this.tab === "Rules") this.refresh();
  }

  /** An old section stays, dimmed, until the new one takes its place, so that the panel does not scroll. */
  async refresh() {
    const [panel, turn] = [element("panel"), (this.turn = Symbol())];
    for (const button of this.buttons) button.ariaSelected = String(button.textContent === this.tab);
    for (const controls of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tab]"))) {
      controls.hidden = controls.dataset.tab !== this.tab;
    }
    const focused = panel.contains(document.activeElement) ? document.activeElement?.getAttribute("aria-label") : null;
    for (const section of panel.children) section.className = "stale";
    panel.ariaBusy = "true";
    let count = 0;
    for await (const content of this.sections({ ...this.shown })) {
      if (turn !== this.turn) return;
      const [old, section] = [panel.children[count++], make("section", {}, ...content)];
      if (old) old.replaceWith(section);
      else panel.append(section);
      if (focused) [...section.querySelectorAll("button")].find((button) => button.ariaLabel === focused)?.focus();
    }
    if (turn !== this.turn) return;
    while (panel.children.length > count) panel.lastElementChild?.remove();
    panel.ariaBusy = "false";
  }

  /**
   * @param {import("./types.js").Shown} shown
   * @returns {AsyncGenerator<Node[]>}
   */
  async *sections(shown) {
    const [{ text, view, explanation }, { tab, actions }] = [shown, this];
    if (!view.nodes.length) yield say("Add a node, or write a model on the left, such as: rain -> wet");
    else if (view.fault && tab !== "Rules") yield say("See the message below the text. Mend the graph, or look under Rules.");
    else if (tab === "Effect") yield* this.effect(shown);
    else if (tab === "Implications") yield implications(text, actions);
    else if (tab === "Ask") yield answers(text, this.typed ? [this.typed] : null, actions);
    else if (tab === "Beliefs") yield this.beliefs.section(shown);
    else if (tab === "Data") yield this.data.section(text);
    else if (explanation) yield reasons(explanation, actions);
  }

  /** @param {import("./types.js").Shown} shown The quick answers come first. */
  async *effect({ text, view, question }) {
    const { x, y, given, isWhole } = spelled(question, view);
    if (!isWhole) {
      yield say("Choose X and Y on the canvas, or mark an exposure and an outcome.");
      return;
    }
    for (const [title, words] of [
      ["Is the given set enough?", `adjust ${x} -> ${y} | ${given}`],
      ["What to adjust for", `adjust ${x} -> ${y}`],
      ["For the direct effect", `adjust direct ${x} -> ${y}`],
      ["Formula", `identify ${x} -> ${y}`],
      ["Roles", `roles ${x} -> ${y}`],
      ["Instruments", `instruments ${x} -> ${y}`],
    ]) {
      const section = await answers(text, [words], this.actions, title);
      yield section;
      // Where adjustment has no meaning, nor has the rest.
      if (title === "What to adjust for" && section.some((part) => part.className === "error")) return;
    }
  }
}

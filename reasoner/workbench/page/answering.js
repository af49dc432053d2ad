// The question on the canvas, and its answer: the lines above the tabs, the marks on the graph, and the panels.
import { element, succeeded } from "./dom.js";
import { Panels } from "./panels.js";
import { afterChange, afterClick, isWhole, markedQuestion, same, withGiven } from "./question.js";
import { cancel, work } from "./server.js";
import { EMPTY_VIEW } from "./types.js";

/** The long list of paths waits for a pause, so that it does not slow typing or quick clicks. */
const PAUSE_MS = 150;

export class Answering {
  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {(change: object) => void} edit
   */
  constructor(canvas, edit) {
    this.canvas = canvas;
    /** @type {import("./types.js").Shown} */
    this.shown = { text: "", view: EMPTY_VIEW, question: markedQuestion(EMPTY_VIEW), explanation: null };
    this.isTextCurrent = this.isAnswerCurrent = false;
    const markPaths = (/** @type {import("./types.js").Path[] | null} */ paths) => canvas.markPaths(paths ?? this.openPaths());
    this.panels = new Panels(this.shown, { markPaths, edit, ask: (question) => this.ask(question) });
    element("clear").addEventListener("click", () => this.ask(markedQuestion(EMPTY_VIEW)));
    element("to-marked").addEventListener("click", () => this.ask(markedQuestion(this.shown.view)));
  }

  /** An old answer must not pass for that of a newer text or question. */
  dimIfStale() {
    document.querySelector("aside")?.classList.toggle("outdated", !this.isTextCurrent || !this.isAnswerCurrent);
  }

  textChanged() {
    this.isTextCurrent = false;
    this.dimIfStale();
  }

  forgetModel() {
    Object.assign(this.shown, { view: EMPTY_VIEW, question: markedQuestion(EMPTY_VIEW), explanation: null });
  }

  /**
   * @param {string} text
   * @param {import("./types.js").View} view
   */
  follow(text, view) {
    const question = afterChange(this.shown.question, this.shown.view, view);
    Object.assign(this.shown, { text, view, explanation: null });
    this.isTextCurrent = true;
    return this.ask(question);
  }

  /** @param {string} name */
  clicked(name) {
    const { view, question } = this.shown;
    if (view.nodes.find((node) => node.name === name)?.roles.includes("selected")) return;
    // Beliefs need no X or Y.
    this.ask(this.panels.tab === "Beliefs" ? withGiven(question, name, !question.given.includes(name)) : afterClick(question, name));
  }

  /** @param {import("./types.js").Question} question */
  async ask(question) {
    const { shown } = this;
    shown.question = question;
    this.isAnswerCurrent = false;
    this.dimIfStale();
    this.canvas.markNodes(question, []);
    cancel("adjustment", "open_paths", ...(isWhole(question) ? [] : ["explain"]));
    const reply = isWhole(question) ? await work("answer", "explain", { text: shown.text, ...question }) : {};
    if (reply.cancelled || shown.question !== question) return;
    shown.explanation = reply.verdict ? reply : null;
    const prompt = `Is X independent of Y? With Condition, click a node to make it ${question.x.length ? "Y" : "X"}.`;
    element("verdict").textContent = reply.verdict ?? (reply.error ? `No answer: ${reply.error.cause}.` : prompt);
    element("verdict").className = reply.separated ? "separated" : "";
    this.isAnswerCurrent = true;
    this.dimIfStale();
    this.mark();
    await Promise.all([this.showMorePaths(), this.showAdjustment(), this.panels.refresh()]);
  }

  openPaths() {
    return this.shown.explanation?.lists.flatMap((list) => list.paths) ?? [];
  }

  get hasMorePaths() {
    return this.shown.explanation?.lists.some((list) => list.hasMore) ?? false;
  }

  mark() {
    this.canvas.markNodes(this.shown.question, this.shown.explanation?.blockers ?? []);
    this.canvas.markPaths(this.openPaths());
    element("partly-marked").hidden = !this.hasMorePaths;
  }

  async showMorePaths() {
    const { text, question, explanation } = this.shown;
    if (!explanation || !this.hasMorePaths) return;
    await new Promise((done) => setTimeout(done, PAUSE_MS));
    if (this.shown.explanation !== explanation || !this.isTextCurrent || !this.isAnswerCurrent) return;
    const reply = await work("panel", "open_paths", { text, ...question });
    if (this.shown.explanation !== explanation || !succeeded(reply)) return;
    explanation.lists = reply.lists;
    this.mark();
    this.panels.refreshPaths();
  }

  /** Where X and Y are the exposure and the outcome, what matters most is whether their effect is free of bias. */
  async showAdjustment() {
    const [{ text, view, question, explanation }, line] = [this.shown, element("adjustment")];
    const marked = markedQuestion(view);
    const isOfTheEffect = same(marked.x, question.x) && same(marked.y, question.y);
    element("to-marked").hidden = isOfTheEffect || !isWhole(marked);
    line.classList.add("stale");
    const reply = explanation && isOfTheEffect ? await work("answer", "adjustment", { text, ...question }) : {};
    if (reply.cancelled) return;
    line.className = reply.valid ? "valid" : reply.error ? "unjudged" : "";
    line.textContent = reply.error ? `Adjustment is not judged: ${reply.error.cause}.` : (reply.words ?? "");
  }
}

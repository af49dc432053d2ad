// A text box, over a layer that marks the place of a fault.
import { make } from "./dom.js";

export class Editor {
  /**
   * @param {HTMLElement} box
   * @param {(text: string) => void} onType
   */
  constructor(box, onType) {
    this.area = /** @type {HTMLTextAreaElement} */ (box.querySelector("textarea"));
    this.layer = /** @type {HTMLPreElement} */ (box.querySelector("pre"));
    this.area.addEventListener("input", () => onType(this.area.value));
    this.area.addEventListener("scroll", () => this.layer.scrollTo(this.area.scrollLeft, this.area.scrollTop));
  }

  /** @param {string} text Only the part that differs is replaced, so the caret and the scrolling stay. */
  show(text) {
    const old = this.area.value;
    let start = 0;
    let end = 0;
    while (start < Math.min(old.length, text.length) && old[start] === text[start]) start++;
    while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    if (old !== text) this.area.setRangeText(text.slice(start, text.length - end), start, old.length - end);
  }

  /** @param {import("./types.js").Fault | null} fault */
  mark(fault) {
    const lines = this.area.value.split("\n");
    if (!fault?.line || fault.line > lines.length) return this.layer.replaceChildren();
    const letters = [...lines[fault.line - 1]];
    const column = (fault.column ?? 1) - 1;
    const before = [...lines.slice(0, fault.line - 1), letters.slice(0, column).join("")].join("\n");
    this.layer.replaceChildren(before, make("mark", {}, letters.slice(column).join("") || "  "), ["", ...lines.slice(fault.line)].join("\n"));
    this.layer.scrollTo(this.area.scrollLeft, this.area.scrollTop);
  }
}

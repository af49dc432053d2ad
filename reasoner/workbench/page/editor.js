// A text box, over a layer that numbers its lines, colours its parts and marks the place of a fault.
import { make } from "./dom.js";

/** The parts of a line that have a colour, by the name of their class. A string is found so that nothing inside it is. */
export const MODEL_PARTS = /"(?:[^"\\]|\\.)*"|(?<comment>#.*)|(?<roles>\[(?:"[^"]*"|[^\]"#])*\])|(?<keyword>^\s*(?:\?|(?:assert|rules|load)(?= +[^-<@[ ])))/g;
export const RULE_PARTS = /"(?:[^"\\]|\\.)*"|(?<comment>%.*)|(?<keyword>#\w+|:-|\bnot\b)/g;

export class Editor {
  /**
   * @param {HTMLElement} box
   * @param {RegExp} parts
   * @param {(text: string) => void} onType
   */
  constructor(box, parts, onType) {
    this.area = /** @type {HTMLTextAreaElement} */ (box.querySelector("textarea"));
    this.layer = /** @type {HTMLPreElement} */ (box.querySelector("pre"));
    this.parts = parts;
    /** @type {string[]} Those that the layer shows. */
    this.lines = [];
    this.area.addEventListener("input", () => {
      this.paint();
      onType(this.area.value);
    });
    this.area.addEventListener("scroll", () => this.followScrolling());
  }

  followScrolling() {
    this.layer.scrollTo(this.area.scrollLeft, this.area.scrollTop);
  }

  /** @param {string} text Only the part that differs is replaced, so the caret and the scrolling stay. */
  show(text) {
    const old = this.area.value;
    const [start, end] = sameAtEachEnd(old, text);
    if (old !== text) this.area.setRangeText(text.slice(start, text.length - end), start, old.length - end);
    this.paint();
  }

  paint() {
    const lines = this.area.value.split("\n");
    const [start, end] = sameAtEachEnd(this.lines, lines);
    const shown = [...this.layer.children];
    for (const line of shown.slice(start, shown.length - end)) line.remove();
    const changed = document.createDocumentFragment();
    for (const line of lines.slice(start, lines.length - end)) changed.append(this.coloured(line));
    this.layer.insertBefore(changed, shown[shown.length - end] ?? null);
    this.lines = lines;
    this.followScrolling();
  }

  /** @param {string} line */
  coloured(line) {
    const made = make("div");
    let done = 0;
    for (const { 0: words, index, groups = {} } of line.matchAll(this.parts)) {
      made.append(line.slice(done, index), make("span", { className: Object.keys(groups).find((name) => groups[name]) ?? "" }, words));
      done = index + words.length;
    }
    made.append(line.slice(done));
    return made;
  }

  /** @param {import("./types.js").Fault | null} fault */
  mark(fault) {
    const marked = this.layer.querySelector(".faulty");
    marked?.replaceWith(this.coloured(this.lines[[...this.layer.children].indexOf(marked)]));
    if (!fault?.line || fault.line > this.lines.length) return;
    const [letters, column] = [[...this.lines[fault.line - 1]], (fault.column ?? 1) - 1];
    const rest = make("mark", {}, letters.slice(column).join("") || " ");
    this.layer.children[fault.line - 1].replaceWith(make("div", { className: "faulty" }, letters.slice(0, column).join(""), rest));
  }
}

/**
 * How many items two sequences share at their start, and how many more at their end.
 * @param {string | string[]} one
 * @param {string | string[]} other
 */
function sameAtEachEnd(one, other) {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  while (end < most - start && one.at(-1 - end) === other.at(-1 - end)) end++;
  return [start, end];
}

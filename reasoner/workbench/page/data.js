// The Data tab: the choice of a table, and the check against it.
import { element, make, offer } from "./dom.js";
import { upload } from "./opening.js";
import { failure, say } from "./sections.js";
import { work } from "./server.js";

const TABLE = /\.(csv|tsv|txt|dat|gz|xlsx?|ods|parquet|feather|dta|z?sav|xpt|sas7bdat)$/i;

export class DataPanel {
  /**
   * @param {(change: object) => void} edit
   * @param {() => void} onChoice
   */
  constructor(edit, onChoice) {
    this.edit = edit;
    this.file = "";
    /** What the report is of. A check takes long, so a click on the canvas does not start it again. */
    this.checked = "";
    /** @type {Record<string, string>} Of the files that the report came from. */
    this.stamps = {};
    const choose = (/** @type {string} */ file) => ((this.file = file), onChoice());
    element("data").addEventListener("change", () => choose(element("data").value));
    element("upload-data").addEventListener("click", () => upload(choose));
  }

  /** @param {string[]} files Those of the folder. */
  list(files) {
    const tables = files.filter((file) => TABLE.test(file) || file === this.file);
    offer(element("data"), [["", "Choose a table…"], ...tables.map((file) => /** @type {[string, string]} */ ([file, file]))]);
    if (element("data").value !== this.file && tables.includes(this.file)) element("data").value = this.file;
  }

  forget() {
    this.checked = "";
    this.stamps = {};
  }

  /** @param {string} text */
  async section(text) {
    const { file } = this;
    if (!file) return say("Choose a table, to test the model against it.");
    if (this.checked !== JSON.stringify([text, file])) {
      this.checked = JSON.stringify([text, file]);
      this.report = work("panel", "check", { text, file }, "panel");
    }
    const { report } = this;
    const reply = await report;
    if ((reply.cancelled || reply.error) && report === this.report) this.forget();
    if (reply.stamps) this.stamps = reply.stamps;
    if (!reply.html) return failure(reply);
    // The report's HTML is the server's, in which all text from the data is escaped.
    const [verdict, ...rest] = make("div", { innerHTML: reply.html }).firstElementChild?.children ?? [];
    const buttons = reply.suggestions.map((/** @type {any} */ one) => this.suggestion(one));
    return [verdict, ...buttons, make("div", { className: "report" }, ...rest), ...reply.notes.flatMap(say)];
  }

  /** @param {{edge: import("./types.js").Edge, action: string, remaining: number | null}} suggestion */
  suggestion({ edge, action, remaining }) {
    const change = action === "reverse" ? { disconnect: edge.toReversed(), instead: edge } : { connect: edge };
    const after = remaining === null ? "" : remaining ? `then ${remaining} rejected` : "then it passes";
    const about = { type: "button", className: remaining === 0 ? "choice passes" : "choice", onclick: () => this.edit(change) };
    return make("button", about, `${action === "reverse" ? "Reverse to" : "Add"} ${edge.join(" ")} `, make("small", {}, after));
  }
}

// The choice of criterion, and the editor for a rule file of the user's own.
import { SavedText } from "./document.js";
import { element, offer, succeeded } from "./dom.js";
import { Editor, RULE_PARTS } from "./editor.js";
import { addFile } from "./server.js";

const OWN_RULES = `#include "d.lp".

% Add rules here, and watch the answers change. Without its %, this one lets paths through any node marked [leaky]:
% passes(Node, In, Out) :- non_collider(Node, In, Out), attribute(Node, leaky).

accepts(bidirected; soft; leaky).
symmetric.
`;

export class RulesPanel {
  /**
   * @param {string} folder
   * @param {{name: string, summary: string}[]} criteria
   * @param {(change: object) => void} edit
   * @param {() => void} onSaved The model's answers come from the file, so they change once that is saved.
   * @param {() => void} onStatus
   */
  constructor(folder, criteria, edit, onSaved, onStatus) {
    this.onStatus = onStatus;
    this.folder = folder;
    this.criteria = criteria;
    this.onSaved = onSaved;
    /** @type {SavedText | null} */
    this.file = null;
    this.editor = new Editor(element("rules-editor"), RULE_PARTS, (text) => this.file?.change(text, true));
    element("criterion").addEventListener("change", () => edit({ rules: element("criterion").value }));
    element("own-rules").addEventListener("click", async () => {
      const reply = await addFile("my_rules.lp", OWN_RULES);
      if (succeeded(reply)) edit({ rules: reply.file });
    });
  }

  /**
   * @param {string} rules
   * @param {string[]} files
   */
  async show(rules, files) {
    const names = new Set([...this.criteria.map(({ name }) => name), ...files.filter((file) => file.endsWith(".lp")), rules]);
    offer(element("criterion"), [...names].map((name) => [name, name]));
    element("criterion").value = rules;
    element("summary").textContent = this.criteria.find(({ name }) => name === rules)?.summary ?? "";
    if (this.file?.file === rules) return;
    await this.file?.sync();
    const file = new SavedText(this.folder, rules, () => {
      this.editor.show(file.text);
      file.sync().then(this.onSaved);
    }, this.onStatus);
    this.file = rules.endsWith(".lp") && !(await file.open()) ? file : null;
    element("rules-editor").hidden = !this.file;
    this.editor.show(file.text);
  }
}
